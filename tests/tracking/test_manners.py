"""What people do when they forget that a camera is there."""

import pytest

from companion.euchre import events as ev
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from tests.tracking.mimed_table import HAND, WINNERS, assert_followed, call, called, spelt, swapped


def lay_in_pairs(table, tricks, backwards="", unseen=()):
    for one, other in zip(*map(str.split, tricks), strict=True):
        for play in (other, one) if one[0] in backwards else (one, other):
            if play[2:] not in unseen:
                table.lay(*play.split(":"), wait=0.2)
        table.wait(1)
    table.take("E")


@pytest.mark.parametrize("backwards", ["", "W", "E", "EW"])
def test_two_winners_laid_together_are_answered_in_pairs_in_either_order(backwards):
    table = called()
    table.play(HAND[:1])
    lay_in_pairs(table, HAND[1:3], backwards)
    table.play(HAND[3:], WINNERS[3:])
    if "E" not in backwards:  # Which winner a leader meant first, nobody can say.
        assert_followed(table)
    table.wait(2)
    hand = table.game.hands[0]
    assert (hand.points, hand.question, hand.reneges) == (Score(ew=1), None, ())


@pytest.mark.parametrize("card", ["AH", "TH", "QH", "KH"])
def test_one_card_of_such_pairs_may_go_unseen(card):
    table = called()
    table.play(HAND[:1])
    lay_in_pairs(table, HAND[1:3], unseen=[card])
    table.play(HAND[3:], WINNERS[3:])
    assert_followed(table, tuple(trick.replace(card, "??") for trick in HAND))


def test_pairs_that_land_in_one_look_are_put_in_the_order_that_players_would_mean():
    table = called()
    table.play(HAND[:1])
    for seat, *cards in ("E", "AH", "JC"), ("S", "TH", "9C"), ("W", "QH", "KS"), ("N", "KH", "TC"):
        for card in cards:
            table.lay(seat, card, wait=0)
        table.wait(1.2)
    table.take("E")
    table.play(HAND[3:], WINNERS[3:])
    assert_followed(table)


def test_a_renege_among_pairs_is_still_raised():
    tricks = swapped(HAND, "QH", "TD")
    table = called()
    table.play(tricks[:1])
    lay_in_pairs(table, tricks[1:3])
    table.play(tricks[3:], WINNERS[3:])
    table.wait(2)
    assert (table.game.hands[0].accusation.seat, table.game.hands[0].accusation.trick) == (Seat.WEST, 3)


@pytest.mark.parametrize("stray", ["QD", "JD"], ids=["played later", "never played"])
def test_a_stray_card_just_before_the_fourth_does_not_replace_it(stray):
    table = called()
    table.play(HAND[:2])
    for play in HAND[2].split()[:3]:
        table.lay(*play.split(":"))
    table.lay("N", stray, wait=0.6)
    table.lay("N", "KH")
    table.take("E")
    table.play(HAND[3:], WINNERS[3:])
    assert_followed(table)


@pytest.mark.parametrize("cards", ["KD", "KD JD JH", "AS AC QC KC JS"])
def test_cards_turned_over_after_the_hand_begin_no_other(cards):
    table = called()
    table.play()
    table.wait(2)
    for card in cards.split():
        table.lay("S", card, wait=0.8)
    table.wait(4)
    table.take("S")
    assert table.game.hand.tricks == ()
    table.deal("QC")
    table.tap(call("S C"))
    first, second = table.game.hands
    assert (spelt(first), str(second.upcard), second.tricks) == (HAND, "QC", ())


def test_a_card_that_another_player_turns_over_is_no_upcard_that_all_passed():
    table = called()
    table.play()
    for seat, card in ("N", "JS"), ("E", "QC"):
        table.wait(8)
        table.lay(seat, card, wait=3)
        table.take(seat)
    table.tap(call("S C"))
    _, second = table.game.hands
    assert (second.dealer, str(second.upcard)) == (Seat.EAST, "QC")


@pytest.mark.parametrize("tricks", [1, 3, 4])
def test_a_call_said_again_in_mid_hand_corrects_it(tricks):
    table = called("E H")
    table.play(HAND[:tricks])
    table.tap(call("E S"))
    table.play(HAND[tricks:], WINNERS[tricks:])
    assert_followed(table)


def test_a_call_said_again_long_after_with_no_card_played_corrects_it():
    table = called("E H")
    table.wait(60)
    table.tap(call("E S"))
    table.play()
    assert_followed(table)


def test_a_call_after_the_cards_were_gathered_is_for_the_next_hand():
    table = called()
    table.play(HAND[:2])
    table.wait(20)
    table.tap(call("S C"))
    first, second = table.game.hands
    assert (first.call, first.points, type(first.question.answers[0])) == (call("E S"), Score(), ev.Result)
    assert second.call == call("S C")
