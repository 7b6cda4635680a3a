"""Where a hand ends, however the table ends it."""

from itertools import permutations

import pytest

from companion.euchre import events as ev
from companion.euchre.rules import PRESETS, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Team
from tests.tracking.mimed_table import (
    HAND,
    LONE,
    WINNERS,
    MimedTable,
    assert_followed,
    call,
    called,
    spelt,
    turned,
)


@pytest.mark.parametrize("answered", [False, True])
def test_a_slow_hand_with_several_unseen_cards_stays_one_hand(answered):
    table = called()
    for plays, winner in zip(HAND, WINNERS, strict=True):
        table.trick(plays, winner, unseen=["AH", "QH", "AS"])
        table.wait(2)
    if answered:
        table.tap(ev.Result(Outcome.MADE), 1)
    first, second = table.game.hands
    assert (len(first.tricks), second.tricks) == (5, ())


@pytest.mark.parametrize("tap", ["in time", "late", "never"])
def test_a_pass_out_moves_the_deal(tap):
    table = MimedTable(dealer="W")
    table.deal("KD")
    if tap == "in time":
        table.tap(ev.PassOut())
    table.wait(8)
    table.lay(None, "9H")
    if tap == "late":
        table.tap(ev.PassOut())
    table.take(None)
    table.tap(call("E S"))
    table.play()
    assert_followed(table, number=2)
    first, second, _ = table.game.hands
    assert (first.undealt, str(first.upcard), str(second.upcard)) == (ev.PassOut(), "KD", "9H")


def test_an_untapped_misdeal_leaves_the_deal_where_it_is():
    table = MimedTable(PRESETS["stick"])
    table.deal("KD")
    assert str(table.hand().upcard) == "9H"
    assert_followed(table)


@pytest.mark.parametrize("hands_before", [0, 1])
@pytest.mark.parametrize(
    ("shows", "then", "seen_by"), [(0.5, 12, False), (2, 12, False), (4, 6, False), (4, 15, True)]
)
def test_a_card_that_showed_in_the_shuffle_is_no_passed_out_hand(hands_before, shows, then, seen_by):
    table = MimedTable(dealer="NW"[hands_before])
    if hands_before:
        table.hand("N S", turned(HAND, 3), "NNNEN")
    table.wait(9)
    table.lay("N" if seen_by else None, "KD", wait=shows)
    table.take("N", wait=then)
    table.lay("N" if seen_by else None, "9H", wait=3)
    table.take("N")
    table.tap(call("E S"))
    table.play()
    assert_followed(table, number=hands_before + 1)


@pytest.mark.parametrize("tapped_first", [True, False])
def test_a_claim_discards_the_cards_laid_down(tapped_first):
    table = called("E S alone")
    table.play(LONE[:2], "EE")
    if tapped_first:
        table.tap(ev.Claim(Team.EW))
    for card in ("AH", "AS", "AD"):
        table.lay("E", card, wait=0.3)
    if not tapped_first:
        table.tap(ev.Claim(Team.EW))
    table.take("E")
    table.deal("KD")
    first, second = table.game.hands
    assert (spelt(first), first.points, first.question) == (LONE[:2], Score(ew=4), None)
    assert (str(second.upcard), second.tricks) == ("KD", ())


def test_a_settled_hand_swept_away_scores_itself():
    table = called()
    table.play(HAND[:4])
    table.wait(8)
    assert_followed(table, HAND[:4])
    table.deal("KD")
    assert (table.game.hand.number, str(table.game.hand.upcard)) == (2, "KD")


def test_play_that_goes_on_after_a_long_talk_is_still_recorded():
    table = called()
    table.play(HAND[:4])
    table.wait(30)
    table.play(HAND[4:], "E")
    assert_followed(table)


def test_last_cards_tossed_down_together_accuse_nobody():
    table = called("S S")
    table.play(HAND[:3])
    for seat, card in (
        ("E", "9D"),
        ("E", "AS"),
        ("W", "QC"),
        ("W", "TD"),
        ("S", "KC"),
        ("N", "AC"),
        ("N", "QD"),
    ):
        table.lay(seat, card, wait=0.1)
    table.take("E")
    table.deal("KD")
    first, second = table.game.hands
    assert (first.points, first.question, first.reneges) == (Score(ew=2), None, ())
    assert str(second.upcard) == "KD"


@pytest.mark.parametrize("order", list(permutations(range(4)))[::3])
def test_a_deciding_last_trick_tossed_down_in_any_order_keeps_its_seats(order):
    table = called()
    tricks = (*HAND[:3], "E:AS S:KC W:QC N:AC", "E:9D S:AD W:TD N:QD")
    table.play(tricks[:4], "EEEE")
    for turn in order:
        table.lay(*tricks[4].split()[turn].split(":"), wait=0.2)
    table.wait(1.5)
    table.take("S")
    assert_followed(table, tricks)


def test_a_last_trick_thrown_in_face_up_is_not_recorded():
    table = called()
    table.play(HAND[:4])
    for play in HAND[4].split():
        table.lay(*play.split(":"), wait=0.2)
    table.take("E")
    assert_followed(table, HAND[:4])


def test_two_tricks_tossed_in_with_the_points_still_open_bring_a_question():
    table = called()
    table.play(HAND[:3])
    for play in " ".join(HAND[3:]).split():
        table.lay(*play.split(":"), wait=0.1)
    table.take("E", wait=3)
    assert table.game.hands[0].question.answers == (ev.Result(Outcome.MARCH), ev.Result(Outcome.MADE))


def test_a_hand_with_no_call_that_is_laid_down_early_is_not_lost():
    table = MimedTable(dealer="W")
    table.deal("KD")
    table.tap(ev.PassOut())
    table.deal()
    table.play(HAND[:2])
    table.deal("QC")
    table.wait(2)
    table.tap(call("S C"))
    _, laid_down, following = table.game.hands
    assert (spelt(laid_down), type(laid_down.question.answers[0])) == (HAND[:2], ev.Makers)
    assert following.call == call("S C")


def test_a_hand_dropped_before_it_is_settled_asks_for_its_result():
    table = called()
    table.play(HAND[:3])
    table.deal("KD")
    table.wait(2)
    first, second = table.game.hands
    assert set(first.question.answers) == {ev.Result(Outcome.MADE), ev.Result(Outcome.MARCH)}
    assert str(second.upcard) == "KD"


def test_undo_takes_back_a_scored_hand_and_the_camera_leaves_it_so():
    table = MimedTable()
    table.hand()
    table.tap(ev.Undo())
    table.deal("KD")
    assert (table.game.score, table.game.hand.number) == (Score(), 1)
    table.tap(ev.Result(Outcome.MARCH))
    assert (table.game.score, str(table.game.hand.upcard)) == (Score(ew=2), "KD")


def test_cards_thrown_in_face_down_bring_the_question_at_once_and_more_play_takes_it_back():
    table = called()
    table.play(HAND[:2])
    table.wait(10)
    assert not table.game.hands[0].over
    table.throw_in()
    assert isinstance(table.game.hands[0].question.answers[0], ev.Result)
    table.play(HAND[2:], WINNERS[2:])
    assert_followed(table)
