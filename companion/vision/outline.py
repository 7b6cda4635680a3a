"""Where a card is in the picture, from its indices."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from companion.vision.sighting import Point, Region, Sighting

_LENGTH, _WIDTH = 3.7, 2.8  # from index to index of an ordinary card, in index heights
_FARTHEST = 9  # and on one with the smallest lettering


def around(sightings: Sequence[Sighting], sizes: float) -> Region:
    xs, ys = zip(*(each.at for each in sightings), strict=True)
    return Region(min(xs), min(ys), max(xs), max(ys)).grown(sizes * median(each.size for each in sightings))


def bounds(outline: Sequence[complex]) -> Region:
    xs, ys = [corner.real for corner in outline], [corner.imag for corner in outline]
    return Region(min(xs), min(ys), max(xs), max(ys))


def joined(boxes: Sequence[Region]) -> Region:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Region(min(lefts), min(tops), max(rights), max(bottoms))


def card_outline(indices: Sequence[Sighting], margin: float = 0) -> list[complex]:
    """Its four corners. What does not show of it is put where an ordinary card's would be."""
    at, down, across = (complex(*each) for each in (indices[0].at, indices[0].down, indices[0].across))
    area = (across.conjugate() * down).imag or 1
    offsets = [(complex(*each.at) - at).conjugate() for each in indices]
    length = max(-(offset * across).imag / area for offset in offsets)
    width = max(((offset * down).imag / area for offset in offsets), key=abs)
    length = length if length > 1.5 else _LENGTH
    left, right = sorted((0, width if abs(width) > 1 else _WIDTH * length / _LENGTH))
    left, right, top, bottom = left - 0.7 * margin, right + 0.7 * margin, -margin, length + margin
    return [
        at + x * across + y * down for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))
    ]


def _corners_of(index: Sighting, indices: Sequence[Sighting]) -> list[Sighting]:
    """An index, and the others of its card. A faint or distant one that reads the same is a phantom."""
    near = (each for each in indices if 0 < math.dist(each.at, index.at) < _FARTHEST * index.size)
    return [index, *(each for each in near if each.card == index.card and each.confidence > 0.5)]


def clear_cards(indices: Sequence[Sighting], least: float = 0.5) -> list[list[Sighting]]:
    """The corners of each card that has an index so sure, the surest first."""
    surest = {each.card: each for each in sorted(indices, key=lambda each: each.confidence)}
    return [_corners_of(each, indices) for each in surest.values() if each.confidence > least]


def clearest_middle(indices: Sequence[Sighting]) -> Point | None:
    """Of the clearest card among some."""
    if not indices:
        return None
    best = max(indices, key=lambda each: each.confidence)
    middle = sum(card_outline(_corners_of(best, indices))) / 4
    return middle.real, middle.imag


def encloses(outline: Sequence[complex], point: Point) -> bool:
    corners = np.array([(each.real, each.imag) for each in outline], np.float32)
    return cv2.pointPolygonTest(corners, point, False) > 0
