"""Buttons, panels and switches."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Rules
from companion.euchre.seats import Side
from companion.ui.paint import theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Action, Align, Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Colour, Font

T = TypeVar("T")


class Style(NamedTuple):
    face: Colour
    ink: Colour


PLAIN = Style(theme.RAISED, theme.TEXT)
MAIN = Style(theme.TEXT, theme.REVERSE)
GRAVE = Style(theme.CLARET, theme.WHITE)
QUIET = Style(theme.PANEL, theme.TEXT)
IDLE = Style(theme.WELL, theme.FAINT)


class Choice(NamedTuple):
    """A button that has yet to be placed."""

    label: str
    action: Action | None
    style: Style = PLAIN
    note: str = ""
    icon: Icon | None = None


def side(of: Game | Hand | Rules, who: Side) -> Style:
    """Gives the style of a button that stands for a team or a player."""
    return Style(theme.side(of, who), theme.REVERSE)


def panel(pen: Pen, box: Box, radius: float = 16) -> None:
    pen.fill(box, theme.PANEL, radius)
    pen.fill(box, theme.ACCENT.faded(0.3, 0.7), radius, line=1)


def key(pen: Pen, box: Box, name: str, action: Action | None, style: Style = PLAIN) -> Colour:
    """Draws a blank button, which is idle if it has no action, and gives the color to write on it in."""
    if action is None:
        pen.fill(box, IDLE.face)
        return IDLE.ink
    pen.fill(box.moved(0, 2), theme.BLACK.faded(0.35, 0.3))
    pen.fill(box, style.face)
    pen.fill(box, theme.OUTLINE, line=1)
    pen.target(name, box, action)
    return style.ink


def button(
    pen: Pen,
    box: Box,
    label: str,
    action: Action | None,
    style: Style = PLAIN,
    note: str = "",
    icon: Icon | None = None,
    size: float = 20,
) -> None:
    ink, (sign, upper, lower) = key(pen, box, label, action, style), _parts(pen, box, note, icon, size)
    align: Align = "left" if icon and sign.x < upper.x else "center"
    if icon:
        pen.sign(icon, sign, ink)
    pen.text(label, upper, size, ink, Font.BOLD if action else Font.BODY, align, wrap=True)
    pen.text(note, lower, 16, ink, Font.BODY, align, wrap=True)


def _parts(pen: Pen, box: Box, note: str, icon: Icon | None, size: float) -> tuple[Box, Box, Box]:
    """Gives the places of a button's icon, label and note. The icon is on top where the button is tall."""
    sign = words = box.inset(8 if box.w > 100 else 4, 3)
    if icon and box.h >= 84:
        sign, words = words.middle(words.w, 104).top(min(36, box.h * 0.34), 2)
    elif icon:
        sign, words = words.inset(4, 0).left(26, 10)
    if not note:
        return sign, words, words
    under = min(pen.height(note, words.w, 16), words.h * 0.62 if words.h > 52 else words.h * 0.44)
    lower, upper = words.middle(words.w, under + size * pen.appearance.growth + 6).bottom(under, 0)
    return sign, upper, lower


def buttons(pen: Pen, boxes: Sequence[Box], choices: Sequence[Choice], size: float = 20) -> None:
    """Draws buttons whose labels have one size, unless a long name would make them all small."""
    placed = list(zip(boxes, choices, strict=False))
    labels = ((each.label, _parts(pen, box, each.note, each.icon, size)[1]) for box, each in placed)
    shared = max(pen.shared_size(labels, size), size * 0.8)
    for box, choice in placed:
        button(pen, box, *choice, size=shared)


def icon_button(
    pen: Pen, box: Box, icon: Icon, name: str, action: Action | None, style: Style = PLAIN
) -> None:
    pen.sign(icon, box.middle(24), key(pen, box, name, action, style))


def tool(
    pen: Pen, box: Box, icon: Icon, label: str, action: Action | None, style: Style = QUIET, name: str = ""
) -> None:
    """Draws an icon over its word, which may be short for the button's `name`."""
    ink = key(pen, box, name or label, action, style)
    upper, lower = box.middle(box.w - 5, 48).top(26, 2)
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
    """Draws a row of buttons with one lit. What it is `about` tells them from those of another row."""
    for cell, (value, label) in zip(box.columns(len(labels), 6), labels.items(), strict=True):
        name, style = f"{about}: {label}" if about else label, MAIN if value == chosen else PLAIN
        pen.text(label, cell.inset(4, 2), size, key(pen, cell, name, _bound(pick, value), style), wrap=True)


def switch(pen: Pen, box: Box, label: str, on: bool, flip: Action, note: str = "") -> None:
    key(pen, box, label, flip, QUIET)
    track, words = box.inset(14, 3).right(56, 12)
    caption(pen, words, label, note)
    track = track.middle(56, 32)
    pen.fill(track.inset(-1), theme.FAINT, 17)
    pen.fill(track, theme.ACCENT if on else theme.RAISED, 16)
    knob = (track.right if on else track.left)(32)[0].inset(3)
    pen.disc(knob, theme.PANEL if on else theme.FAINT)
    if on:
        pen.sign(Icon.TICK, knob.inset(5), theme.ACCENT)


def caption(pen: Pen, box: Box, label: str, note: str = "", colour: Colour = theme.TEXT) -> None:
    """Draws a line, with a smaller one under it."""
    if note:
        over = min(26 * pen.appearance.growth, box.h * 0.55)
        box, lower = box.middle(box.w, over + pen.height(note, box.w, 17)).top(over, 0)
        pen.text(note, lower, 17, theme.FAINT, Font.BODY, "left", wrap=True, top=True)
    pen.text(label, box, 21, colour, align="left")


def stepper(pen: Pen, box: Box, name: str, value: int, allowed: range, pick: Callable[[int], object]) -> None:
    less, rest = box.left(52)
    more, number = rest.right(52)
    for cell, icon, word, to in ((less, Icon.MINUS, "Less", value - 1), (more, Icon.PLUS, "More", value + 1)):
        icon_button(pen, cell, icon, f"{name}: {word}", _bound(pick, to) if to in allowed else None)
    pen.text(str(value), number, 28, font=Font.DISPLAY)


def _bound(pick: Callable[[T], object], value: T) -> Action:
    return lambda: pick(value)
