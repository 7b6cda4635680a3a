"""Keeping the score when nobody taps."""

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from tests.tracking.mimed_table import HAND, LONE, WINNERS, MimedTable, call, called, spelt, swapped, turned


def dealt(upcard="9H", picked_up=None, **options):
    table = MimedTable(**options)
    table.deal(upcard, "N", picked_up)
    return table


def lay_down(table, seat, cards):
    for card in cards.split():
        table.lay(seat, card, wait=0.3)


@pytest.mark.parametrize(
    ("picked_up", "trump"), [(0.98, Suit.SPADES), (0.7, None), (0.02, None), (None, None)]
)
def test_an_upcard_that_was_picked_up_lights_the_die_before_the_lead(picked_up, trump):
    hand = dealt("QS", picked_up).game.hand
    assert (hand.trump, hand.trump_inferred) == (trump, bool(trump))


def test_otherwise_the_die_waits_until_the_play_makes_trump_sure():
    table = dealt(picked_up=0.02)
    table.play(HAND[:1])
    assert table.game.hand.trump is None
    table.play(HAND[1:], WINNERS[1:])
    assert table.game.hands[0].trump is Suit.SPADES


def test_a_tapped_call_outranks_what_was_seen_of_the_upcard():
    table = dealt(picked_up=0.99)
    table.tap(call("E S"))
    table.play()
    assert (table.game.hands[0].trump, table.game.undecided) == (Suit.SPADES, ())


def test_the_likelier_makers_are_scored_at_once_as_a_guess_that_one_tap_turns():
    table = dealt()
    table.play()
    first = table.game.hands[0]
    assert (first.points, first.call, first.question) == (Score(ew=1), None, None)
    assert first.guess.answers == (ev.Makers(Team.EW), ev.Makers(Team.NS))
    table.deal("KD", "E")
    table.tap(ev.Makers(Team.NS), 1)
    assert (table.game.score, table.game.guesses) == (Score(ew=2), ())


def test_a_loner_and_a_sweep_bring_no_question():
    table = dealt()
    table.play(LONE, "EEEEE")
    table.deal(by="E")
    table.play(turned((*HAND[:3], "E:AS S:KC W:QC N:AC", "E:AD S:9D W:TD N:QD")), "SSSSS")
    assert (table.game.score, table.game.guesses, table.game.undecided) == (Score(2, 4), (), ())


def test_the_next_hands_call_stays_with_the_next_hand():
    table = dealt()
    table.play()
    table.wait(12)
    table.tap(call("S C"))
    assert [hand.call for hand in table.game.hands] == [None, call("S C")]


def test_a_call_tapped_just_after_the_last_card_is_that_hands():
    table = dealt()
    table.play()
    table.tap(call("E S"))
    assert [hand.call for hand in table.game.hands] == [call("E S"), None]


def test_a_renege_on_an_inferred_trump_first_asks_what_was_trump():
    table = dealt()
    table.play(swapped(HAND, "QH", "TD"))
    hand = table.game.hands[0]
    assert (hand.accusation, hand.question.answers[0]) == (None, ev.Trumps(Suit.SPADES))
    table.tap(ev.Trumps(Suit.SPADES), 1)
    assert table.game.hands[0].accusation.seat is Seat.WEST


@pytest.mark.parametrize("tapped", [False, True])
def test_sure_winners_laid_down_are_scored_within_seconds_and_never_recorded(tapped):
    table = called("E S alone") if tapped else dealt()
    tricks = (*LONE[:2], "E:AS S:KC N:AC")
    table.play(tricks, "EEE")
    lay_down(table, "E", "KS TS")
    assert not table.game.hands[0].over
    table.wait(3)
    hand = table.game.hands[0]
    assert (spelt(hand), hand.points, hand.question, hand.guess) == (tricks, Score(ew=4), None, None)


@pytest.mark.parametrize(("cards", "first"), [("AS AH KD", ev.Claim), ("TH TD 9D", ev.Result)])
def test_other_cards_laid_down_bring_one_question_whose_first_answer_is_the_solvers(cards, first):
    table = called()
    table.play(HAND[:2])
    lay_down(table, "E", cards)
    table.wait(3)
    question = table.game.hands[0].question
    assert (type(question.answers[0]), spelt(table.game.hands[0])) == (first, HAND[:2])
    table.tap(ev.Claim(Team.EW), 1)
    assert (table.game.score, table.game.undecided) == (Score(ew=2), ())


def test_two_winners_that_the_others_answer_after_some_thought_were_played():
    table = called()
    tricks = (*HAND[:3], "E:AS S:KC W:QC N:AC", "E:AD S:9D W:TD N:QD")
    table.play(tricks[:3])
    for one, other in zip(*map(str.split, tricks[3:]), strict=True):
        lay_down(table, one[0], f"{one[2:]} {other[2:]}")
        table.wait(3 if one[0] == "E" else 1)
    table.take("E")
    assert (spelt(table.game.hands[0]), table.game.score, table.game.hand.tricks) == (tricks, Score(ew=2), ())


def test_a_hand_thrown_in_at_three_tricks_to_none_was_most_likely_a_euchre():
    table = dealt()
    table.play(("E:QS S:9S W:TS N:9C", "E:AC S:TC W:KC N:QC", "E:AH S:TH W:QH N:KH"))
    table.wait(8)
    hand = table.game.hands[0]
    assert (hand.points, hand.question, hand.guess.answers[0]) == (Score(ew=2), None, ev.Makers(Team.NS))


@pytest.mark.parametrize("seconds", [11, 25])
def test_a_first_hand_that_all_pass_moves_the_deal_before_any_seat_is_known(seconds):
    table = MimedTable(dealer="W")
    table.deal("KD", "W")
    table.wait(seconds - 10.3)
    table.deal("9H", "N")
    table.play()
    first, second, _ = table.game.hands
    assert (first.undealt, spelt(second)) == (ev.PassOut(), HAND)


def test_a_lead_that_waits_for_an_answer_is_no_upcard():
    table = dealt()
    table.wait(9)
    table.lay("E", "JS", wait=4)
    assert [spelt(hand) for hand in table.game.hands] == [("E:JS",)]


def test_a_first_upcard_that_was_gathered_face_up_is_still_a_pass_out():
    table = MimedTable(dealer="W")
    table.deal("KD", "W", picked_up=0.96)
    table.deal("9H", "N")
    table.play()
    first, second, _ = table.game.hands
    assert (first.undealt, spelt(second), table.game.undecided) == (ev.PassOut(), HAND, ())


def test_a_lone_jack_may_be_a_pass_out_or_the_deal_for_first_jack_so_the_table_is_asked_who_dealt():
    table = MimedTable(dealer="W")
    table.deal("JD", "W")
    table.deal("9H", "N")
    table.play()
    (hand,) = table.game.undecided
    assert set(hand.question.answers) == {ev.Deal(Seat.WEST), ev.Deal(Seat.NORTH)}
    table.tap(ev.Deal(Seat.NORTH), hand.number)
    assert (spelt(table.game.hands[-2]), table.game.undecided) == (HAND, ())


def test_guesses_that_the_table_keeps_turning_bring_the_question_of_who_dealt_first():
    table = MimedTable(dealer="W")
    for places in range(4):
        seats = ("NESW" * 2)[places : places + 4]
        table.deal(by=seats[0])
        table.play(turned(HAND, places), [seats["NESW".index(each)] for each in WINNERS])
        assert table.game.undecided == () or places > 1
        table.tap(ev.Makers(Seat(seats[1]).team), places + 1)
    assert isinstance(table.game.hands[0].question.answers[0], ev.Deal)


def test_with_nobody_to_confirm_a_doubtful_trump_nobody_is_accused():
    table = MimedTable(unattended=True)
    table.deal("TC", "N")
    table.play(("E:KH S:JD W:AH N:QH", "S:AS W:JS N:TS E:KS", "S:TH W:AC N:QC E:9H"), "SSS")
    table.play(("S:QD W:JH N:9D E:KD", "W:KC N:QS E:9C S:TD"), "WS")
    table.table.finish(table.time)
    hand = table.game.hands[0]
    assert (hand.reneges, type(hand.question.answers[0])) == ((), ev.Trumps)


def test_one_stray_bearing_in_the_first_trick_does_not_settle_who_went_alone():
    table = MimedTable()
    table.hand()
    table.deal(by="E")
    for side, card in (("S", "JS"), ("W", "9S"), ("N", "QS")):  # The last card is really East's.
        table.lay(side, card)
    table.take("S")
    table.play(turned(LONE[1:]), "SSSS")
    table.wait(2)
    assert spelt(table.game.hands[1]) == turned(LONE)
