"""Playing cards, drawn to be read from either end and from a meter away."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.euchre.cards import NO_TRUMP, Card, Suit, Trump
from companion.euchre.hand import Hand
from companion.euchre.rules import Rules
from companion.ui.paint import controls, faces, marks, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen, Writing
from companion.ui.paint.shapes import Emblem
from companion.ui.paint.theme import Font

ASPECT = 0.72
_PICTURED = 54
"""The least width of a card that shows its pips or its figure."""
SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
"""As a row of keys has them, with no two of a color side by side."""


def card(pen: Pen, box: Box, face: Card | None, trump: Trump | None = None, *, winning: bool = False) -> Box:
    """Draws a card, face down if it is None, and gives where it lies.

    A small one shows only its index. The left bower and the Benny bear the sign of trump.
    """
    box = box.fitting(ASPECT)
    side = box.w
    pen.shadow(box, side * 0.1)
    if winning:
        pen.fill(box.inset(-5), theme.ACCENT, side * 0.1 + 5, line=3)
    _stock(pen, box, face, side * 0.1)
    if face is None:
        return box
    with _named(pen, box, face):
        if side < _PICTURED:
            rank, sign = box.inset(1, box.h * 0.04).top(box.h * 0.46, 0)
            pen.text(_label(face), rank, side * 0.62, pen.appearance.ink(face.suit), Font.DISPLAY)
            pen.sign(face.suit or Emblem.CAP, sign.inset(box.h * 0.03), pen.appearance.ink(face.suit))
        else:
            _picture(pen, box, face)
        if _seal(pen, box, face, trump) and face.suit and side >= _PICTURED:
            ribbon = box.middle(box.w, max(18, side * 0.2))
            pen.fill(ribbon, theme.GOLD, 0)
            pen.text("Left bower" if side > 76 else "Left", ribbon.inset(2, 0), side * 0.16, theme.CARD_INK)
    return box


def chip(
    pen: Pen,
    box: Box,
    face: Card | None,
    action: Action | None = None,
    name: str = "",
    trump: Trump | None = None,
) -> None:
    """Draws a card's corner, for a place that is wider than it is tall. With an action it is a button."""
    _stock(pen, box, face, 8)
    if face is None:
        return
    if action:
        pen.target(name or face.name, box, action)
    side, ink = min(box.h * 0.56, box.w * 0.36), pen.appearance.ink(face.suit)
    label = face.name if not face.rank and box.w > 3 * box.h else _label(face)
    sign, rank = box.middle(side * (2.4 if len(label) < 3 else 4.6), side * 1.2).right(side * 0.92, 1)
    with _named(pen, box, face):
        pen.text(label, rank, side * 1.1, ink, Font.DISPLAY)
        pen.sign(face.suit or Emblem.CAP, sign, ink)
        _seal(pen, box, face, trump)


def place(pen: Pen, box: Box, colour: theme.Colour | None = None) -> None:
    """Outlines where a card will lie."""
    box = box.fitting(ASPECT)
    pen.fill(box, theme.WELL, box.w * 0.1)
    pen.fill(box, colour or theme.TEXT.faded(0.2, 0.4), box.w * 0.1, line=3 if colour else 1.5)


def _stock(pen: Pen, box: Box, face: Card | None, corner: float) -> None:
    pen.fill(box, theme.CARD, corner)
    pen.fill(box, theme.OUTLINE, corner, line=1)
    if face is None:
        side = min(box.w, box.h)
        pen.fill(box.inset(side * 0.07), theme.CLARET, corner / 2)
        pen.fill(box.inset(side * 0.13), theme.WHITE.faded(0.5), corner / 2, line=1)
        pen.text("?", box.inset(side * 0.1), side * 0.6, theme.WHITE, Font.DISPLAY)


def _picture(pen: Pen, box: Box, face: Card) -> None:
    side, ink = box.w, pen.appearance.ink(face.suit)
    wide = side * (0.66 if face.rank in faces.COURTS else 0.42)
    pen.marks.append(marks.CardArt(box.middle(wide, wide * faces.H / faces.W), ink, face))
    for degrees in (0, 180):
        with pen.tilted(degrees, *box.centre):
            index = Box(box.x + side * 0.03, box.y + side * 0.03, side * 0.4, side * 0.34)
            taken = pen.text(_label(face), index, side * 0.34, ink, Font.DISPLAY, "left")
            sign = Box(box.x + side * 0.035, taken.y + taken.h, side * 0.19, side * 0.19)
            pen.sign(face.suit or Emblem.CAP, sign, ink)


def _seal(pen: Pen, box: Box, face: Card, trump: Trump | None) -> bool:
    """Puts a gold seal on a card that is a trump against its printed suit, and tells whether it is one."""
    if not isinstance(trump, Suit) or face.suit_under(trump) is face.suit:
        return False
    side = min(box.w, box.h)
    seal = Box.around(box.x + box.w - side * 0.13, box.y + side * 0.13, max(16, side * 0.36))
    pen.disc(seal, theme.GOLD)
    pen.disc(seal, theme.CARD_INK, line=1)
    pen.sign(trump, seal.inset(seal.w * 0.19))
    return True


def _label(face: Card) -> str:
    return face.rank.label if face.rank else "B"


@contextmanager
def _named(pen: Pen, box: Box, face: Card) -> Iterator[None]:
    """What is written inside reads as the card's name."""
    first = len(pen.written)
    yield
    pen.written[first:] = [Writing(face.name, pen.placed(box), any(each.cut for each in pen.written[first:]))]


def trumps(rules: Rules) -> list[Trump]:
    """Gives what may be called, in the order of a row of keys."""
    return [each for each in (*SUITS, NO_TRUMP) if each in rules.trumps]


def suit_key(pen: Pen, box: Box, suit: Trump, name: str, action: Action, *, lit: bool = False) -> None:
    controls.key(pen, box, name, action, controls.Style(theme.GOLD if lit else theme.CARD, theme.CARD_INK))
    if lit:
        pen.fill(box.inset(2), theme.CARD_INK, 10, line=2.5)
    pen.sign(suit, box.middle(min(box.w, box.h) * 0.68))


def trump_tile(pen: Pen, box: Box, hand: Hand) -> None:
    """Draws a hand's trump, if it has one, as a list shows it."""
    if hand.trump:
        pen.fill(box := box.fitting(1), theme.CARD, 8)
        pen.fill(box, theme.OUTLINE, 8, line=1)
        pen.sign(hand.trump, box.inset(5))


def fan(pen: Pen, box: Box, hand: list[Card], spread: float = 13) -> None:
    """Draws cards as an ornament."""
    held = Box.around(box.centre[0], box.y + box.h * 0.44, box.h * 0.82 * ASPECT, box.h * 0.82)
    first = len(pen.written)
    for place, face in enumerate(hand):
        with pen.tilted((place - (len(hand) - 1) / 2) * spread, box.centre[0], box.y + box.h * 1.7):
            card(pen, held, face)
    del pen.written[first:]
