"""One player's record."""

from __future__ import annotations

from functools import partial

from companion.euchre.rules import GameKind
from companion.euchre.seats import Player
from companion.records.people import Person
from companion.records.statistics import Record, Span
from companion.records.tally import Rate, rates
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.people import Editor
from companion.ui.pages.rates import RatesPage
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

_TABS = ("Play", "Partners", "Opponents", "Over time")
_WHOSE = {"Partners": " with", "Opponents": " against"}


class RecordPage(RatesPage):
    def __init__(self, nav: Navigator, player: Player, span: Span, when: str) -> None:
        super().__init__(nav)
        self._player, self._span, self._when, self._tab = player, span, when, _TABS[0]
        self._record: Record | None = None
        self._people: list[Person] = []

    def enter(self) -> None:
        store = self.nav.live.store
        self.nav.work(lambda: (store.record(self._player.id, self._span), store.people()), self._show)

    def _show(self, found: tuple[Record, list[Person]]) -> None:
        self._record, self._player = found[0], found[0].player
        self._people = found[1]

    def draw(self, pen: Pen) -> None:
        record = self._record
        title = record.label if record else self._player.name
        body, corner = self.heading(pen, title + _WHOSE.get(self._tab, ""), 120)
        foot, body = body.bottom(50)
        tabs = (tab for tab in _TABS if tab != "Partners" or self._span.kind is GameKind.FOUR)
        controls.choose(pen, foot, {tab: tab for tab in tabs}, self._tab, self._turn_to)
        if not record:
            return
        if self._tab == "Play":
            edit = partial(Editor(self, self._people, self.enter).ask, self._player)
            controls.button(pen, corner, "Edit", edit if self._people else None)
            _play(pen, body, record, self._when)
        elif self._tab == "Over time":
            _over_time(pen, body, record)
        else:
            self.table(pen, body, corner, record.partners if self._tab == "Partners" else record.opponents)

    def _turn_to(self, tab: str) -> None:
        self._tab, self._first = tab, 0


def _play(pen: Pen, box: Box, record: Record, when: str) -> None:
    tally = record.tally
    line, box = box.top(24, 4)
    totals = map(words.count, (tally.points, tally.hands, tally.reneges), ("point", "hand", "renege"))
    pen.text(f"{when}: {', '.join(totals)}", line, 18, theme.FAINT, Font.BODY, "left")
    every = rates(tally)
    cells = box.grid(2, 5, 6) if box.wide else box.rows(len(every), 5)
    for cell, (name, rate) in zip(cells, every.items(), strict=True):
        pen.fill(cell, theme.PANEL)
        bar, inner = cell.inset(12, 5).bottom(5, 2)
        pen.fill(bar, theme.RAISED, 2)
        if rate.part:
            pen.fill(bar._replace(w=max(4, bar.w * rate.share)), theme.ACCENT, 2)
        percent, inner = inner.right(62, 4)
        pen.text(rate.percent, percent, 23, font=Font.DISPLAY, align="right")
        counts, inner = inner.right(max(50, pen.width(rate.counts, 15, Font.BODY) + 2), 4)
        pen.text(rate.counts, counts, 15, theme.FAINT, Font.BODY, "right")
        pen.text(name, inner, 18, align="left", wrap=True)


def _over_time(pen: Pen, box: Box, record: Record) -> None:
    streaks, box = box.top(64)
    for cell, (name, said) in zip(streaks.columns(3), record.streaks.said.items(), strict=True):
        pen.fill(cell, theme.PANEL)
        upper, lower = cell.inset(6).top(20, 0)
        pen.text(name, upper, 16, theme.FAINT, Font.BODY)
        pen.text(said, lower, 24, font=Font.DISPLAY)
    controls.panel(pen, box)
    if not record.periods:
        pen.prose("No finished game with a date yet.", box, 22, theme.FAINT)
        return
    title, box = box.inset(10, 8).top(22, 2)
    pen.text("Games won", title, 17, theme.ACCENT, align="left")
    chart = _columns if pen.page.wide else _bars
    chart(pen, box, [(label, Rate(wins, games)) for label, games, wins in record.periods])


def _columns(pen: Pen, box: Box, periods: list[tuple[str, Rate]]) -> None:
    for cell, (label, rate) in zip(
        box.middle(110 * len(periods), box.h).columns(len(periods), 2), periods, strict=True
    ):
        when, cell = cell.bottom(36, 2)
        for row, line in zip(when.rows(2, 0), label.splitlines(), strict=False):
            pen.text(line, row, 15, theme.FAINT, Font.BODY)
        percent, cell = cell.top(22, 0)
        counts, cell = cell.top(18, 4)
        pen.text(rate.percent, percent, 18)
        pen.text(f"{rate.part}/{rate.whole}", counts, 14, theme.FAINT, Font.BODY)
        track = cell.middle(min(cell.w - 12, 56), cell.h)
        pen.fill(track, theme.RAISED, 4)
        if rate.part:
            pen.fill(track.bottom(max(3, track.h * rate.share))[0], theme.ACCENT, 4)


def _bars(pen: Pen, box: Box, periods: list[tuple[str, Rate]]) -> None:
    rows = box._replace(h=min(box.h, 56 * len(periods))).rows(len(periods), 2)
    for row, (label, rate) in zip(rows, periods, strict=True):
        when, row = row.left(104)
        counts, row = row.right(64, 4)
        percent, row = row.right(50)
        pen.text(" ".join(label.split()), when, 16, theme.FAINT, Font.BODY, "left")
        pen.text(rate.percent, percent, 18, align="right")
        pen.text(f"{rate.part}/{rate.whole}", counts, 15, theme.FAINT, Font.BODY, "right")
        track = row.middle(row.w, 24)
        pen.fill(track, theme.RAISED, 4)
        if rate.part:
            pen.fill(track._replace(w=max(3, track.w * rate.share)), theme.ACCENT, 4)
