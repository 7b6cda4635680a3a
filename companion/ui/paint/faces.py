"""The middle of each card: its pips, or a jack, queen or king who reads the same from either end.

All is laid out on a panel 100 wide and 160 high. A figure fills the upper half, and is turned for the lower.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.euchre.cards import Card, Rank
from companion.ui.paint import theme
from companion.ui.paint.shapes import Emblem, Points, arc, curve, outlines
from companion.ui.paint.theme import Colour
from companion.vision.arrays import MatLike

W, H = 100, 160
_FINE = 3
_SKIN, _GRAY, _BROWN, _NAVY = map(Colour.of, (0xF7D9B5, 0xD5D9DC, 0x8A4B1F, 0x234C8C))

_SIDES = {3: (22, 80, 138), 4: (19, 60, 100, 141)}
_PIPS = {  # how many lie down each side, and where the others lie down the middle
    Rank.SEVEN: (3, (51,)),
    Rank.EIGHT: (3, (51, 109)),
    Rank.NINE: (4, (80,)),
    Rank.TEN: (4, (39, 121)),
}

Piece = tuple[Colour, Points]


def face(card: Card, ink: Colour, w: int, h: int) -> MatLike:
    """Gives RGBA pixels, which are clear round the drawing."""
    sheet = np.zeros((h * _FINE, w * _FINE, 4), np.uint8)
    sheet[..., :3] = _bytes(ink)[:3]  # The edges are blended with this.
    scale, pen = np.array((w / W, h / H)) * _FINE, max(1, round(w * _FINE / 70))

    def paint(colour: Colour, points: Points | MatLike, *, inked: bool = False) -> None:
        polygon = [np.rint(np.array(points) * scale).astype(np.int32)]
        cv2.fillPoly(sheet, polygon, _bytes(colour))
        if inked:
            cv2.polylines(sheet, polygon, True, _bytes(theme.CARD_INK), pen)

    def pip(x: float, y: float, side: float, colour: Colour = ink) -> None:
        for outline in outlines(card.suit or Emblem.CAP):
            paint(colour, (outline - 0.5) * side * (-1 if y > H / 2 else 1) + (x, y))

    if card.rank in _FIGURES:
        for colour, points in _FIGURES[card.rank](ink if ink != theme.CARD_INK else _NAVY):
            for half in (np.array(points), (W, H) - np.array(points)):
                paint(colour, half, inked=colour != theme.CARD_INK)
        paint(theme.WHITE, arc(W / 2, H / 2, 19), inked=True)
        pip(W / 2, H / 2, 25)
    elif card.rank in _PIPS:
        down, middle = _PIPS[card.rank]
        for x, y in (*((x, y) for x in (16, 84) for y in _SIDES[down]), *((50, y) for y in middle)):
            pip(x, y, 30)
    else:
        pip(W / 2, H / 2, 96)
    return cv2.resize(sheet, (w, h), interpolation=cv2.INTER_AREA)


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(level * 255) for level in colour.dark)


def _whole(right: Points) -> Points:
    """Completes an outline from its right half."""
    return (*right, *((W - x, y) for x, y in reversed(right)))


def _robe(colour: Colour) -> Iterator[Piece]:
    yield colour, _whole(((50, 52), *curve((62, 52), (84, 55), (97, 62), (98, 80)), (50, 80)))
    for side in (-1, 1):
        yield theme.GOLD, [(50 + side * x, y) for x, y in ((20, 54), (29, 56), (35, 80), (25, 80))]


def _head(lips: Colour = theme.CLARET) -> Iterator[Piece]:
    yield _SKIN, _whole(((50, 20), (64, 20), *curve((64, 36), (64, 48), (57, 55), (50, 55))))
    for x in (43.5, 56.5):
        yield theme.CARD_INK, arc(x, 34, 1.9)
    yield theme.CARD_INK, ((50.6, 35), (52.4, 42), (48.5, 42.4), (50.8, 41))
    yield lips, (*curve((46, 46.5), (48, 49), (52, 49), (54, 46.5)),)


def _jack(robe: Colour) -> Iterator[Piece]:
    yield from _robe(robe)
    yield theme.WHITE, _whole(((50, 50), (66, 50), (72, 59), (58, 63), (50, 58)))
    yield theme.GOLD, _whole(((50, 20), (68, 20), *curve((69, 30), (70, 38), (79, 46), (66, 49)), (50, 44)))
    yield from _head()
    yield (
        theme.WHITE,
        (*curve((62, 18), (66, 2), (82, 0), (95, 3)), *curve((95, 3), (88, 13), (76, 16), (62, 20))),
    )
    yield robe, (*curve((31, 22), (16, 8), (46, 3), (60, 7)), *curve((60, 7), (74, 10), (76, 18), (69, 22)))
    yield theme.GOLD, ((31, 20), (69, 20), (68, 26), (32, 26))


def _queen(robe: Colour) -> Iterator[Piece]:
    yield from _robe(robe)
    yield _BROWN, _whole(((50, 17), *curve((62, 17), (80, 26), (68, 44), (80, 60)), (62, 63), (50, 52)))
    yield _SKIN, _whole(((50, 50), (57, 50), (63, 60), (50, 68)))
    yield from _head()
    yield _BROWN, _whole(((50, 19), (66, 19), *curve((66, 37), (62, 29), (55, 28), (50, 23))))
    yield theme.GOLD, _whole(((50, 5), (55, 13), (61, 8), (63, 14), (70, 10), (66, 21), (50, 19)))
    for x, y in ((50, 4), (39, 7), (61, 7), (30, 9), (70, 9)):
        yield theme.WHITE, arc(x, y, 2.7)


def _king(robe: Colour) -> Iterator[Piece]:
    yield from _robe(robe)
    yield _GRAY, _whole(((50, 20), (68, 20), *curve((69, 28), (72, 38), (78, 50), (66, 54)), (50, 50)))
    yield from _head(theme.CARD_INK)
    yield _GRAY, _whole(((50, 50), (57, 49), (65, 39), *curve((66, 48), (64, 58), (56, 63), (50, 66))))
    yield _GRAY, _whole((*curve((50, 43), (55, 41), (59, 44), (62, 49)), (54, 47), (50, 45.5)))
    yield theme.GOLD, _whole(((50, 1), (56, 12), (62, 3), (66, 13), (75, 4), (68, 25), (50, 25)))
    for x in (40, 50, 60):
        yield robe, arc(x, 19.5, 2.6)


_FIGURES = {Rank.JACK: _jack, Rank.QUEEN: _queen, Rank.KING: _king}
COURTS = tuple(_FIGURES)
