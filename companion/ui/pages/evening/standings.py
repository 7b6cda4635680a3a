"""How everyone stands, and taking that home."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from companion.evening.evening import Ranking
from companion.evening.standings import standings
from companion.records.statistics import Span
from companion.ui.pages.evening import taking_home, words
from companion.ui.pages.evening.base import EveningPage
from companion.ui.pages.evening.printouts import FELT, standings_table
from companion.ui.pages.page import Ask
from companion.ui.pages.players import PlayersPage
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class StandingsPage(EveningPage):
    def draw(self, pen: Pen) -> None:
        evening, lines = self.evening, standings(self.evening)
        body, corner = self.heading(pen, "Final standings" if evening.over else "Standings", 124)
        keys, body = self.warned(pen, body).bottom(52, 4)
        rule, body = body.bottom(40 if any(line.too_few for line in lines) or not body.wide else 22, 4)
        pen.prose(words.small_print(evening, lines), rule, 15, theme.SAGE)
        if len(lines) <= 6 or not body.wide:
            verdict, body = body.top(34, 2)
            pen.text(words.verdict(evening), verdict, 26, theme.BRASS, theme.Font.DISPLAY)
        showing = int((body.h - 24) // 30)
        standings_table(pen, body, evening, self.leaf(pen, corner, lines, showing), FELT)
        other = Ranking.WINS if evening.ranking is Ranking.POINTS else Ranking.POINTS
        number = self.nav.host.ledger.number
        choices = [
            Choice(f"Rank by {other}", partial(self.nav.host.change, replace(evening, ranking=other))),
            Choice("Records", self.opens(PlayersPage, Span(evening=number)) if number else None),
            Choice(
                "Share", self.opens(Ask, "Take it home", taking_home.ways(self.nav, evening)), controls.MAIN
            ),
        ]
        controls.buttons(pen, keys.columns(3), choices)
