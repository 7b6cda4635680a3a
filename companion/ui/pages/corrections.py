"""The sheets that put any part of a hand right."""

from __future__ import annotations

from functools import partial

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat, Team
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Ask, Page, Sheet
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon


def ask_who(page: Page, title: str, says: type[ev.Deal | ev.Show | ev.Spotted], hand: int) -> Action:
    tap, names = page.nav.tap, page.game.hands[hand - 1].name
    seats = [Choice(names(seat), partial(tap, says(seat), hand), controls.TEAMS[seat.team]) for seat in Seat]
    return page.opens(Ask, title, seats)


def results(page: Page, hand: Hand) -> tuple[Choice, ...]:
    """Always in one order, since a finger learns where each lies. Each has the colour of who scores."""

    def choice(outcome: Outcome) -> Choice:
        worth = hand.worth(outcome)
        team = max(Team, key=worth.__getitem__)
        tap = partial(page.nav.tap, ev.Result(outcome), hand.number)
        note = {Outcome.MADE: "3 or 4: ", Outcome.MARCH: "", Outcome.EUCHRED: "Set: "}[outcome]
        return Choice(
            words.OUTCOMES[outcome], tap, controls.TEAMS[team], note + words.count(worth[team], "point")
        )

    return tuple(map(choice, hand.results))


def ask_result(page: Page, number: int) -> Action:
    tap, hand = partial(page.nav.tap, hand=number), page.game.hands[number - 1]
    choices = list(results(page, hand))
    if hand.call:
        choices.append(Choice("A renege", ask_who(page, "Who reneged?", ev.Spotted, number)))
    if hand.may_pass_out:
        choices.append(Choice("All passed", partial(tap, ev.PassOut())))
    choices.append(Choice("Misdeal", partial(tap, ev.Misdeal())))
    if hand.over:
        choices.append(Choice("Not over yet", partial(tap, ev.Reopen())))
    return page.opens(Ask, f"How did hand {hand.shown_number} end?", choices)


def ask_shown(page: Page, number: int, seat: Seat) -> Action:
    """While the hand is in play, its cards are for their holder's eyes alone."""
    show, hand = page.opens(ShownSheet, number, seat), page.game.hands[number - 1]
    if hand.over:
        return show
    choices = [Choice("Show the cards", show, controls.MAIN), Choice("Cancel", lambda: None)]
    return page.opens(
        Ask, "Everyone else, look away", choices, f"The screen will show {hand.name(seat)}'s cards."
    )


def corrects(page: Page, hand: int, said: ev.Answer) -> Action:
    """Opens the way to say any other thing of this kind."""
    match said:
        case ev.Call() | ev.Challenge():
            return page.opens(CallSheet, hand)
        case ev.Deal():
            return ask_who(page, "Who dealt?", ev.Deal, hand)
        case ev.Played(trick, seat):
            return page.opens(CardSheet, hand, trick, seat)
        case ev.Result():
            return ask_result(page, hand)


class AboutHand(Page):
    """It closes if a correction leaves the game without its hand."""

    def __init__(self, nav: Navigator, number: int) -> None:
        super().__init__(nav)
        self.number = number

    @property
    def hand(self) -> Hand:
        return self.game.hands[self.number - 1]

    @property
    def spent(self) -> bool:
        return self.number > len(self.game.hands)


class CallSheet(AboutHand, Sheet):
    """Each tap takes effect at once."""

    def draw(self, pen: Pen) -> None:
        hand, call = self.hand, self.hand.call
        challengers = [seat for seat in Seat if hand.may_challenge(seat)]
        body = self.frame(pen, f"The call in hand {self.hand.shown_number}", 520, 362)
        trumps = cards.trumps(hand.rules)
        rows, tap = body.rows(6, 8), partial(self.nav.tap, hand=self.number)
        for row, seat in zip(rows, Seat, strict=False):
            name, keys = row.left(row.w * 0.32)
            pen.text(self.hand.name(seat), name.inset(4, 0), 22, theme.TEAMS[seat.team], align="left")
            for cell, suit in zip(keys.columns(len(trumps)), trumps, strict=True):
                said = ev.Call(seat, suit, alone=bool(call and call.alone))
                label = f"{seat.name.title()} calls {words.suit(suit)}"
                cards.suit_key(pen, cell, suit, label, partial(tap, said), lit=said == call)
                if said == call:
                    pen.fill(cell.inset(-4), theme.WHITE, 15, line=3)
        if call:
            partner = {False: "With partner", True: "Alone"}
            controls.choose(
                pen, rows[4], partner, call.alone, lambda to: tap(ev.Call(call.maker, call.trump, to))
            )
        if challengers:
            labels: dict[ev.Challenge, str] = {ev.Challenge(None): "No challenge"}
            labels |= {ev.Challenge(seat): f"{self.hand.name(seat)} challenges" for seat in challengers}
            controls.choose(pen, rows[5], labels, ev.Challenge(hand.challenger), tap)
        else:
            controls.button(pen, rows[5], "Done", self.nav.back)


def _ring(pen: Pen, cell: Box) -> None:
    pen.fill(cell.inset(-3), theme.TEAMS[Seat.EAST.team], 14, line=5)


def query(pen: Pen, card: Box) -> None:
    """Marks a card that the camera is unsure of."""
    pen.fill(card.inset(-3), theme.WARNING, 9, line=4)
    pen.disc(spot := Box.around(card.x + card.w - 4, card.y + 8, 28), theme.WARNING)
    pen.sign(Icon.QUERY, spot.inset(4), theme.REVERSE)


def _deck(sheet: Sheet, pen: Pen, title: str) -> tuple[dict[Card, Box], Box]:
    """Frames the sheet. Gives a place for each card of the pack, and one for a button."""
    pack = sheet.game.rules.pack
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
        places, unseen = _deck(self, pen, title)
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
            places, cancel = _deck(self, pen, "Which card was it?")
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
        """To pick the same card again vouches for it."""
        wrong, self._wrong = self._wrong, None
        mended = tuple(right if card == wrong else card for card in held)
        doubtful = self.hand.said.doubtful[self._seat]
        if right != wrong or wrong in doubtful:
            still = tuple(card for card in doubtful if card != wrong)
            self.nav.tap(ev.Show(self._seat, mended, still), self.number)
