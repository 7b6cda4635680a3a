"""Watches a table: chooses which frames to look at, at what scale, and which way round."""

import math
from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from companion.paths import NETWORKS
from companion.vision.arrays import MatLike
from companion.vision.following import privacy
from companion.vision.following.detector import Detector
from companion.vision.following.mirror import Mirror
from companion.vision.following.sizes import Sizes
from companion.vision.following.survey import Survey
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Face, Look, Outline

_PIXELS = 384 * 216  # The detector's picture has this many, until the cards' size is known.
_ZOOM = 1.3  # It is made larger or smaller by steps of this.
_SMALLEST, _LARGEST = 8.5, 20  # It knows cards best whose half side is between these, in its own pixels.
_QUIET, _BUSY = 0.19, 0.06  # These seconds pass between frames while nothing moves, and while something does.
_HELD_UP = 0.3  # These pass between searches for a hand that is held up.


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
        self._survey: Survey | None = None
        self._searched = -math.inf

    @property
    def faces(self) -> tuple[Face, ...]:
        return self._survey.look.faces if self._survey else ()

    def wants(self, at: float) -> bool:
        """Whether a frame at this time would be looked at."""
        survey = self._survey
        return not (survey and 0 <= at - survey.look.time < (_BUSY if survey.is_busy else _QUIET))

    def look(self, frame: MatLike, at: float, *, held_up: bool = False) -> Look | None:
        """What is in this frame, or None if it comes too soon. `held_up` also reads the cards in a hand."""
        if frame.shape != self.frame.shape:
            self.forget()
        if not self.wants(at):
            return None
        self.frame = cv2.flip(frame, 1) if self._mirrored else frame
        afresh, scale = self._survey is None, self._best_scale()
        if not self._survey or self._survey.scale != scale:
            self._survey = Survey(self._detector, self._recognizer, self._sizes, self.frame, scale)
        look = self._survey.see(self.frame, at)
        if self._mirror.is_seen(self.frame, look.faces, at):
            self._mirrored, self._survey = not self._mirrored, None
            return self.look(frame, at, held_up=held_up)
        if held_up and not 0 <= at - self._searched < _HELD_UP:
            self._searched, side = at, min(frame.shape[:2])
            look = replace(look, held_up=tuple(self._recognizer.sightings(self.frame, (side / 36, side / 4))))
        return replace(look, afresh=True) if afresh else look

    def veil(self, picture: MatLike, played: Iterable[Face]) -> MatLike:
        """A copy of the latest frame at some scale, which is hazy but for some cards."""
        assert self._survey, "no frame has been looked at"
        scale = picture.shape[1] / self.frame.shape[1]
        return privacy.veil(picture, [face.outline for face in played], self._survey.secret, scale)

    def snapshot(self, card: Outline) -> bytes:
        """A JPEG of one card in the latest frame, straightened."""
        assert self._survey, "no frame has been looked at"
        return privacy.proof(self.frame, card, self._survey.secret)

    def _best_scale(self) -> float:
        """The scale stays as it is while the cards are of a size that the detector knows well."""
        usual = math.sqrt(self.frame.size / 3 / _PIXELS)
        scale = self._survey.scale if self._survey else usual
        if self._sizes.card > _LARGEST * scale:
            return scale * _ZOOM
        return scale / _ZOOM if 0 < self._sizes.card < _SMALLEST * scale and scale * 1.1 > usual else scale
