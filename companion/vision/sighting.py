"""What the eye tells the tracker: the words that `vision` and `tracking` share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.euchre.cards import Card

Point = tuple[float, float]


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


EVERYWHERE = Region(-math.inf, -math.inf, math.inf, math.inf)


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
