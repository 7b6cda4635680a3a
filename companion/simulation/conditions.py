"""What a film suffers besides the play: a cheap camera's faults, and the players around the table."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from random import Random


@dataclass(frozen=True)
class Conditions:
    """Each is a strength, from 0 for none to 1 for about the worst that a table would put up with."""

    seed: int = 0
    shake: float = 0.0
    """The stand sways, and rings when a card is slapped down."""
    bands: float = 0.0
    """A mains lamp rolls dark bands through the picture."""
    hunting: float = 0.0
    """The lens loses its focus after an arm passes."""
    swings: float = 0.0
    """Of exposure and white balance."""
    overexposure: float = 0.0
    glare: float = 0.0
    """A reflection washes out a patch of the table."""
    stalls: float = 0.0
    """The stream repeats a frame."""
    mirror: float = 0.0
    fans: float = 0.0
    """The players hold their cards in view: the stronger, the nearer to the play."""
    forearms: float = 0.0
    mugs: float = 0.0
    shadows: float = 0.0
    """A bare lamp casts hard shadows of arms and of cards in the air."""
    heads: float = 0.0
    """The soft shadows of heads sway across the play."""
    warmth: float = 0.0
    """The lamp is yellow, and the camera does not allow for it."""
    wear: float = 0.0
    """The cards are yellowed and smudged, and lie so flat that their edges hardly show."""

    @classmethod
    def random(cls, seed: int) -> Conditions:
        """About six troubles at once."""
        rng = Random(f"conditions {seed}")
        chances = dict.fromkeys(TROUBLES, 0.33) | {"mirror": 0.15, "glare": 0.2}
        chances |= dict.fromkeys(("fans", "forearms", "shadows"), 0.5)
        return cls(seed, **{name: rng.uniform(0.2, 1) * (rng.random() < chances[name]) for name in TROUBLES})

    def __str__(self) -> str:
        return ", ".join(f"{name} {strength:.1f}" for name in TROUBLES if (strength := getattr(self, name)))


TROUBLES = tuple(field.name for field in fields(Conditions) if field.name != "seed")
PERFECT = Conditions()


def wander(rng: Random, slowest: float, fastest: float) -> Callable[[float], complex]:
    """A smooth path in time, about 1 from its middle, made of waves of so many cycles a second."""
    waves = [[(math.tau * rng.uniform(slowest, fastest), rng.uniform(0, 7)) for _ in range(3)] for _ in "xy"]

    def path(at: float) -> complex:
        x, y = (sum(math.sin(speed * at + phase) for speed, phase in axis) for axis in waves)
        return complex(x, y) / 1.7

    return path
