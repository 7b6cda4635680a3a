"""The few things that hands do to cards. Each takes the time at which it starts."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.optics import TOWARDS
from companion.simulation.script import Change, Piece, Pose, Script

HOME = 6.5
"""How far from the middle the players hold their cards, out of the picture."""
FLIGHT = 0.45
"""Seconds from a player's hand to the table."""
SWEEP = FLIGHT + 0.25 + FLIGHT
_CLEAR = 0.12  # seconds for an arm to get off a card


class Gestures:
    def __init__(self, script: Script, rng: Random) -> None:
        self.script, self.rng = script, rng
        self.deck = 0

    def near(self, seat: Seat, place: complex, spread: float = 0.1, twist: float = 0.25) -> Pose:
        """A pose facing a seat. `place` is as that seat has it: 1 is towards them, and 1j to their left."""
        scatter = complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))
        return Pose(TOWARDS[seat] * place + scatter, _facing(seat) + self.rng.gauss(0, twist))

    def lay(
        self,
        card: Card | None,
        seat: Seat,
        pose: Pose,
        start: float,
        *,
        toss: bool = False,
        linger: float = 0,
    ) -> Piece:
        """The fingers stay on it for `linger` seconds."""
        home = Pose(self._home(seat), pose.turn + self.rng.gauss(0, 0.8 if toss else 0.2), pose.lift)
        landed, off = start + FLIGHT, start + FLIGHT + linger
        face = card and self.script.truth.rules.printed(card)
        self.script.pieces.append(piece := Piece(face, [(start, home), (landed, pose)], deck=self.deck))
        if not toss:
            grip = pose.at + 0.15 * TOWARDS[seat]
            self._reach(
                seat, (start, home.at), (landed, grip), *[(off, grip)] * bool(linger), (off + FLIGHT, home.at)
            )
        self.script.changes += [Change(landed, (pose,), seat)] * bool(linger)
        self.script.changes.append(Change(off + (0 if toss else _CLEAR), (pose,), seat))
        return piece

    def slide(self, card: Card | None, seat: Seat, pose: Pose, start: float, seconds: float) -> Piece:
        """Set a card down short, and push it the rest of the way. It lasts `seconds` longer than laying."""
        short = Pose(
            pose.at + self.rng.uniform(0.6, 1.4) * TOWARDS[seat], pose.turn + self.rng.gauss(0, 0.15)
        )
        piece, grip = self.lay(card, seat, short, start, toss=True), 0.15 * TOWARDS[seat]
        landed, home = piece.keys[-1][0], piece.keys[0][1].at
        pushed, done = landed + self.rng.uniform(0.05, 0.5) * seconds, landed + seconds
        piece.keys += [(pushed, short), (done, pose)]
        way = ((landed, short), (pushed, short), (done, pose))
        self._reach(seat, (start, home), *((at, each.at + grip) for at, each in way), (done + FLIGHT, home))
        self.script.changes.append(Change(done + _CLEAR, (short, pose), seat))
        return piece

    def take(self, pieces: Sequence[Piece], seat: Seat, start: float, to: Pose | None = None) -> None:
        """Gather cards, and draw them out of the picture or to another place. It lasts `SWEEP`."""
        if not pieces:
            return
        start = max(start, *(piece.keys[-1][0] - FLIGHT + 0.01 for piece in pieces))
        poses = tuple(piece.keys[-1][1] for piece in pieces)
        middle, home = sum(pose.at for pose in poses) / len(poses), self._home(seat)
        reached, gathered, done = start + FLIGHT, start + SWEEP - FLIGHT, start + SWEEP
        for piece, pose in zip(pieces, poses, strict=True):
            bunched = pose._replace(at=middle + 0.15 * (pose.at - middle))
            end = to._replace(at=to.at + bunched.at - middle) if to else bunched._replace(at=home)
            piece.keys += [(reached, pose), (gathered, bunched), (done, end)]
        grip = -0.2 * TOWARDS[seat]
        path = [(start, home), (reached, middle + grip), (gathered, middle + grip)]
        if not poses[0].lift:
            self._reach(
                seat, *path, *([(done, to.at + grip)] if to else []), (done + FLIGHT * bool(to), home)
            )
        self.script.changes.append(Change(done - FLIGHT / 2, poses, seat))
        if to:
            self.script.changes.append(Change(done + _CLEAR, (to,), seat))

    def nudge(self, piece: Piece, seat: Seat, start: float) -> None:
        """It lasts `SWEEP`."""
        rested, old = piece.keys[-1]
        push = cmath.rect(self.rng.uniform(0.05, 0.4), self.rng.uniform(0, math.tau))
        new = Pose(old.at + push, old.turn + self.rng.gauss(0, 0.25))
        reached, home = max(start + FLIGHT, rested + 0.01), self._home(seat)
        piece.keys += [(reached, old), (reached + 0.25, new)]
        self._reach(seat, (start, home), (reached, old.at), (reached + 0.25, new.at), (reached + 0.7, home))
        self.script.changes.append(Change(reached + 0.25 + _CLEAR, (old, new), seat))

    def cover(self, pose: Pose, seat: Seat, start: float, seconds: float) -> None:
        """Rest a hand on a card."""
        tips, home, reached = pose.at - 0.9 * TOWARDS[seat], self._home(seat), start + FLIGHT
        left = reached + seconds
        self._reach(seat, (start, home), (reached, tips), (left, tips), (left + FLIGHT, home))
        self.script.changes += [Change(reached, (pose,), seat), Change(left + FLIGHT / 2, (pose,), seat)]

    def _reach(self, seat: Seat, *path: tuple[float, complex]) -> None:
        turn = _facing(seat) + self.rng.gauss(-0.1, 0.1)
        self.script.pieces.append(Piece(None, [(at, Pose(tips, turn)) for at, tips in path], arm=seat))

    def _home(self, seat: Seat) -> complex:
        return TOWARDS[seat] * complex(HOME, self.rng.gauss(-0.5, 0.7))


def _facing(seat: Seat) -> float:
    return cmath.phase(TOWARDS[seat] / 1j)
