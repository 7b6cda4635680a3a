import json
import shutil
import threading
from pathlib import Path

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.egn.reader import read_egn
from tests.ui.club import enroll, find, says
from tests.ui.club_walks import stored_games, stored_night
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
    table.tap("Made it")
    table.menu("Leave the table")
    table.tap("History", "Game 1", "Hand 1")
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


def test_a_backup_brings_a_lost_game_back(tablet, documents):
    store(tablet, "Ann", "Bob", "Cy", "Di")
    tablet.tap("History", "Back up")
    assert says(tablet, "1 game, 4 players")
    (file,) = documents.iterdir()
    (documents / "cut.euchre").write_bytes(file.read_bytes()[:-9])
    tablet.tap("Done", "Game 1", "Delete", "Delete it", "Restore", "cut.euchre")
    assert says(tablet, "damaged or cut short")
    tablet.tap("Done", "Restore", file.name)
    assert tablet.reads("Added 1 game")
    tablet.tap("Done")
    assert tablet.reads("Ann & Cy")
    tablet.tap("Restore", file.name)
    assert says(tablet, "all that it holds is here already")


def test_anyone_can_be_renamed_or_removed_even_with_no_game(tablet):
    enroll(tablet, ["Typo", "Gone"])
    tablet.tap("History", "Players", "Edit players", "Typo", "Rename")
    for _ in "Typo":
        tablet.key(8)
    tablet.type("Tom")
    tablet.tap("Gone", "Remove", "Remove them")
    assert tablet.buttons == ["Back", "Tom"]


def test_a_removed_player_leaves_the_lists_and_the_next_evening(tablet):
    stored_night(tablet, ["Ed", "Flo", "Gus", "Hal", "Ivy"], played=3)
    tablet.tap("History", "Players", "Ed", "Edit", "Remove", "Remove them")
    assert tablet.reads("Ed is off the list")
    tablet.tap("Back")
    assert "Ed" not in tablet.buttons
    tablet.tap("Back", "Back", "New evening", "Same as last time")
    assert ("Ed" in tablet.buttons, "4 here" in tablet.words) == (False, True)


def test_typed_scores_count_and_each_kind_of_game_has_its_own_records(tablet):
    stored_games(tablet, ["Ann", "Bob", "Cy", "Di"])
    stored_night(tablet, ["Ed", "Flo", "Gus", "Hal"], played=3)
    tablet.tap("History")
    assert {"Men", "Women", "32"} <= set(tablet.words)
    tablet.tap("Players")
    find(tablet, "Ed")
    assert tablet.reads("of 3")
    tablet.tap("Back", "Four-handed", "Two-handed")
    assert [name for name in tablet.buttons if name in ("Ann", "Bob", "Cy", "Di", "Ed")] == ["Ann", "Cy"]
    assert tablet.words[tablet.words.index("Ann") :][:3] == ["Ann", "100%", "1 of 1"]


def test_an_import_says_what_it_added_changed_or_left(tablet, documents):
    night = "date,round,north,east,south,west,ns_score,ew_score\n2027-01-08,1,Ann,Bo,Cy,Di,10,7\n"
    night += "2027-01-08,2,Ann,Cy,Bo,Di,4,10\n2027-01-08,3,Ann,Bo,Di,Cy,10,{}\n"
    tablet.tap("History")
    for points, said in (
        (2, "Added the evening of Jan 8, 2027."),
        (2, "nothing in it changed"),
        (9, "Round 3, table 1 is changed to Ann & Di 10, Bo & Cy 9"),
        ("nine", "“night.csv”"),
    ):
        (documents / "night.csv").write_text(night.format(points))
        tablet.tap("Import", "night.csv")
        assert says(tablet, said), tablet.words
        tablet.tap("Done")
    assert len(tablet.live.store.evenings()) == 1


def test_long_work_shows_how_far_it_has_got(tablet):
    from companion.ui.pages.waiting import wait_for

    halfway, go_on, results = threading.Event(), threading.Event(), []

    def job(progress):
        progress(0.5)
        halfway.set()
        return go_on.wait(20)

    wait_for(tablet.app.shell, "Restoring", job, results.append, "Not restored")
    halfway.wait(20)
    tablet.app.poll()
    assert tablet.words == ["Restoring", "50%"]
    go_on.set()
    tablet.settle()
    assert (results, "New game" in tablet.buttons) == ([True], True)


def test_an_upgrade_shows_its_progress_and_only_once(tablet, tmp_path_factory, monkeypatch):
    from companion.ui import upgrading

    folder, shown, draw = tmp_path_factory.mktemp("old"), [], upgrading.draw
    shutil.copytree(Path(__file__).parents[1] / "records" / "samples" / "2", folder, dirs_exist_ok=True)
    monkeypatch.setattr(upgrading, "draw", lambda share: (draw(share), shown.append(share)))
    upgrading.upgrade(folder)
    assert shown
    shown.clear()
    upgrading.upgrade(folder)
    assert not shown


def test_a_game_is_deleted_only_when_that_is_confirmed(tablet):
    store(tablet, "Ann", "Bob", "Cy", "Di")
    tablet.tap("History", "Game 1", "Delete", "Keep it")
    assert tablet.live.store.count() == 1
    tablet.tap("Delete", "Delete it")
    assert tablet.live.store.count() == 0
    assert tablet.reads("will be kept here")


def test_a_game_is_exported_to_the_documents_folder(tablet, documents):
    store(tablet, "Ann", "Bob", "Cy", "Di")
    tablet.tap("History", "Game 1", "Share", "Spreadsheet")
    (sheet,) = documents.iterdir()
    assert says(tablet, sheet.name)
    assert "Ann" in sheet.read_text(encoding="utf-8")
    tablet.tap("Done", "Share", "Every card")
    assert "Ann" in json.loads(sheet.with_suffix(".egn").read_text(encoding="utf-8"))["metadata"]["players"]


def test_what_a_file_cannot_hold_is_said_once_for_all_its_hands(table, documents):
    for result in ("Made it", "Made it", "Euchred", "All five") * 2:
        table.tap("North calls hearts", result, pause=3)
    table.menu("Leave the table")
    table.tap("History", "Game 1", "Share", "Every card")
    assert says(table, "Hands 1, 2, 5, 6: ")
    (file,) = documents.iterdir()
    assert read_egn(file).game.score == Score(8, 4)
