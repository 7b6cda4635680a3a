"""Entering another table's score."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from companion.euchre.rules import MOST_POINTS
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.evening.evening import Evening, Place, Result
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.page import Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

_COUNTS = range(100)


class ScoreEntry(Sheet):
    """A tap for each team's points, and one to save them."""

    def __init__(self, nav: Navigator, evening: Evening, place: Place) -> None:
        super().__init__(nav)
        self._evening, self._place, known = evening, place, evening.result(place)
        self._points: dict[Team, int] = {team: known.score[team] for team in Team} if known else {}
        self._loners = list(known.loners if known else (0, 0, 0, 0))
        self._euchres = {team: known.euchres[team] if known else 0 for team in Team}
        self._extras = False

    def draw(self, pen: Pen) -> None:
        title = f"Round {self._place.round + 1}, table {self._place.table + 1}"
        body = self.frame(pen, title, 740, 380 if pen.page.wide else 600)
        keys, body = body.bottom(52)
        for box, team in zip(body.rows(2, 6), Team, strict=True):
            (self._counts if self._extras else self._score)(pen, box, team)
        entered = self._evening.table(self._place).result
        flip = partial(setattr, self, "_extras", not self._extras)
        whole = len(self._points) == len(Team)
        ends = [Choice("Clear", partial(self._enter, None), controls.QUIET)] if entered else []
        ends += [Choice("Save", self._save if whole else None, controls.MAIN)]
        choices = [Choice("Points" if self._extras else "Loners and euchres", flip), *self.closing(ends)]
        controls.buttons(pen, keys.columns(len(choices)), choices)

    def _score(self, pen: Pen, box: Box, team: Team) -> None:
        points, pick = self._points.get(team), partial(self._points.__setitem__, team)
        top, numbers = box.top(48, 4)
        stepper, name = top.right(176)
        pen.text(
            words.team(self._evening, self._place, team),
            name.inset(4, 0),
            24,
            theme.TEAMS[team],
            align="left",
        )
        if points is not None:  # for a score past the keys
            controls.stepper(pen, stepper, team, points, range(MOST_POINTS + 1), pick)
        cells = numbers.grid(10, 2, 4) if pen.page.wide else numbers.grid(5, 4, 4)
        controls.numbers(pen, cells, team, points, pick, controls.TEAMS[team])

    def _counts(self, pen: Pen, box: Box, team: Team) -> None:
        names, first = words.seated(self._evening, self._place), int(team is Team.EW)
        lines = [
            (names[seat], "Loners made", self._loners[seat], partial(self._loners.__setitem__, seat))
            for seat in (first, first + 2)
        ]
        both = words.team(self._evening, self._place, team)
        lines += [(both, "Euchres", self._euchres[team], partial(self._euchres.__setitem__, team))]
        cells = box.columns(3, 20) if pen.page.wide else box.inset(0, 12).rows(3)
        for cell, (who, what, count, pick) in zip(cells, lines, strict=True):
            stepper, label = (
                cell.middle(cell.w, 116).bottom(52) if pen.page.wide else cell.middle(cell.w, 56).right(176)
            )
            controls.caption(pen, label.inset(4, 0), who, what, theme.TEAMS[team])
            controls.stepper(pen, stepper, f"{what}, {who}", count, _COUNTS, pick)

    def _save(self) -> None:
        score, euchres = (Score(*(each[team] for team in Team)) for each in (self._points, self._euchres))
        self._enter(Result(score, tuple(self._loners), euchres))

    def _enter(self, result: Result | None) -> None:
        if evening := self.nav.host.evening:
            self.nav.host.change(replace(evening.scored(self._place, result), dealt=0))
