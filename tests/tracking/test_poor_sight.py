"""What cannot be seen is asked about, and never scored by guess."""

from companion.euchre import events as ev
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.summary import summarize
from companion.tracking.sight import Sight
from tests.tracking.mimed_table import HAND, WINNERS, MimedTable, assert_followed, call, called

POOR = Sight(0.3, "The cards cannot be read", "Bring the camera nearer")


def blurred(table, tricks=HAND, winners=WINNERS):
    """The cards come and lie as cards do, but cannot be read."""
    table.sight = POOR
    table.play(tricks, winners, misread={play[2:]: {} for trick in tricks for play in trick.split()})


def test_one_unread_card_keeps_its_place_and_brings_no_question():
    table = called()
    table.trick(HAND[0], "E", misread={"TS": {}})
    table.play(HAND[1:], WINNERS[1:])
    assert_followed(table, (HAND[0].replace("TS", "??"), *HAND[1:]))


def test_poor_sight_is_passed_on_with_its_remedy():
    table = called()
    assert not table.table.view.sight.poor
    blurred(table, HAND[:1])
    assert table.table.view.sight == POOR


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
