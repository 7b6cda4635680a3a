"""Fits a text into a box: breaks it into lines, shrinks it, and at last cuts it short. All is in pixels.

Kivy would lay a text out in one font, and break a right-to-left name in the wrong order.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label

from companion.records.writing import Run, runs
from companion.ui.paint.theme import Font

_SHRINK = (1.0, 0.92, 0.84, 0.77, 0.7)


class Piece(NamedTuple):
    label: Any
    x: int
    y: int
    """Of its top, from the top of the text."""


class Lettering(NamedTuple):
    pieces: tuple[Piece, ...]
    w: int
    h: int
    cut: bool
    """It did not fit even when shrunk."""


@lru_cache(maxsize=600)
def lettering(text: str, font: Font, size: float, w: int, h: int, align: str, wrap: bool) -> Lettering:
    """Markup is never read, so a name shows as typed."""
    for share in _SHRINK:
        points = round(size * share)
        pitch = _gauge(font.value, points).get_extents(" ")[1]
        lines = _broken(text, font, points, w) if wrap else text.splitlines()
        most = max(1, h // pitch) if wrap else len(lines)
        fits = len(lines) <= most and all(width(line, font, points) <= w for line in lines)
        if fits and not (wrap and pitch > h):
            break
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) > most else lines[most - 1 :]
    lines = [_shortened(line, font, points, w) for line in lines]
    widest, ascent = max(width(line, font, points) for line in lines), _gauge(font.value, points).get_ascent()
    pieces = []
    for number, line in enumerate(lines):
        x = aligned(widest - width(line, font, points), align)
        for run in runs(line):
            gauge = _gauge(run.font or font.value, points)
            if run.text.strip() and gauge.get_extents(run.text)[0] > 1:
                pieces.append(
                    Piece(_drawn(run, font, points), x, number * pitch + ascent - gauge.get_ascent())
                )
            x += gauge.get_extents(run.text)[0]
    return Lettering(tuple(pieces), widest, len(lines) * pitch, not fits)


@lru_cache(maxsize=4096)
def width(line: str, font: Font, points: int) -> int:
    return sum(_gauge(run.font or font.value, points).get_extents(run.text)[0] for run in runs(line))


def aligned(spare: int, align: str) -> int:
    return {"left": 0, "center": spare // 2, "right": spare}[align]


def _broken(text: str, font: Font, points: int, w: int) -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        line, *words = paragraph.split(" ")
        for word in words:
            if width(f"{line} {word}", font, points) <= w:
                line = f"{line} {word}"
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return lines


def _shortened(line: str, font: Font, points: int, w: int) -> str:
    shown = line
    while line and (taken := width(shown, font, points)) > w:
        line = line[: min(len(line) - 1, len(line) * 2 * max(w, 0) // taken)] if taken else ""
        shown = f"{line.rstrip()}…"
    return shown


@lru_cache(maxsize=256)
def _gauge(file: str, points: int) -> Any:
    label = Label(font_size=points, font_name=file)
    label.resolve_font_name()
    return label


def _drawn(run: Run, font: Font, points: int) -> Any:
    label = Label(run.text, font_size=points, font_name=run.font or font.value, font_script_name=run.script)
    label.refresh()
    return label
