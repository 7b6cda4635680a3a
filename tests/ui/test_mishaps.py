"""Questions, forgotten calls, a full disk and an app that is put away."""

import time

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from tests.ui.tour import QUESTIONS, full_disk, play, watched

pytestmark = pytest.mark.opengl


@pytest.mark.parametrize(
    ("kind", "asked", "taps", "said"),
    [
        ("call", "What was called?", ["West, diamonds, alone"], QUESTIONS["call"][0]),
        ("call", "do not fit", ["Something else", "East calls clubs"], ev.Call(Seat.EAST, Suit.CLUBS)),
        ("dealer", "Who dealt?", ["Something else", "North"], ev.Deal(Seat.NORTH)),
        ("challenge", "Who challenged?", ["Nobody"], ev.Challenge(None)),
        ("card", "What did West play in trick 2?", ["Nobody saw"], ev.Played(2, Seat.WEST, None)),
        ("result", "How did North & South do?", ["Something else", "Euchred"], ev.Result(Outcome.EUCHRED)),
    ],
)
def test_an_answer_goes_to_the_hand_that_was_asked_about(table, kind, asked, taps, said):
    table.tap("North calls hearts", "Made it", "All passed")
    watched(table, hand=1, question=ev.Question(QUESTIONS[kind]))
    assert table.reads(asked)
    assert table.reads("From 2 hands ago")
    table.tap(*taps)
    assert (1, said) in [(entry.hand, entry.event) for entry in table.game.entries]


def test_the_results_lie_in_the_same_places_when_they_are_asked_for(table):
    def places():
        return {name: box for name, box, _ in table.surface.pen.targets if name in ("Made it", "Euchred")}

    table.tap("North calls hearts")
    usual = places()
    table.tap("Menu", "Throw in")
    assert table.reads("About the last hand")
    assert places() == usual


def test_a_claim_is_taken_though_the_call_was_forgotten(table):
    watched(table, "W:9C N:AC E:QC S:TC")
    table.tap("Menu", "North & South")
    assert table.reads("Who called trump?")
    table.tap("North calls hearts")
    assert table.game.score == Score(2, 0)


def test_cancelling_a_shown_hand_leaves_a_call_that_was_tapped_meanwhile(table):
    watched(table)
    table.tap("Menu", "Show a hand", "East")
    table.wait(60)
    watched(table)
    table.tap("Menu", "Show a hand", "East", "North calls hearts", "Cancel")
    assert table.reads("North called hearts")
    assert not table.reads("East's cards")


def test_an_unsaved_game_is_not_left_without_a_warning(table):
    table.tap("Menu", "Set the score", "NS: 9", "Close")
    with full_disk(table):
        table.tap("North calls hearts", "Not saved")
        assert table.reads("free some space")
        table.tap("Go on", "Menu", "Leave the table", "Stay", "Made it")
        assert table.reads("North & South win!")
        assert "Not saved" in table.buttons
        for way_out in ("Rematch", "Home"):
            table.tap(way_out, "Stay")
    table.wait(10)
    assert "Not saved" not in table.buttons
    table.tap("Home")
    assert table.live.store.games()[0].score == Score(10, 0)


def test_a_ruling_on_the_winning_hand_is_open_again_after_a_restart(switch_on):
    tablet = switch_on(now=time.time())
    tablet.tap("New game", "Deal", "Menu", "Set the score", "NS: 9", "Close", "South calls hearts")
    tricks = ("S:JH W:9H N:QH E:9C", "S:AS W:TS N:JD E:KS", "N:AH E:KH S:TH W:9D", "N:AC E:TC S:QC W:KC")
    for number, trick in enumerate((*tricks, "N:AD E:QD S:TD W:KD"), 1):
        play(tablet, number, trick)
    tablet = switch_on(now=time.time())
    assert tablet.reads("Did East renege?")
    assert tablet.reads("It costs 2 points")
    tablet.tap("Uphold")
    assert tablet.reads("North & South win!")


def test_the_screen_is_the_same_after_the_app_was_put_away(table):
    table.tap("North calls hearts")
    before = table.picture()
    assert table.app.on_pause()
    table.app.on_resume()
    table.settle()
    assert (table.picture() == before).all()


def test_f11_fills_the_screen_and_gives_it_back(table):
    from kivy.core.window import Window

    table.key(292)
    assert Window.fullscreen == "auto"
    table.key(292)
    assert not Window.fullscreen
