"""The seats are learned from the play, wherever the camera stands and however many sit down."""

import cmath
import math

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from tests.tracking.mimed_table import (
    HAND,
    LONE,
    WINNERS,
    MimedTable,
    assert_followed,
    call,
    spelt,
    swapped,
    turned,
)


def degrees(angle):
    return cmath.rect(1, math.radians(angle))


def play(table, places, tricks=HAND, **mishaps):
    """The usual hand, dealt by the seat so many places to North's left."""
    seats = ("NESW" * 2)[places : places + 4]
    table.deal(by=seats[0])
    table.tap(call(f"{seats[1]} S"))
    table.play(turned(tricks, places), [seats["NESW".index(each)] for each in WINNERS], **mishaps)
    table.wait(2)


def tricks_of(table):
    return [spelt(hand) for hand in table.game.hands[:-1]]


@pytest.mark.parametrize("angle", [0, 45, 90, 180, 225])
def test_any_side_or_corner_needs_no_setting_and_no_question(angle):
    table = MimedTable(turned=degrees(angle))
    play(table, 0)
    play(table, 1, unseen=["JS"])  # Only the bearings say that the second card was not the lead.
    assert tricks_of(table) == [HAND, tuple(trick.replace("JS", "??") for trick in turned(HAND))]
    assert table.game.undecided == ()


def test_a_wrong_hint_about_the_camera_does_no_harm():
    table = MimedTable(turned=-1)
    table.tap(ev.CameraSide(Seat.SOUTH))
    play(table, 0)
    assert_followed(table)


def test_a_wrongly_tapped_dealer_is_asked_about_and_the_answer_mends_the_earlier_hands():
    table = MimedTable(dealer="W")
    play(table, 0)
    play(table, 1)
    assert set(table.game.hands[0].question.answers) == {ev.Deal(Seat.NORTH), ev.Deal(Seat.WEST)}
    table.tap(ev.Deal(Seat.NORTH), 1)
    assert tricks_of(table) == [HAND, turned(HAND)]
    assert (table.game.score, table.game.undecided) == (Score(1, 1), ())


@pytest.mark.parametrize(("hands", "dealer"), [(2, Seat.WEST), (4, Seat.NORTH)])
def test_with_nobody_to_ask_the_tapped_dealer_stands_until_several_hands_speak_against_it(hands, dealer):
    table = MimedTable(dealer="W", unattended=True)
    for places in range(hands):
        play(table, places)
    table.table.finish(table.time)
    assert table.table.questions == {1: [ev.Deal(dealer)]}


def test_a_dealer_that_the_table_insists_on_is_not_asked_about_again():
    table = MimedTable(dealer="W")
    play(table, 0)
    play(table, 1)
    table.tap(ev.Deal(Seat.WEST), 1)
    assert (table.game.hands[0].dealer, table.game.undecided) == (Seat.WEST, ())


def test_a_loner_shows_a_wrongly_tapped_dealer_at_once():
    table = MimedTable(dealer="W")
    table.deal(by="N")
    table.tap(call("E S alone"))
    table.play(LONE, "EEEEE")
    assert table.game.hands[0].question.answers[0] == ev.Deal(Seat.NORTH)


def test_nobody_is_accused_while_the_names_may_be_turned():
    table = MimedTable(dealer="W")
    play(table, 0, swapped(HAND, "QH", "TD"))
    assert table.game.hands[0].accusation is None
    assert ev.Deal(Seat.NORTH) in table.game.hands[0].question.answers
    table.tap(ev.Deal(Seat.NORTH), 1)
    assert table.game.hands[0].accusation.seat is Seat.WEST


def test_setting_the_dealer_right_later_brings_the_question_about_the_first():
    table = MimedTable(dealer="W")
    table.deal(by="N")
    table.play()
    table.tap(ev.Deal(Seat.EAST))
    assert table.game.hands[0].question.answers[0] == ev.Deal(Seat.NORTH)


def test_a_deal_that_skips_a_player_is_asked_about_and_leaves_the_earlier_hand():
    table = MimedTable()
    play(table, 0)
    play(table, 2)
    assert table.game.hands[1].question.answers == (ev.Deal(Seat.SOUTH), ev.Deal(Seat.EAST))
    table.tap(ev.Deal(Seat.SOUTH), 2)
    assert (tricks_of(table), table.game.undecided) == ([HAND, turned(HAND, 2)], ())


@pytest.mark.parametrize("angle", [60, 180])
def test_a_camera_that_is_turned_in_mid_hand_keeps_the_seats(angle):
    table = MimedTable()
    table.deal(by="N")
    table.tap(call("E S"))
    table.play(HAND[:2])
    table.turned = degrees(angle)
    table.play(HAND[2:], WINNERS[2:])
    play(table, 1)
    assert (tricks_of(table), table.game.undecided) == ([HAND, turned(HAND)], ())


def test_a_camera_that_is_carried_to_another_side_between_hands_keeps_the_seats():
    table = MimedTable()
    play(table, 0)
    table.lose_camera(20)
    table.turned = degrees(90)
    play(table, 1)
    assert (tricks_of(table), table.game.undecided) == ([HAND, turned(HAND)], ())


@pytest.mark.parametrize(("empty", "points"), [("W", 3), ("SW", 2)])
def test_three_or_two_are_followed_and_scored_by_seat(empty, points):
    tricks = tuple(" ".join(play for play in trick.split() if play[0] not in empty) for trick in LONE)
    table = MimedTable(Rules(empty=tuple(map(Seat, empty))), turned=degrees(130))
    hand = table.hand("E S", tricks, "EEEEE")
    assert (spelt(hand), hand.points, hand.question) == (tricks, Score.to(Seat.EAST, points), None)


def test_a_lone_card_before_the_call_makes_no_trick_for_two():
    """The first jack is dealt at once, and then turns up again as the upcard."""
    table = MimedTable(Rules(empty=(Seat.NORTH, Seat.SOUTH)), dealer="E")
    table.lay(None, "JD", wait=1.7)
    table.take("E", wait=8.7)
    table.lay("E", "JD", wait=3.1)
    table.take("E", wait=4.3)
    table.tap(call("E D"))
    assert (table.game.hand.number, table.game.hand.tricks) == (1, ())
