"""The navigator as the window sees it: it knows the first pages, keeps up with the table, and draws."""

import time
from collections.abc import Callable

from companion.live import LiveTable
from companion.records.settings import Settings
from companion.ui import words
from companion.ui.navigator import Navigator, Openable
from companion.ui.pages.home import HomePage
from companion.ui.pages.page import Page, Sheet
from companion.ui.pages.table import TablePage
from companion.ui.paint import theme
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font
from companion.ui.room.usher import Usher


class Shell(Navigator):
    def __init__(
        self, live: LiveTable, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(live, settings, clock)
        self._usher = Usher(self)
        self.open(Page(self))
        live.link.dim(settings.brightness)

    def home(self, *, launched: bool = False) -> None:
        self.live.leave()
        self._only(HomePage(self, launched))

    def to_table(self) -> None:
        self._only(Page(self))
        self.work(lambda: None, lambda _: self._only(TablePage(self)) if self.state.view else self.home())

    def answer(self, action: Action, quarters: int) -> None:
        """Does what a tapped button asks. Any page that it opens is turned by the button's `quarters`."""
        self.hush()
        self._quarters = quarters
        action()
        self._quarters = None

    def poll(self) -> bool:
        """Catches up with the table, and says whether the screen must be drawn again."""
        # Taken before the state, which then holds all that these jobs waited for.
        finished = [self._finished.get() for _ in range(self._finished.qsize())]
        before, self.state = self.state, self.live.state
        for done in finished:
            done()
            self.redraw()
        self._usher.poll()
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
            with pen.facing(page.quarters * self.settings.face_seats):
                page.draw(pen)
        if self._toast:
            self._draw_toast(pen, self._toast[0])

    def _draw_toast(self, pen: Pen, message: str) -> None:
        """Draws a message where the page has made a place for it, or across the top if it is too long."""
        place, quarters = pen.message_place or (pen.page.inset(14).top(52)[0], 0)
        with pen.facing(quarters), pen.arriving(self._toast, down=-16):
            box = place.turned(-quarters, *pen.page.centre)
            if pen.fit(message, box.inset(8, 3), 20, wrap=True).cut:
                message, page = words.breakable(message), pen.page.inset(8)
                box = page._replace(h=min(page.h, pen.height(message, page.w - 16, 18, Font.BOLD) + 16))
            pen.written[:] = [each for each in pen.written if not each.box.overlaps(pen.placed(box))]
            pen.shadow(box)
            pen.fill(box, theme.ACCENT)
            pen.text(message, box.inset(8, 3), 20, theme.REVERSE, wrap=True)
            pen.target("", box, self.hush)

    def _visible(self) -> list[Openable]:
        """Gives the front screen, and the front sheet if one is over it."""
        screen = next(page for page in reversed(self._pages) if not isinstance(page, Sheet))
        return [screen] if screen is self.front else [screen, self.front]
