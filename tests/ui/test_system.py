"""The computer's own voice and file dialogs, with small scripts standing in for its programs."""

import json
import sys
import threading

import pytest

from companion.errors import InputError
from companion.ui import dialogs, sharing, voice
from tests.live.waiting import until

SLOW_VOICE = """
import os, sys, time
with open(sys.argv[1], "ab") as heard:
    heard.write(sys.stdin.buffer.read())
while not os.path.exists(sys.argv[2]):
    time.sleep(0.01)
"""


def test_the_voice_keeps_nobody_waiting_and_skips_lines_that_are_out_of_date(tmp_path, monkeypatch):
    (heard := tmp_path / "heard").touch()
    speaker = voice.Speaker([sys.executable, "-c", SLOW_VOICE, str(heard), str(done := tmp_path / "done")])
    monkeypatch.setattr(voice, "speaker", lambda: speaker)
    voice.say("Zoë [[rate 900]] has\n2")
    until(heard.read_bytes)
    voice.say("Hearts are trump")
    voice.say("Spades are trump")
    done.touch()
    until(lambda: "Voice" not in {thread.name for thread in threading.enumerate()})
    assert heard.read_text("utf-8").splitlines() == ["Zoë rate 900 has 2", "Spades are trump"]


def test_a_voice_that_is_missing_or_fails_stops_nothing(monkeypatch, caplog):
    monkeypatch.setattr(voice, "speaker", lambda: None)
    assert (voice.available(), voice.say("Two all")) == (False, None)
    voice.Speaker([sys.executable, "-c", "raise SystemExit(3)"])("Two all")
    until(lambda: "The voice failed" in caplog.text)


@pytest.fixture
def zenity(tmp_path, monkeypatch):
    """Installs a zenity that notes its arguments, prints this and ends with that status."""
    if sys.platform != "linux":
        pytest.skip("zenity is Linux's")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")
    monkeypatch.setattr(sharing, "system", sharing.system)

    def install(printed, status=0):
        lines = [
            f"#!{sys.executable}",
            "import json, sys",
            f"json.dump(sys.argv[1:], open({str(tmp_path / 'asked')!r}, 'w'))",
            f"print({str(printed)!r})",
            f"sys.exit({status})",
        ]
        (tmp_path / "zenity").write_text("\n".join(lines), "utf-8")
        (tmp_path / "zenity").chmod(0o700)
        sharing.use_dialogs()
        return lambda: json.loads((tmp_path / "asked").read_text())

    return install


def test_a_file_is_saved_over_the_chosen_one_and_picked_again(zenity, tmp_path):
    (file := tmp_path / "Zoë; $(x).egn").write_text("new")
    (chosen := tmp_path / "último.egn").write_text("older and longer")
    asked = zenity(chosen)
    assert sharing.system.outlets["Save"](file, tmp_path) == chosen
    assert chosen.read_text() == "new"
    assert {"--save", "--confirm-overwrite", f"--title=Save {file.name}"} <= set(asked())
    assert sharing.system.picker("Import", [".egn"]) == chosen
    assert "--file-filter=*.egn *.EGN" in asked()


def test_backing_out_saves_nothing_and_a_broken_dialog_is_told(zenity, tmp_path):
    (file := tmp_path / "game.egn").write_text("new")
    zenity("", status=1)
    assert (sharing.system.outlets["Save"](file, tmp_path), sharing.system.picker("Import", [])) == (
        None,
        None,
    )
    zenity("", status=255)
    with pytest.raises(InputError, match="would not open"):
        sharing.system.picker("Import", [])


def test_with_no_desktop_the_app_keeps_its_own_picker(zenity, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    zenity("")
    assert sharing.system.picker is None


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_a_players_name_is_never_part_of_a_script(system, tmp_path, monkeypatch):
    name = "Bo'\"; beep.pdf"
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        dialog = dialogs.of_this_computer()
    command = dialog(dialogs.FileRequest(name, tmp_path / name, ["*.pdf"], saving=True))
    script = command[: command.index("--")] if system == "darwin" else command
    assert "beep" not in " ".join(script)
