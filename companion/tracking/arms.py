"""How a card came and went: whose arm moved it, and whether it was carried off face up."""

import math
from collections import deque
from collections.abc import Iterator

from companion.tracking.plane import Plane
from companion.vision.sighting import Arm, Face, Look, Point

_BEFORE = 0.4  # An arm that was seen these seconds earlier may still be the one.

# These are weighed against an arm on the card.
_DOUBT = 0.05  # There is no bearing.
_FLIGHT = 0.08  # The card flew through a cell.
_SIDE = 0.3  # It lies well to one side.
_CROSSED = 1.5  # An arm at right angles to that side is less likely to be the one, by e to this power.

# These are in card lengths.
_NEAR = 0.7  # An arm is less likely to be the one, by a factor of e, for each such distance from the card.
_ARM = 4.0
_FLYING = 0.5, 2.2  # A face that moves this far from where a card lies is that card in flight.
_CARRIED = 0.8  # One that is carried off goes at least this far.

_GOING = 1.0  # A card is on its way within these seconds of being last seen.
_TRAIL = 3  # A face that moves into this many cells at once is being carried off.
_TURNED = 1.1  # A back that is new within these card lengths of that trail is the card, turned over.
_PICKED_UP, _UNSEEN, _TURNED_DOWN = 0.96, 0.4, 0.15
"""The chance that a card went into a hand if it was carried off, went unseen, or left a back on its way."""


class Arms:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, Arm]] = deque(maxlen=60)
        self._carried: deque[tuple[float, tuple[complex, ...]]] = deque(maxlen=40)
        self._backs: deque[tuple[float, tuple[complex, ...]]] = deque(maxlen=60)

    def see(self, look: Look) -> None:
        self._seen.extend((look.time, arm) for arm in look.arms)
        self._backs.append((look.time, look.backs))
        if look.carried:
            self._carried.append((look.time, look.carried))

    def bearing(self, card: Face, since: float, plane: Plane | None, *, laid: bool = False) -> Point:
        """From the middle of the play toward the player, and as long, up to 1, as that is sure."""
        plane = plane or Plane([card])
        votes = list(self._votes(card, since, plane))
        if laid:  # Where cards do not go on a pile, each lies on its player's side.
            place = plane.place(card.outline.middle)
            side = min(1, plane.spread, abs(place)) ** 4 * (plane.cards > 3)
            # That also says which arm it was, when several throw their cards at once.
            votes = [(way, each * math.exp(-side * _CROSSED * _apart(way, place))) for way, each in votes]
            votes.append((place, _SIDE * side))
        way = sum(weight * _unit(way) for way, weight in votes) / (_DOUBT + sum(each for _, each in votes))
        return round(way.real, 2), round(way.imag, 2)

    def _votes(self, card: Face, since: float, plane: Plane) -> Iterator[tuple[complex, float]]:
        """Each arm points to its shoulder, and a thrown card's flight to the hand that let it go."""
        place = plane.place(card.outline.middle)
        for at, arm in self._seen:
            if at >= since - _BEFORE and arm.way:
                tip, way = plane.place(arm.tip), _unit(plane.way(arm.tip, arm.way))
                near = math.exp(-abs(tip - place) / _NEAR - abs(at - since) / _BEFORE)
                yield tip + _ARM * way, near * min(1, arm.area / card.outline.area) * abs(arm.way) ** 2
        for at, cells in self._carried:
            for flight in (plane.place(each) - place for each in cells if abs(at - since) < _BEFORE):
                yield flight, _FLIGHT * (_FLYING[0] < abs(flight) < _FLYING[1])

    def picked_up(self, card: Face, since: float, plane: Plane | None) -> float:
        """The chance that a card which was last seen lying at some time went into a hand."""
        plane = plane or Plane([card])
        place = plane.place(card.outline.middle)
        looks = (map(plane.place, cells) for at, cells in self._carried if 0 < at - since < _GOING)
        moved = [[each for each in cells if _CARRIED < abs(each - place) < _ARM] for cells in looks]
        if not (trail := [each for cells in moved if len(cells) >= _TRAIL for each in cells]):
            return _UNSEEN
        before = {each for at, cells in self._backs if at < since for each in cells}
        # The kitty shows where the card lay, whatever became of the card.
        new = [plane.place(each) for each in self._backs[-1][1] if each not in before]
        aside = [each for each in new if abs(each - place) > _CARRIED]
        turned = sum(any(abs(back - each) < _TURNED for each in trail) for back in aside)
        return _TURNED_DOWN if turned >= _TRAIL else _PICKED_UP


def _apart(one: complex, other: complex) -> float:
    """0 for the same direction, and 2 for the opposite."""
    return 1 - (_unit(one) * _unit(other).conjugate()).real


def _unit(way: complex) -> complex:
    return way / abs(way) if way else 0j
