"""Sees a table throw its cards in face down, which no face shows."""

import math

from companion.tracking.plane import Plane
from companion.vision.sighting import LENGTH, WIDTH, Look

_STREWN = 1.7  # New backs must cover this many cards' room. A trick that is turned over covers about one.
_REACH = 0.8  # They count this many card lengths beyond where most cards land.
_LYING = 0.4  # They must lie for these seconds.


class ThrowingIn:
    def __init__(self) -> None:
        self._before: frozenset[complex] | None = None
        """The backs that were there at the latest card, or None once a throw-in has been seen since."""
        self._clear = -math.inf

    def note_card(self, look: Look) -> None:
        self._before = frozenset(look.backs)

    def is_seen(self, look: Look, plane: Plane | None) -> bool:
        """It says so at most once after each card."""
        if self._before is None or not plane:
            return False
        new = (each for each in look.backs if each not in self._before)
        cells = sum(abs(plane.place(each)) < plane.spread + _REACH for each in new)
        if not cells or cells * look.cell**2 < _STREWN * LENGTH * WIDTH * plane.index**2 * plane.squash:
            self._clear = look.time
        elif look.time - self._clear > _LYING:
            self._before = None
        return self._before is None
