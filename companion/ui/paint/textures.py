"""Shapes and pictures as textures. Each is made once, so that drawing a page again is cheap."""

from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from kivy.graphics.texture import Texture

from companion.euchre.cards import Trump
from companion.ui.paint import shapes
from companion.ui.paint.lettering import lettering
from companion.vision.arrays import MatLike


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
    """None if it cannot be read."""
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    return None if picture is None else frame(picture)


def frame(picture: MatLike) -> Any:
    return _upload(cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA))


def forget() -> None:
    """Android may drop every texture while the app is paused."""
    for made in (lettering, sign, disc, lamplight, photograph):
        made.cache_clear()


def _white(mask: MatLike) -> Any:
    return _upload(np.dstack([np.full((*mask.shape, 3), 255, np.uint8), mask]))


def _upload(rgba: MatLike) -> Any:
    texture = Texture.create(size=rgba.shape[1::-1], colorfmt="rgba")
    texture.blit_buffer(rgba[::-1].tobytes(), colorfmt="rgba")
    return texture
