"""What every screen and sheet has in common."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Drag, Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

T = TypeVar("T")


def title_bar(pen: Pen) -> tuple[Box, Box]:
    """Gives the top of a page, and the rest of it."""
    return pen.page.inset(10, 8).top(48, 8) if pen.small else pen.page.inset(14, 12).top(52, 12)


class Page:
    takes_repeats = True
    """Whether two quick taps in one place are meant as two, and not as two people saying one thing."""
    quarters = 0
    """How far it is turned clockwise, to face a player."""

    def __init__(self, nav: Navigator) -> None:
        self.nav = nav
        self._first = 0

    @property
    def game(self) -> Game:
        return self.nav.game

    @property
    def spent(self) -> bool:
        """Whether what the page is about has gone, so that it must close."""
        return False

    def draw(self, pen: Pen) -> None:
        """Draws the whole page. This one is bare felt."""

    def enter(self) -> None:
        """Is called when the page is opened, and each time that it is come back to."""

    def leave(self) -> None:
        """Is called when the page is closed."""

    def watch(self) -> object:
        """Called many times a second while it shows. It is drawn again when this, or the game, changes."""
        return None

    def opens(self, page: type[Page], *arguments: object) -> Action:
        return lambda: self.nav.open(page(self.nav, *arguments))

    def heading(self, pen: Pen, title: str, spare: float = 0) -> tuple[Box, Box]:
        """Draws a title with the way back. Gives the room under it, and `spare` room at its right."""
        bar, body = title_bar(pen)
        back, bar = bar.left(48, 8) if pen.small else bar.left(60, 14)
        controls.icon_button(pen, back, Icon.BACK, "Back", self.nav.back, controls.QUIET)
        corner, bar = bar.right(spare)
        pen.text(title, bar, 30, font=Font.DISPLAY, align="left", wrap=True)
        pen.place_messages(bar)
        return body, corner

    def leaf(self, pen: Pen, box: Box, items: Sequence[T], each: int, across: int = 1) -> Sequence[T]:
        """Gives the part of a long list that shows: `each` items, in rows of `across`.

        A swipe scrolls it, and so do buttons at the right of `box`.
        """
        rows, showing = -(-len(items) // across), max(1, each // across)
        last = max(0, rows - showing)
        first = self._first = max(0, min(self._first, last))
        if last:
            before, after = box.right(120)[0].columns(2)
            for cell, icon, name, to in (
                (before, Icon.UP, "Previous", max(first - showing, 0)),
                (after, Icon.DOWN, "Next", min(first + showing, last)),
            ):
                turn = partial(setattr, self, "_first", to) if to != first else None
                controls.icon_button(pen, cell, icon, name, turn)
            track = Box(pen.page.x + pen.page.w - 9, box.y + box.h + 12, 5, pen.page.h - box.h - 36)
            if not isinstance(self, Sheet):
                thumb = track._replace(y=track.y + (track.h - 24) * first / rows)
                pen.fill(thumb._replace(h=24 + (track.h - 24) * showing / rows), theme.FAINT.faded(0.6), 2)
            pen.drag(pen.page, partial(self._scroll, first, showing, track.h / showing), scrolls=True)
        return items[first * across :][:each]

    def _scroll(self, first: int, showing: int, pitch: float, drag: Drag) -> None:
        """The rows follow the finger. Where only one shows, a swipe up or to the left brings the next."""
        across, down = (start - now for start, now in zip(drag.start, drag.at, strict=True))
        if showing == 1:
            far = max(across, down, key=abs)
            self._first = first + (far > 60) - (far < -60)
        else:
            self._first = first + round(down / pitch)


class AboutHand(Page):
    """A page about one hand, which closes if a correction leaves the game without that hand."""

    def __init__(self, nav: Navigator, number: int) -> None:
        super().__init__(nav)
        self.number = number

    @property
    def hand(self) -> Hand:
        return self.game.hands[self.number - 1]

    @property
    def spent(self) -> bool:
        return self.number > len(self.game.hands)


class Sheet(Page):
    """Opens over a screen. A tap beside it closes it."""

    def frame(
        self, pen: Pen, title: str, w: float, h: float, *, high: bool = False, turns: bool = False
    ) -> Box:
        """Gives the room under the title: as much of `w` by `h` as the screen has.

        One that `turns` has a button that passes it to the next player.
        """
        pen.cover()
        pen.target("", pen.page, self.nav.back)
        room = pen.page.inset(3 if pen.small else 8)
        box = room.middle(w + 28, h + 84)
        box = box._replace(y=room.y) if high else box
        pen.target("", box, lambda: None)
        controls.panel(pen, box, 20)
        bar, body = box.inset(7 if pen.small else 14).top(48, 6 if pen.small else 8)
        close, bar = bar.right(56)
        if turns and self.nav.settings.face_seats:
            turn, bar = bar.right(56)
            controls.icon_button(
                pen, turn, Icon.TURN, "Turn", partial(setattr, self, "quarters", self.quarters + 1)
            )
        pen.text(title, bar.inset(4, 0), 26, theme.ACCENT, Font.DISPLAY, "left", wrap=True)
        pen.place_messages(bar)
        controls.icon_button(pen, close, Icon.CLOSE, "Close", self.nav.back)
        return body

    def says(self, event: ev.Event, hand: int | None = None) -> Action:
        """Sends the tap, and closes the sheet."""
        return partial(self._close_and, partial(self.nav.tap, event, hand))

    def closing(self, choices: list[Choice]) -> list[Choice]:
        """Gives the same choices, each of which closes the sheet first."""
        return [
            each._replace(action=each.action and partial(self._close_and, each.action)) for each in choices
        ]

    def _close_and(self, action: Action) -> None:
        self.nav.back()
        action()


class Ask(Sheet):
    """A few buttons under a question. Choosing one closes it."""

    def __init__(self, nav: Navigator, title: str, choices: list[Choice], detail: str = "") -> None:
        super().__init__(nav)
        self._title, self._choices = title, choices
        self._detail = words.breakable(detail)

    def draw(self, pen: Pen) -> None:
        columns = 2 if len(self._choices) in (2, 4) or len(self._choices) > 4 else 1
        if pen.page.wide and pen.small and (len(self._choices) > 8 or (self._detail and columns == 1)):
            columns = min(3, len(self._choices))
        rows, pitch = -(-len(self._choices) // columns), 60 if pen.page.wide and pen.small else 76
        room = 20 + pen.height(self._detail, min(512, pen.page.w - 52), 20) if self._detail else 0
        body = self.frame(pen, self._title, 520, rows * pitch - 8 + room)
        if self._detail:
            detail, body = body.top(body.h - rows * pitch)
            pen.prose(self._detail, detail.inset(4, 0), 20, align="left")
        controls.buttons(pen, body.grid(columns, rows), self.closing(self._choices), 22)
