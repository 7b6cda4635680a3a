"""Keeping up when the camera is lost, or the app restarts."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.journal import Journal
from companion.sighting import Sighting
from companion.table import Table
from tests.tracking.kitchen import HAND, WINNERS, assert_followed, called, reading, spelt


def test_a_camera_that_comes_back_is_in_step_by_the_next_trick():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.lay("E", "JC")
    kitchen.lose_camera(5)
    kitchen.take("E")
    kitchen.play(HAND[2:], WINNERS[2:])
    assert_followed(kitchen, (HAND[0], "E:JC S:?? W:?? N:??", *HAND[2:]))


def test_won_tricks_found_face_up_when_the_camera_comes_back_begin_no_new_hand():
    kitchen = called()
    kitchen.play(HAND[:3])
    kitchen.lose_camera(3)
    for place, card in enumerate(("9S", "TS", "QS", "JC")):
        kitchen.lying[f"won {card}"] = Sighting(
            reading(card, None), (520 + 50 * place, 330), (0, 20), (20, 0)
        )
    kitchen.look()
    kitchen.wait(1)
    kitchen.play(HAND[3:], WINNERS[3:])
    assert_followed(kitchen)


def test_a_trick_played_while_the_camera_was_off_keeps_its_place():
    kitchen = called()
    kitchen.play(HAND[:3])
    kitchen.lose_camera(8)
    kitchen.play(HAND[4:], WINNERS[4:])
    assert spelt(kitchen.game.hands[0]) == (*HAND[:3], "E:?? S:?? W:?? N:??", HAND[4])
    assert kitchen.game.hands[0].winners[3] is Seat.SOUTH


def test_tricks_missed_between_two_leads_of_one_player_are_counted_once_play_stops():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.lose_camera(22)
    kitchen.play(HAND[1:2], "E")
    kitchen.wait(8)
    hand = kitchen.game.hands[0]
    assert (hand.winners, bool(hand.question)) == ((Seat.EAST, None, None, Seat.EAST, Seat.EAST), True)


def test_a_missed_trick_whose_winner_decides_the_points_is_asked_about():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.lose_camera(22)
    kitchen.play(HAND[4:], WINNERS[4:])
    kitchen.wait(8)
    hand = kitchen.game.hands[0]
    assert hand.winners == (Seat.EAST, None, None, Seat.SOUTH, Seat.EAST)
    assert set(hand.question.answers) == {ev.Result(Outcome.MADE), ev.Result(Outcome.EUCHRED)}


def test_missed_tricks_can_be_entered_card_by_card():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.lose_camera(22)
    kitchen.play(HAND[4:], WINNERS[4:])
    kitchen.wait(8)
    for number in (4, 2, 3):
        for seat, card in (play.split(":") for play in reversed(HAND[number - 1].split())):
            kitchen.tap(ev.Played(number, Seat(seat), Card.parse(card)), 1)
            assert len(kitchen.game.hands[0].tricks) == 5
            assert kitchen.game.hands[0].accusation is None
    assert_followed(kitchen)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("tricks", [4, 5])
def test_a_tap_with_the_camera_off_leaves_the_last_hand_scored(restarted, tricks):
    kitchen = called(journal=(journal := Journal()))
    kitchen.play(HAND[:tricks])
    kitchen.wait(8)
    if restarted:
        kitchen.table = Table(journal)
    kitchen.lose_camera(60)
    kitchen.tap(ev.Deal(Seat.WEST))
    assert (kitchen.game.score, kitchen.game.hand.number) == (Score(ew=1), 2)


def test_a_tap_with_the_camera_off_ends_no_hand():
    kitchen = called()
    kitchen.play(HAND[:4])
    kitchen.lose_camera(60)
    kitchen.tap(ev.Upcard(Card.parse("KD")))
    assert not kitchen.game.hands[0].over


@pytest.mark.parametrize("cards", range(1, 20, 3))
def test_a_restart_neither_loses_nor_repeats_a_card(cards):
    kitchen = called(journal=(journal := Journal()))
    for number, play in enumerate((play for trick in HAND for play in trick.split()), 1):
        kitchen.lay(*play.split(":"))
        if number == cards:
            before, kitchen.table = kitchen.game, Table(journal)
            assert spelt(kitchen.game.hand) == spelt(before.hand)
            kitchen.time += 20
            kitchen.look()
            kitchen.wait(1)
        if number % 4 == 0:
            kitchen.take(WINNERS[number // 4 - 1])
    assert_followed(kitchen)
