"""Whether a game could have ended on a score. A slip of the pen often gives one that it could not."""

import math
from functools import lru_cache
from itertools import product
from operator import sub

from companion.euchre import events as ev
from companion.euchre.contract import Contract
from companion.euchre.rules import Defence, Outcome, Rules
from companion.euchre.score import Score
from companion.evening.evening import Evening, Place

_MOST_SCORES = 5000
"""A game that may have passed through more scores than this is not traced hand by hand."""

_Points = tuple[int, ...]
"""By side."""


def doubt_of(evening: Evening, place: Place, score: Score) -> str | None:
    """Says why this table's game cannot have ended on this score."""
    return doubt(evening.start(place).rules, score, timed=bool(evening.minutes))


def doubt(rules: Rules, score: Score, *, timed: bool = False) -> str | None:
    """Says why no game under these rules ends on this score. A `timed` game may stop at any hand.

    It leaves out penalties that take points away, which are rare enough to ask about.
    """
    points = tuple(score[side] for side in rules.seating.sides)
    won, target = rules.is_won(score), rules.target
    if min(points) < 0:
        return "Only a penalty takes a score below zero."
    if target and not (won or timed or rules.hands):
        if max(points) < target:
            return f"A game goes to {target}, and nobody has that many."
        return (
            "A game is won by two points." if rules.win_by_two else "Play goes on while the score is level."
        )
    if math.prod(each + 1 for each in points) > _MOST_SCORES:
        return f"A game ends as soon as it reaches {target}." if target and max(points) > 2 * target else None
    hands = _hands(rules, points)
    if not hands:
        return f"A game ends as soon as it reaches {target}." if won else "No hands add up to that."
    if rules.hands and min(hands) > rules.hands:
        return f"That is more points than {_count(rules.hands)} can give."
    if rules.hands and rules.hands not in hands and not (won or timed):
        if max(hands) < rules.hands:
            return f"Every hand scores, so that is too few points for {_count(rules.hands)}."
        return f"That score cannot come from {_count(rules.hands)}."
    return None


def _count(hands: int) -> str:
    return f"{hands} hand{'s' * (hands != 1)}"


def _hands(rules: Rules, end: _Points) -> set[int]:
    """Gives each number of hands that can lead to these points, with the game not won on the way."""
    going_on: dict[_Points, set[int]] = {}
    for points in product(*(range(each + 1) for each in end)):
        before = (going_on.get(tuple(map(sub, points, gain)), ()) for gain in _gains(rules))
        counts = {count + 1 for each in before for count in each} if any(points) else {0}
        if not rules.is_won(Score.of(dict(zip(rules.seating.sides, points, strict=True)))):
            going_on[points] = counts
    return counts


@lru_cache(maxsize=8)
def _gains(rules: Rules) -> frozenset[_Points]:
    """Gives all that one hand can add to the score."""
    seating, gains = rules.seating, []
    for maker, alone in product(seating.seats, {False, seating.partnered}):
        for challenger in {None, maker.left if alone and rules.challenge is not Defence.OFF else None}:
            contract = Contract(rules, maker, None, ev.Call(maker, rules.trumps[0], alone), challenger)
            gains += [*map(contract.worth, Outcome), *map(contract.penalty, seating.seats)]
    return frozenset(tuple(gain[side] for side in seating.sides) for gain in gains if min(gain.by_seat) >= 0)
