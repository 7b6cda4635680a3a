"""The scoring wheels and the trump die, as they stand on the table."""

import math
from collections.abc import Sequence

from companion.device.firmware import picture, state
from companion.device.mock import RGB, Pixels
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat, Team
from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Colour, Font

_RING = 16
_CASE = Colour.of(0x07160F)


def ring(game: Game, team: Team, mock: Pixels | None) -> Sequence[RGB]:
    """The mock's own pixels, or else what the firmware would draw for this score."""
    if mock:
        return mock.ns if team is Team.NS else mock.ew
    shown = state.State({})
    shown.ns, shown.ew, shown.target = game.score.ns, game.score.ew, game.rules.target
    return [(code >> 16, code >> 8 & 255, code & 255) for code in picture.still(shown, _RING, 0).wheels[team]]


def wheel(pen: Pen, box: Box, pixels: Sequence[RGB], number: str, colour: Colour) -> None:
    box = box.fitting(1)
    pen.disc(box.inset(-6).moved(0, 3), theme.BLACK.faded(0.45), blur=12)
    pen.disc(box, _CASE)
    pen.disc(box, theme.ACCENT.faded(0.8), line=1.5)
    pen.disc(box.inset(box.w * 0.19), theme.PANEL)
    x, y = box.centre
    for place, pixel in enumerate(pixels):
        turn, reach = math.tau * place / len(pixels), box.w * 0.4
        _led(pen, Box.around(x + reach * math.sin(turn), y - reach * math.cos(turn), box.w * 0.095), pixel)
    size = 0.5 if len(number) < 3 and number.isdigit() else 0.36
    pen.text(number, box.middle(box.w * 0.58), box.w * size, colour, Font.DISPLAY)


def matrix(pen: Pen, box: Box, rows: Sequence[Sequence[RGB]]) -> None:
    """The die as the board lights it."""
    box = box.fitting(1)
    _case(pen, box)
    cells = box.inset(box.w * 0.07).grid(8, 8, box.w * 0.012)
    for cell, pixel in zip(cells, (pixel for row in rows for pixel in row), strict=True):
        pen.fill(cell, _glow(pixel), cell.w * 0.25)


def die(pen: Pen, box: Box, hand: Hand) -> None:
    """Trump, with a bar on the maker's side: a long one for a lone hand."""
    box = box.fitting(1)
    if not hand.call:  # Flat and faint, so that nobody takes it for the place to call.
        pen.disc(box.inset(box.w * 0.06), theme.FAINT.faded(0.22), line=1.5)
        pen.text("Trump?", box.inset(box.w * 0.12), box.w * 0.17, theme.FAINT, Font.DISPLAY)
        return
    _case(pen, box)
    maker = hand.call.maker
    pen.disc(box.inset(box.w * 0.115), theme.CARD)
    pen.sign(hand.call.trump, box.inset(box.w * 0.24))
    with pen.turned(quarters(maker), box):
        bar = box.inset(box.w * (0.14 if hand.call.alone else 0.33), box.w * 0.03).bottom(box.w * 0.065)[0]
        pen.fill(bar, theme.TEAMS[maker.team])


def quarters(seat: Seat) -> int:
    """The clockwise quarter turns that make a thing face this seat."""
    return Seat.SOUTH.clockwise().index(seat)


def _case(pen: Pen, box: Box) -> None:
    pen.shadow(box, box.w * 0.14)
    pen.fill(box, _CASE, box.w * 0.14)
    pen.fill(box, theme.ACCENT.faded(0.8), box.w * 0.14, line=1.5)


def _led(pen: Pen, box: Box, pixel: RGB) -> None:
    if max(pixel) > 100:
        pen.disc(box.inset(-box.w * 0.6), _glow(pixel).faded(0.6), blur=box.w)
    pen.disc(box, _glow(pixel))


def _glow(pixel: RGB) -> Colour:
    """An unlit light is still there to see, and a lit one looks paler than its colour."""
    if not any(pixel):
        return Colour.of(0x1A2E26)
    red, green, blue = (0.12 + 0.88 * (level / 255) ** 0.7 for level in pixel)
    return Colour((red, green, blue, 1), (red, green, blue, 1))
