"""Keeping up when the camera is lost, or the app restarts."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.journal import Journal
from companion.table.table import Table
from tests.tracking.mimed_table import HAND, WINNERS, assert_followed, called, spelt


def test_a_camera_that_comes_back_is_in_step_by_the_next_trick():
    table = called()
    table.play(HAND[:1])
    table.lay("E", "JC")
    table.lose_camera(5)
    table.take("E")
    table.play(HAND[2:], WINNERS[2:])
    assert_followed(table, (HAND[0], "E:JC S:?? W:?? N:??", *HAND[2:]))


def test_won_tricks_found_face_up_when_the_camera_comes_back_begin_no_new_hand():
    table = called()
    table.play(HAND[:3])
    table.lose_camera(3)
    for card in ("9S", "TS", "QS", "JC"):
        table.lay(None, card, wait=0)
    table.wait(1)
    table.play(HAND[3:], WINNERS[3:])
    assert_followed(table)


def test_a_trick_played_while_the_camera_was_off_keeps_its_place():
    table = called()
    table.play(HAND[:3])
    table.lose_camera(8)
    table.play(HAND[4:], WINNERS[4:])
    assert spelt(table.game.hands[0]) == (*HAND[:3], "E:?? S:?? W:?? N:??", HAND[4])
    assert table.game.hands[0].winners[3] is Seat.SOUTH


def test_tricks_missed_between_two_leads_of_one_player_are_counted_once_play_stops():
    table = called()
    table.play(HAND[:1])
    table.lose_camera(22)
    table.play(HAND[1:2], "E")
    table.wait(8)
    hand = table.game.hands[0]
    assert (hand.winners, bool(hand.question)) == ((Seat.EAST, None, None, Seat.EAST, Seat.EAST), True)


def test_a_missed_trick_whose_winner_decides_the_points_is_asked_about():
    table = called()
    table.play(HAND[:1])
    table.lose_camera(22)
    table.play(HAND[4:], WINNERS[4:])
    table.wait(8)
    hand = table.game.hands[0]
    assert hand.winners == (Seat.EAST, None, None, Seat.SOUTH, Seat.EAST)
    assert set(hand.question.answers[:2]) == {ev.Result(Outcome.MADE), ev.Result(Outcome.EUCHRED)}


def test_missed_tricks_can_be_entered_card_by_card():
    table = called()
    table.play(HAND[:1])
    table.lose_camera(22)
    table.play(HAND[4:], WINNERS[4:])
    table.wait(8)
    for number in (4, 2, 3):
        for seat, card in (play.split(":") for play in reversed(HAND[number - 1].split())):
            table.tap(ev.Played(number, Seat(seat), Card.parse(card)), 1)
            assert len(table.game.hands[0].tricks) == 5
            assert table.game.hands[0].accusation is None
    assert_followed(table)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("tricks", [4, 5])
def test_a_tap_with_the_camera_off_leaves_the_last_hand_scored(restarted, tricks):
    table = called(journal=(journal := Journal()))
    table.play(HAND[:tricks])
    table.wait(8)
    if restarted:
        table.table = Table(journal)
    table.lose_camera(60)
    table.tap(ev.Deal(Seat.WEST))
    assert (table.game.score, table.game.hand.number) == (Score(ew=1), 2)


def test_a_tap_with_the_camera_off_ends_no_hand():
    table = called()
    table.play(HAND[:4])
    table.lose_camera(60)
    table.tap(ev.Upcard(Card.parse("KD")))
    assert not table.game.hands[0].over


@pytest.mark.parametrize("cards", range(1, 20, 3))
def test_a_restart_neither_loses_nor_repeats_a_card(cards):
    table = called(journal=(journal := Journal()))
    for number, play in enumerate((play for trick in HAND for play in trick.split()), 1):
        table.lay(*play.split(":"))
        if number == cards:
            before, table.table = table.game, Table(journal)
            assert spelt(table.game.hand) == spelt(before.hand)
            for card in table.lose_camera(20):
                table.lay(None, card, wait=0)
            table.wait(1)
        if number % 4 == 0:
            table.take(WINNERS[number // 4 - 1])
    assert_followed(table)
