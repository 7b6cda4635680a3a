"""The shipped firmware, entry point and all, in real MicroPython against the real link."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import serial

from companion.device import wire
from companion.device.firmware import settings, strips
from companion.device.flash import program
from companion.device.lights import Cheer, Lights, Moment, Pattern, Wheel
from companion.device.link import Link
from companion.device.status import LinkState
from companion.euchre.cards import Suit
from companion.euchre.seats import Seat
from companion.paths import FIRMWARE
from tests.benchmarks.lights_fuzz import nonsense
from tests.device.support import eventually, line, milliamps, showing

micropython = pytest.mark.micropython
linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

CALL = Lights(3, 7, 10, Suit.HEARTS, Seat.WEST, alone=True)


def expected(lights, **wiring):
    firmware = showing(lights, **wiring)
    return strips.Strips(firmware.settings).encode(firmware.draw())


def hears(port, words):
    return port.read_until(words).endswith(words)


@pytest.fixture
def terminal(pico):
    with serial.Serial(pico.port, timeout=10, write_timeout=10) as port:
        yield port


@pytest.mark.parametrize("name", program())
def test_it_compiles_for_the_pico(name, tmp_path):
    compiled = tmp_path / "out.mpy"
    command = [sys.executable, "-m", "mpy_cross", "-march=armv6m", "-o", compiled, FIRMWARE / name]
    subprocess.run(command, check=True)
    assert compiled.read_bytes().startswith(b"M")


@micropython
def test_the_link_finds_it_and_lights_the_pixels(pico):
    pico.install().start()
    with Link(lister=lambda: [pico.port]) as link:
        link.show(CALL)
        assert link.settled(10)
        assert link.status.state is LinkState.CONNECTED
        assert eventually(lambda: pico.levels() == expected(CALL))
        ns, ew, die = pico.levels()
        assert ns[:12] == bytes([27, 0, 38] * 3 + [3, 3, 3])  # green, red, blue, at 15%
        assert ew[:24] == bytes([22, 38, 0] * 7 + [3, 3, 3])
        assert die[:9] == bytes([0, 29, 38, 0, 0, 0, 0, 38, 0])  # West's bar, a gap, the heart's shoulder

        pico.reset()
        written = len(pico.writes())
        assert eventually(lambda: len(pico.writes()) > written and pico.levels() == expected(CALL))
        assert pico.boots == 2


@micropython
def test_settings_choose_the_pins_and_the_wiring(pico):
    wiring = {"ring_size": 12, "ns_pin": 10, "ew_pin": 11, "die_pin": 28, "die_rotation": 90, "ns_first": 5}
    (pico.flash / settings.FILE).write_text(settings.dumps(settings.Settings(wiring)))
    pico.install().start()
    with Link(pico.port) as link:
        link.show(CALL)
        assert eventually(lambda: pico.levels((10, 11, 28)) == expected(CALL, **wiring))


@micropython
@pytest.mark.parametrize("wheels", [2, 3])
def test_three_players_are_shown_on_two_wheels_or_three(pico, wheels):
    (pico.flash / settings.FILE).write_text(settings.dumps(settings.Settings({"wheels": wheels})))
    pico.install().start()
    with Link(pico.port) as link:
        for kind in Cheer:
            link.show(
                Lights(
                    -3,
                    7,
                    10,
                    Suit.CLUBS,
                    moment=Moment(kind, Wheel.NS | Wheel.THIRD, 1),
                    third=-1,
                    inferred=True,
                )
            )
            assert link.settled(10)
        link.show(three := Lights(3, 7, third=12))
        assert eventually(lambda: pico.levels() == expected(three, wheels=wheels))
        assert (link.status.wheels, pico.boots) == (wheels, 1)


@micropython
@pytest.mark.parametrize(
    "stored", [b'{"format": 1, "ring_si', b"\xff\xfe\x00", b'{"format": 1, "ns_pin": []}']
)
def test_unreadable_settings_are_reported_and_the_lights_still_work(pico, stored):
    (pico.flash / settings.FILE).write_bytes(stored)
    pico.install().start()
    with Link(pico.port) as link:
        link.show(CALL)
        assert eventually(lambda: pico.levels() == expected(CALL))
        assert link.status.state is LinkState.BAD_SETTINGS


@micropython
def test_the_cap_holds_even_between_one_strip_and_the_next(pico):
    (pico.flash / settings.FILE).write_text(settings.dumps(settings.Settings({"brightness": 100})))
    pico.install().start()
    states = [Lights(16, 16), Lights(0, 0, None, Suit.SPADES), Lights(16, 0), Lights(pattern=Pattern.RED)]
    states += [Lights(9, 9, moment=Moment(kind, Wheel.EW, 1)) for kind in Cheer]
    with Link(pico.port) as link:
        for lights in states:
            link.show(lights)
            assert link.settled(10)
            time.sleep(0.05)
    lit, draws = {}, []
    for pin, levels in pico.writes():
        lit[pin] = levels
        draws.append(milliamps(lit.values()))
    assert 380 < max(draws) <= 400


@micropython
def test_it_survives_any_bytes(pico, terminal):
    pico.install().start()
    assert hears(terminal, b"hello")
    chance, heard = random.Random(1), b""
    for _ in range(1500):
        terminal.write(nonsense(chance))
        heard += terminal.read(terminal.in_waiting)
    terminal.write(bytes(range(256)) + wire.show_line(CALL, 4242))
    assert eventually(lambda: pico.levels() == expected(CALL))
    assert pico.boots == 1
    assert all(said.startswith(b"#EC1 ") for said in heard.split(b"\n")[1:-1])


@micropython
def test_it_keeps_working_when_nobody_reads_its_answers(pico, terminal):
    pico.install().start()
    assert hears(terminal, b"hello")
    for _ in range(8000):  # Their answers are many times what the terminal can hold.
        terminal.write(b"#damaged line.\n")
    terminal.write(wire.show_line(CALL, 1))
    assert eventually(lambda: pico.levels() == expected(CALL))


@micropython
@linux
def test_ctrl_c_is_off_until_a_true_update_line(pico, terminal):
    def interruptible():
        caught = Path(f"/proc/{pico.process.pid}/status").read_text().split("SigCgt:")[1].split()[0]
        return bool(int(caught, 16) & 1 << signal.SIGINT - 1)

    # Whatever follows main.py waits, as a REPL would, without touching the signal itself.
    main = pico.install().flash / "main.py"
    main.write_text(main.read_text() + "print('after main')\nimport time\ntime.sleep(60)\n")
    pico.start()
    assert hears(terminal, b"hello")
    terminal.write(b"\x03\x03\x04\x01update\r\n#EC1 update *00000000\r\n" + wire.show_line(CALL, 5))
    assert hears(terminal, b"ok id=5")
    assert not interruptible()
    terminal.write(line("EC1 update"))
    assert hears(terminal, b"bye")
    assert hears(terminal, b"after main")
    assert interruptible()
    assert not any(map(any, pico.levels()))


@micropython
def test_a_crash_leaves_the_repl_reachable_and_the_lights_dark(pico, terminal):
    cheers = pico.install().flash / "euchre_lights" / "cheers.py"
    cheers.write_text(cheers.read_text() + "del draw" + os.linesep)
    pico.start()
    assert hears(terminal, b"hello")
    terminal.write(wire.show_line(Lights(5, moment=Moment(Cheer.WIN, Wheel.NS, 1)), 1))
    assert hears(terminal, b"AttributeError")
    assert hears(terminal, b">>> ")
    terminal.write(b"6 * 7\r")
    assert hears(terminal, b"42")
    assert not any(map(any, pico.levels()))
