from dataclasses import replace
from fractions import Fraction

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.evening.evening import Evening, Place, Ranking, Result
from companion.evening.standings import Card, standings
from tests.evening.club import company, evening_of, play


def order(evening):
    return [(line.rank, line.player.name) for line in standings(evening)]


def cards(evening):
    return {line.player.name: line.card for line in standings(evening)}


def test_sitting_out_costs_nothing():
    evening = evening_of(("0123", 10, 8), ("4103", 9, 10))
    # Bo and Di have 18 points from two games, Cy 10 from one, Ann 19 from two and Ed 9 from one.
    assert order(evening) == [(1, "Cy"), (2, "Ann"), (3, "Bo"), (3, "Di"), (5, "Ed")]


def test_by_wins_a_tie_is_half_and_points_break_ties():
    evening = evening_of(("0123", 5, 4), ("0213", 9, 9), ("0132", 1, 12), size=4, ranking=Ranking.WINS)
    won = [(line.player.name, line.card.wins) for line in standings(evening)]
    assert won == [("Cy", 2.5), ("Bo", 1.5), ("Ann", 1.5), ("Di", 0.5)]


def test_the_last_tiebreak_is_fewest_points_against():
    best = order(evening_of(("0123", 10, 8), ("4567", 10, 2), size=8))[:4]
    assert best == [(1, "Ed"), (1, "Gus"), (3, "Ann"), (3, "Cy")]


def test_one_lucky_game_does_not_win_the_evening():
    lines = standings(evening_of(*[("0123", 10, 5)] * 3, ("4123", 13, 0)))
    assert (lines[-1].player.name, lines[-1].too_few) == ("Ed", True)


def test_a_substitute_is_credited_only_with_the_hands_played():
    evening = Evening(players=company(4), best_of=3, rules=Rules(target=None, hands=4)).seated(1)
    game = play(Game().then(evening.start(Place(0))), "N5!").then(
        ev.Substitute(Seat.NORTH, Player("Zed", "z"))
    )
    assert cards(evening.played(Place(0), game))["Ann"] == Card(), "a game counts once it is over"
    tally = cards(evening.played(Place(0), play(game, "Ex W1 S1")))
    assert tally["Ann"] == Card(Fraction(1, 4), Fraction(1, 4), 4, 0, loners=1)
    assert tally["Zed"] == Card(Fraction(3, 4), Fraction(3, 4), 3, 1, euchres=1)
    assert tally["Cy"] == Card(1, 1, 7, 1, euchres=1)


@pytest.mark.parametrize("hands", ["", "N1 W1"])
def test_points_set_by_hand_count(hands):
    evening = Evening(players=company(4), best_of=3).seated(1)
    game = play(Game().then(evening.start(Place(0))), hands).then(ev.SetScore(Score(10, 6)))
    assert cards(evening.played(Place(0), game))["Ann"] == Card(1, 1, 10, 6)


def test_a_series_ends_with_a_majority_and_a_tie_is_played_again():
    evening = Evening(players=company(4), best_of=3).seated(1)
    for score in (Score(10, 2), Score(5, 5), Score(3, 10), Score(10, 9)):
        assert not evening.over
        evening = evening.scored(Place(evening.current), Result(score)).advanced()
    assert (evening.over, evening.series, len(evening.rounds)) == (True, Score(2, 1), 4)
    assert evening.scored(Place(3), Result(Score(9, 9))).goes_on


def test_whoever_really_sat_down_is_credited_and_takes_the_turn():
    evening = Evening(players=company(5)).seated(5)
    evening = evening.scored(Place(0), Result(Score(10, 0))).advanced()
    (out,), north = evening.rounds[1].out, evening.table(Place(1)).seats[0]
    start, other = evening.start(Place(1)), evening.players[out]
    start = replace(start, names=(other.name, *start.names[1:]), ids=(other.id, *start.ids[1:]))
    evening = evening.played(Place(1), Game().then(start))
    assert evening.rounds[1].out == (north,)
    assert evening.rounds[2].out != (north,)


def test_a_round_that_has_begun_keeps_its_seating():
    evening = Evening(players=company(8)).seated(4).scored(Place(0, 1), Result(Score(4, 5)))
    later = evening.attended(company(9)[1:])
    assert later.rounds[0] == evening.rounds[0]
    assert {each for table in later.rounds[1].tables for each in table.seats} == set(range(1, 9))
    with pytest.raises(InputError, match="4 to 24 players, not 3"):
        evening.attended(company(3))
