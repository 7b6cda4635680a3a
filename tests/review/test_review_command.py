import json
import os
import subprocess
import sys

import pytest

from companion.cli import main
from companion.euchre import events as ev
from companion.records.exchange import export_game
from tests.review.deals import game_of
from tests.review.hands import BLUNDER


@pytest.fixture
def file(tmp_path):
    export_game(game_of(*BLUNDER).then(ev.PassOut()), path := tmp_path / "game.egn", None, 1)
    return str(path)


def printed(capsys, *words):
    assert main(words) == 0
    return capsys.readouterr().out


def test_for_people(file, capsys):
    lines = printed(capsys, "review", file).splitlines()
    assert lines[:2] == [
        "Hand 1: North called spades, euchred",
        "  It could have been made by trumping with the ten of spades at trick 1: "
        "that would have won the trick.",
    ]
    assert "Hand 2: Nobody played this hand." in lines


def test_json_has_an_entry_for_each_hand_that_score_has(file, capsys):
    played, passed = json.loads(printed(capsys, "review", file, "--json", "--every-card"))["hands"]
    assert len(json.loads(printed(capsys, "score", file, "--json"))["hands"]) == 2
    assert (played["best_tricks"][3:5], len(played["best_tricks"])) == ([3, 2], 21)
    assert played["turning_card"] == {
        "trick": 1,
        "seat": "N",
        "card": "QC",
        "better": "TS",
        "verdict": "mistake",
    }
    assert "QC" in [mistake["card"] for mistake in played["mistakes"]]
    assert (passed["best_tricks"], passed["turning_card"], passed["call"]) == (None, None, None)


def test_the_same_game_always_gets_the_same_words(file):
    command = [sys.executable, "-c", f"from companion.cli import main; main(['review', {file!r}, '--json'])"]
    one, other = (
        subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert one == other != b""


def test_a_bad_file_gets_one_line(tmp_path, capsys):
    (path := tmp_path / "bad.egn").write_text("{")
    assert main(["review", str(path)]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), "bad.egn" in error) == ("", 1, True)


@pytest.mark.corpus
def test_the_documented_hand(corpus, tmp_path, capsys):
    document = json.loads((corpus / "games" / "real-1.egn").read_bytes())
    (path := tmp_path / "first.egn").write_text(json.dumps(document | {"deals": document["deals"][:1]}))
    hands = json.loads(printed(capsys, "review", str(path), "--json"))["hands"]
    assert hands[0]["best_tricks"] == [4, 5, 5, 5, 5, *[4] * 16]
