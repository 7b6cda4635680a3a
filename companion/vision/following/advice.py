"""What is wrong with where the camera stands, in words for people."""

import math
import time
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import LENGTH, SMALLEST_INDEX, STEEPEST_SLANT, WIDTH, Advice, Outline, Sighting

EVERY = 1.5
"""Seconds between judgements, since one may search the picture. A slow machine leaves longer."""

_SOFT = 0.075  # the spread of an edge, in index heights
_DIM = 60  # the gray level of the brightest things in a picture that is too dark
_BLEACHED = 120  # and of the darkest print on a card that glare has washed out
_CLEAR = 0.6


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
        gray = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        found = {Advice.DARK} if np.percentile(gray[::4, ::4], 99.7) < _DIM else set()
        height, width = gray.shape
        if not seen:  # They may be too small for the eye to find.
            middle = image[height // 6 : -height // 6, width // 4 : -width // 4]
            seen = [each for each in self._recognizer.sightings(middle, (7, 60)) if each.confidence > _CLEAR]
        size = median(each.size for each in seen) if seen else height / 30
        if seen and size < SMALLEST_INDEX:
            found.add(Advice.FAR)
        elif _spread(gray) > _SOFT * size:
            found.add(Advice.BLURRED)
        if seen and median(map(_squash, seen)) < STEEPEST_SLANT:
            found.add(Advice.LOW)
        return found if seen or found else {Advice.NO_CARDS}


def fault_at(frame: MatLike, card: Outline) -> Advice | None:
    """What is wrong with the picture of a card that was hard to read, if anything is."""
    left, top, right, bottom = (max(0, int(each)) for each in card.bounds)
    if not (gray := frame[top:bottom, left:right, 1]).size:
        return None
    if gray.max() < _DIM:
        return Advice.DARK
    if np.median(gray) > 250 or gray.min() > _BLEACHED:
        return Advice.GLARE
    return Advice.BLURRED if _spread(gray) > _SOFT * math.sqrt(card.area / LENGTH / WIDTH) else None


def _squash(sighting: Sighting) -> float:
    longer, shorter = np.linalg.svd([sighting.down, sighting.across], compute_uv=False)
    return float(shorter / longer)


def _spread(gray: MatLike) -> float:
    """How many pixels the picture's strongest edges are smeared over. 0 if it has no strong edge."""
    span = cv2.morphologyEx(gray, cv2.MORPH_GRADIENT, np.ones((15, 15), np.uint8))
    strongest = float(span.max())
    if strongest < 50:
        return 0
    slope = cv2.magnitude(*(cv2.Sobel(gray, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (0, 1)))
    steepest = cv2.dilate(slope, np.ones((15, 15), np.uint8))
    edges = span > 0.7 * strongest
    return float(np.median(span[edges] / (steepest[edges] + 1e-3))) / math.sqrt(math.tau)
