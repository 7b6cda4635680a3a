"""Skips the tests that need what this machine lacks. With NO_SKIPS set, only the corpus may be lacking."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"

os.environ.update(
    # Elsewhere SDL has no OpenGL off the screen, so the tests open a window.
    SDL_VIDEODRIVER={"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen"),
    SDL_AUDIODRIVER="dummy",
    KIVY_NO_ARGS="1",
    KIVY_NO_CONFIG="1",
    KIVY_NO_FILELOG="1",
    KIVY_LOG_MODE="PYTHON",
    KIVY_CLIPBOARD="sdl2",
    KCFG_GRAPHICS_MULTISAMPLES="0",
)
if "PYTEST_XDIST_WORKER" in os.environ:  # Each worker has one core.
    os.environ.update(OMP_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1", LP_NUM_THREADS="1")


def pytest_xdist_auto_num_workers(config):
    """The whole suite runs on every core. Chosen tests run in this process, which starts sooner."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS or config.option.keyword else None


@functools.cache
def has_opengl():
    # In a process of its own, because Kivy exits when it gets no window.
    probe = "from kivy.core.window import Window; assert Window.width"
    return subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode == 0


NEEDS = {
    "opengl": (has_opengl, "no offscreen OpenGL (Debian: libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri)"),
    "micropython": (lambda: shutil.which("micropython"), "micropython is not on the PATH"),
    "chromium": (lambda: shutil.which("chromium"), "chromium is not on the PATH"),
    "corpus": (CORPUS.is_dir, "the measuring corpus is not in ../shared"),
}


def pytest_runtest_setup(item):
    for need, (present, reason) in NEEDS.items():
        if item.get_closest_marker(need) and not present():
            if os.environ.get("NO_SKIPS") and need != "corpus":
                pytest.fail(reason)
            pytest.skip(reason)


@pytest.fixture(scope="session")
def corpus():
    return CORPUS
