"""Checks the layout of screens by measuring the pen's marks, and takes their pictures.

A walk is a generator that works the tablet, and gives each screen's name while it shows.
"""

import cmath
import math
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np

from companion.ui.paint import marks, theme
from companion.ui.paint.pen import Pen

PHONE = [(720, 360), (360, 720)]
TABLETS = [(960, 600), (600, 960), (1366, 1024), (1024, 1366)]
SIZES = PHONE + TABLETS
"""In dp: a phone, a 7-inch and a 12-inch tablet, each way up."""
LEAST_TEXT, LEAST_BUTTON, LEAST_CONTRAST = 14, 48, 4.5


def faults(tablet, walk, sizes=SIZES, *, may_cut=False):
    """Gives all that is cut short, off the screen, too small, overlapping or too faint.

    Each screen is laid out at each size with both sizes of text, and its colors are tried in both themes.
    """
    found = {}
    for screen in walk:
        for size in sizes:
            for large in (False, True):
                for fault in faults_of(laid_out(tablet, size, large=large), may_cut):
                    found.setdefault((screen, fault), f"{screen} {size}{' large' * large}: {fault}")
    return list(found.values())


def laid_out(tablet, size, **appearance):
    """Gives the pen of what the tablet would show on a screen of so many dp. Nothing is rendered."""
    shell = tablet.app.shell
    pen = Pen(size, shell.appearance._replace(**appearance), theme.unit(*size))
    shell.draw(pen)
    return pen


def faults_of(pen, may_cut=False):
    buttons, page = [target for target in pen.targets if target.name], pen.page.inset(-0.01)
    for name, box, _ in buttons:
        if min(box.w, box.h) * pen.unit < LEAST_BUTTON - 0.01:
            yield f"{name!r} is only {box.w * pen.unit:.0f} by {box.h * pen.unit:.0f} dp"
    for name, box, _ in (*buttons, *pen.written):
        if not (page.holds(box.x, box.y) and page.holds(box.x + box.w, box.y + box.h)):
            yield f"{name!r} runs off the screen"
    for things in (buttons, pen.written):
        for one, other in _overlapping(things):
            yield f"{one[0]!r} lies on {other[0]!r}"
    for text, box, cut in pen.written:
        if cut and not may_cut:
            yield f"{text!r} is cut short"
        for name, key, _ in buttons:
            if key.holds(*box.centre) and (box.w > key.w + 1 or box.h > key.h + 1):
                yield f"{text!r} spills out of {name!r}"
    for letters, grounds in _lettering(pen):
        text = " ".join(letters.lettering.lines)
        if letters.lettering.size * pen.unit < LEAST_TEXT - 0.01:
            yield f"{text!r} is only {letters.lettering.size * pen.unit:.1f} sp"
        for name in ("dark", "light"):
            if (least := min(contrast(letters.colour, each, name) for each in grounds)) < LEAST_CONTRAST:
                yield f"{text!r} has a contrast of {least:.1f} in the {name} theme"


def _overlapping(things):
    return (
        (one, other)
        for one, other in combinations(things, 2)
        if abs(one.box.y - other.box.y) < max(one.box.h, other.box.h) and one.box.overlaps(other.box)
    )


def _lettering(pen):
    """Gives each text of the front page, with the fills that lie under its middle and under each end."""
    turns, fills, found = [(1, 0j)], [], []  # A point z of the marks lies on the screen at a * z + b.
    for mark in pen.marks:
        a, b = turns[-1]
        kind = type(mark)
        if kind is marks.Tilt:
            spin, about = cmath.rect(1, math.radians(mark.degrees)), complex(mark.x, mark.y)
            turns.append((a * spin, a * about * (1 - spin) + b))
        elif kind is marks.Glide:
            turns.append((a, b))
        elif kind is marks.Restore:
            turns.pop()
        elif kind is marks.Picture or (kind is marks.Patch and not (mark.line or mark.blur)):
            fills.append((mark, a, b))
            if mark.box.w * mark.box.h >= pen.page.w * pen.page.h - 1:
                found.clear()  # A sheet has dimmed all that came before.
        elif kind is marks.Letters:
            middle = complex(*mark.box.centre)
            spots = (a * (middle + mark.box.w * share) + b for share in (-0.4, 0, 0.4))
            found.append((mark, {_under(spot, fills) for spot in spots}))
    return found


def _under(spot, fills):
    """Gives the colors under a spot, from the top down to the first that is solid. None is a picture."""
    colours = []
    for mark, a, b in reversed(fills):
        at, (x, y, w, h) = (spot - b) / a, mark.box
        if x <= at.real <= x + w and y <= at.imag <= y + h:
            if type(mark) is marks.Picture:
                return (*colours, None)
            radius = min(mark.radius, w / 2, h / 2)
            across, down = (
                abs(at.real - x - w / 2) - w / 2 + radius,
                abs(at.imag - y - h / 2) - h / 2 + radius,
            )
            if math.hypot(max(across, 0), max(down, 0)) <= radius:
                colours.append(mark.colour)
                if mark.colour.dark[3] == mark.colour.light[3] == 1:
                    break
    return tuple(colours)


@cache
def contrast(ink, fills, name):
    """Gives WCAG's ratio in one theme, at its worst over the felt's range, or over any picture."""
    pictured = bool(fills) and fills[-1] is None
    ratios = []
    for ground in (theme.WHITE, theme.BLACK) if pictured else (theme.FELT, theme.FELT_EDGE):
        shown = getattr(ground, name)
        for fill in filter(None, reversed(fills)):
            shown = _over(getattr(fill, name), shown)
        low, high = sorted(map(_luminance, (shown, _over(getattr(ink, name), shown))))
        ratios.append((high + 0.05) / (low + 0.05))
    return min(ratios)


def _over(top, under):
    return [top[n] * top[3] + under[n] * (1 - top[3]) for n in range(3)]


def _luminance(rgb):
    r, g, b = (((level + 0.055) / 1.055) ** 2.4 if level > 0.04045 else level / 12.92 for level in rgb[:3])
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


_VIEWS = (  # the size, the place on the sheet, and whether it has the light theme and large text
    ((800, 480), (0, 0), False),
    ((720, 360), (0, 486), True),
    ((360, 720), (806, 0), False),
    ((480, 800), (1172, 0), True),
)


def contact_sheets(tablet, walk, folder, only=None):
    """Writes FOLDER/SCREEN.png for each screen, or `only` those named: a tablet and a phone, each way up."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    shell = tablet.app.shell
    for screen in walk:
        if only is None or screen in only:
            sheet, before = (
                np.full((846, 1652, 3), 128, np.uint8),
                (tuple(tablet.surface.size), shell.settings),
            )
            for (w, h), (x, y), other in _VIEWS:
                shell.settings = replace(shell.settings, light_theme=other, large_text=other)
                tablet.turn((w, h))
                sheet[y : y + h, x : x + w] = tablet.picture()
            shell.settings = before[1]
            tablet.turn(before[0])
            cv2.imwrite(str(Path(folder) / f"{screen}.png"), sheet)
