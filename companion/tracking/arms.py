"""How a card came and went: whose arm moved it, and whether it was carried off face up."""

import math
from collections import deque

from companion.tracking.plane import Plane
from companion.vision.sighting import Arm, Face, Look, Point

_BEFORE = 0.4  # An arm that was seen these seconds earlier may still be the one.
# These are in card lengths.
_LET_GO = 1.5  # An arm is less likely to be the one, by a factor of e, for each such distance from the card.
_ARM = 5.0
_CARRIED = 0.8, 2.5  # A face that moves this far from where a card lay is that card, being carried off.
_PICKED_UP = 0.2, 0.5, 0.8, 0.96
"""The chance that it was, by the number of cells in which a face was seen there."""


class Arms:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, Arm]] = deque(maxlen=60)
        self._carried: deque[tuple[float, tuple[complex, ...]]] = deque(maxlen=20)

    def see(self, look: Look) -> None:
        self._seen.extend((look.time, arm) for arm in look.arms)
        if look.carried:
            self._carried.append((look.time, look.carried))

    def bearing(self, card: Face, since: float, plane: Plane | None) -> Point:
        """From the middle of the play toward the shoulder, and as long, up to 1, as that is sure."""
        plane, total, weights = plane or Plane([card]), 0j, 0.05
        place = plane.place(card.outline.middle)
        for at, arm in self._seen:
            if at >= since - _BEFORE and arm.way:
                tip, way = plane.place(arm.tip), _unit(plane.way(arm.tip, arm.way))
                weight = min(1, arm.area / card.outline.area) * abs(arm.way) ** 2
                weight *= math.exp(-abs(tip - place) / _LET_GO - abs(at - since) / _BEFORE)
                total, weights = total + weight * _unit(tip + _ARM * way), weights + weight
        return round(total.real / weights, 2), round(total.imag / weights, 2)

    def picked_up(self, card: Face, since: float, plane: Plane | None) -> float:
        """The chance that a card went into a hand. One that is turned down shows no face beyond its place."""
        plane = plane or Plane([card])
        place = plane.place(card.outline.middle)
        cells = [each for at, places in self._carried if at >= since - _BEFORE for each in places]
        shown = sum(_CARRIED[0] < abs(plane.place(each) - place) < _CARRIED[1] for each in cells)
        return _PICKED_UP[min(shown, len(_PICKED_UP) - 1)]


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 0j
