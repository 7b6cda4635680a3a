"""What the places of indices say of the cards whose corners they are."""

from collections.abc import Sequence

from companion.vision.sighting import LENGTH, WIDTH, Outline, Sighting

_TOP, _SIDE = 0.7, 0.35  # An index's middle lies this far inside its card, in its own heights.


def outlines_of(indices: Sequence[Sighting]) -> list[Outline]:
    """Where a card may lie, given its indices. One alone may be in a left corner or in a right one."""
    first = max(indices, key=lambda each: each.confidence)
    down, across = complex(*first.down), complex(*first.across)
    area = (across.conjugate() * down).imag or 1
    offsets = [(each.place - first.place).conjugate() for each in indices]
    length = max(-(offset * across).imag / area for offset in offsets)
    length = length if length > 1.5 else LENGTH - 2 * _TOP
    width = max(((offset * down).imag / area for offset in offsets), key=abs)
    usual = (length + 2 * _TOP) * WIDTH / LENGTH - 2 * _SIDE
    return [
        Outline(
            first.place + (each * across + length * down) / 2,
            (abs(each) / 2 + _SIDE) * across,
            (length / 2 + _TOP) * down,
        )
        for each in ([width] if abs(width) > 1 else [usual, -usual])
    ]


def are_fanned(one: Sighting, other: Sighting) -> bool:
    """Whether two cards' indices stand side by side, as in a hand."""
    clear = one.card != other.card and min(one.confidence, other.confidence) > 0.5
    parallel = abs(complex(*one.down) - complex(*other.down)) < 0.6 * one.size
    return clear and parallel and abs(one.place - other.place) < 1.8 * one.size
