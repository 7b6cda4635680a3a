import os
import subprocess
import sys

import pytest

from companion.cli import main

# The real command in a process of its own. The window closes once it has drawn the first screen.
LAUNCH = """
import sys
from companion.ui import app
app.configure_kivy()
from kivy.app import App
from kivy.clock import Clock
from companion.cli import main

def look(_):
    running = App.get_running_app()
    if running.surface.pen.targets:
        print(running.surface.pen.targets[0].name, running.shell.settings.rules.hands)
        assert not running.root_window.allow_screensaver
        running.stop()
        return False

Clock.schedule_interval(look, 0.05)
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.opengl
def test_the_bare_command_opens_the_app_quietly(tmp_path):
    words = ["--camera", "none", "--port", "mock", "--rules", "club", "--data-dir", str(tmp_path)]
    ran = subprocess.run([sys.executable, "-c", LAUNCH, *words], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "Skip 8\n", "")


REFUSE = """
import sys
from companion.ui import app
app.configure_kivy()
from kivy.app import App
from kivy.clock import Clock
from kivy.tests.common import UnitTestTouch

def look(_):
    print(*(writing.text for writing in App.get_running_app().pen.written if not writing.cut), sep="|")
    (finger := UnitTestTouch(50, 50)).touch_down()
    finger.touch_up()

Clock.schedule_once(look, 0.3)
app.refuse(sys.argv[1])
"""


@pytest.mark.opengl
def test_a_refusal_stays_in_a_window_until_it_is_tapped():
    reason = "[b]games[/b]: a newer release wrote these games"
    ran = subprocess.run([sys.executable, "-c", REFUSE, reason], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, f"The app cannot open|{reason}|Close\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_in_one_line(tmp_path, monkeypatch, capsys):
    for name in {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"} & set(os.environ):
        monkeypatch.delenv(name)
    assert main(["--camera", "none", "--port", "none", "--data-dir", str(tmp_path)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "no display" in line


@pytest.mark.parametrize(
    ("flag", "value"), [("--camera", "no-such.mp4"), ("--rules", "clubs"), ("--deck", "Oma")]
)
def test_a_mistyped_flag_is_named_before_any_window_opens(tmp_path, capsys, flag, value):
    assert main(["--camera", "none", "--port", "none", "--data-dir", str(tmp_path), flag, value]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert value in line


WITHOUT_MTDEV = """
import ctypes
load = ctypes.cdll.LoadLibrary
ctypes.cdll.LoadLibrary = lambda name: load(name.replace("mtdev", "absent"))
"""


@pytest.mark.opengl
def test_it_opens_quietly_without_libmtdev_and_takes_touches_from_sdl_alone(tmp_path):
    code = WITHOUT_MTDEV + LAUNCH.replace("running.stop()", "running.stop(); print(*Config.options('input'))")
    code = code.replace("def look", "from kivy.config import Config\ndef look")
    words = ["--camera", "none", "--port", "none", "--data-dir", str(tmp_path)]
    ran = subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True, timeout=60)
    assert (ran.returncode, ran.stdout.splitlines()[-1], ran.stderr) == (0, "mouse", "")
