"""A table of players, with percentages and the counts behind them."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.records.statistics import NamedTally
from companion.records.tally import HEADLINES, Rate, rates
from companion.ui.pages.page import Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font


class RatesPage(Page):
    _order: str | None = None
    """The column that was tapped. With none, the most wins come first."""

    def table(
        self,
        pen: Pen,
        box: Box,
        corner: Box,
        standings: Sequence[NamedTally],
        opens: Callable[[NamedTally], Action] | None = None,
    ) -> None:
        heads, box = box.top(48, 6)
        for cell, name in zip(_cells(pen, heads)[1], HEADLINES, strict=True):
            style = controls.MAIN if name == self._order else controls.PLAIN
            controls.button(pen, cell, name, partial(self._sort, name), style, size=17)
        if order := self._order:
            standings = sorted(standings, key=lambda each: _rank(rates(each.tally)[order]))
        rows = box.stack(51 if pen.page.wide else 84, 5)
        for row, standing in zip(rows, self.leaf(pen, corner, standings, len(rows)), strict=False):
            if opens:
                controls.key(pen, row, standing.label, opens(standing), controls.QUIET)
            else:
                pen.fill(row, theme.PANEL)
            who, cells = _cells(pen, row)
            pen.text(standing.label, who, 22, align="left")
            for cell, column in zip(cells, HEADLINES, strict=True):
                rate, (upper, lower) = rates(standing.tally)[column], cell.top(29, 0)
                pen.text(rate.percent, upper, 22, theme.TEXT if rate.whole else theme.FAINT, Font.DISPLAY)
                pen.text(rate.counts, lower._replace(h=18), 15, theme.FAINT, Font.BODY)

    def _sort(self, column: str) -> None:
        self._order, self._first = None if column == self._order else column, 0


def _rank(rate: Rate) -> tuple[float, int]:
    return -rate.share, -rate.whole


def _cells(pen: Pen, row: Box) -> tuple[Box, list[Box]]:
    """Gives the places of a row's name and its rates. On an upright screen, the name is over them."""
    name, rest = row.left(row.w * 0.3) if pen.page.wide else row.top(34 if row.h > 60 else 0, 0)
    return name.inset(12, 0), rest.columns(len(HEADLINES), 4)
