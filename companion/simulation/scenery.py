"""The table top, and the players' arms, fans and mugs."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.euchre.seats import Seat
from companion.vision.arrays import MatLike

CLOTH = 24
"""The table top's side, in card heights."""
ARM = (1.6, 9.0)
"""An arm's picture, wide by long in card heights. The fingertips are at the middle of its top edge."""
FAN = (2.2, 1.5)
"""A fan's picture, likewise. It is gripped 1.2 below the middle of its top edge."""

_SKINS = [(150, 175, 225), (95, 130, 185), (70, 95, 140), (135, 165, 215)]
_SLEEVES = [(120, 80, 45), (70, 60, 140), (150, 150, 145), (70, 110, 75)]


def draw_cloth(seed: int, side: int = 1600) -> MatLike:
    """Felt, wood or a checked cloth, by the seed's remainder after dividing by three."""
    rng = np.random.default_rng(seed)

    def mottle(wide: int, tall: int) -> MatLike:
        return cv2.resize(
            rng.standard_normal((tall, wide), np.float32), (side, side), interpolation=cv2.INTER_CUBIC
        )

    if seed % 3 == 0:
        colour = [(72, 112, 38), (110, 78, 40), (52, 44, 118)][seed // 3 % 3]
        shade = 0.02 * mottle(side, side) + 0.012 * mottle(60, 60)
    elif seed % 3 == 1:
        colour = [(70, 118, 168), (42, 62, 105), (112, 160, 200)][seed // 3 % 3]
        shade = 0.045 * mottle(12, 500) + 0.03 * mottle(60, 1200) + 0.05 * mottle(5, 40)
    else:
        colour = [(150, 150, 205), (205, 180, 150), (205, 215, 220)][seed // 3 % 3]
        stripes = (np.arange(side) // rng.integers(14, 40) % 2 - 0.5).astype(np.float32)
        shade = 0.16 * (stripes + stripes[:, None]) + 0.015 * mottle(side, side)
    return cv2.merge([cv2.convertScaleAbs(1 + shade, alpha=level) for level in colour])


def draw_arm(seat: Seat, scale: int) -> MatLike:
    """A BGRA right arm, palm down, at `scale` pixels to a card's height."""
    width, length = (round(side * scale) for side in ARM)

    def limb(mask: MatLike, start: complex, end: complex, thickness: float) -> MatLike:
        ends = [(round(width / 2 + each.real * scale), round(each.imag * scale)) for each in (start, end)]
        return cv2.line(mask, ends[0], ends[1], 255, round(thickness * scale), cv2.LINE_AA)

    def rounded(mask: MatLike, depth: float) -> MatLike:
        inside = cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (depth * scale)
        shade: MatLike = 0.68 + 0.32 * np.sqrt(inside.clip(0, 1))
        return cv2.GaussianBlur(shade, (0, 0), scale / 60)

    hand, sleeve = np.zeros((2, length, width), np.uint8)
    tips = [-0.29 + 0.2j, -0.07 + 0.1j, 0.15 + 0.18j, 0.37 + 0.4j]
    for tip, knuckle in zip(tips, (-0.26 + 1j, -0.07 + 0.95j, 0.12 + 1j, 0.3 + 1.1j), strict=True):
        limb(hand, tip, knuckle, 0.175)
    limb(hand, 0.02 + 1.22j, 0.02 + 1.5j, 0.78)
    limb(hand, -0.62 + 0.95j, -0.42 + 1.35j, 0.19)
    limb(hand, -0.42 + 1.35j, -0.15 + 1.7j, 0.28)
    limb(hand, 0.02 + 1.6j, 0.03 + 3j, 0.58)
    number = list(Seat).index(seat)
    picture = rounded(hand, 0.16)[..., None] * _SKINS[number]
    for tip in tips:
        nail = limb(np.zeros_like(hand), tip + 0.01j, tip + 0.06j, 0.095)
        picture += nail[..., None] * 0.07
    limb(sleeve, 2.2j, 9j, 0.74)
    limb(sleeve, 3.2j, 9j, 0.9)
    sleeve[: round(2.35 * scale)] = 0
    picture = np.where(sleeve[..., None] > 0, rounded(sleeve, 0.35)[..., None] * _SLEEVES[number], picture)
    return np.dstack([picture.clip(0, 255), np.maximum(hand, sleeve)]).astype(np.uint8)


def draw_fan(faces: Sequence[MatLike]) -> MatLike:
    """BGRA cards spread under a thumb, at their own scale."""
    scale, card_width = faces[0].shape[:2]
    width, height = (round(side * scale) for side in FAN)
    fan, grip = np.zeros((height, width, 4), np.uint8), (width // 2, round(1.2 * scale))
    for number, face in enumerate(faces):
        pivot = 0.35 * card_width, 1.05 * scale
        turn = cv2.getRotationMatrix2D(pivot, 16 * (len(faces) / 2 - 0.5 - number), 1)
        turn[:, 2] += np.subtract(grip, pivot)
        turned = cv2.warpAffine(face, turn, (width, height))
        solid = cv2.compare(turned[..., 3], np.array([127]), cv2.CMP_GT)
        cv2.copyTo(cv2.multiply(fan, np.array([0.8, 0.8, 0.8, 1])), cv2.dilate(solid, np.ones((5, 5))), fan)
        cv2.copyTo(turned, solid, fan)
    return cv2.ellipse(
        fan, grip, (scale // 8, round(0.3 * scale)), -20, 0, 360, (*_SKINS[0], 255), cv2.FILLED
    )


def draw_mug(scale: int) -> MatLike:
    """A white one from above, in BGRA, a card's height across."""
    mug, middle = np.zeros((scale, scale, 4), np.uint8), (scale // 2, scale // 2)
    cv2.circle(mug, middle, scale // 2 - 1, (235, 240, 242, 255), cv2.FILLED)
    return cv2.circle(mug, middle, round(0.38 * scale), (25, 40, 70, 255), cv2.FILLED)
