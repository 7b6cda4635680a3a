"""Drawing off the screen, for a picture to send. Only the screen's thread may draw."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from kivy import graphics as gl

from companion.records.files import write_whole
from companion.ui.paint import theme
from companion.ui.paint.pen import Pen, Writing
from companion.ui.paint.render import render
from companion.vision.arrays import MatLike

_PICTURE_WIDTH, _PICTURE_UNIT = 1200, 2
_SMALL_PRINT = 7


class Drawing(NamedTuple):
    pixels: MatLike
    written: Sequence[Writing]

    def save(self, path: Path) -> None:
        write_whole(path, cv2.imencode(".png", self.pixels)[1].tobytes())


def picture(draw: Callable[[Pen], None], height: int) -> Drawing:
    """600 units wide, and so many high."""
    size = _PICTURE_WIDTH, height * _PICTURE_UNIT
    surface = gl.Fbo(size=size)
    draw(pen := Pen(size, theme.Appearance(least=_SMALL_PRINT), _PICTURE_UNIT))
    render(pen, surface)
    surface.draw()
    pixels = np.frombuffer(surface.pixels, np.uint8).reshape(size[1], size[0], 4)
    return Drawing(cv2.flip(cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGR), 0), pen.written)
