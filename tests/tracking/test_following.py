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
from companion.vision.sighting import EVERYWHERE
from tests.tracking.mimed_table import HAND, LONE, WINNERS, MimedTable, assert_followed, call, called, spelt


def test_a_hand_scores_itself_and_the_deal_moves_left():
    table = called()
    table.play()
    assert_followed(table)
    assert table.game.hands[0].upcard == Card.parse("9H")
    assert table.game.hand.dealer is Seat.EAST


def test_each_card_shows_as_it_lands():
    table = called()
    table.lay("E", "JS", wait=0)
    assert (spelt(table.game.hand), table.game.hand.turn) == (("E:JS",), Seat.SOUTH)


@pytest.mark.parametrize("card", [play[2:] for trick in HAND[:4] for play in trick.split()])
def test_an_unseen_card_keeps_its_seat(card):
    table = called()
    table.play(unseen=[card])
    assert_followed(table, tuple(trick.replace(card, "??") for trick in HAND))


def test_an_upcard_that_was_never_in_view_is_unknown():
    table = MimedTable()
    table.tap(call("E S"))
    table.play()
    assert_followed(table)
    assert table.game.hands[0].upcard is None


def test_an_upcard_is_read_at_the_dealers_elbow():
    table = MimedTable()
    table.hand()
    for upcard in ("KD", "9H"):  # All pass the first, and nobody taps.
        table.wait(9)
        table.lay(None, upcard, at=(1150, 60), wait=4)
        table.take(None, upcard)
    table.wait(2)
    assert [str(hand.upcard) for hand in table.game.hands[1:]] == ["KD", "9H"]


def test_a_card_taken_back_was_not_played():
    table = called()
    table.lay("E", "JS")
    table.lay("S", "AD")
    table.take("S", "AD")
    table.trick("S:9S W:TS N:QS", "E")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


def test_a_card_out_of_turn_is_pointed_out_and_keeps_its_seat():
    table = called()
    table.trick("E:JS W:TS S:9S N:QS", "E")
    assert table.game.hand.out_of_turn is Seat.WEST
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


def test_a_card_covered_or_nudged_is_one_card():
    table = called()
    table.lay("E", "JS")
    table.lay("S", "9S")
    covered = table.lying.pop("JS")
    table.look("W")
    table.wait(0.6)
    table.lying["JS"] = covered
    table.lay("W", "9S", at=(480, 520))
    table.lay("W", "TS")
    table.lay("N", "QS")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


def test_a_pile_buries_each_card_and_the_next_lead_lands_during_the_sweep():
    table = called()
    for seat, card in (play.split(":") for trick in HAND for play in trick.split()):
        table.lying.clear()
        table.lay(seat, card, wait=0.7)
    table.take("E")
    assert_followed(table)


def test_a_card_laid_where_its_misread_twin_lay_is_another_card():
    table = called()
    table.lay("E", "JS")
    table.lay("S", "9S", {"9C": 0.6, "9S": 0.4})
    place = table.lying["9S"]
    table.trick("W:TS N:QS", "E")
    table.take("E", wait=0.5)
    table.lay("E", "JC", wait=0.5)
    table.lying["9C"] = replace(place, odds={Card.parse("9C"): 0.9999})
    table.look("S")
    table.wait(1)
    table.trick("W:KS N:TC", "E")
    table.take("E")
    table.play(HAND[2:], WINNERS[2:])
    assert_followed(table)


@pytest.mark.parametrize("wait", [0.6, 2])
def test_a_card_laid_squarely_on_a_doubtful_one_is_another_card(wait):
    table = called()
    table.lay("E", "JS")
    table.lay("S", "9S", {"9S": 0.6, "9C": 0.4}, wait=wait)
    table.lying["TS"] = replace(table.lying.pop("9S"), odds={Card.parse("TS"): 0.9999})
    table.look("W")
    table.wait(1)
    table.lay("N", "QS")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


def test_score_cards_and_an_upcard_left_on_the_kitty_are_not_plays():
    table = MimedTable()
    table.lay(None, "6H", {"6H": 0.9, "9H": 0.1}, at=(100, 100))
    table.lay(None, "9H", at=(750, 300), wait=4)
    table.tap(call("E S"))
    table.play()
    assert_followed(table)


def test_won_tricks_left_face_up_are_not_played_again():
    table = called()
    for number, (trick, winner) in enumerate(zip(HAND, WINNERS, strict=True)):
        table.trick(trick, winner)
        table.lay(winner, trick[-2:], at=(1100, 100 + 100 * number), wait=0.5)
    assert_followed(table)


@pytest.mark.parametrize("seconds", [0.5, 2])
def test_a_card_flashed_in_a_hand_is_never_shown(seconds):
    table = called()
    table.lay("E", "JS")
    table.lay("S", "KC", at=(600, 700), size=36, wait=seconds)
    table.take("S", "KC", wait=2)
    shown = {card for entry in table.game.entries[3:] for card in repr(entry).split("<")}
    assert not any(card.startswith("KC") for card in shown)
    table.trick("S:9S W:TS N:QS", "E")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


def test_dealing_for_first_jack_is_not_play():
    table = MimedTable()
    for seat, card in zip("ESWNES", ("KH", "9C", "AD", "TS", "QH", "JD"), strict=True):
        table.lay(seat, card, wait=0.6)
    table.take("N")
    table.hand()
    assert_followed(table)
    assert table.game.hands[0].upcard == Card.parse("9H")


@pytest.mark.parametrize("count", range(1, 9))
def test_the_first_upcard_shows_as_one_after_dealing_for_first_jack(count):
    table = MimedTable()
    for place, card in enumerate(["KH", "9C", "AH", "TH", "QH", "AD", "TD", "JD"][-count:]):
        table.lay("W", card, at=(450 + 45 * place, 400), wait=0.7)
    table.take("N")
    table.deal()
    table.tap(call("E S"))
    (hand,) = table.game.hands
    assert (str(hand.upcard), hand.tricks) == ("9H", ())


def test_a_late_call_loses_nothing():
    table = MimedTable()
    table.deal()
    table.play(HAND[:2])
    table.tap(call("E S"))
    table.play(HAND[2:], WINNERS[2:])
    assert_followed(table)


def test_a_forgotten_call_is_asked_for_with_the_likely_answer_first():
    table = MimedTable()
    table.deal()
    table.play()
    assert table.game.hand.question.answers[0] == call("E S")
    table.deal("KD")
    assert table.game.hand.number == 2
    table.tap(call("E S"), 1)
    assert_followed(table)


@pytest.mark.parametrize(("tapped", "right"), [(call("E H"), call("E S")), (call("E S alone"), call("E S"))])
def test_a_wrong_call_brings_a_question_and_no_accusation(tapped, right):
    table = MimedTable()
    table.deal()
    table.tap(tapped)
    table.play()
    hand = table.game.hands[0]
    assert (hand.question.answers, hand.accusation) == ((right, tapped), None)
    table.tap(right, 1)
    assert_followed(table)


def test_entering_the_result_settles_a_question_and_accuses_nobody():
    table = called("E D")
    table.play()
    assert table.game.hands[0].question
    table.tap(ev.Result(Outcome.MADE), 1)
    assert (table.game.undecided, table.game.score) == ((), Score(ew=1))


def test_a_wrong_dealer_brings_a_question():
    table = MimedTable(dealer="W")
    assert table.hand().question.answers == (ev.Deal(Seat.NORTH), ev.Deal(Seat.WEST))
    table.tap(ev.Deal(Seat.NORTH), 1)
    assert_followed(table)
    assert table.game.hand.dealer is Seat.EAST


def test_confirming_the_dealer_turns_the_seats_of_a_camera_on_another_side():
    table = MimedTable(turned=-1)
    assert ev.Deal(Seat.NORTH) in table.hand().question.answers
    table.tap(ev.Deal(Seat.NORTH), 1)
    assert table.game.camera_side is Seat.NORTH
    assert_followed(table)


@pytest.mark.parametrize("degrees", [-38, 38])
def test_a_camera_at_a_corner_keeps_the_seats(degrees):
    table = MimedTable(turned=cmath.rect(1, math.radians(degrees)))
    table.hand()
    assert_followed(table)


def test_a_loner_plays_with_three():
    hand = MimedTable().hand("E S alone", LONE, "EEEEE")
    assert (spelt(hand), hand.points) == (LONE, Score(ew=4))


def test_after_a_hard_bump_cards_still_show_as_they_land():
    table = MimedTable()
    table.hand()
    table.deal()
    table.tap(call("S S"))
    table.look(area=EVERYWHERE)
    table.lay("S", "AC", at=(950, 500), wait=0)
    assert spelt(table.game.hand) == ("S:AC",)
