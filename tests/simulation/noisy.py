"""Sees a script as the eye would, without pixels: quick enough for thousands of hands.

What lies uncovered comes from the script. What is read there comes from readings.json, which holds the real
recognizer's readings of hard rendered scenes; `python -m tests.benchmarks.readings` remakes it.
"""

import cmath
import functools
import json
import math
from collections import deque
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.optics import TOWARDS
from companion.simulation.script import Piece, Pose
from companion.vision.sighting import EVERYWHERE, Look, Region, Sighting

READINGS = Path(__file__).with_name("readings.json")
FIRST_LOOK, SECOND_LOOK = 0.15, 0.45
"""Seconds after a change has settled."""
TICK = 0.4
"""The table is told the time this often while nothing changes."""

INDEX, INDEX_HEIGHT, HALF_WIDTH = -0.28 - 0.35j, 0.2, 0.345
"""A usual card, in card heights."""
NO_BEARING, WRONG_BEARING, BEARING_SPREAD = 0.05, 0.03, 0.25
"""The shares of changes, and radians. Real arms are less tidy than drawn ones, so each is well above
what `tests.benchmarks.filmed` measures of the eye."""


class Mark(NamedTuple):
    """What the recognizer takes for an index on a card: one of its corners, or a phantom."""

    offset: complex
    down: complex
    looks: tuple[dict[Card, float], ...]
    """Its odds in two frames. Empty where it was missed."""


@functools.cache
def load_readings():
    def odds(text):
        return {
            Card.parse(card): float(f".{odds}") for card, odds in (word.split(".") for word in text.split())
        }

    def marks(sample):
        corners = [(side * INDEX, side * INDEX_HEIGHT * 1j, sample[side < 0]) for side in (1, -1)]
        phantoms = [(complex(x, y), complex(dx, dy), looks) for x, y, dx, dy, *looks in sample[2:]]
        return [Mark(offset, down, tuple(map(odds, looks))) for offset, down, looks in corners + phantoms]

    samples = json.loads(READINGS.read_text())["samples"]
    return {Card.parse(card): list(map(marks, each)) for card, each in samples.items()}


def perfect(card):
    return [Mark(side * INDEX, side * INDEX_HEIGHT * 1j, ({card: 0.999},) * 2) for side in (1, -1)]


def covers(pose, place, *, arm=False):
    """Whether a card or an arm hides a place on the table."""
    own = (place - pose.at) * cmath.rect(1, -pose.turn)
    if arm:
        return abs(own.real) < 0.45 and own.imag > 0.1
    return abs(own.real) < HALF_WIDTH + 0.02 and abs(own.imag) < 0.52


class Stay(NamedTuple):
    """One rest of one piece."""

    since: float
    until: float
    gone: float
    """When the movement that ends it is over. Until then the eye keeps what it knew there."""
    height: int
    piece: Piece
    pose: Pose


class NoisyEye:
    """Stands in for the eye in `play_film`, with `frames()` for the film."""

    snapshot = None

    def __init__(self, script, seed=0, *, exact=False):
        """With `exact`, every uncovered index and every bearing is right."""
        self._script, self._rng, self._exact = script, Random(f"noise {seed}"), exact
        self.seen = set()
        """The pieces that were sighted, rightly or not."""
        self._coming = deque(sorted(self._stays(), key=lambda stay: stay.since))
        self._present, self._marks, self._sightings = [], {}, {}
        self._due = deque(sorted(self._looks(), key=lambda look: look[0]))

    def frames(self):
        ticks = (number * TICK for number in range(int(self._script.length / TICK)))
        times = sorted({*ticks, *(at for at, *_ in self._due)})
        return [(at, None) for at in times if not self._script.is_blind(at)]

    def look(self, frame, at, *, held_up=False):
        looks = []
        while self._due and self._due[0][0] <= at:
            due, area, bearing, second = self._due.popleft()
            if not self._script.is_blind(due):
                looks.append(Look(at, self._visible(at, area, second), area, bearing))
        if held_up:
            looks.append(Look(at, self._visible(at, EVERYWHERE, self._rng.random() < 0.5), held_up=True))
        return looks

    def _stays(self):
        for height, piece in enumerate(self._script.pieces):
            rests = [
                (since, until, pose) for (since, pose), (until, then) in pairwise(piece.keys) if pose == then
            ]
            ends = [since for since, *_ in rests[1:]] + [piece.keys[-1][0]]
            for (since, until, pose), end in zip(rests, ends, strict=False):
                yield Stay(since, until, min(end, until + 0.4), height + 10**9 * bool(piece.arm), piece, pose)

    def forget(self):
        """The script already has a look at everything after each gap."""

    def _looks(self):
        script = self._script
        anew = [scene.since for scene in script.scenes] + [back for _, back in script.gaps]
        changes = [(at, EVERYWHERE, (0.0, 0.0)) for at in anew]
        for settled, poses, seat in script.changes:
            view = script.scene(settled).viewpoint
            changes.append((settled, _box(view, poses), self._bearing(view, poses[0], seat)))
        for settled, area, bearing in changes:
            yield settled + FIRST_LOOK, area, bearing, False
            yield settled + SECOND_LOOK, area, bearing, True

    def _bearing(self, view, pose, seat):
        rng, length, swerve = self._rng, 0.9, 0.0
        if not self._exact:
            chance, length, swerve = rng.random(), rng.uniform(0.6, 1), rng.gauss(0, BEARING_SPREAD)
            if chance < NO_BEARING:
                return 0.0, 0.0
            if chance < NO_BEARING + WRONG_BEARING:
                seat = rng.choice([other for other in Seat if other is not seat])
        way = view.project(pose.at + TOWARDS[seat] * cmath.rect(1, swerve)) - view.project(pose.at)
        return _point(way * length / abs(way))

    def _visible(self, at, area, second):
        while self._coming and self._coming[0].since + 0.1 <= at:
            self._present.append(self._coming.popleft())
        self._present = [stay for stay in self._present if at < stay.gone]
        scene, found = self._script.scene(at), []
        for stay in self._present:
            piece = stay.piece
            if not piece.card or piece.glare or (at >= stay.until and piece not in self.seen):
                continue
            for place, sightings in self._read(stay, scene):
                sighting = sightings[second]
                if sighting and area.holds(sighting.at) and not self._is_covered(stay, place):
                    found.append(sighting)
                    self.seen.add(piece)
        return tuple(found)

    def _is_covered(self, stay, place):
        return any(
            other.height > stay.height
            and bool(other.pose.lift) == bool(stay.pose.lift)
            and covers(other.pose, place, arm=bool(other.piece.arm))
            for other in self._present
        )

    def _read(self, stay, scene):
        """A card's errors stay with it for as long as it is on the table."""
        if (key := (stay.piece, stay.since, scene.since)) not in self._sightings:
            card = stay.piece.card
            if stay.piece not in self._marks:
                self._marks[stay.piece] = (
                    perfect(card) if self._exact else self._rng.choice(load_readings()[card])
                )
            marks = self._marks[stay.piece]
            self._sightings[key] = [self._sight(mark, stay.pose, scene.viewpoint) for mark in marks]
        return self._sightings[key]

    def _sight(self, mark, pose, view):
        gauss, middle = self._rng.gauss, pose.seen(view, mark.offset)
        down, across = (pose.seen(view, mark.offset + way) - middle for way in (mark.down, mark.down * -1j))
        inside = 0 <= middle.real < view.size[0] and 0 <= middle.imag < view.size[1]
        sightings = []
        for odds in mark.looks:
            slip, twist = (
                down * complex(gauss(0, 0.03), gauss(0, 0.03)),
                complex(gauss(1, 0.04), gauss(0, 0.04)),
            )
            places = _point(middle + slip), _point(down * twist), _point(across * twist)
            sightings.append(Sighting(odds, *places) if odds and inside else None)
        return pose.place(mark.offset), sightings


def _box(view, poses):
    reach = math.hypot(HALF_WIDTH, 0.5) + 0.15
    edges = [view.project(pose.at + reach * way, pose.lift) for pose in poses for way in TOWARDS.values()]
    xs, ys = [edge.real for edge in edges], [edge.imag for edge in edges]
    return Region(min(xs), min(ys), max(xs), max(ys))


def _point(place):
    return place.real, place.imag
