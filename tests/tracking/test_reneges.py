"""Accusing only the guilty."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import Accuse, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.table.lookout import News
from tests.tracking.mimed_table import HAND, WINNERS, MimedTable, call, spelt, swapped

# West throws a diamond on the hearts, and gives it away with the queen of hearts in the next trick.
RENEGE = swapped(HAND, "QH", "TD")


def test_a_renege_is_raised_when_the_hand_ends_and_costs_nothing_until_upheld():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.play(RENEGE[:4])
    assert table.game.hand.accusation is None
    table.play(RENEGE[4:], "E")
    renege = table.game.hands[0].accusation
    assert (renege.seat, renege.trick, str(renege.card), str(renege.held)) == (Seat.WEST, 3, "TD", "QH")
    assert table.game.score == Score(ew=1)
    table.tap(ev.Ruling(Seat.WEST, 3, upheld=True), 1)
    assert table.game.score == Score(ns=2)


def test_only_a_reneges_three_cards_keep_their_pictures():
    table = MimedTable()
    table.hand(tricks=RENEGE)
    pictures = {(1, 3, Seat.EAST): b"AH", (1, 3, Seat.WEST): b"TD", (1, 4, Seat.WEST): b"QH"}
    assert table.table.view.pictures == pictures


def test_a_proofs_picture_is_of_its_card_and_not_of_a_clearer_look_alike():
    table = MimedTable()
    table.hand(tricks=RENEGE, misread={"AH": {"AH": 0.85, "JD": 0.001}, "AD": {"AD": 0.9, "AH": 0.1}})
    assert table.table.view.pictures[1, 3, Seat.EAST] == b"AH"


def test_no_win_is_announced_while_a_ruling_is_open():
    table = MimedTable(Rules(target=1))
    table.deal()
    table.tap(call("E S"))
    table.play(RENEGE)
    assert all(table.game.of(table.game.entries[:n]).winner is None for n in range(40))
    table.tap(ev.Ruling(Seat.WEST, 3, upheld=False))
    assert table.game.winner == "EW"


def test_a_renege_upheld_at_once_settles_the_hand_and_later_cards_are_still_recorded():
    table = MimedTable(Rules(referee=Accuse.AT_ONCE))
    table.deal()
    table.tap(call("E S"))
    table.play(RENEGE[:4])
    assert table.game.hand.accusation.seat is Seat.WEST
    table.tap(ev.Ruling(Seat.WEST, 3, upheld=True))
    table.play(RENEGE[4:], "E")
    assert (spelt(table.game.hands[0]), table.game.score) == (RENEGE, Score(ns=2))
    assert table.game.hand.tricks == ()


def test_a_table_that_wants_no_referee_hears_nothing():
    hand = MimedTable(Rules(referee=Accuse.NEVER)).hand(tricks=RENEGE)
    assert (hand.accusation, hand.question, hand.points) == (None, None, Score(ew=1))


def test_following_suit_breaks_a_tie_between_readings():
    hand = MimedTable().hand(misread={"QD": {"KD": 0.4, "QD": 0.5}, "TS": {"TC": 0.55, "TS": 0.45}})
    assert (spelt(hand), hand.accusation, hand.question) == (HAND, None, None)


@pytest.mark.parametrize("card", [play[2:] for trick in HAND for play in trick.split()])
def test_no_card_misread_as_its_twin_brings_an_accusation(card):
    twin = card[0] + Card.parse(card).suit.twin
    hand = MimedTable().hand(misread={card: {twin: 0.98, card: 0.02}})
    assert hand.accusation is None
    assert hand.question or hand.points == Score(ew=1)


@pytest.mark.parametrize("card", ["JS", "9S", "TS", "QS", "JC", "9C", "KS", "TH", "QH", "AC"])
def test_nor_does_a_sure_misreading_once_the_twin_itself_is_played(card):
    twin = card[0] + Card.parse(card).suit.twin
    assert twin in " ".join(HAND)
    assert MimedTable().hand(misread={card: {twin: 0.9999}}).accusation is None


def test_a_card_taken_back_accuses_nobody_when_the_one_played_instead_is_not_seen():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.lay("E", "JS")
    table.lay("S", "9S")
    table.lay("W", "QH")
    table.take("W", "QH")
    table.lay("N", "QS")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:], unseen=["QH"])
    assert table.game.hands[0].accusation is None


def test_two_tricks_tossed_in_together_prove_nothing():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.play(HAND[:3])
    # West seems to throw a club on the diamond, and then to have one.
    for play in " ".join(swapped(HAND[3:], "TD", "QC")).split():
        table.lay(*play.split(":"), wait=0.1)
    table.take("E")
    table.deal("KD")
    assert table.game.hands[0].accusation is None


def test_a_renege_is_raised_though_the_won_tricks_lie_face_up():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    for trick, winner in zip(RENEGE, WINNERS, strict=True):
        plays = [play.split(":") for play in trick.split()]
        for seat, card in plays:
            table.lay(seat, card)
        table.take(winner, *(card for _, card in plays), wait=0.4)
        for _, card in plays:
            table.lay(winner, card, held=0.3, wait=0)
        table.wait(1)
    table.wait(2)
    assert (spelt(table.game.hands[0]), table.game.hands[0].accusation.seat) == (RENEGE, Seat.WEST)


def test_a_doubtful_proof_is_asked_about_and_the_answer_decides():
    table = MimedTable()
    # South throws the king of diamonds on a lead of trumps; or is it a spade?
    tricks = ("E:JS S:9C W:TS N:QS", "E:JC S:KC W:KS N:TC", *HAND[2:4], "S:9S W:QC N:AC E:AS")
    hand = table.hand(tricks=tricks, misread={"9S": {"9S": 0.99, "KD": 0.01}})
    assert hand.accusation is None
    assert ev.Played(5, Seat.SOUTH, Card.parse("9S")) in hand.question.answers
    table.tap(ev.Played(5, Seat.SOUTH, Card.parse("9S")), 1)
    assert table.game.hands[0].accusation.seat is Seat.SOUTH


def test_a_lead_clearly_read_as_a_card_that_comes_later_accuses_nobody():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.play(HAND[:2])
    table.trick("E:AD S:TH W:QH N:KH", "E")  # East led the ace of hearts; the ace of diamonds comes later.
    table.play(HAND[3:], WINNERS[3:])
    assert table.game.hands[0].accusation is None


def test_a_lead_buried_by_the_last_card_still_proves_a_renege():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.play(RENEGE[:2])
    for seat, card in ("E", "AH"), ("S", "TH"), ("W", "TD"):
        table.lay(seat, card)
    table.lay("N", "KH", wait=0.3)
    table.take("N", "AH", wait=2)
    table.take("E")
    table.play(RENEGE[3:], WINNERS[3:])
    assert table.game.hands[0].accusation.seat is Seat.WEST


def test_fixing_a_card_of_a_past_hand_clears_the_player_and_stays_fixed():
    table = MimedTable()
    table.hand(tricks=RENEGE)
    table.tap(ev.Ruling(Seat.WEST, 3, upheld=True), 1)
    table.deal("KD")
    table.tap(call("S C"))
    table.lay("S", "AC")
    table.tap(ev.Played(3, Seat.WEST, Card.parse("JH")), 1)
    table.tap(ev.Played(4, Seat.WEST, Card.parse("JD")), 1)
    table.lay("W", "9C")
    first, second = table.game.hands
    assert spelt(first)[2:4] == ("E:AH S:TH W:JH N:KH", "E:9D S:AD W:JD N:QD")
    assert (table.game.score, spelt(second)) == (Score(ew=1), ("S:AC W:9C",))


def test_a_shown_hand_is_caught_as_the_card_lands_and_may_take_it_back():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.show("S", "9S 9C TH AD KC")
    assert table.table.view.showing is None
    table.lay("E", "JS")
    table.lay("S", "AD", wait=0)
    assert str(table.game.hand.slip.held) == "9S"
    table.take("S", "AD")
    table.lay("S", "9S")
    assert table.game.hand.slip is None
    table.lay("W", "TS")
    table.lay("N", "QS")
    table.take("E")
    table.play(HAND[1:], WINNERS[1:])
    hand = table.game.hands[0]
    assert (spelt(hand), hand.accusation, hand.question) == (HAND, None, None)


def test_a_doubtful_card_of_a_shown_hand_proves_nothing_and_the_play_mends_it():
    table = MimedTable()
    table.deal()
    table.tap(call("E S"))
    table.show("S", "9S 9C TH AD KS", doubtful="KS")
    table.play(HAND[:1])
    table.lay("E", "JC")
    table.lay("S", "9C")
    assert table.game.hand.slip is None
    table.trick("W:KS N:TC", "E", misread={"KS": {"KS": 0.7, "KC": 0.3}})
    table.take("E")
    table.play(HAND[2:], WINNERS[2:], misread={"KC": {"KS": 0.6, "KC": 0.4}})
    hand = table.game.hands[0]
    assert (spelt(hand), hand.accusation) == (HAND, None)
    assert sorted(map(str, hand.dealt[Seat.SOUTH])) == ["9C", "9S", "AD", "KC", "TH"]


def test_a_thrown_in_hand_is_checked_against_what_was_shown():
    table = MimedTable()
    table.deal()
    table.tap(call("S S"))
    table.show("W", "TS KS QH TD QC")
    table.play(RENEGE[:3])
    table.wait(8)
    table.tap(ev.Deal(Seat.NORTH), 1)  # South's is so odd a call that the dealer is asked about.
    renege = table.game.hands[0].accusation
    assert (renege.seat, str(renege.held), renege.held_until) == (Seat.WEST, "QH", None)


def test_a_dealer_may_show_before_the_discard():
    table = MimedTable()
    table.deal("QS")
    table.tap(call("E S"))
    table.show("N", "TC KH QD AC JH")
    table.play()
    hand = table.game.hands[0]
    assert sorted(map(str, hand.dealt[Seat.NORTH])) == ["AC", "KH", "QD", "QS", "TC"]
    assert hand.accusation is None


def test_a_hand_that_nobody_holds_up_is_not_awaited_for_ever():
    table = MimedTable()
    table.tap(ev.Show(Seat.WEST))
    assert (table.table.briefing.showing, table.table.view.showing) == (True, Seat.WEST)
    table.table.see(table.time + 21, News())
    assert (table.table.briefing.showing, table.table.view.showing) == (False, None)


def test_a_deck_whose_clubs_pass_for_spades_accuses_nobody():
    tricks = ("N:AC S:TC W:QC", "N:JC S:KC W:9H", "W:JH N:AH S:TH", "W:JD N:TD S:KS", "W:KH N:TS S:AD")
    misread = {card: {card[0] + "S": 0.999} for card in ("QC", "JC", "KC")} | {"AC": {"AS": 0.89, "AC": 0.11}}
    assert MimedTable(dealer="W").hand("W H alone", tricks, "NWWWW", misread=misread).accusation is None
