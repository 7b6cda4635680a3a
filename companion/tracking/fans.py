"""Where players hold their cards. A hand shows as a fan, and is remembered as it dwindles to one card."""

import math
from collections import deque
from collections.abc import Sequence

from companion.tracking.plane import Shape
from companion.tracking.track import fanned
from companion.vision.sighting import Sighting

_REMEMBERED = 45.0  # seconds
_WIDTH = 5  # index heights between the middles of two cards in one hand
_ALIKE = 0.18  # by how much they may differ in size and slant together


class Fans:
    def __init__(self) -> None:
        self._held: deque[tuple[float, Shape]] = deque(maxlen=60)

    def note(self, held: Shape, at: float) -> None:
        self._held.append((at, held))

    def unlikeness(self, card: Shape, at: float) -> float:
        """How little a card differs from one that was lately held there. Infinite if none is like it."""
        lately = (held for when, held in self._held if at - when < _REMEMBERED)
        return min((_unlikeness(card, held) for held in lately if in_one_hand(card, held)), default=math.inf)


def in_one_hand(one: Shape, other: Shape) -> bool:
    """They are close together, and as large and as tilted as each other."""
    return abs(one.middle - other.middle) < _WIDTH * one.size and _unlikeness(one, other) < _ALIKE


def fan_of(index: Sighting, others: Sequence[Sighting]) -> list[Sighting]:
    """An index, and one of each card that stands side by side with it or with another of them."""
    fan = [index]
    for member in fan:
        for other in others:
            if fanned(member, other) and all(other.card != each.card for each in fan):
                fan.append(other)
    return fan


def _unlikeness(one: Shape, other: Shape) -> float:
    return math.hypot(math.log(one.size / other.size), abs(one.slant - other.slant))
