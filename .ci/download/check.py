"""Tries a built download with no Python on its PATH: `check.py [wine] PROGRAM`. It needs a display."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
import time
from http.client import HTTPSConnection
from pathlib import Path

ROOT = Path(__file__).parents[2]


def check(program: list[str], folder: str) -> None:
    bare = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def start(*words: str) -> subprocess.Popen[str]:
        command = [*program, *words, "--data-dir", folder]
        return subprocess.Popen(command, cwd=folder, env=bare | {"PATH": folder}, encoding="utf-8", **pipes)

    def run(*words: str) -> str:
        said, complained = (process := start(*words)).communicate(timeout=600)
        assert process.returncode == 0, complained
        return said

    photos = [str(ROOT / "docs/pictures/camera.png"), str(ROOT / "tests/vision/portrait.heic")]
    table, heic = map(json.loads, run("recognize", "--json", *photos).splitlines())
    assert table["cards"] and not heic["cards"]  # noqa: PT018
    run("import", str(ROOT / "tests/cli/world-names.egn"))
    assert "Łukasz" in run("history")
    run("device", "test", "--port", "mock", "--seconds", "0.1")
    print("It reads photos, keeps games and drives the mock lights")

    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    app = start("--camera", "phone", "--port", "mock")
    try:
        address = re.search(r":(\d+)(/\S+)", line := app.stderr.readline())
        assert address, line + app.stderr.read()
        time.sleep(15)  # for the window to open, or fail to
        assert app.poll() is None, app.stderr.read()
        page = HTTPSConnection("127.0.0.1", int(address[1]), context=unchecked, timeout=60)
        page.request("GET", address[2])
        assert b"<video" in page.getresponse().read()
    finally:
        app.terminate()
        app.wait()
    print("It opens its window and serves the phone's page")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        check([os.path.abspath(shutil.which(word) or word) for word in sys.argv[1:]], empty)
