"""Pages to print, as text in embedded fonts. It needs no screen, so any thread may write them."""

from importlib.util import find_spec
from pathlib import Path

from fpdf import FPDF

from companion.records.files import write_whole
from companion.ui.paint.box import Box
from companion.ui.paint.scripts import Run, bundled, runs
from companion.vision.arrays import MatLike

LETTER = Box(0, 0, 612, 792)
"""A sheet of US Letter, in points."""
_SMALLEST = 0.7
"""How far a text shrinks to fit, before it is cut short."""


class Paper:
    def __init__(self, title: str) -> None:
        self._pdf = FPDF(unit="pt", format=(LETTER.w, LETTER.h))
        self._pdf.set_auto_page_break(False)
        self._pdf.set_title(title)
        self._pdf.c_margin = 0
        self._families: dict[str, str] = {}

    def sheet(self) -> Box:
        """Begins the next sheet. Gives the room inside its margins."""
        self._pdf.add_page()
        return LETTER.inset(40)

    def text(self, text: str, box: Box, size: float = 11, align: str = "left", *, bold: bool = False) -> None:
        """Writes one line, which shrinks to fit its box and at last is cut short."""
        if not text:
            return
        size *= max(_SMALLEST, min(1, box.w / (self._width(text, size, bold) or 1)))
        while len(text) > 1 and self._width(text, size, bold) > box.w + 0.01:
            text = f"{text[:-2]}…"
        spare = box.w - self._width(text, size, bold)
        self._pdf.set_xy(box.x + spare * {"left": 0, "center": 0.5, "right": 1}[align], box.y)
        for run in runs(text):
            self._use(run, size, bold)
            self._pdf.cell(h=box.h, text=run.text)

    def shade(self, box: Box) -> None:
        self._pdf.set_fill_color(236)
        self._pdf.rect(*box, style="F")

    def outline(self, box: Box) -> None:
        self._pdf.set_draw_color(110)
        self._pdf.rect(*box)

    def squares(self, code: MatLike, box: Box) -> None:
        """Draws a QR code from its picture, which has a pixel to each square."""
        side = box.w / len(code)
        self._pdf.set_fill_color(0)
        for down, across in zip(*(code == 0).nonzero(), strict=True):
            # The squares overlap a little, or a viewer shows hairlines between them.
            self._pdf.rect(box.x + across * side, box.y + down * side, side + 0.2, side + 0.2, style="F")

    def save(self, path: Path) -> None:
        write_whole(path, bytes(self._pdf.output()))

    def _width(self, text: str, size: float, bold: bool) -> float:
        width = 0.0
        for run in runs(text):
            self._use(run, size, bold)
            width += self._pdf.get_string_width(run.text)
        return width

    def _use(self, run: Run, size: float, bold: bool) -> None:
        file = run.font or bundled("Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf")
        if file not in self._families:
            self._families[file] = f"font{len(self._families)}"
            self._pdf.add_font(self._families[file], fname=file)
        self._pdf.set_font(self._families[file], size=size)
        # The scripts of India and Southeast Asia need HarfBuzz to join their letters, and Android lacks it.
        self._pdf.set_text_shaping(run.script != "Latn" and bool(find_spec("uharfbuzz")))
