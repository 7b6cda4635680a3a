"""What cannot be seen is asked about, and never scored by guess."""

from companion.euchre import events as ev
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.records.summary import summarize
from tests.tracking.mimed_table import (
    HAND,
    SIDES,
    WINNERS,
    MimedTable,
    assert_followed,
    call,
    called,
)


def play_unread(table, trick, winner, unread):
    """These cards come and lie as cards do, but cannot be read."""
    places = []
    for seat, card in (play.split(":") for play in trick.split()):
        x, y = SIDES[seat]
        if card in unread:
            places.append((600 + 70 * x, 400 + 70 * y))
            table.look(seat, unread=tuple(places))
        else:
            table.lay(seat, card, wait=0, unread=tuple(places))
        table.wait(1.2)
    table.take(winner)


def blurred(table, tricks=HAND, winners=WINNERS):
    for trick, winner in zip(tricks, winners, strict=False):
        play_unread(table, trick, winner, unread=trick)


def test_one_unread_card_keeps_its_place_and_brings_no_question():
    table = called()
    play_unread(table, HAND[0], "E", unread=["TS"])
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table, (HAND[0].replace("TS", "??"), *HAND[1:]))


def test_poor_sight_is_told_within_a_trick_with_its_remedy():
    table = called()
    assert not table.table.view.sight.poor
    blurred(table, HAND[:1])
    assert table.table.view.sight.poor
    assert table.table.view.sight.remedy


def test_a_hand_whose_deciding_tricks_were_not_read_is_asked_about():
    table = called()
    table.play(HAND[:2])
    blurred(table, HAND[2:], WINNERS[2:])
    table.deal("KD")
    table.tap(call("S C"))
    first, second = table.game.hands
    assert (first.call, second.call) == (call("E S"), call("S C"))
    assert ev.Result(Outcome.MADE) in first.question.answers


def test_with_nobody_to_ask_hands_that_were_not_seen_are_counted_and_get_no_points():
    table = MimedTable(unattended=True)
    for words in ("E S", "S C"):
        table.deal()
        table.tap(call(words))
        blurred(table)
    table.table.finish(table.time)
    summary = summarize(table.game, table.table.questions)
    assert (table.game.score, [hand["questions"] for hand in summary["hands"]]) == (Score(), [1, 1])


def test_a_claim_while_the_camera_is_off_asks_what_was_taken():
    table = called()
    table.play(HAND[:1])
    table.lose_camera(20)
    table.tap(ev.Claim(Team.EW))
    assert (table.game.score, type(table.game.hands[0].question.answers[0])) == (Score(), ev.Result)


def test_a_guessed_call_is_marked_as_one():
    table = MimedTable(unattended=True)
    table.deal()
    table.play()
    table.table.finish(table.time)
    (hand,) = summarize(table.game, table.table.questions)["hands"]
    assert (hand["maker"], hand["guessed"], hand["questions"]) == (Seat.EAST, ["call"], 1)


def test_trails_that_all_point_the_wrong_way_do_not_overrule_the_dealer_that_was_tapped():
    table = MimedTable(turned=-1, unattended=True)
    table.hand()
    assert_followed(table)
    assert table.game.hands[0].dealer is Seat.NORTH
