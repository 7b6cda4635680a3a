"""Drawing off the screen, for a picture to send or a PDF to print. Only the screen's thread may draw."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pydyf
from kivy import graphics as gl

from companion.records.files import write_whole
from companion.ui.paint import theme
from companion.ui.paint.pen import Pen, Writing
from companion.ui.paint.render import render
from companion.ui.paint.scripts import as_drawn
from companion.vision.arrays import MatLike

_PICTURE_WIDTH, _PICTURE_UNIT = 1200, 2
_SMALL_PRINT = 7
_LETTER, _DOTS = (612, 792), 3
"""US Letter in points, and dots to the point: 216 to the inch."""


class Drawing(NamedTuple):
    pixels: MatLike
    written: Sequence[Writing]

    def save(self, path: Path) -> None:
        write_whole(path, cv2.imencode(".png", self.pixels)[1].tobytes())


def picture(draw: Callable[[Pen], None], height: int) -> Drawing:
    """600 units wide, and so many high."""
    return _drawn(draw, (_PICTURE_WIDTH, height * _PICTURE_UNIT), _PICTURE_UNIT, cv2.COLOR_RGBA2BGR)


def page(draw: Callable[[Pen], None]) -> Drawing:
    """In gray, with a point for a unit."""
    return _drawn(draw, (_LETTER[0] * _DOTS, _LETTER[1] * _DOTS), _DOTS, cv2.COLOR_RGBA2GRAY)


def _drawn(draw: Callable[[Pen], None], size: tuple[int, int], unit: int, colours: int) -> Drawing:
    surface = gl.Fbo(size=size)
    draw(pen := Pen(size, theme.Look(least=_SMALL_PRINT), unit))
    render(pen, surface)
    surface.draw()
    pixels = np.frombuffer(surface.pixels, np.uint8).reshape(size[1], size[0], 4)
    return Drawing(cv2.flip(cv2.cvtColor(pixels, colours), 0), pen.written)


def save_pdf(pages: Sequence[Drawing], path: Path) -> None:
    """Each page is its picture, so a name prints as the screen shows it, and no font need be embedded.

    The words lie over it unseen, as in a scanned document, so that they can be searched, copied and read out.
    """
    pdf = pydyf.PDF()
    letters = sorted(
        {letter for each in pages for writing in each.written for letter in as_drawn(writing.text)}
    )
    codes = {letter: f"{code:04X}" for code, letter in enumerate(letters, 1)}
    font = _unseen_font(pdf, codes)
    for each in pages:
        height, width = each.pixels.shape
        about = {"Type": "/XObject", "Subtype": "/Image", "Width": width, "Height": height}
        about |= {"ColorSpace": "/DeviceGray", "BitsPerComponent": 8, "Filter": "/FlateDecode"}
        image = _add(pdf, pydyf.Stream([zlib.compress(each.pixels.tobytes())], about))
        steps = [f"q {_LETTER[0]} 0 0 {_LETTER[1]} 0 0 cm /Page Do Q", "BT /Unseen 1 Tf 3 Tr"]
        for text, box, _ in each.written:
            line, baseline = as_drawn(text), _LETTER[1] - box.y - box.h * 0.8
            steps += [f"{box.w / len(line) * 2:.3f} 0 0 {box.h * 0.85:.2f} {box.x:.2f} {baseline:.2f} Tm"]
            steps += [f"<{''.join(map(codes.__getitem__, line))}> Tj"]
        resources = {"XObject": pydyf.Dictionary({"Page": image}), "Font": pydyf.Dictionary({"Unseen": font})}
        sheet = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": pydyf.Array([0, 0, *_LETTER])}
        sheet |= {"Contents": _add(pdf, pydyf.Stream([*steps, "ET"], compress=True))}
        pdf.add_page(pydyf.Dictionary({**sheet, "Resources": pydyf.Dictionary(resources)}))
    with path.open("wb") as file:
        pdf.write(file)


def _add(pdf: pydyf.PDF, thing: pydyf.Object) -> bytes:
    pdf.add_object(thing)
    return bytes(thing.reference)


def _unseen_font(pdf: pydyf.PDF, codes: dict[str, str]) -> bytes:
    """It has no shapes: only a width, half its height, and the letter that each code stands for."""
    meanings = [
        f"1 beginbfchar\n<{code}> <{each.encode('utf-16-be').hex()}>\nendbfchar"
        for each, code in codes.items()
    ]
    cmap = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Unseen def /CMapType 2 def",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange",
        *meanings,
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    shape = {"Type": "/FontDescriptor", "FontName": "/Helvetica", "Flags": 32, "ItalicAngle": 0, "StemV": 80}
    shape |= {"FontBBox": "[0 -200 500 800]", "Ascent": 800, "Descent": -200, "CapHeight": 700}
    glyphs = {"Type": "/Font", "Subtype": "/CIDFontType2", "BaseFont": "/Helvetica", "DW": 500}
    glyphs |= {"CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>"}
    glyphs |= {"FontDescriptor": _add(pdf, pydyf.Dictionary(shape))}
    font = {"Type": "/Font", "Subtype": "/Type0", "BaseFont": "/Helvetica", "Encoding": "/Identity-H"}
    descendants = pydyf.Array([_add(pdf, pydyf.Dictionary(glyphs))])
    return _add(
        pdf,
        pydyf.Dictionary(
            {**font, "DescendantFonts": descendants, "ToUnicode": _add(pdf, pydyf.Stream(cmap))}
        ),
    )
