"""What is wrong with where the camera stands, in words for people."""

import math
import time
from collections.abc import Sequence
from enum import Enum
from statistics import median

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.recognizer import Recognizer
from companion.vision.sighting import Sighting

EVERY = 1.5
"""Seconds between judgements, since one may search the picture twice. A slow machine leaves longer."""

_DIM = 60  # grey level of the brightest things in view
_SMALL = 15  # pixels of index
_SLANT = 0.46  # how much a card is squashed from about 27 degrees above the table
_SOFT = 0.075  # the spread of an edge, in index heights
_CLEAR = 0.6


class Advice(Enum):
    """The most pressing first."""

    DARK = "It is too dark", "Turn on a light above the table"
    MIRRORED = "The picture is mirrored", "Turn off mirroring in the camera's own app or settings"
    FAR = "The camera is too far away", "Bring it closer, until the middle of the table fills the picture"
    LOW = "The camera is too low", "Raise it, so that it looks down on the cards"
    BLURRED = "The picture is blurred", "Wipe the lens, and focus on the middle of the table"
    NO_CARDS = "No card is in view", "Lay a few cards face up in the middle of the table"

    @property
    def message(self) -> str:
        return self.value[0]

    @property
    def remedy(self) -> str:
        return self.value[1]


class Adviser:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._due = -math.inf
        self._advice: tuple[Advice, ...] = ()

    def advise(self, image: MatLike, sightings: Sequence[Sighting], at: float) -> tuple[Advice, ...]:
        """`sightings` are those already known in the picture."""
        if at >= self._due:
            began = time.monotonic()
            found = self._judge(image, [each for each in sightings if each.confidence > _CLEAR])
            self._advice = tuple(advice for advice in Advice if advice in found)
            self._due = at + max(EVERY, 3 * (time.monotonic() - began))
        return self._advice

    def _judge(self, image: MatLike, seen: list[Sighting]) -> set[Advice]:
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        found = {Advice.DARK} if np.percentile(grey[::4, ::4], 99.7) < _DIM else set()
        height, width = grey.shape
        if not any(_diagonal(one, other) > 0 for one in seen for other in seen):
            # Nothing shows that the cards are the right way round, or large enough to be found.
            middle = image[height // 6 : -height // 6, width // 4 : -width // 4]
            plain, flipped = (self._search(each) for each in (middle, cv2.flip(middle, 1)))
            if _rightness(flipped) > max(1.5, 1.5 * _rightness(plain)):
                found.add(Advice.MIRRORED)
            seen = max(seen, plain, flipped, key=len)
        size = median(each.size for each in seen) if seen else height / 30
        if seen and size < _SMALL:
            found.add(Advice.FAR)
        elif _spread(grey) > _SOFT * size:
            found.add(Advice.BLURRED)
        if seen and median(map(_squash, seen)) < _SLANT:
            found.add(Advice.LOW)
        return found if seen or found else {Advice.NO_CARDS}

    def _search(self, image: MatLike) -> list[Sighting]:
        return [each for each in self._recognizer.sightings(image, (7, 60)) if each.confidence > _CLEAR]


def _diagonal(one: Sighting, other: Sighting) -> int:
    """1 if these are a card's top left and bottom right corners, -1 if they are the other two, else 0."""
    down, across = complex(*one.down), complex(*one.across)
    if one.card != other.card or (down / complex(*other.down)).real > -0.7:
        return 0
    apart = complex(*other.at) - complex(*one.at)
    sideways = (apart.conjugate() * down).imag / ((across.conjugate() * down).imag or 1)
    return (sideways > 0.7) - (sideways < -0.7)


def _rightness(sightings: Sequence[Sighting]) -> float:
    """Some letters read well in a mirror, but a card's two indices then lie on its other diagonal."""
    diagonals = sum(_diagonal(one, other) for one in sightings for other in sightings)
    return diagonals + sum(each.confidence for each in sightings) / 2


def _squash(sighting: Sighting) -> float:
    longer, shorter = np.linalg.svd([sighting.down, sighting.across], compute_uv=False)
    return float(shorter / longer)


def _spread(grey: MatLike) -> float:
    """How many pixels the picture's strongest edges are smeared over. 0 if it has no strong edge."""
    span = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((15, 15), np.uint8))
    strongest = float(span.max())
    if strongest < 50:
        return 0
    slope = cv2.magnitude(*(cv2.Sobel(grey, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1)))
    steepest = cv2.dilate(slope, np.ones((15, 15), np.uint8))
    edges = span > 0.7 * strongest
    return float(np.median(span[edges] / (steepest[edges] + 1e-3))) / math.sqrt(math.tau)
