"""A game laid out in time and on the table, with no pixels: what moves, what is tapped, and the truth."""

from __future__ import annotations

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from random import Random
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.records.taps import Tap
from companion.simulation.mishaps import Mishap
from companion.simulation.optics import TOWARDS, Viewpoint

_HALF_WIDTH = 0.35  # of a card


@dataclass(frozen=True)
class Setting:
    """What stays the same all game."""

    deck: int = 0
    """The seed of the deck's design. The second deck has the next."""
    cloth: int = 0
    people: int = 0
    """The seed of the players' arms, and of where exactly they sit."""
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    pace: float = 1.5
    """Seconds from one card to the next."""
    pile: bool = False
    """Cards go on one another, not each before its player."""
    spread: float = 0.95
    """How far from the middle each player's card lies, where there is no pile."""
    askew: float = 0.0
    """From 0 where everyone sits square to the table and is right-handed, to 1 where nobody cares."""
    tossing: float = 0.2
    """The share of cards that are thrown, and spin as they land."""
    turning: float = 0.0
    """The share of cards that come face down, and are turned over as they land."""
    light: float = 1.0
    blur: float = 0.0
    noise: float = 0.0
    """The spread of the lens, in pixels, and of the sensor, in gray levels."""

    @classmethod
    def random(cls, seed: int) -> Setting:
        """Any deck, cloth and people, seen from any side or corner."""
        rng = Random(f"setting {seed}")
        elevation, size = rng.uniform(30, 90), (720, 1280) if rng.random() < 0.1 else (1280, 720)
        scale = rng.uniform(105, 130) / math.sin(math.radians(elevation)) ** 0.5
        return cls(
            deck=rng.randrange(10**6),
            cloth=rng.randrange(10**6),
            people=rng.randrange(10**6),
            viewpoint=Viewpoint(
                elevation,
                rng.uniform(-180, 180),
                scale,
                size=size,
                distance=rng.uniform(8, 12),
                barrel=max(0, rng.uniform(-0.2, 0.2)),
            ),
            pace=0.8 * 4 ** rng.random(),
            pile=rng.random() < 0.5,
            spread=rng.uniform(0.8, 1.7),
            askew=rng.random(),
            tossing=rng.random() ** 2,
            turning=rng.random() ** 3,
            light=rng.uniform(0.45, 1),
            blur=rng.uniform(0, 1),
            noise=rng.uniform(0, 4),
        )


class Chair(NamedTuple):
    towards: complex
    """The way from the middle of the table to its player."""
    left_handed: bool

    @property
    def facing(self) -> float:
        """The turn of a card that is upright for its player."""
        return cmath.phase(self.towards / 1j)

    def place(self, out: float, aside: float) -> complex:
        """So far towards the player, and so far to the side of their playing hand."""
        return self.towards * complex(out, aside if self.left_handed else -aside)


class Pose(NamedTuple):
    at: complex
    """A card's middle, an arm's fingertips, or where a fan is gripped."""
    turn: float
    """Radians clockwise from upright for South."""
    lift: float = 0.0
    """How much larger it looks for being held up to the camera."""
    height: float = 0.0
    tilt: float = 0.0
    """Radians by which its top is raised."""
    roll: float = 0.0
    """Radians by which it is turned over sideways. At pi a card shows its back."""

    def place(self, offset: complex) -> complex:
        """Where on the table a point of the piece is, or is above."""
        flat = complex(offset.real * math.cos(self.roll), offset.imag * math.cos(self.tilt))
        return self.at + flat * cmath.rect(1, self.turn)

    def above(self, offset: complex) -> float:
        """How high a point of the piece is. A card that rolls stands on its lower edge."""
        rolled = math.sin(self.roll)
        return (
            self.height + _HALF_WIDTH * abs(rolled) + offset.real * rolled - offset.imag * math.sin(self.tilt)
        )

    def seen(self, view: Viewpoint, offset: complex = 0j) -> complex:
        return view.project(self.place(offset), self.lift, self.above(offset))

    def shows_face(self, view: Viewpoint) -> bool:
        across, down = (self.seen(view, way) - self.seen(view) for way in (0.1, 0.1j))
        return (down * across.conjugate()).imag > 0


@dataclass(eq=False)
class Piece:
    """A card, or an arm. It is on the table from its first key to its last, above the pieces before it."""

    card: Card | None
    """Its face. None for a back, or an arm. A card that is turned down gives way to a back."""
    keys: list[tuple[float, Pose]]
    arm: Seat | None = None
    other_hand: bool = False
    """The arm is not the one that its player plays with."""
    deck: int = 0
    glare: bool = False
    thrown: bool = False
    """It comes in at full speed, and slides to rest."""

    def pose(self, at: float) -> Pose | None:
        after = bisect_right(self.keys, at, key=itemgetter(0))
        if not 0 < after < len(self.keys):
            return None
        (start, old), (end, new) = self.keys[after - 1 : after + 1]
        if old == new:
            return old
        part = (at - start) / (end - start)
        part *= 2 - part if self.thrown and after == 1 else part * (3 - 2 * part)
        return Pose._make(was + part * (will - was) for was, will in zip(old, new, strict=True))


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
    held: dict[Seat, list[Card]] = field(default_factory=dict)
    """Each player's cards, after the dealer's discard."""
    dealt: float = 0.0
    """When the players have picked up their cards."""
    upcard: Piece | None = None
    """It is gone, or face down, at its last key."""
    picked_up: bool = False
    """Whether the dealer took the upcard."""
    ends: float = 0.0
    """When the last card leaves a hand."""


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

    @cached_property
    def chairs(self) -> dict[Seat, Chair]:
        rng, seating, chairs = Random(f"chairs {self.setting.people}"), self.truth.seating, {}
        for seat in seating.seats:
            # Three move round towards the empty side.
            room = (seat.left in seating.empty) - (seat.right in seating.empty)
            aside = self.setting.askew * (rng.uniform(-0.25, 0.25) + room * math.pi / 6)
            left_handed = rng.random() < 0.3 * self.setting.askew
            chairs[seat] = Chair(TOWARDS[seat] * cmath.rect(1, aside), left_handed)
        return chairs

    def scene(self, at: float) -> Scene:
        return self.scenes[max(0, bisect_right(self.scenes, at, key=itemgetter(0)) - 1)]

    def is_blind(self, at: float) -> bool:
        return any(lost <= at < back for lost, back in self.gaps)
