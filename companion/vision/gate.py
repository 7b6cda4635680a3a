"""The change gate: says where a picture has changed and come to rest, so that only that part is read."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.arrays import MatLike
from companion.vision.sighting import Point, Region

CELLS = 14_400  # 160 by 90: a card that can be read at all is about ten cells wide
REST = 0.1  # seconds without movement
_SMALLEST = 8  # cells; less is noise, or a sliver that shows no new corner
_APPROACH = 0.4  # seconds of movement before a rest that tell where it came from
_STALE = 0.8  # seconds after which other movement has crossed that trail
_CARD = 15  # cells; movement nearer than this is the card itself
_AROUND = np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Change:
    box: Region
    places: NDArray[np.float64]
    """The x and y, in pixels, of each cell in it that is at rest."""
    colours: MatLike
    """The BGR of each."""
    printed: bool
    """It has small dark marks, as a card does and a plain cloth does not."""
    whole: bool
    """The light or the camera itself changed, so nothing learnt of the picture still holds."""


class Gate:
    def __init__(self, frame: MatLike) -> None:
        """For frames of this one's size. The first change that it reports is the whole picture."""
        self.shape = frame.shape
        height, width = frame.shape[:2]
        self._cell = max(1.0, (height * width / CELLS) ** 0.5)
        cells = max(1, round(height / self._cell)), max(1, round(width / self._cell))
        self._moved = np.full(cells, -np.inf)
        self._still: MatLike = np.ones(cells, np.uint8)
        self._owed = np.ones(cells, np.uint8)
        self._noise = 0.0
        self._read = cv2.cvtColor(self._shrink(frame), cv2.COLOR_BGR2GRAY)
        self._previous = self._read.copy()

    def watch(self, frame: MatLike, at: float) -> list[Change]:
        """Each change is reported once, on the first frame in which it has been at rest."""
        small = self._shrink(frame)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        # A webcam's exposure drifts with each arm that comes in; that is not a change.
        gain = _middle((self._read[::7, ::7] + np.float32(1)) / (grey[::7, ::7] + np.float32(1)))
        if not 0.75 < gain < 1.33:
            self._read, self._previous, gain = grey.copy(), grey, 1.0
            self._owed[:] = 1
            self._moved[:] = at
        grey = cv2.convertScaleAbs(grey, alpha=gain)
        step = cv2.absdiff(grey, self._previous)
        self._previous = grey
        self._noise += 0.1 * (_middle(step[::7, ::7]) - self._noise)
        limit = 3 + 0.05 * cv2.mean(grey)[0] + 4 * min(self._noise, 4)
        moving = step > limit
        self._moved[moving] = at
        self._still = cv2.erode((self._moved < at - REST).view(np.uint8), _AROUND)
        changed = (cv2.absdiff(grey, self._read) > 1.5 * limit).view(np.uint8) | self._owed
        if cv2.countNonZero(ready := cv2.bitwise_and(changed, self._still)) < _SMALLEST:
            return []
        return self._settle(ready, small, grey)

    @property
    def at_rest(self) -> bool:
        return bool(self._still.mean() > 0.98)

    def is_still(self, point: Point) -> bool:
        return bool(self._still[self._cell_at(point)])

    def bearing(self, point: Point, at: float) -> Point:
        """Where the latest movement at a point came from or went: an arm or a tossed card leaves a trail."""
        row, column = self._cell_at(point)
        near = self._moved[max(0, row - 4) : row + 5, max(0, column - 4) : column + 5]
        if (rested := float(near.max())) < at - _STALE:
            return 0.0, 0.0
        trail = cv2.dilate((self._moved >= rested - _APPROACH).view(np.uint8), _AROUND)
        _, labels = cv2.connectedComponents(cv2.circle(trail, (column, row), 5, 1, cv2.FILLED))
        ys, xs = np.nonzero(labels == labels[row, column])
        offsets = (xs - column) + 1j * (ys - row)
        offsets = offsets[abs(offsets) > _CARD]
        bearing = complex((offsets / abs(offsets)).sum()) / (len(offsets) + 20)
        return bearing.real, bearing.imag

    def _shrink(self, frame: MatLike) -> MatLike:
        """Sixteen samples a cell: averaging every pixel would cost more than decoding the frame."""
        rows, columns = self._moved.shape
        sampled = cv2.resize(frame, (2 * columns, 2 * rows), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(sampled, (columns, rows), interpolation=cv2.INTER_AREA)

    def _settle(self, ready: MatLike, small: MatLike, grey: MatLike) -> list[Change]:
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(ready, _AROUND))
        marks = grey < 0.9 * cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _AROUND) - 2
        changes = []
        for label in range(1, count):
            cells = labels == label
            if (size := np.count_nonzero(ready[cells])) < _SMALLEST:
                continue
            x, y, width, height = (int(each) for each in stats[label, :4])
            part = np.s_[y : y + height, x : x + width]
            resting = self._still[part] > 0
            self._read[part][resting] = grey[part][resting]
            # What still moves there is read when it rests, even if it then looks as it did before.
            self._owed[part] = ~resting
            box = Region(*(self._cell * edge for edge in (x - 1, y - 1, x + width + 1, y + height + 1)))
            cells &= self._still > 0
            places = (np.argwhere(cells)[:, ::-1] + 0.5) * self._cell
            printed = bool(np.count_nonzero(marks[cells]) >= 3)
            changes.append(Change(box, places, small[cells], printed, whole=size > 0.4 * cells.size))
        return changes

    def _cell_at(self, point: Point) -> tuple[int, int]:
        rows, columns = self._moved.shape
        row, column = (int(length / self._cell) for length in reversed(point))
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)


def _middle(values: MatLike) -> float:
    """The median, near enough, at a fifth of the cost of NumPy's."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])
