"""Tells a card that lies from one in a hand, which never keeps still to the pixel."""

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.sighting import Region
from companion.vision.steady import Steadier

_STILL = 0.12  # of a cell, which is about a pixel at 720p


class Tremor:
    """Remembers the print in a part of the picture, to see later whether it has moved."""

    def __init__(self, picture: Steadier, box: Region) -> None:
        self.box = box
        self._print, self._corner = self._cut(picture)

    def has_moved(self, picture: Steadier) -> bool:
        now, corner = self._cut(picture)
        rows, columns = np.minimum(now.shape, self._print.shape)
        before, now = self._print[:rows, :columns], now[:rows, :columns]
        marks = cv2.goodFeaturesToTrack(before, 30, 0.1, 4) if min(rows, columns) > 8 else None
        if marks is None:
            return False
        found, *_ = cv2.calcOpticalFlowPyrLK(before, now, marks, marks.copy(), winSize=(13, 13), maxLevel=1)
        moves = abs((found - marks).reshape(-1, 2) @ np.array([1, 1j]) + corner - self._corner)
        # Some of the marks are the cloth's, and stay.
        return bool(np.percentile(moves, 70) > _STILL * picture.cell)

    def _cut(self, picture: Steadier) -> tuple[MatLike, complex]:
        part, corner = picture.crop(self.box)
        if not part.size:
            return np.zeros((1, 1), np.uint8), corner
        return cv2.convertScaleAbs(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY), alpha=picture.gains[1]), corner
