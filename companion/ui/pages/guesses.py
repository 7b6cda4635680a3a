"""The one sheet on which the table confirms, or changes, every guess at who called trump."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.hand import HandPage
from companion.ui.pages.page import Sheet
from companion.ui.paint import cards, controls
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen

_ROW = 52


class GuessesSheet(Sheet):
    """Nothing is said until the last button, which shows the score that these answers would make."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._changed: dict[int, ev.Answer] = {}

    @property
    def spent(self) -> bool:
        return not self.game.guesses

    def draw(self, pen: Pen) -> None:
        hands, stacked = self.game.guesses, not pen.page.wide
        row = _ROW + 2 + _ROW * stacked
        body = self.frame(pen, "Who called these hands?", 680, len(hands) * (row + 6) + 66, turns=True)
        foot, body = body.bottom(60, 4)
        rows = body.stack(row, 6)
        for box, hand in zip(rows, self.leaf(pen, foot, hands, len(rows)), strict=False):
            self._hand(pen, box.top(_ROW, 2) if stacked else box.left(box.w * 0.4), hand)
        key = foot.right(120)[1] if len(hands) > len(rows) else foot
        controls.button(
            pen, key, "That's right", self._confirm, controls.MAIN, words.standing(self._outcome()), size=22
        )

    def _hand(self, pen: Pen, places: tuple[Box, Box], hand: Hand) -> None:
        about, keys = places
        controls.key(pen, about, f"Hand {hand.number}", self.opens(HandPage, hand.number), controls.QUIET)
        trump, about = about.inset(8, 2).left(36)
        cards.trump_tile(pen, trump, hand)
        controls.caption(pen, about, f"Hand {hand.shown_number}", f"{hand.name(hand.dealer)} dealt")
        labels: dict[ev.Answer, str] = {
            ev.Makers(side): words.side(hand, side) for side in hand.seating.sides
        }
        pick = partial(self._changed.__setitem__, hand.number)
        controls.choose(pen, keys, labels, self._answers()[hand.number], pick, about=f"Hand {hand.number}")

    def _answers(self) -> dict[int, ev.Answer]:
        """The latest hand comes first, since a change to an early one can end the game before it."""
        return {
            hand.number: self._changed.get(hand.number, hand.guess.answers[0])
            for hand in reversed(self.game.hands)
            if hand.guess
        }

    def _outcome(self) -> Game:
        game = self.game
        for number, answer in self._answers().items():
            game = game.tap(answer, number)
        return game

    def _confirm(self) -> None:
        for number, answer in self._answers().items():
            self.nav.tap(answer, number)
        self.nav.back()
