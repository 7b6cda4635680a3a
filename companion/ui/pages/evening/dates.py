"""A season's first and last days."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from dateutil.relativedelta import relativedelta

from companion.records.statistics import Span
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon

_YEARS = range(1971, 3000)


def chosen_season(nav: Navigator) -> Span | None:
    """Gives the season, or None until the host has set its dates."""
    with suppress(ValueError):
        since, until = map(date.fromisoformat, nav.settings.season)
        if since.year in _YEARS and until.year in _YEARS:
            return Span(since=since, until=until)
    return None


def spelled(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


class DatesSheet(Sheet):
    """The days are kept when it closes."""

    def __init__(self, nav: Navigator, since: date, until: date) -> None:
        super().__init__(nav)
        self._days = [since, until]

    def leave(self) -> None:
        self.nav.change(season=tuple(each.isoformat() for each in self._days))

    def draw(self, pen: Pen) -> None:
        body = self.frame(pen, "The season runs", 660, 250 if pen.page.wide else 400)
        done, body = body.bottom(52, 12)
        controls.button(pen, done, "Done", self.nav.back, controls.MAIN)
        halves = body.columns(2, 28) if pen.page.wide else body.rows(2, 14)
        for end, (half, word) in enumerate(zip(halves, ("From", "To"), strict=True)):
            title, *rows = half.rows(3, 5)
            pen.text(f"{word} {spelled(self._days[end])}", title, 25, theme.ACCENT)
            for row, unit, step in zip(
                rows, ("Month", "Day"), (relativedelta(months=1), relativedelta(days=1)), strict=True
            ):
                move: Callable[[relativedelta], None] = partial(self._move, end)
                (earlier, rest) = row.left(64)
                later, name = rest.right(64)
                controls.icon_button(
                    pen, earlier, Icon.MINUS, f"{word}: {unit} earlier", partial(move, -step)
                )
                controls.icon_button(pen, later, Icon.PLUS, f"{word}: {unit} later", partial(move, step))
                pen.text(unit, name, 21)

    def _move(self, end: int, step: relativedelta) -> None:
        """One end pushes the other along, so that a season never ends before it begins."""
        if (day := self._days[end] + step).year in _YEARS:
            self._days = [min(day, self._days[0]), day] if end else [day, max(day, self._days[1])]
