"""Slips that a script makes with the commands that keep records."""

import json

import pytest

from companion.cli import main
from companion.records.store import Store
from tests.records import sample


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Store("data").add(sample.finished())

    def run(line):
        return main(["--data-dir", "data", *line.split()]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export -o data/games.sqlite", "its own records"),
        ("export -o data/../data/settings.json", "its own records"),
        ("export --all -o all.egn", "holds one game"),
        ("history --data-dir data/games.sqlite", "not a data folder"),
    ],
)
def test_a_slip_is_refused_and_harms_nothing(run, tmp_path, line, cause):
    status, out, err = run(line)
    assert (status, out) == (1, "")
    assert cause in err
    assert Store("data").count() == 1
    assert [path.name for path in tmp_path.rglob("*.*")] == ["games.sqlite"]


def test_a_dash_is_standard_output(run):
    assert json.loads(run("export -o -")[1])["version"] == "1.4"


def test_json_may_be_asked_for_before_the_command(run):
    assert json.loads(run("--json history")[1])["total"] == 1
