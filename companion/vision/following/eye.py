"""Watches a table: frame, changes, detector, readers, look. Each step runs only if the last gives cause."""

import math
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from companion.paths import NETWORKS
from companion.vision.arrays import MatLike
from companion.vision.following import privacy
from companion.vision.following.cloth import Cloth
from companion.vision.following.detail import Detail, widened
from companion.vision.following.detector import Detector, Kind, Map, shrink
from companion.vision.following.faces import Faces
from companion.vision.following.mirror import Mirror
from companion.vision.following.sizes import Sizes
from companion.vision.reading.places import Array
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Face, Look, Outline

_PIXELS = 384 * 216  # The detector's picture has this many, until the cards' size is known.
_ZOOM = 1.3  # It is made larger or smaller by steps of this.
_SMALLEST, _LARGEST = 8.5, 20  # It knows cards best whose half side is between these, in its own pixels.

# These are in seconds.
_QUIET, _BUSY = 0.19, 0.06  # between frames, while nothing moves and while something does
_SURVEY = 0.19  # between runs of the detector over more than the play
_STIRRED = 0.7  # for which an arm that has moved may be the one that brought a card
_HELD_UP = 0.3  # between searches for a hand that is held up


class Eye:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer, self._detector = recognizer, Detector(NETWORKS)
        self.forget()

    def forget(self) -> None:
        """The next frame may be another camera's, so nothing that was learned of this one is kept."""
        self.frame: MatLike = np.zeros((0, 0, 3), np.uint8)
        """The latest, turned over if the camera mirrors it."""
        self._mirror, self._mirrored = Mirror(self._recognizer), False
        self._sizes = Sizes()
        self._scale = 0.0
        self._look = Look(-math.inf)
        self._pause = 0.0
        self._searched = -math.inf

    @property
    def faces(self) -> tuple[Face, ...]:
        return self._look.faces

    def wants(self, at: float) -> bool:
        """Whether a frame at this time would be looked at."""
        return not 0 <= at - self._look.time < self._pause

    def look(self, frame: MatLike, at: float, *, held_up: bool = False) -> Look | None:
        """What is in this frame, or None if it comes too soon. `held_up` also reads the cards in a hand."""
        if frame.shape != self.frame.shape:
            self.forget()
        if not self.wants(at):
            return None
        afresh = not self._scale
        self.frame = cv2.flip(frame, 1) if self._mirrored else frame
        small = shrink(self.frame, scale := self._best_scale())
        detail = Detail.of(small)
        if scale != self._scale:
            self._begin(small, detail, scale)
        moving, self._last = detail.differs(self._last), detail
        self._stirred[moving], self._pause = at, _BUSY if moving.any() else _QUIET
        self._look = replace(self._look, time=at, arms=(), carried=(), held_up=None, afresh=afresh)
        if (news := self._news(detail, at)).any():
            self._detect(small, detail, news, moving)
            if self._mirror.is_seen(self.frame, self.faces, at):
                self._mirrored, self._scale, self._pause = not self._mirrored, 0.0, 0.0
                return self.look(frame, at, held_up=held_up)
        if held_up and not 0 <= at - self._searched < _HELD_UP:
            self._searched, side = at, min(frame.shape[:2])
            indices = self._recognizer.sightings(self.frame, (side / 36, side / 4))
            self._look = replace(self._look, held_up=tuple(indices))
        return self._look

    def veil(self, picture: MatLike, played: Iterable[Face]) -> MatLike:
        """A copy of the latest frame at some scale, which is hazy but for some cards."""
        scale = picture.shape[1] / self.frame.shape[1]
        return privacy.veil(picture, [face.outline for face in played], self._secret(), scale)

    def snapshot(self, card: Outline) -> bytes:
        """A JPEG of one card in the latest frame, straightened."""
        return privacy.proof(self.frame, card, self._secret())

    def _news(self, detail: Detail, at: float) -> Array:
        """The cells to ask the detector about. Only those in the play are asked about at every frame."""
        news: Array = detail.differs(self._mapped) | (self._faces.due <= at)
        if 0 <= at - self._surveyed < _SURVEY:
            return news & self._faces.habits.play
        self._surveyed = at if news.any() else self._surveyed
        return news

    def _detect(self, small: MatLike, detail: Detail, news: Array, moving: Array) -> None:
        at, found, were_faces = self._look.time, self._map, self._map.faces > 0.5
        updated = self._detector.update(found, small, news)
        found.clear(self._cloth.shows(detail))
        self._mapped = self._mapped.patched(detail, updated)
        faces = self._faces.see(self.frame, detail, updated, moving, at, afresh=self._cloth.is_new)
        self._look = replace(
            self._look,
            faces=tuple(faces),
            arms=found.arms(updated & widened(at - self._stirred < _STIRRED)),
            carried=tuple(found.places(*np.nonzero((found.faces > 0.5) & moving & ~were_faces)).tolist()),
            cover=(found.kinds[Kind.HAND] + found.faces).tolist(),
            cell=found.cell,
        )
        if self._cloth.is_due(at):
            things = found.kinds[[Kind.HAND, Kind.HELD, Kind.BACK]].sum(0) > 0.5
            things |= found.kinds[Kind.FACE] > 0.9
            for face in (face for face in faces if face.confidence > 0.9):
                things |= found.cells_of(face.outline)
            self._cloth.learn(detail, ~(things | moving), at)

    def _secret(self) -> privacy.Secret:
        """Where a held card is, and where one may have come since the detector last ran."""
        held = self._map.kinds[Kind.HELD] > 0.5
        return privacy.Secret(held | self._last.differs(self._mapped), self._map.cell)

    def _best_scale(self) -> float:
        """The scale stays as it is while the cards are of a size that the detector knows well."""
        usual = math.sqrt(self.frame.size / 3 / _PIXELS)
        scale = self._scale or usual
        if self._sizes.card > _LARGEST * scale:
            return scale * _ZOOM
        return scale / _ZOOM if 0 < self._sizes.card < _SMALLEST * scale and scale * 1.1 > usual else scale

    def _begin(self, small: MatLike, detail: Detail, scale: float) -> None:
        self._scale, self._map = scale, Map(small, scale)
        self._faces = Faces(self._recognizer, self._sizes, self._map, detail)
        self._last, self._mapped, self._cloth = detail, detail, Cloth(detail)
        self._stirred, self._surveyed = np.full(self._map.shape, -math.inf), -math.inf
