"""Playing cards, drawn to be read from either end and from a metre away."""

from companion.euchre.cards import NO_TRUMP, Card, Suit, Trump
from companion.euchre.rules import Rules
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen, Writing
from companion.ui.paint.shapes import Emblem
from companion.ui.paint.theme import Font

ASPECT = 0.72
SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
"""As a row of keys has them, with no two of a colour side by side."""


def card(pen: Pen, box: Box, face: Card | None, trump: Trump | None = None, *, winning: bool = False) -> Box:
    """Face down if it is None. The left bower and the Benny bear a sign of trump. Gives where it lies."""
    box = box.fitting(ASPECT)
    corner, side = box.w * 0.1, box.w
    pen.shadow(box, corner)
    if winning:
        pen.fill(box.inset(-5), theme.BRASS, corner + 5, line=3)
    pen.fill(box, theme.CREAM, corner)
    if face is None:
        pen.fill(box.inset(side * 0.07), theme.CLARET, corner / 2)
        pen.fill(box.inset(side * 0.13), theme.CREAM.faded(0.5), corner / 2, line=1)
        pen.text("?", box, side * 0.6, font=Font.DISPLAY)
        return box
    written = len(pen.written)
    pen.sign(face.suit or Emblem.CAP, box.middle(side * (0.46 if face.suit else 0.62)), _ink(pen, face))
    index = Box(box.x + side * 0.07, box.y + side * 0.02, side * 0.6, side * 0.42)
    for degrees in (0, 180):
        with pen.tilted(degrees, *box.centre):
            pen.text(
                face.rank.label if face.rank else "B",
                index,
                side * 0.4,
                _ink(pen, face),
                Font.DISPLAY,
                "left",
            )
            if isinstance(trump, Suit) and face.suit_under(trump) is not face.suit:
                pen.sign(trump, Box(box.x + side * 0.68, box.y + side * 0.1, side * 0.22, side * 0.22))
    pen.written[written:] = [Writing(face.name, pen.placed(box), False)]
    return box


def place(pen: Pen, box: Box, colour: theme.Colour | None = None) -> None:
    """Where a card will lie."""
    box = box.fitting(ASPECT)
    pen.fill(box, theme.BLACK.faded(0.12), box.w * 0.1)
    pen.fill(box, colour or theme.CREAM.faded(0.14), box.w * 0.1, line=3 if colour else 1.5)


def chip(pen: Pen, box: Box, face: Card, action: Action | None = None, name: str = "") -> None:
    """A card where there is room for only its index."""
    if action:
        controls.key(pen, box, name or face.name, action, controls.MAIN)
    else:
        pen.fill(box, theme.CREAM, 8)
    side = min(box.h * 0.56, box.w * 0.35)
    label = face.rank.label if face.rank else face.name if box.w > 3 * box.h else "B"
    sign, rank = box.middle(side * (2.3 if len(label) < 3 else 4.6), side).right(side, side * 0.08)
    pen.text(label, rank, side * 1.1, _ink(pen, face), Font.DISPLAY)
    pen.written[-1] = Writing(face.name, pen.placed(box), False)
    pen.sign(face.suit or Emblem.CAP, sign, _ink(pen, face))


def _ink(pen: Pen, face: Card) -> theme.Colour:
    return pen.suits[face.suit] if face.suit else theme.BENNY


def trumps(rules: Rules) -> list[Trump]:
    """In the order of a row of keys."""
    return [each for each in (*SUITS, NO_TRUMP) if each in rules.trumps]


def suit_key(pen: Pen, box: Box, suit: Trump, name: str, action: Action, *, lit: bool = False) -> None:
    controls.key(pen, box, name, action, controls.Style(theme.BRASS, theme.INK) if lit else controls.MAIN)
    pen.sign(suit, box.middle(min(box.w, box.h) * 0.68))


def fan(pen: Pen, box: Box, faces: list[Card], spread: float = 13) -> None:
    held = Box.around(box.centre[0], box.y + box.h * 0.44, box.h * 0.82 * ASPECT, box.h * 0.82)
    for place, face in enumerate(faces):
        with pen.tilted((place - (len(faces) - 1) / 2) * spread, box.centre[0], box.y + box.h * 1.7):
            card(pen, held, face)
