"""The four suit signs, in as many shapes as card makers give them."""

import cv2
import numpy as np

from companion.euchre.cards import Suit
from companion.simulation.lettering import Mask, bezier, trim
from companion.vision.arrays import MatLike

_TALL = 96


def draw_pip(suit: Suit, rng: np.random.Generator) -> Mask:
    # Each shape is a list of right halves, with x from the middle and y from 0 at the top to 1.
    halves = {Suit.CLUBS: _club, Suit.DIAMONDS: _diamond, Suit.HEARTS: _heart, Suit.SPADES: _spade}[suit](rng)
    canvas = np.zeros((_TALL + 20, _TALL), np.uint8)
    for half in halves:
        cv2.fillPoly(canvas, [np.rint(half * _TALL + (0, 10)).astype(np.int32)], 255)
    whole = trim(np.hstack([canvas[:, ::-1], canvas]))
    aspect = rng.uniform(0.68, 0.88) if suit is Suit.DIAMONDS else rng.uniform(0.78, 1.02)
    return cv2.resize(whole, (round(_TALL * (aspect + 0.04 * (suit is Suit.CLUBS))), _TALL))


def _diamond(rng: np.random.Generator) -> list[MatLike]:
    y = np.linspace(0, 1, 25)
    power = rng.uniform(0.76, 1.03)
    return [np.column_stack([0.4 * (1 - np.abs(2 * y - 1) ** power) ** (1 / power), y])]


def _heart(rng: np.random.Generator) -> list[MatLike]:
    cleft, widest = rng.uniform(0.14, 0.32), rng.uniform(0.24, 0.34)
    lobe = [(0, cleft), (rng.uniform(0.04, 0.12), -0.1), (0.5, -0.07), (0.5, widest)]
    flank = [(0.5, widest), (0.5, widest + 0.25), (rng.uniform(0.08, 0.24), rng.uniform(0.68, 0.8)), (0, 1)]
    return [np.vstack([bezier(np.array(lobe)), bezier(np.array(flank))])]


def _spade(rng: np.random.Generator) -> list[MatLike]:
    depth = rng.uniform(0.74, 0.88)
    return [_heart(rng)[0] * (1, -depth) + (0, depth), _stem(rng)]


def _club(rng: np.random.Generator) -> list[MatLike]:
    radius, level = rng.uniform(0.2, 0.29), rng.uniform(0.54, 0.64)
    turn = np.linspace(0, 2 * np.pi, 25)
    leaf = radius * np.column_stack([np.cos(turn), np.sin(turn)])
    neck = rng.uniform(0.04, 0.13)
    middle = np.array(
        [(0, 0.3), (neck, 0.3), (neck, level - neck), (0.3, level - neck), (0.3, level), (0, level)]
    )
    return [leaf + np.array([0, radius]), leaf + np.array([0.5 - radius, level]), middle, _stem(rng)]


def _stem(rng: np.random.Generator) -> MatLike:
    neck, foot = rng.uniform(0.012, 0.05), rng.uniform(0.07, 0.22)
    side = bezier(np.array([(neck, 0.5), (neck, 0.8), (rng.uniform(neck, foot / 2 + 0.02), 0.94), (foot, 1)]))
    return np.vstack([[(0, 0.5)], side, [(0, 1)]])
