"""The table's plane, as the cards that lie on it show it."""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from companion.vision.sighting import Sighting

_LENGTH = 4.9  # of an ordinary card, in index heights
_DIAGONAL = 0.92  # from index to opposite index, in card lengths
_DISTANCE = 9  # from the camera to the play, in card lengths, until the cards say otherwise
_SURE_SIZE, _SURE_SPAN, _SURE_SLANT = 0.03, 0.016, 0.025  # no measure of a card is trusted closer than this


class Shape(NamedTuple):
    """How one card looks in the picture."""

    middle: complex
    size: float
    """Of its indices, in pixels."""
    slant: complex
    """0 if it faces the camera. It grows as the card is foreshortened, and is the same for any turn."""
    diagonal: complex
    """From one index to the opposite one. 0 if they do not both show."""

    @classmethod
    def of(cls, corners: Sequence[Sighting]) -> "Shape":
        axes = [(complex(*each.at), complex(*each.down), complex(*each.across)) for each in corners]
        slants = [(across + 1j * down) / (across - 1j * down).conjugate() for _, down, across in axes]
        middles = [at + 1.7 * down + 1.3 * across for at, down, across in axes]
        middle, diagonal = sum(middles) / len(middles), 0j
        for at, down, _ in axes:
            for other, up, _ in axes:
                way = (other - at) / down
                if (
                    (up / down).real < -0.7
                    and abs(way.imag) > 0.25 * way.real > 0
                    and abs(other - at) > abs(diagonal)
                ):
                    middle, diagonal = (at + other) / 2, other - at
        return cls(middle, fmean(each.size for each in corners), sum(slants) / len(slants), diagonal)


class Plane:
    """A place on it is a complex number of card lengths from the middle of the cards."""

    def __init__(self, cards: Sequence[Shape]) -> None:
        self.centre = _median([card.middle for card in cards])
        slant = _median([card.slant for card in cards])
        self._slant = slant * min(1, 0.6 / abs(slant)) if slant else 0j
        self.squash = (1 - abs(self._slant)) / (1 + abs(self._slant))
        """The sine of the camera's angle above the table."""
        self.index = median(card.size for card in cards)
        self._length, self._growth = _LENGTH * self.index, 0.0
        near = 1j * cmath.exp(0.5j * cmath.phase(self._slant))
        self._near = near if near.imag > 0 else -near
        self._growth = self._fit_growth(cards)
        if spans := [self._span(card) for card in cards if card.diagonal]:
            self._length *= median(spans) / _DIAGONAL
            self._growth *= median(spans) / _DIAGONAL
        self._errors = [
            _spread([error for card in cards if (error := measure(card))], least)
            for measure, least in (
                (self._excess, _SURE_SIZE),
                (self._excess_span, _SURE_SPAN),
                (self._tilt, _SURE_SLANT),
            )
        ]

    def level(self, offset: complex) -> complex:
        """From a line in the picture, near the cards, to the table."""
        return (offset - self._slant * offset.conjugate()) / (1 - abs(self._slant)) / self._length

    def seen(self, offset: complex) -> complex:
        """The inverse of `level`."""
        return (offset + self._slant * offset.conjugate()) / (1 + abs(self._slant)) * self._length

    def place(self, point: complex) -> complex:
        return self.level(point - self.centre)

    def misfit(self, card: Shape) -> float:
        """By how many standard errors a card is too large or too tilted to be lying where it is."""
        size, span, slant = self._errors
        large = self._excess_span(card) / span if card.diagonal else self._excess(card) / size
        return math.hypot(max(0, large), self._tilt(card) / slant)

    def unlikeness(self, card: Shape) -> float:
        """By how much a card differs, in size and slant together, from one lying there."""
        return math.hypot(self._excess(card), self._tilt(card))

    def is_upright(self, card: Shape) -> bool:
        """It is so far from lying that no error of this plane, even at the table's edge, explains it."""
        return self._excess(card) > 0.3 or self._tilt(card) > 0.25

    def _depth(self, card: Shape) -> float:
        return (self.place(card.middle) / self._near).real

    def _fit_growth(self, cards: Sequence[Shape]) -> float:
        """How much larger a card looks for each length that it is nearer, as a logarithm."""
        usual, weight = math.sqrt(1 - self.squash**2) / _DISTANCE, 4
        pairs = [(self._depth(card), math.log(card.size / self.index)) for card in cards]
        pairs = [(depth, size) for depth, size in pairs if abs(size - usual * depth) < 0.12]
        return (weight * usual + sum(d * s for d, s in pairs)) / (weight + sum(d * d for d, _ in pairs))

    def _excess(self, card: Shape) -> float:
        return math.log(card.size / self.index) - self._growth * self._depth(card)

    def _span(self, card: Shape) -> float:
        """Its diagonal, had it lain in the middle. Depth shrinks twice as fast as width."""
        level, nearness = self.level(card.diagonal) / self._near, math.exp(self._growth * self._depth(card))
        sideways = self._growth * (self.place(card.middle) / self._near).imag
        return math.hypot(level.real / nearness, level.imag - sideways * level.real) / nearness

    def _excess_span(self, card: Shape) -> float:
        return math.log(self._span(card) / _DIAGONAL) if card.diagonal else 0

    def _tilt(self, card: Shape) -> float:
        return abs(card.slant - self._slant)


def _median(values: Sequence[complex]) -> complex:
    return complex(median(each.real for each in values), median(each.imag for each in values))


def _spread(errors: Sequence[float], least: float) -> float:
    """Their standard deviation, heedless of outliers, and wide while they are few."""
    return max(least, 1.5 * median(map(abs, errors or [0]))) * (1 + 3 / (len(errors) + 0.5))
