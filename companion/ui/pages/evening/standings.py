"""How everyone stands."""

from __future__ import annotations

from functools import partial

from companion.evening.standings import standings
from companion.records.statistics import Span
from companion.ui.pages.evening import boards, taking_home, words
from companion.ui.pages.evening.base import EveningPage
from companion.ui.pages.players import PlayersPage
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class StandingsPage(EveningPage):
    def draw(self, pen: Pen) -> None:
        evening, lines = self.evening, standings(self.evening)
        body, corner = self.heading(pen, "Standings", 120)
        keys, body = self.warned(pen, body).bottom(52, 6)
        if len(lines) <= 6 or not body.wide:
            verdict, body = body.top(32, 2)
            pen.text(words.verdict(evening), verdict, 26, theme.ACCENT, theme.Font.DISPLAY)
        shown = self.leaf(pen, corner, lines, boards.lines_in(pen, body))
        boards.standings(pen, body, shown, evening.ranking, words.names(evening))
        number = self.nav.host.ledger.number
        rank = boards.ask_ranking(self, evening.ranking, lines, lambda to: self._plan(ranking=to))
        choices = [
            rank,
            Choice("Records", self.opens(PlayersPage, Span(evening=number)) if number else None),
            Choice("Share", partial(taking_home.ask, self.nav, evening), controls.MAIN),
        ]
        controls.buttons(pen, keys.columns(3, 6), choices)

    def _plan(self, **changes: object) -> None:
        self.nav.host.change(self.evening.planned(**changes))
