"""The table's plane, as the latest cards that lay on it show it."""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean, median, quantiles

from companion.vision.sighting import LENGTH, WIDTH, Face, Sighting

_DISTANCE = 9  # The camera is this many card lengths from the play, until the cards say otherwise.
_MOST_SLANT = 0.6


class Plane:
    """A homography. A place on the plane is a complex number of card lengths from the middle of the play."""

    def __init__(self, cards: Sequence[Face]) -> None:
        cards = [card for card in cards if card.indices] or cards
        self.cards = len(cards)
        # Two players' cards lie in two heaps, so a median would fall on one of them.
        middles = [card.outline.middle for card in cards]
        across, down = (
            _quartiles([each.real for each in middles]),
            _quartiles([each.imag for each in middles]),
        )
        self._middle = complex(fmean(across), fmean(down))
        slant = _median([_slant(*_axes(index)) for card in cards for index in card.indices] or [0j])
        self._slant = slant * min(1, _MOST_SLANT / abs(slant)) if slant else 0j
        self.squash = (1 - abs(self._slant)) / (1 + abs(self._slant))
        """The sine of the camera's angle above the table."""
        self.index = median(map(_size, cards))
        """The height in pixels of an index in the middle of the play."""
        near = 1j * cmath.exp(0.5j * cmath.phase(self._slant))
        self._near = near if near.imag > 0 else -near
        # A card looks larger in proportion as it is nearer. The slant says by how much, until sizes do.
        usual, weight = math.sqrt(1 - self.squash**2) / _DISTANCE, 4
        pairs = [(self._depth(card.outline.middle), _size(card) / self.index - 1) for card in cards]
        pairs = [(depth, gain) for depth, gain in pairs if abs(gain - usual * depth) < 0.12]
        self._growth = (weight * usual + sum(d * g for d, g in pairs)) / (
            weight + sum(d * d for d, _ in pairs)
        )
        self.spread = _quartiles([abs(self.place(each)) for each in middles])[1]
        """How far from the middle most cards land."""

    def place(self, point: complex) -> complex:
        return self._level(point) / max(0.3, 1 + self._growth * self._depth(point))

    def way(self, point: complex, step: complex) -> complex:
        """What a short step from a point in the picture is on the plane."""
        return self.place(point + step) - self.place(point)

    def misfit(self, card: Face) -> tuple[float, float]:
        """By what share a card is too large to be lying where it is, and how far it is tilted."""
        axes = [[self.way(complex(*each.at), axis) for axis in _axes(each)] for each in card.indices]
        if not axes:
            return 0.0, 0.0
        size = fmean(math.sqrt(abs((across.conjugate() * down).imag)) for across, down in axes)
        return size * LENGTH - 1, abs(sum(_slant(*each) for each in axes)) / len(axes)

    def _level(self, point: complex) -> complex:
        offset = point - self._middle
        return (offset - self._slant * offset.conjugate()) / (1 - abs(self._slant)) / (LENGTH * self.index)

    def _depth(self, point: complex) -> float:
        return (self._level(point) / self._near).real


def _size(card: Face) -> float:
    if card.indices:
        return fmean(index.size for index in card.indices)
    return math.sqrt(card.outline.area / LENGTH / WIDTH)


def _axes(index: Sighting) -> tuple[complex, complex]:
    return complex(*index.across), complex(*index.down)


def _slant(across: complex, down: complex) -> complex:
    """0 for a square. It grows as the square is squashed, and is the same however the square is turned."""
    return (across + 1j * down) / ((across - 1j * down).conjugate() or 1)


def _quartiles(values: Sequence[float]) -> list[float]:
    """The lower and the upper."""
    return quantiles(values, method="inclusive")[::2] if len(values) > 1 else [*values, *values]


def _median(values: Sequence[complex]) -> complex:
    return complex(median(each.real for each in values), median(each.imag for each in values))
