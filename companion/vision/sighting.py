"""What the eye tells the tracker: the words that `vision` and `tracking` share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple

from companion.euchre.cards import Card

Point = tuple[float, float]

EDGE = 0.7  # of the play area's radius: few cards are played further out, and a hand may be held there
SMALLEST_INDEX = 15  # pixels; a smaller one is read badly
STEEPEST_SLANT = 0.46  # how much a card is squashed from about 27 degrees above the table


@dataclass(frozen=True)
class Sighting:
    """One corner index in one picture. A card shows up to four. Lengths are in pixels."""

    odds: Mapping[Card, float]
    """The chance of each likely card, never empty. What is short of 1 is the chance of no card at all."""
    at: Point
    """The middle of the index."""
    down: Point
    """From the top of its rank to the foot of its suit, so as long as the index is tall."""
    across: Point
    """The card's left-to-right as the camera sees it, to the same scale as `down`."""

    @cached_property
    def size(self) -> float:
        """How tall it would be if the camera faced it squarely."""
        down, across = complex(*self.down), complex(*self.across)
        return (abs(across + 1j * down) + abs(across - 1j * down)) / 2

    @cached_property
    def card(self) -> Card:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def confidence(self) -> float:
        return self.odds[self.card]


class Region(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def moved(self, by: complex) -> "Region":
        return Region(self.left + by.real, self.top + by.imag, self.right + by.real, self.bottom + by.imag)

    def grown(self, margin: float) -> "Region":
        return Region(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


EVERYWHERE = Region(-math.inf, -math.inf, math.inf, math.inf)
NOWHERE = Region(0, 0, 0, 0)


class PlayArea(NamedTuple):
    """Where the middles of played cards lie: a circle on the table, and so an ellipse in the picture."""

    centre: complex
    across: complex
    deep: complex
    """Two of the circle's radii, at a right angle on the table."""

    def reach(self, place: Any) -> Any:
        """How many radii from the centre a place is, or each of an array of them."""
        offset, area = (place - self.centre).conjugate(), (self.across.conjugate() * self.deep).imag
        return abs((offset * self.deep).imag + 1j * (offset * self.across).imag) / abs(area)

    def outline(self) -> list[complex]:
        turns = (math.tau * step / 36 for step in range(37))
        return [self.centre + math.cos(turn) * self.across + math.sin(turn) * self.deep for turn in turns]

    def scaled(self, scale: float) -> "PlayArea":
        """In a picture that much larger."""
        return PlayArea(self.centre * scale, self.across * scale, self.deep * scale)


class Advice(Enum):
    """Why cards cannot be read, and the remedy. The most pressing first."""

    DARK = "It is too dark", "Turn on a light above the table"
    FAR = "The camera is too far away", "Bring it closer, until the middle of the table fills the picture"
    LOW = "The camera is too low", "Raise it, so that it looks down on the cards"
    BLURRED = "The picture is blurred", "Wipe the lens, and focus on the middle of the table"
    GLARE = "Glare is washing out the cards", "Move the lamp or the camera a little, or dim the light"
    SHAKY = "The camera is shaking", "Stand it on something other than the table"
    STALLING = "The picture keeps freezing", "Bring the camera nearer the Wi-Fi, or plug it in"
    FLICKER = "The lamp flickers on camera", "Turn its dimmer all the way up, or use another lamp"
    UNREAD = "The cards are hard to read", "Keep fingers off their corners, or teach the app this deck"
    OUTSIDE = "Cards are landing outside the play area", "Move the play area, on the camera page"
    NO_CARDS = "No card is in view", "Lay a few cards face up in the middle of the table"

    @property
    def message(self) -> str:
        return self.value[0]

    @property
    def remedy(self) -> str:
        return self.value[1]


@dataclass(frozen=True)
class Look:
    """All the indices in one part of one frame. A known index that lay there and is not listed is gone."""

    time: float
    sightings: tuple[Sighting, ...] = ()
    area: Region = EVERYWHERE
    """Everywhere only when the whole picture changed, as when the camera is bumped."""
    bearing: Point = (0.0, 0.0)
    """Towards where the movement that changed this part came from. As long, up to 1, as that is sure."""
    held_up: bool = False
    """It is of cards held up to the camera, and says nothing of the table."""
    unread: tuple[Point, ...] = ()
    """The middle of each thing that lies there as a card does, and could not be read."""
    unsteady: tuple[Sighting, ...] = ()
    """Indices in a part where not all kept still. They may be in a hand, and are never plays."""
    again: bool = False
    """Nothing the size of a card has come since the last look there."""
    fault: Advice | None = None
    """What the camera did, if something there was hard to read."""
