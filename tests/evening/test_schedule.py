"""Fairness, for every size of company."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from companion.evening.charts import full_turn
from companion.evening.schedule import schedule

SIZES = range(4, 25)
"""Those that have a whist chart, and those between them."""


def partnerships(rounds):
    return Counter(frozenset(four[side::2]) for each in rounds for four in each.tables for side in (0, 1))


def oppositions(rounds, players):
    fours = [four for each in rounds for four in each.tables]
    met = Counter(frozenset((one, other)) for four in fours for one in four[::2] for other in four[1::2])
    return [met[frozenset(pair)] for pair in combinations(players, 2)]


def check_places(rounds, here):
    for tables, out in rounds:
        assert sorted([*out, *(each for four in tables for each in four)]) == sorted(here)
        assert len(out) == len(here) % 4


def check_sit_outs(rounds, players):
    """At whatever round the evening ends."""
    sat = dict.fromkeys(players, 0)
    for seating in rounds:
        sat = {each: times + (each in seating.out) for each, times in sat.items()}
        assert max(sat.values()) - min(sat.values()) <= 1


def could_pair_anew(players, met):
    if not players:
        return True
    one, *rest = players
    new = (other for other in rest if not met[frozenset((one, other))])
    return any(could_pair_anew([each for each in rest if each != other], met) for other in new)


@pytest.mark.parametrize(
    ("size", "whole"), [*((size, False) for size in (*SIZES, 26, 39, 64)), *((size, True) for size in SIZES)]
)
def test_a_steady_company_is_seated_fairly(size, whole):
    count = full_turn(size) if whole else min(full_turn(size), 6)
    rounds = schedule(range(size), count, seed=size)
    assert len(rounds) == count
    check_places(rounds, range(size))
    check_sit_outs(rounds, range(size))
    assert not any(set(one.out) & set(other.out) for one, other in pairwise(rounds))
    assert set(partnerships(rounds).values()) == {1}
    met = oppositions(rounds, range(size))
    if whole and size % 4 < 2:
        assert set(met) == {2}
    assert max(met) <= (4 if whole else 3 if size < 8 else 2 if size < 19 else 1)


@pytest.mark.parametrize("size", range(4, 10))
def test_partners_come_round_again_evenly(size):
    rounds = schedule(range(size), 2 * full_turn(size))
    check_sit_outs(rounds, range(size))
    assert max(partnerships(rounds).values()) == 2
    assert set(partnerships(rounds[: full_turn(size)]).values()) == {1}


@pytest.mark.parametrize("size", [4, 5, 6, 7, 9, 14, 24])
def test_people_come_late_and_leave_early(size):
    rng, here, rounds, steady = Random(size), list(range(size)), [], set(range(size))
    for late in (size, size + 1, size + 2):
        more = schedule(here, 3, rounds, seed=size)[:2]
        check_places(more, here)
        assert late - 1 not in more[0].out or late == size, "whoever arrives plays at once"
        for seating in more:
            met, playing = partnerships(rounds), [each for four in seating.tables for each in four]
            assert not (met & partnerships([seating])) or not could_pair_anew(playing, met)
            rounds.append(seating)
        if len(here) > 4 and (len(here) == 24 or rng.random() < 0.5):
            steady.discard(here.pop(rng.randrange(len(here))))
        here.append(late)
    check_sit_outs(rounds, steady)


def test_the_same_player_does_not_always_sit_out_first():
    assert len({schedule(range(9), 1, seed=seed)[0].out for seed in range(12)}) > 4
