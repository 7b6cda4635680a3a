from fractions import Fraction

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.evening.evening import Evening, Place
from companion.evening.plan import Ranking
from companion.evening.standings import TallyCard, standings
from companion.records.evening_log import GameResult

EVERYONE = [Player(name, name.lower()) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")]
OUTCOMES = {"1": Outcome.MADE, "5": Outcome.MARCH, "x": Outcome.EUCHRED}


def evening_of(*games, size=5, **plan):
    """Each game is four players' numbers, as "0123", and the two scores."""
    evening = Evening().planned(**plan).attended(EVERYONE[:size])
    for number, (seats, *score) in enumerate(games):
        evening = evening.seated(number, [[EVERYONE[int(each)] for each in seats]])
        evening = evening.scored(Place(number), GameResult(Score(*score)))
    return evening


def play(game, hands):
    """Plays hands such as "N1 Ex S5!": the maker, how it went, and ! for alone."""
    for hand in hands.split():
        game = game.then(ev.Call(Seat(hand[0]), Suit.HEARTS, "!" in hand)).then(ev.Result(OUTCOMES[hand[1]]))
    return game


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
    evening = evening_of(size=4, rules=Rules(target=None, hands=4)).seated(0, [EVERYONE[:4]])
    game = play(Game().then(evening.start(Place(0))), "N5!").then(
        ev.Substitute(Seat.NORTH, Player("Zed", "z"))
    )
    assert cards(evening.played(Place(0), game))["Ann"] == TallyCard(), "a game counts once it is over"
    tally = cards(evening.played(Place(0), play(game, "Ex W1 S1")))
    assert tally["Ann"] == TallyCard(Fraction(1, 4), Fraction(1, 4), 4, 0, loners=1, best=4)
    assert tally["Zed"] == TallyCard(Fraction(3, 4), Fraction(3, 4), 3, 1, euchres=1, best=3)
    assert tally["Cy"] == TallyCard(1, 1, 7, 1, euchres=1, best=7)


@pytest.mark.parametrize("hands", ["", "N1 W1"])
def test_points_set_by_hand_count(hands):
    evening = evening_of(size=4).seated(0, [EVERYONE[:4]])
    game = play(Game().then(evening.start(Place(0))), hands).then(ev.SetScore(Score(10, 6)))
    assert cards(evening.played(Place(0), game))["Ann"] == TallyCard(1, 1, 10, 6, best=10)


def test_by_total_points_every_game_adds_and_none_is_too_few():
    evening = evening_of(*[("0123", 10, 5)] * 2, ("0123", 10, 4), ("4123", 13, 0), ranking=Ranking.TOTAL)
    assert order(evening) == [(1, "Cy"), (2, "Ann"), (3, "Bo"), (3, "Di"), (5, "Ed")]
    assert not any(line.too_few for line in standings(evening))


def test_at_a_table_of_three_each_scores_alone():
    evening = (
        evening_of().seated(0, [EVERYONE[:3]]).scored(Place(0), GameResult(Score(by_seat=(4, 10, 7, 0))))
    )
    tally = cards(evening)
    assert [(tally[name].wins, tally[name].points, tally[name].against) for name in ("Ann", "Bo", "Cy")] == [
        (0, 4, 10),
        (1, 10, 7),
        (0, 7, 10),
    ]
