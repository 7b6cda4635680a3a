import json

import pytest

from companion.cli import main
from companion.device import ports


def test_list_names_each_board_and_its_state(capsys):
    assert main(["device", "list", "--port", "mock", "--json"]) == 0
    board = {"state": "connected", "message": "Lights connected", "remedy": "", "port": "mock", "firmware": 3}
    assert json.loads(capsys.readouterr().out) == {"boards": [board | {"wheels": 2}]}


def test_list_says_what_to_do_when_there_is_none(capsys, monkeypatch):
    monkeypatch.setattr(ports, "list_picos", list)
    assert main(["device", "list"]) == 0
    assert capsys.readouterr().out.startswith("No lights found. Plug the board in")


def test_the_walk_says_what_to_look_for(capsys):
    assert main(["device", "--port", "mock", "test", "--seconds", "0"]) == 0
    said = capsys.readouterr().out
    assert all(words in said for words in ("Every light is red", "A third player has 5", "North-South win"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["test", "--port", "none"], "The lights are off"),
        (["test", "--port", "nonsense://port"], "is not a serial port"),
        (["flash", "--port", "nonsense://port"], "is not a serial port"),
        (["flash", "--port", "mock"], "nothing to flash"),
    ],
)
def test_no_board_is_one_line_of_error(capsys, words, cause):
    assert main(["device", *words]) == 1
    said = capsys.readouterr()
    assert cause in said.err
    assert (said.err.count("\n"), said.out) == (1, "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["flash", "--brightness", "0"], "1 to 100"),
        (["flash", "--ns-pin", "25"], "0 to 22, 26 to 28"),
        (["flash", "--die-rotation", "45"], "0, 90, 180, 270"),
        (["test", "--seconds", "nan"], "from 0 to 3600"),
    ],
)
def test_a_bad_setting_is_refused_with_what_it_may_be(capsys, words, cause):
    with pytest.raises(SystemExit):
        main(["device", *words, "--port", "mock"])
    assert cause in capsys.readouterr().err
