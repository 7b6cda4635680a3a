"""Runs the recognizer on parts of the steady picture, at the size that this table's cards have."""

import math
from collections import deque
from dataclasses import replace
from statistics import median

import cv2

from companion.vision.mirror import Mirror
from companion.vision.outline import around
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Region, Sighting
from companion.vision.steady import Steadier

SURE = 0.9
_BODY = 4.5  # index heights around an index in which the rest of its card lies
_SMALL = 17  # pixels of index, below which it is magnified


class Scanner:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._sizes: deque[float] = deque(maxlen=24)
        self.learning = True
        """Not while a hand is held up to the camera."""
        self._mirror = Mirror()

    def size(self, picture: Steadier) -> float:
        """Of an index, as seen so far or as is usual."""
        return median(self._sizes) if self._sizes else min(picture.shape[:2]) / 32

    def is_typical(self, index: Sighting) -> bool:
        """It is clear, and not so large as to be far above the table."""
        return (
            self.learning and index.confidence > SURE and index.size < 1.6 * median(self._sizes or [math.inf])
        )

    def search(
        self, picture: Steadier, box: Region, at: float, *, closely: bool = False, card_like: bool = False
    ) -> list[Sighting]:
        """The indices in a part. A close look magnifies it, and so errs differently.

        `card_like` says that a card lies there in sharp focus. May raise MirroredError.
        """
        size = self.size(picture)
        heights = (max(11, 0.7 * size), 1.6 * size) if len(self._sizes) > 8 else (11, max(40, 2.2 * size))
        if size < _SMALL or (closely and size < 30):
            heights = 8, 30
        elif closely:
            heights = 0.3 * size, 2 * size  # At two scales: the finder can pass a joker by at either.
        part, corner = picture.crop(box.grown(_BODY * size))
        within = box.grown(0.6 * size).moved(-corner)
        found = self._recognizer.sightings(part, heights, within)
        legible = any(each.confidence > 0.6 for each in found)
        if (card_like or legible) and self._mirror.is_worth_trying(found, at):
            tried, indices = part, found
            if not legible:
                tried = cv2.flip(picture.crop(box.grown(0.6 * size))[0], 1)
                indices = self._recognizer.sightings(tried, heights)
            odds = self._recognizer.mirror_odds(tried, [each for each in indices if each.confidence > 0.3])
            self._mirror.weigh(odds, indices, at, flipped=not legible)
        if sure := [each.size for each in found if self.is_typical(each)]:
            self._sizes.append(median(sure))
            picture.note_legible(box.grown(size))
        return [each for each in (_moved(each, corner) for each in found) if box.holds(each.at)]

    def glance(self, picture: Steadier, box: Region) -> list[Sighting]:
        """The indices in a part that may hold a hand. They teach nothing of the table."""
        size = self.size(picture)
        part, corner = picture.crop(box)
        return [
            _moved(each, corner) for each in self._recognizer.sightings(part, (max(11, size), 2.4 * size))
        ]

    def is_there(self, picture: Steadier, index: Sighting) -> bool:
        """Whether an index still reads as it did."""
        part, corner = picture.crop(around([index], _BODY))
        [now] = self._recognizer.reread(part, [_moved(index, -corner)])
        return now is not None and now.odds.get(index.card, 0) >= 0.3 * index.confidence

    def held_up(self, picture: Steadier) -> list[Sighting]:
        side = min(picture.shape[:2])
        return self._recognizer.sightings(picture.crop()[0], (side / 36, side / 4))


def _moved(index: Sighting, by: complex) -> Sighting:
    return replace(index, at=(index.at[0] + by.real, index.at[1] + by.imag))
