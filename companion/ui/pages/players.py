"""How players and partnerships have done: for an evening, a year or ever."""

from __future__ import annotations

from functools import partial

from companion.records.statistics import EVER, Span, Statistics
from companion.ui.navigator import Navigator
from companion.ui.pages.evening.words import day
from companion.ui.pages.page import Ask
from companion.ui.pages.rates import RatesPage
from companion.ui.pages.record import RecordPage
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

_MOST_SPANS = 8


class PlayersPage(RatesPage):
    def __init__(self, nav: Navigator, span: Span = EVER) -> None:
        super().__init__(nav)
        self._span, self._pairs = span, False
        self._statistics: Statistics | None = None
        self._spans = {EVER: "All time"}

    def enter(self) -> None:
        store, span = self.nav.live.store, self._span

        def read() -> tuple[Statistics, dict[Span, str]]:
            evenings = [store.evening(span.evening)] if span.evening else store.evenings(1)
            spans = {EVER: "All time", **{Span(evening=each.id): day(each.started) for each in evenings}}
            spans |= {Span(year): str(year) for year in store.years()[: _MOST_SPANS - len(spans)]}
            return store.statistics(span), spans

        def show(found: tuple[Statistics, dict[Span, str]]) -> None:
            self._statistics, self._spans = found

        self.nav.work(read, show)

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Records", 120)
        foot, body = body.bottom(50)
        span, tabs = foot.right(foot.w * 0.33, 14)
        controls.choose(pen, tabs, {False: "Players", True: "Partnerships"}, self._pairs, self._show_pairs)
        spans = [
            Choice(name, partial(self._count, each), note="The evening" if each.evening else "")
            for each, name in self._spans.items()
        ]
        when = self._spans.get(self._span, "")
        controls.button(pen, span, when, self.opens(Ask, "Count the games of", spans), controls.QUIET)
        if self._statistics and not self._statistics.players:
            pen.prose("No games yet.", body, 24, theme.SAGE)
        elif self._statistics and self._pairs:
            self.table(pen, body, corner, self._statistics.partnerships)
        elif self._statistics:
            players = self._statistics.players
            self.table(
                pen,
                body,
                corner,
                players,
                lambda each: self.opens(RecordPage, *each.players, self._span, when),
            )

    def _show_pairs(self, pairs: bool) -> None:
        self._pairs, self._first = pairs, 0

    def _count(self, span: Span) -> None:
        self._span, self._statistics, self._first = span, None, 0
        self.enter()
