"""What the latest cards show of the table: where the play is, how the camera slants, how people lay cards."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from companion.vision.sighting import Point, Sighting

_ENOUGH = 6  # cards, before their places mean anything
_WIDE = 5.5  # index heights, about a card, beyond where most cards land
_LIFTED = 0.5  # how much larger a card looks when it is well above the table
_TIDY = 0.5  # the mean cosine between where cards lie and where they came from, below which they are a pile


class _Seen(NamedTuple):
    corner: Sighting
    middle: complex
    came: complex


class Layout:
    def __init__(self) -> None:
        self._recent: deque[_Seen] = deque(maxlen=20)

    @property
    def is_known(self) -> bool:
        return bool(self._recent)

    def unsettle(self) -> None:
        """The camera may have moved, so where cards lay says little until more have landed."""
        while len(self._recent) > _ENOUGH // 2:
            self._recent.popleft()

    def learn(self, corners: Sequence[Sighting], came: Point) -> Point:
        """Notes a card, and adds its place to its bearing, if this table lays each before its player."""
        middle = sum(_middle(corner) for corner in corners) / len(corners)
        bearing = complex(*came)
        if len(self._recent) >= _ENOUGH:
            centre = sum(each.middle for each in self._recent) / len(self._recent)
            squash = self._squash(corners[0])
            sides = [(_direction(each.middle - centre, squash), each.came) for each in self._recent]
            tidy = sum((side / came).real * abs(came) ** 2 for side, came in sides if came)
            tidy /= sum(abs(came) for _, came in sides) + 1
            bearing += _direction(middle - centre, squash) * min(0.9, max(0.0, 3 * (tidy - _TIDY)))
        self._recent.append(_Seen(corners[0], middle, complex(*came)))
        return round(bearing.real, 2), round(bearing.imag, 2)

    def is_aside(self, sighting: Sighting) -> bool:
        """Far from where cards have been landing, so large that it is above the table, or some of each."""
        if not self._recent:
            return False
        size = median(each.corner.size for each in self._recent)
        xs, ys = zip(*((each.middle.real, each.middle.imag) for each in self._recent), strict=True)
        centre, squash = complex(median(xs), median(ys)), self._squash(sighting)
        spread = median(abs(_level(each.middle - centre, squash)) for each in self._recent)
        off = abs(_level(_middle(sighting) - centre, squash))
        far = max(0, off - spread) / (_WIDE * size) if len(self._recent) >= _ENOUGH else 0
        return far + max(0, sighting.size / size - 1) / _LIFTED > 1

    def on_table(self, bearing: Point, near: Sighting) -> Point:
        """A bearing in the picture, with the camera's slant undone."""
        level = _direction(complex(*bearing), self._squash(near)) * math.hypot(*bearing)
        return round(level.real, 2), round(level.imag, 2)

    def _squash(self, near: Sighting) -> float:
        """How much shorter things look up the picture than across it."""
        corners = [near, *(each.corner for each in self._recent)]
        xs, ys = zip(*(axis for corner in corners for axis in (corner.down, corner.across)), strict=True)
        return min(1.0, max(0.4, math.sqrt(fmean(y * y for y in ys) / fmean(x * x for x in xs))))


def _middle(corner: Sighting) -> complex:
    """Of an ordinary card with this index. The errors of opposite corners cancel."""
    return complex(*corner.at) + 1.6 * complex(*corner.down) + 1.2 * complex(*corner.across)


def _level(offset: complex, squash: float) -> complex:
    return complex(offset.real, offset.imag / squash)


def _direction(offset: complex, squash: float) -> complex:
    level = _level(offset, squash)
    return level / abs(level) if level else 0j
