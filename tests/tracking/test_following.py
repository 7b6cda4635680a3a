"""Following real play with only the call tapped in."""

import cmath
import math
from dataclasses import replace

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.sighting import EVERYWHERE
from tests.tracking.kitchen import HAND, LONE, WINNERS, Kitchen, assert_followed, call, called, spelt


def test_a_hand_scores_itself_and_the_deal_moves_left():
    kitchen = called()
    kitchen.play()
    assert_followed(kitchen)
    assert kitchen.game.hands[0].upcard == Card.parse("9H")
    assert kitchen.game.hand.dealer is Seat.EAST


def test_each_card_shows_as_it_lands():
    kitchen = called()
    kitchen.lay("E", "JS", wait=0)
    assert (spelt(kitchen.game.hand), kitchen.game.hand.turn) == (("E:JS",), Seat.SOUTH)


@pytest.mark.parametrize("card", [play[2:] for trick in HAND[:4] for play in trick.split()])
def test_an_unseen_card_keeps_its_seat(card):
    kitchen = called()
    kitchen.play(unseen=[card])
    assert_followed(kitchen, tuple(trick.replace(card, "??") for trick in HAND))


def test_an_upcard_that_was_never_in_view_is_unknown():
    kitchen = Kitchen()
    kitchen.tap(call("E S"))
    kitchen.play()
    assert_followed(kitchen)
    assert kitchen.game.hands[0].upcard is None


def test_an_upcard_is_read_at_the_dealers_elbow():
    kitchen = Kitchen()
    kitchen.hand()
    for upcard in ("KD", "9H"):  # All pass the first, and nobody taps.
        kitchen.wait(9)
        kitchen.lay(None, upcard, at=(1150, 60), wait=4)
        kitchen.take(None, upcard)
    kitchen.wait(2)
    assert [str(hand.upcard) for hand in kitchen.game.hands[1:]] == ["KD", "9H"]


def test_a_card_taken_back_was_not_played():
    kitchen = called()
    kitchen.lay("E", "JS")
    kitchen.lay("S", "AD")
    kitchen.take("S", "AD")
    kitchen.trick("S:9S W:TS N:QS", "E")
    kitchen.take("E")
    kitchen.play(HAND[1:], WINNERS[1:])
    assert_followed(kitchen)


def test_a_card_out_of_turn_is_pointed_out_and_keeps_its_seat():
    kitchen = called()
    kitchen.trick("E:JS W:TS S:9S N:QS", "E")
    assert kitchen.game.hand.out_of_turn is Seat.WEST
    kitchen.play(HAND[1:], WINNERS[1:])
    assert_followed(kitchen)


def test_a_card_covered_or_nudged_is_one_card():
    kitchen = called()
    kitchen.lay("E", "JS")
    kitchen.lay("S", "9S")
    covered = kitchen.lying.pop("JS")
    kitchen.look("W")
    kitchen.wait(0.6)
    kitchen.lying["JS"] = covered
    kitchen.lay("W", "9S", at=(480, 520))
    kitchen.lay("W", "TS")
    kitchen.lay("N", "QS")
    kitchen.take("E")
    kitchen.play(HAND[1:], WINNERS[1:])
    assert_followed(kitchen)


def test_a_pile_buries_each_card_and_the_next_lead_lands_during_the_sweep():
    kitchen = called()
    for seat, card in (play.split(":") for trick in HAND for play in trick.split()):
        kitchen.lying.clear()
        kitchen.lay(seat, card, wait=0.7)
    kitchen.take("E")
    assert_followed(kitchen)


def test_a_card_laid_where_its_misread_twin_lay_is_another_card():
    kitchen = called()
    kitchen.lay("E", "JS")
    kitchen.lay("S", "9S", {"9C": 0.6, "9S": 0.4})
    place = kitchen.lying["9S"]
    kitchen.trick("W:TS N:QS", "E")
    kitchen.take("E", wait=0.5)
    kitchen.lay("E", "JC", wait=0.5)
    kitchen.lying["9C"] = replace(place, odds={Card.parse("9C"): 0.9999})
    kitchen.look("S")
    kitchen.wait(1)
    kitchen.trick("W:KS N:TC", "E")
    kitchen.take("E")
    kitchen.play(HAND[2:], WINNERS[2:])
    assert_followed(kitchen)


@pytest.mark.parametrize("wait", [0.6, 2])
def test_a_card_laid_squarely_on_a_doubtful_one_is_another_card(wait):
    kitchen = called()
    kitchen.lay("E", "JS")
    kitchen.lay("S", "9S", {"9S": 0.6, "9C": 0.4}, wait=wait)
    kitchen.lying["TS"] = replace(kitchen.lying.pop("9S"), odds={Card.parse("TS"): 0.9999})
    kitchen.look("W")
    kitchen.wait(1)
    kitchen.lay("N", "QS")
    kitchen.take("E")
    kitchen.play(HAND[1:], WINNERS[1:])
    assert_followed(kitchen)


def test_score_cards_and_an_upcard_left_on_the_kitty_are_not_plays():
    kitchen = Kitchen()
    kitchen.lay(None, "6H", {"6H": 0.9, "9H": 0.1}, at=(100, 100))
    kitchen.lay(None, "9H", at=(750, 300), wait=4)
    kitchen.tap(call("E S"))
    kitchen.play()
    assert_followed(kitchen)


def test_won_tricks_left_face_up_are_not_played_again():
    kitchen = called()
    for number, (trick, winner) in enumerate(zip(HAND, WINNERS, strict=True)):
        kitchen.trick(trick, winner)
        kitchen.lay(winner, trick[-2:], at=(1100, 100 + 100 * number), wait=0.5)
    assert_followed(kitchen)


@pytest.mark.parametrize("seconds", [0.5, 2])
def test_a_card_flashed_in_a_hand_is_never_shown(seconds):
    kitchen = called()
    kitchen.lay("E", "JS")
    kitchen.lay("S", "KC", at=(600, 700), size=36, wait=seconds)
    kitchen.take("S", "KC", wait=2)
    shown = {card for entry in kitchen.game.entries[3:] for card in repr(entry).split("<")}
    assert not any(card.startswith("KC") for card in shown)
    kitchen.trick("S:9S W:TS N:QS", "E")
    kitchen.take("E")
    kitchen.play(HAND[1:], WINNERS[1:])
    assert_followed(kitchen)


def test_dealing_for_first_jack_is_not_play():
    kitchen = Kitchen()
    for seat, card in zip("ESWNES", ("KH", "9C", "AD", "TS", "QH", "JD"), strict=True):
        kitchen.lay(seat, card, wait=0.6)
    kitchen.take("N")
    kitchen.hand()
    assert_followed(kitchen)
    assert kitchen.game.hands[0].upcard == Card.parse("9H")


@pytest.mark.parametrize("count", range(1, 9))
def test_the_first_upcard_shows_as_one_after_dealing_for_first_jack(count):
    kitchen = Kitchen()
    for place, card in enumerate(["KH", "9C", "AH", "TH", "QH", "AD", "TD", "JD"][-count:]):
        kitchen.lay("W", card, at=(450 + 45 * place, 400), wait=0.7)
    kitchen.take("N")
    kitchen.deal()
    kitchen.tap(call("E S"))
    (hand,) = kitchen.game.hands
    assert (str(hand.upcard), hand.tricks) == ("9H", ())


def test_a_late_call_loses_nothing():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.play(HAND[:2])
    kitchen.tap(call("E S"))
    kitchen.play(HAND[2:], WINNERS[2:])
    assert_followed(kitchen)


def test_a_forgotten_call_is_asked_for_with_the_likely_answer_first():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.play()
    assert kitchen.game.hand.question.answers[0] == call("E S")
    kitchen.deal("KD")
    assert kitchen.game.hand.number == 2
    kitchen.tap(call("E S"), 1)
    assert_followed(kitchen)


@pytest.mark.parametrize(("tapped", "right"), [(call("E H"), call("E S")), (call("E S alone"), call("E S"))])
def test_a_wrong_call_brings_a_question_and_no_accusation(tapped, right):
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(tapped)
    kitchen.play()
    hand = kitchen.game.hands[0]
    assert (hand.question.answers, hand.accusation) == ((right, tapped), None)
    kitchen.tap(right, 1)
    assert_followed(kitchen)


def test_entering_the_result_settles_a_question_and_accuses_nobody():
    kitchen = called("E D")
    kitchen.play()
    assert kitchen.game.hands[0].question
    kitchen.tap(ev.Result(Outcome.MADE), 1)
    assert (kitchen.game.undecided, kitchen.game.score) == ((), Score(ew=1))


def test_a_wrong_dealer_brings_a_question():
    kitchen = Kitchen(dealer="W")
    assert kitchen.hand().question.answers == (ev.Deal(Seat.NORTH), ev.Deal(Seat.WEST))
    kitchen.tap(ev.Deal(Seat.NORTH), 1)
    assert_followed(kitchen)
    assert kitchen.game.hand.dealer is Seat.EAST


def test_confirming_the_dealer_turns_the_seats_of_a_camera_on_another_side():
    kitchen = Kitchen(turned=-1)
    assert ev.Deal(Seat.NORTH) in kitchen.hand().question.answers
    kitchen.tap(ev.Deal(Seat.NORTH), 1)
    assert kitchen.game.camera_side is Seat.NORTH
    assert_followed(kitchen)


@pytest.mark.parametrize("degrees", [-38, 38])
def test_a_camera_at_a_corner_keeps_the_seats(degrees):
    kitchen = Kitchen(turned=cmath.rect(1, math.radians(degrees)))
    kitchen.hand()
    assert_followed(kitchen)


def test_a_loner_plays_with_three():
    hand = Kitchen().hand("E S alone", LONE, "EEEEE")
    assert (spelt(hand), hand.points) == (LONE, Score(ew=4))


def test_after_a_hard_bump_cards_still_show_as_they_land():
    kitchen = Kitchen()
    kitchen.hand()
    kitchen.deal()
    kitchen.tap(call("S S"))
    kitchen.look(area=EVERYWHERE)
    kitchen.lay("S", "AC", at=(950, 500), wait=0)
    assert spelt(kitchen.game.hand) == ("S:AC",)
