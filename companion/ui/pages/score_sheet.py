"""A game hand by hand, with the chart of the race."""

from __future__ import annotations

from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat, Team
from companion.records.summary import SheetLine, score_sheet
from companion.ui import words
from companion.ui.pages.hand import HandPage
from companion.ui.pages.new_game import ThisGamePage
from companion.ui.pages.page import Page
from companion.ui.paint import controls, race, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font


class ScoreSheet(Page):
    """Of the game in play, where a tap on a hand corrects it."""

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, self.title(), 120)
        chart, lines = body.split(0.4 if body.wide else 0.44, 12)
        totals, chart = chart.top(76)
        for row, team in zip(totals.rows(2, 0), Team, strict=True):
            points, name = row.inset(6, 0).right(56)
            pen.text(words.team(self.game, team), name, 23, theme.TEAMS[team], align="left")
            pen.text(str(self.game.score[team]), points, 32, theme.TEAMS[team], Font.DISPLAY, "right")
        race.race(pen, self.foot(pen, chart), self.game)
        rows, sheet = lines.stack(51, 6), self._lines()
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
        foot, box = box.bottom(52)
        key, hint = foot.left(170)
        # The only way to them once the game is over, as it may be by a change of rules.
        controls.button(pen, key, "Names and rules", self.opens(ThisGamePage), size=19)
        pen.prose("Tap a hand to fix it.", hint, 17, theme.FAINT)
        return box

    def looks_at(self, hand: Hand) -> Action:
        return self.opens(HandPage, hand.number)

    def _lines(self) -> list[SheetLine | str]:
        """With a word of each substitute, before their first hand."""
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
        number, box = box.inset(6, 2).left(30, 4)
        pen.text(str(line.number), number, 18, theme.FAINT)
        trump, box = box.left(36)
        if hand and hand.call:
            pen.fill(trump.fitting(1), theme.TEXT, 8)
            pen.sign(hand.call.trump, trump.inset(5))
        scores, box = box.right(96, 4)
        for cell, team in zip(scores.middle(96, 38).columns(2, 4), Team, strict=True):
            if line.points[team]:
                pen.fill(cell, theme.TEAMS[team], 8)
            pen.text(
                str(line.score[team]),
                cell,
                23,
                theme.REVERSE if line.points[team] else theme.TEAMS[team],
                Font.DISPLAY,
            )
        upper, lower = box.top(26, 0)
        if hand:
            called = words.call(hand, hand.call) if hand.call else f"{line.dealer} dealt"
            said, colour = words.ending(self.game, hand), theme.WARNING if hand.question else theme.TEXT
            called += " (a guess)" * words.guessed(self.game, hand, ev.Call)
        else:
            changed = (team for team in Team if line.points[team])
            called = ", ".join(
                f"{words.signed(line.points[team])} {words.team(self.game, team)}" for team in changed
            )
            said, colour = "Score adjusted", theme.ACCENT
        pen.text(said, upper, 19, colour, align="left")
        pen.text(called, lower, 16, theme.FAINT, Font.BODY, "left")
