"""Gives the landings of a script as the eye would, without pixels: quick enough for thousands of hands.

What lies uncovered comes from the script. What is read there comes from readings.json, which holds the real
recognizer's readings of hard rendered scenes; `python -m tests.benchmarks.readings` remakes it.
"""

import cmath
import functools
import json
import math
from collections import defaultdict, deque
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.records.tap_words import CameraOff
from companion.simulation.optics import TOWARDS
from companion.simulation.script import Piece, Pose
from companion.tracking.landing import Landing
from companion.tracking.sight import Sight

READINGS = Path(__file__).with_name("readings.json")
LOOKS = 0.15, 0.45
"""Seconds after a change has settled."""
TICK = 0.4
"""The table is told the time this often while nothing changes."""

INDEX, HALF_WIDTH = -0.28 - 0.35j, 0.345
"""A usual card, in card heights."""
NO_BEARING, WRONG_BEARING, BEARING_SPREAD = (0.05, 0.05, 0.15, 0.35), 0.03, 0.25
"""The shares of changes, of which each game has one of the first, and radians."""
MIRRORED = 0.15
"""The share of games whose first two cards are seen in a mirror."""
LOST_WHEN_MOVED, WON_TRICK_SEEN, LOST_WHEN_COVERED = 0.1, 0.3, 0.2
"""The shares of nudged cards, won ones and covered ones that the eye loses, so that they may land anew."""
FORGOTTEN_AFTER = 2.5
SHOWS_IN_SHUFFLE = 0.1
"""The share of deals before which a card of the pack shows."""


class Mark(NamedTuple):
    """What the recognizer takes for an index on a card: one of its corners, or a phantom."""

    offset: complex
    looks: tuple[dict[Card, float], ...]
    """Its odds in two frames. Empty where it was missed."""


@functools.cache
def load_readings():
    """For each face, samples of its two corners and then its phantoms."""

    def odds(text):
        return {
            Card.parse(card): float(f".{odds}") for card, odds in (word.split(".") for word in text.split())
        }

    def marks(sample):
        corners = [(side * INDEX, sample[side < 0]) for side in (1, -1)]
        phantoms = [(complex(x, y), looks) for x, y, _, _, *looks in sample[2:]]
        return [Mark(offset, tuple(map(odds, looks))) for offset, looks in corners + phantoms]

    samples = json.loads(READINGS.read_text())["samples"]
    return {Card.parse(card): list(map(marks, each)) for card, each in samples.items()}


def covers(pose, place, *, arm=False):
    """Whether a card or an arm hides a place on the table."""
    own = (place - pose.at) * cmath.rect(1, -pose.turn)
    if arm:
        return abs(own.real) < 0.45 and own.imag > 0.1
    return abs(own.real) < HALF_WIDTH + 0.02 and abs(own.imag) < 0.52


def pooled(readings, reads):
    """The odds of each card of the pack, from readings that err apart."""
    readings = [{**each, None: max(0, 1 - sum(each.values()))} for each in readings]
    faces = dict.fromkeys(face for each in readings for face in each)
    weights = {face: math.prod(max(each.get(face, 0), 3e-4) for each in readings) for face in faces}
    odds = ((reads.get(face), weight / sum(weights.values())) for face, weight in weights.items())
    return tuple(sorted(((c, round(p, 5)) for c, p in odds if c and p > 1e-4), key=lambda each: -each[1])[:5])


class Stay(NamedTuple):
    """One rest of one piece."""

    since: float
    until: float
    gone: float
    """When the movement that ends it is over. Until then the eye keeps what it knew there."""
    height: int
    piece: Piece
    pose: Pose


@dataclass
class Followed:
    """A card or a phantom that the eye knows of."""

    pose: Pose
    landing: Landing | None = None
    readings: dict = field(default_factory=dict)
    ignored: bool = False
    easily_lost: bool = False


class NoisyEye:
    def __init__(self, script, seed=0, *, exact=False):
        """With `exact`, every uncovered index and every bearing is right."""
        self._script, self._exact, self._reads = script, exact, script.truth.rules.reads
        self._rng = rng = Random(f"noise {seed}")
        self._play_area = max(1.9, script.setting.spread + 0.5)
        self._no_bearing, self._mirrored = rng.choice(NO_BEARING), rng.random() < MIRRORED and not exact
        self.seen = set()
        """The pieces that were read, rightly or not."""
        self.landings = {}
        self.reports = defaultdict(list)
        """The landings that are new or changed at each time."""
        self._marks, self._followed, self._after_gap = {}, {}, True
        self._missed = deque(maxlen=6)
        self._watch()
        self.taps = sorted(self._taps(), key=lambda tap: tap.at)

    def play(self, table, taps=None):
        """Tells a table of the landings and the taps. Yields the time at each step."""
        script, waiting = self._script, deque(self.taps if taps is None else taps)
        ticks = (number * TICK for number in range(int(script.length / TICK)))
        times = sorted(at for at in {*ticks, *self.reports} if not script.is_blind(at))
        for at in times:
            while waiting and waiting[0].at <= at:
                if isinstance((tap := waiting.popleft()).event, CameraOff):
                    table.lose_sight(tap.at)
                else:
                    table.tap(tap.event, tap.at, tap.hand)
            news = self.reports.get(at, ())
            table.note(at, news, Sight(news[-1].sight) if news else None)
            yield at
        table.finish(times[-1])
        yield times[-1]

    def _taps(self):
        """A hand that is held up is read a moment after it is asked for."""
        for tap in self._script.taps:
            yield tap
            if isinstance(tap.event, ev.Show):
                held = self._truth(tap.at).said.shown[tap.event.seat]
                printed = map(self._script.truth.rules.printed, held)
                read = [self._sample(card)[0].looks[0] for card in printed]
                doubtful = tuple(
                    card for card, odds in zip(held, read, strict=True) if max([0, *odds.values()]) < 0.99
                )
                yield replace(tap, at=tap.at + 2, event=ev.Show(tap.event.seat, held, doubtful))

    def _truth(self, at):
        begun = sum(episode.begins <= at for episode in self._script.episodes)
        return self._script.truth.hands[max(0, begun - 1)]

    # What lies in view

    def _watch(self):
        script, glimpses = self._script, list(self._glimpses())
        stays = self._stays([*script.pieces, *(piece for piece, _ in glimpses)])
        coming, present = deque(sorted(stays, key=lambda stay: stay.since)), []
        changes = [(settled, seat) for settled, _, seat in script.changes]
        changes += [(at, seat) for piece, seat in glimpses for at, _ in piece.keys[::2]]
        changes += [(back, None) for _, back in script.gaps]
        looks = ((at + delay, seat, look) for at, seat in changes for look, delay in enumerate(LOOKS))
        blind = False
        for at, seat, look in sorted(looks, key=lambda each: each[0]):
            if not seat and not look:
                blind = True
            if script.is_blind(at):
                continue
            while coming and coming[0].since + 0.1 <= at:
                present.append(coming.popleft())
            present = [stay for stay in present if at < stay.gone]
            if blind:
                self._compare(at, {}, (), None)
                self._followed, self._after_gap, blind = {}, True, False
            self._compare(at, dict(self._in_view(at, present, look)), {stay.piece for stay in present}, seat)

    def _glimpses(self):
        """The cards that show while the dealer shuffles, each with its dealer."""
        rng = self._rng
        for hand, episode in zip(self._script.truth.hands, self._script.episodes, strict=False):
            if not self._exact and rng.random() < SHOWS_IN_SHUFFLE:
                shown, pose = (
                    episode.begins - rng.uniform(0.5, 2),
                    Pose(TOWARDS[hand.dealer] * rng.uniform(1, 2.5), 0),
                )
                gone, card = shown + rng.uniform(0.4, 3), hand.rules.printed(rng.choice(hand.rules.pack))
                yield Piece(card, [(shown, pose), (gone, pose), (gone + 0.1, Pose(9, 0))]), hand.dealer

    def _stays(self, pieces):
        for height, piece in enumerate(pieces):
            rests = [
                (since, until, pose) for (since, pose), (until, then) in pairwise(piece.keys) if pose == then
            ]
            ends = [since for since, *_ in rests[1:]] + [piece.keys[-1][0]]
            for (since, until, pose), end in zip(rests, ends, strict=False):
                if pose.lift < 1:  # A hand that is held up to the camera gives no landings.
                    yield Stay(
                        since, until, min(end, until + 0.4), height + 10**9 * bool(piece.arm), piece, pose
                    )

    def _in_view(self, at, present, look):
        """For each card and each phantom on it: its stay, and the odds of its marks that show."""
        for stay in present:
            piece = stay.piece
            if not piece.card or (at >= stay.until and (piece, 0) not in self._followed):
                continue
            if piece not in self._marks:
                self._marks[piece] = self._sample(piece.card)
            above = [
                each for each in present if each.height > stay.height and each.pose.lift == stay.pose.lift
            ]
            marks = defaultdict(dict)
            for number, mark in enumerate(self._marks[piece]):
                place = stay.pose.place(mark.offset)
                if mark.looks[look] and not any(covers(o.pose, place, arm=bool(o.piece.arm)) for o in above):
                    marks[piece, max(0, number - 1)][number] = mark.looks[look]
            yield from ((key, (stay, odds)) for key, odds in marks.items() if not (piece.glare and key[1]))

    def _sample(self, face):
        """A card's errors stay with it for as long as it is on the table."""
        if self._exact or face not in load_readings():
            return [Mark(side * INDEX, ({face: 0.999},) * 2) for side in (1, -1)]
        return self._rng.choice(load_readings()[face])

    # What the eye makes of it

    def _compare(self, at, in_view, lying, seat):
        for key, card in list(self._followed.items()):
            landing = card.landing
            covered = key[0] in lying and not (card.easily_lost or key[1])
            if landing and landing.left is None and key not in in_view and not covered:
                went, picked_up = self._bearing(at, seat), self._picked_up(key[0], landing)
                self._report(at, card, replace(landing, left=at, went=went, picked_up=picked_up))
            elif key[0].keys[-1][0] < at and key not in in_view:
                del self._followed[key]
        for key, (stay, odds) in in_view.items():
            card = self._known(key, stay, at)
            card.readings |= odds
            if not card.ignored:
                self._read(at, card, stay, seat, phantom=bool(key[1]))

    def _known(self, key, stay, at):
        """The card as the eye knew it before, or a new one if the eye has lost it."""
        card, chance, glare = self._followed.get(key), self._rng.random(), stay.piece.glare
        if not card:
            card = Followed(stay.pose, ignored=glare and (self._exact or chance < 0.5))
            card.easily_lost = not self._exact and self._rng.random() < LOST_WHEN_COVERED
        elif abs(stay.pose.at) > self._play_area > abs(card.pose.at):
            card = Followed(stay.pose, ignored=glare or self._exact or chance > WON_TRICK_SEEN)
        elif card.landing and not self._exact:
            hidden = at - (card.landing.left or at)
            if hidden > FORGOTTEN_AFTER or (card.pose != stay.pose and chance < LOST_WHEN_MOVED):
                self._report(at, card, replace(card.landing, left=card.landing.left or at))
                card = Followed(stay.pose)
        if card.landing and card.pose != stay.pose:
            card.landing = replace(card.landing, held=min(card.landing.held, self._held(stay.pose)))
        card.pose, self._followed[key] = stay.pose, card
        return card

    def _read(self, at, card, stay, seat, *, phantom):
        unread = stay.piece.glare
        odds = () if unread else pooled(card.readings.values(), self._reads)
        if card.landing:
            self._report(at, card, replace(card.landing, odds=odds, left=None, went=(0, 0), picked_up=None))
        elif unread or sum(chance for _, chance in odds) > 0.2:
            held = self._held(stay.pose)
            if held < 0.5 and not phantom:
                self._missed.append(1 - min(1, odds[0][1] / 0.8) if odds else 1)
            landing = Landing(
                len(self.landings) + 1,
                odds,
                at,
                came=self._bearing(at, seat),
                after_gap=self._after_gap,
                unread=unread,
                sight=round(1 - sum(self._missed) / 6, 2),
                held=held,
            )
            self._after_gap = False
            self._report(at, card, landing)
        if card.landing and odds and not phantom:
            self.seen.add(stay.piece)

    def _report(self, at, card, landing):
        if landing != self.landings.get(landing.id):
            card.landing = self.landings[landing.id] = landing
            self.reports[at].append(landing)

    def _held(self, pose):
        rng = self._rng
        if pose.lift or pose.height or abs(pose.at) > self._play_area:
            return 0.8 if self._exact else round(rng.uniform(0.45, 1), 2)
        return round(rng.uniform(0.1, 0.7), 2) if not self._exact and rng.random() < 0.03 else 0.01

    def _picked_up(self, piece, landing):
        """The eye cannot say for a quarter of the upcards, and is wrong about one in thirty of the rest."""
        hand, rng = self._truth(landing.arrived), self._rng
        if all(piece is not each.upcard for each in self._script.episodes) or (
            not self._exact and rng.random() < 0.25
        ):
            return None
        doubt = 0.01 if self._exact else rng.choice((0.01, 0.01, 0.02, 0.1))
        return 1 - doubt if hand.ordered_up != (not self._exact and rng.random() < doubt) else doubt

    def _bearing(self, at, seat):
        rng, length, swerve = self._rng, 0.9, 0.0
        if not self._exact:
            chance, length, swerve = rng.random(), rng.uniform(0.6, 1), rng.gauss(0, BEARING_SPREAD)
            if chance < self._no_bearing:
                seat = None
            elif chance < self._no_bearing + WRONG_BEARING:
                seat = rng.choice([other for other in self._script.chairs if other is not seat])
        if not seat:
            return 0.0, 0.0
        turn = math.radians(self._script.scene(at).viewpoint.turn)
        way = self._script.chairs[seat].towards * cmath.rect(length, turn + swerve)
        mirror = -1 if self._mirrored and len(self.landings) < 2 else 1
        return round(mirror * way.real, 2), round(way.imag, 2)
