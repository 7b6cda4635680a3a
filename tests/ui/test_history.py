import json
import random

import platformdirs
import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.duplicates import Arrival
from companion.records.egn.reader import read_egn
from companion.records.evenings import StoredEvening
from tests.euchre.playing import say
from tests.records import sample
from tests.ui.looking import faults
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
    tablet.tap("History", "Players", "Annie", "Edit", "Merge", "Ann", "Merge")
    assert tablet.reads("Ann it is, in 1 game")
    tablet.wait(10)
    tablet.tap("Back", "Bob", "Edit", "Rename", "Clear")
    tablet.type("Robert")
    tablet.wait(10)
    assert players(tablet) == {"Ann": 2, "Robert": 2, "Cy": 2, "Di": 2}
    tablet.tap("Edit", "Merge", "Di", "Merge")
    assert tablet.reads("are two people")


def test_two_players_may_be_given_one_name(tablet):
    store(tablet, "Mike", "Michael", "Cy", "Di")
    tablet.tap("History", "Players", "Michael", "Edit", "Rename", "Clear")
    tablet.type("Mike")
    tablet.tap("Two people")
    tablet.wait(10)
    tablet.tap("Back")
    assert {"Mike (1)", "Mike (2)"} <= set(tablet.buttons)


def test_records_are_counted_for_a_year_and_sorted_by_a_tap(tablet):
    store(tablet, "Ann", "Bob", "Cy", "Di", started=1.62e9)
    for _ in range(2):
        store(tablet, "Bob", "Ann", "Di", "Cy", started=1.72e9)
    tablet.tap("History", "Players")
    assert tablet.words[tablet.words.index("Ann") :][:3] == ["Ann", "33%", "1 of 3"]
    tablet.tap("Calls made")
    assert [word for word in tablet.words if word in ("Ann", "Bob", "Di")] == ["Bob", "Ann", "Di"]
    tablet.tap("All time", "2021")
    assert tablet.words[tablet.words.index("Ann") :][:3] == ["Ann", "100%", "1 of 1"]


def test_a_backup_brings_a_lost_game_back(tablet, tmp_path_factory, monkeypatch):
    documents = tmp_path_factory.mktemp("documents")
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: documents)
    store(tablet, "Ann", "Bob", "Cy", "Di")
    tablet.tap("History", "Back up")
    assert tablet.reads("1 game, 4 players")
    (file,) = documents.iterdir()
    (documents / "cut.euchre").write_bytes(file.read_bytes()[:-9])
    tablet.tap("Done", "Game 1", "Delete", "Delete it", "Restore", "cut.euchre")
    assert tablet.reads("damaged or cut short")
    tablet.tap("Done", "Restore", file.name)
    assert tablet.reads("Added 1 game")
    tablet.tap("Done")
    assert tablet.reads("Ann & Cy")
    tablet.tap("Restore", file.name)
    assert tablet.reads("all that it holds is here already")


def records(tablet):
    """A walk through the records of a year of games."""
    names, rng = ["Rose", "Walt", "June", "Émile", "Mike", "Mike", "Bartholomew"], random.Random(1)
    for month in range(12):
        for seed in range(3):
            game = Game().then(ev.Start(Rules(target=3), tuple(rng.sample(names, 4))))
            while not game.over:
                call = ev.Call(rng.choice(list(Seat)), rng.choice(list(Suit)), rng.random() < 0.2)
                game = say(game, ev.Upcard(Card.parse("9H")), call, ev.Result(rng.choice(list(Outcome))))
            tablet.live.store.add(game, 1.75e9 + month * 2.63e6 + seed)
    tablet.live.store.take_in([Arrival(game, None, {"title": "Club final"})])
    tablet.live.store.save_evening(StoredEvening(1.75e9, True, "", {"1": 1}))
    tap = tablet.tap
    tablet.live.store.add(sample.finished())
    tap("History")
    yield "history"
    tap("Game 38")
    yield "past-game"
    tap("Export")
    yield "export"
    tap("Close", "Back")
    tap("Players", "Euchred")
    yield "players"
    tap("All time")
    yield "spans"
    tap("Close", "Partnerships")
    yield "partnerships"
    tap("Players", "Euchred", "Rose")
    for tab in ("Partners", "Opponents", "Over time", "Play"):
        tap(tab)
        yield tab.lower()
    tap("Edit")
    yield "edit"
    tap("Merge")
    yield "merge"
    tap("Walt")
    yield "merge-sure"


def test_the_records_fit_every_tablet(tablet):
    assert faults(tablet, records(tablet)) == []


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
