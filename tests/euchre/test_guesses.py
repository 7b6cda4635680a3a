"""A hand whose call nobody tapped is scored from the camera's guess, which is never taken for a fact."""

from dataclasses import replace

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.rules import Accuse, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.egn.reader import parse_egn
from companion.records.egn.writer import write_egn
from companion.records.summary import describe, summarize
from companion.review.game import GameReview
from tests.euchre.playing import CLEAN, CLUBS, HEARTS, RENEGE, E, N, S, W, begin, north_takes, watched

NS, EW = Team
CALLS = ev.Call(N, HEARTS), ev.Call(E, HEARTS)


def sees(game, account, hand=1, **guessed):
    return game.then(replace(account, **{"trump": HEARTS, "calls": CALLS} | guessed), hand, tapped=False)


def taking(tricks, *events):
    """The camera's account of a hand of hearts in which North takes so many tricks."""
    played = north_takes(begin(*(events or CALLS[:1])), tricks).hands[0]
    return ev.Watched(tricks=played.tricks, stage=ev.Seen.OVER)


def test_the_likelier_makers_are_scored_at_once_and_the_other_team_is_one_tap_away():
    game = sees(begin(), watched(CLEAN))
    assert (game.score, game.hand.number, game.undecided) == (Score(1, 0), 2, ())
    assert game.hands[0].guess.answers == (ev.Makers(NS), ev.Makers(EW))
    game = game.tap(ev.Makers(EW), 1)
    assert (game.score, game.guesses) == (Score(2, 0), ())
    assert game.tap(ev.Undo()).guesses[0].number == 1


def test_a_sweep_or_a_loner_brings_no_question():
    swept = sees(begin(), taking(5))
    assert (swept.score, swept.guesses) == (Score(2, 0), ())
    loner = ev.Call(N, HEARTS, alone=True)
    alone = sees(begin(), taking(4, loner), calls=(loner,))
    assert (alone.score, alone.guesses, alone.hands[0].out) == (Score(1, 0), (), {S})


def test_when_two_play_alone_the_table_is_asked_which_was_the_loner():
    loner = ev.Call(N, HEARTS, alone=True)
    game = sees(begin(), taking(4, loner, ev.Challenge(E)), calls=(loner,), challenger=E)
    assert (game.score, len(game.guesses)) == (Score(1, 0), 1)
    hand = game.tap(ev.Makers(EW), 1).hands[0]
    assert (hand.loner, hand.challenger, hand.points) == (E, N, Score(4, 0))


def test_no_win_is_announced_until_every_guess_is_confirmed():
    game = sees(sees(begin(target=2), watched(CLEAN)).then(ev.Deal(N)), watched(CLEAN), 2)
    assert (game.reached_end, game.winner, len(game.guesses)) == (True, None, 2)
    for hand in game.guesses:
        assert not game.over
        game = game.tap(hand.guess.answers[0], hand.number)
    assert game.winner is NS


def test_a_tapped_call_outranks_the_guess():
    hand = sees(begin(), watched(CLEAN)).tap(ev.Call(W, HEARTS), 1).hands[0]
    assert (hand.contract.maker, hand.guess, hand.trump_inferred) == (W, None, False)


def test_a_guessed_maker_is_marked_and_stays_out_of_the_review():
    game = sees(begin(), watched(CLEAN))
    assert "North or South probably called hearts" in describe(game)
    assert summarize(game)["hands"][0]["guessed"] == ["call"]
    for each in (game, game.tap(ev.Makers(NS), 1)):
        assert (each.hands[0].call, GameReview(each).hands) == (None, {})


@pytest.mark.parametrize("referee", [Accuse.AT_END, Accuse.AT_ONCE])
def test_a_renege_under_an_inferred_trump_first_asks_whether_that_was_trump(referee):
    game = sees(begin(referee=referee), watched(RENEGE, proven=((1, W),)))
    hand = game.hands[0]
    assert (hand.reneges, hand.accusation, hand.question.answers[0]) == ((), None, ev.Trumps(HEARTS))
    assert game.tap(ev.Trumps(HEARTS), 1).hands[0].accusation.seat is W


def test_nothing_is_asked_of_trump_when_the_camera_doubts_the_renege_or_the_table_has_no_referee():
    assert sees(begin(), watched(RENEGE)).undecided == ()
    assert sees(begin(referee=Accuse.NEVER), watched(RENEGE, proven=((1, W),))).undecided == ()


def test_a_hand_with_a_trump_and_no_guess_at_its_maker_is_not_scored_as_nothing():
    game = sees(begin(ev.Trumps(HEARTS)), watched(CLEAN), calls=())
    assert game.hands[0].question.answers == (ev.Makers(NS), ev.Makers(EW))
    assert game.tap(ev.Makers(EW), 1).score == Score(2, 0)


def test_reopening_an_earlier_hand_keeps_the_later_ones_that_nobody_tapped():
    game = sees(sees(begin(), taking(5)).then(ev.Deal(N)), taking(5), 2)
    game = game.tap(ev.Reopen(), 1)
    assert (game.score, game.hand.number, game.undecided[0].number) == (Score(2, 0), 3, 1)


def test_sure_winners_that_are_laid_down_count_as_a_claim_and_other_cards_bring_a_question():
    early = replace(account := taking(5), tricks=account.tricks[:3], laid_down=N)
    assert sees(begin(CALLS[0]), early, takes_rest=True).score == Score(2, 0)
    unsure = sees(begin(CALLS[0]), early)
    assert unsure.hands[0].question.answers == (ev.Result(Outcome.MADE), ev.Result(Outcome.MARCH))


def test_a_tap_that_is_sent_twice_acts_once_and_can_be_undone_by_name():
    stamp, call = ev.Stamp("a1", "Ann's phone"), ev.Call(S, CLUBS)
    game = begin(ev.Upcard(Card.parse("9C")), canadian_loner=True).tap(call, stamp=stamp)
    assert (game.tap(call, stamp=stamp), game.hand.loner) == (game, S)
    game = game.tap(ev.Undo(game.entry_of(stamp).id))
    assert game.tap(call, stamp=stamp).hand.call is None
    assert Game.of(game.entries).entry_of(stamp).stamp.author == "Ann's phone"


def test_an_export_keeps_a_guessed_hands_cards_and_points_and_names_no_maker():
    game = sees(begin(), watched(CLEAN)).tap(ev.Makers(EW), 1)
    read = parse_egn(write_egn(game)[0].encode()).game
    assert (read.score, read.hands[0].contract) == (game.score, None)
    assert [set(each.plays) for each in read.hands[0].tricks] == [
        set(each.plays) for each in game.hands[0].tricks
    ]
