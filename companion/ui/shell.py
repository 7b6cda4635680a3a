"""Which pages are open, and their one way to the table, the store and the settings."""

import queue
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.live import LiveTable
from companion.records.settings import Settings
from companion.table.table import View
from companion.ui.pages.home import HomePage
from companion.ui.pages.page import Page, Sheet
from companion.ui.pages.table import TablePage
from companion.ui.paint import theme
from companion.ui.paint.pen import Pen
from companion.ui.sounds import Sounds
from companion.vision import camera

T = TypeVar("T")

_NO_GAME = View(Game(), {}, None)


class Shell:
    """Only the screen's thread calls it, and nothing in it waits."""

    def __init__(
        self, live: LiveTable, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.live, self.settings, self.clock = live, settings, clock
        self.state = live.state
        self.deaf_until = 0.0
        """Before this, a finger is on its way to a button that a sheet has just covered."""
        self.sounds = Sounds(self)
        self._pages = [Page(self)]
        self._finished: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._toast: tuple[str, float] | None = None
        self._shown: object = None

    @property
    def view(self) -> View:
        return self.state.view or _NO_GAME

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def watching(self) -> bool:
        return self.state.watching

    @property
    def camera_trouble(self) -> camera.Status | None:
        """To have no camera is no trouble, unless one was asked for."""
        status = self.state.camera
        unwanted = status.state is camera.CameraState.ABSENT and self.settings.camera is None
        return status if status.remedy and not unwanted else None

    # Pages

    @property
    def front(self) -> Page:
        return self._pages[-1]

    def open(self, page: Page) -> None:
        self._pages.append(page)
        page.enter()
        self.redraw()

    def back(self) -> None:
        if len(self._pages) > 1:
            self._pages.pop().leave()
            self.front.enter()
            self.redraw()

    def home(self, *, launched: bool = False) -> None:
        self.live.leave()
        self._only(HomePage(self, launched))

    def start(self, start: ev.Start, dealer: Seat) -> None:
        self.live.new_game(start, dealer, self.settings.camera_side)
        self.to_table()

    def resume(self, game_id: int) -> None:
        self.live.resume(game_id)
        self.to_table()

    def to_table(self) -> None:
        """Once the game that was asked for is open."""
        self._only(Page(self))
        self.work(lambda: None, lambda _: self._only(TablePage(self)) if self.state.view else self.home())

    def _only(self, page: Page) -> None:
        while self._pages:
            self._pages.pop().leave()
        self.open(page)

    # Asking for things

    def tap(self, event: ev.Event, hand: int | None = None) -> None:
        self.live.tap(event, hand)

    def work(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] = lambda _: None,
        refused: Callable[[str], object] | None = None,
    ) -> None:
        """Run `job` off the screen's thread, then `done` on it. A refusal goes to `refused`, or is said."""

        def attempt() -> Callable[[], object]:
            try:
                return partial(done, job())
            except (InputError, OSError) as error:
                return partial(refused or self.say, str(error))

        self.live.work(attempt, self._finished.put)

    def change(self, **changes: Any) -> None:
        """Only these are stored, so that a flag given for one evening is not remembered."""
        self.settings, folder = replace(self.settings, **changes), self.live.data_dir
        self.work(lambda: replace(Settings.load(folder), **changes).save(folder))

    def say(self, message: str) -> None:
        """A line over the page, for as long as it takes to read or until the next tap."""
        self._toast = message[:1].upper() + message[1:], self.clock() + 2.5 + len(message) / 20
        self.redraw()

    def hush(self) -> None:
        self._toast = None

    # Drawing

    def redraw(self) -> None:
        self._shown = None

    def poll(self) -> bool:
        """Catch up with the table. Says whether the screen must be drawn again."""
        # Taken before the state, which then holds all that these jobs waited for.
        finished = [self._finished.get() for _ in range(self._finished.qsize())]
        before, self.state = self.state, self.live.state
        for done in finished:
            done()
            self.redraw()
        if self.state.refusal and self.state.refusal != before.refusal:
            self.say(self.state.refusal.message)
        if self.state.fault and self.state.fault != before.fault:
            self.say(self.state.fault)
        if self.view.trouble and not (before.view and before.view.trouble):
            self.say("The game is not being saved. You can play on.")
        if self._toast and self.clock() > self._toast[1]:
            self._toast = None
        while any(page.spent for page in self._pages):
            self.back()
        showing = self.state, self._toast, [page.watch() for page in self._visible()]
        stale, self._shown = showing != self._shown, showing
        return stale

    def draw(self, pen: Pen) -> None:
        pen.felt()
        for page in self._visible():
            page.draw(pen)
        if self._toast:
            message = self._toast[0]
            # In the middle, clear of the score that it may be about.
            box = (
                pen.page.middle(240, 96)
                if len(message) < 50
                else pen.page.middle(440, 60 + len(message) * 0.6)
            )
            with pen.arriving(self._toast, down=-16):
                pen.shadow(box, 16)
                pen.fill(box, theme.BRASS, 16)
                pen.text(message, box.inset(16, 4), 21, theme.INK, wrap=True)
            pen.target("", box, self.hush)

    def _visible(self) -> list[Page]:
        """The front screen, and the front sheet if one is over it."""
        screen = next(page for page in reversed(self._pages) if not isinstance(page, Sheet))
        return [screen] if screen is self.front else [screen, self.front]
