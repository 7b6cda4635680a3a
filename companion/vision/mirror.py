"""Finds out from the first cards whether the picture is mirrored."""

import math
from collections.abc import Sequence

from companion.euchre.cards import Card
from companion.vision.sighting import Sighting

_FLIPS, _SURE = 3.0, 12.0  # log odds
_DIAGONAL = 1.5  # and those of a card whose two indices lie on its other diagonal
_AGAIN = 4.0  # seconds between trials once it is sure, and then only of cards that read badly


class MirroredError(Exception):
    """All that was read so far was read backwards."""


class Mirror:
    def __init__(self) -> None:
        self._odds = 0.0
        """The log odds that the picture, as it is now turned, is mirrored."""
        self._tried = -math.inf
        self._last: Card | None = None

    def is_worth_trying(self, found: Sequence[Sighting], at: float) -> bool:
        best = max(found, key=lambda each: each.confidence, default=None)
        if self._odds <= -_SURE:
            return at - self._tried > _AGAIN and not (best and best.confidence > 0.8)
        return not best or best.card != self._last

    def weigh(self, odds: float, found: Sequence[Sighting], at: float, *, flipped: bool) -> None:
        """`odds` are the recognizer's for these indices, which were perhaps found in a `flipped` picture."""
        clear = [each for each in found if each.confidence > 0.6]
        odds -= _DIAGONAL * sum(_diagonal(one, other) for one in clear for other in clear) / 2
        odds -= flipped * len(clear)  # Nothing could be read the other way round.
        self._odds = max(-_SURE, self._odds + (-odds if flipped else odds))
        self._tried, self._last = at, max(clear, key=lambda each: each.confidence).card if clear else None
        if self._odds > _FLIPS:
            self._odds = -self._odds
            raise MirroredError


def _diagonal(one: Sighting, other: Sighting) -> int:
    """1 if these are a card's top left and bottom right corners, -1 if they are the other two, else 0."""
    down, across = complex(*one.down), complex(*one.across)
    if one.card != other.card or (down / complex(*other.down)).real > -0.7:
        return 0
    apart = complex(*other.at) - complex(*one.at)
    sideways = (apart.conjugate() * down).imag / ((across.conjugate() * down).imag or 1)
    return (sideways > 0.7) - (sideways < -0.7)
