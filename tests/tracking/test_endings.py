"""Where a hand ends, however the table ends it."""

from itertools import permutations

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import PRESETS, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from tests.tracking.kitchen import HAND, LONE, WINNERS, Kitchen, assert_followed, call, called, spelt


@pytest.mark.parametrize("answered", [False, True])
def test_a_slow_hand_with_several_unseen_cards_stays_one_hand(answered):
    kitchen = called()
    for plays, winner in zip(HAND, WINNERS, strict=True):
        kitchen.trick(plays, winner, unseen=["AH", "QH", "AS"])
        kitchen.wait(2)
    if answered:
        kitchen.tap(ev.Result(Outcome.MADE), 1)
    first, second = kitchen.game.hands
    assert (len(first.tricks), second.tricks) == (5, ())


@pytest.mark.parametrize("tap", ["in time", "late", "never"])
def test_a_pass_out_moves_the_deal(tap):
    kitchen = Kitchen(dealer="W")
    kitchen.deal("KD")
    if tap == "in time":
        kitchen.tap(ev.PassOut())
    kitchen.wait(8)
    kitchen.lay(None, "9H")
    if tap == "late":
        kitchen.tap(ev.PassOut())
    kitchen.take(None)
    kitchen.tap(call("E S"))
    kitchen.play()
    assert_followed(kitchen, number=2)
    first, second, _ = kitchen.game.hands
    assert (first.undealt, str(first.upcard), str(second.upcard)) == (ev.PassOut(), "KD", "9H")


def test_a_second_upcard_is_a_misdeal_when_the_dealer_is_stuck():
    kitchen = Kitchen(PRESETS["stick"])
    kitchen.deal("KD")
    kitchen.hand()
    assert kitchen.game.hands[0].undealt == ev.Misdeal()
    assert_followed(kitchen, number=2)


@pytest.mark.parametrize("tapped_first", [True, False])
def test_a_claim_discards_the_cards_laid_down(tapped_first):
    kitchen = called("E S alone")
    kitchen.play(LONE[:2], "EE")
    if tapped_first:
        kitchen.tap(ev.Claim(Team.EW))
    for card in ("AH", "AS", "AD"):
        kitchen.lay("E", card, wait=0.3)
    if not tapped_first:
        kitchen.tap(ev.Claim(Team.EW))
    kitchen.take("E")
    kitchen.deal("KD")
    first, second = kitchen.game.hands
    assert (spelt(first), first.points, first.question) == (LONE[:2], Score(ew=4), None)
    assert (str(second.upcard), second.tricks) == ("KD", ())


def test_a_settled_hand_swept_away_scores_itself():
    kitchen = called()
    kitchen.play(HAND[:4])
    kitchen.wait(8)
    assert_followed(kitchen, HAND[:4])
    kitchen.deal("KD")
    assert (kitchen.game.hand.number, str(kitchen.game.hand.upcard)) == (2, "KD")


def test_play_that_goes_on_after_a_long_talk_is_still_recorded():
    kitchen = called()
    kitchen.play(HAND[:4])
    kitchen.wait(30)
    kitchen.play(HAND[4:], "E")
    assert_followed(kitchen)


def test_last_cards_tossed_down_together_accuse_nobody():
    kitchen = called("S S")
    kitchen.play(HAND[:3])
    for seat, card in (
        ("E", "9D"),
        ("E", "AS"),
        ("W", "QC"),
        ("W", "TD"),
        ("S", "KC"),
        ("N", "AC"),
        ("N", "QD"),
    ):
        kitchen.lay(seat, card, wait=0.1)
    kitchen.take("E")
    kitchen.deal("KD")
    first, second = kitchen.game.hands
    assert (first.points, first.question, first.reneges) == (Score(ew=2), None, ())
    assert str(second.upcard) == "KD"


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_a_last_trick_tossed_down_in_any_order_keeps_its_seats(order):
    kitchen = called()
    kitchen.play(HAND[:4])
    for turn in order:
        kitchen.lay(*HAND[4].split()[turn].split(":"), wait=0.2)
    kitchen.wait(1.5)
    kitchen.take("E")
    assert_followed(kitchen)


def test_two_tricks_tossed_in_with_the_points_still_open_bring_a_question():
    kitchen = called()
    kitchen.play(HAND[:3])
    for play in " ".join(HAND[3:]).split():
        kitchen.lay(*play.split(":"), wait=0.1)
    kitchen.take("E", wait=3)
    assert kitchen.game.hands[0].question.answers == (ev.Result(Outcome.MARCH), ev.Result(Outcome.MADE))


@pytest.mark.parametrize(
    ("tricks", "winners", "asked"),
    [
        (HAND[:4], WINNERS, [call("E S")]),
        (
            [" ".join(trick.split()[:2]) for trick in LONE],
            "EEEEE",
            [call("E S alone"), ev.Challenge(Seat.SOUTH)],
        ),
    ],
    ids=["thrown in", "challenged"],
)
def test_a_hand_with_no_call_is_asked_about_however_it_went(tricks, winners, asked):
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.play(tricks, winners)
    kitchen.wait(8)
    for answer in asked:
        assert answer in kitchen.game.hands[0].question.answers
        kitchen.tap(answer, 1)
    assert (spelt(kitchen.game.hands[0]), kitchen.game.hands[0].question) == (tuple(tricks), None)


def test_a_hand_with_no_call_that_is_laid_down_early_is_not_lost():
    kitchen = Kitchen(dealer="W")
    kitchen.deal("KD")
    kitchen.tap(ev.PassOut())
    kitchen.deal()
    kitchen.play(HAND[:2])
    kitchen.deal("QC")
    kitchen.wait(2)
    kitchen.tap(call("S C"))
    _, laid_down, following = kitchen.game.hands
    assert (spelt(laid_down), type(laid_down.question.answers[0])) == (HAND[:2], ev.Call)
    assert following.call == call("S C")


def test_a_hand_dropped_before_it_is_settled_asks_for_its_result():
    kitchen = called()
    kitchen.play(HAND[:3])
    kitchen.deal("KD")
    kitchen.wait(2)
    first, second = kitchen.game.hands
    assert set(first.question.answers) == {ev.Result(Outcome.MADE), ev.Result(Outcome.MARCH)}
    assert str(second.upcard) == "KD"


def test_undo_takes_back_a_scored_hand_and_the_camera_leaves_it_so():
    kitchen = Kitchen()
    kitchen.hand()
    kitchen.tap(ev.Undo())
    kitchen.deal("KD")
    assert (kitchen.game.score, kitchen.game.hand.number) == (Score(), 1)
    kitchen.tap(ev.Result(Outcome.MARCH))
    assert (kitchen.game.score, str(kitchen.game.hand.upcard)) == (Score(ew=2), "KD")
