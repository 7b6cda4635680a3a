"""Could we have made it? One sentence, over the four hands, where any card can be tried for another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS, Trick
from companion.euchre.seats import Seat
from companion.review import words as sentences
from companion.review.hand import HandReview
from companion.review.record import Line
from companion.review.solver import Solver
from companion.review.trying import Step, play_out
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font
from companion.ui.thinking import Thinker

T = TypeVar("T")

FAILED = "This could not be reviewed."


def may_speak(nav: Navigator) -> bool:
    hand = nav.game.hand
    return nav.settings.review and (hand.over or not (hand.call or hand.tricks))


class Reviewing(Page):
    """It thinks off the screen's thread, and closes when the next hand begins."""

    @property
    def spent(self) -> bool:
        return not may_speak(self.nav)

    def think(self, job: Callable[[Solver], Iterator[T]]) -> Thinker[T]:
        return Thinker(
            lambda pause: job(Solver(pause)), lambda error: self.nav.live.work(partial(_log, error))
        )


def _log(error: Exception) -> None:
    """The table's worker writes what is raised on it to the log of faults."""
    raise error


class _Found(NamedTuple):
    sentence: str
    line: Line | None
    steps: tuple[Step, ...]
    """The hand as it was played, and played out if it was stopped. Empty unless the deal is known."""
    turning: Card | None
    call: str = ""


def _find(game: Game, hand: Hand, solver: Solver) -> Iterator[_Found]:
    review = HandReview(game, hand, solver)
    line = review.record.line if review.adds_up and not hand.accusation else None
    steps = play_out(line, line.cards, review.contract.makers, solver) if line else ()
    found = _Found(sentences.sentence(review), line, steps, review.turning and review.turning.turn.card)
    yield found
    yield found._replace(call=sentences.call(review))


class HandReviewPage(Reviewing):
    def __init__(self, nav: Navigator, game: Game, hand: Hand, marked: Card | None = None) -> None:
        """It opens on the `marked` card, or else on the turning card."""
        super().__init__(nav)
        assert hand.call
        self._game, self._hand, self._call, self._marked = game, hand, hand.call, marked
        self._review = self.think(partial(_find, game, hand))
        self._chosen: int | None = None
        """The step whose other cards are on offer."""
        self._trial: Thinker[tuple[Step, ...]] | None = None
        self._tried_steps: tuple[Step, ...] = ()

    @property
    def game(self) -> Game:
        return self._game

    def leave(self) -> None:
        self._review.stop()

    def watch(self) -> object:
        if self._trial and (steps := self._trial.latest):
            self._tried_steps, self._trial = steps, None
        return self._review.latest, self._review.done, self._tried_steps

    def draw(self, pen: Pen) -> None:
        hand, found = self._hand, self._review.latest
        title = f"Hand {hand.shown_number}: {words.call(hand, self._call)}"
        body, _ = self.heading(pen, title)
        said, body = body.top(58 if pen.page.wide else 92, 2)
        odds, body = body.top(24 if pen.page.wide else 44, 6)
        if found:
            pen.text(found.sentence, said, 23, font=Font.DISPLAY, wrap=True)
            pen.prose(found.call, odds, 17, theme.FAINT)
        else:
            pen.prose(FAILED if self._review.done else "Thinking…", said, 23, theme.FAINT)
        side, hands = body.right(236, 10) if pen.page.wide else body.bottom(186, 10)
        steps = self._tried_steps or (found.steps if found else ())
        marked = self._marked or (found.turning if found else None)
        if self._chosen is None:
            self._chosen = next((n for n, step in enumerate(steps) if step.card == marked), None)
        self._hands(pen, hands, steps, marked)
        controls.panel(pen, side)
        self._side(pen, side.inset(10), steps)

    def _hands(self, pen: Pen, box: Box, steps: Sequence[Step], marked: Card | None) -> None:
        """A row for each seat, and a column for each trick."""
        hand, line = self._hand, self._review.latest and self._review.latest.line
        tricks, numbers = hand.tricks, {step.card: number for number, step in enumerate(steps)}
        real = len(line.cards) if line else 0
        if hand.guilty and not self._tried_steps:
            numbers = {card: number for card, number in numbers.items() if number < real}
            if real < len(steps):  # The renege itself can be tried, but nothing after it.
                at = steps[real].position
                unfit = [trick.card_of(at.waiting[0]) for trick in tricks[len(at.tricks) :][:1]]
                numbers |= dict.fromkeys(filter(None, unfit), real)
            real += 1
        elif steps:
            tricks = steps[-1].position.play(steps[-1].card).tricks
        if line and self._tried_steps:
            real = next((n for n, card in enumerate(line.cards) if card != steps[n].card), real)
        heads, box = box.top(18, 4)
        for column, cell in enumerate(heads.left(72, 4)[1].columns(TRICKS, 7), 1):
            pen.text(f"Trick {column}", cell, 15, theme.FAINT, Font.BODY)
        for seat, row in zip(Seat, box.rows(len(Seat), 8), strict=True):
            name, row = row.left(72, 4)
            pen.text(hand.name(seat), name, 19, theme.TEAMS[seat.team], align="left")
            if seat in hand.out:
                pen.prose("Sat out", row, 17, theme.FAINT)
            for trick, cell in zip(tricks, row.columns(TRICKS, 7), strict=False):
                if seat in dict(trick.plays):
                    number = numbers.get(card) if (card := trick.card_of(seat)) else None
                    imagined = number is not None and number >= real
                    self._card(pen, cell, trick, seat, number, imagined=imagined)
                    if card and card == marked and not self._tried_steps:
                        pen.fill(cell.bottom(17, 0)[1], theme.CLARET, 8, line=4)

    def _card(
        self, pen: Pen, box: Box, trick: Trick, seat: Seat, number: int | None, *, imagined: bool
    ) -> None:
        card, (foot, face) = trick.card_of(seat), box.bottom(17, 0)
        cards.chip(pen, face, card, trump=self._call.trump)
        if card and number is not None:
            pen.target(card.name, box, partial(setattr, self, "_chosen", number))
        box = face
        if imagined:
            pen.fill(box, theme.BLACK.faded(0.08))
        if number is not None and number == self._chosen:
            pen.fill(box.inset(-4), theme.ACCENT, 15, line=3)
        led = trick.plays[0].seat is seat and any(each for _, each in trick.plays)
        said = " · ".join(word for word, true in (("led", led), ("won", trick.taker is seat)) if true)
        pen.text(said, foot, 14, theme.FAINT)

    def _side(self, pen: Pen, box: Box, steps: Sequence[Step]) -> None:
        hand, chosen = self._hand, self._chosen
        if chosen is None:
            upcard = f" and turned up {words.card(hand.upcard)}" if hand.upcard else ""
            hint = "\n\nTap any card to try another." if steps else ""
            pen.prose(
                f"{hand.name(hand.dealer)} dealt{upcard}. {words.ending(self.game, hand)}.{hint}", box, 19
            )
            return
        position, card, tricks = steps[chosen]
        title, box = box.top(44 if pen.page.wide else 24, 4)
        foot, box = box.bottom(50, 4)
        who = f"{hand.name(position.waiting[0])}, trick {len(position.tricks) + 1}"
        turning = self._review.latest and card == self._review.latest.turning and not self._tried_steps
        what = "the turning card" if turning else "try another" if len(tricks) > 1 else "no choice"
        pen.text(f"{who}: {what}", title, 18, theme.ACCENT, wrap=True)
        cells = box.middle(box.w, 170).grid(3, 2, 6) if pen.page.wide else box.columns(TRICKS, 8)
        order = sorted(
            tricks,
            key=lambda each: (each.suit_under(self._call.trump), -each.power(self._call.trump, each.suit)),
        )
        for other, cell in zip(order, cells, strict=False):
            chip, result = cell.middle(cell.w, 74).top(52, 4)
            cards.chip(pen, chip, other, partial(self._try, steps, chosen, other), f"Try the {other.name}")
            if other == card:
                pen.fill(chip.inset(-3), theme.ACCENT, 14, line=3)
            pen.text(self._result(tricks[other]), result, 16, theme.FAINT)
        if self._tried_steps:
            back, foot = foot.right(92)
            controls.button(pen, back, "As played", self._as_played, size=18)
            taken = steps[-1].tricks[steps[-1].card]
            pen.prose(f"The makers take {taken} with best play.", foot, 16)
        else:
            pen.prose("Tap a card to see the best play from there.", foot, 16, theme.FAINT)

    def _result(self, tricks: int) -> str:
        return words.OUTCOMES[self._hand.rules.outcome(tricks, alone=self._call.alone)]

    def _try(self, steps: Sequence[Step], number: int, card: Card) -> None:
        line = self._review.latest and self._review.latest.line
        assert line
        first, makers = [*(step.card for step in steps[:number]), card], self._call.maker.team
        self._trial = self.think(lambda solver: iter([play_out(line, first, makers, solver)]))

    def _as_played(self) -> None:
        self._tried_steps, self._trial, self._chosen = (), None, None
