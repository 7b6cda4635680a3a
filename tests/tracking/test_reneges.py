"""Accusing only the guilty."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import Referee, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from tests.tracking.kitchen import HAND, WINNERS, Kitchen, call, spelt, swapped

# West throws a diamond on the hearts, and gives it away with the queen of hearts in the next trick.
RENEGE = swapped(HAND, "QH", "TD")


def test_a_renege_is_raised_when_the_hand_ends_and_costs_nothing_until_upheld():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.play(RENEGE[:4])
    assert kitchen.game.hand.accusation is None
    kitchen.play(RENEGE[4:], "E")
    renege = kitchen.game.hands[0].accusation
    assert (renege.seat, renege.trick, str(renege.card), str(renege.held)) == (Seat.WEST, 3, "TD", "QH")
    assert kitchen.game.score == Score(ew=1)
    kitchen.tap(ev.Ruling(Seat.WEST, 3, upheld=True), 1)
    assert kitchen.game.score == Score(ns=2)


def test_only_a_reneges_three_cards_keep_their_pictures():
    kitchen = Kitchen()
    kitchen.hand(tricks=RENEGE)
    pictures = {(1, 3, Seat.EAST): b"AH", (1, 3, Seat.WEST): b"TD", (1, 4, Seat.WEST): b"QH"}
    assert kitchen.table.view.pictures == pictures


def test_a_proofs_picture_is_of_its_card_and_not_of_a_clearer_look_alike():
    kitchen = Kitchen()
    kitchen.hand(tricks=RENEGE, misread={"AH": {"AH": 0.85, "JD": 0.001}, "AD": {"AD": 0.9, "AH": 0.1}})
    assert kitchen.table.view.pictures[1, 3, Seat.EAST] == b"AH"


def test_no_win_is_announced_while_a_ruling_is_open():
    kitchen = Kitchen(Rules(target=1))
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.play(RENEGE)
    assert all(kitchen.game.of(kitchen.game.entries[:n]).winner is None for n in range(40))
    kitchen.tap(ev.Ruling(Seat.WEST, 3, upheld=False))
    assert kitchen.game.winner == "EW"


def test_a_renege_upheld_at_once_settles_the_hand_and_later_cards_are_still_recorded():
    kitchen = Kitchen(Rules(referee=Referee.AT_ONCE))
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.play(RENEGE[:4])
    assert kitchen.game.hand.accusation.seat is Seat.WEST
    kitchen.tap(ev.Ruling(Seat.WEST, 3, upheld=True))
    kitchen.play(RENEGE[4:], "E")
    assert (spelt(kitchen.game.hands[0]), kitchen.game.score) == (RENEGE, Score(ns=2))
    assert kitchen.game.hand.tricks == ()


def test_a_table_that_wants_no_referee_hears_nothing():
    hand = Kitchen(Rules(referee=Referee.NEVER)).hand(tricks=RENEGE)
    assert (hand.accusation, hand.question, hand.points) == (None, None, Score(ew=1))


def test_following_suit_breaks_a_tie_between_readings():
    hand = Kitchen().hand(misread={"QD": {"KD": 0.4, "QD": 0.5}, "TS": {"TC": 0.55, "TS": 0.45}})
    assert (spelt(hand), hand.accusation, hand.question) == (HAND, None, None)


@pytest.mark.parametrize("card", [play[2:] for trick in HAND for play in trick.split()])
def test_no_card_misread_as_its_twin_brings_an_accusation(card):
    twin = card[0] + Card.parse(card).suit.twin
    hand = Kitchen().hand(misread={card: {twin: 0.98, card: 0.02}})
    assert hand.accusation is None
    assert hand.question or hand.points == Score(ew=1)


@pytest.mark.parametrize("card", ["JS", "9S", "TS", "QS", "JC", "9C", "KS", "TH", "QH", "AC"])
def test_nor_does_a_sure_misreading_once_the_twin_itself_is_played(card):
    twin = card[0] + Card.parse(card).suit.twin
    assert twin in " ".join(HAND)
    assert Kitchen().hand(misread={card: {twin: 0.9999}}).accusation is None


def test_a_card_taken_back_accuses_nobody_when_the_one_played_instead_is_not_seen():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.lay("E", "JS")
    kitchen.lay("S", "9S")
    kitchen.lay("W", "QH")
    kitchen.take("W", "QH")
    kitchen.lay("N", "QS")
    kitchen.take("E")
    kitchen.play(HAND[1:], WINNERS[1:], unseen=["QH"])
    assert kitchen.game.hands[0].accusation is None


def test_two_tricks_tossed_in_together_prove_nothing():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.play(HAND[:3])
    # West seems to throw a club on the diamond, and then to have one.
    for play in " ".join(swapped(HAND[3:], "TD", "QC")).split():
        kitchen.lay(*play.split(":"), wait=0.1)
    kitchen.take("E")
    kitchen.deal("KD")
    assert kitchen.game.hands[0].accusation is None


def test_a_renege_is_raised_though_the_won_tricks_lie_face_up():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    for number, (trick, winner) in enumerate(zip(RENEGE, WINNERS, strict=True)):
        plays = [play.split(":") for play in trick.split()]
        for seat, card in plays:
            kitchen.lay(seat, card)
        kitchen.take(winner, *(card for _, card in plays), wait=0.4)
        for place, (_, card) in enumerate(plays):
            kitchen.lay(winner, card, at=(720 + 30 * place, 200 + 40 * number), wait=0)
        kitchen.wait(1)
    kitchen.wait(2)
    assert (spelt(kitchen.game.hands[0]), kitchen.game.hands[0].accusation.seat) == (RENEGE, Seat.WEST)


def test_a_doubtful_proof_is_asked_about_and_the_answer_decides():
    kitchen = Kitchen()
    # South throws the king of diamonds on a lead of trumps; or is it a spade?
    tricks = ("E:JS S:9C W:TS N:QS", "E:JC S:KC W:KS N:TC", *HAND[2:4], "S:9S W:QC N:AC E:AS")
    hand = kitchen.hand(tricks=tricks, misread={"9S": {"9S": 0.99, "KD": 0.01}})
    assert hand.accusation is None
    assert ev.Played(5, Seat.SOUTH, Card.parse("9S")) in hand.question.answers
    kitchen.tap(ev.Played(5, Seat.SOUTH, Card.parse("9S")), 1)
    assert kitchen.game.hands[0].accusation.seat is Seat.SOUTH


def test_a_lead_clearly_read_as_a_card_that_comes_later_accuses_nobody():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.play(HAND[:2])
    kitchen.trick("E:AD S:TH W:QH N:KH", "E")  # East led the ace of hearts; the ace of diamonds comes later.
    kitchen.play(HAND[3:], WINNERS[3:])
    assert kitchen.game.hands[0].accusation is None


def test_a_lead_buried_by_the_last_card_still_proves_a_renege():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.play(RENEGE[:2])
    for seat, card in ("E", "AH"), ("S", "TH"), ("W", "TD"):
        kitchen.lay(seat, card)
    kitchen.lay("N", "KH", wait=0.3)
    kitchen.take("N", "AH", wait=2)
    kitchen.take("E")
    kitchen.play(RENEGE[3:], WINNERS[3:])
    assert kitchen.game.hands[0].accusation.seat is Seat.WEST


def test_fixing_a_card_of_a_past_hand_clears_the_player_and_stays_fixed():
    kitchen = Kitchen()
    kitchen.hand(tricks=RENEGE)
    kitchen.tap(ev.Ruling(Seat.WEST, 3, upheld=True), 1)
    kitchen.deal("KD")
    kitchen.tap(call("S C"))
    kitchen.lay("S", "AC")
    kitchen.tap(ev.Played(3, Seat.WEST, Card.parse("JH")), 1)
    kitchen.tap(ev.Played(4, Seat.WEST, Card.parse("JD")), 1)
    kitchen.lay("W", "9C")
    first, second = kitchen.game.hands
    assert spelt(first)[2:4] == ("E:AH S:TH W:JH N:KH", "E:9D S:AD W:JD N:QD")
    assert (kitchen.game.score, spelt(second)) == (Score(ew=1), ("S:AC W:9C",))


def test_a_shown_hand_is_caught_as_the_card_lands_and_may_take_it_back():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.show("S", "9S 9C TH AD KC")
    assert kitchen.table.view.showing is None
    kitchen.lay("E", "JS")
    kitchen.lay("S", "AD", wait=0)
    assert str(kitchen.game.hand.slip.held) == "9S"
    kitchen.take("S", "AD")
    kitchen.lay("S", "9S")
    assert kitchen.game.hand.slip is None
    kitchen.lay("W", "TS")
    kitchen.lay("N", "QS")
    kitchen.take("E")
    kitchen.play(HAND[1:], WINNERS[1:])
    hand = kitchen.game.hands[0]
    assert (spelt(hand), hand.accusation, hand.question) == (HAND, None, None)


def test_a_doubtful_card_of_a_shown_hand_proves_nothing_and_the_play_mends_it():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("E S"))
    kitchen.show("S", "9S 9C TH AD KC", misread={"KC": {"KS": 0.8, "KC": 0.2}})
    kitchen.play(HAND[:1])
    kitchen.lay("E", "JC")
    kitchen.lay("S", "9C")
    assert kitchen.game.hand.slip is None
    kitchen.trick("W:KS N:TC", "E", misread={"KS": {"KS": 0.7, "KC": 0.3}})
    kitchen.take("E")
    kitchen.play(HAND[2:], WINNERS[2:], misread={"KC": {"KS": 0.6, "KC": 0.4}})
    hand = kitchen.game.hands[0]
    assert (spelt(hand), hand.accusation) == (HAND, None)
    assert sorted(map(str, hand.dealt[Seat.SOUTH])) == ["9C", "9S", "AD", "KC", "TH"]


def test_a_thrown_in_hand_is_checked_against_what_was_shown():
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.tap(call("S S"))
    kitchen.show("W", "TS KS QH TD QC")
    kitchen.play(RENEGE[:3])
    kitchen.wait(8)
    renege = kitchen.game.hands[0].accusation
    assert (renege.seat, str(renege.held), renege.held_until) == (Seat.WEST, "QH", None)


def test_a_dealer_may_show_six_cards_before_the_discard():
    kitchen = Kitchen()
    kitchen.deal("QS")
    kitchen.tap(call("E S"))
    kitchen.show("N", "QS TC KH QD AC JH")
    kitchen.play()
    hand = kitchen.game.hands[0]
    assert sorted(map(str, hand.dealt[Seat.NORTH])) == ["AC", "KH", "QD", "QS", "TC"]
    assert hand.accusation is None


def test_a_hand_that_nobody_holds_up_is_not_awaited_for_ever():
    kitchen = Kitchen()
    kitchen.tap(ev.Show(Seat.WEST))
    assert (kitchen.table.holding_up, kitchen.table.view.showing) == (True, Seat.WEST)
    kitchen.wait(21)
    assert (kitchen.table.holding_up, kitchen.table.view.showing) == (False, None)
