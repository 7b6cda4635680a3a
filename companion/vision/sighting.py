"""What the eye tells the tracker: the words that `vision` and `tracking` share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from companion.euchre.cards import Card

Point = tuple[float, float]

SMALLEST_INDEX = 15  # pixels; a smaller one is read badly
STEEPEST_SLANT = 0.46  # how much a card is squashed from about 27 degrees above the table
LENGTH, WIDTH = 4.9, 3.5  # an ordinary card's sides, in heights of its index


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
    blurred: bool = False
    """It was read as it moved."""

    @cached_property
    def place(self) -> complex:
        return complex(*self.at)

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

    def grown(self, margin: float) -> "Region":
        return Region(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)


EVERYWHERE = Region(-math.inf, -math.inf, math.inf, math.inf)


class Outline(NamedTuple):
    """A card's edges, as a parallelogram: its middle, and half of each side. Places are complex numbers."""

    middle: complex
    across: complex
    down: complex

    @property
    def area(self) -> float:
        return 4 * abs((self.across.conjugate() * self.down).imag)

    @property
    def bounds(self) -> Region:
        xs, ys = [each.real for each in self.corners()], [each.imag for each in self.corners()]
        return Region(min(xs), min(ys), max(xs), max(ys))

    def corners(self, grown: float = 1) -> list[complex]:
        ways = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [self.middle + grown * (x * self.across + y * self.down) for x, y in ways]

    def spots(self) -> list[complex]:
        """Nine places, spread evenly over it."""
        return [self.middle + x * self.across + y * self.down for x in (-0.6, 0, 0.6) for y in (-0.6, 0, 0.6)]

    def reach(self, place: complex) -> float:
        """How far out a place is: 0 in the middle, and 1 on the edge."""
        offset = (place - self.middle).conjugate()
        return 4 * max(abs((offset * self.across).imag), abs((offset * self.down).imag)) / (self.area or 1)


class Advice(Enum):
    """Why cards cannot be read, and the remedy. The most pressing first."""

    DARK = "It is too dark", "Turn on a light above the table"
    FAR = "The camera is too far away", "Bring it closer, until the middle of the table fills the picture"
    LOW = "The camera is too low", "Raise it, so that it looks down on the cards"
    BLURRED = "The picture is blurred", "Wipe the lens, steady the camera, and focus on the cards"
    GLARE = "Glare is washing out the cards", "Move the lamp or the camera a little, or dim the light"
    UNREAD = "The cards are hard to read", "Keep fingers off their corners, or teach the app this deck"
    NO_CARDS = "No card is in view", "Lay a few cards face up in the middle of the table"

    @property
    def message(self) -> str:
        return self.value[0]

    @property
    def remedy(self) -> str:
        return self.value[1]


@dataclass(frozen=True)
class Face:
    """One card that shows its face in one frame, whether or not it can be read."""

    outline: Outline
    odds: Mapping[Card, float]
    """The chance of each likely card, from all its indices. It is empty if none could be read."""
    indices: tuple[Sighting, ...] = ()
    held: float = 0.0
    """The detector's chance that it is in a hand or in the air."""
    fault: Advice | None = None
    """What is wrong with the picture there, if it was hard to read."""
    touched: bool = False
    cut_off: bool = False
    """Whether a hand, or the picture's edge, meets it or the faces that it overlaps."""

    @property
    def confidence(self) -> float:
        return max(self.odds.values(), default=0.0)

    @property
    def moving(self) -> bool:
        return bool(self.indices) and all(index.blurred for index in self.indices)


class Arm(NamedTuple):
    """A hand and its arm that have just been moving."""

    tip: complex
    way: complex
    """Toward its shoulder. It is as long, up to 1, as that is sure."""
    area: float


@dataclass(frozen=True)
class Look:
    """All that the eye makes of one frame. Lengths are in its pixels."""

    time: float
    faces: tuple[Face, ...] = ()
    arms: tuple[Arm, ...] = ()
    carried: tuple[complex, ...] = ()
    """The places that a face is moving into."""
    backs: tuple[complex, ...] = ()
    """The places where a back keeps still."""
    cover: Sequence[Sequence[float]] = ((0.0,),)
    """For each cell of the picture, by row, the chance that a face or a hand hides the table there."""
    cell: float = math.inf
    held_up: tuple[Sighting, ...] | None = None
    """Every index in the frame, when a hand that is held up was looked for."""
    afresh: bool = False
    """The picture is another camera's or is turned over, so places in earlier ones mean nothing."""

    def covered(self, outline: Outline) -> float:
        """The share of a place that a face or a hand hides."""
        rows, columns = len(self.cover), len(self.cover[0])
        cells = [(int(each.imag / self.cell), int(each.real / self.cell)) for each in outline.spots()]
        return sum(self.cover[y][x] for y, x in cells if 0 <= y < rows and 0 <= x < columns) / len(cells)
