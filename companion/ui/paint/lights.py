"""The scoring wheels and the trump die, as the screen draws them."""

import math

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side
from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Emblem, Icon, arc
from companion.ui.paint.theme import Colour, Font

_MOST_DOTS = 21
_CASE = Colour.of(0x07160F)


def wheel(pen: Pen, box: Box, game: Game, side: Side) -> Box:
    """Draws a side's score inside a dot for each point of the game, and gives where it lies."""
    box, colour, points = box.fitting(1), theme.side(game, side), game.score[side]
    pen.disc(box.inset(-6).moved(0, 3), theme.BLACK.faded(0.45, 0.2), blur=12)
    pen.disc(box, theme.PANEL)
    pen.disc(box, colour, line=2)
    if target := game.rules.target:
        _progress(pen, box, points, target, colour)
    number = str(points).replace("-", "\u2212")
    face = box.middle(box.w * 0.6, box.w * 0.46).moved(0, -box.w * 0.02)
    written = pen.text(number, face, face.h, colour, Font.DISPLAY)
    # From across the table, only a line under it tells a 6 from a 9.
    under = Box.around(box.centre[0], written.y + written.h, box.w * 0.24, max(2, box.w * 0.035))
    pen.fill(under, colour, 0)
    if any(hand.points[side] for hand in (*game.undecided, *game.guesses)):
        query(pen, Box.around(box.x + box.w * 0.88, box.y + box.w * 0.12, max(22, box.w * 0.26)))
    elif not game.reached_end and _in_the_barn(game, side):
        _barn(pen, box)
    return box


def _progress(pen: Pen, box: Box, points: int, target: int, colour: Colour) -> None:
    """A point that is still to be won is hollow. A long game has a band in place of the dots."""
    (x, y), reach = box.centre, box.w * 0.395
    if target > _MOST_DOTS:
        pen.line(arc(x, y, reach), theme.FAINT.faded(0.4), 1.5)
        if points > 0:
            pen.line(arc(x, y, reach, -90, 360 * min(1, points / target) - 90), colour, box.w * 0.08)
        return
    for point in range(target):
        turn = math.tau * (point + 0.5) / target
        dot = Box.around(
            x + reach * math.sin(turn), y - reach * math.cos(turn), box.w * min(0.12, 2 / target)
        )
        if point < points:
            pen.sign(Emblem.DOT, dot, colour)
        else:
            pen.sign(Icon.RING, dot, theme.FAINT.faded(0.6))


def _in_the_barn(game: Game, side: Side) -> bool:
    """Tells whether one more point would win."""
    score = game.score + Score.to(side, 1)
    return game.rules.is_won(score) and game.seating.leader(score) is side


def _barn(pen: Pen, wheel: Box) -> None:
    roomy = wheel.w > 104
    tag = wheel.bottom(24)[0].middle(112, 24) if roomy else Box(wheel.x + wheel.w - 18, wheel.y, 26, 24)
    pen.fill(tag, theme.CLARET, 8)
    sign, said = tag.inset(4, 3).left(18, 3)
    pen.sign(Emblem.BARN, sign, theme.WHITE)
    pen.text("In the barn" * roomy, said, 16, theme.WHITE)


def query(pen: Pen, spot: Box) -> None:
    """Draws the mark of something that the app is not sure of."""
    pen.disc(spot, theme.WARNING)
    pen.sign(Icon.QUERY, spot.inset(spot.w * 0.16), theme.REVERSE)


def die(pen: Pen, box: Box, hand: Hand) -> None:
    """Draws trump, with a bar on the maker's side that is long for a lone hand.

    A trump that only the cards suggest has no case: it lies in a dotted ring, with a question mark.
    """
    box = box.fitting(1)
    if not hand.trump:  # It is flat and faint, so that nobody takes it for the place to call.
        pen.disc(box.inset(box.w * 0.06), theme.FAINT.faded(0.3), line=1.5)
        pen.text("Trump?" * (box.w > 62), box.inset(box.w * 0.1), box.w * 0.17, theme.FAINT, Font.DISPLAY)
        return
    if hand.trump_inferred:
        for start in range(0, 360, 30):
            pen.line(arc(*box.centre, box.w * 0.47, start, start + 15), theme.TEXT, max(2, box.w * 0.025))
    else:
        pen.shadow(box, box.w * 0.14)
        pen.fill(box, _CASE, box.w * 0.14)
        pen.fill(box, theme.ACCENT.faded(0.8), box.w * 0.14, line=1.5)
    pen.disc(box.inset(box.w * 0.115), theme.CARD)
    pen.sign(hand.trump, box.inset(box.w * 0.24))
    if hand.trump_inferred:
        query(pen, Box.around(box.x + box.w * 0.85, box.y + box.w * 0.15, max(22, box.w * 0.3)))
    if call := hand.call:
        colour = theme.side(hand, call.maker).dark  # The case is dark in both themes.
        with pen.turned(quarters(call.maker), box):
            bar = box.inset(box.w * (0.14 if call.alone else 0.33), box.w * 0.03).bottom(box.w * 0.065)[0]
            pen.fill(bar, Colour(colour, colour))


def quarters(seat: Seat) -> int:
    """Gives the clockwise quarter turns that make a thing face this seat."""
    return Seat.SOUTH.clockwise().index(seat)
