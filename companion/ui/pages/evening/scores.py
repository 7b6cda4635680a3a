"""Entering a table's score, and choosing between two that disagree."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from textwrap import shorten

from companion.euchre.rules import MOST_POINTS
from companion.euchre.score import Score
from companion.evening import hosting
from companion.evening.evening import Evening, Place
from companion.evening.scoring import doubt_of
from companion.records.evening_log import FILE, GameResult, ScoreClaim, sides
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.page import Ask, Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font

_COUNTS = range(100)
_KEYS = 20


def enter_score(nav: Navigator, place: Place) -> Action:
    """Opens the question that a table's score needs: what it was, or which of its accounts is right."""

    def ask() -> None:
        if evening := nav.host.evening:
            nav.open((Dispute if place in evening.disputes else ScoreEntry)(nav, evening, place))

    return ask


class _TableSheet(Sheet):
    """It works on the evening as it was when it opened.

    So a score that arrives meanwhile, which the host has not seen, is not replaced but asked about.
    """

    def __init__(self, nav: Navigator, evening: Evening, place: Place) -> None:
        super().__init__(nav)
        self._evening, self._place, self._called = evening, place, words.names(evening)

    def _keep(self, changed: Evening) -> None:
        evening, place = self._evening, self._place
        self.nav.host.change(changed.planned(dealt=0) if place == Place(evening.current) else changed)
        if hosting.has_misplaced(evening, changed):
            self._offer_to_reseat()

    def _offer_to_reseat(self) -> None:
        def reseat() -> None:
            if (now := self.nav.host.evening) and not now.begun(now.current):
                self.nav.host.change(hosting.reseated(now))

        choices = [
            Choice("Keep the seating", lambda: None, controls.MAIN),
            Choice("Seat them again", reseat, note="if no table has dealt"),
        ]
        said = f"Round {self._evening.current + 1} was seated before this score was known."
        self.nav.hush()
        self.nav.open(Ask(self.nav, "Other players should have moved up", choices, said))


class ScoreEntry(_TableSheet):
    """A tap gives each side its points in turn. The last saves a new score, and a correction has Save."""

    def __init__(self, nav: Navigator, evening: Evening, place: Place) -> None:
        super().__init__(nav, evening, place)
        self._players, known = evening.sitting(place), evening.result(place)
        self._teams, self._rules = words.teams(self._called, self._players), evening.start(place).rules
        self._points = {side: known.score[side] for side in self._teams} if known else {}
        self._euchres = {side: known.euchres[side] if known else 0 for side in self._teams}
        self._loners = list(known.loners if known else (0, 0, 0, 0))
        self._side, self._extras = next(iter(self._teams)), False

    def draw(self, pen: Pen) -> None:
        body = self.frame(pen, words.where(self._evening, self._place), 740, 330 if pen.page.wide else 560)
        keys, body = body.bottom(52 if pen.page.wide else 110, 6)
        paging, keys = keys.right(120, 6) if pen.page.wide else keys.top(52, 6)
        if self._extras:
            self._counts(pen, body)
        else:
            self._pad(pen, body, paging)
        flip = partial(setattr, self, "_extras", not self._extras)
        turn = Choice("Points" if self._extras else "Loners and euchres", flip)
        whole = len(self._points) == len(self._teams)
        choices = [self._no_score(), Choice("Save", self._check if whole else None, controls.MAIN)]
        cells = keys.columns(3, 6) if pen.page.wide else [paging.right(120, 6)[1], *keys.columns(2, 6)]
        controls.buttons(pen, cells, [turn, *choices], 19)

    def _no_score(self) -> Choice:
        evening, place = self._evening, self._place
        if evening.claims(place):
            return self.closing([Choice("Clear", partial(self._keep, evening.scored(place, None)))])[0]
        sure = [
            Choice("Keep it", lambda: None, controls.MAIN),
            Choice("Take it out", partial(self._close_and, self._abandon), controls.GRAVE),
        ]
        ask = self.opens(Ask, "Take this game out?", sure, "Its players count as sitting out.")
        last = len(evening.rounds[place.round].tables) == 1 and not place.round < evening.current
        return Choice("Not played", None if last else ask, controls.QUIET)

    def _abandon(self) -> None:
        self.nav.host.change(hosting.abandoned(self._evening, self._place))

    def _pad(self, pen: Pen, box: Box, paging: Box) -> None:
        count = len(self._teams)
        tabs, box = box.top(68 if pen.page.wide else 58 * count, 10)
        for cell, side in zip(
            (tabs.columns if pen.page.wide else tabs.rows)(count, 6), self._teams, strict=True
        ):
            style = controls.side(self._rules, side) if side is self._side else controls.QUIET
            ink = controls.key(pen, cell, self._teams[side], partial(setattr, self, "_side", side), style)
            number, name = cell.inset(10, 3).right(52, 4)
            pen.text(self._teams[side], name, 23, ink, align="left", wrap=True)
            asked = "?" if side is self._side else ""
            pen.text(str(self._points.get(side, asked)), number, 32, ink, Font.DISPLAY)
        cells = box.grid(10, 2, 5) if pen.page.wide else box.grid(5, 4, 5)
        for cell, points in zip(cells, self.leaf(pen, paging, _COUNTS, _KEYS, _KEYS), strict=True):
            style = (
                controls.side(self._rules, self._side)
                if points == self._points.get(self._side)
                else controls.PLAIN
            )
            ink = controls.key(pen, cell, f"{self._side}: {points}", partial(self._give, points), style)
            pen.text(str(points), cell, 26, ink)

    def _give(self, points: int) -> None:
        new, self._points[self._side] = self._side not in self._points, points
        order = list(self._teams)
        if waiting := [side for side in order if side not in self._points]:
            self._side, self._first = waiting[0], 0
        elif new:
            self._check()
        elif self._side is not order[-1]:
            self._side = order[order.index(self._side) + 1]

    def _counts(self, pen: Pen, box: Box) -> None:
        """Its stepper for points reaches what the keys cannot, such as a score below zero."""
        for row, (side, team) in zip(box.rows(len(self._teams), 4), self._teams.items(), strict=True):
            points = range(-MOST_POINTS, MOST_POINTS + 1)
            lines: list[tuple[str, str, int, range, Callable[[int], object]]] = [
                (team, "points", self._points.get(side, 0), points, partial(self._points.__setitem__, side)),
                (team, "euchres", self._euchres[side], _COUNTS, partial(self._euchres.__setitem__, side)),
            ]
            for player in sides(self._players)[side] if len(self._players) == 4 else ():
                seat = self._players.index(player)
                loners = partial(self._loners.__setitem__, seat)
                lines.append((self._called.get(player, ""), "loners", self._loners[seat], _COUNTS, loners))
            cells = row.columns(len(lines), 14) if pen.page.wide else row.grid(2, len(lines) // 2, 6)
            for cell, (who, what, count, allowed, pick) in zip(cells, lines, strict=True):
                stepper, label = cell.middle(220, 96).bottom(48, 0)
                pen.text(f"{who}: {what}", label, 17, theme.side(self._rules, side), wrap=True)
                controls.stepper(pen, stepper, f"{who}, {what}", count, allowed, pick)

    def _check(self) -> None:
        result = GameResult(Score.of(self._points), tuple(self._loners), Score.of(self._euchres))
        save = partial(self._close_and, partial(self._save, result))
        if not (why := doubt_of(self._evening, self._place, result.score)):
            save()
            return
        self._side = next(iter(self._teams))
        choices = [Choice("Change it", lambda: None, controls.MAIN), Choice("It is right", save)]
        said = f"{words.score(self._called, self._players, result)}.\n{why}"
        self.nav.open(Ask(self.nav, "Is that the score?", choices, said))

    def _save(self, result: GameResult) -> None:
        """It says who won, which shows at once if the points went to the wrong sides."""
        points = " to ".join(map(str, sorted(self._points.values(), reverse=True)))
        leader = self._rules.seating.leader(result.score)
        who = f"{shorten(self._teams[leader], 36, placeholder='…')} won" if leader else "A tie"
        self.nav.say(f"{who}, {points}")
        self._keep(self._evening.scored(self._place, result))


class Dispute(_TableSheet):
    """Neither account counts until the host has chosen one. A lone one is a score that the rules doubt."""

    def draw(self, pen: Pen) -> None:
        evening, place = self._evening, self._place
        claims = evening.claims(place)
        asked = "Which score is right?" if len(claims) > 1 else "Is this score right?"
        body = self.frame(pen, asked, 620, 110 + 84 * min(3, len(claims)))
        keys, body = body.bottom(52, 6)
        paging, keys = keys.right(120 if len(claims) > 2 else 0, 6 * (len(claims) > 2))
        why = (
            doubt_of(evening, place, result.score)
            if len(claims) == 1 and (result := claims[0].result)
            else ""
        )
        note, body = body.top(44, 4)
        pen.prose(f"{words.where(evening, place)}. {why or ''}", note.inset(4, 0), 19, align="left")
        rows = body.stack(78, 6)
        for row, claim in zip(rows, self.leaf(pen, paging, claims, len(rows)), strict=False):
            choose = partial(self._close_and, partial(self._keep_claim, claim))
            controls.button(pen, row, self._account(claim), choose, note=_source(claim))
        other = self.closing([Choice("Enter another score", self.opens(ScoreEntry, evening, place))])
        controls.buttons(pen, [keys], other)

    def _account(self, claim: ScoreClaim) -> str:
        if claim.result:
            return words.score(self._called, claim.players, claim.result)
        return "The game is still being played"

    def _keep_claim(self, claim: ScoreClaim) -> None:
        self._keep(self._evening.settled(self._place, claim))


def _source(claim: ScoreClaim) -> str:
    """Says where an account came from, and its counts, which may be all that differs."""
    at = time.strftime("%I:%M %p", time.localtime(claim.at)).lstrip("0")
    source = f"{claim.author or 'Typed in'}, {at}"
    if claim.number or claim.author == FILE:
        source = "Scored hand by hand" if claim.number else "From a file"
    if not (claim.result and claim.result.counted):
        return source
    euchres = sum(claim.result.euchres[side] for side in sides(claim.players))
    return f"{source} · loners {sum(claim.result.loners)}, euchres {euchres}"
