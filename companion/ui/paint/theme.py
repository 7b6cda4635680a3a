"""Green felt, cream card stock and a little brass.

Lengths are in units that grow with the screen: its short side is at least 480 of them and its long side
at least 720. A bigger tablet shows the same page larger, which is what helps from a metre away.
"""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from companion.euchre.cards import Suit
from companion.euchre.seats import Team

SHORT_SIDE, LONG_SIDE = 480, 720
TOUCH = 48
"""The least width and height of anything that is tapped."""


class Colour(NamedTuple):
    r: float
    g: float
    b: float
    a: float = 1.0

    @classmethod
    def of(cls, code: int) -> "Colour":
        return cls((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255)

    def faded(self, alpha: float) -> "Colour":
        return self._replace(a=alpha)


FELT = Colour.of(0x14573E)
FELT_EDGE = Colour.of(0x0A3324)
PANEL = Colour.of(0x0A271D)
RAISED = Colour.of(0x1F5240)
CREAM = Colour.of(0xFBF5E4)
SAGE = Colour.of(0xB9D4C4)
BRASS = Colour.of(0xE6C877)
INK = Colour.of(0x14201B)
CLARET = Colour.of(0xA8232B)
WARNING = Colour.of(0xFFB4A0)
BENNY = Colour.of(0x6A2C9C)
WHITE = Colour(1, 1, 1)
BLACK = Colour(0, 0, 0)

TEAMS = {Team.NS: Colour.of(0x62CBFF), Team.EW: Colour.of(0xFFB040)}
"""The wheels' blue and amber, lightened to carry dark lettering."""

_RED = Colour.of(0xC4161F)
TWO_COLOURS = {suit: _RED if suit.red else INK for suit in Suit}
FOUR_COLOURS = {**TWO_COLOURS, Suit.CLUBS: Colour.of(0x0B7533), Suit.DIAMONDS: Colour.of(0x1552C9)}


class Font(StrEnum):
    BODY = "data/fonts/Roboto-Regular.ttf"
    BOLD = "data/fonts/Roboto-Bold.ttf"
    DISPLAY = str(Path(__file__).parents[1] / "fonts" / "RobotoSlab-Bold.otf")


def unit(width: float, height: float) -> float:
    """Pixels to the unit, in a window of this size."""
    return min(min(width, height) / SHORT_SIDE, max(width, height) / LONG_SIDE)
