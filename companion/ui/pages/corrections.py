"""The sheets that put any part of a hand right."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.page import AboutHand, Ask, Page, Sheet
from companion.ui.pages.points import PointsSheet
from companion.ui.paint import cards, controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen


def ask_who(page: Page, title: str, says: type[ev.Deal | ev.Show | ev.Spotted], number: int) -> Action:
    hand = page.game.hands[number - 1]
    seats = [
        Choice(hand.name(seat), partial(page.nav.tap, says(seat), number), controls.side(hand, seat))
        for seat in hand.seating.seats
    ]
    return page.opens(Ask, title, seats)


def ask_renege(page: Page, number: int) -> Action:
    return ask_who(
        page, f"Who reneged in hand {page.game.hands[number - 1].shown_number}?", ev.Spotted, number
    )


def ask_claim(page: Page, number: int) -> Action:
    hand = page.game.hands[number - 1]
    sides = [
        Choice(
            words.side(hand, side), partial(page.nav.tap, ev.Claim(side), number), controls.side(hand, side)
        )
        for side in hand.seating.sides
    ]
    return page.opens(Ask, "Who takes the rest?", sides)


def results(page: Page, hand: Hand) -> list[Choice]:
    """Gives a button for each result, in the color of who scores, and always in one order."""

    def choice(outcome: Outcome) -> Choice:
        worth = hand.worth(outcome)
        first, *others = (side for side in hand.seating.sides if worth[side])
        tap = partial(page.nav.tap, ev.Result(outcome), hand.number)
        points = f"{worth[first]} each" if others else words.count(worth[first], "point")
        return Choice(
            words.OUTCOMES[outcome], tap, controls.PLAIN if others else controls.side(hand, first), points
        )

    return [choice(outcome) for outcome in hand.results]


def ask_result(page: Page, number: int) -> Action:
    tap, hand = partial(page.nav.tap, hand=number), page.game.hands[number - 1]
    choices = [*results(page, hand), Choice("Just the points", page.opens(PointsSheet, number))]
    if hand.contract:
        choices.append(Choice("A renege", ask_renege(page, number)))
    if hand.winners:
        choices.append(Choice("A claim", ask_claim(page, number)))
    if hand.may_pass_out:
        choices.append(Choice("All passed", partial(tap, ev.PassOut())))
    choices.append(Choice("Misdeal", partial(tap, ev.Misdeal())))
    if hand.over:
        choices.append(Choice("Not over yet", partial(tap, ev.Reopen())))
    return page.opens(Ask, f"How did hand {hand.shown_number} end?", choices)


def ask_shown(page: Page, number: int, seat: Seat) -> Action:
    """Opens a shown hand. While it is in play, the others are first asked to look away."""
    show, hand = page.opens(ShownSheet, number, seat), page.game.hands[number - 1]
    if hand.over:
        return show
    choices = [Choice("Show the cards", show, controls.MAIN), Choice("Cancel", lambda: None)]
    return page.opens(
        Ask, "Everyone else, look away", choices, f"The screen will show {hand.name(seat)}'s cards."
    )


def corrects(page: Page, hand: Hand, said: ev.Answer) -> Action:
    """Opens the way to say any other thing of this kind."""
    match said:
        case ev.Call() | ev.Challenge() | ev.Makers():
            return page.opens(CallSheet, hand.number)
        case ev.Trumps():
            return page.opens(TrumpSheet, hand.number)
        case ev.Deal():
            return ask_who(page, "Who dealt?", ev.Deal, hand.number)
        case ev.Played(trick, seat):
            return page.opens(CardSheet, hand.number, trick, seat)
        case ev.Result() | ev.Claim():
            return ask_result(page, hand.number)


class CallSheet(AboutHand, Sheet):
    """Who called what, and whether alone. Each tap takes effect at once."""

    def draw(self, pen: Pen) -> None:
        hand, seats, wide = self.hand, self.hand.seating.seats, pen.page.wide
        tall = 62 * len(seats) - 6
        body = self.frame(
            pen, f"The call in hand {hand.shown_number}", 700, max(tall, 180) if wide else tall + 192
        )
        calls, options = body.left(body.w * 0.56, 12) if wide else body.top(tall, 12)
        trumps = cards.trumps(hand.rules)
        for row, seat in zip(calls.rows(len(seats), 6), seats, strict=True):
            keys, name = row.right(min(row.w * 0.76, 60 * len(trumps)), 4)
            pen.text(hand.name(seat), name, 22, theme.side(hand, seat), align="left")
            for cell, suit in zip(keys.columns(len(trumps), 3), trumps, strict=True):
                said = ev.Call(seat, suit, alone=bool(hand.call and hand.call.alone))
                label, tap = (
                    f"{seat.name.title()} calls {suit.word}",
                    partial(self.nav.tap, said, self.number),
                )
                cards.suit_key(pen, cell, suit, label, tap, lit=said == hand.call)
        self._options(pen, options)

    def _options(self, pen: Pen, box: Box) -> None:
        hand, call, tap = self.hand, self.hand.call, partial(self.nav.tap, hand=self.number)
        alone, challenge, done = box.rows(3, 6)
        if call and hand.seating.partnered:
            partner = {False: "With partner", True: "Alone"}
            controls.choose(
                pen, alone, partner, call.alone, lambda to: tap(ev.Call(call.maker, call.trump, to))
            )
        if challengers := list(filter(hand.may_challenge, Seat)):
            labels = {ev.Challenge(None): "No challenge"}
            labels |= {ev.Challenge(seat): f"{hand.name(seat)} challenges" for seat in challengers}
            controls.choose(pen, challenge, labels, ev.Challenge(hand.challenger), tap)
        controls.button(pen, done, "Done", self.nav.back)


class TrumpSheet(AboutHand, Sheet):
    """Trump alone, whoever called it."""

    def draw(self, pen: Pen) -> None:
        hand, trumps = self.hand, cards.trumps(self.hand.rules)
        body = self.frame(
            pen, "What was trump?" if hand.over else "What is trump?", 460, 88 + 64 * hand.rules.scorepad
        )
        if hand.rules.scorepad:
            none, body = body.bottom(56)
            controls.button(pen, none, "Not called yet", self.says(ev.Trumps(None), self.number))
        for cell, suit in zip(body.columns(len(trumps), 6), trumps, strict=True):
            cards.suit_key(pen, cell, suit, suit.word.capitalize(), self.says(ev.Trumps(suit), self.number))


def _ring(pen: Pen, cell: Box) -> None:
    pen.fill(cell.inset(-3), theme.ACCENT, 14, line=5)


def query(pen: Pen, card: Box) -> None:
    """Marks a card that the camera is unsure of."""
    pen.fill(card.inset(-3), theme.WARNING, 9, line=4)
    lights.query(pen, Box.around(card.x + card.w - 4, card.y + 8, 28))


def deck(sheet: Sheet, pen: Pen, title: str, pack: Sequence[Card]) -> tuple[dict[Card, Box], Box]:
    """Frames the sheet. Gives a place for each card of the pack, and one for a button."""
    ranks = len(pack) // 4
    upright = ranks > 6 and not pen.page.wide  # A row of so many would be too narrow to read.
    foot, body = sheet.frame(pen, title, 100 * ranks, 64 * ranks + 60 if upright else 340).bottom(52)
    cells = (
        [cell for suit in body.columns(4, 6) for cell in suit.rows(ranks, 6)]
        if upright
        else body.grid(ranks, 4, 6)
    )
    if BENNY in pack:
        benny, foot = foot.columns(2, 6)
        cells.append(benny)
    return dict(zip(pack, cells, strict=True)), foot


class _Picker(AboutHand, Sheet):
    def pick(self, pen: Pen, title: str, current: Card | None) -> None:
        places, unseen = deck(self, pen, title, self.game.rules.pack)
        for card, cell in places.items():
            cards.chip(pen, cell, card, self.says(self.event(card), self.number))
            if card == current:
                _ring(pen, cell)
        controls.button(pen, unseen, words.UNSURE, self.says(self.event(None), self.number))

    def event(self, card: Card | None) -> ev.Event:
        raise NotImplementedError


class UpcardSheet(_Picker):
    def draw(self, pen: Pen) -> None:
        self.pick(pen, "The upcard", self.hand.upcard)

    def event(self, card: Card | None) -> ev.Event:
        return ev.Upcard(card)


class CardSheet(_Picker):
    def __init__(self, nav: Navigator, number: int, trick: int, seat: Seat) -> None:
        super().__init__(nav, number)
        self._trick, self._seat = trick, seat

    def draw(self, pen: Pen) -> None:
        tricks = self.hand.tricks[self._trick - 1 :]
        title = f"{self.hand.name(self._seat)}'s card in trick {self._trick}"
        self.pick(pen, title, tricks[0].card_of(self._seat) if tricks else None)

    def event(self, card: Card | None) -> ev.Event:
        return ev.Played(self._trick, self._seat, card)


class ShownSheet(AboutHand, Sheet):
    """The five cards that the camera read in a shown hand. Each tap on the deck takes effect at once."""

    def __init__(self, nav: Navigator, number: int, seat: Seat) -> None:
        super().__init__(nav, number)
        self._seat = seat
        self._wrong: Card | None = None

    @property
    def spent(self) -> bool:
        return super().spent or self._seat not in self.hand.said.shown

    def draw(self, pen: Pen) -> None:
        held = self.hand.said.shown[self._seat]
        if self._wrong in held:
            places, cancel = deck(self, pen, "Which card was it?", self.game.rules.pack)
            controls.button(pen, cancel, "Cancel", partial(setattr, self, "_wrong", None))
            for card, cell in places.items():
                if card == self._wrong or card not in held:
                    cards.chip(pen, cell, card, partial(self._swap, held, card))
                if card == self._wrong:
                    _ring(pen, cell)
            return
        body = self.frame(pen, f"{self.hand.name(self._seat)}'s shown hand", 600, 280)
        done, body = body.bottom(52)
        hint, body = body.top(28)
        pen.prose("Tap a card that was misread.", hint, 20, theme.FAINT)
        for cell, card in zip(body.columns(TRICKS), held, strict=True):
            lies = cards.card(pen, cell.inset(2), card, self.hand.trump)
            if card in self.hand.said.doubtful[self._seat]:
                query(pen, lies)
            pen.target(card.name, lies, partial(setattr, self, "_wrong", card))
        controls.button(pen, done, "Done", self.nav.back)

    def _swap(self, held: tuple[Card, ...], right: Card) -> None:
        """Replaces the misread card. Picking the same card again vouches for it."""
        wrong, self._wrong = self._wrong, None
        mended = tuple(right if card == wrong else card for card in held)
        doubtful = self.hand.said.doubtful[self._seat]
        if right != wrong or wrong in doubtful:
            still = tuple(card for card in doubtful if card != wrong)
            self.nav.tap(ev.Show(self._seat, mended, still), self.number)
