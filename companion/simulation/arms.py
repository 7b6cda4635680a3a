"""Players' arms, each with its own skin, sleeve and pose."""

import cmath

import cv2
import numpy as np

from companion.simulation.cloths import Rng, draw_pattern, mottle
from companion.vision.arrays import MatLike

ARM = (2.0, 9.0)
"""An arm's picture, wide by long in card heights. The fingertips are at the middle of its top edge."""
WRIST = 1.8
"""How far from the fingertips the wrist is, in card heights."""

_KNUCKLES = (-0.27 + 0.98j, -0.08 + 0.92j, 0.11 + 0.96j, 0.29 + 1.06j)
_FINGERS = (0.76, 0.82, 0.77, 0.62)


def draw_skin(rng: Rng) -> MatLike:
    """A BGR color, from very dark to very pale."""
    green = rng.uniform(0.58, 0.86)
    return np.multiply([green * rng.uniform(0.62, 1.02), green, 1], rng.uniform(70, 245))


def draw_arm(rng: Rng, scale: int) -> MatLike:
    """A BGRA right arm, palm down, at `scale` pixels to a card's height."""
    return dress(draw_hand(rng, scale, draw_skin(rng)), rng, scale)


def draw_hand(rng: Rng, scale: int, skin: MatLike) -> MatLike:
    """A bare hand and forearm, with the fingers spread, together or curled."""
    hand = np.zeros((round(ARM[1] * scale), round(ARM[0] * scale)), np.uint8)
    spread, curl, thick = rng.uniform(-0.03, 0.24), rng.random() ** 3, rng.uniform(0.15, 0.21)
    _limb(hand, scale, 1.22j, 1.42j, rng.uniform(0.7, 0.86))
    _limb(hand, scale, 1.5j, 4j, wrist := rng.uniform(0.48, 0.64))
    _limb(hand, scale, 3j, 9j, wrist * rng.uniform(1.05, 1.35))
    joint = -0.2 + 1.6j + cmath.rect(0.42, rng.uniform(-2.5, -1.9))
    _limb(hand, scale, -0.15 + 1.65j, joint, 0.3)
    _limb(hand, scale, joint, joint + cmath.rect(0.42, rng.uniform(-2.4, -1.3)), 1.15 * thick)
    creases, nails = np.zeros((2, *hand.shape), np.uint8)
    for number, (knuckle, length) in enumerate(zip(_KNUCKLES, _FINGERS, strict=True)):
        length *= 1 - min(0.8, curl * rng.uniform(0.3, 1.4))
        tip = knuckle - 1j * cmath.rect(length, (number - 1.3) * spread + rng.normal(0, 0.03))
        _limb(creases, scale, knuckle + 0.2 * (tip - knuckle) - thick / 2, tip + 0.1j - thick / 2, 0.03)
        _limb(hand, scale, knuckle, tip, thick)
        _limb(nails, scale, tip, tip + 0.05j, 0.55 * thick)
    shade = _rounded(hand, rng.uniform(0.08, 0.3) * scale, rng) * (1 - rng.uniform(0, 0.002) * creases)
    shade *= 1 + rng.uniform(0, 0.08) * mottle(rng, hand.shape, 10, 40) + rng.uniform(0, 0.001) * nails
    return np.dstack([(shade[..., None] * skin).clip(0, 255), hand]).astype(np.uint8)


def dress(arm: MatLike, rng: Rng, scale: int) -> MatLike:
    """Gives most arms a sleeve, plain or patterned, and a few a watch."""
    arm, shape = arm.copy(), arm.shape[:2]
    if rng.random() < 0.2:
        strap = slice(round(1.9 * scale), round(rng.uniform(1.96, 2.2) * scale))
        arm[strap, :, :3] = rng.uniform(0, 220) * rng.uniform(0.6, 1, 3)
    if rng.random() < 0.2:
        return arm
    sleeve, cuff = np.zeros(shape, np.uint8), WRIST + 2.2 * rng.random() ** 2
    _limb(sleeve, scale, 1j, 9j, width := rng.uniform(0.66, 0.95))
    _limb(sleeve, scale, (cuff + 1) * 1j, 9j, width * rng.uniform(1, 1.35))
    sleeve[: round(cuff * scale)] = 0
    cloth: MatLike = rng.uniform(15, 255) * rng.uniform(rng.choice([0.1, 0.9]), 1, 3) * np.ones((*shape, 1))
    if rng.random() < 0.25:
        cloth = np.tile(draw_pattern(rng, shape[1], 0.4 * scale), (5, 1, 1))[: shape[0]]
    folds = 1 + rng.uniform(0, 0.16) * mottle(rng, shape, 5, 24)
    shaded = (cloth * (folds * _rounded(sleeve, 0.35 * scale, rng))[..., None]).clip(0, 255)
    return np.where(sleeve[..., None] > 127, np.dstack([shaded, sleeve]), arm).astype(np.uint8)


def _limb(mask: MatLike, scale: int, start: complex, end: complex, thickness: float) -> None:
    ends = [(round((ARM[0] / 2 + each.real) * scale), round(each.imag * scale)) for each in (start, end)]
    cv2.line(mask, ends[0], ends[1], 255, max(1, round(thickness * scale)), cv2.LINE_AA)


def _rounded(mask: MatLike, depth: float, rng: Rng) -> MatLike:
    """The shading of a shape that curves away at its edges, lit from one side."""
    height = cv2.blur(np.sqrt((cv2.distanceTransform(mask, cv2.DIST_L2, 3) / depth).clip(0, 1)), (3, 3))
    slope = cv2.Sobel(height, cv2.CV_32F, 1, 0) * depth * rng.normal(0, 0.025)
    shade: MatLike = 1 - rng.uniform(0.1, 0.5) * (1 - height) + slope.clip(-0.4, 0.3)
    return shade
