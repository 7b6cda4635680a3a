"""The three movements, tables of three, kept players, and people who come and go."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from companion.errors import InputError
from companion.evening.lineup import Lineup, meetings, partnerships
from companion.evening.movements import Custom, Movement, mended, seat

WINNERS, COUPLES = Custom(Movement.WINNERS), Custom(Movement.COUPLES)


def company(size):
    return [f"p{number}" for number in range(size)]


def lineup(tables, out=""):
    return Lineup(tuple(map(tuple, tables.split())), tuple(out))


def luck(lineup, rng):
    """Each player's points in a round, with no tie."""
    points = {}
    for table in lineup.tables:
        scores = rng.sample(range(11), 2) * 2 if len(table) == 4 else rng.sample(range(11), 3)
        points |= dict(zip(table, scores, strict=True))
    return points


def night(custom, here, count, seed=0):
    rng, rounds = Random(seed), []
    while len(rounds) < count:
        rounds += seat(custom, here, count - len(rounds), rounds, rounds and luck(rounds[-1], rng), seed)
    return rounds


def table_of(player, lineup):
    return next((number for number, table in enumerate(lineup.tables) if player in table), None)


def spread(counts, here):
    return max(counts[each] for each in here) - min(counts[each] for each in here)


def test_winners_move_up_and_split_and_the_head_tables_losers_go_to_the_foot():
    first = lineup("abcd efgh ijkl")
    (second,) = seat(WINNERS, first.playing, 5, [first], dict.fromkeys("acfhik", 10))
    assert [set(table) for table in second.tables] == [set("acfh"), set("egik"), set("jlbd")]
    assert not partnerships([first]) & partnerships([second])


def test_a_tie_moves_one_side_up_by_lot():
    first = lineup("abcd efgh")
    heads = {
        frozenset(seat(WINNERS, "abcdefgh", 1, [first], {"a": 1, "c": 1}, n)[0].tables[0]) for n in range(9)
    }
    assert heads == {frozenset("aceg"), frozenset("acfh")}


def test_an_opponent_moves_up_in_place_of_a_kept_winner():
    first = lineup("abcd efgh ijkl")
    custom = Custom(Movement.WINNERS, kept={"f": 1})
    (second,) = seat(custom, first.playing, 1, [first], dict.fromkeys("acfhik", 10))
    assert second.tables[1][1] == "f", "in the same chair"
    assert set(second.tables[0]) in (set("ache"), set("achg"))


def test_whoever_sat_out_comes_in_for_the_losers_at_the_foot():
    first = lineup("abcd efgh", "xy")
    (second,) = seat(WINNERS, "abcdefghxy", 1, [first], dict.fromkeys("aceg", 10))
    assert [set(each) for each in (*second.tables, second.out)] == [set("aceg"), set("bdxy"), set("fh")]


@pytest.mark.parametrize("size", [4, 5, 7, 10, 26, 64])
def test_with_winners_moving_up_sit_outs_go_by_turn_and_partners_always_split(size):
    rounds = night(WINNERS, here := company(size), 12)
    for count in range(1, 13):
        assert spread(Counter(each for one in rounds[:count] for each in one.out), here) <= 1
    assert not any(partnerships([one]) & partnerships([other]) for one, other in pairwise(rounds))


@pytest.mark.parametrize("couples", [2, 3, 4, 5, 6, 9, 32])
def test_couples_meet_each_other_once(couples):
    here = company(2 * couples)
    rounds = night(COUPLES, here, couples - 1 + couples % 2)
    assert partnerships(rounds).keys() == set(map(frozenset, zip(here[::2], here[1::2], strict=True)))
    assert {meetings(rounds)[frozenset(pair)] for pair in combinations(here[::2], 2)} == {1}


def test_a_late_couple_meets_new_opponents_and_two_whose_partners_left_pair_up():
    here = company(14)
    custom = Custom(Movement.COUPLES, couples=list(zip(here[::2], here[1::2], strict=True)))
    rounds = seat(custom, here[:12], 2)
    rounds += seat(custom, here, 3, rounds)
    assert max(meetings(rounds)[frozenset(pair)] for pair in combinations(here[::2], 2)) == 1
    assert "p12" in rounds[2].playing
    (last,) = seat(custom, [each for each in here if each not in ("p0", "p3")], 1, rounds)
    assert frozenset(("p1", "p2")) in partnerships([last])


@pytest.mark.parametrize("movement", [Movement.CHART, Movement.WINNERS])
@pytest.mark.parametrize(("size", "threes"), [(5, 0), (6, 2), (7, 1), (9, 3), (12, 0), (13, 3), (26, 2)])
def test_tables_of_three_leave_nobody_out(movement, size, threes):
    rounds = night(Custom(movement, threes=True), here := company(size), 5)
    for each in rounds:
        assert [len(table) for table in each.tables] == [4] * ((size - 3 * threes) // 4) + [3] * threes
        assert len(each.out) == (size == 5)
    if movement is Movement.CHART:
        at_threes = Counter(
            each for one in rounds for table in one.tables if len(table) == 3 for each in table
        )
        assert spread(at_threes, here) <= 1
        assert set(partnerships(rounds).values()) <= {1}


def test_a_chart_with_kept_players_still_has_new_partners():
    rounds = night(Custom(kept={"p0": 0, "p1": 2}), company(16), 6)
    assert set(partnerships(rounds).values()) == {1}
    assert len({each.tables[0].index("p0") for each in rounds}) == 1, "always the same chair"


@pytest.mark.parametrize("seed", range(30))
def test_however_people_come_and_go_each_has_one_place_and_the_kept_keep_their_tables(seed):
    rng, movement = Random(seed), list(Movement)[seed % 3]
    everyone = company(rng.randint(12, 30))
    kept = {"p0": 0, "p2": 1, "p4": rng.randrange(2)}
    couples = list(zip(everyone[::2], everyone[1::2], strict=False))
    custom, rounds = Custom(movement, rng.random() < 0.5, couples, kept), []
    for _ in range(5):
        here = everyone[:8] + [each for each in everyone[8:] if rng.random() < 0.8]
        rounds += seat(custom, here, 1, rounds, rounds and luck(rounds[-1], rng), seed)
        assert sorted([*rounds[-1].playing, *rounds[-1].out]) == sorted(here)
        assert len(rounds[-1].out) < 4
        assert all(table_of(each, rounds[-1]) in (table, None) for each, table in kept.items())


def test_everyone_gets_a_turn_at_the_tablet():
    assert len({each for one in night(Custom(), company(12), 8) for each in one.tables[0]}) == 12


@pytest.mark.parametrize("size", [3, 65])
def test_too_few_or_too_many_are_refused(size):
    with pytest.raises(InputError, match=f"4 to 64 players, not {size}"):
        seat(Custom(), company(size), 1)


@pytest.mark.parametrize(
    ("custom", "before", "here", "settled", "after"),
    [
        (Custom(), lineup("abcd efgh"), "abcdefghx", (), lineup("abcd efgh", "x")),
        (Custom(), lineup("abcd efgh"), "abcdefghwxyz", (0, 1), lineup("abcd efgh wxyz")),
        (Custom(), lineup("abcd", "xyz"), "abcdxyzw", (), lineup("abcd xyzw")),
        (Custom(), lineup("abcd efgh", "x"), "abcdeghx", (), lineup("abcd exgh")),
        (Custom(), lineup("abcd efgh", "x"), "abcdeghx", (1,), lineup("abcd efgh", "x")),
        (Custom(), lineup("abcd efgh ijkl mnop"), "abcdefgijklmnop", (), lineup("abcd mnop ijkl", "efg")),
        (Custom(threes=True), lineup("abcd efgh"), "abcdegh", (), lineup("abcd egh")),
        (Custom(threes=True), lineup("abcd efg"), "abcdefgx", (), lineup("abcd efgx")),
        (Custom(threes=True), lineup("abcd"), "abcdxyz", (), lineup("abcd xyz")),
        (COUPLES, lineup("abcd"), "abcdwxyz", (), lineup("abcd wyxz")),
    ],
    ids=[
        "one latecomer waits",
        "four have a new table",
        "one makes a table with three who were out",
        "whoever was out takes a leaver's chair",
        "a game that has begun is left alone",
        "a table breaks up",
        "or plays three-handed",
        "a latecomer makes a three a four",
        "three have a new table",
        "two couples have a new table",
    ],
)
def test_a_round_in_play_is_mended_and_not_reshuffled(custom, before, here, settled, after):
    assert mended(custom, before, here, settled) == after
