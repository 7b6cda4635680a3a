"""What shows of the players between plays: the cards they hold, their forearms and their mugs."""

import cmath
import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.conditions import Conditions, wander
from companion.simulation.optics import Viewpoint
from companion.simulation.script import Pose, Script

_RAISING = 0.5  # seconds in which a fan comes into view
_STEP = 0.02  # radians by which a fan must turn to be drawn again


class Fan(NamedTuple):
    """The cards in a hand, which lean back from the table with their faces to their holder."""

    seat: Seat
    cards: tuple[Card, ...]
    rest: Pose
    strayed: complex
    """How far it is from where it rests."""

    def seen(self, view: Viewpoint, offset: complex = 0j) -> complex:
        return self.rest._replace(at=self.rest.at + self.strayed).seen(view, offset)


class Forearm(NamedTuple):
    seat: Seat
    rest: Pose
    strayed: complex


class Players:
    def __init__(self, script: Script, conditions: Conditions) -> None:
        self._script, self._conditions, rng = script, conditions, Random(f"players {conditions.seed}")
        self._grips: dict[Seat, Pose] = {}
        self._rests: dict[Seat, Pose] = {}
        for seat, chair in script.chairs.items():
            self._grips[seat] = Pose(
                chair.place(4.6 - 1.4 * conditions.fans + rng.uniform(0, 0.5), rng.gauss(-0.2, 0.6)),
                chair.facing + rng.gauss(0, 0.25),
                height=rng.uniform(0.1, 1),
                tilt=rng.uniform(0.1, 1.2),
            )
            tips = cmath.rect(rng.uniform(2.2, 3), rng.uniform(0.3, 0.7))
            inward = rng.uniform(0.2, 0.9) * (-1 if chair.left_handed else 1)
            if not conditions.fans or rng.random() < 0.6:
                self._rests[seat] = Pose(
                    chair.place(tips.real, -tips.imag), chair.facing + inward, height=0.1
                )
        self._tremors = {seat: wander(rng, 0.05, rng.uniform(0.2, 0.8)) for seat in script.chairs}
        self._fidgets = {seat: wander(rng, 0.05, 0.5) for seat in script.chairs}
        self._mugs = [
            (rng.uniform(0, math.tau), rng.uniform(6, 20), rng.uniform(0, 20))
            for _ in range(math.ceil(3 * conditions.mugs))
        ]

    def held(self, seat: Seat, at: float) -> tuple[Card, ...]:
        for episode in self._script.episodes:
            if episode.dealt <= at < episode.ends:
                gone = {card for card, piece in episode.plays.items() if piece.keys[0][0] <= at}
                upcard = episode.upcard
                lying = upcard.card if upcard and at < upcard.keys[-1][0] else None
                printed = self._script.truth.rules.printed
                return tuple(
                    card for card in episode.held[seat] if card not in gone and printed(card) != lying
                )
        return ()

    def fans(self, at: float) -> Iterator[Fan]:
        if not self._conditions.fans:
            return
        since = min((at - each.dealt for each in self._script.episodes if each.dealt <= at), default=0)
        for seat, grip in self._grips.items():
            if cards := self.held(seat, at):
                tremor, far = self._tremors[seat](at), 3 * max(0, 1 - since / _RAISING) ** 2
                rest = grip._replace(turn=grip.turn + _STEP * round(0.05 * tremor.imag / _STEP))
                yield Fan(seat, cards, rest, 0.12 * tremor + far * self._script.chairs[seat].towards)

    def holding_arm(self, fan: Fan) -> Forearm:
        """The arm whose fingers are behind a fan."""
        grip, inward = self._grips[fan.seat], -0.45 if self._script.chairs[fan.seat].left_handed else 0.45
        rest = Pose(grip.place(-0.55j), grip.turn + inward, height=grip.above(-0.3j), tilt=0.05)
        return Forearm(fan.seat, rest, fan.strayed)

    def forearms(self, at: float) -> Iterator[Forearm]:
        if strength := self._conditions.forearms:
            for seat, pose in self._rests.items():
                yield Forearm(seat, pose, 0.4 * strength * self._fidgets[seat](at))

    def mugs(self, at: float) -> Iterator[Pose]:
        """Each is lifted now and then, and set down somewhere else."""
        for angle, stay, phase in self._mugs:
            move, part = divmod((at + phase) / stay, 1)
            old, new = (
                cmath.rect(2.9 + 0.5 * math.sin(7 * n), angle + 0.4 * math.sin(3 * n))
                for n in (move - 1, move)
            )
            yield Pose(old + min(1, part * stay / 0.8) * (new - old), 0)
