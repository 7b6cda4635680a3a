"""Where an index lies in a picture, and the upright crop that the reader is shown.

A place is three rows of (x, y): a sighting's `at`, `down` and `across`. Functions take arrays of them.
"""

import math
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.arrays import MatLike

Array: TypeAlias = NDArray[Any]

CROP = (32, 40)
"""The reader's input, wide by tall."""
INDEX = 32
"""How many of a crop's pixels the index is tall."""
BODY, BODY_INDEX = (48, 64), 14
"""The same for the body reader, whose crop has the index in its top left corner."""
_TO_BODY = np.array([(64 / 2 / 14 - 0.75, 48 / 2 / 14 - 0.45), (0, 0), (0, 0)])


class Pyramid:
    """A picture and its halvings, each made when first wanted."""

    def __init__(self, image: MatLike) -> None:
        self._levels = [image]

    def __getitem__(self, level: int) -> MatLike:
        while len(self._levels) <= level:
            last = self._levels[-1]
            if min(last.shape[:2]) > 1:
                even = last[: len(last) & ~1, : last.shape[1] & ~1]
                last = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(last)
        return self._levels[level]

    def cut(self, places: Array, size: tuple[int, int] = CROP, index: int = INDEX) -> Array:
        """Upright crops, each from the level that has about its resolution."""
        crops = np.empty((len(places), size[1], size[0], 3), np.uint8)
        for crop, place, tall in zip(crops, places, sizes(places), strict=True):
            level = max(0, math.floor(math.log2(max(tall, 1) / index / 0.75)))
            scaled = place / 2**level
            scaled[0] += 0.5 / 2**level - 0.5
            crop[:] = cut(self[level], scaled, size, index)
        return crops


def cut(image: MatLike, place: Array, size: tuple[int, int] = CROP, index: float = INDEX) -> MatLike:
    (x, y), (down_x, down_y), (across_x, across_y) = place.tolist()
    left, top = (size[0] - 1) / 2 / index, (size[1] - 1) / 2 / index
    to_picture = [
        [across_x / index, down_x / index, x - left * across_x - top * down_x],
        [across_y / index, down_y / index, y - left * across_y - top * down_y],
    ]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, np.array(to_picture), size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def bodies(places: Array, leftward: Array) -> Array:
    """The place of the body's crop for each index. It is mirrored where the card lies `leftward` of it."""
    sides = np.where(leftward[:, None, None], [[1], [1], [-1]], 1)
    return moved(places * sides, _TO_BODY)


def sizes(places: Array) -> Array:
    """The index's height, averaged over the directions in which a low camera does and does not squash it."""
    down, across = places[:, 1], places[:, 2]
    return np.asarray(np.sqrt(np.abs(across[:, 0] * down[:, 1] - across[:, 1] * down[:, 0])))


def heights(places: Array) -> Array:
    return np.asarray(np.hypot(places[:, 1, 0], places[:, 1, 1]))


def moved(places: Array, moves: Array) -> Array:
    """Change each row of each place by so much of its own `down` and `across`."""
    return np.asarray(places + moves @ places[..., 1:, :])


def moves(places: Array, goals: Array) -> Array:
    """The inverse of `moved`. `goals` may have a leading axis more, to compare each with every place."""
    return np.asarray((goals - places) @ np.linalg.inv(places[:, 1:]))


def jitter(count: int, rng: np.random.Generator, spread: float | Array = 1) -> Array:
    """Random moves, which at a spread of 1 are about as large as the finder's errors."""
    change = rng.normal(0, [(0.04, 0.035), (0.04, 0.04), (0.07, 0.08)], (count, 3, 2))
    turn, grow = rng.normal(0, [[0.07], [0.05]], (2, count))
    change[:, 1:] += np.array([[grow, turn], [-turn, grow]]).transpose(2, 0, 1)
    return np.asarray(change * np.reshape(spread, (-1, 1, 1)))
