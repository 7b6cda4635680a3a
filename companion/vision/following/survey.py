"""One unbroken view of the table at one scale: from each frame to the faces and arms in it."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.following.cloth import Cloth
from companion.vision.following.detail import Detail, solid, widened
from companion.vision.following.detector import Detector, Kind, Map, shrink
from companion.vision.following.faces import Faces
from companion.vision.following.privacy import Secret
from companion.vision.following.sizes import Sizes
from companion.vision.reading.places import Array
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Face, Look

_WHOLE = 0.3  # These seconds pass between runs of the detector over more than the play.
_REACH = 2  # A card is seen coming and going within this many cells of the play.
_CHASE, _LIFTING = 7, 0.5  # One that is taken up is followed to this many cells, for these seconds.
_STIRRED = 0.7  # An arm that has moved within these seconds may be the one that brought a card.


class Survey:
    def __init__(
        self, detector: Detector, recognizer: Recognizer, sizes: Sizes, frame: MatLike, scale: float
    ) -> None:
        self._detector, self._map = detector, Map(small := shrink(frame, scale), scale)
        self._last = self._mapped = Detail.of(small)
        """The latest frame, and each cell as it was when the detector last saw it."""
        self._faces, self._cloth = Faces(recognizer, sizes, self._map, self._last), Cloth(self._last)
        self._stirred, self._whole = np.full(self._map.shape, -math.inf), -math.inf
        self._lifted = -math.inf
        """When the last face went out of view in the play."""
        self.scale, self.is_busy = scale, False
        self.look = Look(-math.inf)

    def see(self, frame: MatLike, at: float) -> Look:
        detail = Detail.of(small := shrink(frame, self.scale))
        moving, self._last = detail.differs(self._last), detail
        # Arms that fidget away from the play need no more frames than a quiet table does.
        watched = widened(self._faces.habits.play, _CHASE if at - self._lifted < _LIFTING else _REACH)
        self._stirred[moving], self.is_busy = at, bool((moving & watched if watched.any() else moving).any())
        self.look = replace(self.look, time=at, arms=(), carried=())
        if (news := self._news(watched, at)).any():
            found, were_faces = self._map, self._map.faces > 0.5
            updated = self._detector.update(found, small, news)
            found.clear(self._cloth.shows(detail))
            self._mapped = self._mapped.patched(detail, updated)
            faces = self._faces.see(frame, detail, updated, moving, at, afresh=self._cloth.is_new)
            if self._in_play(self.look.faces) and not self._in_play(faces):
                self._lifted = at
            arms = found.arms(updated & widened(at - self._stirred < _STIRRED))
            # The edge of a card that lies there, or of a fan that sways, is no card on its way.
            carried = found.places_of((found.faces > 0.5) & moving & ~widened(were_faces))
            backs = found.places_of((found.kinds[Kind.BACK] > 0.5) & ~moving)
            cover = found.kinds[Kind.HAND] + found.faces
            self.look = Look(at, tuple(faces), arms, carried, backs, cover.tolist(), found.cell)
            if self._cloth.is_due(at):
                self._cloth.learn(detail, ~(moving | self._things(faces)), at)
        return self.look

    @property
    def secret(self) -> Secret:
        """Where a held card is, and where one may have come since the detector last ran."""
        held = solid(self._map.kinds[Kind.HELD] > 0.5)
        return Secret(widened(held) | self._last.differs(self._mapped), self._map.cell)

    def _in_play(self, faces: Iterable[Face]) -> bool:
        play = self._faces.habits.play
        return any(self._map.is_in(play, face.outline.middle) and face.held < 0.5 for face in faces)

    def _news(self, watched: Array, at: float) -> Array:
        """The cells to ask the detector about. Only those near the play are asked about at every frame."""
        news: Array = self._last.differs(self._mapped) | (self._faces.due <= at)
        if 0 <= at - self._whole < _WHOLE:
            return news & watched
        self._whole = at if news.any() else self._whole
        return news

    def _things(self, faces: list[Face]) -> Array:
        """The cells that surely show a card or a hand, and so say nothing of the cloth."""
        kinds = self._map.kinds
        things: Array = (kinds[[Kind.HAND, Kind.HELD, Kind.BACK]].sum(0) > 0.5) | (kinds[Kind.FACE] > 0.9)
        for face in faces:
            if face.confidence > 0.9:
                things |= self._map.cells_of(face.outline)
        return things
