from dataclasses import replace

import pytest

from companion.device.mock import Mock
from companion.device.status import LinkState
from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from tests.device.support import link_to

pytestmark = pytest.mark.opengl


def three_handed_lights(tablet):
    from companion.ui.pages.lights import LightsPage

    tablet.live.new_game(ev.Start(Rules(empty=(Seat.WEST,)), ("Ann", "Bo", "Cy", "")), Seat.NORTH)
    tablet.live.tap(ev.Points(Score.of({Seat.SOUTH: 3, Seat.NORTH: 1})))
    tablet.soon(lambda: tablet.live.link.status.state is LinkState.CONNECTED)
    tablet.app.shell.open(LightsPage(tablet.app.shell))
    tablet.wait(1)


@pytest.mark.parametrize("wheels", [2, 3])
def test_the_lights_page_says_where_the_third_players_score_is(switch_on, wheels):
    three_handed_lights(tablet := switch_on(port=link_to(mock := Mock(wheels=wheels), speed=1)))
    tablet.soon(lambda: mock.lights and mock.lights.third == 3)
    assert ("Cy" in tablet.words, tablet.reads("Cy has no wheel")) == (wheels == 3, wheels == 2)


def pages(tablet):
    from companion.ui.pages.notices import NoticesPage

    three_handed_lights(tablet)
    yield "lights"
    tablet.tap("Test every light")
    while not tablet.reads("A third player"):
        tablet.wait(7)
    yield "light test"
    tablet.tap("Stop")
    tablet.app.shell.open(NoticesPage(tablet.app.shell))
    tablet.wait(1)
    yield "licenses"
    tablet.tap("Roboto Slab")
    assert tablet.reads("Apache License")
    yield "license"


@pytest.mark.parametrize("board", [{"wheels": 3}, {"firmware": 1}])
def test_the_pages_fit_every_screen(switch_on, monkeypatch, board):
    from companion.device import link
    from tests.ui.looking import SIZES, faults

    judge = link.judge
    monkeypatch.setattr(link, "judge", lambda *heard: replace(judge(*heard), **board))
    monkeypatch.setattr("companion.device.finder.judge", link.judge)
    tablet = switch_on(port="mock")
    walk = pages(tablet)
    assert faults(tablet, walk if "wheels" in board else [next(walk)], SIZES) == []
