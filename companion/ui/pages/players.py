"""How players and partnerships have done: for an evening, a season, a year or ever."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from companion.euchre.rules import GameKind
from companion.records.statistics import EVER, NamedTally, Span, Statistics
from companion.ui.navigator import Navigator
from companion.ui.pages.evening.dates import chosen_season
from companion.ui.pages.evening.words import day
from companion.ui.pages.page import Ask
from companion.ui.pages.people import PeoplePage
from companion.ui.pages.rates import RatesPage
from companion.ui.pages.record import RecordPage
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen

_MOST_SPANS = 8


class PlayersPage(RatesPage):
    """Each kind of game has records of its own."""

    def __init__(self, nav: Navigator, span: Span = EVER) -> None:
        super().__init__(nav)
        self._span, self._kind, self._pairs = span, GameKind.FOUR, False
        self._statistics: Statistics | None = None
        self._spans, self._kinds = {EVER: "All time"}, [GameKind.FOUR]

    def enter(self) -> None:
        store, span, wanted, season = self.nav.live.store, self._span, self._kind, chosen_season(self.nav)

        def read() -> tuple[Statistics, dict[Span, str], list[GameKind], GameKind]:
            evenings = [store.evening(span.evening)] if span.evening else store.evenings(1)
            spans = {EVER: "All time", **({season: "The season"} if season else {})}
            spans |= {Span(evening=each.id): day(each.started if each.dated else None) for each in evenings}
            spans |= {Span(year): str(year) for year in store.years()[: _MOST_SPANS - len(spans)]}
            kinds = store.kinds() or [GameKind.FOUR]
            kind = wanted if wanted in kinds else kinds[0]
            return store.statistics(replace(span, kind=kind)), spans, kinds, kind

        def show(found: tuple[Statistics, dict[Span, str], list[GameKind], GameKind]) -> None:
            self._statistics, self._spans, self._kinds, self._kind = found

        self.nav.work(read, show)

    def draw(self, pen: Pen) -> None:
        pairs = self._pairs and self._kind is GameKind.FOUR
        body, corner = self.heading(pen, "Partners" if pairs else "Players", 120)
        choices = self._choices()
        rows = 1 if pen.page.wide or len(choices) < 4 else 2
        foot, body = body.bottom(56 * rows - 6, 6)
        controls.buttons(pen, foot.grid(len(choices) // rows, rows, 6), choices, 19)
        if self._statistics and not self._statistics.players:
            pen.prose("No games yet.", body, 24, theme.FAINT)
        elif self._statistics and pairs:
            self.table(pen, body, corner, self._statistics.partnerships)
        elif self._statistics:
            self.table(pen, body, corner, self._statistics.players, self._record)

    def _choices(self) -> list[Choice]:
        spans = [
            Choice(name, partial(self._count, "_span", each), note="The evening" if each.evening else "")
            for each, name in self._spans.items()
        ]
        kinds = [Choice(each.capitalize(), partial(self._count, "_kind", each)) for each in self._kinds]
        choices = [Choice(self._when, self.opens(Ask, "Count the games of", spans), controls.QUIET)]
        if self._kinds != [GameKind.FOUR]:
            choices += [
                Choice(self._kind.capitalize(), self.opens(Ask, "Which games?", kinds), controls.QUIET)
            ]
        if self._kind is GameKind.FOUR:
            flip = partial(self._count, "_pairs", not self._pairs)
            choices += [Choice("Players" if self._pairs else "Partnerships", flip)]
        return [*choices, Choice("Edit players", self.opens(PeoplePage))]

    @property
    def _when(self) -> str:
        return self._spans.get(self._span, "All time")

    def _record(self, standing: NamedTally) -> Action:
        return self.opens(RecordPage, *standing.players, replace(self._span, kind=self._kind), self._when)

    def _count(self, what: str, value: object) -> None:
        setattr(self, what, value)
        self._statistics, self._first = None, 0
        self.enter()
