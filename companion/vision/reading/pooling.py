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
    places = [place_of(sighting) for sighting in sightings]
    misfits = {
        (a, b): misfit
        for a, b in combinations(range(len(sightings)), 2)
        if _agreement(sightings[a], sightings[b]) > 0.08 and (misfit := _misfit(places[a], places[b])) < 3
    }
    cards = {n: [n] for n in range(len(sightings))}
    for a, b in sorted(misfits, key=lambda p: misfits[p] - _agreement(sightings[p[0]], sightings[p[1]])):
        joined = sorted({*cards[a], *cards[b]})
        if _are_corners(np.array([places[n] for n in joined])):
            cards.update(dict.fromkeys(joined, joined))
    distinct = [card for first, card in cards.items() if first == card[0]]
    framed = [np.array([places[n] for n in card]) for card in distinct if len(card) > 1]
    groups = [*([sightings[n] for n in card] for card in distinct), *jokers]
    lone = [group[0] for group in groups if len(group) == 1]
    false = [each for each in lone if _is_artwork(each, framed) or _is_misread_corner(each, lone)]
    return [group for group in groups if group[0] not in false]


def _is_misread_corner(lone: Sighting, others: list[Sighting]) -> bool:
    """Whether it is doubtful, and lies just where a sure card of its suit lacks its opposite corner."""
    return lone.confidence < 0.85 and any(
        other.confidence > 0.95
        and other.card.suit is lone.card.suit
        and np.dot(other.down, lone.down) < 0
        and _misfit(place_of(other), place_of(lone)) < 2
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


def _is_artwork(lone: Sighting, cards: list[Array]) -> bool:
    """Whether it is doubtful, and lies between the corners of another card: a king's head by his pip, say."""
    if sum(lone.odds.values()) > 0.95:
        return False
    for corners in cards:
        axes = (corners[:, 1:] * np.sign(corners[:, 1] @ corners[0, 1])[:, None, None]).mean(0)
        spots = (corners[:, 0] - lone.at) @ np.linalg.pinv(axes)
        if (spots.min(0) < (0.3, 0)).all() and (spots.max(0) > (-0.3, 0)).all():
            return True
    return False


def _agreement(one: Sighting, other: Sighting) -> float:
    """The chance that two indices are of the same card, given that both are indices."""
    same = sum(odds * other.odds.get(card, 0) for card, odds in one.odds.items())
    return same / sum(one.odds.values()) / sum(other.odds.values())


def _misfit(one: Array, other: Array) -> float:
    """How unlike two corners of one card two places are. Under 3 is possible."""
    facing = 1 if one[1] @ other[1] > 0 else -1
    axes = (one[1:] + facing * other[1:]) / 2
    if abs(np.linalg.det(axes)) < 1:
        return np.inf
    inverse = np.linalg.inv(axes)
    unlike = np.abs((one[1:] - facing * other[1:]) @ inverse).max() / 0.3
    down, across = (other[0] - one[0]) @ inverse
    # In index heights: the next corner along, the one below, or the opposite one.
    if facing > 0:
        astray = max(abs(down) / 0.3, abs(abs(across) - 2.7) / 0.6) + 0.5
    elif down < 0.9:
        return np.inf
    else:
        shape = abs(across) / down
        astray = max(abs(down - 3.5) / 1.0, min(shape / 0.1 + 0.5, abs(shape - 0.85) / 0.2))
    return float(max(unlike, astray))


def _are_corners(places: Array) -> bool:
    """Whether places that fit in pairs also lie at different corners of one rectangle."""
    if len(places) == 2:
        return True
    facing = np.sign(places[:, 1] @ places[0, 1])
    spots = places[:, 0] @ np.linalg.pinv((places[:, 1:] * facing[:, None, None]).mean(0))
    spots = (spots - spots.min(0)) / (np.ptp(spots, axis=0) + 1e-6)
    corners = spots.round()
    return len(np.unique(corners, axis=0)) == len(places) and bool(np.abs(spots - corners).max() < 0.3)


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
