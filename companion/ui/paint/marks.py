"""What a pen leaves: a list of marks, in units, which `render` turns into OpenGL and the tests measure."""

from typing import Any, NamedTuple

from companion.euchre.cards import Card, Trump
from companion.ui.paint.box import Box
from companion.ui.paint.lettering import FittedText
from companion.ui.paint.shapes import Emblem, Icon
from companion.ui.paint.theme import Colour, Font


class Felt(NamedTuple):
    box: Box


class Patch(NamedTuple):
    """A rounded box. With `line` it is only an outline, and with `blur` a glow."""

    box: Box
    colour: Colour
    radius: float
    line: float = 0
    blur: float = 0


class Stroke(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: Colour
    width: float


class Sign(NamedTuple):
    box: Box
    colour: Colour
    shape: Trump | Icon | Emblem


class CardArt(NamedTuple):
    """The pips or the figure in the middle of a card."""

    box: Box
    colour: Colour
    card: Card


class Picture(NamedTuple):
    box: Box
    texture: Any


class Letters(NamedTuple):
    box: Box
    colour: Colour
    lettering: FittedText
    font: Font
    align: float
    """The share of a short line's spare room that lies at its left."""


class Tilt(NamedTuple):
    """The marks up to the matching `Restore` are turned clockwise about a point."""

    degrees: float
    x: float
    y: float


class Glide(NamedTuple):
    """The marks up to the matching `Restore` arrive from so far away."""

    across: float
    down: float


class Restore(NamedTuple):
    pass


Mark = Felt | Patch | Stroke | Sign | CardArt | Picture | Letters | Tilt | Glide | Restore
