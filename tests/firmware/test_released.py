"""Today's app with each released firmware, and the first release's lines with today's firmware.

The zips are `git archive` of `firmware` in 0.1.0 and 0.2.0, and are never made again.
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
from companion.device.firmware import board, strips
from companion.device.lights import Lights
from companion.device.link import Link
from companion.device.status import LinkState
from companion.device.walk import walk
from companion.euchre.cards import NO_TRUMP, Suit
from companion.euchre.seats import Seat
from tests.device.support import any_lights, eventually, line, link_to, showing
from tests.firmware.pico import HARDWARE

RELEASES = {
    1: Path(__file__).with_name("first_release.zip"),
    2: Path(__file__).with_name("second_release.zip"),
}
NO_TRUMP_CALL = Lights(3, 7, None, NO_TRUMP, Seat.WEST, alone=True)


@pytest.fixture(params=RELEASES)
def released(request, monkeypatch):
    monkeypatch.syspath_prepend(RELEASES[request.param])
    yield [importlib.import_module(f"euchre_lights.{name}") for name in ("board", "strips")]
    for name in [each for each in sys.modules if each.startswith("euchre_lights")]:
        del sys.modules[name]


def test_a_released_board_takes_every_line_and_shows_nothing_untrue(released, monkeypatch):
    monkeypatch.setattr(mock, "board", released[0])
    chance, old = random.Random(0), mock.Mock()
    with link_to(old) as link:
        link.dim(3)
        for number in range(100):
            link.show(lights := any_lights(chance, number))
            assert link.settled(10)
            held = old._board.state
            assert (held.ns, held.ew) == (max(0, lights.ns), max(0, lights.ew))
            unknown = lights.inferred or (lights.trump is NO_TRUMP and link.status.firmware == 1)
            assert held.trump == (None if unknown else lights.trump)
            assert bool(held.moment) == bool(lights.moment and lights.third is None)
        assert (link.status.state, link.status.remedy) == (LinkState.CONNECTED, "")
        assert "a third player's score" in link.status.lacks
        assert ("no trump" in link.status.lacks) == (link.status.firmware == 1)
        assert not [step for step in walk(link.status) if step.lights.third]


def test_the_first_releases_lines_get_the_same_answers_and_light_the_same_pixels(released):
    chance, old, new = random.Random(0), released[0].Board(), board.Board()
    wirings = released[1].Strips(old.settings), strips.Strips(new.settings)
    refused = ["EC1 show trump=NT", "EC1 show trump=N", "EC1 show ns=1000", "EC1 dance", "EC2 show"]
    for number in range(400):
        lights = any_lights(chance, number, newest=False)
        # The club and the way to the target are drawn otherwise now.
        lights = replace(lights, target=None, trump=None if lights.trump is Suit.CLUBS else lights.trump)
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

    with zipfile.ZipFile(RELEASES[1]) as release:
        release.extractall(pico.flash)
    # It is on a first Pico, where the default timing works.
    (pico.flash / "neopixel.py").write_text((HARDWARE / "neopixel.py").read_text().replace("400", "350"))
    pico.start()
    with Link(pico.port) as link:
        link.dim(3)
        link.show(NO_TRUMP_CALL)
        assert link.settled(10)
        assert lit(Lights(3, 7, None))
    assert main(["device", "list", "--port", pico.port]) == 0
    assert "euchre-companion device flash" in capsys.readouterr().out
    assert main(["device", "flash", "--port", pico.port]) == 0
    assert not survey.survey([pico.port])[0].lacks
    with Link(pico.port) as link:
        link.dim(3)
        link.show(NO_TRUMP_CALL)
        assert lit(replace(NO_TRUMP_CALL, brightness=3))
