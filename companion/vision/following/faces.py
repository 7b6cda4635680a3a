"""Reads each face that the detector finds, and remembers it for as long as its pixels stay the same."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import Card
from companion.vision.arrays import MatLike
from companion.vision.following.advice import fault_at
from companion.vision.following.clumps import Clumps
from companion.vision.following.corners import are_fanned, outlines_of
from companion.vision.following.detail import Detail, solid, widened
from companion.vision.following.detector import Kind, Map
from companion.vision.following.habits import Habits
from companion.vision.following.sizes import Sizes
from companion.vision.reading.places import Array
from companion.vision.reading.pooling import by_card, together
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Face, Outline, Region, Sighting

_SURE, _CLEAR = 0.9, 0.5  # A reading this confident needs no second look, and is a card on its own word.
_GLIMPSED = 0.7  # What is read as it moves must be this clear.
_BLURRED, _TWIN = 0.87, 0.07  # What is read as it moves is believed only this far, and may be its twin.
_MAY_LIE = 0.55  # A cell is worth reading with this chance of a lying face.
_SHARP = 0.65  # One that moves needs this chance, which the detector does not give to a smeared card.
_BARE = 0.8  # It is bare with this chance of the table.
_EMPTY = 0.93  # A card that was read has gone once all its place has this chance of the table.
_WHOLE = 0.55  # A face that cannot be read is believed if this much of it shows.
_PAUSES = 0.25, 0.6, 1.5, math.inf  # These seconds pass before each further try at a face in doubt.
_FAN = 3  # So many cards side by side are a fan. Two are often laid together.
_SMALL = 17  # An index of fewer pixels is magnified.


class _Card(NamedTuple):
    indices: list[Sighting]
    reading: Sighting
    """What they say together."""
    outlines: list[Outline]
    """Where it may lie."""

    @classmethod
    def of(cls, indices: list[Sighting]) -> "_Card":
        still = [each for each in indices if not each.blurred]
        return cls(indices, together(still or indices[:1]), outlines_of(indices))


class Faces:
    def __init__(self, recognizer: Recognizer, sizes: Sizes, found: Map, detail: Detail) -> None:
        self._recognizer, self._sizes, self._found = recognizer, sizes, found
        self.habits = Habits(found)
        self.due = np.full(found.shape, -math.inf)
        """When each cell is to be read, though nothing changes there."""
        self._known = detail
        """Each cell as it was when it was last read, or last seen to be bare."""
        self._tries, self._lying = np.zeros(found.shape, int), np.zeros(found.shape, bool)
        self._indices: list[Sighting] = []
        self._cards: list[_Card] = []
        self._unread: list[Outline] = []

    def see(
        self, frame: MatLike, detail: Detail, updated: Array, moving: Array, at: float, *, afresh: bool
    ) -> list[Face]:
        """Reads what is new where the map was just `updated`, and gives every face in view.

        `afresh` says that the cloth is not known yet, so that the detector's word counts for less.
        """
        changed, known = detail.differs(self._known), list(self._indices)
        stale = (changed | (self.due <= at)) & updated
        self._lying = lying = self.habits.lying(changed, moving, at) > _MAY_LIE
        # A trick may be snatched as its last card lands, so in the play a face is read once it is sharp.
        sharp = solid(stale & self.habits.play & (self._found.kinds[Kind.FACE] > _SHARP))
        read = widened(stale & lying & (sharp | ~widened(moving)), 2) & stale & widened(lying)
        read |= stale & self._blurred & ~moving  # A glimpse is checked at rest, however held it looks.
        bare = changed & updated & ~moving & ~widened(self._found.kinds[Kind.TABLE] < _BARE)
        if (read | bare).any():
            self._known = self._known.patched(detail, read | bare)
            self._forget(read | bare, changed)
        self.due[stale], self._tries[read & changed] = math.inf, 0
        self.due[stale & lying & (moving | ~read)] = at
        if read.any():
            self._read(frame, read, moving)
            self._note_unread(read, moving, _SURE if afresh else _WHOLE)
        self._forget_lifted(at)
        self.due[self._blurred] = at
        if self._indices != known:
            self._cards = [_Card.of(indices) for indices in by_card(self._indices)]
        faces = list(self._in_view(frame, read | ~changed))
        for face in faces:
            if face.confidence > _SURE and face.held < 0.2 and not face.moving:
                if self._sizes.note(face):
                    self.habits.note_card(face.outline)
            elif (
                face.confidence < _SURE
                and (again := self._found.cells_of(face.outline))[read & ~moving].any()
            ):
                tries = self._tries[again & read].min()
                self.due[again] = np.minimum(self.due[again], at + _PAUSES[tries])
                self._tries[again] = min(tries + 1, len(_PAUSES) - 1)
        return faces

    @property
    def _blurred(self) -> Array:
        """The cells of the indices that were read as they moved."""
        cells = np.zeros(self._found.shape, bool)
        for index in (each for each in self._indices if each.blurred):
            cells[self._found.cell_at(index.place)] = True
        return cells

    def _forget(self, cells: Array, changed: Array) -> None:
        """Forgets what was in some cells. What is sure, and has not changed, need not be read again."""
        is_in, gone = self._found.is_in, cells & changed
        self._indices = [
            each
            for each in self._indices
            if not is_in(gone if each.confidence > _SURE else cells, each.place)
        ]
        self._unread = [each for each in self._unread if not is_in(gone, each.middle)]

    def _forget_lifted(self, at: float) -> None:
        """An index is too small a change to go by alone, so it is forgotten once its whole card has gone."""
        found = self._found
        for card in self._cards:
            if all(found.mean(found.kinds[Kind.TABLE], each) > _EMPTY for each in card.outlines):
                self._indices = [each for each in self._indices if each not in card.indices]
                self.due[found.cells_of(card.outlines[0])] = at

    def _read(self, frame: MatLike, cells: Array, moving: Array) -> None:
        new = list(self._search(frame, cells, moving))
        fanned = [index for index in new if any(are_fanned(index, other) for other in new)]
        for index in fanned if len({index.card for index in fanned}) >= _FAN else ():
            self.habits.note_fan(outlines_of([index])[0])
        self._indices += new

    def _note_unread(self, cells: Array, moving: Array, least: float) -> None:
        if (rested := cells & ~widened(moving)).any():
            for outline, shown in self._found.outlines(widened(rested, 2) & widened(self._lying) & ~moving):
                if shown > least and all(each.reach(outline.middle) > 0.5 for each in self._unread):
                    self._unread.append(outline)

    def _search(self, frame: MatLike, cells: Array, moving: Array) -> Iterator[Sighting]:
        """The indices in some cells that are not known yet. The cells are searched a cluster at a time."""
        count, labels = cv2.connectedComponents(widened(cells).view(np.uint8))
        size = self._sizes.index or min(frame.shape[:2]) / 32
        for cluster in ((labels == label) & cells for label in range(1, count)):
            heights = (max(11, 0.9 * size), 1.6 * size) if self._sizes.index else (11, 4 * size)
            # Every other try is at another scale, so that it errs differently.
            if (size < _SMALL) != bool(self._tries[cluster].max() % 2):
                heights = max(8, 0.4 * size), 1.4 * size
            left, top, width, height = np.multiply(cv2.boundingRect(cluster.view(np.uint8)), self._found.cell)
            box = Region(left, top, left + width, top + height).grown(0.7 * size)
            wanted, hasty = partial(self._is_unknown, cluster), moving[cluster].mean() > 0.5
            for index in self._recognizer.sightings(frame, heights, box, wanted, hasty=hasty):
                if not self._is_unknown(widened(cluster), index.place):
                    continue
                if not (hasty or self._found.is_in(moving, index.place)):
                    yield index
                elif (sure := index.confidence) > _GLIMPSED:
                    odds = {index.card.twin: _TWIN * sure, index.card: _BLURRED * sure}
                    yield replace(index, odds=odds, blurred=True)

    def _is_unknown(self, cells: Array, place: complex) -> bool:
        known = (abs(each.place - place) < each.size / 2 for each in self._indices)
        return self._found.is_in(cells, place) and not any(known)

    def _in_view(self, frame: MatLike, unchanged: Array) -> Iterator[Face]:
        """Those that clear indices show, and then those that only the detector sees."""
        found, faces = self._found, self._found.faces
        unchanged = unchanged & widened(faces > 0)  # Where the cloth shows, the map has no face at all.
        seen: list[tuple[Outline, Mapping[Card, float], tuple[Sighting, ...]]] = []
        for known, reading, outlines in self._cards:
            indices = tuple(each for each in known if found.is_in(unchanged, each.place))
            if indices and reading.confidence > _CLEAR:
                seen.append((max(outlines, key=partial(found.mean, faces)), reading.odds, indices))
        # An outline is forgotten once its card has been read, or has left the table bare.
        self._unread = [
            outline
            for outline in self._unread
            if all(each.reach(outline.middle) > 1 for each, *_ in seen)
            and found.mean(found.kinds[Kind.TABLE], outline) < _BARE
        ]
        seen += [(outline, {}, ()) for outline in self._unread if found.is_in(unchanged, outline.middle)]
        clumps = Clumps(found)
        for outline, odds, indices in seen:
            fault = fault_at(frame, outline) if max(odds.values(), default=0) < _SURE else None
            held = round(self.habits.held(outline), 2)
            yield Face(outline, odds, indices, held, fault, *clumps.touching(outline))
