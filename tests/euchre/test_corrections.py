"""Saying a thing again corrects it, and undo takes back the last thing done."""

import random

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team
from tests.euchre.playing import (
    CLEAN,
    CLUBS,
    HEARTS,
    RENEGE,
    E,
    N,
    S,
    W,
    begin,
    cards,
    play,
    random_game,
    say,
    tap,
    watched,
)
from tests.records.tapping import random_taps

MADE, MARCH, EUCHRED = map(ev.Result, Outcome)
CALL, LONER, UNDO = ev.Call(N, HEARTS), ev.Call(N, HEARTS, alone=True), ev.Undo()


def sees(game, account, hand=1):
    return game.then(account, hand, tapped=False)


def test_correcting_an_earlier_hand_recomputes_all_after_it():
    game = begin(CALL, MADE, CALL, MARCH).then(ev.Call(E, HEARTS), 1).then(ev.Deal(W), 1)
    assert game.scores[:2] == (Score(0, 1), Score(2, 1))
    assert [hand.dealer for hand in game.hands] == [W, N, E]


def test_correcting_trump_changes_who_won_the_tricks():
    game = play(begin(CALL), CLEAN).then(ev.Call(N, CLUBS), 1)
    assert game.hands[0].winners[:2] == (E, E)


def test_correcting_a_misread_card_clears_a_renege():
    game = play(begin(CALL), RENEGE).then(ev.Played(3, W, Card.parse("KD")), 1)
    assert (game.hands[0].reneges, game.undecided) == ((), ())


def test_a_card_cannot_be_entered_twice():
    with pytest.raises(InputError, match="East played the ace of clubs in trick 1"):
        play(begin(CALL), "AC AC")


def test_what_no_longer_fits_is_set_aside_and_not_lost():
    game = begin(LONER, ev.Challenge(E), EUCHRED).then(CALL, 1)
    assert (game.hands[0].challenger, game.score) == (None, Score(0, 2))
    assert game.then(UNDO).score == Score(0, 4)


def test_a_correction_can_end_the_game_sooner_or_reopen_it():
    game = begin(CALL, MADE, CALL, EUCHRED, target=4).then(LONER, 1).then(MARCH, 1)
    assert (game.winner, len(game.hands)) == (Team.NS, 1)
    game = game.then(MADE, 1)
    assert (game.over, game.score) == (False, Score(1, 2))


def test_play_after_the_end_leaves_the_winning_hand_alone():
    game = begin(CALL, MARCH, ev.Call(E, CLUBS), MADE, target=2)
    assert (game.winner, game.score, game.hands[0].call) == (Team.NS, Score(2, 0), CALL)
    assert game.then(ev.Start(Rules(target=10))).score == Score(2, 1)


def test_a_call_corrects_a_pass_out():
    game = begin(ev.PassOut()).then(CALL, 1)
    assert (game.hand.number, game.hand.call) == (1, CALL)


def test_a_score_set_by_hand_is_a_line_of_its_own_and_later_corrections_still_count():
    game = tap(begin(), CALL, MADE, CALL, ev.SetScore(Score(5, 7)), ev.SetScore(Score(6, 7)), MADE)
    assert (game.score, game.adjustments) == (Score(7, 7), {2: (Score(5, 7), Score(6, 7))})
    assert game.then(EUCHRED, 1).score == Score(6, 9)


def test_a_score_that_the_first_release_stored_still_holds_whatever_came_before():
    game = begin(CALL, MADE, ev.SetScore(Score(6, 7)))
    assert game.then(EUCHRED, 1).score == Score(6, 7)


def test_setting_the_score_can_win_a_game_or_reopen_one():
    assert begin(CALL, MADE, ev.SetScore(Score(3, 10))).winner is Team.EW
    game = begin(CALL, MARCH, ev.SetScore(Score(1, 0)), target=2)
    assert (game.over, game.hand.number, game.score) == (False, 2, Score(1, 0))


def test_a_hand_that_does_not_exist_cannot_be_corrected():
    with pytest.raises(InputError, match="no hand 3"):
        begin().then(CALL, 3)


@pytest.mark.parametrize("names", [("Ann",), ("x" * 65, "", "", ""), ("A\nB", "", "", ""), ("\ud800",) * 4])
def test_names_that_cannot_be_shown_are_refused(names):
    with pytest.raises(InputError):
        ev.Start(names=names)


# Undo


def test_undo_takes_back_taps_one_by_one_and_says_which():
    game = begin(ev.Deal(W), CALL, MARCH)
    assert game.last_step.event == MARCH
    game = game.then(UNDO)
    assert (game.score, game.hand.call, game.last_step.event) == (Score(), CALL, CALL)
    game = game.then(UNDO)
    assert (game.hand.call, game.hand.dealer, game.last_step) == (None, W, None)
    with pytest.raises(InputError, match="nothing to undo"):
        game.then(UNDO)


def test_undo_is_one_more_entry_and_can_name_any_earlier_one():
    game = begin(ev.SetScore(Score(5, 5)), CALL, MADE).then(ev.Undo(2))
    assert (game.score, len(game.entries)) == (Score(1, 0), 5)
    with pytest.raises(InputError, match="no entry 2"):
        game.then(ev.Undo(2))


def test_undoing_a_ruling_raises_the_renege_again():
    game = play(begin(CALL), RENEGE).then(ev.Ruling(W, 1, upheld=True), 1).then(UNDO)
    assert (game.score, game.hands[0].accusation.seat) == (Score(1, 0), W)


def test_reopening_a_hand_can_be_undone():
    game = begin(CALL, MARCH).then(ev.Reopen(), 1)
    assert (game.score, game.hand.number) == (Score(), 1)
    assert game.then(UNDO).score == Score(2, 0)


def test_undo_reopens_a_hand_that_the_camera_scored_and_then_takes_back_its_call():
    game = sees(begin(CALL), watched(CLEAN))
    assert (game.score, game.last_step.tapped) == (Score(1, 0), False)
    game = game.then(UNDO)
    assert (game.score, game.hand.number, len(game.hand.tricks)) == (Score(), 1, 5)
    assert game.then(EUCHRED).score == Score(0, 2)
    assert game.then(UNDO).hands[0].call is None


def test_the_camera_does_not_put_back_what_was_undone_until_it_sees_another_card():
    game = sees(begin(CALL), watched(CLEAN[:-11])).then(UNDO)
    assert sees(game, watched(CLEAN[:-11], until=9)).score == Score()
    assert sees(game, watched(CLEAN)).score == Score(1, 0)


def test_undo_takes_back_the_next_call_before_the_hand_that_the_camera_scored():
    game = sees(begin(CALL), watched(CLEAN)).then(ev.Call(E, CLUBS)).then(UNDO)
    assert (game.score, game.hand.call) == (Score(1, 0), None)
    assert game.then(UNDO).score == Score()


def test_the_camera_never_puts_back_a_card_that_a_person_corrected():
    game = sees(begin(CALL), watched("AC 9C", ev.Seen.OPEN)).then(ev.Played(1, S, Card.parse("KC")))
    game = sees(game, watched("AC 9C QC", ev.Seen.OPEN))
    assert tuple(card for _, card in game.hand.tricks[0].plays) == cards("AC KC QC")


def test_a_second_upcard_with_no_card_played_is_a_pass_out_or_else_a_misdeal():
    redealt = ev.Watched(stage=ev.Seen.REDEALT)
    assert sees(begin(), redealt).hands[0].undealt == ev.PassOut()
    assert sees(begin(stick_the_dealer=True), redealt).hands[0].undealt == ev.Misdeal()
    assert sees(begin(), redealt).then(UNDO).hand.number == 1


def test_the_cameras_question_holds_back_the_win():
    question = ev.Question((ev.Played(1, E, Card.parse("AC")),))
    game = sees(begin(CALL, target=1), watched(CLEAN, question=question))
    assert (game.reached_end, game.winner, game.hand.question) == (True, None, question)


@pytest.mark.parametrize("seed", range(12))
def test_a_game_is_the_same_folded_afresh_and_after_any_tap_is_undone(seed):
    game, rng = random_game(seed), random.Random(seed)
    assert Game.of(game.entries) == game
    for cut in rng.sample(range(3, len(game.entries)), 8):
        before, entry = Game.of(game.entries[:cut]), game.entries[cut]
        if not isinstance(entry.event, ev.Undo):
            undone = say(before.after(entry), UNDO)
            assert (undone.hands, undone.score) == (before.hands, before.score)


@pytest.mark.parametrize("seed", range(30))
def test_whatever_was_tapped_before_setting_the_score_gives_that_score(seed):
    rng = random.Random(seed)
    for game in list(random_taps(seed, empty=(W, N)[: seed % 3]))[::4]:
        score = Score.of({side: rng.randint(-1, 4) for side in game.seating.sides})
        after = game.tap(ev.SetScore(score))
        assert after.score == score


def test_a_hand_that_was_played_past_is_asked_about_but_a_stored_win_stands():
    game = begin(CALL, target=2).then(CALL, 2)
    assert game.undecided[0].question.answers == (EUCHRED, MADE, MARCH)
    assert game.then(MARCH, 2).winner is Team.NS
