"""Follows the corpus's films in the ways that `../shared/grade` does not. Each film is seen once.

    python -m tests.benchmarks.corpus_films FILM...            each with its .taps and .truth.json beside it
    python -m tests.benchmarks.corpus_films --slow 5 FILM...   dropping the frames that a slower machine would

It gives the figures as tapped, with the seats renamed so that the camera is on each other side, and with no
tap but the first dealer.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from dataclasses import fields, replace
from pathlib import Path

import cv2

from companion.euchre import events as ev
from companion.euchre.seats import Seat, Team
from companion.records.summary import summarize
from companion.records.taps import read_taps
from companion.table.watching import play_film
from companion.vision.sources.film import Film
from tests.benchmarks import hands
from tests.benchmarks.filmed import Noting, retold

SEATS = "NESW"


class Slowed(Noting):
    """It is busy for so many times the CPU time that each frame took it."""

    def __init__(self, times):
        super().__init__()
        self.times, self.free = times, 0.0

    def wants(self, at):
        return at >= self.free and self.eye.wants(at)

    def see(self, frame, at, briefing):
        began = time.process_time()
        news = super().see(frame, at, briefing)
        self.free = max(at - 1 / 15, self.free) + self.times * (time.process_time() - began)
        return news


def turned(seat, turns):
    return SEATS[(SEATS.index(seat) + turns) % 4]


def turned_tap(tap, turns):
    seats = {each.name: getattr(tap.event, each.name) for each in fields(tap.event)}
    moved = {name: Seat(turned(seat.value, turns)) for name, seat in seats.items() if isinstance(seat, Seat)}
    if turns % 2:
        moved |= {
            name: next(t for t in Team if t is not team)
            for name, team in seats.items()
            if isinstance(team, Team)
        }
    return replace(tap, event=replace(tap.event, **moved))


def compared(truth, table, turns):
    """The table's hands against the true ones, in order, with its seats named back."""
    told, count = json.loads(json.dumps(summarize(table.game, table.questions))), Counter()
    count.update(questions=told["questions"], invented=max(0, len(told["hands"]) - len(truth["hands"])))
    for true, got in zip(truth["hands"], told["hands"] + [{}] * 9, strict=False):
        plays, seen = (
            {
                (n, turned(seat, by), card)
                for n, trick in enumerate(hand.get("tricks", []))
                for seat, card in trick
            }
            for hand, by in ((true, turns), (got, 0))
        )
        reneges, raised = (
            {(turned(each["seat"], by), each["trick"]) for each in hand.get("reneges", [])}
            for hand, by in ((true, turns), (got, 0))
        )
        points = dict(zip(("NS", "EW")[:: -1 if turns % 2 else 1], true["points"].values(), strict=True))
        right, asked = points == got.get("points"), bool(got.get("questions"))
        sweep = true["alone"] or (max(points.values()) == 2 and not reneges and swept(true))
        count.update(
            hands=1, scored=right, unasked=not (right or asked), trump=true["trump"] == got.get("trump")
        )
        count.update(
            plays=len(plays), seen=len(plays & seen), sweeps=bool(sweep), sweeps_asked=bool(sweep and asked)
        )
        count.update(reneges=len(reneges), caught=len(reneges & raised), false=len(raised - reneges))
    return count


def swept(hand):
    """Whether the makers took every trick, which two points to them means."""
    return hand["points"]["NS" if hand["maker"] in "NS" else "EW"] == 2


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("films", type=Path, nargs="+", metavar="FILM")
    parser.add_argument("--slow", type=float, default=0)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    totals = defaultdict(Counter)
    for path in args.films:
        taps, truth = (
            read_taps(path.with_suffix(".taps")).taps,
            json.loads(path.with_suffix(".truth.json").read_text()),
        )
        lookout, table = Slowed(args.slow), hands.Forgiving()
        for _ in play_film(Film(path).frames(lookout.wants), taps, table, lookout):
            pass
        first = [tap for tap in taps if isinstance(tap.event, ev.Start)]
        first += [tap for tap in taps if isinstance(tap.event, ev.Deal)][:1]
        counts = {
            "as tapped": compared(truth, table, 0),
            "untapped": compared(truth, retold(lookout.news, first), 0),
        }
        for turns in (1, 2, 3):
            renamed = retold(lookout.news, [turned_tap(tap, turns) for tap in taps])
            counts[f"turned {turns}"] = compared(truth, renamed, turns)
        for name, count in counts.items():
            totals[name].update(count)
        print(path.stem, f"longest step {table.longest_step:.3f} s", dict(counts["as tapped"]), flush=True)
    for name, count in totals.items():
        print(name, json.dumps(count))


if __name__ == "__main__":
    main()
