"""A game laid out in time and on the table, with no pixels: what moves, what is tapped, and the truth."""

from __future__ import annotations

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, field
from operator import itemgetter
from random import Random
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.records.taps import Tap
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import Viewpoint


@dataclass(frozen=True)
class Setting:
    """What stays the same all game."""

    deck: int = 0
    """The seed of the deck's design. The second deck has the next."""
    cloth: int = 0
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    pace: float = 1.5
    """Seconds from one card to the next."""
    pile: bool = False
    """Cards go on one another, not each before its player."""
    tossing: float = 0.2
    """The share of cards that fly in with no arm in view."""
    light: float = 1.0
    blur: float = 0.0
    noise: float = 0.0
    """The spread of the lens, in pixels, and of the sensor, in grey levels."""

    @classmethod
    def random(cls, seed: int) -> Setting:
        rng = Random(f"setting {seed}")
        elevation = rng.uniform(30, 90)
        scale = rng.uniform(105, 130) / math.sin(math.radians(elevation)) ** 0.5
        return cls(
            deck=rng.randrange(10**6),
            cloth=rng.randrange(10**6),
            viewpoint=Viewpoint(elevation, rng.uniform(-30, 30), scale),
            pace=0.8 * 4 ** rng.random(),
            pile=rng.random() < 0.5,
            tossing=rng.random() ** 2,
            light=rng.uniform(0.45, 1),
            blur=rng.uniform(0, 1),
            noise=rng.uniform(0, 4),
        )


class Pose(NamedTuple):
    at: complex
    """A card's middle, or an arm's fingertips."""
    turn: float
    """Radians clockwise from upright for South."""
    lift: float = 0.0

    def place(self, offset: complex) -> complex:
        """Where on the table a point of the piece is."""
        return self.at + offset * cmath.rect(1, self.turn)

    def seen(self, view: Viewpoint, offset: complex = 0j) -> complex:
        return view.project(self.place(offset), self.lift)


@dataclass(eq=False)
class Piece:
    """A card, or an arm. It is on the table from its first key to its last, above the pieces before it."""

    card: Card | None
    """Its face. None for a back, or an arm."""
    keys: list[tuple[float, Pose]]
    arm: Seat | None = None
    deck: int = 0
    glare: bool = False

    def pose(self, at: float) -> Pose | None:
        after = bisect_right(self.keys, at, key=itemgetter(0))
        if not 0 < after < len(self.keys):
            return None
        (start, old), (end, new) = self.keys[after - 1 : after + 1]
        if old == new:
            return old
        part = (at - start) / (end - start)
        part *= part * (3 - 2 * part)
        return Pose(old.at + part * (new.at - old.at), old.turn + part * (new.turn - old.turn), new.lift)


class Change(NamedTuple):
    """Something came to rest around these places, or left them."""

    settled: float
    poses: tuple[Pose, ...]
    by: Seat


class Scene(NamedTuple):
    since: float
    viewpoint: Viewpoint
    light: float


@dataclass
class Episode:
    """How one hand went."""

    begins: float
    mishaps: set[Mishap] = field(default_factory=set)
    """Those that really befell it."""
    plays: dict[Card, Piece] = field(default_factory=dict)
    flashes: list[Piece] = field(default_factory=list)


@dataclass
class Script:
    setting: Setting
    truth: Game
    """As a perfect scorer would have it, with each renege upheld."""
    episodes: list[Episode] = field(default_factory=list)
    """One for each of the truth's hands."""
    taps: list[Tap] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    gaps: list[tuple[float, float]] = field(default_factory=list)
    """When the camera is lost, and when it is back."""
    length: float = 0.0

    def scene(self, at: float) -> Scene:
        return self.scenes[max(0, bisect_right(self.scenes, at, key=itemgetter(0)) - 1)]

    def is_blind(self, at: float) -> bool:
        return any(lost <= at < back for lost, back in self.gaps)
