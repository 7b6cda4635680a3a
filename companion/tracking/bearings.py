"""Where each player sits, as learned from the directions that their cards came from.

A direction is a complex number on the table's plane, whose angle grows clockwise as seen from above.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from companion.euchre.seats import Seat
from companion.vision.sighting import Point

_TRUST = 3.5  # A bearing of length 1 means nothing with a chance of e to the minus this.
_MOST_TRUST = 0.98
_AIM = 4.5  # How tightly bearings gather around a seat whose place is known: a von Mises concentration.
_HALF_SURE = 0.5  # With this many cards' worth of evidence, they are expected to gather half as tightly.
_OTHERS = 2.0  # All that the other seats show of a seat's place is worth this many cards of its own.
_AGREEING = 0.75  # This share of a hand's cards must come from their seats, for the next hand to trust them.
_FADE = 0.15  # Each card forgets this share of its seat's earlier ones, since people shift their chairs.

TOWARD_CAMERA = 0.8j
"""Points at the seat on the camera's side, as far as a hint about that can be believed."""


def pointer(bearing: Point, weight: float = 1) -> complex:
    """A landing's bearing as a direction whose length is the chance that it points at a player."""
    if not (length := math.hypot(*bearing)):
        return 0j
    trust = min(_MOST_TRUST, 1 - math.exp(-_TRUST * weight * length))
    return cmath.rect(round(trust, 2), round(math.atan2(bearing[1], bearing[0]), 1))


def are_two_seats(one: complex, other: complex) -> bool:
    """Whether two pointers plainly point at different players."""
    return min(abs(one), abs(other)) > 0.5 and abs(cmath.phase(one / other)) > 1


class Bearings(NamedTuple):
    """What is known of each seat's direction. One with few cards is placed by the others and their order."""

    seats: tuple[Seat, ...]
    """Those that are taken, clockwise."""
    sums: tuple[complex, ...]
    """For each, the directions of its latest cards added up."""

    @classmethod
    def unknown(cls, seats: tuple[Seat, ...]) -> Bearings:
        return cls(seats, (0j,) * len(seats))

    @property
    def known(self) -> bool:
        return any(self.sums)

    def costs(self, pointer: complex) -> Mapping[Seat, float]:
        """The cost of each seat being the one that is pointed at. It is negative where that fits well."""
        return _costs(self, pointer)

    def after(self, seat: Seat, pointer: complex) -> Bearings:
        """Learns from one more of a seat's cards, by as much as its direction can be believed."""
        return _after(self, seat, pointer)

    def turned(self, seat: Seat, pointer: complex) -> Bearings:
        """The same table after the camera has moved, so that this seat lies in this direction."""
        turn = cmath.rect(1, cmath.phase(pointer) - cmath.phase(_expected(self)[self.seats.index(seat)][0]))
        return Bearings(self.seats, tuple(each * turn / 2 for each in self.sums))


@lru_cache(maxsize=16)
def learned(seats: tuple[Seat, ...], cards: tuple[tuple[Seat, complex], ...]) -> Bearings:
    """Where the seats are, from who played each of some cards and where it came from.

    Cards that disagree, as when the camera moved among them or their hand was told wrongly, teach nothing.
    The seats are then found anew from the next dealer.
    """
    bearings = unknown = Bearings.unknown(seats)
    aimed = [(seat, pointer) for seat, pointer in cards if pointer and seat in seats]
    for seat, pointer in aimed:
        bearings = bearings.after(seat, pointer)
    fitting = sum(bearings.costs(pointer)[seat] < 0 for seat, pointer in aimed)
    return bearings if fitting >= _AGREEING * len(aimed) else unknown


@lru_cache(maxsize=1024)
def _expected(bearings: Bearings) -> tuple[tuple[complex, float], ...]:
    """Each seat's von Mises distribution: its direction times its concentration, and its normalizer."""
    places = [cmath.rect(1, math.tau * n / len(bearings.seats)) for n in range(len(bearings.seats))]
    whole = sum(own / place for own, place in zip(bearings.sums, places, strict=True))
    expected = []
    for own, place in zip(bearings.sums, places, strict=True):
        others = whole * place - own
        evidence = own + others * _OTHERS / (_OTHERS + abs(others))
        aim = _AIM * evidence / (_HALF_SURE + abs(evidence))
        # This is the mean of the density over eight points of the compass.
        expected.append((aim, (1 + math.cosh(abs(aim)) + 2 * math.cosh(abs(aim) / math.sqrt(2))) / 4))
    return tuple(expected)


@lru_cache(maxsize=1024)
def _costs(bearings: Bearings, pointer: complex) -> Mapping[Seat, float]:
    if not (trust := abs(pointer)):
        return dict.fromkeys(bearings.seats, 0.0)
    return {
        seat: -math.log(1 - trust + trust * math.exp((aim * trust / pointer).real) / mean)
        for seat, (aim, mean) in zip(bearings.seats, _expected(bearings), strict=True)
    }


@lru_cache(maxsize=1024)
def _after(bearings: Bearings, seat: Seat, pointer: complex) -> Bearings:
    if not (trust := abs(pointer)):
        return bearings
    belief = 1 - (1 - trust) * math.exp(_costs(bearings, pointer)[seat])
    sums, index = list(bearings.sums), bearings.seats.index(seat)
    sums[index] += belief * (pointer / trust - _FADE * sums[index])
    return Bearings(bearings.seats, tuple(sums))
