"""Small files that an earlier release got wrong, each through the commands."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.records.taps import read_taps

CASES = Path(__file__).with_name("cases")
IMPORTS = CASES.parents[1] / "records" / "imports"


@pytest.fixture
def watch(run, tmp_path):
    """Follows a blank film with a case's taps, after any changes to their words."""
    film, taps = tmp_path / "blank.avi", tmp_path / "case.taps"
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"MJPG"), 2, (64, 48))
    for _ in range(4):
        writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()

    def watch(name, old="", new="", *flags):
        text = (CASES / f"{name}.taps").read_text()
        assert old in text
        taps.write_text(text.replace(old, new, 1))
        return run("watch", film, "--taps", taps, *flags)

    return watch


def players(run):
    return sorted(each["name"] for each in run("history", "--json")["players"])


@pytest.mark.parametrize(
    ("old", "new"), [("", "0 rules partners-best=yes\n"), ("1 played", "0 exchange E\n1 played")]
)
def test_a_card_put_away_for_the_partners_best_is_no_renege(watch, old, new):
    summary = watch("partners-best", old, new, "--json")
    assert (summary["hands"][0]["reneges"], summary["score"]) == ([], {"NS": 0, "EW": 4})


@pytest.mark.parametrize(("old", "new"), [("", "0 rules go-under=yes\n"), ("0 call", "0 exchange N\n0 call")])
def test_a_card_that_went_under_is_no_renege(watch, old, new):
    assert watch("go-under", "", "", "--json")["hands"][0]["reneges"]
    assert watch("go-under", old, new, "--json")["hands"][0]["reneges"] == []


def test_a_substitute_is_not_given_the_earlier_hands(watch):
    first, second = watch("substitute", "names N=Eve", "substitute N Eve").out.splitlines()[1:3]
    assert ("Ann called hearts" in first, "Eve called spades" in second) == (True, True)


def test_taps_after_a_score_set_to_a_win_are_passed_over(watch):
    summary = watch("score-set-to-win", "", "", "--json")
    assert (summary["score"], summary["winner"]) == ({"NS": 10, "EW": 3}, "NS")


def test_setting_the_score_gives_that_score_whatever_was_set_and_corrected_before(watch):
    assert watch("score-set-twice", "", "", "--json")["score"] == {"NS": 2, "EW": 2}


def test_a_renege_at_no_points_costs_its_penalty_in_full(watch):
    summary = watch("early-renege", "", "", "--json")
    assert [hand["points"]["NS"] for hand in summary["hands"]] == [-2, 2]
    assert summary["score"] == {"NS": 0, "EW": 0}


def test_a_name_that_windows_saved_is_read():
    assert read_taps(CASES / "cp1252.taps").taps[0].event.names[0] == "Zoë"


def test_short_calls_are_read(run):
    assert run("score", CASES / "short-calls-1.6.egn", "--json")["score"] == {"NS": 0, "EW": 1}


def test_a_match_imports_its_game(run):
    assert run("import", CASES / "one-game.emn", "--json")["score"] == {"NS": 0, "EW": 1}
    assert (run("history", "--json")["total"], players(run)) == (1, ["Ann", "Bo", "Cy", "Di"])


def test_a_listed_hand_does_not_make_another_game(run):
    run("import", IMPORTS / "same-game-?.egn")
    assert run("history", "--json")["total"] == 1


@pytest.mark.parametrize("name", ["deal-after-win", "titled", "no-date", "two-mikes"])
def test_our_own_export_is_the_game_that_is_stored(run, tmp_path, name):
    run("import", IMPORTS / f"{name}.egn")
    run("export", "-o", tmp_path / "out.egn")
    assert run("import", tmp_path / "out.egn", "--json")["new"] is False


@pytest.mark.parametrize(
    "path", [IMPORTS / "titled.egn", IMPORTS / "no-date.egn", CASES.parent / "world-names.egn"]
)
def test_the_metadata_goes_out_as_it_came_with_no_date_made_up(run, path):
    run("import", path)
    came, went = json.loads(path.read_bytes())["metadata"], json.loads(run("export").out)["metadata"]
    assert {key: went[key] for key in went.keys() - {"ruleset", "finalScore"}} == came
    assert ("2026" in run("export", "--format", "csv").out) == ("date" in came)


def test_two_encodings_of_an_accent_are_one_player(run):
    run("import", IMPORTS / "zoe-*")
    assert (run("history", "--json")["total"], players(run)) == (2, ["Bo", "Cy", "Di", "Zoë"])


def test_two_mikes_are_two_players(run):
    run("import", IMPORTS / "two-mikes.egn")
    assert [name[:2] for name in players(run)] == ["Bo", "Di", "Mi", "Mi"]


def test_three_players_are_scored_by_seat(watch):
    summary = watch("three", "empty=W", "empty=W target=5", "--json")
    assert (summary["score"], summary["winner"]) == ({"N": 5, "E": 0, "S": 2}, "N")
    hands = watch("three", "", "", "--json")["hands"]
    assert [(hand["dealer"], *hand["points"].values()) for hand in hands] == [
        ("S", 3, 0, 0),
        ("N", 2, 0, 2),
        ("E", 0, 1, 0),
    ]


def test_a_hand_known_only_by_its_points_moves_the_deal_on(watch):
    summary = watch("points", "", "", "--json")
    assert (summary["score"], summary["questions"]) == ({"NS": 2, "EW": 1}, 0)
    assert [(hand["dealer"], hand["maker"]) for hand in summary["hands"]] == [("W", None), ("N", None)]


@pytest.mark.parametrize("count", [2, 3])
def test_the_demo_seats_as_many_as_it_is_told(run, monkeypatch, count):
    shown = []
    monkeypatch.setattr("companion.cli.demo._show", lambda script, *_: shown.append(script.truth))
    run("demo", "--players", str(count))
    assert {len(trick.plays) for hand in shown[0].hands for trick in hand.tricks} == {count}
    assert shown[0].winner in shown[0].seating.seats
