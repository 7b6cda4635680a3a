"""What each part of this picture usually holds. The detector sees one frame, and cannot know."""

import math

import cv2
import numpy as np

from companion.vision.following.detector import Kind, Map
from companion.vision.reading.places import Array
from companion.vision.sighting import Outline

# After these seconds, each habit has faded by a factor of e.
_HOLDING, _LOWERED, _SEARCHING, _PLAYING = 30.0, 3.0, 15.0, 120.0
# These are log odds against a lying face.
_MOST = 4.0
_HELD = 1.0  # for each second that a card is held there
_IN_VAIN = 0.7  # for each search that found no card there, as on a flowered cloth
_PLAYED = -1.5  # where a card has lain, whatever else has happened there


class Habits:
    def __init__(self, cells: tuple[int, int]) -> None:
        self._held, self._in_vain, self._played = np.zeros((3, *cells), np.float32)
        self._at: float | None = None

    def lying(self, found: Map, at: float) -> Array:
        """Takes in a detection, and gives each cell's chance of a lying face in the light of the past."""
        since, self._at = abs(at - (self._at or at)), at
        held = cv2.dilate(found.kinds[Kind.HELD], np.ones((3, 3), np.uint8))
        # One glimpse counts for little, however long ago the last one was.
        fading = np.exp(-since / np.where(found.kinds[Kind.TABLE] > 0.8, _LOWERED, _HOLDING))
        self._held = self._held * fading + (held > 0.5) * _HELD * min(since, 0.2)
        self._held = self._held.clip(0, _MOST)
        self._in_vain = self._in_vain.clip(0, _MOST / 2) * math.exp(-since / _SEARCHING)
        self._played *= math.exp(-since / _PLAYING)
        against = self._played * _PLAYED + (1 - self._played) * (self._held + self._in_vain)
        face = found.kinds[Kind.FACE]
        return np.asarray(face / (face + (1 - face) * np.exp(against)))

    @property
    def play(self) -> Array:
        """The cells in which cards have lately been laid."""
        return self._played > 0.3

    def note_nothing(self, cells: Array) -> None:
        self._in_vain[cells] += _IN_VAIN

    def note_fan(self, cells: Array) -> None:
        self._held[cells] = _MOST

    def note_card(self, cells: Array) -> None:
        self._played[cells] = 1

    def held(self, found: Map, card: Outline) -> float:
        """The chance that the card with this outline is in a hand or in the air."""
        habit = found.mean(self._held, card) * (1 - found.mean(self._played, card))
        held, lying = (found.mean(found.kinds[kind], card) + 0.001 for kind in (Kind.HELD, Kind.FACE))
        return held / (held + lying * math.exp(-habit))
