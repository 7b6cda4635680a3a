"""Kivy's side of the app: its window, keyboard and life cycle."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window

from companion.errors import InputError
from companion.live import LiveTable
from companion.records.settings import Settings
from companion.ui import system_keyboard
from companion.ui.pages import unsaved
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Page
from companion.ui.paint import textures, theme
from companion.ui.shell import Shell
from companion.ui.surface import Surface

POLL = 1 / 20
_ESCAPE, _F11 = 27, 292  # Android's back button is Escape too.


class TableApp(App):
    title = "Euchre Companion"
    icon = str(Path(__file__).with_name("icon.png"))
    use_kivy_settings = False

    def __init__(
        self,
        live: LiveTable,
        settings: Settings,
        *,
        at_table: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if Window is None:
            raise InputError("the window could not be opened: it needs OpenGL 2 or OpenGL ES 2")
        super().__init__()
        self.shell = Shell(live, settings, clock)
        self.surface = Surface(self.shell)
        self._full_screen = False
        self._keyboard: Any = None
        if at_table:
            self.shell.to_table()
        else:
            self.shell.home(launched=True)

    def build(self) -> Surface:
        Window.clearcolor = theme.FELT_EDGE.dark
        Window.bind(on_key_down=self._on_key, on_textinput=self._on_text, on_request_close=self._on_close)
        self._polling = Clock.schedule_interval(self.poll, POLL)
        return self.surface

    def poll(self, *_: object) -> None:
        self.surface.refresh()
        if self.shell.settings.full_screen != self._full_screen:
            self._full_screen = self.shell.settings.full_screen
            Window.fullscreen = "auto" if self._full_screen else False
        # A real keyboard sends text only while it is asked for. The system's own text box needs no asking.
        wanted = isinstance(self.shell.front, Typing) and not system_keyboard.ask
        if wanted and not self._keyboard:
            self._keyboard = Window.request_keyboard(None, self.surface)
        elif self._keyboard and not wanted:
            keyboard, self._keyboard = self._keyboard, None
            keyboard.release()

    def open_settings(self, *_: object) -> None:
        """Does nothing, so that F1 does not open Kivy's own settings."""

    def on_pause(self) -> bool:
        self.shell.live.pause()
        return True

    def on_resume(self) -> None:
        textures.forget()
        self.shell.redraw()
        self.shell.live.resume_camera()

    def on_stop(self) -> None:
        self._polling.cancel()
        Window.unbind(on_key_down=self._on_key, on_textinput=self._on_text, on_request_close=self._on_close)

    def _on_close(self, *_: object, **__: object) -> bool:
        """Keeps the window open, with a question, if closing it would lose a game."""
        if self.shell.view.trouble:
            unsaved.leaving(Page(self.shell), self.stop)()
        return bool(self.shell.view.trouble)

    def _on_key(self, _: object, key: int, __: int, ___: object, modifiers: list[str]) -> bool:
        if key == _ESCAPE:
            self.shell.back()
        elif key == _F11:
            self.shell.change(full_screen=not self._full_screen)
        elif isinstance(page := self.shell.front, Typing):
            page.press(key, modifiers)
        return key == _ESCAPE  # or Android would put the app away

    def _on_text(self, _: object, text: str) -> None:
        if isinstance(page := self.shell.front, Typing):
            page.write(text)
