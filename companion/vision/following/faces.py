"""Reads each face that the detector finds, and remembers it for as long as its pixels stay the same."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import cv2
import numpy as np

from companion.euchre.cards import Card
from companion.vision.arrays import MatLike
from companion.vision.following.advice import fault_at
from companion.vision.following.detail import Detail, widened
from companion.vision.following.detector import CELL, Kind, Map
from companion.vision.following.habits import Habits
from companion.vision.following.sizes import Sizes
from companion.vision.reading.places import Array
from companion.vision.reading.pooling import by_card, together
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import LENGTH, WIDTH, Face, Outline, Region, Sighting

SURE, CLEAR = 0.9, 0.5
"""How confident a reading must be to need no second look, and to be an index at all on its own word."""
_BARE = 0.8  # A cell with this chance of being the table is not.
_MAY_LIE = 0.55  # A cell with this chance of a lying face is worth reading.
_WHOLE = 0.45  # A face that cannot be read is believed if this much of it shows.
_ARRIVING = 1.5  # It must also have come within these seconds.
_PAUSES = np.array([0.25, 0.6, 1.5, math.inf])  # These many seconds pass before each further try at a doubt.
_MAGNIFIED = 17  # An index of fewer pixels is magnified.


class Faces:
    def __init__(self, recognizer: Recognizer, sizes: Sizes, found: Map, detail: Detail) -> None:
        self._recognizer, self._sizes, self._found = recognizer, sizes, found
        self._known = detail
        """Each cell as it was when it was last read, or last seen to be bare."""
        self._indices: list[Sighting] = []
        self._cards: list[tuple[Sighting, list[Sighting]]] = []
        self._outlines: list[Outline] = []
        self.habits, self._tries = Habits(found), np.zeros(found.shape, int)
        self._noted: set[Card] = set()
        self._chances = np.zeros(found.shape)
        """Of a lying face."""
        self._arrived = np.full(found.shape, -math.inf)
        """When something new was last read in each cell."""
        self.due = np.full(found.shape, -math.inf)
        """When each cell is to be read, though nothing changes there."""

    def see(self, frame: MatLike, detail: Detail, updated: Array, moving: Array, at: float) -> list[Face]:
        """Reads what is new where the map was just `updated`, and gives every face in view."""
        found, changed = self._found, detail.differs(self._known)
        lay, self._chances = self._chances > _MAY_LIE, self.habits.lying(moving, at)
        lying = self._chances > _MAY_LIE
        stale = (changed | (self.due <= at)) & updated
        # A trick may be snatched as its last card lands, so in the play a face is read as soon as it slows.
        slow = self.habits.play & ~widened(lying & ~widened(lay))
        wanted = stale & lying & (slow | ~widened(moving))
        read = widened(wanted, 2) & stale & widened(lying)
        bare = changed & updated & ~moving & ~widened(found.kinds[Kind.TABLE] < _BARE)
        if (read | bare).any():
            self._known = self._known.patched(detail, read | bare)
            self._forget(read | bare, changed)
        self.due[updated & (self.due <= at)] = math.inf
        self.due[stale & lying & (moving | ~read)] = at
        if read.any():
            self._tries[read & changed] = 0
            self._arrived[read & changed] = at
            self._read(frame, read, moving, at)
        faces = list(self._in_view(frame, read | ~changed, moving))
        if read.any():
            self._plan_tries(faces, read & lying, moving, at)
        self._note_lying(faces)
        return faces

    def _forget(self, cells: Array, changed: Array) -> None:
        is_in = self._found.is_in
        self._indices = [
            each
            for each in self._indices
            if not is_in(cells & changed if each.confidence > SURE else cells, complex(*each.at))
        ]
        self._cards = [(card, [each for each in own if each in self._indices]) for card, own in self._cards]
        self._outlines = [each for each in self._outlines if not is_in(cells & changed, each.middle)]

    def _read(self, frame: MatLike, cells: Array, moving: Array, at: float) -> None:
        found = self._found
        # What moves is blurred, so it is believed only if it is sure.
        new = [
            index
            for index in self._search(frame, cells, moving)
            if index.confidence > SURE or not found.is_in(moving, complex(*index.at))
        ]
        for index in (index for index in new if any(_are_fanned(index, other) for other in new)):
            self.habits.note_fan(widened(found.cells_of(_outlines_of([index])[0])))
        self._indices += new
        self._cards = [(together(indices), indices) for indices in by_card(self._indices)]
        # A cloth's pattern may pass for a card, but it was not seen to arrive.
        arrived = widened(at - self._arrived < _ARRIVING) & ~moving
        for outline, shown in found.outlines(widened(cells, 2)):
            known = any(each.reach(outline.middle) < 0.5 for each in self._outlines)
            whole = shown > _WHOLE and found.mean(self._chances, outline) > _MAY_LIE
            if whole and not known and arrived[found.cells_of(outline)].mean() > 0.55:
                self._outlines.append(outline)

    def _plan_tries(self, faces: list[Face], read: Array, moving: Array, at: float) -> None:
        """Says when to try again at the faces in doubt, and notes where there was none."""
        in_vain = read & ~moving
        for face in faces:
            if not (read & (cells := self._found.cells_of(face.outline))).any():
                continue
            in_vain &= ~cells
            if face.confidence < SURE:
                tries = self._tries[cells & read].min()
                self.due[cells] = np.minimum(self.due[cells], at + _PAUSES[tries])
                self._tries[cells] = min(tries + 1, len(_PAUSES) - 1)
            else:
                self.due[cells & read] = math.inf
        self.habits.note_nothing(in_vain)

    def _note_lying(self, faces: list[Face]) -> None:
        lying = [face for face in faces if face.confidence > SURE and face.held < 0.2 and not face.moving]
        for face in lying:
            if face.indices[0].card not in self._noted:
                self._sizes.note(face)
                self.habits.note_card(self._found.cells_of(face.outline))
        self._noted = {face.indices[0].card for face in lying}

    def _search(self, frame: MatLike, cells: Array, moving: Array) -> Iterator[Sighting]:
        """The indices in some cells, which are searched a cluster at a time."""
        found = self._found
        count, labels = cv2.connectedComponents(widened(cells).view(np.uint8))
        size = self._sizes.index or min(frame.shape[:2]) / 32
        for cluster in ((labels == label) & cells for label in range(1, count)):
            left, top, width, height = np.multiply(
                cv2.boundingRect(cluster.view(np.uint8)), CELL * found.scale
            )
            heights = (max(11, 0.7 * size), 1.6 * size) if self._sizes.index else (11, 4 * size)
            # Every other try is at another scale, so that it errs differently.
            if (size < _MAGNIFIED) != bool(self._tries[cluster].max() % 2):
                heights = max(8, 0.4 * size), 1.4 * size
            box = Region(left, top, left + width, top + height).grown(0.7 * size)
            wanted, hasty = partial(self._is_unknown, cluster), moving[cluster].mean() > 0.5
            indices = self._recognizer.sightings(frame, heights, box, wanted, hasty=hasty)
            yield from (index for index in indices if self._is_unknown(widened(cluster), complex(*index.at)))

    def _is_unknown(self, cells: Array, place: complex) -> bool:
        known = (abs(complex(*each.at) - place) < each.size / 2 for each in self._indices)
        return self._found.is_in(cells, place) and not any(known)

    def _in_view(self, frame: MatLike, unchanged: Array, moving: Array) -> Iterator[Face]:
        """Those that clear indices show, and then those that only the detector sees."""
        found = self._found
        seen: list[tuple[Outline, Mapping[Card, float], tuple[Sighting, ...]]] = []
        for reading, known in self._cards:
            indices = tuple(each for each in known if found.is_in(unchanged, complex(*each.at)))
            if indices and sum(reading.odds.values()) > CLEAR:
                seen.append(
                    (max(_outlines_of(known), key=partial(found.mean, found.faces)), reading.odds, indices)
                )
        for outline in self._outlines:
            if found.is_in(unchanged, outline.middle) and all(
                each.reach(outline.middle) > 1 for each, *_ in seen
            ):
                seen.append((outline, {}, ()))
        for outline, odds, indices in seen:
            fault = fault_at(frame, outline) if max(odds.values(), default=0) < SURE else None
            yield Face(
                outline,
                odds,
                indices,
                self.habits.held(outline),
                found.mean(moving, outline) > 0.5,
                fault,
            )


def _are_fanned(one: Sighting, other: Sighting) -> bool:
    """Whether two cards' indices stand side by side, as in a hand."""
    clear = one.card != other.card and min(one.confidence, other.confidence) > CLEAR
    parallel = abs(complex(*one.down) - complex(*other.down)) < 0.6 * one.size
    return clear and parallel and math.dist(one.at, other.at) < 1.8 * one.size


def _outlines_of(indices: Sequence[Sighting]) -> list[Outline]:
    """Where a card may lie, given its indices. One alone may be in a left corner or in a right one."""
    first = max(indices, key=lambda each: each.confidence)
    at, down, across = (complex(*each) for each in (first.at, first.down, first.across))
    area = (across.conjugate() * down).imag or 1
    offsets = [(complex(*each.at) - at).conjugate() for each in indices]
    # An index's middle lies this far inside the card, in its own heights.
    top, side = 0.7, 0.35
    length = max(-(offset * across).imag / area for offset in offsets)
    length = length if length > 1.5 else LENGTH - 2 * top
    width = max(((offset * down).imag / area for offset in offsets), key=abs)
    usual = (length + 2 * top) * WIDTH / LENGTH - 2 * side
    return [
        Outline(
            at + (each * across + length * down) / 2,
            (abs(each) / 2 + side) * across,
            (length / 2 + top) * down,
        )
        for each in ([width] if abs(width) > 1 else [usual, -usual])
    ]
