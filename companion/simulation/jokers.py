"""What a joker has in place of an index and a court: a word or a star in its corner, and a jester."""

from typing import NamedTuple

import cv2
import numpy as np

from companion.simulation.lettering import Lettering, Mask, trim
from companion.vision.arrays import MatLike

_TALL = 48


class Mark(NamedTuple):
    """A corner's ink, and where the part that is read as its index lies, in heights of the ink."""

    ink: Mask
    middle: float
    tall: float


def draw_word(letters: list[Mask], rng: np.random.Generator, sideways: bool = False) -> Mark:
    """JOKER down the card's edge. Its first three letters, about as tall as an index, stand for one."""
    wide, gap = round(_TALL * rng.uniform(0.7, 1.25)), round(_TALL * rng.uniform(0.1, 0.35))
    column = np.zeros((len(letters), _TALL + gap, wide), np.uint8)
    for cell, letter in zip(column, letters, strict=True):
        turned = cv2.rotate(letter, cv2.ROTATE_90_CLOCKWISE) if sideways else letter
        cell[:_TALL] = cv2.resize(turned, (wide, _TALL), interpolation=cv2.INTER_AREA)
    return Mark(trim(np.vstack([*column])), 0.29, 0.58)


def draw_star(rng: np.random.Generator) -> Mark:
    """Plain, in a ring, or white on a disc."""
    points, kind = rng.choice([5, 5, 5, 6, 8]), rng.integers(3)
    turn = np.arange(2 * points) * np.pi / points
    reach = np.tile([[1], [rng.uniform(0.36, 0.52)]], (points, 1)) * (rng.uniform(32, 43) if kind else 47)
    ink = np.zeros((96, 96), np.uint8)
    if kind:
        cv2.circle(ink, (48, 48), 43, 255, int(rng.integers(4, 10)) if kind == 1 else cv2.FILLED)
    corners = 48 + np.column_stack([np.sin(turn), -np.cos(turn)]) * reach
    cv2.fillPoly(ink, [corners.astype(np.int32)], 0 if kind == 2 else 255)
    return Mark(trim(ink), 0.5, 2)


def draw_mark(rng: np.random.Generator) -> Mark:
    """The commonest: the word, a letter under a letter."""
    return draw_word([*map(Lettering.random(rng), "JOKER")], rng)


def draw_jester(rng: np.random.Generator) -> MatLike:
    """A dancing figure in motley, the right way up only one way."""
    art = np.full((240, 140, 3), 255, np.uint8)
    colours, line = [(40, 35, 205), (50, 195, 240), (140, 70, 35), (60, 130, 40)], (30, 30, 30)
    neck, hips = rng.normal((70, 85), 4), rng.normal((70, 150), 6)
    tips = rng.normal([(20, 110), (120, 100), (35, 220), (105, 215)], 7)
    for root, tip in zip((neck, neck, hips, hips, neck), (*tips, hips), strict=True):
        limb = np.array([root, rng.normal((root + tip) / 2, 8), tip], np.int32)
        thick = 34 if tip is hips else 13
        cv2.polylines(art, [limb], False, line, thick + 3, cv2.LINE_AA)
        cv2.polylines(art, [limb], False, colours[rng.integers(4)], thick, cv2.LINE_AA)
    head = (neck - (0, 22)).astype(int)
    for reach in (-42, 0, 42):
        bell = (head + rng.normal((reach, abs(reach) / 2 - 48), 3)).astype(int)
        horn = np.array([head - (15, 10), bell, head + np.array([15, -10])], np.int32)
        cv2.fillPoly(art, [horn], colours[rng.integers(4)], cv2.LINE_AA)
        cv2.circle(art, bell.tolist(), 5, colours[1], -1, cv2.LINE_AA)
    cv2.circle(art, head.tolist(), 16, (215, 230, 250), -1, cv2.LINE_AA)
    cv2.ellipse(art, head.tolist(), (9, 9), 0, 20, 160, line, 2, cv2.LINE_AA)
    for side in (-6, 6):
        cv2.circle(art, (head + np.array([side, -4])).tolist(), 2, line, -1, cv2.LINE_AA)
    return art
