"""A picture of a thing, as the camera sees it in one frame."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from companion.simulation.scenery import Artwork
from companion.vision.arrays import MatLike

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""
Seen = Callable[[complex], complex]
"""Where in the picture a point of a piece is."""


class Sprite(NamedTuple):
    box: Box
    color: MatLike | None
    """Premultiplied. A shadow has none."""
    clearness: MatLike

    def moved(self, x: int, y: int) -> "Sprite":
        left, top, right, bottom = self.box
        return self._replace(box=(left + x, top + y, right + x, bottom + y))

    def paint(self, picture: MatLike, within: Box) -> None:
        (x, y), (height, width) = self.box[:2], picture.shape[:2]
        left, top = max(x, within[0], 0), max(y, within[1], 0)
        right, bottom = min(self.box[2], within[2], width), min(self.box[3], within[3], height)
        if left < right and top < bottom:
            part, own = picture[top:bottom, left:right], np.s_[top - y : bottom - y, left - x : right - x]
            cv2.multiply(part, self.clearness[own], part, 1 / 255)
            if self.color is not None:
                cv2.add(part, self.color[own], part)


def photograph(art: Artwork, seen: Seen, within: Box, smear: complex = 0j, blur: float = 0) -> Sprite | None:
    """`smear` is how many pixels it moves while the shutter is open, and `blur` the lens's spread."""
    if not (placed := _warp(art, art.image, seen, within)):
        return None
    box, image = placed
    if max(abs(smear.real), abs(smear.imag)) >= 1:
        image = cv2.blur(image, (1 + int(abs(smear.real)), 1 + int(abs(smear.imag))))
    elif blur > 0.3:
        image = cv2.GaussianBlur(image, (2 * round(2 * blur) + 1,) * 2, blur)
    return Sprite(box, cv2.cvtColor(image, cv2.COLOR_BGRA2BGR), _clearness(cv2.extractChannel(image, 3)))


def shadow(art: Artwork, seen: Seen, within: Box, depth: float) -> Sprite | None:
    shape = cv2.convertScaleAbs(cv2.extractChannel(art.image, 3), alpha=depth)
    placed = _warp(art, shape, seen, within)
    return placed and Sprite(placed[0], None, _clearness(placed[1]))


def merged(boxes: list[Box]) -> list[Box]:
    """Boxes that overlap are joined, so that little is painted twice."""
    joined: list[Box] = []
    for box in boxes:
        while other := next((each for each in joined if _overlap(each, box)), None):
            joined.remove(other)
            box = min(box[0], other[0]), min(box[1], other[1]), max(box[2], other[2]), max(box[3], other[3])
        joined.append(box)
    return joined


def _warp(art: Artwork, image: MatLike, seen: Seen, within: Box) -> tuple[Box, MatLike] | None:
    tall, wide = image.shape[:2]
    # An arm is placed by its hand, and cut short, since its far end may be behind the camera.
    own = _corners(0, 0, wide, min(tall, 1.5 * wide))
    points = (seen(art.top_left + complex(*corner) / art.scale) for corner in own)
    placed = np.array([(point.real, point.imag) for point in points], np.float32)
    if cv2.contourArea(placed) < 20 or not cv2.isContourConvex(placed):
        return None
    placing = cv2.getPerspectiveTransform(own, placed)
    if placing[2, 1] < 0:
        tall = min(tall, int(-0.6 / placing[2, 1]))
    outline = cv2.perspectiveTransform(_corners(0, 0, wide, tall)[None], placing)
    area, showing = cv2.intersectConvexConvex(cv2.convexHull(outline), _corners(*within))
    if area < 1:
        return None
    left, top, width, height = cv2.boundingRect(showing)
    placing[:2] -= np.outer((left, top), placing[2])
    return (left, top, left + width, top + height), cv2.warpPerspective(
        image[:tall], placing, (width, height)
    )


def _corners(left: float, top: float, right: float, bottom: float) -> MatLike:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


def _clearness(solidness: MatLike) -> MatLike:
    return cv2.cvtColor(cv2.bitwise_not(solidness), cv2.COLOR_GRAY2BGR)


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
