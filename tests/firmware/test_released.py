"""Today's app with the firmware of 0.1.0, and 0.1.0's lines with today's firmware.

first_release.zip is `git archive 3d1cc18:firmware`, and is never made again.
"""

import importlib
import random
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from companion.cli import main
from companion.device import mock, survey, wire
from companion.device.firmware import board, picture, strips
from companion.device.lights import Lights
from companion.device.link import Link
from companion.device.status import LinkState
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat
from tests.device.support import any_lights, eventually, line, link_to, showing

RELEASE = Path(__file__).with_name("first_release.zip")
NO_TRUMP_CALL = Lights(3, 7, 10, NO_TRUMP, Seat.WEST, alone=True)


@pytest.fixture
def released(monkeypatch):
    monkeypatch.syspath_prepend(RELEASE)
    yield [importlib.import_module(f"euchre_lights.{name}") for name in ("board", "strips")]
    for name in [each for each in sys.modules if each.startswith("euchre_lights")]:
        del sys.modules[name]


def test_a_released_board_keeps_the_score_in_no_trump_and_shows_no_suit(released, monkeypatch):
    monkeypatch.setattr(mock, "board", released[0])
    old = mock.Mock()
    with link_to(old) as link:
        link.dim(3)
        link.show(Lights(2, 7, 10, Suit.HEARTS, Seat.EAST))
        assert link.settled(10)
        link.show(NO_TRUMP_CALL)
        assert link.settled(10)
        assert (link.status.state, link.status.remedy) == (LinkState.CONNECTED, "")
        assert "no face for no trump" in link.status.lacks
        assert old._board.draw().parts() == showing(Lights(3, 7)).draw().parts()
        assert set(old._board.draw().die) == {picture.OFF, picture.FAINT}


def test_the_first_releases_lines_get_the_same_answers_and_light_the_same_pixels(released):
    chance, old, new = random.Random(0), released[0].Board(), board.Board()
    wirings = released[1].Strips(old.settings), strips.Strips(new.settings)
    refused = ["EC1 show trump=NT", "EC1 show trump=N", "EC1 show ns=1000", "EC1 dance", "EC2 show"]
    for number in range(400):
        lights = any_lights(chance, number)
        lights = replace(lights, trump=None) if lights.trump is NO_TRUMP else lights
        sent = line(chance.choice(refused)) if number % 8 == 0 else wire.show_line(lights, number)
        wait = chance.choice([0, 40, 700, 5000])
        for firmware in (old, new):
            firmware.unsent = b""
            firmware.receive(sent)
        assert new.unsent == old.unsent != b""
        for firmware in (old, new):
            firmware.advance(wait)
        assert wirings[1].encode(new.draw()) == wirings[0].encode(old.draw())


@pytest.mark.micropython
def test_a_released_board_is_driven_in_micropython_and_then_updated(pico, capsys):
    def lit(lights):
        firmware = showing(lights)
        return eventually(lambda: pico.levels() == strips.Strips(firmware.settings).encode(firmware.draw()))

    with zipfile.ZipFile(RELEASE) as release:
        release.extractall(pico.flash)
    pico.start()
    with Link(pico.port) as link:
        link.dim(3)
        link.show(NO_TRUMP_CALL)
        assert link.settled(10)
        assert lit(Lights(3, 7))
    assert main(["device", "list", "--port", pico.port]) == 0
    assert "euchre-companion device flash" in capsys.readouterr().out
    assert main(["device", "flash", "--port", pico.port]) == 0
    assert not survey.survey([pico.port])[0].lacks
    with Link(pico.port) as link:
        link.dim(3)
        link.show(NO_TRUMP_CALL)
        assert lit(replace(NO_TRUMP_CALL, brightness=3))
