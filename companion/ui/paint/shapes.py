"""Suit signs, icons and corners, as masks drawn to the very size that they are shown at."""

from collections.abc import Iterator, Sequence
from enum import Enum

import cv2
import numpy as np

from companion.euchre.cards import Suit, Trump
from companion.vision.arrays import MatLike

Points = Sequence[tuple[float, float]]
_FINE = 4


def arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> Points:
    turns = np.radians(np.linspace(start, end, 40))
    return tuple(zip(x + radius * np.cos(turns), y + radius * np.sin(turns), strict=True))


def curve(*points: tuple[float, float]) -> Points:
    t = np.linspace(0, 1, 24)[:, None]
    a, b, c, d = np.array(points)
    return tuple(map(tuple, (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d))


class Icon(Enum):
    """Pen strokes on a square of 24."""

    BACK = (((11, 4), (3, 12), (11, 20)), ((3, 12), (22, 12)))
    UP = (((4, 16), (12, 8), (20, 16)),)
    DOWN = (((4, 8), (12, 16), (20, 8)),)
    CLOSE = (((5, 5), (19, 19)), ((19, 5), (5, 19)))
    TICK = (((4, 13), (10, 19), (20, 6)),)
    MINUS = (((5, 12), (19, 12)),)
    PLUS = (((5, 12), (19, 12)), ((12, 5), (12, 19)))
    MENU = (((4, 6), (20, 6)), ((4, 12), (20, 12)), ((4, 18), (20, 18)))
    UNDO = (((8, 4), (3, 9), (8, 14)), ((3, 9), *arc(15, 14.5, 5.5, -90, 90), (9, 20)))
    TURN = (arc(12, 12.5, 8, 20, 320), ((19.5, 2.5), (18.7, 8), (13.2, 7.6)))
    CAMERA = (
        ((2, 7), (7, 7), (9, 4), (15, 4), (17, 7), (22, 7), (22, 20), (2, 20), (2, 7)),
        arc(12, 13, 3.4),
    )
    LIGHTS = (((9, 17), *arc(12, 9, 6.5, 130, 410), (15, 17), (9, 17)), ((10, 21.5), (14, 21.5)))
    HISTORY = (arc(12, 12, 9.5), ((12, 6.5), (12, 12), (16, 14.5)))
    BOOK = (
        ((12, 6), (8, 4), (2, 4), (2, 18), (8, 18), (12, 20), (12, 6)),
        ((12, 6), (16, 4), (22, 4), (22, 18), (16, 18), (12, 20)),
    )
    NEXT = (((9, 4), (17, 12), (9, 20)),)
    REDO = (((16, 4), (21, 9), (16, 14)), ((21, 9), *arc(9, 14.5, 5.5, 270, 90), (15, 20)))
    FLAG = (((5, 22), (5, 3)), ((5, 4), (20, 4), (16, 9), (20, 14), (5, 14)))
    SHEET = (((5, 2), (19, 2), (19, 22), (5, 22), (5, 2)), *(((9, y), (15, y)) for y in (7.5, 12, 16.5)))
    PENCIL = (((3, 21), (4, 15.5), (16, 3.5), (20.5, 8), (8.5, 20), (3, 21)), ((13, 6.5), (17.5, 11)))
    CARDS = (((3, 7), (14, 7), (14, 22), (3, 22), (3, 7)), ((9, 3), (20, 3), (20, 18), (18, 18)))
    PERSON = (arc(12, 7, 4.2), arc(12, 22.5, 8, 190, 350))
    PEOPLE = (arc(8, 8, 3.6), arc(8, 22, 6.5, 190, 350), arc(17, 7, 2.8), arc(16.5, 20, 6, 270, 350))
    HOME = (((2, 12), (12, 3), (22, 12)), ((5.5, 10), (5.5, 21), (18.5, 21), (18.5, 10)))
    EYE = (arc(12, 18.5, 12.5, 211, 329), arc(12, 5.5, 12.5, 31, 149), arc(12, 12, 2.2))
    SHARE = (((12, 15), (12, 3)), ((7.5, 7), (12, 2.5), (16.5, 7)), ((4, 13), (4, 21), (20, 21), (20, 13)))
    PRINT = (
        ((7, 8), (7, 3), (17, 3), (17, 8)),
        ((7, 17), (2.5, 17), (2.5, 8), (21.5, 8), (21.5, 17), (17, 17)),
        ((7, 13), (17, 13), (17, 22), (7, 22), (7, 13)),
    )
    PHONE = (((6, 2), (18, 2), (18, 22), (6, 22), (6, 2)), ((11, 18), (13, 18)))
    TROPHY = (((6, 3), (18, 3), *arc(12, 8, 6, 0, 180), (6, 3)), ((12, 14), (12, 21)), ((7, 21), (17, 21)))
    BIN = (((3, 6), (21, 6)), ((9, 2.5), (15, 2.5)), ((5.5, 6), (7, 22), (17, 22), (18.5, 6)))
    ERASE = (
        ((2, 12), (8, 5), (22, 5), (22, 19), (8, 19), (2, 12)),
        ((12, 9.5), (17, 14.5)),
        ((17, 9.5), (12, 14.5)),
    )
    SHIFT = (((12, 3), (21, 13), (16, 13), (16, 21), (8, 21), (8, 13), (3, 13), (12, 3)),)
    QUERY = ((*arc(12, 8, 5, 190, 420), (12, 14), (12, 16)), arc(12, 21, 0.6))
    ALERT = (((12, 3), (12, 15)), arc(12, 20.5, 0.6))
    RING = (arc(12, 12, 10),)
    MORE = tuple(arc(x, 12, 1.1) for x in (4, 12, 20))
    SETTINGS = (((3, 7), (12, 7)), arc(16, 7, 3.2), ((12, 17), (21, 17)), arc(8, 17, 3.2))


class Emblem(Enum):
    """Filled outlines on a square of 24, each with its mirror image."""

    CAP = (  # a jester's
        ((12, 3), (15, 11), (18, 7.5), (22, 9), (19.5, 11), (18, 18), (12, 18)),
        ((12, 19.2), (18, 19.2), (18, 22), (12, 22)),
        arc(12, 2.6, 1.9),
        arc(22, 10.6, 1.9),
    )
    DOT = (arc(12, 12, 11.8),)
    BARN = (
        ((12, 1), (20, 5), (24, 12), (21.5, 12), (21.5, 23), (17.5, 23), (17.5, 12), (12, 12)),
        ((7.6, 14), (8.8, 13), (16.4, 22), (15.2, 23)),
    )


_NO_TRUMP = (  # the letters NT
    (
        (0, 20),
        (0, 4),
        (3.4, 4),
        (8.4, 13.4),
        (8.4, 4),
        (11.8, 4),
        (11.8, 20),
        (8.4, 20),
        (3.4, 10.6),
        (3.4, 20),
    ),
    ((13.2, 4), (24, 4), (24, 7.2), (20.3, 7.2), (20.3, 20), (16.9, 20), (16.9, 7.2), (13.2, 7.2)),
)


def _halves(suit: Suit) -> Iterator[Points]:
    """Gives the right half of a sign: x from its middle, y from 0 at the top to 1."""
    heart = (
        *curve((0, 0.25), (0.07, -0.06), (0.49, -0.03), (0.49, 0.31)),
        *curve((0.49, 0.31), (0.49, 0.57), (0.16, 0.74), (0, 0.99)),
    )
    if suit is Suit.HEARTS:
        yield heart
    elif suit is Suit.DIAMONDS:
        upper = curve((0, 0), (0.12, 0.19), (0.25, 0.35), (0.4, 0.5))
        yield (*upper, *((x, 1 - y) for x, y in reversed(upper)))
    else:
        yield ((0, 0.4), *curve((0.03, 0.4), (0.03, 0.8), (0.07, 0.92), (0.19, 0.99)), (0, 0.99))
        if suit is Suit.SPADES:
            yield [(x * 0.92, 0.83 - y * 0.83) for x, y in heart]
        else:
            yield from (arc(0, 0.235, 0.22), arc(0.27, 0.58, 0.22), ((0, 0.3), (0.2, 0.55), (0, 0.62)))


def outlines(shape: Trump | Emblem) -> list[MatLike]:
    """Gives the polygons that fill a shape, on a square of 1."""
    if isinstance(shape, Suit):
        halves = [np.array(half) for half in _halves(shape)]
    elif isinstance(shape, Emblem):
        halves = [np.array(half) / 24 - (0.5, 0) for half in shape.value]
    else:
        return [np.array(letter) / 24 for letter in _NO_TRUMP]
    return [half * (way, 1) + (0.5, 0) for half in halves for way in (1, -1)]


def sign(shape: Trump | Icon | Emblem, side: int) -> MatLike:
    fine = side * _FINE
    mask = np.zeros((fine, fine), np.uint8)
    if isinstance(shape, Icon):
        strokes = [np.rint(np.array(stroke) * fine / 24).astype(np.int32) for stroke in shape.value]
        cv2.polylines(mask, strokes, False, (255,), max(1, fine // 10))
    else:
        for outline in outlines(shape):
            cv2.fillPoly(mask, [np.rint(outline * fine).astype(np.int32)], (255,))
    return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)


def disc(radius: int, *, line: float = 0, blur: float = 1) -> MatLike:
    """Gives a disc whose middle two pixels are flat, so that it stretches into any rounded box.

    It has a clear pixel all round, which keeps its edge smooth when it is tilted.
    """
    away = np.maximum(np.abs(np.arange(2 * radius + 4) - radius - 1.5) - 0.5, 0)
    depth = radius + 0.5 - np.hypot(*np.meshgrid(away, away))
    cover = np.clip(depth / blur, 0, 1) - (np.clip(depth - line, 0, 1) if line else 0)
    return np.asarray(255 * (cover**2 if blur > 1 else cover), np.uint8)


def lamplight(side: int = 256) -> MatLike:
    """Gives the felt's light: bright in the middle, with a grain that hides banding."""
    across = np.linspace(-1, 1, side)
    glow = np.clip(1.15 - 0.62 * np.hypot(*np.meshgrid(across, across)) ** 1.7, 0, 1)
    return np.asarray(
        np.clip(250 * glow + np.random.default_rng(0).normal(0, 3, glow.shape), 0, 255), np.uint8
    )
