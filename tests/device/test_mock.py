import subprocess
import sys

import pytest
import serial

from companion.device import wire
from companion.device.lights import Lights
from companion.device.mock import Interference, Mock
from companion.euchre.cards import Suit
from companion.euchre.seats import Seat
from tests.device.support import line


def test_it_is_a_pyserial_port_that_speaks_the_protocol():
    with Mock().open("mock") as port:
        assert isinstance(port, serial.SerialBase)
        port.timeout = 10
        assert port.readline() == line("EC1 hello firmware=3")
        port.write(line("EC1 show id=8 ns=2"))
        assert port.read_until(line("EC1 ok id=8")).endswith(line("EC1 ok id=8"))


def test_the_snapshot_is_upright_however_the_board_is_wired():
    mock = Mock(die_rotation=90, die_wiring="zigzag-columns", ring_size=12, ns_first=4)
    mock.open("mock").write(wire.show_line(Lights(2, 0, None, Suit.HEARTS, Seat.SOUTH), 1))
    pixels = mock.pixels()
    marks = {(0, 0, 0): ".", (255, 0, 0): "r", (255, 255, 255): "w"}
    assert ["".join(marks[pixel] for pixel in row) for row in pixels.die] == [
        ".rr.rr..",
        "rrrrrrr.",
        "rrrrrrr.",
        "rrrrrrr.",
        ".rrrrr..",
        "..rrr...",
        "...r....",
        "..www...",
    ]
    assert pixels.ns == ((0, 176, 255),) * 2 + ((0, 0, 0),) * 10
    assert [place for place in range(12) if mock.levels()[0][3 * place]] == [4, 5]


def test_unplugged_it_is_dark_and_its_port_fails():
    mock = Mock()
    port = mock.open("mock")
    port.write(wire.show_line(Lights(2, 5), 1))
    with pytest.raises(serial.SerialException, match="lock"):
        mock.open("mock")
    mock.unplug()
    assert set(mock.pixels().ns) == {(0, 0, 0)}
    assert (mock.ports(), mock.lights) == ([], None)
    for use in (port.read, lambda: port.write(b"x"), lambda: mock.open("mock")):
        with pytest.raises(serial.SerialException):
            use()


@pytest.mark.parametrize(
    "interference", [Interference(damaged=1), Interference(dropped=1), Interference(delay=10**6)]
)
def test_each_fault_keeps_lines_from_the_firmware(interference):
    mock = Mock()
    mock.interference = interference
    port, arrived = mock.open("mock"), 0
    for score in range(50):
        port.write(wire.show_line(Lights(score), score))
        arrived += mock.lights == Lights(score)
    assert arrived < 10  # Harm to the last byte, after the carriage return, does none.


def test_the_firmware_is_loaded_with_no_top_level_name():
    check = """
import sys
path = list(sys.path)
from companion.paths import FIRMWARE
import companion.device.mock
ours = [n for n, m in sys.modules.items() if str(FIRMWARE) in (getattr(m, "__file__", None) or "")
        and not m.__file__.endswith("firmware.py")]
assert ours and all(name.startswith("companion.device.firmware.") for name in ours), ours
assert sys.path == path
"""
    subprocess.run([sys.executable, "-c", check], check=True)
