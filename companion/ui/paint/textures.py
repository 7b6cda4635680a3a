"""Shapes and pictures as textures. Each is made once, so that drawing a page again is cheap."""

from functools import lru_cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from kivy.core.text import Label
from kivy.graphics.texture import Texture

from companion.euchre.cards import Card, Trump
from companion.ui.paint import faces, shapes
from companion.ui.paint.lettering import gauge
from companion.ui.paint.scripts import runs
from companion.ui.paint.theme import Colour, Font
from companion.vision.arrays import MatLike


class FontRun(NamedTuple):
    """A stretch of a line in one font, and where it lies from the start of the baseline."""

    label: Any
    left: int
    ascent: int


@lru_cache(maxsize=600)
def line(text: str, font: Font, points: int) -> tuple[tuple[FontRun, ...], int]:
    """Gives the pieces of a line, and its width in pixels."""
    pieces, left = [], 0
    for run in runs(text):
        file = run.font or font.value
        wide = gauge(file, points).get_extents(run.text)[0]
        if run.text.strip() and wide > 1:
            label = Label(run.text, font_size=points, font_name=file, font_script_name=run.script)
            label.refresh()
            pieces.append(FontRun(label, left, gauge(file, points).get_ascent()))
        left += wide
    return tuple(pieces), left


@lru_cache(maxsize=96)
def face(card: Card, ink: Colour, w: int, h: int) -> Any:
    return _upload(faces.face(card, ink, w, h))


@lru_cache(maxsize=128)
def sign(shape: Trump | shapes.Icon | shapes.Emblem, side: int) -> Any:
    return _white(shapes.sign(shape, side))


@lru_cache(maxsize=128)
def disc(radius: int, line: float = 0, blur: float = 1) -> Any:
    return _white(shapes.disc(radius, line=line, blur=blur))


@lru_cache(maxsize=1)
def lamplight() -> Any:
    return _white(shapes.lamplight())


@lru_cache(maxsize=8)
def photograph(jpeg: bytes) -> Any:
    """Gives a JPEG as a texture, or None if it cannot be read."""
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    return None if picture is None else frame(picture)


def frame(picture: MatLike) -> Any:
    return _upload(cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA))


def forget() -> None:
    """Empties the caches, since Android may drop every texture while the app is paused."""
    for made in (line, face, sign, disc, lamplight, photograph):
        made.cache_clear()


def _white(mask: MatLike) -> Any:
    return _upload(np.dstack([np.full((*mask.shape, 3), 255, np.uint8), mask]))


def _upload(rgba: MatLike) -> Any:
    texture = Texture.create(size=rgba.shape[1::-1], colorfmt="rgba")
    texture.blit_buffer(rgba[::-1].tobytes(), colorfmt="rgba")
    return texture
