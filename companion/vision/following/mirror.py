"""Finds out from the cards' lettering whether the picture is mirrored, which would reverse the seats."""

import math
from collections.abc import Sequence

from companion.vision.arrays import MatLike
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Face, Sighting

_FLIPS, _SURE = 3.0, 6.0  # These are log odds.
_AGAIN = 5.0  # Once it is sure it looks only this often, in seconds, in case the camera was changed.


class Mirror:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._odds = 0.0
        """The log odds that the picture, as it is now turned, is mirrored."""
        self._weighed = -math.inf
        self._known: list[Sighting] = []

    def is_seen(self, frame: MatLike, faces: Sequence[Face], at: float) -> bool:
        """Weighs the cards that are new. If it says so, it expects the frames to be turned over from now."""
        indices = [index for face in faces for index in face.indices]
        new = [index for index in indices if all(index.card != each.card for each in self._known)]
        self._known = indices or self._known
        if not new or (self._odds <= -_SURE and at - self._weighed < _AGAIN):
            return False
        self._odds, self._weighed = max(-_SURE, self._odds + self._recognizer.mirror_odds(frame, new)), at
        if mirrored := self._odds > _FLIPS:
            self._odds = -self._odds
        return mirrored
