"""Following real play with only the call tapped in."""

import cmath
import math
from dataclasses import replace
from itertools import permutations

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.rules import PRESETS, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.journal import Journal
from companion.sighting import EVERYWHERE, Sighting
from companion.table import Table
from tests.tracking.kitchen import HAND, WINNERS, Kitchen, call, reading, spelt

LONE = ("E:JS S:9S N:QS", "E:JC S:9C N:TC", "E:AH S:TH N:KH", "E:AS S:KC N:AC", "E:AD S:9D N:QD")


def called(words="E S", **options):
    kitchen = Kitchen(**options)
    kitchen.deal()
    kitchen.tap(call(words))
    return kitchen


def assert_followed(kitchen, tricks=HAND, number=1):
    kitchen.wait(2)
    hand = kitchen.game.hands[number - 1]
    assert spelt(hand) == tricks
    assert (hand.points, hand.question, hand.reneges) == (Score(ew=1), None, ())
    assert kitchen.game.hand.number == number + 1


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


@pytest.mark.parametrize("answered", [False, True])
def test_a_slow_hand_with_several_unseen_cards_stays_one_hand(answered):
    kitchen = called()
    for plays, winner in zip(HAND, WINNERS, strict=True):
        kitchen.trick(plays, winner, unseen=["AH", "QH", "AS"])
        kitchen.wait(2)
    if answered:
        kitchen.tap(ev.Result(Outcome.MADE), 1)
    first, second = kitchen.game.hands
    assert (len(first.tricks), second.tricks) == (5, ())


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


@pytest.mark.parametrize("tap", ["in time", "late", "never"])
def test_a_pass_out_moves_the_deal(tap):
    kitchen = Kitchen(dealer="W")
    kitchen.deal("KD")
    if tap == "in time":
        kitchen.tap(ev.PassOut())
    kitchen.wait(8)
    kitchen.lay(None, "9H")
    if tap == "late":
        kitchen.tap(ev.PassOut())
    kitchen.take(None)
    kitchen.tap(call("E S"))
    kitchen.play()
    assert_followed(kitchen, number=2)
    first, second, _ = kitchen.game.hands
    assert (first.undealt, str(first.upcard), str(second.upcard)) == (ev.PassOut(), "KD", "9H")


def test_a_second_upcard_is_a_misdeal_when_the_dealer_is_stuck():
    kitchen = Kitchen(PRESETS["stick"])
    kitchen.deal("KD")
    kitchen.hand()
    assert kitchen.game.hands[0].undealt == ev.Misdeal()
    assert_followed(kitchen, number=2)


def test_a_loner_plays_with_three():
    hand = Kitchen().hand("E S alone", LONE, "EEEEE")
    assert (spelt(hand), hand.points) == (LONE, Score(ew=4))


@pytest.mark.parametrize("tapped_first", [True, False])
def test_a_claim_discards_the_cards_laid_down(tapped_first):
    kitchen = called("E S alone")
    kitchen.play(LONE[:2], "EE")
    if tapped_first:
        kitchen.tap(ev.Claim(Team.EW))
    for card in ("AH", "AS", "AD"):
        kitchen.lay("E", card, wait=0.3)
    if not tapped_first:
        kitchen.tap(ev.Claim(Team.EW))
    kitchen.take("E")
    kitchen.deal("KD")
    first, second = kitchen.game.hands
    assert (spelt(first), first.points, first.question) == (LONE[:2], Score(ew=4), None)
    assert (str(second.upcard), second.tricks) == ("KD", ())


def test_a_settled_hand_swept_away_scores_itself():
    kitchen = called()
    kitchen.play(HAND[:4])
    kitchen.wait(8)
    assert_followed(kitchen, HAND[:4])
    kitchen.deal("KD")
    assert (kitchen.game.hand.number, str(kitchen.game.hand.upcard)) == (2, "KD")


def test_play_that_goes_on_after_a_long_talk_is_still_recorded():
    kitchen = called()
    kitchen.play(HAND[:4])
    kitchen.wait(30)
    kitchen.play(HAND[4:], "E")
    assert_followed(kitchen)


def test_last_cards_tossed_down_together_accuse_nobody():
    kitchen = called("S S")
    kitchen.play(HAND[:3])
    for seat, card in (
        ("E", "9D"),
        ("E", "AS"),
        ("W", "QC"),
        ("W", "TD"),
        ("S", "KC"),
        ("N", "AC"),
        ("N", "QD"),
    ):
        kitchen.lay(seat, card, wait=0.1)
    kitchen.take("E")
    kitchen.deal("KD")
    first, second = kitchen.game.hands
    assert (first.points, first.question, first.reneges) == (Score(ew=2), None, ())
    assert str(second.upcard) == "KD"


@pytest.mark.parametrize("order", list(permutations(range(4))))
def test_a_last_trick_tossed_down_in_any_order_keeps_its_seats(order):
    kitchen = called()
    kitchen.play(HAND[:4])
    for turn in order:
        kitchen.lay(*HAND[4].split()[turn].split(":"), wait=0.2)
    kitchen.wait(1.5)
    kitchen.take("E")
    assert_followed(kitchen)


def test_two_tricks_tossed_in_with_the_points_still_open_bring_a_question():
    kitchen = called()
    kitchen.play(HAND[:3])
    for play in " ".join(HAND[3:]).split():
        kitchen.lay(*play.split(":"), wait=0.1)
    kitchen.take("E", wait=3)
    assert kitchen.game.hands[0].question.answers == (ev.Result(Outcome.MARCH), ev.Result(Outcome.MADE))


@pytest.mark.parametrize(
    ("tricks", "winners", "asked"),
    [
        (HAND[:4], WINNERS, [call("E S")]),
        (
            [" ".join(trick.split()[:2]) for trick in LONE],
            "EEEEE",
            [call("E S alone"), ev.Challenge(Seat.SOUTH)],
        ),
    ],
    ids=["thrown in", "challenged"],
)
def test_a_hand_with_no_call_is_asked_about_however_it_went(tricks, winners, asked):
    kitchen = Kitchen()
    kitchen.deal()
    kitchen.play(tricks, winners)
    kitchen.wait(8)
    for answer in asked:
        assert answer in kitchen.game.hands[0].question.answers
        kitchen.tap(answer, 1)
    assert (spelt(kitchen.game.hands[0]), kitchen.game.hands[0].question) == (tuple(tricks), None)


def test_a_hand_with_no_call_that_is_laid_down_early_is_not_lost():
    kitchen = Kitchen(dealer="W")
    kitchen.deal("KD")
    kitchen.tap(ev.PassOut())
    kitchen.deal()
    kitchen.play(HAND[:2])
    kitchen.deal("QC")
    kitchen.wait(2)
    kitchen.tap(call("S C"))
    _, laid_down, following = kitchen.game.hands
    assert (spelt(laid_down), type(laid_down.question.answers[0])) == (HAND[:2], ev.Call)
    assert following.call == call("S C")


def test_a_hand_dropped_before_it_is_settled_asks_for_its_result():
    kitchen = called()
    kitchen.play(HAND[:3])
    kitchen.deal("KD")
    kitchen.wait(2)
    first, second = kitchen.game.hands
    assert set(first.question.answers) == {ev.Result(Outcome.MADE), ev.Result(Outcome.MARCH)}
    assert str(second.upcard) == "KD"


def test_a_camera_that_comes_back_is_in_step_by_the_next_trick():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.lay("E", "JC")
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 5
    kitchen.take("E")
    kitchen.play(HAND[2:], WINNERS[2:])
    assert_followed(kitchen, (HAND[0], "E:JC S:?? W:?? N:??", *HAND[2:]))


def test_won_tricks_found_face_up_when_the_camera_comes_back_begin_no_new_hand():
    kitchen = called()
    kitchen.play(HAND[:3])
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 3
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
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 8
    kitchen.play(HAND[4:], WINNERS[4:])
    assert spelt(kitchen.game.hands[0]) == (*HAND[:3], "E:?? S:?? W:?? N:??", HAND[4])
    assert kitchen.game.hands[0].winners[3] is Seat.SOUTH


def test_tricks_missed_between_two_leads_of_one_player_are_counted_once_play_stops():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 22
    kitchen.play(HAND[1:2], "E")
    kitchen.wait(8)
    hand = kitchen.game.hands[0]
    assert (hand.winners, bool(hand.question)) == ((Seat.EAST, None, None, Seat.EAST, Seat.EAST), True)


def test_a_missed_trick_whose_winner_decides_the_points_is_asked_about():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 22
    kitchen.play(HAND[4:], WINNERS[4:])
    kitchen.wait(8)
    hand = kitchen.game.hands[0]
    assert hand.winners == (Seat.EAST, None, None, Seat.SOUTH, Seat.EAST)
    assert set(hand.question.answers) == {ev.Result(Outcome.MADE), ev.Result(Outcome.EUCHRED)}


def test_missed_tricks_can_be_entered_card_by_card():
    kitchen = called()
    kitchen.play(HAND[:1])
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 22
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
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 60
    kitchen.tap(ev.Deal(Seat.WEST))
    assert (kitchen.game.score, kitchen.game.hand.number) == (Score(ew=1), 2)


def test_a_tap_with_the_camera_off_ends_no_hand():
    kitchen = called()
    kitchen.play(HAND[:4])
    kitchen.table.lose_sight(kitchen.time)
    kitchen.time += 60
    kitchen.tap(ev.Upcard(Card.parse("KD")))
    assert not kitchen.game.hands[0].over


def test_after_a_hard_bump_cards_still_show_as_they_land():
    kitchen = Kitchen()
    kitchen.hand()
    kitchen.deal()
    kitchen.tap(call("S S"))
    kitchen.look(area=EVERYWHERE)
    kitchen.lay("S", "AC", at=(950, 500), wait=0)
    assert spelt(kitchen.game.hand) == ("S:AC",)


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


def test_undo_takes_back_a_scored_hand_and_the_camera_leaves_it_so():
    kitchen = Kitchen()
    kitchen.hand()
    kitchen.tap(ev.Undo())
    kitchen.deal("KD")
    assert (kitchen.game.score, kitchen.game.hand.number) == (Score(), 1)
    kitchen.tap(ev.Result(Outcome.MARCH))
    assert (kitchen.game.score, str(kitchen.game.hand.upcard)) == (Score(ew=2), "KD")
