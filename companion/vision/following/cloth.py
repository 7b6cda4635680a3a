"""Remembers the bare table. From one frame the detector may take a flowered cloth for a card."""

import math

import cv2
import numpy as np

from companion.vision.following.detail import Detail
from companion.vision.following.detector import CELL
from companion.vision.reading.places import Array

_MEMORY = 8.0  # What keeps still for about half these seconds has become part of the cloth.
_ALIKE = 0.4  # A cell shows the cloth if the cloth explains all but this share of its detail.
_PLAIN = 25.0  # A cell with less detail than this has no pattern.
_KNOWN = 0.4  # If a smaller share of the pattern is seen than this, the camera has moved.


class Cloth:
    def __init__(self, detail: Detail) -> None:
        self._pattern = np.zeros(detail.pixels.shape, np.float32)
        self._patterned: Array | None = None
        self._learned = -math.inf
        self.is_new = True
        """The camera is new or has been bumped, so the cloth must be learned at once."""

    def shows(self, detail: Detail) -> Array:
        """The cells in which its pattern is seen, whatever shadow is on them. A plain cloth has none."""
        seen = _centered(detail)
        shown: Array = _energy(seen - self._pattern) < _ALIKE * _energy(seen)
        self.is_new = self._patterned is None or shown[self._patterned].sum() < _KNOWN * self._patterned.sum()
        return shown

    def is_due(self, at: float) -> bool:
        return abs(at - self._learned) > _MEMORY / 32

    def learn(self, detail: Detail, cells: Array, at: float) -> None:
        """`cells` keep still, and hold no card or hand."""
        mask = cv2.resize(cells.view(np.uint8), None, None, CELL, CELL, cv2.INTER_NEAREST)
        share = 1 if self.is_new else min(abs(at - self._learned) / _MEMORY, 1 / 8)
        cv2.accumulateWeighted(_centered(detail), self._pattern, share, mask)
        self._patterned, self._learned = _energy(self._pattern) > _PLAIN, at


def _centered(detail: Detail) -> Array:
    return np.subtract(detail.pixels, 128, dtype=np.float32)


def _energy(pixels: Array) -> Array:
    """The mean square in each cell, with a little of its neighbors'."""
    squares = cv2.blur(pixels * pixels, (CELL, CELL))[CELL // 2 :: CELL, CELL // 2 :: CELL]
    return np.asarray(cv2.GaussianBlur(squares, (3, 3), 0.6))
