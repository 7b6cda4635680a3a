"""Table tops: felt, wood, and cloths with checks, dots or flowers."""

import math

import cv2
import numpy as np

from companion.vision.arrays import MatLike

Rng = np.random.Generator

CLOTH = 12
"""The side of a cloth's picture, in card heights."""


def mottle(rng: Rng, shape: tuple[int, ...], columns: int, rows: int) -> MatLike:
    """Smooth noise of about unit spread, with so many lumps each way."""
    coarse = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def draw_cloth(seed: int, side: int = 900) -> MatLike:
    """Felt, wood or a patterned cloth, by the seed's remainder after dividing by three."""
    rng, shape = np.random.default_rng(seed), (side, side)
    if seed % 3 == 2:
        return draw_pattern(rng, side, side / CLOTH)
    if seed % 3 == 0:
        color = [(72, 112, 38), (110, 78, 40), (52, 44, 118)][seed // 3 % 3]
        shade = 0.02 * mottle(rng, shape, side, side) + 0.012 * mottle(rng, shape, 30, 30)
    else:
        color = [(70, 118, 168), (42, 62, 105), (112, 160, 200)][seed // 3 % 3]
        grains = ((0.045, 6, 250), (0.03, 30, 600), (0.05, 3, 20))
        shade = np.sum([depth * mottle(rng, shape, columns, rows) for depth, columns, rows in grains], axis=0)
    return cv2.merge([cv2.convertScaleAbs(1 + shade, alpha=level) for level in color])


def draw_pattern(rng: Rng, side: int, scale: float) -> MatLike:
    """A square of printed cloth, at `scale` pixels to a card's height. Many are as pale as a card."""
    ground = rng.uniform(200, 250) * rng.uniform((0.8, 0.94, 0.97), 1)
    inks = [rng.uniform(0, 230, 3), rng.uniform((0, 0, 150), (70, 70, 230)), rng.uniform(10, 60, 3)]
    inks = [([*inks, rng.uniform(0, 240, 3)])[n] for n in rng.integers(4, size=rng.integers(1, 6))]
    if rng.random() < 0.25:
        ground, inks[0] = inks[0], ground
    if rng.random() < 0.4:
        return _checks(rng, side, scale, ground, inks[0])
    cloth = np.full((side, side, 3), ground, np.uint8)
    radius, petals = scale * rng.uniform(0.05, 0.28), rng.choice([0, 0, 4, 5, 6, 8])
    count = max(2, round(side / radius / rng.uniform(2.6, 6)))
    grid = (np.mgrid[:count, :count].reshape(2, -1).T + 0.5) * side / count
    untidy = rng.choice([0, 0.5, 0.5])
    for middle in grid + rng.normal(0, untidy * side / count, grid.shape):
        size, ink = radius * (1 - untidy * rng.random()), inks[rng.integers(len(inks))].tolist()
        _flower(
            cloth, complex(*middle), size, rng.choice([petals, petals, 1]) if untidy else petals, ink, rng
        )
    return cloth


def _checks(rng: Rng, side: int, scale: float, ground: MatLike, ink: MatLike) -> MatLike:
    """Gingham, plaid or stripes."""
    phase = np.arange(side, dtype=np.float32) / (scale * rng.uniform(0.15, 1.5))
    threads = (phase % 1 < rng.choice([0.5, 0.5, 0.15])) + (rng.random() < 0.3) * (3 * phase % 1 < 0.2) / 2
    woven = (threads + (rng.random() < 0.8) * threads[:, None]) * rng.uniform(50, 127)
    shades = np.linspace(ground, ink, 256).astype(np.uint8)
    return cv2.applyColorMap(cv2.blur(woven.clip(0, 255).astype(np.uint8), (2, 2)), shades[:, None])


def _flower(cloth: MatLike, middle: complex, radius: float, petals: int, ink: list[float], rng: Rng) -> None:
    """With one petal it is a leaf, and with none a dot."""
    turns = np.linspace(0, math.tau, 48)
    reach = 0.25 + 0.75 * np.abs(np.cos(turns * petals / 2))
    edge = middle + radius * reach * np.exp(1j * (turns + rng.uniform(0, math.tau)))
    cv2.fillPoly(cloth, [(8 * np.column_stack([edge.real, edge.imag])).astype(np.int32)], ink, cv2.LINE_AA, 3)
