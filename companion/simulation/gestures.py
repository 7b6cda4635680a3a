"""The few things that hands do to cards. Each takes the time at which it starts."""

import cmath
import math
from collections.abc import Sequence
from enum import Enum, auto
from random import Random

from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.simulation.script import Change, Piece, Pose, Script

HOME = 6.5
"""How far from the middle the players keep their hands, out of the picture."""
FLIGHT = 0.45
"""Seconds from a player's hand to the table."""
SWEEP = FLIGHT + 0.25 + FLIGHT
_CLEAR = 0.12  # seconds for an arm to get off a card
_CARRIED = 0.7  # how high a card starts, and the hand that brings it

Stop = tuple[float, complex, float]
"""A moment of an arm's way: when, where the fingertips are, and how high."""


class Way(Enum):
    """How a card comes to the table."""

    PLACED = auto()
    TURNED = auto()
    """It is carried face down, and turned over as it lands."""
    THROWN = auto()
    """The hand lets go well short, and the card spins to rest."""
    UNAIDED = auto()
    """It is thrown from outside the picture, so no arm shows."""


class Gestures:
    def __init__(self, script: Script, rng: Random) -> None:
        self.script, self.rng = script, rng
        self.deck = 0

    def near(self, seat: Seat, place: complex, spread: float = 0.1, twist: float = 0.25) -> Pose:
        """A pose facing a seat. `place` is as that seat has it: 1 is towards them, and 1j to their left."""
        chair, scatter = self.script.chairs[seat], self._scatter(spread)
        return Pose(chair.towards * place + scatter, chair.facing + self.rng.gauss(0, twist))

    def onto(self, piece: Piece) -> Pose:
        """A pose nearly square on a lying card."""
        pose = piece.keys[-1][1]
        return Pose(pose.at + self._scatter(0.02), pose.turn + self.rng.gauss(0, 0.04))

    def lay(
        self,
        card: Card | None,
        seat: Seat,
        pose: Pose,
        start: float,
        way: Way = Way.PLACED,
        *,
        linger: float = 0,
    ) -> Piece:
        """The fingers stay on it for `linger` seconds."""
        rng, home, thrown = self.rng, self._home(seat), way in (Way.THROWN, Way.UNAIDED)
        spin = rng.gauss(0, 2 if thrown and not pose.lift else 0.2)
        roll = rng.choice((-1, 1)) * rng.uniform(3, 4.2) * (way is Way.TURNED)
        held = Pose(home, pose.turn + spin, pose.lift, _CARRIED, rng.uniform(0, 0.6) * (not pose.lift), roll)
        landed, off = start + FLIGHT, start + FLIGHT + linger
        piece = self._put(card, (start, held), (landed, pose))
        piece.thrown = thrown
        if way is Way.THROWN:
            share = rng.uniform(0.4, 0.7)
            release = start + FLIGHT * (1 - math.sqrt(1 - share)), home + share * (pose.at - home), 0.4
            self._reach(seat, (start - 0.1, home, _CARRIED), release, (landed + 0.2, home, _CARRIED))
        elif not thrown:
            grip = self._grip(seat, pose.at)
            stops = [(at, grip, 0.0) for at in sorted({landed, off})]
            self._reach(seat, (start, home, _CARRIED), *stops, (off + FLIGHT, home, _CARRIED))
        self.script.changes += [Change(landed, (pose,), seat)] * bool(linger)
        self.script.changes.append(Change(off + (0 if thrown else _CLEAR), (pose,), seat))
        return piece

    def slide(self, card: Card | None, seat: Seat, pose: Pose, start: float, seconds: float) -> Piece:
        """Set a card down short, and push it the rest of the way. It lasts `seconds` longer than laying."""
        back = self.rng.uniform(0.6, 1.4) * self.script.chairs[seat].towards
        short, home = Pose(pose.at + back, pose.turn + self.rng.gauss(0, 0.15)), self._home(seat)
        landed = start + FLIGHT
        pushed, done = landed + self.rng.uniform(0.05, 0.5) * seconds, landed + seconds
        keys = (landed, short), (pushed, short), (done, pose)
        piece = self._put(card, (start, Pose(home, short.turn, height=_CARRIED)), *keys)
        self._visit(seat, *((at, self._grip(seat, each.at), 0) for at, each in keys), home=home)
        self.script.changes += [Change(landed, (short,), seat), Change(done + _CLEAR, (short, pose), seat)]
        return piece

    def turn_up(self, card: Card, seat: Seat, pose: Pose, start: float) -> Piece:
        """Turn over the top card of the stack at `pose`. It lasts `SWEEP`."""
        reached, done = start + FLIGHT, start + SWEEP - 0.3
        new = Pose(pose.at + self._scatter(0.04), pose.turn + self.rng.gauss(0, 0.1))
        piece = self._put(card, (reached, pose._replace(roll=math.pi)), (done, new))
        self._turn_with_hand(seat, reached, pose.at, done, new.at)
        self.script.changes.append(Change(done + _CLEAR, (new,), seat))
        return piece

    def turn_down(self, pieces: Sequence[Piece], seat: Seat, start: float, to: Pose | None = None) -> Piece:
        """Gather cards and turn them over, where they lie or at another place. Gives their back."""
        poses, reached, gathered, middle = self._gather(pieces, start)
        to, done = to or self.onto(pieces[-1]), gathered + FLIGHT
        for piece in pieces:
            piece.keys.append(
                (done, to._replace(turn=_nearest(to.turn, piece.keys[-1][1].turn), roll=math.pi))
            )
        self._turn_with_hand(seat, gathered, middle, done, to.at, (reached, self._grip(seat, middle), 0))
        self.script.changes += [Change(done - FLIGHT / 2, poses, seat), Change(done + _CLEAR, (to,), seat)]
        return self._put(None, (done, to))

    def take(self, pieces: Sequence[Piece], seat: Seat, start: float, to: Pose | None = None) -> None:
        """Gather cards, and draw them out of the picture or to another place. It lasts `SWEEP`."""
        if not pieces:
            return
        poses, reached, gathered, middle = self._gather(pieces, start)
        done, home = gathered + FLIGHT, self._home(seat)
        for piece in pieces:
            bunched = piece.keys[-1][1]
            if to:
                end = Pose(to.at + bunched.at - middle, to.turn + 0.3 * math.sin(2 * bunched.turn))
            else:
                end = bunched._replace(at=home, height=_CARRIED)
            piece.keys.append((done, end))
        if not poses[0].lift:
            over = -0.2 * self.script.chairs[seat].towards
            stops = [(reached, middle + over, 0.0), (gathered, middle + over, 0.0)]
            self._visit(seat, *stops, *([(done, to.at + over, 0.0)] if to else []), home=home)
        self.script.changes.append(Change(done - FLIGHT / 2, poses, seat))
        if to:
            self.script.changes.append(Change(done + _CLEAR, (to,), seat))

    def nudge(self, piece: Piece, seat: Seat, start: float) -> None:
        """It lasts `SWEEP`."""
        rested, old = piece.keys[-1]
        push = cmath.rect(self.rng.uniform(0.05, 0.4), self.rng.uniform(0, math.tau))
        new = Pose(old.at + push, old.turn + self.rng.gauss(0, 0.25))
        reached = max(start + FLIGHT, rested + 0.01)
        piece.keys += [(reached, old), (reached + 0.25, new)]
        self._visit(seat, (reached, old.at, 0), (reached + 0.25, new.at, 0))
        self.script.changes.append(Change(reached + 0.25 + _CLEAR, (old, new), seat))

    def cover(self, pose: Pose, seat: Seat, start: float, seconds: float) -> None:
        """Rest a hand on a card."""
        tips, reached = pose.at - 0.9 * self.script.chairs[seat].towards, start + FLIGHT
        left = reached + seconds
        self._visit(seat, (reached, tips, 0), (left, tips, 0))
        self.script.changes += [Change(reached, (pose,), seat), Change(left + FLIGHT / 2, (pose,), seat)]

    def shuffle(self, seat: Seat, start: float, place: complex) -> float:
        """Riffle the pack with both hands, which now and then shows a card. Gives when it is gone."""
        rng, chair, squared = self.rng, self.script.chairs[seat], self.near(seat, place, 0.1, 0.1)
        beats = [start + FLIGHT]
        for _ in range(2 * rng.randint(1, 3)):
            beats.append(beats[-1] + rng.uniform(0.45, 0.9))
        for side in (1, -1):
            apart = Pose(squared.place(0.6 * side), squared.turn + 1.1 * side, height=0.15, tilt=0.3)
            keys = [(at, apart if beat % 2 else squared) for beat, at in enumerate(beats)]
            home = Pose(self._home(seat), squared.turn, height=_CARRIED)
            self._put(
                None, (start, home), *keys, (beats[-1] + 0.3, squared), (beats[-1] + 0.3 + FLIGHT, home)
            )
            stops = [(at, pose.at + 0.3 * chair.towards * (1 - 1j * side), pose.height) for at, pose in keys]
            other_hand = (side == 1) == chair.left_handed
            self._visit(seat, *stops, (beats[-1] + 0.3, *stops[-1][1:]), home=home.at, other_hand=other_hand)
        for at in beats[1::2]:
            if rng.random() < 0.25:
                card, shown = rng.choice(self.script.truth.rules.pack), self.near(seat, place - 0.5, 0.2, 0.5)
                shown, down = (
                    shown._replace(height=0.1, tilt=rng.uniform(0, 0.5)),
                    squared._replace(roll=math.pi),
                )
                gone = at + rng.uniform(0.1, 0.5)
                self._put(card, (at - 0.25, down), (at, shown), (gone, shown), (gone + 0.25, down))
                self.script.changes += [Change(each, (shown,), seat) for each in (at, gone + 0.25)]
        self.script.changes.append(Change(beats[-1] + 0.3 + FLIGHT / 2, (squared,), seat))
        return beats[-1] + 0.3 + FLIGHT

    def _put(self, card: Card | None, *keys: tuple[float, Pose]) -> Piece:
        face = card and self.script.truth.rules.printed(card)
        self.script.pieces.append(piece := Piece(face, list(keys), deck=self.deck))
        return piece

    def _gather(
        self, pieces: Sequence[Piece], start: float
    ) -> tuple[tuple[Pose, ...], float, float, complex]:
        """Bunch cards. Gives how they lay, when the hand reached them, and when and where it had them."""
        reached = max(start + FLIGHT, *(piece.keys[-1][0] + 0.01 for piece in pieces))
        poses, gathered = tuple(piece.keys[-1][1] for piece in pieces), reached + SWEEP - 2 * FLIGHT
        middle = sum(pose.at for pose in poses) / len(poses)
        for piece, pose in zip(pieces, poses, strict=True):
            piece.keys += [(reached, pose), (gathered, pose._replace(at=middle + 0.15 * (pose.at - middle)))]
        return poses, reached, gathered, middle

    def _turn_with_hand(
        self, seat: Seat, start: float, old: complex, done: float, new: complex, *before: Stop
    ) -> None:
        first, top, last = (self._grip(seat, place) for place in (old, (old + new) / 2, new))
        self._visit(seat, *before, (start, first, 0), ((start + done) / 2, top, 0.4), (done, last, 0))

    def _visit(self, seat: Seat, *stops: Stop, home: complex | None = None, other_hand: bool = False) -> None:
        """An arm comes from its player, makes these stops, and goes back."""
        home = home or self._home(seat)
        come, gone = (stops[0][0] - FLIGHT, home, _CARRIED), (stops[-1][0] + FLIGHT, home, _CARRIED)
        self._reach(seat, come, *stops, gone, other_hand=other_hand)

    def _reach(self, seat: Seat, *stops: Stop, other_hand: bool = False) -> None:
        """An arm points from its shoulder, which is to one side of its player, and slopes up to it."""
        shoulder = self.script.chairs[seat].place(HOME + 2, -2 if other_hand else 2)
        turn = cmath.phase((shoulder - stops[1][1]) / 1j) + self.rng.gauss(0, 0.1)
        slope = -self.rng.uniform(0.08, 0.3)
        keys = [(at, Pose(tips, turn, height=height + 0.05, tilt=slope)) for at, tips, height in stops]
        self.script.pieces.append(Piece(None, keys, arm=seat, other_hand=other_hand))

    def _grip(self, seat: Seat, middle: complex) -> complex:
        return middle + 0.15 * self.script.chairs[seat].towards

    def _home(self, seat: Seat) -> complex:
        return self.script.chairs[seat].place(HOME, self.rng.gauss(0.8, 0.7))

    def _scatter(self, spread: float) -> complex:
        return complex(self.rng.gauss(0, spread), self.rng.gauss(0, spread))


def _nearest(turn: float, old: float) -> float:
    """The turn that looks the same as `turn`, and is least far from `old`."""
    return old + math.remainder(turn - old, math.pi)
