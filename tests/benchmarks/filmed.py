"""Follows rendered games through the whole pipeline, each with its own deck, camera, pace and mishaps.

python -m tests.benchmarks.filmed --games 20

It also measures the bearings that the eye gives played cards, which tests/simulation/noisy.py imitates.
"""

import argparse
import cmath
import json
import math
from collections import Counter
from statistics import fmean

import cv2

from companion.simulation.mishaps import USUAL
from companion.simulation.optics import TOWARDS
from companion.simulation.render import Renderer
from companion.table.watching import play_film
from companion.vision.eye import Eye
from companion.vision.recognizer import Recognizer
from tests.benchmarks import hands

DEALS = 2


class Noting(Eye):
    """Keeps each sure sighting, with its look."""

    def __init__(self):
        super().__init__(Recognizer())
        self.noted = []

    def look(self, frame, at, *, held_up=False):
        looks = super().look(frame, at, held_up=held_up)
        self.noted += [
            (each.card, look) for look in looks for each in look.sightings if each.confidence > 0.5
        ]
        return looks


def first_looks(script, eye):
    """For each played card that was seen: its piece, its bearing's length, and the radians it was out by."""
    for hand, episode in zip(script.truth.hands, script.episodes, strict=False):
        for seat, card in (play for trick in hand.tricks for play in trick.plays):
            rested, pose = (piece := episode.plays[card]).keys[1]
            looks = (
                look for seen, look in eye.noted if seen == card and rested <= look.time < piece.keys[-1][0]
            )
            if look := next(looks, None):
                view = script.scene(rested).viewpoint
                way = view.project(pose.at + TOWARDS[seat]) - view.project(pose.at)
                bearing = complex(*look.bearing)
                yield piece, abs(bearing), cmath.phase(bearing / way)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=20, help="of two deals; every other has a renege")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    total, bearings = Counter(), []
    for game in range(args.first, args.first + args.games):
        script = hands.script_of(game + hands.FIRST_CHEATING_SEED * (game % 2), USUAL, DEALS)
        eye, table = Noting(), hands.Forgiving(unattended=True)
        for _ in play_film(Renderer(script).frames(), script.taps, table, eye):
            pass
        bearings += (firsts := list(first_looks(script, eye)))
        eye.seen = {piece for piece, *_ in firsts}
        for truth, episode, told in zip(
            script.truth.hands, script.episodes, hands.align(script, table.game), strict=False
        ):
            total += (verdict := hands.judge(truth, episode, told, eye))
            if (
                any(verdict[kind] for kind in (*hands.FAILURES, "asked"))
                or verdict["plays"] > verdict["plays_right"]
            ):
                print(f"game {game}, hand {truth.number}:", *sorted(episode.mishaps), +verdict)
                print(
                    "  true",
                    hands.describe(truth),
                    *(f"\n  told {hands.describe(hand)}" for hand in told.hands),
                )
    clear = [(length, error) for _, length, error in bearings if length > 0.3]
    right = [(length, error) for length, error in clear if abs(error) < math.pi / 4]
    measured = {
        "no_bearing": 1 - len(clear) / len(bearings),
        "wrong_bearing": (len(clear) - len(right)) / len(bearings),
        "bearing_spread": math.sqrt(fmean(error**2 for _, error in right)),
        "bearing_length": fmean(length for length, _ in right),
    }
    print(json.dumps(hands.figures(total) | {name: round(value, 3) for name, value in measured.items()}))


if __name__ == "__main__":
    main()
