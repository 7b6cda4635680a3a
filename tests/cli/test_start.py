"""The command as a process: how it prints, and how it is interrupted."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = "import sys; from companion.cli import main; sys.exit(main())"

# Ctrl-C comes as the module named first begins to load, or the first that it loads in turn.
INTERRUPTED = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
prefix = sys.argv.pop(1)
class Finger:
    def find_spec(self, name, *_):
        if name.startswith(prefix):
            sys.meta_path.remove(self)
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finger())
{COMMAND}
"""


def run(code, *words, **environment):
    command = [sys.executable, "-c", code, *map(str, words)]
    return subprocess.run(command, capture_output=True, timeout=120, env=os.environ | environment)


@pytest.mark.parametrize(
    "module",
    ["companion.cli.", "platformdirs", "numpy._core._multiarray_umath", "cv2.", "kivy.input.providers.leap"],
)
def test_ctrl_c_while_it_starts_gives_no_traceback(tmp_path, module):
    ran = run(INTERRUPTED, module, "--camera", "none", "--port", "none", "--data-dir", tmp_path)
    assert (ran.returncode, ran.stderr) == (130, b"")


def test_any_name_is_printed_where_the_code_page_lacks_its_letters(tmp_path):
    game = Path(__file__).parent / "world-names.egn"
    assert run(COMMAND, "import", game, "--data-dir", tmp_path, PYTHONIOENCODING="cp1252").returncode == 0
    ran = run(COMMAND, "history", "--data-dir", tmp_path, PYTHONIOENCODING="cp1252")
    assert (ran.returncode, ran.stderr) == (0, b"")
    for name in json.loads(game.read_bytes())["metadata"]["players"]:
        assert name in ran.stdout.decode()
    ran = run(COMMAND, "score", tmp_path / "Łukasz.egn", PYTHONIOENCODING="cp1252")
    assert "Łukasz.egn" in ran.stderr.decode()
