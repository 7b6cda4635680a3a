"""Which indices in a picture are corners of one card, and what they say together."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from companion.euchre.cards import BENNY
from companion.vision.reading.odds import KNOWN
from companion.vision.reading.places import Array
from companion.vision.sighting import Sighting

LEAST_ODDS = 0.001
"""An alternative less likely than this is not listed."""


def place_of(sighting: Sighting) -> Array:
    return np.array([sighting.at, sighting.down, sighting.across], float)


def sighting_at(place: Array, odds: Array) -> Sighting:
    """`odds` has the chance of each of the `KNOWN` cards."""
    at, down, across = ((x, y) for x, y in place.tolist())
    likely = np.argsort(-odds, kind="stable")[: max(1, (odds >= LEAST_ODDS).sum())]
    return Sighting({KNOWN[n]: float(odds[n]) for n in likely}, at, down, across)


def pool(sightings: Sequence[Sighting]) -> list[Sighting]:
    """One sighting a physical card, at its clearest index."""
    return [together(indices) for indices in by_card(sightings)]


def by_card(sightings: Sequence[Sighting]) -> list[list[Sighting]]:
    """The indices of each physical card."""
    jokers = _jokers([sighting for sighting in sightings if sighting.card == BENNY])
    sightings = [sighting for sighting in sightings if sighting.card != BENNY]
    misfits = {
        (a, b): misfit
        for a, b in combinations(range(len(sightings)), 2)
        if _agreement(sightings[a], sightings[b]) > 0.08
        and (misfit := _misfit(sightings[a], sightings[b])) < 3
    }
    cards = {n: [n] for n in range(len(sightings))}
    for a, b in sorted(misfits, key=lambda p: misfits[p] - _agreement(sightings[p[0]], sightings[p[1]])):
        joined = sorted({*cards[a], *cards[b]})
        if _are_corners([sightings[n] for n in joined]):
            cards.update(dict.fromkeys(joined, joined))
    distinct = [card for first, card in cards.items() if first == card[0]]
    groups = [[sightings[n] for n in card] for card in distinct]
    framed, groups = [group for group in groups if len(group) > 1], groups + jokers
    lone = [group[0] for group in groups if len(group) == 1]
    false = [each for each in lone if _is_artwork(each, framed) or _is_misread_corner(each, lone)]
    return [group for group in groups if group[0] not in false]


def _is_misread_corner(lone: Sighting, others: list[Sighting]) -> bool:
    """Whether it is doubtful, and lies just where a sure card of its suit lacks its opposite corner."""
    return lone.confidence < 0.85 and any(
        other.confidence > 0.95
        and other.card.suit is lone.card.suit
        and _facing(other, lone) < 0
        and _misfit(other, lone) < 2
        for other in others
    )


def _jokers(marks: list[Sighting]) -> list[list[Sighting]]:
    """A joker's marks may be anywhere on it, and any way round. All within a card's reach are one joker's."""
    groups: list[list[Sighting]] = []
    for mark in sorted(marks, key=lambda mark: -mark.confidence):
        near = (
            group for group in groups if math.dist(mark.at, group[0].at) < 8 * max(mark.size, group[0].size)
        )
        if group := next(near, None):
            group.append(mark)
        else:
            groups.append([mark])
    return [[mark for mark in group if mark.confidence > 0.5] or group[:1] for group in groups]


def _is_artwork(lone: Sighting, cards: list[list[Sighting]]) -> bool:
    """Whether it is doubtful, and lies between the corners of another card: a king's head by his pip, say."""
    if sum(lone.odds.values()) > 0.95:
        return False
    for corners in cards:
        downs, acrosses = _on_card(corners, [each.place - lone.place for each in corners])
        if min(downs) < 0.3 and max(downs) > -0.3 and min(acrosses) < 0 < max(acrosses):
            return True
    return False


def _agreement(one: Sighting, other: Sighting) -> float:
    """The chance that two indices are of the same card, given that both are indices."""
    same = sum(odds * other.odds.get(card, 0) for card, odds in one.odds.items())
    return same / sum(one.odds.values()) / sum(other.odds.values())


def _facing(one: Sighting, other: Sighting) -> int:
    """Gives 1 if two indices are the same way up, and otherwise -1."""
    return 1 if one.down[0] * other.down[0] + one.down[1] * other.down[1] > 0 else -1


def _on_card(corners: Sequence[Sighting], steps: Sequence[complex]) -> tuple[list[float], list[float]]:
    """How far down and across some steps in the picture go, in index heights of a card."""
    down = sum(_facing(corners[0], each) * complex(*each.down) for each in corners) / len(corners)
    across = sum(_facing(corners[0], each) * complex(*each.across) for each in corners) / len(corners)
    area = (across.conjugate() * down).imag or 1e-9
    return (
        [(across.conjugate() * step).imag / area for step in steps],
        [(step.conjugate() * down).imag / area for step in steps],
    )


def _misfit(one: Sighting, other: Sighting) -> float:
    """How unlike two corners of one card two indices are. Under 3 is possible."""
    facing = _facing(one, other)
    gaps = (
        complex(*a) - facing * complex(*b) for a, b in ((one.down, other.down), (one.across, other.across))
    )
    (down, *slips), (across, *slides) = _on_card((one, other), (other.place - one.place, *gaps))
    unlike = max(map(abs, slips + slides)) / 0.3
    # In index heights: the next corner along, the one below, or the opposite one.
    if facing > 0:
        astray = max(abs(down) / 0.3, abs(abs(across) - 2.7) / 0.6) + 0.5
    elif down < 0.9:
        return math.inf
    else:
        shape = abs(across) / down
        astray = max(abs(down - 3.5) / 1.0, min(shape / 0.1 + 0.5, abs(shape - 0.85) / 0.2))
    return max(unlike, astray)


def _are_corners(indices: Sequence[Sighting]) -> bool:
    """Whether indices that fit in pairs also lie at different corners of one rectangle."""
    if len(indices) == 2:
        return True
    shares = [
        [(each - min(way)) / (max(way) - min(way) + 1e-6) for each in way]
        for way in _on_card(indices, [each.place for each in indices])
    ]
    corners = {(round(down), round(across)) for down, across in zip(*shares, strict=True)}
    return len(corners) == len(indices) and all(abs(each - 0.5) > 0.2 for way in shares for each in way)


def together(indices: list[Sighting]) -> Sighting:
    """What the indices of one card say together, at the place of the clearest."""
    best = max(indices, key=lambda index: index.confidence)
    if len(indices) == 1:
        return best
    odds = np.array([[index.odds.get(card, LEAST_ODDS / 10) for card in KNOWN] for index in indices])
    absent = (1 - odds.sum(1, keepdims=True)).clip(0)
    # The corners share their print, light and focus, so are not quite independent witnesses.
    weight = len(indices) ** -0.4
    joint = (odds + absent / len(KNOWN)).prod(axis=0) ** weight
    return sighting_at(place_of(best), joint / joint.sum() * (1 - absent.prod() ** weight))
