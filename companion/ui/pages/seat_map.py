"""The table from above, with a plate for each seat."""

from companion.euchre.seats import Seat
from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen


def plates(pen: Pen, box: Box) -> dict[Seat, Box]:
    top = box.inset(box.w * 0.14, 34)
    pen.fill(top, theme.BLACK.faded(0.18), 90)
    pen.fill(top, theme.ACCENT.faded(0.55), 90, line=2)
    w = min(box.w / 2 - 8, 250)
    places = {
        Seat.NORTH: box.top(72)[0].middle(w + 40, 72),
        Seat.EAST: box.right(w)[0].middle(w, 72),
        Seat.SOUTH: box.bottom(72)[0].middle(w + 40, 72),
        Seat.WEST: box.left(w)[0].middle(w, 72),
    }
    for seat, place in places.items():
        pen.fill(place, theme.PANEL, 16)
        pen.fill(place, theme.TEAMS[seat.team], 16, line=2)
    return places


def label(pen: Pen, box: Box, seat: Seat, name: str, note: str) -> None:
    upper, lower = box.inset(12, 8).moved(2, 0).top(34, 0)
    pen.text(name, upper, 26, theme.TEAMS[seat.team], align="left")
    pen.text(note, lower, 16, theme.FAINT, theme.Font.BODY, "left")
