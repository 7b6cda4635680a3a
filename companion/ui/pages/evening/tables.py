"""A round's tables, drawn with their players, their scores and the codes for their phones."""

from companion.euchre.rules import Rules
from companion.euchre.seats import Seat, Side
from companion.evening.evening import Evening, Place
from companion.records.evening_log import GameResult
from companion.ui.pages import seat_map
from companion.ui.pages.evening import words
from companion.ui.pages.phone import draw_code
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.theme import Font

GAP = 6


def room_for(pen: Pen, box: Box, *, codes: bool) -> tuple[int, int]:
    """Counts the tables that can be read in a box: across, and down."""
    wide, high = (320, 128) if codes else (166 * pen.appearance.growth, 104 * pen.appearance.growth)
    return max(1, int((box.w + GAP) // (wide + GAP))), max(1, int((box.h + GAP) // (high + GAP)))


def card(pen: Pen, box: Box, evening: Evening, place: Place, action: Action | None, link: str | None) -> None:
    """Draws one of several tables. Until it has a score, it shows any `link` as a code to scan."""
    title, result = f"Table {place.table + 1}", evening.result(place)
    if action:
        controls.key(pen, box, title, action, controls.QUIET)
    else:
        pen.fill(box, theme.PANEL)
    box = box.inset(10, 5)
    if link and not result:
        code, box = box.right(min(box.h, box.w * 0.42), 6)
        draw_code(pen, code.fitting(1), link)
    top, box = box.top(min(32, box.h / 4), 0)
    taken = pen.text(title, top, 20, theme.ACCENT, Font.DISPLAY, "left")
    note = "Check" if place in evening.disputes else "" if place.table else "Tablet"
    ink = theme.WARNING if place in evening.disputes else theme.FAINT
    pen.text(note, top.left(taken.w)[1], 15, ink, Font.BODY, "right")
    teams, rules = words.teams(words.names(evening), evening.sitting(place)), evening.start(place).rules
    for row, (side, team) in zip(box.rows(len(teams), 2), teams.items(), strict=True):
        if result:
            points, row = row.right(44, 2)
            _points(pen, points.middle(44, 38), result, side, rules)
        pen.text(team, row, 24, theme.side(rules, side), align="left", wrap=True)


def alone(pen: Pen, box: Box, evening: Evening, place: Place, action: Action | None) -> None:
    """Draws a round's only table from above, with each player in their chair."""
    called, players, result = words.names(evening), evening.sitting(place), evening.result(place)
    rules = evening.start(place).rules
    substitutes, plates = words.substitutes(evening, place), seat_map.plates(pen, box, rules)
    for seat, player in zip(Seat, players, strict=False):
        side = rules.seating.side_of(seat)
        points, plate = plates[seat].right(60 if result else 0, 0)
        note = f"then {substitutes[seat]}" if seat in substitutes else ""
        lower, name = plate.inset(12, 3).bottom(20 if note else 0, 0)
        pen.text(called.get(player, player.name), name, 28, theme.side(rules, side), wrap=True)
        pen.text(note, lower, 16, theme.FAINT, Font.BODY)
        if result:
            _points(pen, points.middle(44, 40), result, side, rules)
    if action:
        pen.target("Table 1", box, action)


def _points(pen: Pen, box: Box, result: GameResult, side: Side, rules: Rules) -> None:
    won = rules.seating.leader(result.score) is side
    if won:
        pen.fill(box, theme.side(rules, side), 8)
    ink = theme.REVERSE if won else theme.side(rules, side)
    pen.text(str(result.score[side]), box, min(26, box.h), ink, Font.DISPLAY)
