"""Standings over the evenings of a span of dates."""

from __future__ import annotations

from datetime import date
from functools import partial
from pathlib import Path

from companion.evening.plan import Ranking
from companion.evening.season import Season, season, to_csv
from companion.records.exchange import save
from companion.records.statistics import Span
from companion.ui import words as game_words
from companion.ui.navigator import Navigator
from companion.ui.pages import files
from companion.ui.pages.evening import boards, printouts
from companion.ui.pages.evening.dates import DatesSheet, chosen_season, spelled
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.picking import told_apart
from companion.ui.pages.waiting import bar
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class SeasonPage(Page):
    """Until the host sets its dates, it is the year of `latest`."""

    def __init__(self, nav: Navigator, latest: float) -> None:
        super().__init__(nav)
        self._year = date.fromtimestamp(latest).year
        self._ranking: Ranking | None = None
        self._season: Season | None = None
        self._asked: object = None
        self._share = 0.0

    @property
    def _days(self) -> tuple[date, date]:
        span = chosen_season(self.nav) or Span()
        return span.since or date(self._year, 1, 1), span.until or date(self._year, 12, 31)

    def enter(self) -> None:
        (since, until), ranking = asked = self._days, self._ranking

        def show(found: Season) -> None:
            if self._asked == asked:
                self._season = found

        if asked != self._asked:
            self._asked, self._season, self._first = asked, None, 0
            span, progress = Span(since=since, until=until), partial(setattr, self, "_share")
            self.nav.work(partial(season, self.nav.live.store, span, ranking, progress), show)

    def watch(self) -> object:
        return self._share

    def draw(self, pen: Pen) -> None:
        found, (body, corner) = self._season, self.heading(pen, "The season", 120)
        keys, body = body.bottom(52, 6)
        if not found:
            bar(pen, body.middle(420, 40), self._share)
            return
        line, body = body.top(26 if pen.page.wide else 44, 2)
        pen.prose(self._dateline(found), line, 19, theme.FAINT)
        shown = self.leaf(pen, corner, found.standings, boards.lines_in(pen, body))
        if shown:
            boards.standings(pen, body, shown, found.ranking, told_apart(found.nights))
        else:
            pen.prose("No evening between those dates has a score.", body, 24, theme.FAINT)
        choices = [
            Choice("Dates", self.opens(DatesSheet, *self._days)),
            boards.ask_ranking(self, found.ranking, found.standings, self._rank),
            Choice("Share", partial(self._ask, found) if shown else None, controls.MAIN),
        ]
        controls.buttons(pen, keys.columns(3, 6), choices)

    def _rank(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.enter()

    def _dateline(self, found: Season) -> str:
        return f"{' to '.join(map(spelled, self._days))} · {game_words.count(len(found.evenings), 'evening')}"

    def _ask(self, found: Season) -> None:
        name, share = f"euchre-season-{self._days[0]}", partial(files.share, self.nav, for_guests=True)
        table = self._dateline(found), found.standings, found.ranking, told_apart(found.nights)

        def picture() -> None:
            share(f"{name}.png", boards.poster("Euchre", "The season", *table).save)

        def pdf(path: Path) -> None:
            printouts.season_pages(*table).save(path)

        def csv(path: Path) -> None:
            save(path, to_csv(found))

        choices = [
            Choice("Picture", picture, note="For a group chat"),
            Choice("PDF", partial(share, f"{name}.pdf", pdf), note="To print"),
            Choice("Spreadsheet", partial(share, f"{name}.csv", csv)),
        ]
        self.nav.open(Ask(self.nav, "Take it home", choices))
