"""Whether anything has changed between two pictures, heedless of the light and of a little shake."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.following.detector import CELL
from companion.vision.reading.places import Array

# On a logarithmic scale a shadow only subtracts, so taking away the neighborhood's mean takes it away too.
_LOGARITHM = (80 * np.log1p(np.arange(256) / 20)).astype(np.uint8)
_NEIGHBORHOOD = 9, 9
_SHAKE = np.ones((3, 3), np.uint8)
_GRAIN = np.array([11.0])  # A smaller change, on that scale, is the camera's noise.
_CHANGED = 12  # A cell has changed once this much of it has, out of 255.


class Detail(NamedTuple):
    """The edges and print of a small picture, with the least and the most that noise and shake allow."""

    pixels: MatLike
    least: MatLike
    most: MatLike

    @classmethod
    def of(cls, small: MatLike) -> "Detail":
        light = cv2.LUT(cv2.extractChannel(small, 1), _LOGARITHM)
        pixels = cv2.addWeighted(light, 1, cv2.blur(light, _NEIGHBORHOOD), -1, 128)
        least, most = cv2.erode(pixels, _SHAKE), cv2.dilate(pixels, _SHAKE)
        return cls(pixels, cv2.subtract(least, _GRAIN), cv2.add(most, _GRAIN))

    def differs(self, other: "Detail") -> Array:
        """For each cell, whether it holds something else."""
        within = cv2.inRange(self.pixels, other.least, other.most)
        unlike = cv2.bitwise_not(cv2.bitwise_and(within, cv2.inRange(other.pixels, self.least, self.most)))
        return np.asarray(cv2.resize(unlike, None, None, 1 / CELL, 1 / CELL, cv2.INTER_AREA) >= _CHANGED)

    def patched(self, other: "Detail", cells: Array) -> "Detail":
        """This one, with the other's detail in some cells."""
        mask = cv2.resize(cells.view(np.uint8), None, None, CELL, CELL, cv2.INTER_NEAREST)
        return Detail(*(cv2.copyTo(new, mask, old.copy()) for old, new in zip(self, other, strict=True)))


def widened(cells: Array, times: int = 1) -> Array:
    """Some cells, with those beside them."""
    return np.asarray(cv2.dilate(cells.view(np.uint8), _SHAKE, iterations=times)).view(bool)


def solid(cells: Array) -> Array:
    """Some cells, without the specks and thin lines among them. No card is that small."""
    return np.asarray(cv2.erode(cells.view(np.uint8), np.ones((2, 2), np.uint8))).view(bool)
