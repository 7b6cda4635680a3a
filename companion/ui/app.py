"""Opens the app. Kivy reads its settings on import, so it is imported only once they are made."""

import logging
import os
import sys

from companion.errors import InputError
from companion.live import LiveTable
from companion.records.settings import Settings

ANDROID = "ANDROID_ARGUMENT" in os.environ

_KIVY = {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KCFG_KIVY_EXIT_ON_ESCAPE": "0",
    "KCFG_KIVY_KEYBOARD_MODE": "system",
    "KCFG_GRAPHICS_ALLOW_SCREENSAVER": "0",
    "KCFG_GRAPHICS_MULTISAMPLES": "0",  # Every shape brings its own smooth edge.
    "KCFG_GRAPHICS_WIDTH": "1024",
    "KCFG_GRAPHICS_HEIGHT": "640",
}


def need_display() -> None:
    """Raises InputError if there is no display, where Kivy would run unseen."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if sys.platform == "linux" and not (named or ANDROID):
        raise InputError(
            "there is no display to open the app on; start it from the desktop, "
            "or set SDL_VIDEODRIVER=kmsdrm at a Raspberry Pi's console"
        )


def configure_kivy() -> None:
    for name, value in _KIVY.items():
        os.environ.setdefault(name, value)
    # Each touch must come from one provider, or it acts twice. SDL gives a computer's touches as the mouse,
    # and on Android Kivy feeds the fingers in itself. Another provider prints a traceback without libmtdev.
    logging.getLogger("kivy").addFilter(_not_about_providers)
    from kivy.config import Config

    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    if "ANDROID_ARGUMENT" not in os.environ:
        Config.set("input", "mouse", "mouse,disable_multitouch")


def _not_about_providers(record: logging.LogRecord) -> bool:
    return not str(record.msg).startswith("Input: ")


def run(live: LiveTable, settings: Settings | None = None, *, at_table: bool = False) -> None:
    """Runs the app until its window is closed. With `at_table`, it opens on the game that `live` has."""
    need_display()
    configure_kivy()
    from companion.ui.window import TableApp

    TableApp(live, settings or Settings.load(live.data_dir), at_table=at_table).run()


def refuse(reason: str) -> None:
    """Shows why the app cannot open, until the window is closed."""
    configure_kivy()
    from companion.ui.refusal import RefusalApp

    RefusalApp(reason).run()
