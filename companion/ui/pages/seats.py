"""Each player's own edge of the table screen: who they are, the score, and what they may say."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.pages.corrections import CallSheet
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Colour, Font


def edge(page: Page, pen: Pen, box: Box, seat: Seat) -> None:
    """Drawn upright. It is lit while it is this seat's turn."""
    game, hand, colour = page.game, page.game.hand, theme.TEAMS[seat.team]
    lit = page.nav.following and hand.turn is seat
    pen.fill(box, colour if lit else theme.PANEL, 16)
    pen.fill(box, colour.faded(0.35 if seat in hand.out else 1), 16, line=2)
    ink = theme.REVERSE if lit else theme.FAINT if seat in hand.out else theme.TEXT
    keys, plate = box.inset(7).right(256 if game.rules.no_trump and not hand.call else 216, 6)
    if seat is hand.dealer:
        puck, plate = plate.left(34, 2)
        dealers_puck(pen, puck)
    name, score = plate.inset(5, 0).top(28, 0)
    pen.text(game.name(seat), name, 25, ink if lit else colour, align="left")
    pen.text(f"Us {game.score[seat.team]}  Them {game.score[seat.team.other]}", score, 20, ink, align="left")
    if hand.call:
        _in_play(page, pen, keys, seat, hand.call, ink)
    elif not hand.over:
        trumps = cards.trumps(game.rules)
        for cell, suit in zip(keys.columns(len(trumps), 4), trumps, strict=True):
            call = partial(page.nav.tap, ev.Call(seat, suit))
            upcard = hand.upcard is not None and hand.upcard.suit is suit
            cards.suit_key(pen, cell, suit, f"{seat.name.title()} calls {words.suit(suit)}", call, lit=upcard)


def dealers_puck(pen: Pen, box: Box) -> None:
    box = box.fitting(1)
    pen.disc(box, theme.CARD_INK)
    pen.disc(box.inset(1.5), theme.CARD)
    pen.disc(box.inset(4), theme.CLARET, line=1.2)
    pen.text("D", box, box.w * 0.56, theme.CLARET, Font.DISPLAY)


def _in_play(page: Page, pen: Pen, box: Box, seat: Seat, call: ev.Call, ink: Colour) -> None:
    hand = page.game.hand
    trump, box = box.right(50, 8)
    cards.suit_key(pen, trump, call.trump, "Change the call", page.opens(CallSheet, hand.number))
    # A loner may be declared, or challenged, until a trick has been taken.
    early = not hand.winners and not hand.over
    if early and seat is call.maker and not call.alone:
        alone = partial(page.nav.tap, ev.Call(seat, call.trump, alone=True), hand.number)
        key, box = box.right(88, 8)
        controls.button(pen, key, "Go alone", alone, size=17)
    elif early and hand.may_challenge(seat) and not hand.challenger:
        key, box = box.right(94, 8)
        controls.button(
            pen, key, "Challenge", partial(page.nav.tap, ev.Challenge(seat), hand.number), size=17
        )
    role = _role(hand, seat, page.nav.following)
    if box.w < 100 or page.nav.poor_sight or not (page.nav.watching or hand.winners):
        pen.text(role, box, 21, ink, align="right", wrap=True)
    elif role:
        upper, lower = box.top(28, 0)
        pen.text(role, upper, 21, ink, align="right")
        pen.text(words.count(hand.taken(seat.team), "trick"), lower, 20, ink, align="right")
    else:
        pen.text(words.count(hand.taken(seat.team), "trick"), box, 21, ink, align="right")


def _role(hand: Hand, seat: Seat, watching: bool) -> str:
    if seat in hand.out:
        return "Sits out"
    if hand.call and seat is hand.call.maker:
        return "Alone" if hand.call.alone else "Maker"
    if seat is hand.challenger:
        return "Challenger"
    if seat is hand.turn and not hand.tricks:
        return "Leads"
    return "Your turn" if watching and seat is hand.turn else ""
