"""What shows of the players between plays: the cards they hold, their forearms and their mugs."""

import cmath
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.conditions import Conditions, wander
from companion.simulation.optics import TOWARDS, Viewpoint
from companion.simulation.script import Pose, Script

_DEALT = 3.5  # seconds into a hand by which its cards have been picked up


class Fan(NamedTuple):
    """The cards in a hand, which lean back from the table with their faces to their holder."""

    cards: tuple[Card, ...]
    grip: complex
    height: float
    turn: float
    """Radians clockwise from facing South."""
    tilt: float
    """Radians up from lying flat."""

    def seen(self, view: Viewpoint, offset: complex = 0j) -> complex:
        flat = complex(offset.real, offset.imag * math.cos(self.tilt)) * cmath.rect(1, self.turn)
        return view.project(self.grip + flat, height=self.height - offset.imag * math.sin(self.tilt))

    def shows_faces(self, view: Viewpoint) -> bool:
        across, down = (self.seen(view, way) - self.seen(view) for way in (0.1, 0.1j))
        return (down / across).imag > 0


class Players:
    def __init__(self, script: Script, conditions: Conditions) -> None:
        self._conditions, rng = conditions, Random(f"players {conditions.seed}")
        self._held: list[tuple[float, float, Seat, Card]] = []
        for hand, episode in zip(script.truth.hands, script.episodes, strict=False):
            plays = [play for trick in hand.tricks for play in trick.plays]
            for seat, card in rng.sample(plays, len(plays)):
                if card in episode.plays:
                    self._held.append((episode.begins + _DEALT, episode.plays[card].keys[0][0], seat, card))
        reach = 4.6 - 1.4 * conditions.fans
        self._grips = {
            seat: Fan(
                (),
                TOWARDS[seat] * complex(reach + rng.uniform(0, 0.5), rng.gauss(0, 0.5)),
                rng.uniform(0.2, 1),
                cmath.phase(TOWARDS[seat] / 1j) + rng.gauss(0, 0.25),
                rng.uniform(0.35, 1.2),
            )
            for seat in Seat
        }
        self._tremors = {seat: wander(rng, 0.05, rng.uniform(0.2, 0.8)) for seat in Seat}
        self._fidgets = {seat: wander(rng, 0.05, 0.5) for seat in Seat}
        self._rests = {
            seat: Pose(
                TOWARDS[seat] * cmath.rect(rng.uniform(2.2, 3), rng.uniform(0.3, 0.7)),
                cmath.phase(TOWARDS[seat] / 1j) + rng.uniform(0.2, 0.9),
            )
            for seat in Seat
        }
        self._mugs = [
            (rng.uniform(0, math.tau), rng.uniform(6, 20), rng.uniform(0, 20))
            for _ in range(math.ceil(3 * conditions.mugs))
        ]

    def held(self, seat: Seat, at: float) -> tuple[Card, ...]:
        return tuple(
            card for since, until, holder, card in self._held if since <= at < until and holder is seat
        )

    def fans(self, at: float) -> Iterator[Fan]:
        for seat, fan in self._grips.items():
            if self._conditions.fans and (cards := self.held(seat, at)):
                tremor = self._tremors[seat](at)
                yield fan._replace(
                    cards=cards, grip=fan.grip + 0.12 * tremor, turn=fan.turn + 0.05 * tremor.imag
                )

    def forearms(self, at: float) -> Iterator[tuple[Seat, Pose, complex]]:
        """Where each rests, and how far it has strayed from there."""
        if strength := self._conditions.forearms:
            for seat, pose in self._rests.items():
                yield seat, pose, 0.4 * strength * self._fidgets[seat](at)

    def mugs(self, at: float) -> Iterator[Pose]:
        """Each is lifted now and then, and set down somewhere else."""
        for angle, stay, phase in self._mugs:
            move, part = divmod((at + phase) / stay, 1)
            old, new = (
                cmath.rect(2.9 + 0.5 * math.sin(7 * n), angle + 0.4 * math.sin(3 * n))
                for n in (move - 1, move)
            )
            yield Pose(old + min(1, part * stay / 0.8) * (new - old), 0)
