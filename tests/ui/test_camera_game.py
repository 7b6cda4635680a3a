"""Games followed from pixels, on an injected clock."""

import json
import sys
import threading
from dataclasses import replace

import cv2
import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit, pack
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.settings import Settings
from companion.records.taps import read_taps
from companion.simulation.mishaps import Mishap
from companion.ui import words
from companion.vision.sources.film import Film
from tests.ui.evening import Evening, in_rows, simulate
from tests.ui.looking import faults

pytestmark = pytest.mark.opengl


@pytest.fixture
def sit_down(switch_on, tmp_path):
    def sit_down(seed, target, **plot):
        Settings(rules=(rules := Rules(target=target))).save(tmp_path)
        script, frames = simulate(seed, ev.Start(rules), **plot)
        tablet = switch_on(port="mock")
        tablet.tap("New game", f"{script.truth.hands[0].dealer.name.title()} deals", "Deal")
        tablet.taps = 0
        return tablet, Evening(tablet, frames, script.taps, script.truth), script.truth

    return sit_down


def cards_down(tablet):
    return sum(len(trick.plays) for trick in tablet.game.hand.tricks)


def with_the_last_dismissed(truth):
    renege = truth.hand.reneges[0]
    return truth.then(ev.Ruling(renege.seat, renege.trick, upheld=False), truth.hand.number)


def two_reneges_and_a_win_either_way(truth):
    return [bool(hand.guilty) for hand in truth.hands] == [True, True] and with_the_last_dismissed(truth).over


@pytest.mark.slow
def test_a_game_with_two_reneges_a_correction_an_undo_and_a_turn_of_the_tablet(sit_down):
    planted = {1: [Mishap.RENEGE], 2: [Mishap.RENEGE]}
    tablet, evening, truth = sit_down(1, target=3, planted=planted, suits=two_reneges_and_a_win_either_way)
    first, second = truth.hands
    assert evening.watch(lambda: cards_down(tablet) >= 6)
    trick = tablet.game.hand.tricks[-1].plays
    tablet.turn((480, 800))
    assert {card for card in pack() if card.name in tablet.words} == {play.card for play in trick} - {None}

    seat, card = next(play for play in trick if play.card)
    played = {play.card for each in first.tricks for play in each.plays}
    other = next(each for each in pack() if each not in {*played, first.upcard})
    tablet.tap(f"{seat.name.title()}'s card", other.name)
    assert tablet.game.hand.tricks[1].card_of(seat) == other
    tablet.tap("Undo")
    assert tablet.game.hand.tricks[1].card_of(seat) == card
    assert card.name in tablet.words

    assert evening.watch_for_ruling()
    tablet.tap("See the proof")
    assert tablet.reads(first.reneges[0].explain(first.guilty.name.title()))
    assert len(tablet.live.state.view.pictures) >= 3 - evening.answered
    tablet.tap("Yes, a renege")
    assert tablet.game.score == first.points

    assert evening.watch_for_ruling()
    assert tablet.reads(f"Did {second.guilty.name.title()} renege?")
    assert not tablet.reads("win!")
    tablet.tap("See the proof", "No, let it go")
    assert tablet.reads("win!") or evening.watch(lambda: tablet.reads("win!"))
    assert tablet.game.score == with_the_last_dismissed(truth).score


@pytest.mark.slow
def test_an_ordinary_game_takes_no_more_than_two_taps_a_hand(sit_down, record_property):
    tablet, evening, truth = sit_down(2, target=3)
    assert evening.watch(lambda: tablet.reads("win!"))
    record_property("taps", f"{tablet.taps} in {len(truth.hands)} hands")
    assert tablet.game.scores == truth.scores
    assert tablet.taps <= 2 * len(truth.hands)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "rules"), [(3, Rules()), (4, Rules(target=5, empty=(Seat.WEST,)))])
def test_a_whole_game_needs_no_tap_between_the_first_deal_and_the_final_confirmation(
    switch_on, tmp_path, record_property, seed, rules
):
    Settings(rules=replace(rules, empty=()), empty=rules.empty).save(tmp_path)
    script, frames = simulate(seed, ev.Start(rules))
    truth, tablet, lit = script.truth, switch_on(port="mock"), {}
    tablet.tap("New game", f"{truth.hands[0].dealer.name.title()} deals", "Deal")
    tablet.taps = 0

    def note_the_die():
        if (hand := tablet.game.hand).trump and not hand.over and tablet.live.link.settled(5):
            lit[hand.number] = tablet.live.link.mock.lights.trump

    Evening(tablet, frames, []).watch(note_the_die)
    assert tablet.taps == 0
    assert lit == {hand.number: hand.trump for hand in truth.hands[: len(tablet.game.hands)] if hand.trump}
    assert not tablet.game.undecided
    assert tablet.game.guesses, "or this seed no longer tries the confirmation"
    assert not tablet.reads("win")
    # Where wrong guesses won the game too soon, the hands that were played after that come up next.
    while guesses := tablet.game.guesses:
        if "That's right" not in tablet.buttons:
            tablet.tap(f"Score of {truth.winner}")
        for hand in guesses:
            makers = rules.seating.side_of(truth.hands[hand.number - 1].call.maker)
            if hand.guess.answers[0] != ev.Makers(makers):
                tablet.find(f"Hand {hand.number}: {words.side(hand, makers)}")
        tablet.tap("That's right")
    record_property("confirmation", f"{tablet.taps} taps after {len(truth.hands)} hands")
    assert tablet.game.scores == truth.scores
    assert tablet.reads(words.victory(truth))


def test_a_recorded_hand_is_saved_once_the_table_is_told_what_the_file_shows(sit_down, documents):
    table, evening, _ = sit_down(2, target=10, hands=1)
    table.tap("Menu", "More")
    assert "Save this hand" not in table.buttons
    table.tap("Settings", "Record games", "Back")
    assert evening.watch(lambda: cards_down(table) >= 3)
    table.tap("Menu", "Fix this hand")
    assert faults(table, ["hand"]) == []
    table.tap("Back", "Menu", "More")
    assert faults(table, ["more"]) == []
    table.tap("Save this hand")
    assert table.reads("whole picture")
    assert not list(documents.iterdir())
    table.tap("Save it")
    table.soon(lambda: table.reads("Saved"))
    assert [path.name for path in documents.iterdir()] == ["euchre-hand-1.euchrehand"]


def test_the_camera_may_go_in_mid_hand(sit_down):
    tablet, evening, _ = sit_down(2, target=10, hands=1)
    assert evening.watch(lambda: cards_down(tablet) >= 6)
    assert "Euchred" not in tablet.buttons
    tricks = tablet.game.hand.tricks
    tablet.tap("Camera", "Play without it", "Back")
    assert tablet.game.hand.tricks == tricks
    makers = tablet.game.hand.call.maker.team
    tablet.tap("Euchred")
    assert tablet.game.score == Score.to(makers.other, 2)


def test_the_picture_is_off_unless_asked_for_and_hidden_while_a_hand_is_shown(sit_down, monkeypatch):
    from companion.ui.paint import textures

    tablet, evening, _ = sit_down(2, target=10, hands=1)
    shown, upload = [], textures.frame
    monkeypatch.setattr(textures, "frame", lambda image: shown.append(image) or upload(image))
    assert evening.watch(lambda: cards_down(tablet))
    assert not shown
    tablet.tap("Menu", "More", "Settings", "Show the camera's view", "Back")
    assert evening.watch(lambda: shown)
    tablet.tap("Menu", "More", "Show a hand", "East")
    for taps in ([], ["Camera"]):
        tablet.tap(*taps)
        shown.clear()
        until = tablet.now + 1
        assert evening.watch(lambda until=until: tablet.now > until)
        assert not shown
    assert tablet.reads("The picture is hidden")


def test_the_table_is_told_when_a_shown_hand_is_read_and_when_it_is_not(table):
    table.show(in_rows([]))
    table.tap("Menu", "More", "Show a hand", "East")
    table.wait(60)
    table.show(in_rows([]))
    assert table.reads("East's cards could not be read")
    table.tap("Menu", "More", "Show a hand", "West")
    held = pack()[3::5]
    for _ in range(3):
        table.show(in_rows(held))
    assert table.game.hand.dealt == {Seat.WEST: tuple(held)}
    assert table.reads("West's cards are read")


def test_nothing_slow_runs_on_the_screens_thread(request):
    seen = set()

    def note(frame, kind, function):
        name = getattr(function, "__qualname__", "") if kind == "c_call" else frame.f_code.co_qualname
        if name in ("Net.forward", "MockPort.write", "MockPort.read", "Connection.execute", "fsync", "sleep"):
            seen.add((threading.current_thread() is threading.main_thread(), name))

    threading.setprofile(note)
    try:
        tablet, evening, _ = request.getfixturevalue("sit_down")(2, target=10, hands=1)
        sys.setprofile(note)
        assert evening.watch(lambda: cards_down(tablet))
        tablet.tap("Menu", "More", "Settings", "Four-color suits", "Back", "Menu", "Leave the table")
        tablet.tap("History", "Game 1", "Back", "Players")
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    assert {name for on_screen, name in seen if on_screen} == set()
    assert {name for _, name in seen} >= {"Net.forward", "MockPort.write", "Connection.execute", "fsync"}


@pytest.mark.slow
@pytest.mark.corpus
def test_a_film_of_real_cards_shows_its_score_on_the_screen_and_the_mock(switch_on, corpus):
    truth = json.loads((corpus / "films" / "tidy.truth.json").read_text())
    taps = read_taps(corpus / "films" / "tidy.taps").taps
    tablet = switch_on(port="mock")
    tablet.tap("New game", f"{taps[0].event.dealer.name.title()} deals", "Deal")
    evening, link = Evening(tablet, Film(corpus / "films" / "tidy.mp4").frames(), taps), tablet.live.link
    for number, hand in enumerate(truth["hands"], 1):
        assert evening.watch(lambda number=number: tablet.game.hand.number == number and cards_down(tablet))
        assert link.settled(5)
        assert link.mock.lights.trump is Suit(hand["trump"])
        assert tablet.reads(f"called {Suit(hand['trump']).name.lower()}")
    evening.watch()
    ns, ew = truth["score"]["NS"], truth["score"]["EW"]
    assert tablet.reads(f"Us {ns}  Them {ew}")
    assert link.settled(5)
    assert (link.mock.lights.ns, link.mock.lights.ew) == (ns, ew)


def test_a_lens_that_is_smeared_in_mid_hand_is_told_of_and_the_result_is_tapped(switch_on):
    script, frames = simulate(1, ev.Start(), hands=1)
    tablet = switch_on()
    tablet.tap("New game", f"{script.truth.hands[0].dealer.name.title()} deals", "Deal")
    smeared = ((at, cv2.blur(frame, (21, 21)) if cards_down(tablet) >= 5 else frame) for at, frame in frames)
    evening = Evening(tablet, smeared, script.taps)
    assert evening.watch(lambda: cards_down(tablet) >= 5)
    assert "Made it" not in tablet.buttons
    assert evening.watch(lambda: "The camera's trouble" in tablet.buttons)
    assert tablet.reads(tablet.live.state.view.sight.remedy)
    tablet.tap("Made it")
    assert tablet.game.score == Score.to(script.truth.hands[0].call.maker.team, 1)
