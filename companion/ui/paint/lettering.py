"""Fits a text into a box: breaks it into lines, shrinks it, and at last cuts it short.

Kivy would lay a text out in one font, and break a right-to-left name in the wrong order. Every text is
measured at one size and scaled, so a page is laid out alike on screens of any sharpness.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label

from companion.ui.paint.scripts import runs
from companion.ui.paint.theme import Font

LEADING = 1.2
"""The distance from one line to the next, as a share of the size."""
_MEASURED_AT = 128


class FittedText(NamedTuple):
    lines: tuple[str, ...]
    size: float
    w: float
    cut: bool
    """It did not fit even at the least size."""

    @property
    def h(self) -> float:
        """From the top of the first line's capitals to the foot of the last line's tails."""
        return self.size * (1 + LEADING * (len(self.lines) - 1))


@lru_cache(maxsize=8192)
def fit(text: str, font: Font, size: float, least: float, w: float, h: float, wrap: bool) -> FittedText:
    """Gives the text at the largest size that fits, from `size` down to `least`.

    One that may not `wrap` is broken into lines only to save it from being cut. Markup is never read.
    """
    if not wrap:
        lines = text.splitlines()
        widest = max(width(line, font) for line in lines)
        if widest * least <= w:
            size = min(size, w / widest) if widest else size
            return FittedText(tuple(lines), size, widest * size, False)
        size = least
    while True:
        lines, most = broken(text, font, w / size), 1 + max(0, math.floor((h / size - 1) / LEADING + 1e-6))
        fits = len(lines) <= most and all(width(line, font) * size <= w for line in lines)
        if size <= least or (fits and size <= h):
            break
        size = max(least, size - 1)
    if len(lines) > most:
        lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    lines = [_shortened(line, font, w / size) for line in lines]
    return FittedText(tuple(lines), size, size * max(width(line, font) for line in lines), not fits)


@lru_cache(maxsize=16384)
def width(line: str, font: Font) -> float:
    """Gives the width of a line at size 1."""
    taken = sum(gauge(run.font or font.value, _MEASURED_AT).get_extents(run.text)[0] for run in runs(line))
    return float(taken / _MEASURED_AT)


def broken(text: str, font: Font, w: float) -> list[str]:
    """Breaks a text at its spaces into lines that are at most `w` wide at size 1."""
    lines, space = [], width(" ", font)
    for paragraph in text.splitlines():
        line, *words = paragraph.split(" ")
        taken = width(line, font)
        for word in words:
            taken += space + width(word, font)
            # The sum leaves out kerning, so a line that is nearly full is measured whole.
            if taken <= w * 0.97 or (taken <= w * 1.03 and width(f"{line} {word}", font) <= w):
                line = f"{line} {word}"
            else:
                lines.append(line)
                line, taken = word, width(word, font)
        lines.append(line)
    return lines


def _shortened(line: str, font: Font, w: float) -> str:
    shown = line
    while line and (taken := width(shown, font)) > w:
        line = line[: min(len(line) - 1, int(len(line) * 2 * max(w, 0) / taken))] if taken else ""
        shown = f"{line.rstrip()}…"
    return shown


@lru_cache(maxsize=256)
def gauge(file: str, points: int) -> Any:
    """Gives a label with no text, to measure a font with."""
    label = Label(font_size=points, font_name=file)
    label.resolve_font_name()
    return label
