"""When to lock a camera's focus and exposure, so that they do not hunt each time that an arm passes.

A wrong lock is worse than none. So it is taken only on a still, sharp picture with something in it, and given
up when the picture stays blurred or changed, as after the camera is moved or a lamp is turned on.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.arrays import MatLike

EVERY = 0.5
SETTLING = 3.0
"""Seconds of a still, sharp picture before the lock."""
SPOILED = 4.0
"""Seconds of a changed or blurred picture before it is given up."""
TRIAL = 6.0
"""Seconds for which a new lock must leave the picture as it was, which allows for a camera that lags.

Some cameras jump to a stored setting when they are locked. Such a one is left automatic from then on.
"""

_STILL, _CHANGED = 3, 12  # in gray levels, over half of the picture
_CONTRAST = 60
_SHARP = 0.6  # the share of an edge's height that it climbs in three pixels


class _Look(NamedTuple):
    at: float
    small: MatLike
    sharp: bool | None
    """None when the picture has no edge to tell by."""

    @classmethod
    def of(cls, image: MatLike, at: float) -> "_Look":
        step = max(1, max(image.shape) // 640)
        gray = cv2.cvtColor(np.ascontiguousarray(image[::step, ::step]), cv2.COLOR_BGR2GRAY)
        steep, tall = (
            float(
                np.percentile(
                    cv2.morphologyEx(gray, cv2.MORPH_GRADIENT, np.ones((side, side), np.uint8)), 99.99
                )
            )
            for side in (3, 15)
        )
        small = cv2.resize(gray, (32, 18), interpolation=cv2.INTER_AREA)
        return cls(at, small, steep > _SHARP * tall if tall > _CONTRAST else None)

    def change_from(self, other: "_Look") -> float:
        return float(np.median(cv2.absdiff(self.small, other.small)))


class Locking:
    def __init__(self, lock: Callable[[bool], object]) -> None:
        self._lock = lock
        self._next = self._good_at = -math.inf
        self._still: _Look | None = None
        self._locked: _Look | None = None

    def see(self, image: MatLike, at: float) -> None:
        if at >= self._next:
            self._next = at + EVERY
            look = _Look.of(image, at)
            if self._locked:
                self._check(look, self._locked)
            else:
                self._wait(look)

    def _wait(self, look: _Look) -> None:
        if not (look.sharp and self._still and look.change_from(self._still) <= _STILL):
            self._still = look if look.sharp else None
        elif look.at - self._still.at >= SETTLING:
            self._locked, self._still, self._good_at = look, None, look.at
            self._lock(True)

    def _check(self, look: _Look, locked: _Look) -> None:
        changed, on_trial = look.change_from(locked) >= _CHANGED, self._good_at - locked.at < TRIAL
        if look.sharp is not False and not changed:
            self._good_at = look.at
        elif (changed and on_trial) or look.at - self._good_at >= SPOILED:
            self._locked = None
            self._lock(False)
            if on_trial:
                self._next = math.inf
