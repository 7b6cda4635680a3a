"""The colors, fonts and sizes of the app: green felt and brass, or dark ink on white.

Lengths are in units that grow with the screen, so a bigger tablet shows the same page larger. A unit is
never less than a dp, so on a phone the page has fewer of them: as few as 360 by 720.
"""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.device.game_lights import wheels_of
from companion.device.lights import Wheel
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Rules
from companion.euchre.seating import Seating
from companion.euchre.seats import Side, Team

TOUCH = 48
"""The least width and height of anything that is tapped."""
_TABLET_SIDE, _PHONE_SIDE, _LONG_SIDE = 480, 360, 720
_LARGE = 1.3

RGBA = tuple[float, float, float, float]


class Colour(NamedTuple):
    """A color has a value in each theme, so a page is laid out once for both."""

    dark: RGBA
    light: RGBA

    @classmethod
    def of(cls, dark: int, light: int | None = None) -> "Colour":
        return cls(_rgba(dark), _rgba(dark if light is None else light))

    def faded(self, alpha: float, light: float | None = None) -> "Colour":
        return Colour((*self.dark[:3], alpha), (*self.light[:3], alpha if light is None else light))


def _rgba(code: int) -> RGBA:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


# The grounds. TEXT, FAINT, ACCENT, WARNING and the sides' colors can be read on any of them.
FELT = Colour.of(0x14573E, 0xF4F1E6)
FELT_EDGE = Colour.of(0x0A3324, 0xE9E5D6)
PANEL = Colour.of(0x0A271D, 0xFFFFFF)
RAISED = Colour.of(0x1F5240, 0xE3ECE4)

TEXT = Colour.of(0xFBF5E4, 0x0B1711)
FAINT = Colour.of(0xB9D4C4, 0x34453C)
ACCENT = Colour.of(0xE6C877, 0x654400)
WARNING = Colour.of(0xFFB4A0, 0x9A1B10)
REVERSE = Colour.of(0x14201B, 0xFFFFFF)
"""For writing on a fill of TEXT, FAINT, ACCENT, WARNING or a side's color."""

BLUE, AMBER = Colour.of(0x62CBFF, 0x004E9A), Colour.of(0xFFB040, 0x8F3B00)
VIOLET = Colour.of(0xDDBBFF, 0x66279B)
TEAMS = {Team.NS: BLUE, Team.EW: AMBER}
_WHEELS = {Wheel.NS: BLUE, Wheel.EW: AMBER, Wheel.THIRD: VIOLET}

# These are the same in both themes.
WHITE, BLACK = Colour.of(0xFFFFFF), Colour.of(0)
CLARET = Colour.of(0xA8232B)
GOLD = Colour.of(0xF0C85A)
CARD_INK = Colour.of(0x14201B)
BENNY = Colour.of(0x6A2C9C)

CARD = Colour.of(0xFBF5E4, 0xFFFFFF)
OUTLINE = Colour(WHITE.faded(0.13).dark, FAINT.light)
WELL = BLACK.faded(0.16, 0.04)
"""A hollow in the ground, where something will lie."""

_RED = Colour.of(0xC4161F)
_TWO_COLOURS = {suit: _RED if suit.red else CARD_INK for suit in Suit}
_FOUR_COLOURS = {**_TWO_COLOURS, Suit.CLUBS: Colour.of(0x0B7533), Suit.DIAMONDS: Colour.of(0x1552C9)}


class Font(StrEnum):
    BODY = "data/fonts/Roboto-Regular.ttf"
    BOLD = "data/fonts/Roboto-Bold.ttf"
    DISPLAY = str(Path(__file__).parents[1] / "fonts" / "RobotoSlab-Bold.otf")


class Appearance(NamedTuple):
    """What the settings say of how things are drawn."""

    light: bool = False
    large: bool = False
    four_colour: bool = False
    least: float = 14
    """No text is smaller than this."""

    @property
    def growth(self) -> float:
        """Each text is this much larger than it asks to be, as far as its box allows."""
        return _LARGE if self.large else 1

    def ink(self, suit: Suit | None) -> Colour:
        """Gives the color of a suit on a card. The Benny has no suit."""
        return (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS)[suit] if suit else BENNY


def side(of: Game | Hand | Rules, who: Side) -> Colour:
    """Gives the color of a team or a player, which is that of their scoring wheel."""
    return _sides(of.seating).get(of.seating.side_of(who.seats[0]), FAINT)


@cache
def _sides(seating: Seating) -> dict[Side, Colour]:
    wheels = wheels_of(seating)
    return {side: _WHEELS[wheel] for wheel, side in wheels.items()}


def unit(width: float, height: float, density: float = 1) -> float:
    """Gives the pixels to a unit, in a window of this size with so many pixels to a dp."""
    short, long = sorted((width, height))
    return min(max(short / _TABLET_SIDE, density), short / _PHONE_SIDE, long / _LONG_SIDE)
