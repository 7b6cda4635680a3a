"""Each player's own edge of the table screen: who they are, the score, and what they may say."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.cards import Trump
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.pages.corrections import CallSheet
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Colour, Font

_GAP = 3


def edge(page: Page, pen: Pen, box: Box, seat: Seat) -> None:
    """Draws it upright. It is lit while it is this seat's turn."""
    hand, colour = page.game.hand, theme.side(page.game, seat)
    lit = page.nav.following and hand.turn is seat
    pen.fill(box, colour if lit else theme.PANEL, 16)
    pen.fill(box, colour.faded(0.35 if seat in hand.out else 1), 16, line=2)
    ink = theme.REVERSE if lit else theme.FAINT if seat in hand.out else theme.TEXT
    trumps, inner = cards.trumps(hand.rules), box.inset(4 if pen.small else 7)
    keys, plate = inner.right(len(trumps) * (inner.h + _GAP) - _GAP, 4)
    places = dict(zip(trumps, keys.columns(len(trumps), _GAP), strict=True))
    _plate(pen, plate.inset(2, 0).moved(2, 0), page.game, seat, ink if lit else colour, ink)
    if hand.over:
        return
    if hand.call and seat is hand.call.maker and hand.seating.partnered and not (hand.loner or hand.winners):
        _offer_alone(page, pen, keys, places[hand.call.trump], hand.call)
    elif hand.trump and (hand.call or hand.winners):
        _in_play(page, pen, keys, seat, hand.trump, ink)
    else:
        likeliest = hand.trump or (hand.upcard and hand.upcard.suit)
        for suit, cell in places.items():
            call, name = partial(page.nav.tap, ev.Call(seat, suit)), f"{seat.name.title()} calls {suit.word}"
            cards.suit_key(pen, cell, suit, name, call, lit=suit is likeliest)


def dealers_puck(pen: Pen, box: Box) -> None:
    box = box.fitting(1)
    pen.disc(box, theme.CARD_INK)
    pen.disc(box.inset(1.5), theme.CARD)
    pen.disc(box.inset(box.w * 0.1), theme.CLARET, line=1.2)
    pen.text("D", box.middle(box.w * 0.64), box.w * 0.56, theme.CLARET, Font.DISPLAY)


def _plate(pen: Pen, box: Box, game: Game, seat: Seat, colour: Colour, ink: Colour) -> None:
    name, score = box.top(box.h * 0.55, 0)
    if seat is game.hand.dealer:
        puck, name = name.left(name.h, 4)
        dealers_puck(pen, puck)
    pen.text(game.name(seat), name, 25, colour, align="left")
    own = game.seating.side_of(seat)
    ours, (theirs, *third) = (
        game.score[own],
        (game.score[each] for each in game.seating.sides if each is not own),
    )
    us, them = ("Us", "Them") if game.seating.partnered else ("Me", "You")
    said = f"{us} {ours}  {them} {theirs}"
    if third or pen.fit(said, score._replace(h=14), 14).cut:
        said = words.count(ours, "point")
    pen.text(said, score, 21, ink, align="left")


def _offer_alone(page: Page, pen: Pen, keys: Box, called: Box, call: ev.Call) -> None:
    """The suit's key stays where it was tapped, so that a second finger there cannot send anyone alone."""
    _trump_key(page, pen, called, call.trump)
    wide = 2 * called.w + _GAP
    x = called.x - _GAP - wide if called.x - keys.x > wide else called.x + called.w + _GAP
    alone = partial(page.nav.tap, ev.Call(call.maker, call.trump, alone=True), page.game.hand.number)
    controls.button(pen, called._replace(x=x, w=wide), "Go alone", alone, size=19)


def _in_play(page: Page, pen: Pen, box: Box, seat: Seat, trump: Trump, ink: Colour) -> None:
    hand = page.game.hand
    key, box = box.right(box.h, 8)
    _trump_key(page, pen, key, trump)
    if hand.may_challenge(seat) and not (hand.challenger or hand.winners):
        key, box = box.right(94, 4)
        challenge = partial(page.nav.tap, ev.Challenge(seat), hand.number)
        controls.button(pen, key, "Challenge", challenge, size=17)
    counted = box.w > 100 and not page.nav.poor_sight and (page.nav.watching or hand.winners)
    lines = list(
        filter(None, (_role(hand, seat, page.nav.following), _tricks(hand, seat) if counted else ""))
    )
    for line, row in zip(lines, box.rows(len(lines) or 1, 0), strict=False):
        pen.text(line, row, 21, ink, align="right")


def _trump_key(page: Page, pen: Pen, box: Box, trump: Trump) -> None:
    hand = page.game.hand
    cards.suit_key(pen, box, trump, "Change the call", page.opens(CallSheet, hand.number))
    if hand.trump_inferred:
        lights.query(pen, Box.around(box.x + 5, box.y + 8, 22))


def _tricks(hand: Hand, seat: Seat) -> str:
    """A trick whose taker was not seen may be anyone's."""
    allies = hand.contract.allies(seat) if hand.contract and hand.call else hand.seating.side_of(seat)
    taken, unknown = hand.taken(allies), hand.winners.count(None)
    return f"{taken} to {taken + unknown} tricks" if unknown else words.count(taken, "trick")


def _role(hand: Hand, seat: Seat, following: bool) -> str:
    if seat in hand.out:
        return "Sits out"
    if seat is hand.loner:
        return "Alone"
    if seat is hand.challenger:
        return "Challenger"
    if seat is hand.turn and (following or not hand.tricks):
        return "Your turn" if hand.tricks else "Leads"
    return "Called it" if hand.call and seat is hand.call.maker else ""
