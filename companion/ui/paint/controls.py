"""Buttons, panels and switches."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Colour, Font

T = TypeVar("T")


class Style(NamedTuple):
    face: Colour
    ink: Colour


PLAIN = Style(theme.RAISED, theme.CREAM)
MAIN = Style(theme.CREAM, theme.INK)
GRAVE = Style(theme.CLARET, theme.WHITE)
QUIET = Style(theme.PANEL, theme.CREAM)
IDLE = Style(theme.BLACK.faded(0.16), theme.SAGE.faded(0.45))
TEAMS = {team: Style(colour, theme.INK) for team, colour in theme.TEAMS.items()}


class Choice(NamedTuple):
    """A button that has yet to be placed."""

    label: str
    action: Action | None
    style: Style = PLAIN
    note: str = ""


def panel(pen: Pen, box: Box, radius: float = 16) -> None:
    pen.fill(box, theme.PANEL, radius)
    pen.fill(box, theme.BRASS.faded(0.3), radius, line=1)


def key(pen: Pen, box: Box, name: str, action: Action | None, style: Style = PLAIN) -> Colour:
    """A button with nothing on it yet. With no action it is idle. Gives the colour to write on it in."""
    if action is None:
        pen.fill(box, IDLE.face)
        return IDLE.ink
    pen.fill(box.moved(0, 2), theme.BLACK.faded(0.35))
    pen.fill(box, style.face)
    pen.fill(box, theme.WHITE.faded(0.13), line=1)
    pen.target(name, box, action)
    return style.ink


def button(
    pen: Pen,
    box: Box,
    label: str,
    action: Action | None,
    style: Style = PLAIN,
    note: str = "",
    size: float = 20,
) -> None:
    ink, inner = key(pen, box, label, action, style), box.inset(8, 2)
    if note:
        upper, lower = inner.middle(inner.w, size + 24).top(size + 5, 0)
        pen.text(label, upper, size, ink)
        pen.text(note, lower, 16, ink, Font.BODY)
    else:
        pen.text(label, inner, size, ink, wrap=True)


def buttons(pen: Pen, boxes: list[Box], choices: list[Choice], size: float = 20) -> None:
    for box, choice in zip(boxes, choices, strict=False):
        button(pen, box, *choice, size=size)


def icon_button(
    pen: Pen, box: Box, icon: Icon, name: str, action: Action | None, style: Style = PLAIN
) -> None:
    pen.sign(icon, box.middle(24), key(pen, box, name, action, style))


def tool(pen: Pen, box: Box, icon: Icon, label: str, action: Action | None, style: Style = QUIET) -> None:
    """An icon over its word."""
    ink = key(pen, box, label, action, style)
    upper, lower = box.middle(box.w - 6, 48).top(26, 2)
    pen.sign(icon, upper, ink)
    pen.text(label, lower, 15 if box.w < 100 else 17, ink)


def choose(
    pen: Pen,
    box: Box,
    labels: Mapping[T, str],
    chosen: T | None,
    pick: Callable[[T], object],
    size: float = 18,
    about: str = "",
) -> None:
    """A row of buttons of which one is lit. What it is `about` tells them from those of another row."""
    for cell, (value, label) in zip(box.columns(len(labels), 6), labels.items(), strict=True):
        name, style = f"{about}: {label}" if about else label, MAIN if value == chosen else PLAIN
        pen.text(label, cell.inset(8, 2), size, key(pen, cell, name, _bound(pick, value), style), wrap=True)


def switch(pen: Pen, box: Box, label: str, on: bool, flip: Action, note: str = "") -> None:
    key(pen, box, label, flip, QUIET)
    track, words = box.inset(14, 3).right(56, 12)
    caption(pen, words, label, note)
    track = track.middle(56, 32)
    pen.fill(track, theme.BRASS if on else theme.RAISED, 16)
    knob = (track.right if on else track.left)(32)[0].inset(3)
    pen.disc(knob, theme.PANEL if on else theme.SAGE)
    if on:
        pen.sign(Icon.TICK, knob.inset(5), theme.BRASS)


def caption(pen: Pen, box: Box, label: str, note: str = "", colour: Colour = theme.CREAM) -> None:
    """A line, with a smaller one under it."""
    if note:
        lines = 44 if pen.width(note, 17, Font.BODY) > box.w else 22
        box, lower = box.middle(box.w, 28 + lines).top(28, 0)
        pen.text(note, lower, 17, theme.SAGE, Font.BODY, "left", wrap=True, top=True)
    pen.text(label, box, 21, colour, align="left")


def stepper(pen: Pen, box: Box, name: str, value: int, allowed: range, pick: Callable[[int], object]) -> None:
    less, rest = box.left(52)
    more, number = rest.right(52)
    for cell, icon, word, to in ((less, Icon.MINUS, "Less", value - 1), (more, Icon.PLUS, "More", value + 1)):
        icon_button(pen, cell, icon, f"{name}: {word}", _bound(pick, to) if to in allowed else None)
    pen.text(str(value), number, 28, font=Font.DISPLAY)


def numbers(
    pen: Pen, cells: list[Box], name: str, chosen: int | None, pick: Callable[[int], object], lit: Style
) -> None:
    """A key in each cell, counting from 0."""
    for number, cell in enumerate(cells):
        ink = key(pen, cell, f"{name}: {number}", _bound(pick, number), lit if number == chosen else PLAIN)
        pen.text(str(number), cell, 24, ink)


def _bound(pick: Callable[[T], object], value: T) -> Action:
    return lambda: pick(value)
