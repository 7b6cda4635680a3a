"""How each player and partnership has done. A player is renamed or merged here."""

from __future__ import annotations

from functools import partial

from companion.records.statistics import Standing, Statistics
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

_COLUMNS = ("games", "wins", "calls", "made", "euchred", "marches", "loners", "reneges")


class PlayersPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._statistics = Statistics()
        self._pairs = False

    def enter(self) -> None:
        self.nav.work(lambda: self.nav.live.store.statistics(), partial(setattr, self, "_statistics"))

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Partnerships" if self._pairs else "Players", 120)
        foot, body = body.bottom(50)
        tabs, hint = foot.left(290)
        controls.choose(
            pen, tabs, {False: "Players", True: "Partnerships"}, self._pairs, partial(setattr, self, "_pairs")
        )
        if not self._pairs:
            pen.prose("Tap a player to rename or merge.", hint, 17, theme.SAGE)
        heads, body = body.top(22, 4)
        for cell, column in zip(self._cells(pen, heads)[1], _COLUMNS, strict=True):
            pen.text(column.title(), cell.inset(-2, 0), 15 if pen.page.wide else 13, theme.BRASS)
        rows = body.stack(54 if pen.page.wide else 74, 6)
        standings = self._statistics.partnerships if self._pairs else self._statistics.players
        for row, standing in zip(rows, self.leaf(pen, corner, standings, len(rows)), strict=False):
            self._line(pen, row, standing)

    def _cells(self, pen: Pen, row: Box) -> tuple[Box, list[Box]]:
        """The name's, and the counts'."""
        row = row.inset(8, 0)
        name, counts = row.left(row.w * 0.24) if pen.page.wide else row.top(38 if row.h > 50 else 0, 0)
        return name.inset(4, 0), counts.columns(len(_COLUMNS), 4)

    def _line(self, pen: Pen, row: Box, standing: Standing) -> None:
        who = " & ".join(standing.names)
        pen.fill(row, theme.PANEL)
        if not self._pairs:
            others = [each.names[0] for each in self._statistics.players if each is not standing]
            title = "A new name, or one to merge with"
            pen.target(who, row, self.opens(Typing, title, who, partial(self._rename, who, others), others))
        name, cells = self._cells(pen, row)
        pen.text(who, name, 22, align="left")
        for cell, column in zip(cells, _COLUMNS, strict=True):
            count = getattr(standing.tally, column)
            pen.text(str(count), cell, 22, theme.CREAM if count else theme.SAGE.faded(0.6), Font.DISPLAY)

    def _rename(self, old: str, others: list[str], new: str) -> None:
        if new not in others:
            self._store(old, new, merge=False)
            return
        merge = partial(self._store, old, new, merge=True)
        choices = [Choice("Keep both", lambda: None, controls.MAIN), Choice("Merge", merge, controls.GRAVE)]
        warning = f"All of {old}'s games become {new}'s. This cannot be undone."
        self.nav.open(Ask(self.nav, "Are they one person?", choices, warning))

    def _store(self, old: str, new: str, *, merge: bool) -> None:
        def stored(games: int) -> None:
            self.nav.change(names=tuple(new if name == old else name for name in self.nav.settings.names))
            self.nav.say(f"{new} it is, in {words.count(games, 'game')}")
            self.enter()

        live = self.nav.live
        if new != old:
            self.nav.work(lambda: (live.store.merge if merge else live.store.rename)(old, new), stored)
