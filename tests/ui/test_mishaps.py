"""Questions, forgotten calls, a full disk and an app that is put away."""

import sqlite3
import time
from contextlib import closing

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.ui.paint.shapes import Icon
from tests.ui.looking import faults
from tests.ui.tour import MISSED, NINE_TO_NONE, QUESTIONS, full_disk, play, throw_in, watched

pytestmark = pytest.mark.opengl


def wests(card):
    return ev.Played(2, Seat.WEST, card and Card.parse(card))


@pytest.mark.parametrize(
    ("kind", "asked", "taps", "said"),
    [
        ("call", "Did West call diamonds, alone?", ["Yes"], QUESTIONS["call"][0]),
        ("call", "Did West call", ["No: North, hearts"], ev.Call(Seat.NORTH, Suit.HEARTS)),
        ("call", "Did West call", ["Something else", "East calls clubs"], ev.Call(Seat.EAST, Suit.CLUBS)),
        ("dealer", "Who dealt hand 1?", ["Someone else", "North"], ev.Deal(Seat.NORTH)),
        ("challenge", "Who challenged the loner?", ["Nobody"], ev.Challenge(None)),
        ("card", "Did West play the queen of diamonds in trick 2?", ["Yes"], wests("QD")),
        ("card", "Did West play", ["No", "ace of clubs"], wests("AC")),
        ("card", "Did West play", ["Not sure"], wests(None)),
        ("two-cards", "What did West play in trick 2?", ["Queen of diamonds"], wests("QD")),
        ("two-cards", "What did West play", ["Other, or not sure", "Not sure"], wests(None)),
        (
            "result",
            "How did North & South do?",
            ["Something else", "Euchred"],
            ev.Result(Outcome.EUCHRED),
        ),
        ("call", "Did West call", ["See the hand", "Made it?", "Misdeal"], ev.Misdeal()),
    ],
)
def test_an_answer_goes_to_the_hand_that_was_asked_about(table, kind, asked, taps, said):
    table.tap("North calls hearts", "Made it", "All passed")
    watched(table, hand=1, question=ev.Question(QUESTIONS[kind]))
    assert table.reads(asked)
    assert table.reads("Hand 1, 2 hands ago")
    table.tap(*taps)
    assert (1, said) in [(entry.hand, entry.event) for entry in table.game.entries]


def test_the_result_that_leaves_the_score_alone_says_so(table):
    table.tap("North calls hearts", "Made it")
    watched(table, hand=1, question=ev.Question(QUESTIONS["result"]))
    assert table.words[table.words.index("as scored") - 1] == "Made it"


@pytest.mark.parametrize(
    ("upcard", "said"), [("9H", ["Upcard taken"]), ("9D", ["Upcard turned down"]), (None, [])]
)
def test_what_became_of_a_seen_upcard_is_told_from_the_call_on(table, upcard, said):
    def told():
        return [text for text in table.words if text.startswith("Upcard ")]

    watched(table, upcard=(upcard := upcard and Card.parse(upcard)))
    assert told() == []
    table.tap("North calls hearts")
    assert told() == said
    watched(table, "W:9C", upcard=upcard)
    assert told() == said
    table.tap("Menu", "Fix this hand")
    assert told() == said


def test_tricks_that_the_camera_missed_are_shown_as_unknown_and_can_be_filled_in(table):
    table.tap("North calls hearts")
    watched(table, "W:9C N:TC E:AC S:QC", *MISSED, "E:KC")
    assert {"2 to 3 tricks", "0 to 1 tricks"} <= set(table.words), "either may have taken the second"
    table.tap("Menu", "Fix this hand")
    for seat, card in {"East": "nine", "South": "ace", "West": "ten", "North": "king"}.items():
        table.tap(f"{seat} in trick 2", f"{card} of spades")
    table.tap("Back")
    watched(table, "W:9C N:TC E:AC S:QC", *MISSED, "E:KC")
    assert table.game.hand.winners == (Seat.EAST, Seat.SOUTH, Seat.EAST)
    assert not table.reads(" to 1 tricks")


@pytest.fixture
def misread(table):
    """West is thought to hold the nine of spades, and does not follow spades."""
    table.tap("East calls hearts")
    table.live.tap(ev.Show(Seat.WEST, tuple(map(Card.parse, ("TC", "JC", "9S", "JH", "9D")))))
    play(table, 1, "W:TC N:QC E:AC S:KC")
    play(table, 2, "E:AS S:QS W:9D")
    return table


@pytest.mark.parametrize("way", [["Check the shown hand"], ["Menu", "Fix this hand", "West's shown hand"]])
def test_a_shown_hand_is_corrected_in_play_once_the_others_have_looked_away(misread, way):
    assert misread.reads("West must follow spades")
    misread.tap(*way)
    assert misread.reads("look away")
    assert "jack of hearts" not in misread.words
    misread.tap("Show the cards", "nine of spades")
    assert "jack of hearts" not in misread.buttons, "it is in the hand already"
    misread.tap("nine of clubs")
    assert "nine of clubs" in misread.words
    misread.tap("Done")
    assert "jack of hearts" not in misread.words
    assert misread.game.hand.dealt == {Seat.WEST: tuple(map(Card.parse, ("TC", "JC", "9C", "JH", "9D")))}
    assert not misread.game.hand.slip


def test_a_doubtful_shown_card_is_marked_until_it_is_itself_corrected_or_vouched_for(table):
    held = tuple(map(Card.parse, ("TC", "JC", "9S", "JH", "9D")))
    table.live.tap(ev.Show(Seat.WEST, held, doubtful=held[:2]))
    table.tap("East calls hearts", "Menu", "Fix this hand", "West's shown hand", "Show the cards")
    for read, truly, doubts in (("nine of spades", "ace of spades", 2), ("ten of clubs", "ten of spades", 1)):
        table.tap(read, truly)
        assert table.signs.count(Icon.QUERY) == doubts
    table.tap("jack of clubs", "jack of clubs")
    assert table.game.hand.holdings[Seat.WEST].cards == tuple(map(Card.parse, ("TS", "JC", "AS", "JH", "9D")))


def test_a_renege_that_rests_on_a_misread_shown_hand_is_cleared_from_its_proof(misread):
    play(misread, 2, "N:KS")
    misread.live.tap(ev.Claim(Team.EW))
    misread.settle()
    misread.tap("See the proof")
    assert misread.reads("Hearts are trump. West played the nine of diamonds")
    misread.tap("Fix: But was holding", "nine of spades", "nine of clubs")
    assert not misread.game.undecided
    assert misread.game.score == Score(0, 2)
    assert not misread.reads("renege")


def test_a_launch_tells_of_damage_to_the_unfinished_games_cards(switch_on, tmp_path):
    switch_on().tap("New game", "Deal", "North calls hearts", "Made it")
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as db, db:
        db.execute("INSERT INTO landings VALUES (1, 1, 'rubbish')")
    tablet = switch_on()
    assert tablet.reads("was damaged")
    tablet.tap("Go on", "Resume")
    assert tablet.game.score == Score(1, 0)


def test_the_results_lie_in_the_same_places_when_they_are_asked_for(table):
    def places():
        return {name: box for name, box, _ in table.surface.pen.targets if name in ("Made it", "Euchred")}

    table.tap("South calls hearts")
    usual = places()
    throw_in(table)
    assert table.reads("The last hand")
    assert places() == usual


def test_a_claim_is_taken_though_the_call_was_forgotten(table):
    watched(table, "W:9C N:AC E:QC S:TC")
    table.tap("Claim the rest", "North & South", "North calls hearts")
    assert table.game.score == Score(2, 0)


def test_cancelling_a_shown_hand_leaves_a_call_that_was_tapped_meanwhile(table):
    watched(table)
    table.tap("Menu", "More", "Show a hand", "East")
    table.wait(60)
    watched(table)
    table.tap("Menu", "More", "Show a hand", "East", "North calls hearts", "Cancel")
    assert table.reads("North called hearts")
    assert not table.reads("East's cards")


def test_an_unsaved_game_is_not_left_without_a_warning(table):
    table.tap(
        *NINE_TO_NONE,
    )
    with full_disk(table):
        table.tap("North calls hearts")
        assert table.reads("The game is not being saved")
        table.wait(10)
        table.tap("Not saved")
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


def test_the_window_is_not_closed_on_an_unsaved_game_without_a_question(table):
    window = table.surface.get_root_window()
    assert not window.dispatch("on_request_close")
    with full_disk(table):
        table.tap("North calls hearts")
        assert window.dispatch("on_request_close")
        table.settle()
        assert {"Stay", "Leave anyway"} <= set(table.buttons)


def test_a_ruling_on_the_winning_hand_is_open_again_after_a_restart(switch_on):
    tablet = switch_on(now=time.time())
    tablet.tap(
        "New game",
        "Deal",
        *NINE_TO_NONE,
        "South calls hearts",
    )
    tricks = ("S:JH W:9H N:QH E:9C", "S:AS W:TS N:JD E:KS", "N:AH E:KH S:TH W:9D", "N:AC E:TC S:QC W:KC")
    for number, trick in enumerate((*tricks, "N:AD E:QD S:TD W:KD"), 1):
        play(tablet, number, trick)
    tablet = switch_on(now=time.time())
    assert tablet.reads("Did East renege?")
    tablet.tap("See the proof")
    assert tablet.reads("Costs 2 points")
    tablet.tap("Yes, a renege")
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


def test_damaged_settings_are_told_of_once_and_the_game_is_still_there(switch_on, tmp_path):
    switch_on().tap("New game", "Deal", "North calls hearts", "All five")
    (tmp_path / "settings.json").write_text('{"version": 2, "presets": {"Our ru')
    tablet = switch_on()
    assert tablet.reads("The settings could not be read")
    assert tablet.reads("settings-damaged-1.json")
    assert faults(tablet, ["notice"]) == []
    tablet.tap("Go on", "Resume")
    assert tablet.game.score.ns == 2
    assert not switch_on().reads("settings")
