"""Could we have made it? The answer stands beside the hands, where any card can be tried for another."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS, Trick
from companion.euchre.seats import Seat
from companion.review import words as sentences
from companion.review.evidence import Line
from companion.review.hand import HandReview
from companion.review.solver import Solver
from companion.review.trying import Move, play_out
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
    moves: tuple[Move, ...]
    """The hand as it was played, and played out if it was stopped. Empty unless the deal is known."""
    turning: Card | None
    who: str
    """Names whoever played the turning card."""
    call: str = ""


def _find(game: Game, hand: Hand, solver: Solver) -> Iterator[_Found]:
    review = HandReview(game, hand, solver)
    line = review.evidence.line if review.adds_up and not hand.accusation else None
    moves = play_out(line, line.cards, review.contract.makers, solver) if line else ()
    turning, who = (review.turning.swing.card, sentences.who(review)) if review.turning else (None, "")
    found = _Found(sentences.sentence(review), line, moves, turning, who)
    yield found
    yield found._replace(call=sentences.call(review))


class HandReviewPage(Reviewing):
    def __init__(self, nav: Navigator, game: Game, hand: Hand, chosen: Card | None = None) -> None:
        """It opens on its answer, which singles nobody out, unless a card is `chosen`."""
        super().__init__(nav)
        assert hand.contract
        self._game, self._hand, self._contract = game, hand, hand.contract
        self._review = self.think(partial(_find, game, hand))
        self._chosen = chosen
        """The card for which others are on offer."""
        self._trial: Thinker[tuple[Card, tuple[Move, ...]]] | None = None
        self._tried: tuple[Move, ...] = ()

    @property
    def game(self) -> Game:
        return self._game

    def leave(self) -> None:
        self._review.stop()

    def watch(self) -> object:
        if self._trial and (trial := self._trial.latest):
            (self._chosen, self._tried), self._trial = trial, None
        return self._review.latest, self._review.done, self._tried

    def draw(self, pen: Pen) -> None:
        hand, found = self._hand, self._review.latest
        body, _ = self.heading(pen, f"Hand {hand.shown_number}: {words.call(hand, self._contract.call)}")
        side, hands = body.left(330, 10) if body.wide else body.top(min(290, body.h - 300), 10)
        moves = self._tried or (found.moves if found else ())
        tricks, numbers, real = self._play(moves)
        self._hands(pen, hands, tricks, numbers, real)
        controls.panel(pen, side)
        if not found:
            pen.prose(FAILED if self._review.done else "Thinking…", side.inset(10), 23, theme.FAINT)
        elif self._chosen in numbers:
            self._offer(pen, side.inset(10), found, moves, numbers[self._chosen])
        else:
            self._answer(pen, side.inset(12, 10), found)

    def _play(self, moves: Sequence[Move]) -> tuple[Sequence[Trick], Mapping[Card | None, int], int]:
        """Gives the tricks to show, the move of each card that can be tried, and how many moves are real."""
        hand, line = self._hand, self._review.latest and self._review.latest.line
        if not (line and moves):
            return hand.tricks, {}, 0
        numbers: dict[Card | None, int] = {move.card: number for number, move in enumerate(moves)}
        real = next((n for n, card in enumerate(line.cards) if card != moves[n].card), len(line.cards))
        if self._tried or not hand.guilty:
            return moves[-1].position.play(moves[-1].card).tricks, numbers, real
        numbers = {card: number for card, number in numbers.items() if number < real}
        for move in moves[real:][:1]:  # The renege itself can be tried, but nothing after it.
            for trick in hand.tricks[len(move.position.tricks) :][:1]:
                if renege := trick.card_of(move.position.waiting[0]):
                    numbers[renege] = real
        return hand.tricks, numbers, real + 1

    def _hands(
        self, pen: Pen, box: Box, tricks: Sequence[Trick], numbers: Mapping[Card | None, int], real: int
    ) -> None:
        """Draws a row for each player, and a column for each trick."""
        hand, seats, named = self._hand, self._hand.seating.seats, 60 if pen.small else 72
        heads, box = box.middle(box.w, 22 + 110 * len(seats)).top(18, 4)
        for column, cell in enumerate(heads.left(named, 4)[1].columns(TRICKS, 6), 1):
            pen.text(f"Trick {column}", cell, 15, theme.FAINT, Font.BODY)
        for seat, row in zip(seats, box.rows(len(seats), 3 if pen.small else 8), strict=True):
            name, row = row.left(named, 4)
            pen.text(hand.name(seat), name, 19, theme.side(hand, seat), align="left", wrap=True)
            if seat in hand.out:
                pen.prose("Sat out", row, 17, theme.FAINT)
            for trick, cell in zip(tricks, row.columns(TRICKS, 6), strict=False):
                if seat in dict(trick.plays):
                    number = numbers.get(trick.card_of(seat))
                    self._card(pen, cell, trick, seat, number, imagined=number is not None and number >= real)

    def _card(
        self, pen: Pen, box: Box, trick: Trick, seat: Seat, number: int | None, *, imagined: bool
    ) -> None:
        card, (foot, face) = trick.card_of(seat), box.bottom(18, 0)
        cards.chip(pen, face, card, trump=self._contract.trump)
        if card and number is not None:
            pen.target(card.name, box, partial(setattr, self, "_chosen", card))
            if card == self._chosen:
                pen.fill(face.inset(-3), theme.ACCENT, 12, line=3)
        led = trick.plays[0].seat is seat and any(each for _, each in trick.plays)
        said = "won" if trick.taker is seat else "led" if led else ""
        pen.text(said, foot, 14, theme.FAINT)
        if imagined:
            pen.fill(face, theme.BLACK.faded(0.08))

    def _answer(self, pen: Pen, box: Box, found: _Found) -> None:
        foot, box = box.bottom(48, 6)
        odds, said = box.bottom(min(pen.height(found.call, box.w, 17) + 4, box.h * 0.42), 4)
        pen.text(found.sentence, said, 23, font=Font.DISPLAY, wrap=True)
        pen.prose(found.call, odds, 17, theme.FAINT)
        if (
            self._chosen and self._chosen == found.turning
        ):  # Some cards went unseen, so no other can be tried.
            pen.prose(found.who, foot, 17, theme.ACCENT)
        elif found.turning:
            controls.button(pen, foot, "Who played it?", partial(setattr, self, "_chosen", found.turning))
        elif found.moves:
            pen.prose("Tap any card to try another.", foot, 17, theme.FAINT)

    def _offer(self, pen: Pen, box: Box, found: _Found, moves: Sequence[Move], number: int) -> None:
        hand, trump, (position, card, tricks) = self._hand, self._contract.trump, moves[number]
        title, box = box.top(56, 4)
        back, box = box.bottom(48, 4)
        said, box = box.bottom(44, 4)
        who = f"{hand.name(position.waiting[0])}, trick {len(position.tricks) + 1}"
        turning = self._chosen == found.turning and not self._tried
        pen.text(found.who if turning else who, title, 20, theme.ACCENT, wrap=True)
        order = sorted(tricks, key=lambda each: (each.suit_under(trump), -each.power(trump, each.suit)))
        cells = box.middle(96 * len(order), 110).columns(len(order), 5)
        for other, cell in zip(order, cells, strict=True):
            result, chip = cell.bottom(22, 4)
            cards.chip(
                pen,
                chip,
                other,
                partial(self._try, moves, number, other),
                f"Try the {other.name}",
                trump=trump,
            )
            if other == card:
                pen.fill(chip.inset(-2), theme.ACCENT, 12, line=3)
            pen.text(words.OUTCOMES[self._contract.outcome(tricks[other])], result, 16, theme.FAINT)
        if self._tried:
            taken = words.count(moves[-1].tricks[moves[-1].card], "trick")
            makers = words.side(hand, hand.seating.side_of(self._contract.maker))
            pen.prose(f"With best play from there: {taken} to {makers}.", said, 17)
        else:
            hint = "Tap a card to see the best play from there." if len(order) > 1 else "There was no choice."
            pen.prose(hint, said, 17, theme.FAINT)
        controls.button(pen, back, "As played", self._as_played)

    def _try(self, moves: Sequence[Move], number: int, card: Card) -> None:
        line = self._review.latest and self._review.latest.line
        assert line
        first, makers = [*(move.card for move in moves[:number]), card], self._contract.makers
        self._trial = self.think(lambda solver: iter([(card, play_out(line, first, makers, solver))]))

    def _as_played(self) -> None:
        self._tried, self._trial, self._chosen = (), None, None
