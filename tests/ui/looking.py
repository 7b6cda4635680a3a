"""Checks the layout of screens, and takes their pictures.

A walk is a generator that works the tablet, and gives each screen's name while it shows.
"""

from itertools import combinations
from pathlib import Path

import cv2
import numpy as np

from companion.ui.paint import theme

SIZES = [(800, 480), (480, 800), (1024, 768), (768, 1024)]
"""The shapes of a 7-inch and of a 12-inch tablet, each way up. More pixels only make the same page larger."""


def faults(tablet, walk, sizes=SIZES, *, may_cut=False):
    """All that is cut short, off the screen, too small to tap or under another button."""
    return [
        f"{screen} {size}: {fault}"
        for screen in walk
        for size in _turning(tablet, sizes)
        for fault in _faults(tablet.surface.pen, may_cut)
    ]


def contact_sheets(tablet, walk, folder, only=None):
    """Writes FOLDER/SCREEN.png for each screen, or `only` those named: its four sizes, in one picture."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for screen in walk:
        if only is None or screen in only:
            small, small_tall, large, large_tall = (tablet.picture() for _ in _turning(tablet, SIZES))
            sheet = np.full((1258, 2292, 3), 255, np.uint8)
            sheet[:480, :800], sheet[490:, :1024] = small, large
            sheet[:800, 1034:1514], sheet[:1024, 1524:] = small_tall, large_tall
            cv2.imwrite(
                str(Path(folder) / f"{screen}.png"), cv2.resize(sheet, None, None, 0.7, 0.7, cv2.INTER_AREA)
            )


def _turning(tablet, sizes):
    before = tuple(tablet.surface.size)
    for size in sizes:
        tablet.turn(size)
        yield size
    tablet.turn(before)


def _overlap(one, other):
    across = min(one.x + one.w, other.x + other.w) - max(one.x, other.x)
    down = min(one.y + one.h, other.y + other.h) - max(one.y, other.y)
    return min(across, down) > 0.01


def _faults(pen, may_cut):
    buttons, page = [target for target in pen.targets if target.name], pen.page.inset(-0.01)
    for name, box, _ in buttons:
        if min(box.w, box.h) < theme.TOUCH - 0.01:
            yield f"{name!r} is only {box.w:.0f} by {box.h:.0f}"
    for name, box, _ in (*buttons, *pen.written):
        if not (page.holds(box.x, box.y) and page.holds(box.x + box.w, box.y + box.h)):
            yield f"{name!r} runs off the screen"
    for one, other in combinations(buttons, 2):
        if _overlap(one.box, other.box):
            yield f"{one.name!r} lies on {other.name!r}"
    for text, _, cut in pen.written:
        if cut and not may_cut:
            yield f"{text!r} is cut short"
