"""The one sheet on which the table confirms, or changes, every guess at who called trump."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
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
        game, stacked = self.game, not pen.page.wide
        lines = [partial(self._hand, pen, hand) for hand in game.guesses]
        # Every name follows from the first dealer, and only a tapped call would have shown a slip there.
        if lines and not any(hand.call for hand in game.hands):
            lines.insert(0, partial(self._first_dealer, pen, next(hand for hand in game.hands if hand.trump)))
        row = _ROW + 2 + _ROW * stacked
        body = self.frame(pen, "Who called these hands?", 680, len(lines) * (row + 6) + 66, turns=True)
        foot, body = body.bottom(60, 4)
        rows = body.stack(row, 6)
        for box, line in zip(rows, self.leaf(pen, foot, lines, len(rows)), strict=False):
            line(*(box.top(_ROW, 2) if stacked else box.left(box.w * 0.4)))
        key = foot.right(120)[1] if len(lines) > len(rows) else foot
        controls.button(
            pen, key, "That's right", self._confirm, controls.MAIN, words.standing(self._outcome()), size=22
        )

    def _first_dealer(self, pen: Pen, hand: Hand, about: Box, keys: Box) -> None:
        title = f"Who dealt hand {hand.shown_number}?"
        controls.caption(pen, about.inset(8, 2), title)
        labels = {seat: hand.name(seat) for seat in hand.seating.seats}
        controls.choose(pen, keys, labels, hand.dealer, partial(self._deal, hand.number), about=title)

    def _deal(self, number: int, dealer: Seat) -> None:
        """This is said at once, since it changes every guess."""
        self._changed.clear()
        self.nav.tap(ev.Deal(dealer), number)

    def _hand(self, pen: Pen, hand: Hand, about: Box, keys: Box) -> None:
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
