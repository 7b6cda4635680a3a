"""How a card came and went: whose arm moved it, and whether it was carried off face up."""

import math
from collections import deque
from collections.abc import Iterator

from companion.tracking.plane import Plane
from companion.vision.sighting import Arm, Face, Look, Point

_BEFORE = 0.4  # An arm that was seen these seconds earlier may still be the one.
_DOUBT, _FLIGHT = (
    0.05,
    0.03,
)  # Against an arm on the card, these weigh for no bearing, and for a cell of flight.

# These are in card lengths.
_LET_GO = 0.7  # An arm is less likely to be the one, by a factor of e, for each such distance from the card.
_ARM = 4.0
_CARRIED = 0.8, 2.5  # A face that moves this far from where a card lies is that card, coming or going.

_PICKED_UP = 0.2, 0.5, 0.8, 0.96
"""The chance that a card was, by the number of cells in which its face was seen going."""


class Arms:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, Arm]] = deque(maxlen=60)
        self._carried: deque[tuple[float, tuple[complex, ...]]] = deque(maxlen=20)

    def see(self, look: Look) -> None:
        self._seen.extend((look.time, arm) for arm in look.arms)
        if look.carried:
            self._carried.append((look.time, look.carried))

    def bearing(self, card: Face, since: float, plane: Plane | None) -> Point:
        """From the middle of the play toward the player, and as long, up to 1, as that is sure."""
        plane = plane or Plane([card])
        votes = list(self._votes(card, since, plane))
        way = sum(weight * _unit(way) for way, weight in votes) / (_DOUBT + sum(each for _, each in votes))
        return round(way.real, 2), round(way.imag, 2)

    def _votes(self, card: Face, since: float, plane: Plane) -> Iterator[tuple[complex, float]]:
        """Each arm points to its shoulder, and a thrown card's flight to the hand that let it go."""
        place = plane.place(card.outline.middle)
        for at, arm in self._seen:
            if at >= since - _BEFORE and arm.way:
                tip, way = plane.place(arm.tip), _unit(plane.way(arm.tip, arm.way))
                near = math.exp(-abs(tip - place) / _LET_GO - abs(at - since) / _BEFORE)
                yield tip + _ARM * way, near * min(1, arm.area / card.outline.area) * abs(arm.way) ** 2
        for at, cells in self._carried:
            for flight in (plane.place(each) - place for each in cells if abs(at - since) < _BEFORE):
                yield flight, _FLIGHT * (_CARRIED[0] < abs(flight) < _CARRIED[1])

    def picked_up(self, card: Face, since: float, plane: Plane | None) -> float:
        """The chance that a card went into a hand. One that is turned down shows no face beyond its place."""
        plane = plane or Plane([card])
        place = plane.place(card.outline.middle)
        cells = [each for at, places in self._carried if at >= since - _BEFORE for each in places]
        shown = sum(_CARRIED[0] < abs(plane.place(each) - place) < _CARRIED[1] for each in cells)
        return _PICKED_UP[min(shown, len(_PICKED_UP) - 1)]


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 0j
