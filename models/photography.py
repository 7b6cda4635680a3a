"""What lies under the cards, and what light and a cheap camera do to the picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import MatLike

Rng = np.random.Generator
_WARM = np.array([-1.3, 0, 0.6])


def _cloud(rng: Rng, size: int, columns: int, rows: int) -> MatLike:
    """Smooth noise of about unit spread."""
    coarse = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC)


def surface(rng: Rng, size: int, photographs: Sequence[MatLike]) -> MatLike:
    """A square of clutter, wood, felt, white or patterned cloth."""
    kind = rng.random()
    dark, pale = rng.uniform(0, 170, 3), rng.uniform(120, 255) * rng.uniform(0.8, 1, 3)
    if kind < 0.3 and photographs:
        photograph = photographs[int(rng.integers(len(photographs)))]
        side = int(rng.integers(120, len(photograph)))
        y, x = (rng.integers(length - side) for length in photograph.shape[:2])
        return cv2.resize(photograph[y : y + side, x : x + side], (size, size))
    if kind < 0.48:
        grain = np.sin(_cloud(rng, size, 3, int(rng.integers(4, 14))) * rng.uniform(2, 12))
        pattern = 0.5 + 0.25 * grain + 0.2 * _cloud(rng, size, int(rng.integers(6, 40)), size // 2)
        pale = np.array([rng.uniform(0.2, 0.7), rng.uniform(0.6, 0.85), 1]) * rng.uniform(80, 240)
        dark = pale * rng.uniform(0.1, 0.85)
    elif kind < 0.7:
        # Carpet, cork, granite and knitting: lumps of every size, in several colours.
        lumps = int(rng.integers(15, 110))
        pattern = 0.5 + sum(
            rng.uniform(0.05, 0.25) * _cloud(rng, size, n, n) for n in (lumps // 3, lumps, lumps * 2)
        )
        pattern += rng.uniform(0, 0.4) * (rng.random() < 0.3) * np.sin(np.arange(size) * lumps / 60)
        dark = pale * rng.uniform(0, 0.6) * rng.uniform(0.6, 1, 3)
    elif kind < 0.82:
        nap = int(rng.integers(size // 8, size))
        pattern = 0.5 + rng.uniform(0, 0.25) * _cloud(rng, size, nap, nap) + 0.1 * _cloud(rng, size, 5, 5)
        pale = [pale, dark, pale / 6][rng.integers(3)]
        dark = pale * rng.uniform(0.4, 0.95)
    elif kind < 0.92:
        wave = np.sin(np.arange(size, dtype=np.float32) * rng.uniform(0.08, 0.9))
        square = np.tanh(wave * 6)
        weaves = [
            (square + square[:, None]) / 4 + 0.5,
            3 - 5 * wave * wave[:, None],
            0.5 + wave * square[:, None],
        ]
        pattern = weaves[rng.integers(3)] + rng.uniform(0, 0.3) * _cloud(rng, size, 50, 50)
    else:
        blots = int(rng.integers(12, 60))
        pattern = 3 + 4 * _cloud(rng, size, blots, blots)
    if rng.random() < 0.3:
        specks = int(rng.integers(30, 100))
        stains = (_cloud(rng, size, specks, specks) + 0.7 * _cloud(rng, size, 14, 14) - 2.2).clip(0, 1)
        pattern, dark = 0.8 + 0.2 * pattern - stains, dark * rng.uniform(0.3, 1)
    shades = np.linspace(dark, pale, 256).astype(np.uint8)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1)
    levels = (pattern.clip(0, 1) * 255).astype(np.uint8)
    return cv2.applyColorMap(
        cv2.warpAffine(levels, turn, (size, size), borderMode=cv2.BORDER_REFLECT), shades[:, None]
    )


def photograph(image: MatLike, rng: Rng, index: float) -> MatLike:
    """Light and shoot a square scene. The blur leaves indices `index` pixels tall legible, but for a few."""
    size, cheap = len(image), rng.random() < 0.45
    picture = exposed(_blur(lit(image, rng, cheap), rng, index, cheap), rng, cheap)
    if not cheap and rng.random() < 0.15:
        count = int(size * size * rng.uniform(0.001, 0.025))
        picture[*rng.integers(size, size=(2, count))] = 255 * rng.integers(2, size=(count, 1))
    return _compress(picture, rng, index, cheap)


def lit(image: MatLike, rng: Rng, cheap: bool) -> MatLike:
    """A square scene under uneven light, with shadows and glare, in floats."""
    size = len(image)
    light = 1 + rng.uniform(0, 0.12) * _cloud(rng, size, 3, 3)
    if rng.random() < 0.25:
        light *= 1 - rng.uniform(0.15, 0.6) * (_cloud(rng, size, 4, 4) * rng.uniform(1, 8)).clip(0, 1)
    if cheap and rng.random() < 0.25:
        # A mains lamp flickers while the sensor's rows are read out.
        bands = np.sin(np.arange(size, dtype=np.float32) * rng.uniform(0.02, 0.12) + rng.uniform(0, 7))
        light *= 1 - rng.uniform(0.05, 0.25) * (1 + bands[:, None])
    shot = cv2.multiply(image, cv2.merge([light] * 3), dtype=cv2.CV_32F)
    if rng.random() < 0.3:
        glare = rng.uniform(0.2, 0.7) * (_cloud(rng, size, 4, 4) * 0.6 + rng.uniform(0, 0.6)).clip(0, 1)
        shot += (255 - shot) * cv2.merge(
            [glare * tint for tint in np.exp(rng.normal(0, 0.12) * _WARM).tolist()]
        )
    return shot


def exposed(shot: MatLike, rng: Rng, cheap: bool, grainiest: float = 11) -> MatLike:
    """What a camera's sensor and its processing make of a lit scene."""
    size = len(shot)
    exposure = rng.uniform(0.18, 0.6) if rng.random() < 0.25 - 0.12 * cheap else rng.uniform(0.6, 1.25)
    if cheap and rng.random() < 0.3:
        # A dark table makes the camera overexpose the cards, whose white then eats into thin strokes.
        exposure = rng.uniform(1.2, 2.1)
    cast = exposure * np.exp(rng.normal(0.04, 0.17 if cheap else 0.13) * _WARM + rng.normal(0, 0.02, 3))
    colour = rng.uniform(0.45, 1.2)
    mix = cast[:, None] * (colour * np.eye(3) + (1 - colour) * np.array([0.15, 0.55, 0.3]))
    shot = cv2.transform(shot, np.column_stack([mix, np.full(3, rng.uniform(-18, 25) * exposure)]))
    grain = rng.random() ** 2 * grainiest * exposure**0.5
    noise = rng.standard_normal((size, size), np.float32) * grain
    shot += cv2.merge([noise, np.roll(noise, int(rng.integers(2)), 0), noise])
    if rng.random() < 0.35:
        amount = rng.uniform(0.3, 1.5)
        shot = cv2.addWeighted(
            shot, 1 + amount, cv2.GaussianBlur(shot, (0, 0), rng.uniform(0.8, 2)), -amount, 0
        )
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    return cv2.LUT(shot.clip(0, 255).astype(np.uint8), curve.astype(np.uint8))


def _blur(shot: MatLike, rng: Rng, index: float, cheap: bool) -> MatLike:
    """A soft lens, and now and then a missed focus or a moving card."""
    shot = cv2.GaussianBlur(shot, (0, 0), 0.3 + 0.25 * cheap + rng.random() ** 2 * index / 28)
    if cheap and rng.random() < 0.25:
        radius = min(5, rng.uniform(0.04, 0.12) * index)
        disc = (radius + 0.5 - np.hypot(*np.mgrid[-5:6, -5:6])).clip(0, 1)
        return cv2.filter2D(shot, -1, disc / disc.sum())
    if rng.random() < 0.17:
        streak = np.zeros((11, 11), np.float32)
        turn, length = rng.uniform(0, np.pi), min(5, rng.uniform(0.02, 0.14 if cheap else 0.075) * index)
        for step in np.linspace(-length, length, 21):
            streak[round(5 + step * np.sin(turn)), round(5 + step * np.cos(turn))] += 1 / 21
        return cv2.filter2D(shot, -1, streak)
    return shot


def _compress(picture: MatLike, rng: Rng, index: float, cheap: bool) -> MatLike:
    if rng.random() < (0.4 if cheap else 0.1):
        # Video keeps colour far less sharply than brightness, so thin red strokes go grey.
        planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
        planes[..., 1:] = cv2.GaussianBlur(planes, (0, 0), rng.uniform(0.8, 2))[..., 1:]
        picture = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    if cheap or rng.random() < 0.75:
        quality = int(rng.integers(*(18, 75) if cheap else (25 if index > 22 else 45, 96)))
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        if cheap and rng.random() < 0.5:
            # A video codec smooths its blocks' edges and ringing away, and fine print with them.
            picture = cv2.bilateralFilter(picture, 3, rng.uniform(15, 60), 1)
    return picture
