"""Lettering, shapes and pictures as textures. Each is made once, so that drawing a page again is cheap."""

from functools import lru_cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from kivy.core.text import Label
from kivy.graphics.texture import Texture

from companion.euchre.cards import Suit
from companion.ui.paint import shapes, typefaces
from companion.ui.paint.theme import Font
from companion.vision.arrays import MatLike

_SHRINK = (1.0, 0.92, 0.84, 0.77, 0.7)


class Lettering(NamedTuple):
    label: Any
    cut: bool
    """It did not fit even when shrunk."""


@lru_cache(maxsize=600)
def lettering(text: str, font: Font, size: float, w: int, h: int, align: str, wrap: bool) -> Lettering:
    """Shrunk to fit, in pixels. Markup is never read, so a name shows as typed."""
    file = typefaces.file_for(text, font)
    for share in _SHRINK:
        label = Label(text, font_size=round(size * share), font_name=file, halign=align)
        longest = max(label.get_extents(part)[0] for part in (text.split() if wrap else [text]))
        label.text_size = (w if wrap else None, None)
        label.resolve_font_name()
        if longest <= w and not (wrap and label.render()[1] > h):
            label.refresh()
            return Lettering(label, cut=False)
    label.options.update(shorten=not wrap, shorten_from="right", split_str="", valign="top")
    label.text_size = (w, h if wrap else None)
    label.refresh()
    return Lettering(label, cut=True)


@lru_cache(maxsize=128)
def width(text: str, font: Font, size: float) -> int:
    return int(Label(font_size=round(size), font_name=typefaces.file_for(text, font)).get_extents(text)[0])


@lru_cache(maxsize=128)
def sign(shape: Suit | shapes.Icon, side: int) -> Any:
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
