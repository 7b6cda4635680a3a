"""The network that says what is where: lying faces, held cards, backs and hands."""

import math
from enum import IntEnum
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.reading.networks import finder_input, load
from companion.vision.reading.places import Array, Pyramid
from companion.vision.sighting import Arm, Outline

CELL, PATCH = 8, 4
"""The network gives a kind for each patch of pixels, and for each cell the shape of what is there."""
USUAL_SIZE = 14
"""The half side of the cards that it knows best, in its own pixels."""

_STRIDE = 2  # Each side of the network's picture must be a multiple of this many cells.
_CONTEXT = 3  # It is shown this many cells around those that it is asked about.
_SAME_CARD = 0.55  # Cells whose middles differ by less than this many half sides are of one card.


class Kind(IntEnum):
    TABLE = 0
    FACE = 1
    HELD = 2
    BACK = 3
    HAND = 4


class Map:
    """What is where in a picture, by cell. Places are complex numbers, in the frame's own pixels."""

    def __init__(self, small: MatLike, scale: float) -> None:
        """`small` is a frame that `shrink` made `scale` times smaller."""
        self.scale, self.cell = scale, CELL * scale
        self.shape = (len(small) // CELL, small.shape[1] // CELL)
        self.kinds = np.zeros((len(Kind), *self.shape), np.float32)
        """The chance of each kind."""
        self.shapes = np.zeros((*self.shape, 5), np.complex64)
        """The way to the card's middle, its stretch, its spin, its size with the doubt, and the arm's way."""
        self.spots = lru_cache(maxsize=64)(self._find_spots)
        """The flat numbers of nine cells, spread over a card."""

    @property
    def faces(self) -> Array:
        """The chance of a face, whether it lies or is held."""
        return np.asarray(self.kinds[Kind.FACE] + self.kinds[Kind.HELD])

    def clear(self, cells: Array) -> None:
        """Takes it that some cells show the table, whatever the network said."""
        self.kinds[:, cells] = 0
        self.kinds[Kind.TABLE, cells] = 1

    def cell_at(self, place: complex) -> tuple[int, int]:
        """The row and the column of the nearest cell."""
        (rows, columns), place = self.shape, place / self.cell
        return min(max(int(place.imag), 0), rows - 1), min(max(int(place.real), 0), columns - 1)

    def is_in(self, cells: Array, place: complex) -> bool:
        return bool(cells[self.cell_at(place)])

    def cells_of(self, card: Outline) -> Array:
        """The cells that a card touches."""
        corners = np.array([self.cell_at(each)[::-1] for each in card.corners()], np.int32)
        return np.asarray(cv2.fillConvexPoly(np.zeros(self.shape, np.uint8), corners, 1)).view(bool)

    def mean(self, values: Array, card: Outline) -> float:
        """Of some value of each cell, over a card."""
        return sum(values.take(self.spots(card)).tolist()) / 9

    def _find_spots(self, card: Outline) -> Array:
        return np.array([row * self.shape[1] + column for row, column in map(self.cell_at, card.spots())])

    def places_of(self, cells: Array) -> tuple[complex, ...]:
        return tuple(self._places(*np.nonzero(cells)).tolist())

    def _places(self, rows: Array, columns: Array) -> Array:
        """The middles of some cells."""
        return np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * self.cell)

    def outlines(self, within: Array) -> list[tuple[Outline, float]]:
        """Each face, with the share of it that shows. Every cell votes for its own card's shape."""
        rows, columns = np.nonzero(within & (self.faces > 0.3))
        shown = self.faces[rows, columns]
        offset, stretch, spin, rest = self.shapes[rows, columns, :4].T
        middles = self._places(rows, columns) + offset * USUAL_SIZE * self.scale
        sizes, weights = np.exp(rest.real) * USUAL_SIZE * self.scale, shown * np.exp(-rest.imag.clip(-3, 1))
        near = np.abs(middles[:, None] - middles) < _SAME_CARD * sizes
        found, votes = [], near @ weights
        while len(votes) and votes.max() > 0:
            own = near[votes.argmax()] & (votes > 0)
            share = weights[own] / weights[own].sum()
            size, turn = share @ sizes[own], np.exp(0.25j * np.angle(share @ spin[own]))
            skew = share @ stretch[own] / turn
            card = Outline(
                *map(complex, (share @ middles[own], size * (turn + skew), 1j * size * (turn - skew)))
            )
            found.append((card, float(shown[own].sum()) * self.cell**2 / card.area))
            votes[own] = 0
        return found

    def arms(self, within: Array) -> tuple[Arm, ...]:
        count, labels = cv2.connectedComponents(((self.kinds[Kind.HAND] > 0.5) & within).view(np.uint8))
        arms = []
        for label in range(1, count):
            rows, columns = np.nonzero(labels == label)
            places, way = self._places(rows, columns), self.shapes[rows, columns, 4].mean()
            tip = places[(places * way.conjugate()).real.argmin()]
            arms.append(Arm(complex(tip), complex(way), len(rows) * self.cell**2))
        return tuple(arms)


class Detector:
    def __init__(self, folder: Path) -> None:
        self._net = load(folder / "detector.onnx")

    def update(self, found: Map, small: MatLike, cells: Array) -> Array:
        """Brings a map up to date around some cells, and gives all the cells that it did."""
        left, top, width, height = cv2.boundingRect(cells.view(np.uint8))
        rows, columns = _around(top, height, found.shape[0]), _around(left, width, found.shape[1])
        part = small[rows.start * CELL : rows.stop * CELL, columns.start * CELL : columns.stop * CELL]
        self._net.setInput(np.array(cv2.split(finder_input(part)))[None])
        said, patches = self._net.forward()[0], len(Kind) * (CELL // PATCH) ** 2
        weights = np.exp(said[:patches].clip(-30, 30)).reshape(len(Kind), -1, *said.shape[1:])
        found.kinds[:, rows, columns] = (weights / weights.sum(0)).mean(1)
        found.shapes[rows, columns] = np.ascontiguousarray(said[patches:].transpose(1, 2, 0)).view(
            np.complex64
        )
        updated = np.zeros_like(cells)
        updated[rows, columns] = True
        return updated


def _around(start: int, length: int, most: int) -> slice:
    first, last = max(0, start - _CONTEXT), min(most, start + length + _CONTEXT)
    return slice(first - first % _STRIDE, last + -last % _STRIDE)


def shrink(frame: MatLike, scale: float) -> MatLike:
    """The network's picture of a frame."""
    height, width = (max(1, round(side / scale)) for side in frame.shape[:2])
    small = cv2.resize(Pyramid(frame)[max(0, int(math.log2(scale)))], (width, height))
    below, beside = (-side % (_STRIDE * CELL) for side in (height, width))
    return cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
