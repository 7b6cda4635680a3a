"""The change gate: says where the steady picture has changed and come to rest, so that only that is read.

A card that lies keeps perfectly still, and one in a hand does not. So a change is passed at once only where
it came briskly into the play area. Anywhere else, or if it crept there, it must first keep still for a while.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.arrays import MatLike
from companion.vision.lighting import middle
from companion.vision.sighting import PlayArea, Point, Region

Mask = NDArray[np.bool_]
Part = tuple[slice, slice]

REST, LONG_REST = 0.05, 0.4  # seconds without movement, in the play area and outside it
_CREPT, _TREMBLED = 0.45, 2.5  # the same, after a movement too slight for a card being put down
_SETTLING = 0.4  # seconds after a broad movement in which a slight one is only its end
_SMALLEST = 6  # cells; less is noise, or a sliver that shows no new corner
_APPROACH = 0.45  # seconds of movement before a rest that tell where it came from
_STALE = 1.4  # seconds after which other movement has crossed that trail
_CARD = 12  # cells; movement nearer than this is the card itself
_FADE = 0.5  # seconds
_RESTLESS = 0.35  # the unrest that three such times running give
_MOST_SLACK = 0.5  # of the contrast around a cell, by which shake and focus may change it
NEAR, AROUND = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)


@dataclass(frozen=True)
class Change:
    box: Region
    part: Part
    """The same, in cells."""
    cells: Mask
    """Which in that part have changed and are at rest."""


class Gate:
    def __init__(self, small: MatLike, cell: float, at: float) -> None:
        """All of the first picture counts as changed."""
        self._cell, grid = cell, small.shape[:2]
        self._previous, (self._grey, self._contrast) = small, _contrast(small)
        self._settled, self._read = small.copy(), small.copy()
        self._moved = np.full(grid, at)
        self._swept = np.full(grid, -np.inf)
        self.is_upset = False
        """So much has changed at once that it was the camera or the light."""
        self._outside = np.ones(grid, bool)
        self._rests = np.full(grid, at)
        """When each cell will have been still for long enough."""
        self._area: PlayArea | None = None
        self._owed = np.ones(grid, np.uint8)
        self._unrest = np.zeros(grid, np.float32)
        """The share of the last few seconds in which something near each cell crept, or never stopped."""
        self._stirred = np.zeros(grid, np.float32)
        """For how long something did, since that was last reckoned."""
        self._deferred = np.zeros(grid, bool)
        self._noise = self._slack = 0.0
        self._at = self._faded = at
        self._due = self._busy = at + LONG_REST
        self.still: MatLike = np.zeros(grid, np.uint8)

    def attend(self, area: PlayArea | None) -> None:
        """Until cards have shown where the play is, it is taken to be in the middle of the picture."""
        rows, columns = self._moved.shape
        radius = 0.22 * min(rows, columns) * self._cell
        area = area or PlayArea(complex(columns, rows) * self._cell / 2, radius, radius * 1j)
        if area != self._area:
            first, self._area = self._area is None, area
            ys, xs = np.ogrid[:rows, :columns]
            self._outside = area.reach((xs + 0.5 + 1j * (ys + 0.5)) * self._cell) > 1.25
            if first:
                self._rests += np.where(self._outside, LONG_REST, REST)

    def watch(self, small: MatLike, at: float, slack: float) -> list[Change]:
        """Each change is reported once, on the first frame in which it has been at rest."""
        self._slack = max(self._slack, slack)
        if small is not self._previous:
            self._note_movement(small, at, slack)
        if at - self._faded > _FADE:  # The light's slowest drifts are no change.
            cv2.accumulateWeighted((self._stirred > 0.75 * _FADE).view(np.uint8), self._unrest, 0.15)
            self._faded, self._stirred[:] = at, 0
            for memory in (self._settled, self._read):
                self.follow_drift(memory)
        waiting, self._at = self._at <= self._due, at
        if not waiting or not self._may_have_come_to_rest(at):
            return []
        changed = self.differs(self._read).view(np.uint8) | self._owed
        if cv2.countNonZero(ready := cv2.bitwise_and(changed, self.still)) < _SMALLEST:
            return []
        return self._settle(ready, changed, small, at)

    def differs(self, memory: MatLike, part: Part = np.s_[:, :]) -> Mask:
        """Where the latest picture is not an older one, by more than noise, shake and focus explain."""
        edges = cv2.min(_contrast(memory[part])[1], self._contrast[part])
        return difference(self._previous[part], memory[part]) > self._limit(edges, part)

    def follow_drift(self, memory: MatLike) -> Mask:
        """Moves an older picture halfway to the latest where they are the same, and says where that is."""
        same = ~self.differs(memory)
        cv2.copyTo(cv2.addWeighted(memory, 0.5, self._previous, 0.5, 0), same.view(np.uint8), memory)
        return same

    @property
    def is_busy(self) -> bool:
        """Something broad is moving, or something in the play area is coming to rest."""
        return self._at <= self._busy

    def reach(self, point: Point) -> float:
        """How many of the play area's radii a point is from its centre."""
        return float(self._area.reach(complex(*point))) if self._area else 0

    def is_restless(self, point: Point) -> bool:
        """Things have kept moving there, for longer than it takes to play a card."""
        return bool(self._unrest[self.cell_at(point)] > _RESTLESS)

    def is_restless_within(self, box: Region) -> bool:
        (top, left), (bottom, right) = self.cell_at(box[:2]), self.cell_at(box[2:])
        return bool(self._unrest[top : bottom + 1, left : right + 1].max() > _RESTLESS)

    def is_still(self, point: Point) -> bool:
        return bool(self.still[self.cell_at(point)])

    def bearing(self, point: Point, at: float) -> Point:
        """Where the latest movement at a point came from or went: an arm or a tossed card leaves a trail."""
        row, column = self.cell_at(point)
        near = self._swept[max(0, row - 4) : row + 5, max(0, column - 4) : column + 5]
        if (rested := float(near.max())) < at - _STALE:
            return 0.0, 0.0
        swept = (self._swept >= rested - _APPROACH) & (self._swept <= rested + _APPROACH)
        trail = cv2.dilate(swept.view(np.uint8), AROUND, iterations=2)
        _, labels = cv2.connectedComponents(cv2.circle(trail, (column, row), 5, 1, cv2.FILLED))
        ys, xs = np.nonzero((labels == labels[row, column]) & swept)
        offsets = (xs - column) + 1j * (ys - row)
        offsets = offsets[abs(offsets) > _CARD]
        bearing = complex((offsets / abs(offsets)).sum()) / (len(offsets) + 12)
        return bearing.real, bearing.imag

    def cell_at(self, point: Point) -> tuple[int, int]:
        rows, columns = self._moved.shape
        row, column = (int(length / self._cell) for length in reversed(point))
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def _may_have_come_to_rest(self, at: float) -> bool:
        before, self.still = self.still, cv2.erode((self._rests < at).view(np.uint8), AROUND)
        return bool(self._deferred.any() or (self.still > before).any())

    def _limit(self, edges: MatLike, part: Part = np.s_[:, :]) -> MatLike:
        """By how much each cell may change and be the same. The camera moves edges, but makes none."""
        return cv2.addWeighted(edges, self._slack, self._grey[part], 0.05, 3 + 3 * self._noise)

    def _note_movement(self, small: MatLike, at: float, least: float) -> None:
        """A cell is compared with how it was when it last moved, so that a slow drift adds up."""
        step, before = difference(small, self._previous), self._contrast
        self._previous, (self._grey, self._contrast) = small, _contrast(small)
        self._noise += 0.1 * (min(4, middle(step[::7, ::7])) - self._noise)
        # When most of the edges that were at rest change together, the camera did it.
        edges = cv2.min(before, self._contrast)
        calm = (edges > 25) & (self._moved < at - 0.5)
        unrest = middle((step[calm] - self._noise) / edges[calm]) if np.count_nonzero(calm) > 30 else 0
        self._slack = max(min(4 * unrest, _MOST_SLACK), least, self._slack * math.exp(2 * (self._at - at)))
        limit = self._limit(edges)
        moving = (difference(small, self._settled) > limit).view(np.uint8)
        if not cv2.countNonZero(moving):
            return
        cv2.copyTo(small, moving, self._settled)
        brisk = cv2.compare(step, limit, cv2.CMP_GT)
        self.is_upset = cv2.countNonZero(brisk) > 0.4 * brisk.size
        # Only something broad leaves a trail: a forearm that fidgets changes a thin line.
        self._swept[broad := cv2.blur(brisk, (5, 5)) > 115] = at
        # A speck by itself is noise, or the last of a shake.
        moved = (cv2.boxFilter(moving, -1, (3, 3), normalize=False) * moving) >= 3
        crept = moved & (cv2.dilate((self._swept > at - _SETTLING).view(np.uint8), AROUND, iterations=2) == 0)
        # One end of a fan may keep still while the other moves.
        trembled = cv2.dilate((crept & self._outside).view(np.uint8), AROUND, iterations=2).view(bool)
        self._stirred[cv2.dilate(moved.view(np.uint8), NEAR).view(bool)] += min(at - self._at, _FADE / 3)
        self._stirred[cv2.dilate(crept.view(np.uint8), NEAR).view(bool)] = _FADE
        self._moved[moved] = at
        self._rests[moved] = at + np.where(
            self._outside[moved], LONG_REST, np.where(crept[moved], _CREPT, REST)
        )
        self._rests[trembled & self._outside] = at + _TREMBLED
        if broad.any() or (moved & ~self._outside).any():
            self._busy = at + _SETTLING / 2
        self._due = max(self._due, at, self._rests.max())

    def _settle(self, ready: MatLike, changed: MatLike, small: MatLike, at: float) -> list[Change]:
        count, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(ready, AROUND))
        changes = []
        for label in range(1, count):
            x, y, width, height = (int(each) for each in stats[label, :4])
            part = np.s_[y : y + height, x : x + width]
            own, resting = labels[part] == label, self.still[part] > 0
            if np.count_nonzero(cells := own & (ready[part] > 0)) < _SMALLEST:
                continue
            # A card seldom comes to rest all in one frame, and it is cheaper to read it once.
            slowing = own & (changed[part] > 0) & ~resting & (self._moved[part] < at)
            if slowing.sum() > 0.15 * cells.sum() and not self._deferred[part][cells].any():
                self._deferred[part] |= cells
                self._due = max(self._due, at)
                continue
            self._deferred[part][own] = False
            cv2.copyTo(small[part], (own & resting).view(np.uint8), self._read[part])
            # What still moves there is read when it rests, even if it then looks as it did before.
            self._owed[part][own] = ~resting[own]
            box = Region(*(self._cell * edge for edge in (x, y, x + width, y + height)))
            changes.append(Change(box, part, cells))
        return changes


def difference(one: MatLike, other: MatLike) -> MatLike:
    """Of colour too, so that an arm shows against wood as bright as itself."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.addWeighted(cv2.max(blue, red), 0.5, green, 0.5, 0)


def _contrast(picture: MatLike) -> tuple[MatLike, MatLike]:
    """Each cell's grey, and the range of those around it."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return grey, cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, NEAR)
