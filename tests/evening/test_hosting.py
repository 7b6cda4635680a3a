"""What a host does to an evening, and how it ends."""

import pytest

from companion.euchre.game import Game
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening import hosting
from companion.evening.evening import Place
from companion.evening.lineup import partnerships
from companion.evening.movements import Movement
from companion.evening.plan import Plan, Ranking
from companion.evening.prizes import podium, side_prizes
from companion.records.evening_log import GameResult

EVERYONE = [Player(f"P{number}", f"id{number}") for number in range(16)]


def opened(size, length=4, **plan):
    return hosting.opened(Plan(started=1e9, length=length, **plan), EVERYONE[:size])


def scored(evening, *scores):
    """North and South win each table of the current round, unless the scores are given."""
    for place in evening.places(evening.current):
        evening = evening.scored(place, GameResult(Score(*(scores[place.table] if scores else (10, 5)))))
    return evening


def lineups(evening):
    return [each.lineup for each in evening.rounds]


@pytest.mark.parametrize("movement", Movement)
@pytest.mark.parametrize("this_round", [False, True])
def test_a_latecomer_never_moves_anyone_in_the_round_that_is_being_played(movement, this_round):
    before = hosting.advanced(scored(opened(10, movement=movement)))
    after = hosting.attended(before, EVERYONE[:12], this_round=this_round)
    assert lineups(after)[0] == lineups(before)[0]
    assert lineups(after)[1].tables[:2] == lineups(before)[1].tables
    assert len(lineups(after)[1].tables) == 2 + this_round
    assert set(lineups(hosting.advanced(scored(after)))[2].playing) == set(EVERYONE[:12])


def test_a_leaver_keeps_a_game_that_is_scored_and_has_no_later_one():
    before = scored(opened(9))
    leaver = before.sitting(Place(0, 1))[0]
    after = hosting.attended(before, [each for each in before.here if each != leaver], this_round=True)
    assert lineups(after)[0].tables == lineups(before)[0].tables
    assert not any(leaver in (*each.playing, *each.out) for each in lineups(after)[1:])


def test_winners_are_seated_a_round_at_a_time_and_again_after_a_correction():
    first = scored(opened(8, movement=Movement.WINNERS))
    assert (len(first.rounds), hosting.length(first)) == (1, 4)
    top, foot = lineups(first)[0].tables
    second = hosting.advanced(first)
    assert set(second.sitting(Place(1))) == {*top[::2], *foot[::2]}
    corrected = second.scored(Place(0, 1), GameResult(Score(5, 10)))
    assert lineups(corrected) == lineups(second)
    assert set(hosting.reseated(corrected).sitting(Place(1))) == {*top[::2], *foot[1::2]}


def test_a_change_of_plan_leaves_the_seating_alone_unless_it_bears_on_it():
    evening = opened(12)
    assert lineups(hosting.replanned(evening, minutes=20, ranking=Ranking.TOTAL)) == lineups(evening)
    assert lineups(hosting.replanned(evening, length=2)) == lineups(evening)[:2]
    longer = hosting.replanned(evening, length=6)
    assert lineups(longer)[:4] == lineups(evening)
    assert list(partnerships(lineups(longer)).values()) == [1] * 36
    assert lineups(hosting.replanned(evening, movement=Movement.WINNERS)) == lineups(evening)[:1]
    kept = hosting.replanned(evening, kept=((EVERYONE[0], 2),))
    assert lineups(kept)[0] == lineups(evening)[0]
    assert all(EVERYONE[0] in each.tables[2] for each in lineups(kept)[1:])


@pytest.mark.parametrize("movement", Movement)
def test_an_evening_that_ends_early_can_go_on_again(movement):
    over = hosting.ended(hosting.advanced(scored(opened(8, movement=movement))))
    assert (over.over, hosting.length(over), over.missing) == (True, 1, [])
    again = hosting.extended(over)
    assert (again.over, again.current, hosting.length(again)) == (False, 1, 2)
    assert hosting.advanced(scored(again)).over


def test_a_series_goes_on_until_one_side_has_won():
    evening = opened(4, best_of=3, couples=((EVERYONE[0], EVERYONE[3]),))
    for score in (10, 2), (5, 5), (3, 10), (10, 9):
        assert not evening.over
        evening = hosting.advanced(scored(evening, score))
    assert evening.over
    assert [(step.place, {line.player.name for line in step.lines}) for step in podium(evening)] == [
        (1, {"P0", "P3"}),
        (2, {"P1", "P2"}),
    ]


def test_nobody_wins_while_a_score_is_missing():
    evening = hosting.ended(opened(8).scored(Place(0, 0), GameResult(Score(10, 2))))
    assert podium(evening) == side_prizes(evening) == []
    assert podium(hosting.abandoned(evening, Place(0, 1)))[0].lines[0].card.points == 10
    assert podium(evening.scored(Place(0, 1), GameResult(Score(12, 1))))[0].lines[0].card.points == 12


def test_a_whole_round_that_was_never_played_drops_out():
    evening = hosting.advanced(hosting.advanced(scored(opened(4, 3))))
    shorter = hosting.abandoned(evening, Place(1))
    assert lineups(shorter) == lineups(evening)[::2]
    assert (shorter.current, hosting.length(shorter)) == (1, 2)


def test_the_side_prizes():
    evening = opened(9, 1)
    top, foot = lineups(evening)[0].tables
    evening = evening.scored(Place(0), GameResult(Score(10, 7), (0, 1, 0, 0), Score(2, 0)))
    evening = hosting.advanced(evening.scored(Place(0, 1), GameResult(Score(3, 12))))
    assert [(title, count, set(players)) for title, count, players in side_prizes(evening)] == [
        ("Most loners", 1, {top[1]}),
        ("Most euchres", 2, set(top[::2])),
        ("Highest game", 12, set(foot[1::2])),
        ("Lowest total", 3, set(foot[::2])),
    ]
    assert [step.place for step in podium(evening)] == [1, 3]


def test_ending_drops_a_round_that_was_only_dealt():
    evening = hosting.advanced(scored(opened(8)))
    over = hosting.ended(evening.played(Place(1), Game().then(evening.start(Place(1))), 1))
    assert (len(over.rounds), over.missing) == (1, [])


def test_couples_stay_together_whoever_else_comes_and_goes():
    evening = opened(12, 6, movement=Movement.COUPLES)
    for here in (EVERYONE[:3] + EVERYONE[4:13], EVERYONE[1:3] + EVERYONE[4:13]):
        evening = hosting.advanced(hosting.attended(scored(evening), here, this_round=False))
    assert {frozenset(each) for each in evening.couples} >= {
        frozenset((EVERYONE[2], EVERYONE[12])),
        frozenset(EVERYONE[4:6]),
    }
    assert set(partnerships(lineups(evening)[2:])) == set(map(frozenset, evening.couples))
