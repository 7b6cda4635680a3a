"""Spoils a perfect picture as a cheap camera does. Each fault is a function of the time alone."""

import cmath
import math
from bisect import bisect_right
from collections.abc import Iterable
from random import Random

import cv2
import numpy as np

from companion.simulation.conditions import Conditions, wander
from companion.simulation.script import Script
from companion.simulation.sprites import Sprite
from companion.vision.arrays import MatLike

_RINGS = 0.3  # seconds in which a jolt dies down to a third
_HUNTS = 1.1  # seconds that the lens takes to find its focus again
_BAND = 48  # rows that are given their noise together, few enough to stay in the processor's cache


class SimulatedWebcam:
    def __init__(self, script: Script, conditions: Conditions) -> None:
        self._faults, view = conditions, script.setting.viewpoint
        rng, (width, height) = Random(f"webcam {conditions.seed}"), view.size
        self._pixel = height / 720
        moves = [change.settled - 0.12 for change in script.changes]
        self._jolts = [at for at in moves if rng.random() < 0.45]
        self._hunts = [
            at + rng.uniform(-0.2, 0.3) for at in moves if rng.random() < 0.2 + 0.2 * conditions.hunting
        ]
        self._hunts.sort()
        self._dips = [at - 0.3 for at in moves if rng.random() < 0.6]
        self._sway, self._ring = wander(rng, 0.2, 1.2), wander(rng, 3, 7)
        self._light, self._tint = wander(rng, 0.05, 0.4), wander(rng, 0.05, 0.3)
        self._band_phases = np.arange(height, dtype=np.float32) * math.tau * rng.uniform(1.5, 6) / height
        self._band_speed = rng.choice((-1, 1)) * math.tau * rng.uniform(0.3, 5)
        self._stalls = sorted(rng.uniform(0, script.length) for _ in range(int(script.length / 12)))
        self._grain_rng = np.random.default_rng(script.setting.cloth)
        self._grain: list[MatLike] = []
        """What noise adds, and what it takes away."""
        if script.setting.noise:
            strip = self._grain_rng.standard_normal((2 * _BAND, width, 3), np.float32) * script.setting.noise
            self._grain = [(way * strip).round().clip(0).astype(np.uint8) for way in (1, -1)]
        self._glare_at = view.project(cmath.rect(rng.uniform(0.3, 1.5), rng.uniform(0, math.tau)))
        self._glare_size = view.scale * rng.uniform(0.35, 0.6)
        self._glare: MatLike | None = None

    def moment(self, at: float) -> float:
        """The time of the picture that the stream gives, which is earlier while it stalls."""
        since = _since(self._stalls, at)
        return round(at - since, 6) if since < self._faults.stalls else at

    def film(self, picture: MatLike, at: float, shadows: Iterable[Sprite]) -> MatLike:
        """Gives a new picture, under `shadows`. Each step writes into one array, since copies are dear."""
        out = np.empty_like(picture)
        picture = self._shake(picture, out, at)
        for shadow in shadows:
            shadow.paint(picture := _copied(picture, out), shadow.box)
        for spoil in (self._reflect, self._defocus, self._expose, self._speckle):
            picture = spoil(picture, out, at)
        return cv2.flip(picture, 1, out) if self._faults.mirror else _copied(picture, out)

    def shift(self, at: float) -> complex:
        """How far the stand has moved the picture, in pixels."""
        jolt = 9 * math.exp(-_since(self._jolts, at) / _RINGS) * self._ring(at)
        return self._faults.shake * self._pixel * (2 * self._sway(at) + jolt)

    def _reflect(self, picture: MatLike, out: MatLike, at: float) -> MatLike:
        if not self._faults.glare:
            return picture
        if self._glare is None:
            y, x = np.ogrid[: picture.shape[0], : picture.shape[1]]
            spot = np.exp(-(abs(x + 1j * y - self._glare_at) ** 2) / (2 * self._glare_size**2))
            self._glare = cv2.merge([(190 * self._faults.glare * spot).astype(np.uint8)] * 3)
        return cv2.add(picture, self._glare, out)

    def _shake(self, picture: MatLike, out: MatLike, at: float) -> MatLike:
        if not self._faults.shake:
            return picture
        shift, (height, width) = self.shift(at), picture.shape[:2]
        move = cv2.getRotationMatrix2D((width / 2, height / 2), 0.015 * shift.real / self._pixel, 1)
        move += np.array([(0, 0, shift.real), (0, 0, shift.imag)])
        cv2.warpAffine(picture, move, (width, height), out, borderMode=cv2.BORDER_REPLICATE)
        smear = shift - self.shift(at - 1 / 80)
        size = 1 + 2 * int(abs(smear.real) / 2), 1 + 2 * int(abs(smear.imag) / 2)
        return out if size == (1, 1) else cv2.blur(out, size, out)

    def _defocus(self, picture: MatLike, out: MatLike, at: float) -> MatLike:
        part = min(1, _since(self._hunts, at) / _HUNTS)
        radius = round(
            6 * self._faults.hunting * self._pixel * abs(math.sin(math.tau * part)) * (1 - part / 2)
        )
        return cv2.blur(picture, (2 * radius + 1,) * 2, out) if radius else picture

    def _expose(self, picture: MatLike, out: MatLike, at: float) -> MatLike:
        faults = self._faults
        if not (faults.swings or faults.overexposure or faults.bands):
            return picture
        since = min(9, _since(self._dips, at))
        light = faults.swings * (0.15 * self._light(at).real - 0.25 * since / 0.4 * math.exp(1 - since / 0.4))
        tint = 0.1 * faults.swings * self._tint(at).real
        gains = np.exp([light + tint, light, light - tint]) * (1 + 0.8 * faults.overexposure)
        if faults.bands:
            shades = 1 - 0.25 * faults.bands * (1 + np.sin(self._band_phases + self._band_speed * at))
            for row in range(0, len(picture), 3):
                cv2.convertScaleAbs(picture[row : row + 3], out[row : row + 3], float(shades[row]))
            picture = out
        return cv2.transform(picture, np.diag(gains), out)

    def _speckle(self, picture: MatLike, out: MatLike, at: float) -> MatLike:
        if not self._grain:
            return picture
        rows = range(0, len(picture), _BAND)
        for row, top in zip(rows, self._grain_rng.integers(_BAND, size=len(rows)).tolist(), strict=True):
            band = out[row : row + _BAND]
            more, less = (grain[top : top + len(band)] for grain in self._grain)
            cv2.subtract(cv2.add(picture[row : row + _BAND], more, band), less, band)
        return out


def _copied(picture: MatLike, out: MatLike) -> MatLike:
    if picture is not out:
        np.copyto(out, picture)
    return out


def _since(times: list[float], at: float) -> float:
    """Seconds since the latest of some sorted times."""
    place = bisect_right(times, at)
    return at - times[place - 1] if place else math.inf
