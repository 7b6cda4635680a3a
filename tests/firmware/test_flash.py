"""`device flash`, with the real mpremote, into real MicroPython."""

import json

import pytest
import serial

from companion.cli import main
from companion.device import flash, survey
from companion.device.firmware import settings
from companion.device.lights import Lights
from companion.device.link import Link
from companion.device.status import LinkState
from companion.errors import InputError
from tests.device.support import eventually

pytestmark = pytest.mark.micropython

THEIRS = "with open('runs', 'a') as runs:\n    runs.write('x')\n"


def device(pico, *words):
    return main(["device", *words, "--port", pico.port])


def files(pico):
    paths = [path for path in pico.flash.rglob("*") if path.is_file()]
    return {path.relative_to(pico.flash).as_posix(): path.read_bytes() for path in paths}


def test_a_new_board_gets_the_program_and_keeps_its_settings(pico, capsys):
    pico.start()
    assert device(pico, "flash", "--ring-size", "12", "--die-wiring", " Zigzag-Rows") == 0
    installed = files(pico)
    del installed[settings.FILE]
    assert installed == flash.program()
    assert all(name.endswith(".py") for name in installed)
    capsys.readouterr()

    assert device(pico, "flash", "--brightness", "100", "--json") == 0
    said = capsys.readouterr()
    assert said.err == f"Copied {settings.FILE}\n"
    kept = json.loads(said.out)["settings"]
    assert (kept["ring_size"], kept["die_wiring"], kept["brightness"]) == (12, "zigzag-rows", 100)
    with Link(pico.port) as link:
        link.show(Lights(1, 0, None))
        assert eventually(lambda: pico.levels()[0] == bytes([176, 0, 255]) + bytes(33))


def test_another_program_is_not_overwritten_unasked(pico, capsys):
    (pico.flash / "main.py").write_text(THEIRS)
    (pico.flash / "main.py.old").write_text("older still")
    pico.start()
    assert device(pico, "flash") == 1
    assert "another program (main.py); --replace" in capsys.readouterr().err
    assert eventually(lambda: files(pico)["runs"] == b"xx")  # It was started again.
    assert set(files(pico)) == {"main.py", "main.py.old", "runs"}

    assert device(pico, "flash", "--replace") == 0
    assert files(pico)["main.py.old2"] == THEIRS.encode()
    assert files(pico)["main.py.old"] == b"older still"


def test_old_firmware_is_reported_and_upgraded(pico, capsys):
    source = pico.install().flash / "euchre_lights" / "board.py"
    source.write_text(source.read_text() + "FIRMWARE = 0\n")
    pico.start()
    assert device(pico, "list") == 0
    assert "has old firmware. Run: euchre-companion device flash" in capsys.readouterr().out
    assert device(pico, "flash") == 0
    assert survey.survey([pico.port])[0].state is LinkState.CONNECTED


def test_a_newer_release_is_not_replaced_unasked(pico, capsys):
    newer = '{"format": 99, "hue": 3}'
    (pico.install().flash / settings.FILE).write_text(newer)
    pico.start()
    assert device(pico, "flash") == 1
    assert "newer release" in capsys.readouterr().err
    assert device(pico, "flash", "--replace") == 1
    assert "a newer release wrote it" in capsys.readouterr().err
    assert (pico.flash / settings.FILE).read_text() == newer
    assert device(pico, "flash", "--replace", "--defaults") == 0


def test_settings_that_clash_change_nothing(pico, capsys):
    pico.install().start()
    assert device(pico, "flash", "--ns-pin", "3") == 1
    assert "a pin of their own" in capsys.readouterr().err
    assert files(pico) == flash.program()
    assert survey.survey([pico.port])[0].state is LinkState.CONNECTED


def test_a_busy_port_is_named(pico, capsys):
    with serial.Serial(pico.port, exclusive=True):
        assert device(pico, "flash") == 1
    assert f"{pico.port} is in use. Close the other program" in capsys.readouterr().err


def test_a_port_with_no_micropython_is_named(pico, capsys, monkeypatch):
    monkeypatch.setattr(flash, "_PATIENCE", 0.1)
    assert device(pico, "flash") == 1
    said = capsys.readouterr()
    assert "no MicroPython prompt answers" in said.err
    assert not said.out


def test_of_several_picos_only_ours_is_chosen(pico, tmp_path):
    others = [str(tmp_path / "one"), str(tmp_path / "two")]
    pico.install().start()
    assert flash.choose(lambda: [others[0], pico.port]) == pico.port
    assert flash.choose(lambda: others[:1]) == others[0]
    with pytest.raises(InputError, match="several Picos"):
        flash.choose(lambda: others)
    with pytest.raises(InputError, match="no Pico"):
        flash.choose(list)
