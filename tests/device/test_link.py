import errno
import sys
import threading
import time
from dataclasses import replace

import pytest
from serial import SerialException

from companion.device.lights import Cheer, Lights, Moment, Wheel
from companion.device.link import Link
from companion.device.mock import Interference, Mock
from companion.device.ports import PortError
from companion.device.status import LinkState, LinkStatus
from companion.device.walk import walk
from companion.euchre.cards import Suit
from companion.euchre.seats import Seat
from tests.benchmarks.lights_fuzz import fuzz_host, sound, traced
from tests.benchmarks.lights_soak import FAULTS, soak
from tests.device.support import eventually, hurried, line, link_to

CALL = Lights(3, 7, 10, Suit.HEARTS, Seat.WEST, alone=True)


def won(number):
    return Lights(10, 7, moment=Moment(Cheer.WIN, Wheel.NS, number))


def shown(link, lights):
    link.show(lights)
    return link.settled(10)


class Stranger:
    """Some other board, which says its piece over and over."""

    in_waiting = 0

    def __init__(self, says=b""):
        self.says, self.written = says, b""
        self.opens = self.closes = 0

    def open(self, name):
        self.opens += 1
        return self

    def read(self, size):
        time.sleep(0.005)
        return self.says

    def write(self, data):
        self.written += data

    def close(self):
        self.closes += 1


@pytest.fixture
def mock():
    return Mock()


@pytest.fixture
def link(mock):
    """Quick to look and to ask again, but as patient as ever, so that a slow machine changes nothing."""
    timing = replace(hurried(20), listen=10, silence=10, fresh=10)
    with Link(opener=mock.open, lister=mock.ports, timing=timing) as link:
        assert shown(link, CALL)
        yield link


def test_the_mock_shows_what_it_is_sent():
    with Link("Mock") as link:
        assert shown(link, CALL)
        assert link.mock.lights == CALL
        assert link.status == LinkStatus(LinkState.CONNECTED, "Lights connected", "", "mock", 3)
    assert link.status.state is LinkState.OFF


def test_none_is_no_lights():
    with Link("none", opener=pytest.fail, lister=pytest.fail) as link:
        link.show(CALL)
        assert not link.settled()
        assert (link.status.state, link.mock) == (LinkState.OFF, None)


def test_nothing_is_sent_before_there_is_something_to_show(mock):
    with link_to(mock) as link:
        assert link.settled(10)
        time.sleep(0.1)
        assert mock.lights is None


def test_a_score_beyond_the_wheels_stops_at_their_limit(link, mock):
    assert shown(link, Lights(5000, -2, 10_000))
    assert mock.lights == Lights(999, -2, 999)


def test_the_game_goes_on_unplugged_and_the_lights_catch_up_under_a_new_name(link, mock):
    mock.unplug()
    assert eventually(lambda: link.status.state is LinkState.SEARCHING)
    link.show(Lights(5, 7))
    assert not link.settled(0.05)
    mock.plug("elsewhere")
    assert link.settled(10)
    assert (mock.lights, link.status.port) == (Lights(5, 7), "elsewhere")


def test_a_named_pico_is_followed_to_its_new_name(mock):
    mock.plug("named")
    with link_to(mock, port="named") as link:
        assert shown(link, CALL)
        mock.plug("elsewhere")
        assert eventually(lambda: mock.lights == CALL)


def test_a_named_port_that_is_absent_is_not_swapped_for_another(mock):
    with link_to(mock, port="absent") as link:
        link.show(CALL)
        assert eventually(lambda: link.status.message == "No lights found on absent")
        assert not link.settled(0.15)


def test_a_moment_plays_once(link, mock):
    assert shown(link, won(1))
    assert mock.cheering is Cheer.WIN
    for upset in (mock.reset, mock.plug):
        upset()
        assert eventually(lambda: mock.lights == won(1))
        assert mock.cheering is None
    assert shown(link, won(2))
    assert mock.cheering is Cheer.WIN


def test_a_moment_is_not_lost_to_the_state_that_follows_it(link, mock):
    mock.interference = Interference(damaged=1)
    link.show(won(1))
    link.show(replace(won(1), trump=Suit.CLUBS))
    mock.interference = Interference()
    assert link.settled(10)
    assert mock.cheering is Cheer.WIN


def test_an_undo_plays_nothing(link, mock):
    assert shown(link, won(5))
    assert shown(link, won(4))
    assert mock.cheering is None


def test_a_resumed_game_plays_nothing(mock):
    with link_to(mock, speed=1) as link:
        assert shown(link, won(5))
        assert mock.cheering is None


def test_a_moment_missed_while_unplugged_is_not_played_late(mock):
    with link_to(mock) as link:
        assert shown(link, CALL)
        mock.unplug()
        link.show(won(1))
        time.sleep(0.15)
        mock.plug()
        assert eventually(lambda: mock.lights == won(1))
        assert mock.cheering is None


def test_the_walk_plays_every_animation_and_leaves_the_games_own_alone(link, mock):
    played = set()
    for step in walk(LinkStatus(LinkState.CONNECTED, "", firmware=3)):
        assert shown(link, step.lights)
        assert mock.lights == step.lights
        played.add(mock.cheering)
    assert played == {None, *Cheer}
    assert shown(link, won(3))
    assert mock.cheering is None


def test_silence_is_noticed_at_both_ends_and_mended():
    mock = Mock(speed=20)
    with link_to(mock) as link:
        assert shown(link, CALL)
        mock.interference = Interference(damaged=1, dropped=1)
        assert eventually(lambda: link.status.state is LinkState.SILENT and mock.stale)
        assert not link.settled(0)
        assert mock.lights == CALL
        mock.interference = Interference()
        assert eventually(lambda: link.status.state is LinkState.CONNECTED and not mock.stale)


def test_a_board_that_talks_but_does_not_hear_stays_in_trouble():
    deaf = Stranger(line("EC1 hello firmware=1") + line("EC1 no why=damaged"))
    with Link("deaf", opener=deaf.open, lister=list, timing=hurried(20)) as link:
        link.show(CALL)
        assert eventually(lambda: deaf.opens >= 2)
        time.sleep(0.05)
        assert link.status.state is LinkState.SILENT


def test_ours_is_found_among_others_and_none_is_written_to(mock):
    others = {"quiet": Stranger(), "chatty": Stranger(b"#EC1 hello *00000000\r\n21.5 C\r\n>>> ")}
    mock.unplug()
    with Link(
        opener=lambda name: others.get(name, mock).open(name),
        lister=lambda: [*others, *mock.ports()],
        timing=replace(hurried(20), shun=60),
    ) as link:
        link.show(CALL)
        assert eventually(lambda: all(other.closes for other in others.values()))
        assert eventually(lambda: link.status.state is LinkState.NO_FIRMWARE)
        assert "device flash" in link.status.remedy
        mock.plug()
        assert link.settled(10)
    assert [(other.opens, other.written) for other in others.values()] == [(1, b"")] * 2


@pytest.mark.parametrize(
    ("hello", "state", "driven"),
    [
        ("EC1 hello firmware=0", LinkState.OLD_FIRMWARE, True),
        ("EC1 hello firmware=7 extra=1", LinkState.CONNECTED, True),
        ("EC1 hello firmware=1 settings=bad", LinkState.BAD_SETTINGS, True),
        ("EC2 hello firmware=9", LinkState.NEW_FIRMWARE, False),
    ],
)
def test_other_firmware_is_reported_and_driven_if_it_can_be(hello, state, driven):
    other = Stranger(line(hello))
    with Link(opener=other.open, lister=lambda: ["pico"]) as link:
        link.show(CALL)
        assert eventually(lambda: link.status.state is state and bool(other.written) == driven)
        time.sleep(0.02)
    assert bool(other.written) == driven


@pytest.mark.parametrize(
    ("error", "state", "remedy"),
    [
        (SerialException(errno.EACCES, "could not open port"), LinkState.DENIED, "dialout"),
        (SerialException(errno.EAGAIN, "Could not exclusively lock port"), LinkState.BUSY, "Close the other"),
        (
            SerialException("could not open port 'COM3': PermissionError(13, 'Denied')"),
            LinkState.BUSY,
            "Close",
        ),
        (PortError(LinkStatus(LinkState.DENIED, "Android asks first", "Tap OK")), LinkState.DENIED, "Tap OK"),
        (RuntimeError("anything else"), LinkState.SEARCHING, "Plug the board in"),
    ],
)
def test_a_port_that_will_not_open_gets_its_remedy_and_is_tried_again(mock, error, state, remedy):
    errors = [error]

    def opener(name):
        if errors:
            raise errors[0]
        return mock.open(name)

    with Link(opener=opener, lister=mock.ports, timing=hurried(20)) as link:
        assert eventually(lambda: link.status.state is state and remedy in link.status.remedy)
        errors = []
        assert shown(link, CALL)


def test_what_is_not_a_port_is_named(tmp_path):
    (tmp_path / "file").touch()
    names = ["nonsense://port"] + [str(tmp_path), str(tmp_path / "file")] * (sys.platform != "win32")
    for name in names:
        with Link(name) as link:
            assert eventually(lambda: link.status.message == f"{name} is not a serial port")  # noqa: B023


def test_a_pyserial_url_is_listened_to():
    with Link("loop://", timing=hurried(50)) as link:
        assert eventually(lambda: link.status.state is LinkState.NO_FIRMWARE)


def test_a_port_that_hangs_holds_up_neither_show_nor_close():
    entered, release, port = threading.Event(), threading.Event(), Stranger()

    def opener(name):
        entered.set()
        release.wait(30)
        return port

    with Link("slow", opener=opener) as link:
        assert entered.wait(10)
        link.show(CALL)
    assert not port.closes
    release.set()
    assert eventually(lambda: port.closes == 1)


def test_closing_frees_the_port_and_ends_the_threads(mock):
    before = set(threading.enumerate())
    with link_to(mock) as link:
        assert shown(link, CALL)
    assert eventually(lambda: set(threading.enumerate()) <= before)
    mock.open("mock").close()


def test_a_bad_cable_never_shows_a_wrong_state():
    tally = soak(states=1500, upsets=20, seed=1)
    assert {fault: tally[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)
    assert tally["bursts spoiled"] > 100
    assert tally["animations"] > 300


def test_fuzzing_finds_no_crash_or_growth():
    assert sound(traced(fuzz_host, 3000, seed=1))
