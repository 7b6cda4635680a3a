"""What the bare table looks like, and the cards' paper: together they say where a change may be a card."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.arrays import MatLike
from companion.vision.gate import AROUND, NEAR, Change, Gate, Mask, Part
from companion.vision.outline import card_outline, clear_cards
from companion.vision.sighting import Point, Region, Sighting

_EVERY = 0.5  # seconds between notes of the bare table
_KNOWN, _SUREST = 2.0, 20.0  # seconds for which a cell has looked the same
_LEAST_PAPER = 8  # cells
_CARD = 14  # cells, about, along a card
_FORGETS = 0.25  # a card must lie four times as long as the table was bare, to be taken for it


class Paper(NamedTuple):
    """The part of a change that may be a card."""

    box: Region
    middle: Point
    area: float
    """In pixels, of that which is surely paper and was not there before."""


class Background:
    def __init__(self, small: MatLike, cell: float) -> None:
        self._cell = cell
        self._bare, self._known = small.copy(), np.zeros(small.shape[:2], np.float32)
        self._laid = np.zeros_like(small)
        """The paper that last lay in each cell, so that a card is no news when an arm lifts from it."""
        self._papers: deque[MatLike] = deque(maxlen=8)
        self._pale_ink = False
        self._noted = -math.inf

    def watch(self, small: MatLike, gate: Gate, at: float, in_view: Sequence[Sighting]) -> None:
        """However long a card that was read lies there, it is not taken for the table."""
        if at - self._noted < _EVERY:
            return
        self._noted, same = at, gate.follow_drift(self._bare)
        lesson = np.where(same, np.float32(_EVERY), np.float32(-_FORGETS * _EVERY))
        for card in clear_cards(in_view):
            cells = np.array([(each.real, each.imag) for each in card_outline(card, 1)]) / self._cell
            cv2.fillConvexPoly(lesson, cells.astype(np.int32), 0)
        self._known += lesson
        cv2.copyTo(small, (self._known < 0).view(np.uint8), self._bare)
        self._known.clip(0, _SUREST, out=self._known)

    def is_bare(self, gate: Gate, point: Point) -> bool:
        return bool(self._shows_table(gate, _around(gate, point)).all())

    def has_no_card(self, small: MatLike, gate: Gate, point: Point) -> bool:
        """The table shows there, or something far darker than paper, such as a sleeve."""
        darkest = math.exp(min(each[0] for each in self._papers)) if self._knows_paper else 0
        return small[_around(gate, point)][..., 0].max() < 0.45 * darkest or self.is_bare(gate, point)

    @property
    def _knows_paper(self) -> bool:
        return len(self._papers) > 2 and not self._pale_ink

    def paper(self, small: MatLike, gate: Gate, change: Change) -> Paper | None:
        """None where the table shows again, or there is no print on paper, as on an arm or a mug."""
        part, colours = change.part, small[change.part]
        bare = self._shows_table(gate, part)
        self._laid[part][bare] = 0
        if np.count_nonzero(fresh := change.cells & ~bare) < 2:
            return None
        # On a cloth as pale as itself, an ace shows as no more than its pip.
        pale = self._is_paper(self._bare[part][::3, ::3].reshape(-1, 3), small).mean() > 0.8
        ground = cv2.morphologyEx(colours, cv2.MORPH_CLOSE, AROUND)
        grey, ground_grey = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (colours, ground))
        ink = grey < 0.9 * ground_grey - 2
        paper = fresh.copy()
        paper[fresh] = self._is_paper(ground[fresh], small)
        picky = self._knows_paper
        maybe = paper if picky else fresh
        # The white rim of a back is too thin to fill a cell.
        blank = cv2.dilate(maybe.view(np.uint8), NEAR) > 0
        if np.count_nonzero(maybe) < (2 if pale else 5) or (
            picky and self._is_paper(colours[blank], small).sum() < _LEAST_PAPER
        ):
            return None
        new = (
            paper & gate.differs(self._laid, part) & gate.differs(self._bare, part) & (self._known[part] > 0)
        )
        self._laid[part][paper] = colours[paper]
        solid = cv2.morphologyEx(new.view(np.uint8), cv2.MORPH_CLOSE, NEAR)
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, NEAR)
        if np.count_nonzero(ink & blank) < (1 if pale else 2) and solid.sum() < 30:
            return None
        if self._is_paper(colours[solid > 0], small).sum() < 0.3 * solid.sum():  # A back, among pale things.
            solid[:] = 0
        corner = np.array([part[1].start, part[0].start]) + 0.5
        places = (np.argwhere(maybe)[:, ::-1] + corner) * self._cell
        x, y = (np.argwhere(solid if solid.any() else maybe)[:, ::-1].mean(0) + corner) * self._cell
        unseen = np.maximum(0, _CARD * self._cell - np.ptp(places, axis=0)) / 2 if pale else 0
        return Paper(
            Region(*places.min(0) - unseen, *places.max(0) + unseen),
            (x, y),
            float(solid.sum()) * self._cell**2,
        )

    def learn_paper(self, pixels: MatLike, gains: MatLike) -> None:
        """From the pixels of a clear index."""
        pixels = pixels.reshape(-1, 3)
        dark, usual, light = (
            pixels[np.argsort(pixels.sum(1))[len(pixels) * np.array([1, 12, 17]) // 20]] * gains
        )
        self._papers.append(np.log(light + 8))
        self._pale_ink = bool(usual.sum() < 0.75 * dark.sum() + 0.25 * light.sum())  # As on a black deck.

    def _shows_table(self, gate: Gate, part: Part) -> Mask:
        return ~gate.differs(self._bare, part) & (self._known[part] > _KNOWN)

    def _is_paper(self, colours: MatLike, small: MatLike) -> MatLike:
        """Like the cards so far, as arms and wood are not. Before any, pale and no darker than the table."""
        papers = np.array(self._papers or [[math.log(1.3 * small.mean() + 8)] * 3])
        blue, green, red = (np.log(colours + np.float32(8))[:, None] - papers).transpose(2, 0, 1)
        return np.asarray(((abs(red - blue) < 0.18) & (abs(red - green) < 0.13) & (green > -0.35)).any(1))


def _around(gate: Gate, point: Point) -> Part:
    row, column = gate.cell_at(point)
    return np.s_[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]
