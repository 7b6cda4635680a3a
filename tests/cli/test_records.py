"""`score`, `import`, `export` and `history`."""

import errno
import json
import os

import pytest

import companion
from companion.euchre.rules import Rules
from companion.records.egn.reader import read_egn
from companion.records.settings import Settings
from companion.records.store import Store
from tests.euchre.playing import CLEAN, RENEGE
from tests.records.egn_files import deal, document, match


@pytest.fixture
def egn(tmp_path):
    path = tmp_path / "friday.egn"
    deals = deal("", ["Pass"] * 8), deal(RENEGE)
    path.write_text(json.dumps(document(*deals, initialScore=[8, 3], date="2026-05-30T19:02")))
    return path


def test_score_prints_the_summary_and_stores_nothing(run, egn, tmp_path):
    summary = run("score", egn, "--json")
    passed, played = summary.pop("hands")
    assert summary == {"score": {"NS": 10, "EW": 3}, "winner": "NS", "questions": 0}
    assert passed == {
        "questions": 0,
        "dealer": "N",
        "upcard": "KH",
        "maker": None,
        "trump": None,
        "alone": False,
        "tricks": [],
        "reneges": [],
        "points": {"NS": 0, "EW": 0},
    }
    assert played["tricks"][0] == [["E", "AC"], ["S", "9C"], ["W", "9D"], ["N", "TC"]]
    assert played["reneges"] == [{"seat": "W", "trick": 1, "card": "9D"}]
    assert not (tmp_path / "data").exists()


def test_score_for_people(run, egn):
    text = run("score", egn).out
    assert "Hand 2: Di played the nine of diamonds when clubs were led" in text
    assert text.endswith("Ann and Cy win, 10 to 3.\n")
    assert run("score", egn, "--rules", "Boxed").out.endswith("Unfinished: Ann and Cy lead, 2 to 0.\n")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["score", "missing.egn"], "missing.egn: No such file"),
        (["score", "friday.egn", "--rules", "pub"], "not a rules preset"),
        (["import", "friday.egn", "empty.egn"], "empty.egn: the file is empty"),
        (["export"], "no games are stored yet"),
        (["export", "--all", "--format", "egn"], "holds one game"),
        (["export", "--evening"], "no evening is stored"),
        (["export", "--evening", "-o", "night.egn"], "holds one game"),
        (["export", "-o", "game.emn"], "add --evening"),
        (["history", "9"], "there is no game 9"),
        (["history", "--delete", "9"], "there is no game 9"),
    ],
)
def test_bad_input_gets_one_line_and_stores_nothing(run, egn, monkeypatch, words, message):
    monkeypatch.chdir(egn.parent)
    egn.with_name("empty.egn").touch()
    out, err = run(*words, status=1)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert run("history", "--json")["total"] == 0


def test_a_game_imported_twice_is_stored_once(run, egn):
    assert "friday.egn: stored as game 1. Ann and Cy win" in run("import", egn).out
    assert "already stored as game 1" in run("import", egn).out
    assert run("import", egn, "--rules", "club", "--json")["id"] == 2


def test_history_lists_games_and_statistics(run, egn):
    assert "No games" in run("history").out
    run("import", egn)
    assert "2026-05-30 19:02  Ann and Cy  Bo and Di  10-3   NS" in run("history").out
    history = run("history", "--json")
    assert [(each["name"], each["wins"], each["reneges"]) for each in history["players"]] == [
        ("Ann", 1, 0),
        ("Cy", 1, 0),
        ("Bo", 0, 0),
        ("Di", 0, 1),
    ]
    assert (history["games"][0]["winner"], run("history", "--page", 2, "--json")["games"]) == ("NS", [])


def test_history_shows_a_score_sheet_and_a_hand(run, egn):
    run("import", egn)
    assert run("score", egn).out in run("history", 1).out
    assert run("history", 1, 2, "--json") == run("score", egn, "--json")["hands"][1]
    assert "1  Bo AC   Cy 9C  Di 9D  Ann TC  won by Bo" in run("history", 1, 2).out
    assert "game 1 has no hand 3" in run("history", 1, 3, status=1).err


def test_history_renames_merges_and_deletes(run, egn, tmp_path):
    run("import", egn)
    Settings(names=("Bo", "Ann", "", "")).save(tmp_path / "data")
    run("history", "--rename", "Ann", "Annie")
    assert Settings.load(tmp_path / "data").names == ("Bo", "Annie", "", "")
    Store(tmp_path / "data").add(read_egn(egn).game)
    assert run("history", "--merge", "Annie", "Ann", "--json") == {"games": 1}
    assert run("history", "--json")["players"][0]["wins"] == 2
    run("history", "--delete", 1)
    assert [each["id"] for each in run("history", "--json")["games"]] == [2]


def test_export_writes_the_last_game_or_all_and_says_what_egn_could_not_hold(run, egn, tmp_path):
    run("import", egn, "--rules", "club")
    run("import", egn)
    out, err = run("export")
    assert json.loads(out)["metadata"]["finalScore"] == [10, 3]
    assert err.startswith("game 2: hand 2: EGN has no field for a penalty")
    run("export", "--all", "-o", tmp_path / "all.csv")
    assert len((tmp_path / "all.csv").read_text(encoding="utf-8").splitlines()) == 5
    assert run("export", 1, "--format", "CSV").out.count("\n") == 3


def test_a_folder_gives_its_games_and_matches(run, egn):
    egn.with_name("league.EMN").write_text(json.dumps(match("abcd", "acbd")))
    egn.with_name("notes.txt").write_text("Bring chairs")
    assert run("import", egn.parent).out.count(": stored as game") == 3


@pytest.mark.parametrize("name", ["night.emn", "night.csv"])
def test_a_match_is_an_evening_that_goes_out_and_is_known_again(run, tmp_path, name):
    won = [document(deal(cards), initialScore=[9, 0]) for cards in (CLEAN, RENEGE)]
    file = match("abcd", "acbd", "adbc", date="2026-07-03T19:00", title="Friday")
    for each, game in zip(file["games"], (*won, document(finalScore=[4, 10])), strict=True):
        each["gameData"] = game
    (path := tmp_path / "league.emn").write_text(json.dumps(file))
    assert run("import", path).out.endswith("league.emn: stored as evening 1.\n")
    run("export", "--evening", "-o", tmp_path / name)
    assert run("import", tmp_path / name).out.endswith("already stored as evening 1.\n")
    assert run("history", "--json")["total"] == 2
    went = json.loads(run("export", "--evening", 1).out)
    assert (went["metadata"]["title"], went["metadata"]["date"]) == ("Friday", "2026-07-03T19:00")
    assert [each["playersOverride"] for each in went["games"]] == [list("abcd"), list("acbd"), list("adbc")]
    assert [each["gameData"]["metadata"]["finalScore"] for each in went["games"]] == [
        [10, 0],
        [11, 0],
        [4, 10],
    ]


def test_our_own_csv_of_hands_says_what_it_is(run, egn, tmp_path):
    run("import", egn)
    run("export", "-o", tmp_path / "hands.csv")
    assert (
        "hands.csv: this is a CSV; a game is read only from .egn"
        in run("import", tmp_path / "hands.csv", status=1).err
    )


def test_rules_may_name_the_tables_own_preset(run, egn, tmp_path):
    Settings(**Settings().saving("Our rules", Rules(target=2))).save(tmp_path / "data")
    assert run("score", egn, "--rules", "our RULES", "--json")["winner"] == "NS"
    assert companion.score(egn, rules="Our rules", data_dir=tmp_path / "data")["winner"] == "NS"
    assert "(boxed, stick, club, Our rules)" in run("score", egn, "--rules", "theirs", status=1).err


def test_an_export_replaces_a_file_only_once_it_is_whole_and_says_so(run, egn, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    run("import", egn)
    (out := tmp_path / "out" / "game.egn").parent.mkdir()
    assert run("export", "-o", out).out == f"Wrote {out}.\n"
    out.write_text("precious")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "game.egn: No space left" in run("export", "-o", out, status=1).err
    assert [each.read_text() for each in out.parent.iterdir()] == ["precious"]
    assert "in place of the file that was there" in run("export", "-o", out).out
    assert run("export", "-o", out, "--json")["replaced"] is True


@pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and file modes")
def test_an_export_keeps_a_link_a_pipe_and_a_files_privacy(run, egn, tmp_path):
    run("import", egn)
    (private := tmp_path / "private.egn").touch(0o600)
    (link := tmp_path / "link.egn").symlink_to(private)
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as listener:
        for path in (link, pipe):
            run("export", "-o", path)
        assert listener.read() == private.read_bytes() != b""
    assert (link.is_symlink(), private.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.corpus
def test_every_corpus_game_survives_import_export_and_score(run, corpus, tmp_path):
    import jsonschema

    schema = jsonschema.Draft7Validator(json.loads((corpus / "egn-schema-v1.json").read_text()))
    paths = sorted(corpus.glob("*/*.egn"))
    assert paths
    for path in paths:
        run("import", path)
        run("export", "-o", out := tmp_path / "out.egn")
        schema.validate(json.loads(out.read_text()))
        assert run("score", out, "--json") == run("score", path, "--json")
