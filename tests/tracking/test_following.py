"""Following real play with only the call tapped in."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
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


@pytest.mark.parametrize(("how", "named"), [({"aside": True}, "KD"), ({"held": 0.7}, "None")])
def test_an_upcard_is_named_at_the_dealers_elbow_but_not_if_it_may_be_in_a_hand(how, named):
    table = MimedTable()
    table.hand()
    table.wait(9)
    table.lay("E", "KD", wait=4, **how)
    table.take("E", "KD")
    assert str(table.game.hand.upcard) == named


def test_a_blur_in_a_sweep_is_not_named_as_the_next_lead():
    table = called()
    table.trick(HAND[0], None)
    table.lay("E", "AH", {"AH": 0.8}, wait=0.05)
    table.take("E", wait=0.1)
    for _ in range(20):
        table.wait(0.3)
        assert "AH" not in str(spelt(table.game.hand))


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


def test_a_card_that_the_eye_loses_and_finds_again_is_one_card():
    table = called()
    table.lay("E", "JS")
    table.lay("S", "9S")
    table.take("W", "9S", wait=0.6)
    table.lay("W", "9S")
    table.lay("W", "TS")
    table.lay("N", "QS")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table)


def test_a_pile_buries_each_card_and_the_next_lead_lands_during_the_sweep():
    table = called()
    for seat, card in (play.split(":") for trick in HAND for play in trick.split()):
        table.take(None, wait=0)
        table.lay(seat, card, wait=0.7)
    table.take("E")
    assert_followed(table)


def test_score_cards_and_an_upcard_left_on_the_kitty_are_not_plays():
    table = MimedTable()
    table.lay(None, "6H", {"6H": 0.9, "9H": 0.1})
    table.lay(None, "9H", wait=4)
    table.tap(call("E S"))
    table.play()
    assert_followed(table)


def test_won_tricks_left_face_up_are_not_played_again():
    table = called()
    for trick, winner in zip(HAND, WINNERS, strict=True):
        table.trick(trick, winner)
        table.lay(winner, trick[-2:], held=0.7, wait=0.5)
    assert_followed(table)


@pytest.mark.parametrize("held", [0.55, 0.8, 0.99])
@pytest.mark.parametrize("seconds", [0.5, 6])
def test_a_card_flashed_in_a_hand_is_never_shown(seconds, held):
    table = called()
    table.lay("E", "JS")
    table.lay("S", "KC", held=held, wait=seconds)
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


@pytest.mark.parametrize("count", [1, 2, 4, 5, 8])
def test_the_first_upcard_shows_as_one_after_dealing_for_first_jack(count):
    table = MimedTable()
    for card in ["KH", "9C", "AH", "TH", "QH", "AD", "TD", "JD"][-count:]:
        table.lay("W", card, wait=0.7)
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


def test_a_loner_plays_with_three():
    hand = MimedTable().hand("E S alone", LONE, "EEEEE")
    assert (spelt(hand), hand.points) == (LONE, Score(ew=4))
