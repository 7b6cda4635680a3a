"""The table from above, with a plate for each seat."""

from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen

_FOUR = Rules()


def plates(pen: Pen, box: Box, rules: Rules = _FOUR) -> dict[Seat, Box]:
    """Draws the table and the plates, and gives where each lies. An empty seat has only a faint one."""
    top = box.inset(box.w * 0.14, 34)
    pen.fill(top, theme.WELL, 90)
    pen.fill(top, theme.ACCENT.faded(0.55), 90, line=2)
    w, h = min(box.w / 2 - 4, 250), min(72, box.h / 3 - 4)
    places = {
        Seat.NORTH: box.top(h)[0].middle(w + 40, h),
        Seat.EAST: box.right(w)[0].middle(w, h),
        Seat.SOUTH: box.bottom(h)[0].middle(w + 40, h),
        Seat.WEST: box.left(w)[0].middle(w, h),
    }
    for seat, place in places.items():
        empty = seat in rules.empty
        pen.fill(place, theme.FELT if empty else theme.PANEL, 16)
        pen.fill(place, theme.side(rules, seat).faded(0.35 if empty else 1), 16, line=2)
    return places


def label(pen: Pen, box: Box, seat: Seat, name: str, note: str, rules: Rules = _FOUR) -> None:
    upper, lower = box.inset(5, 6).moved(5, 0).top(box.h * 0.48, 0)
    pen.text(name, upper, 26, theme.side(rules, seat), align="left")
    pen.text(note, lower, 16, theme.FAINT, theme.Font.BODY, "left")
