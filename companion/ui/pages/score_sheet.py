"""A game hand by hand, with the chart of the race."""

from __future__ import annotations

from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat, Side
from companion.records.summary import SheetLine, score_sheet
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.hand import HandPage
from companion.ui.pages.new_game import names_and_rules
from companion.ui.pages.page import Page
from companion.ui.pages.points import PointsSheet
from companion.ui.paint import cards, controls, race, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font


class ScoreSheet(Page):
    """That of the game in play opens at its latest hand, and a tap on a hand corrects it."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._opened = False

    def draw(self, pen: Pen) -> None:
        game, sides = self.game, self.game.seating.sides
        if not self._opened and game is self.nav.game:
            self._first = len(self._lines())
        self._opened = True
        body, corner = self.heading(pen, self.title(), 120)
        chart, lines = body.split(0.42, 10)
        totals, chart = chart.top((28 if pen.small else 36) * len(sides), 4)
        for row, side in zip(totals.rows(len(sides), 0), sides, strict=True):
            points, name = row.inset(6, 0).right(70)
            mark, name = name.left(16)
            race.marker(pen, mark.centre, game, side)
            pen.text(words.side(game, side), name, 23, theme.side(game, side), align="left")
            pen.text(str(game.score[side]), points, row.h - 4, theme.side(game, side), Font.DISPLAY, "right")
        race.race(pen, self.foot(pen, chart), self.game)
        head, lines = lines.top(20, 2)
        columns, hint = self._columns(pen, head.inset(4, 0))
        pen.text("Tap a hand to fix it" * (game is self.nav.game), hint, 16, theme.FAINT, Font.BODY, "left")
        for side, cell in columns.items():
            race.marker(pen, cell.centre, game, side)
        rows, sheet = lines.stack(50, 4), self._lines()
        for row, line in zip(rows, self.leaf(pen, corner, sheet, len(rows)), strict=False):
            if isinstance(line, str):
                pen.fill(row, theme.ACCENT.faded(0.5), line=1)
                pen.text(line, row.inset(12, 2), 19, theme.ACCENT)
            else:
                self._line(pen, row, line)
        if not sheet:
            pen.prose("No hand has been played yet.", lines, 22, theme.FAINT)

    def title(self) -> str:
        return "Score sheet"

    def foot(self, pen: Pen, box: Box) -> Box:
        """Draws under the chart, and gives the room that is left."""
        key, box = box.bottom(52)
        # This is the only way to them once the game is over, as it may be by a change of rules.
        controls.button(pen, key, "Names and rules", names_and_rules(self))
        return box

    def looks_at(self, hand: Hand) -> Action:
        return (
            self.opens(PointsSheet, hand.number, True)
            if hand.rules.scorepad
            else self.opens(HandPage, hand.number)
        )

    def _lines(self) -> list[SheetLine | str]:
        """Gives the lines, with a word of each substitute before their first hand."""
        lines: list[SheetLine | str] = []
        seated = dict(zip(Seat, self.game.start.players, strict=True))
        for line in score_sheet(self.game):
            if hand := line.hand:
                lines += [
                    f"{hand.name(seat)} took over from {old.name or seat.name.title()}"
                    for seat, old in seated.items()
                    if hand.players[seat] != old
                ]
                seated = dict(hand.players)
            lines.append(line)
        return lines

    def _line(self, pen: Pen, box: Box, line: SheetLine) -> None:
        if hand := line.hand:
            controls.key(pen, box, f"Hand {hand.number}", self.looks_at(hand), controls.QUIET)
        else:
            pen.fill(box, theme.ACCENT.faded(0.5), line=1)
        game = self.game
        number, box = box.inset(4, 2).left(26, 2)
        pen.text(str(line.number), number, 18, theme.FAINT)
        trump, box = box.left(32, 6)
        if hand:
            cards.trump_tile(pen, trump, hand)
        columns, box = self._columns(pen, box)
        for side, cell in columns.items():
            if line.points[side]:
                pen.fill(cell, theme.side(game, side), 8)
            ink = theme.REVERSE if line.points[side] else theme.side(game, side)
            pen.text(str(line.score[side]), cell, 23, ink, Font.DISPLAY)
        upper, lower = box.top(25, 0)
        if not hand:
            said, more, colour = "Score adjusted", words.gains(game, line.points), theme.ACCENT
        elif game.rules.scorepad:
            said, more, colour = words.result(game, hand), "", theme.TEXT
        else:
            said, more = words.ending(game, hand), self._called(hand)
            colour = theme.WARNING if hand.question or hand.guess else theme.TEXT
        pen.text(said, upper if more else box, 19, colour, align="left", wrap=not more)
        pen.text(more, lower, 16, theme.FAINT, Font.BODY, "left")

    def _columns(self, pen: Pen, row: Box) -> tuple[dict[Side, Box], Box]:
        """Gives each side's place at the right of a row, and the rest of it."""
        sides = self.game.seating.sides
        scores, rest = row.right((36 if pen.small else 46) * len(sides), 4)
        return dict(zip(sides, scores.middle(scores.w, 38).columns(len(sides), 3), strict=True)), rest

    def _called(self, hand: Hand) -> str:
        if hand.call:
            return words.call(hand, hand.call) + " (a guess)" * words.guessed(self.game, hand, ev.Call)
        if hand.contract:
            return f"{words.makers(hand)} called{'?' * (not hand.said.makers)}"
        return f"{hand.name(hand.dealer)} dealt"
