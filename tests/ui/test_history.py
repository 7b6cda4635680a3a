import json

import platformdirs
import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.egn.reader import read_egn
from tests.ui.tour import play

pytestmark = pytest.mark.opengl


def store(tablet, *names, started=None):
    """A game that North wins with one march."""
    game = Game().then(ev.Start(Rules(target=2), names)).then(ev.Call(Seat.NORTH, Suit.HEARTS))
    return tablet.live.store.add(game.then(ev.Result(Outcome.MARCH)), started)


def players(tablet):
    return {each.names[0]: each.tally.games for each in tablet.live.store.statistics().players}


def test_a_hand_is_replayed_trick_by_trick(table):
    table.tap("North calls hearts")
    play(table, 1, "W:9C N:AC E:QC S:TC")
    play(table, 2, "N:9S E:AS S:KS W:TS")
    table.tap("Made it", "Menu", "Leave the table", "History", "Game 1", "Hand 1")
    assert table.reads("North took trick 1")
    assert "ace of clubs" in table.words
    table.tap("2")
    assert table.reads("East took trick 2")
    assert "ace of clubs" not in table.words


def test_the_oldest_of_many_games_can_be_reached(tablet):
    for day in range(70):
        store(tablet, f"Player {day}", "B", "C", "D", started=1e9 + day * 86400)
    tablet.tap("History")
    assert tablet.reads("Player 69 &")
    while "Next" in tablet.buttons:
        tablet.tap("Next")
    assert tablet.reads("Player 0 &")


def test_a_player_is_renamed_and_two_are_merged(tablet):
    store(tablet, "Ann", "Bob", "Cy", "Di")
    store(tablet, "Annie", "Bob", "Cy", "Di")
    tablet.tap("History", "Players", "Bob", "Clear")
    tablet.type("Robert")
    assert tablet.reads("Robert it is, in 2 games")
    tablet.wait(10)
    tablet.tap("Annie", "Clear", "Ann", "Merge")
    tablet.wait(10)
    assert players(tablet) == {"Ann": 2, "Robert": 2, "Cy": 2, "Di": 2}
    assert "Annie" not in tablet.buttons
    tablet.tap("Cy", "Clear", "Di", "Merge")
    assert tablet.reads("are two people")


def test_a_game_is_deleted_only_when_that_is_confirmed(tablet):
    store(tablet, "Ann", "Bob", "Cy", "Di")
    tablet.tap("History", "Game 1", "Delete", "Keep it")
    assert tablet.live.store.count() == 1
    tablet.tap("Delete", "Delete it")
    assert tablet.live.store.count() == 0
    assert tablet.reads("will be kept here")


def test_a_game_is_exported_to_the_documents_folder(tablet, tmp_path_factory, monkeypatch):
    documents = tmp_path_factory.mktemp("documents")
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: documents)
    store(tablet, "Ann", "Bob", "Cy", "Di")
    tablet.tap("History", "Game 1", "Export", "CSV")
    (sheet,) = documents.iterdir()
    assert tablet.reads(sheet.name)
    assert "Ann" in sheet.read_text(encoding="utf-8")
    tablet.tap("Close", "Export", "EGN")
    assert "Ann" in json.loads(sheet.with_suffix(".egn").read_text(encoding="utf-8"))["metadata"]["players"]


def test_what_egn_cannot_hold_of_a_long_game_fits_on_the_screen(table, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    for result in ("Made it", "Made it", "Euchred", "All five") * 2:
        table.tap("North calls hearts", result)
    table.tap("Menu", "Misdeal", "Menu", "Names and rules", "Stick the dealer", "Done")
    table.tap("Menu", "Leave the table", "History", "Game 1", "Export", "EGN")
    assert table.reads("Hands 1, 2, 5, 6: EGN has no field for 'result made'")
    assert table.reads("more notes")
    assert not any(writing.cut for writing in table.surface.pen.written)
    (file,) = tmp_path.glob("*.egn")
    assert read_egn(file).game.score == Score(8, 4)
