"""Entering numbers: a hand's points, the score, and the keypad that both open."""

from collections.abc import Callable
from functools import partial

from companion.euchre import events as ev
from companion.euchre.rules import MOST_POINTS
from companion.euchre.score import Score
from companion.euchre.seats import Side
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.page import AboutHand, Page, Sheet
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

_USUAL = (1, 2, 3, 4)
_ANY = range(-MOST_POINTS, MOST_POINTS + 1)


def counter(
    page: Page, pen: Pen, box: Box, name: str, value: int, allowed: range, pick: Callable[[int], object]
) -> None:
    """Draws a stepper whose number opens a keypad."""
    controls.key(pen, box.inset(58, 0), f"{name}: Type", page.opens(Keypad, allowed, pick), controls.QUIET)
    controls.stepper(pen, box, name, value, allowed, pick)


def usual_points(page: Page, pen: Pen, box: Box, side: Side, give: Callable[[Score], object]) -> None:
    """Draws a key for each usual worth of a hand, in a row or a square."""
    for cell, points in zip(box.grid(2, 2, 4) if box.h > 99 else box.columns(4, 4), _USUAL, strict=True):
        tap, style = partial(give, Score.to(side, points)), controls.side(page.game, side)
        ink = controls.key(pen, cell, f"{points} for {side}", tap, style)
        pen.text(words.signed(points), cell.inset(4), min(40, cell.h * 0.5), ink, Font.DISPLAY)


class Keypad(Sheet):
    def __init__(self, nav: Navigator, allowed: range, pick: Callable[[int], object]) -> None:
        super().__init__(nav)
        self._allowed, self._pick = allowed, pick
        self._digits, self._sign = "", 1

    def draw(self, pen: Pen) -> None:
        number = self._sign * int(self._digits or 0)
        body = self.frame(pen, "\u2212" * (self._sign < 0) + self._digits or "How many?", 330, 300)
        done, body = body.bottom(56, 6)
        finish = partial(self._close_and, partial(self._pick, number))
        controls.button(
            pen, done, "Done", finish if self._digits and number in self._allowed else None, controls.MAIN
        )
        *first, sign, zero, erase = body.grid(3, 4, 6)
        for cell, digit in zip((*first, zero), "1234567890", strict=True):
            more = partial(setattr, self, "_digits", str(int(self._digits + digit)))
            controls.button(pen, cell, digit, more if len(self._digits) < 3 else None, size=26)
        if self._allowed.start < 0:
            controls.icon_button(pen, sign, Icon.MINUS, "Minus", partial(setattr, self, "_sign", -self._sign))
        controls.icon_button(
            pen, erase, Icon.ERASE, "Erase", partial(setattr, self, "_digits", self._digits[:-1])
        )


class _SidesSheet(Sheet):
    def rows(self, pen: Pen, title: str) -> tuple[dict[Side, Box], Box]:
        """Frames the sheet and names each side. Gives a place beside each name, and one at the foot."""
        sides = self.game.seating.sides
        foot, body = self.frame(pen, title, 480, 68 * len(sides) + 60).bottom(56)
        places = {}
        for side, row in zip(sides, body.rows(len(sides)), strict=True):
            places[side], name = row.right(216)
            colour = theme.side(self.game, side)
            pen.text(words.side(self.game, side), name.inset(4, 0), 24, colour, align="left", wrap=True)
        return places, foot


class ScoreSetter(_SidesSheet):
    """The score changes only at the last button, so that passing the target on the way wins no game."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._change = Score()
        """It is kept apart from the score, which the camera may add a hand to meanwhile."""

    def draw(self, pen: Pen) -> None:
        places, foot = self.rows(pen, "Set the score")
        rules, score = self.game.rules, self.game.score + self._change
        allowed = _ANY if rules.scorepad or rules.renege_deducts else range(MOST_POINTS + 1)
        for side, box in places.items():
            counter(self, pen, box, side, score[side], allowed, partial(self._set, side))
        changed = self._change != Score()
        controls.button(
            pen,
            foot,
            "Done",
            self.says(ev.SetScore(score)) if changed else self.nav.back,
            controls.MAIN,
        )

    def _set(self, side: Side, points: int) -> None:
        self._change += Score.to(side, points - (self.game.score + self._change)[side])


class PointsSheet(AboutHand, _SidesSheet):
    """Scores a hand by its points alone: the usual ones in a tap, or any number for each side."""

    def __init__(self, nav: Navigator, number: int, any_number: bool = False) -> None:
        super().__init__(nav, number)
        self._points = self.hand.points if any_number else None

    def draw(self, pen: Pen) -> None:
        places, foot = self.rows(pen, f"Points for hand {self.hand.shown_number}")
        for side, box in places.items():
            if self._points is None:
                usual_points(self, pen, box, side, lambda points: self.says(ev.Points(points), self.number)())
            else:
                counter(
                    self, pen, box, side, self._points[side], _ANY, partial(self._set, self._points, side)
                )
        if self._points is not None:
            choices = [Choice("Done", self.says(ev.Points(self._points), self.number), controls.MAIN)]
        else:
            choices = [
                *self._euchres(),
                Choice("Other points", partial(setattr, self, "_points", self.hand.points)),
            ]
        controls.buttons(pen, foot.columns(len(choices), 4), choices)

    def _euchres(self) -> list[Choice]:
        """With three players, a euchre gives points to two of them at once."""
        seats = self.game.seating.seats
        return [
            Choice(
                self.hand.name(seat),
                self.says(ev.Points(Score.to(set(seats) - {seat}, 2)), self.number),
                note="is euchred",
            )
            for seat in seats
            if len(seats) == 3
        ]

    def _set(self, points: Score, side: Side, to: int) -> None:
        self._points = points + Score.to(side, to - points[side])
