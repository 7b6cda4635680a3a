"""Files that 0.2.0 lost, doubled or refused, through the commands."""

import json
import shutil
import tracemalloc
from pathlib import Path

import pytest

from companion.cli import main

CASES = Path(__file__).parent / "cases"
CLEAN = [("Cy", 10), ("Zoë", 10), ("Di", 7), ("José", 7)]


class Tablet:
    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys

    def __call__(self, command, status=0):
        """Runs a command, and gives all that it printed."""
        words = [str(CASES / word) if (CASES / word).is_file() else word for word in command.split()]
        assert main(["--data-dir", str(self.folder), *words]) == status
        return "".join(self.capsys.readouterr())

    def history(self, words=""):
        return json.loads(self(f"history --json {words}"))

    def points(self, words="--evening 1"):
        return [(each["name"], each["points"]) for each in self.history(words)["standings"]]

    @property
    def evenings(self):
        return self.history()["evenings"]

    @property
    def names(self):
        return sorted(each["name"] for each in self.history()["players"])


@pytest.fixture
def tablet(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.chdir(tmp_path)
    return Tablet(tmp_path / "a", capsys)


@pytest.fixture
def other(tmp_path, capsys):
    return Tablet(tmp_path / "b", capsys)


def test_a_corrected_sheet_corrects_its_evening(tablet):
    tablet("import night.csv")
    assert "changed to Ann & Cy 10, Bo & Di 9; it was Ann & Cy 10, Bo & Di 7" in tablet(
        "import night-fixed.csv"
    )
    assert (len(tablet.evenings), dict(tablet.points())["Bo"]) == (1, 17)


def test_two_who_shared_a_table_are_not_merged(tablet):
    tablet("import night.csv")
    assert "two people" in tablet("history --merge Bo Di", 1)
    assert len(tablet.names) == 9


def test_a_merge_outlasts_the_same_sheet(tablet):
    tablet("import night.csv")
    tablet("history --merge Hall Hal")
    before = tablet.history("--evening 1")
    assert tablet("import night.csv").endswith("already stored as evening 1.\n")
    assert (tablet.history("--evening 1"), len(tablet.evenings), dict(tablet.points())["Hal"]) == (
        before,
        1,
        15,
    )
    assert "Hall" not in tablet.names


def test_imported_scores_are_in_everyones_records(tablet):
    tablet("import night.csv")
    assert "2026-11-06 19:00" in tablet("history")
    assert tablet.names == ["Ann", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Hall"]
    record = tablet.history("--player Cy")
    assert (record["games"], record["wins"], record["points"]) == (2, 2, 20)


def test_an_undated_evening_is_not_overwritten(tablet):
    tablet("import week1-undated.csv")
    tablet("import week2.csv")
    assert sorted(each["scores"] for each in tablet.evenings) == [1, 2]


def test_a_sheet_with_one_more_row_leaves_an_evening_its_games(tablet):
    tablet("restore evening.euchre")
    assert "Round 4, table 1 is added" in tablet("import evening-plus-row.csv")
    assert [(each["games"], each["scores"]) for each in tablet.evenings] == [([1, 2, 3], 1)]
    assert tablet.history("--player Bo")["games"] == 4


@pytest.mark.parametrize("order", [1, -1])
def test_a_match_and_a_backup_of_one_evening_are_one(tablet, order):
    for command in ("import evening.emn", "restore evening.euchre")[::order]:
        tablet(command)
    assert ([each["games"] for each in tablet.evenings], tablet.history()["total"]) == ([[1, 2, 3]], 3)
    assert (tablet.names, tablet.history("--evening 1")["disputes"]) == (["Ann", "Bo", "Cy", "Di"], [])


def test_a_restore_gives_nobody_two_seats(tablet, other):
    tablet("import m1.egn m2.egn")
    tablet("backup a.euchre")
    other("restore a.euchre")
    tablet("history --merge Mike Michael")
    other("import m3.egn")
    other("backup b.euchre")
    assert "two again" in tablet("restore b.euchre")
    games = tablet.history()["games"]
    assert [len(set(each["names"].values())) for each in games] == [4, 4, 4]
    assert {"Mike", "Michael"} <= set(tablet.names)


def test_two_dates_are_two_evenings(tablet):
    tablet("import two-dates.csv")
    assert [each["started"][:10] for each in tablet.evenings] == ["2027-01-15", "2027-01-08"]


@pytest.mark.parametrize(
    "name",
    [
        "excel-cp1252.csv",
        "excel-unicode.txt",
        "title-row.csv",
        "sep-line.csv",
        "slash-header.csv",
        "unplayed-row.csv",
    ],
)
def test_a_sheet_reads_as_the_clean_one(tablet, name):
    tablet(f"import {name}")
    assert tablet.points() == CLEAN


def test_a_round_may_be_written_once(tablet):
    tablet("import round-once.csv")
    assert [line[:6] for line in tablet("export --evening --format csv").splitlines()[1:]] == [
        '"",1,1',
        '"",1,2',
    ]


def test_a_date_of_two_readings_needs_the_locale(tablet, monkeypatch):
    assert "January or in August" in tablet("import excel-us-date.csv", 1)
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    tablet("import excel-us-date.csv")
    assert tablet.evenings[0]["started"].startswith("2027-01-08T19:30")


def test_a_ranking_reads_however_it_is_spelled(tablet):
    tablet("import ranked-by-win.csv")
    assert tablet.history("--evening 1")["ranked_by"] == "wins"


def test_a_bye_is_nobody(tablet):
    tablet("import bye-pair.csv")
    assert sorted(dict(tablet.points())) == tablet.names == ["Ann", "Bo", "Cy", "Di", "Eve", "Flo"]


def test_a_row_for_each_player(tablet):
    tablet("import row-a-player.csv")
    assert tablet.points() == [("Cy", 23), ("Di", 20), ("Ann", 17), ("Bo", 14)]


def test_a_small_backup_that_unpacks_wide_is_refused_in_little_memory(tablet):
    tablet("restore evening.euchre")  # Its libraries are loaded before the count.
    tracemalloc.start()
    try:
        assert "unpacks to more" in tablet("restore wide.euchre", 1)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_folder_gives_its_spreadsheets_and_passes_over_the_rest(tablet, tmp_path):
    (folder := tmp_path / "club").mkdir()
    for name in ("night.csv", "excel-unicode.txt", "m1.egn"):
        shutil.copy(CASES / name, folder)
    (folder / "notes.txt").write_text("Bring a dish.")
    assert "Passed over club/notes.txt" in tablet("import club").replace("\\", "/")
    assert (len(tablet.evenings), tablet.history()["total"]) == (2, 1)
    assert "not an evening" in tablet("import club/notes.txt", 1)


def test_a_season_has_standings_over_its_evenings(tablet):
    tablet("import night.csv two-dates.csv week1-undated.csv")
    season = "--season 2026-11-06 2027-01-08"
    assert tablet.points(season)[:2] == [("Cy", 30), ("Flo", 17)]
    assert [each["started"][:10] for each in tablet.history(season)["evenings"]] == [
        "2027-01-08",
        "2026-11-06",
    ]
    assert tablet(f"export {season}").splitlines()[1] == '1,"Cy",3,3,30,18,0,0,2'
    assert "before it begins" in tablet("history --season 2027-01-08 2026-11-06", 1)


def test_any_player_can_be_renamed_or_removed(tablet):
    tablet("import night.csv")
    tablet("history --rename Eve Evelyn")
    tablet("history --remove Cy")
    tablet("import night.csv")
    assert ("Evelyn" in tablet.names, "Cy" in tablet.names, "Cy" in dict(tablet.points("--year 2026"))) == (
        True,
        False,
        False,
    )
    assert dict(tablet.points())["Cy"] == 20
    tablet("import week2.csv")
    assert tablet.history("--player Cy")["games"] == 4
