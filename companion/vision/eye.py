"""Watches a table: spends the networks only where the picture has changed and may hold a card."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.gate import Change, Gate
from companion.vision.recognizer import Recognizer
from companion.vision.sighting import EVERYWHERE, Look, Point, Region, Sighting

_SECOND_LOOK = 0.3  # seconds after a doubtful first one
_RECHECK = 5.0  # seconds between looks at the whole of the play, in case a change went unnoticed
_HELD_UP = 0.3  # seconds between looks at cards that are held up
_SURE = 0.9
_PROOF = 320  # pixels, at most, along a proof picture


class Eye:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self.forget()
        self.in_view: list[Sighting] = []
        self._clear: deque[Sighting] = deque(maxlen=24)
        """The latest sure sightings, which tell where the play is and how large its cards are."""
        self._papers: deque[MatLike] = deque(maxlen=24)
        self._doubts: list[tuple[float, Region]] = []
        self._rechecked = self._held_up = -math.inf
        self._stirred = False

    def forget(self) -> None:
        """The next frame is read whole, as after the camera was off."""
        self._gate = Gate(np.zeros((1, 1, 3), np.uint8))

    def look(self, frame: MatLike, at: float, *, held_up: bool = False) -> list[Look]:
        """What is new in this frame, which is mostly nothing. `held_up` also reads cards in a hand."""
        self._frame = frame
        if frame.shape != self._gate.shape:
            self._gate = Gate(frame)
        looks = [look for change in self._gate.watch(frame, at) if (look := self._follow(change, at))]
        while self._doubts and at >= self._doubts[0][0]:
            _, box = self._doubts.pop(0)
            looks.append(self._report(box, at, self._search(box, closely=True)))
        if looks:
            self._stirred = True
        elif self._stirred and self._clear and at - self._rechecked > _RECHECK and self._gate.at_rest:
            self._rechecked, self._stirred = at, False
            looks.append(self._report(play := _around(self._clear, 2), at, self._search(play)))
        if held_up and at - self._held_up >= _HELD_UP:
            self._held_up, side = at, min(frame.shape[:2])
            sightings = self._recognizer.sightings(frame, (side / 36, side / 4))
            looks.append(Look(at, tuple(sightings), held_up=True))
        return looks

    def snapshot(self, corners: Sequence[Sighting]) -> bytes:
        """A JPEG of the card with these corners, from the latest frame."""
        crop, _ = self._crop(_card_box(corners))
        scale = min(2, _PROOF / max(crop.shape))
        picture = cv2.resize(crop, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()

    def _follow(self, change: Change, at: float) -> Look | None:
        if change.whole:
            self._clear.clear()
            self._papers.clear()
            self._doubts.clear()
            return self._report(EVERYWHERE, at, self._search(EVERYWHERE))
        known = [each for each in self.in_view if change.box.holds(each.at)]
        paper = self._paper(change) if change.printed else None
        found = self._search(paper) if paper else []
        news = [each for each in found if not any(_overlap(each, old) for old in known)]
        best = max(news, key=lambda each: each.confidence, default=None)
        if best and best.confidence < _SURE and sum(best.odds.values()) > 0.25:
            self._doubts.append((at + _SECOND_LOOK, _card_box([best])))
        return self._report(change.box, at, found) if known or found else None

    def _paper(self, change: Change) -> Region | None:
        """The part of a change that is the colour of the cards so far, as arms and wood are not."""
        if len(self._papers) < 4:
            return change.box
        colours = np.log(change.colours.astype(np.float32) + 8)
        offset = colours[:, None] - np.array(self._papers)[::3]
        blue, green, red = offset[..., 0], offset[..., 1], offset[..., 2]
        paper = change.places[((abs(red - blue) < 0.18) & (abs(red - green) < 0.13) & (green > -0.45)).any(1)]
        if len(paper) < 5:
            return None
        return Region(*(paper.min(0) - 0.6 * self._size), *(paper.max(0) + 0.6 * self._size))

    @property
    def _size(self) -> float:
        """Of an index, as seen so far or as is usual."""
        return median(each.size for each in self._clear) if self._clear else min(self._frame.shape[:2]) / 30

    def _search(self, box: Region, *, closely: bool = False) -> list[Sighting]:
        """The indices at rest in a part of the frame. A close look magnifies it, and so errs differently."""
        size, (left, top, right, bottom) = self._size, box
        crop, (x, y) = self._crop(
            Region(left - 0.7 * size, top - 0.7 * size, right + 0.7 * size, bottom + 0.7 * size)
        )
        heights = (max(11, 0.5 * size), 1.7 * size) if self._clear else (11, max(40, 3.5 * size))
        found = self._recognizer.sightings(crop, (8, 30) if closely and size < 30 else heights)
        moved = (replace(each, at=(each.at[0] + x, each.at[1] + y)) for each in found)
        return [each for each in moved if box.holds(each.at) and self._gate.is_still(each.at)]

    def _report(self, box: Region, at: float, found: list[Sighting]) -> Look:
        """A known index is not given up because the finder passed it by, nor while an arm moves over it."""
        found = [each for each in found if box.holds(each.at)]
        known = [each for each in self.in_view if box.holds(each.at)]
        news = [
            each for each in found if not any(_overlap(each, old) and each.card == old.card for old in known)
        ]
        for each in news:
            if each.confidence > _SURE:
                self._learn(each)
        unfound = [each for each in known if not any(_overlap(each, new) for new in found)]
        resting = [each for each in unfound if self._gate.is_still(each.at)]
        again = zip(resting, self._recognizer.reread(self._frame, resting), strict=True)
        gone = [each for each, now in again if not now or now.odds.get(each.card, 0) < 0.3 * each.confidence]
        sightings = (*found, *(each for each in unfound if each not in gone))
        self.in_view = [*(each for each in self.in_view if not box.holds(each.at)), *sightings]
        return Look(at, sightings, box, self._bearing(news or gone, at))

    def _bearing(self, sightings: Sequence[Sighting], at: float) -> Point:
        if not sightings:
            return 0.0, 0.0
        left, top, right, bottom = _card_box([max(sightings, key=lambda each: each.confidence)])
        return self._gate.bearing(((left + right) / 2, (top + bottom) / 2), at)

    def _learn(self, sighting: Sighting) -> None:
        self._clear.append(sighting)
        pixels = self._crop(_around([sighting], 0.4))[0].reshape(-1, 3)
        if not len(pixels):
            return
        order = np.argsort(pixels.sum(1))[len(pixels) * np.array([1, 12, 17]) // 20]
        dark, middle, light = pixels[order].astype(np.float32)
        self._papers.append(np.log(light + 8))
        if middle.sum() < 0.75 * dark.sum() + 0.25 * light.sum():  # On a black deck the light is the ink.
            self._papers.clear()

    def _crop(self, box: Region) -> tuple[MatLike, tuple[int, int]]:
        height, width = self._frame.shape[:2]
        left, right = (int(min(max(x, 0), width)) for x in (box.left, box.right))
        top, bottom = (int(min(max(y, 0), height)) for y in (box.top, box.bottom))
        return self._frame[top:bottom, left:right], (left, top)


def _overlap(one: Sighting, other: Sighting) -> bool:
    return math.dist(one.at, other.at) < 0.45 * one.size


def _around(sightings: Sequence[Sighting], sizes: float) -> Region:
    margin = sizes * median(each.size for each in sightings)
    xs, ys = zip(*(each.at for each in sightings), strict=True)
    return Region(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def _card_box(corners: Sequence[Sighting]) -> Region:
    """Where only one end of a card shows, its other end is put where an ordinary card's would be."""
    first = corners[0]
    (x, y), (down_x, down_y), (across_x, across_y) = first.at, first.down, first.across
    far = max(corners, key=lambda each: math.dist(each.at, first.at)).at
    length = ((far[0] - x) * down_x + (far[1] - y) * down_y) / (down_x**2 + down_y**2)
    length = length if length > 1.5 else 3.8
    outline = [
        replace(first, at=(x + down * down_x + across * across_x, y + down * down_y + across * across_y))
        for down in (0, length)
        for across in (0, 0.75 * length)
    ]
    return _around([*corners, *outline], 1)
