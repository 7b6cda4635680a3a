"""The lamp over the table: where its shadows fall, and the heads that get in its way."""

import cmath
import math
from collections.abc import Iterator
from random import Random

import cv2
import numpy as np

from companion.simulation.conditions import Conditions, wander
from companion.simulation.optics import Viewpoint
from companion.simulation.script import Pose, Script
from companion.simulation.sprites import Sprite


class Lamp:
    def __init__(self, script: Script, conditions: Conditions) -> None:
        rng = Random(f"lamp {conditions.seed}")
        self.depth = 0.6 * conditions.shadows
        """The share of the light that a hard shadow takes."""
        self._slant = cmath.rect(rng.uniform(0.3, 1), rng.uniform(0, math.tau))
        leaning = rng.sample(list(script.chairs.values()), 2) if conditions.heads else []
        self._heads = [(chair.towards * rng.uniform(0.6, 2), wander(rng, 0.03, 0.3)) for chair in leaning]
        if leaning:
            radius = round(script.setting.viewpoint.scale * rng.uniform(1.4, 2.1))
            y, x = np.ogrid[-1:1:64j, -1:1:64j]
            shade = 0.35 * conditions.heads * np.sin(np.pi / 2 * (2 - 2 * np.hypot(x, y)).clip(0, 1)) ** 2
            clearness = cv2.merge(
                [cv2.resize((255 * (1 - shade)).round().astype(np.uint8), (2 * radius,) * 2)] * 3
            )
            self._head = Sprite((-radius, -radius, radius, radius), None, clearness)

    def falls(self, pose: Pose, view: Viewpoint, offset: complex) -> complex:
        """Where in the picture the shadow of a point of a piece is."""
        return view.project(pose.place(offset) + self._slant * pose.above(offset))

    def heads(self, view: Viewpoint, at: float) -> Iterator[Sprite]:
        for place, sway in self._heads:
            middle = view.project(place + 0.8 * sway(at))
            yield self._head.moved(round(middle.real), round(middle.imag))
