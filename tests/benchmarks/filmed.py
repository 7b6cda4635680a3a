"""Follows rendered games through the whole pipeline, each with its own deck, camera, pace and mishaps.

python -m tests.benchmarks.filmed --games 20
python -m tests.benchmarks.filmed --games 150 --unruly     with bad manners, and a mixture of faults for each

It also counts held cards that reached the screen or the preview, and measures the bearings that the eye gives
played cards, which tests/simulation/noisy.py imitates. The figures so far are printed after each game.
"""

import argparse
import cmath
import json
import math
from collections import Counter
from statistics import fmean

import cv2

from companion.simulation.conditions import PERFECT, Conditions
from companion.simulation.mishaps import UNRULY, USUAL
from companion.simulation.optics import TOWARDS
from companion.simulation.players import Players
from companion.simulation.render import FPS, Renderer
from companion.table.watching import play_film
from companion.vision.eye import Eye
from companion.vision.reading.recognizer import Recognizer
from tests.benchmarks import hands

DEALS = 2


class Noting(Eye):
    """Keeps each likely sighting, with its look."""

    def __init__(self):
        super().__init__(Recognizer())
        self.noted = []

    def look(self, frame, at, *, held_up=False):
        looks = super().look(frame, at, held_up=held_up)
        self.noted += [(each, look) for look in looks for each in look.sightings if each.confidence > 0.5]
        return looks


def first_looks(script, eye):
    """For each played card that was seen: its piece, its bearing's length, and the radians it was out by."""
    for hand, episode in zip(script.truth.hands, script.episodes, strict=False):
        for seat, card in (play for trick in hand.tricks for play in trick.plays):
            rested, pose = (piece := episode.plays[card]).keys[1]
            lying = (each for each in eye.noted if rested <= each[1].time < piece.keys[-1][0])
            if look := next((look for seen, look in lying if seen.card == card), None):
                view = script.scene(rested).viewpoint
                way = view.project(pose.at + TOWARDS[seat]) - view.project(pose.at)
                bearing = complex(*look.bearing)
                yield piece, abs(bearing), cmath.phase(bearing / way)


def held(indices, fans, view):
    """The cards of those indices that are in a hand."""
    return {
        index.card
        for index in indices
        for fan in fans
        if index.card in fan.cards and abs(fan.seen(view, -0.6j) - complex(*index.at)) < view.scale
    }


def follow(script, conditions, fps):
    """The eye, the table, and the held cards that the screen or the preview gave away."""
    eye, table, players = Noting(), hands.Forgiving(unattended=True), Players(script, conditions)
    read, shown, checked = set(), set(), 0
    for at in play_film(Renderer(script, conditions).frames(fps, eye.wants), script.taps, table, eye):
        view, fans, hand = script.scene(at).viewpoint, list(players.fans(at)), table.game.hand
        read |= held((index for index, look in eye.noted[checked:] if not look.held_up), fans, view)
        checked, read = len(eye.noted), read & {card for fan in fans for card in fan.cards}
        public = read & {hand.upcard, *(card for trick in hand.tricks for _, card in trick.plays)}
        public |= held((index for card in table.tabletop.played for index in card), fans, view)
        upcards = {each.upcard for each in script.truth.hands}
        shown |= {(hand.number, card) for card in public - upcards}
    return eye, table, shown


def figures(total, bearings):
    clear = [(length, error) for _, length, error in bearings if length > 0.3]
    right = [(length, error) for length, error in clear if abs(error) < math.pi / 4] or [(0, 0)]
    measured = {
        "no_bearing": 1 - len(clear) / max(1, len(bearings)),
        "wrong_bearing": (len(clear) - len(right)) / max(1, len(bearings)),
        "bearing_spread": math.sqrt(fmean(error**2 for _, error in right)),
        "bearing_length": fmean(length for length, _ in right),
    }
    held = {"held_cards_shown": total["held_shown"], "flashed": total["flashed"]}
    return hands.figures(total) | held | {name: round(value, 3) for name, value in measured.items()}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=20, help="of two deals; every other has a renege")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--fps", type=float, default=FPS)
    parser.add_argument("--unruly", action="store_true")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    total, bearings = Counter(), []
    for game in range(args.first, args.first + args.games):
        rates, conditions = (UNRULY, Conditions.random(game)) if args.unruly else (USUAL, PERFECT)
        script = hands.script_of(game + hands.FIRST_CHEATING_SEED * (game % 2), rates, DEALS)
        eye, table, shown = follow(script, conditions, args.fps)
        print(f"game {game}: {conditions}", *(f"\n  held {card} was shown in hand {n}" for n, card in shown))
        total["held_shown"] += len(shown)
        bearings += (firsts := list(first_looks(script, eye)))
        eye.seen = {piece for piece, *_ in firsts}
        for truth, episode, told in zip(
            script.truth.hands, script.episodes, hands.align(script, table), strict=False
        ):
            total += (verdict := hands.judge(truth, episode, told, eye))
            if any(verdict[kind] for kind in (*hands.FAILURES, "asked", "flash_shown")):
                print(f"  hand {truth.number}:", *sorted(episode.mishaps), +verdict)
                print("  true", hands.describe(truth))
                print(*(f"  told {hands.describe(hand)}" for hand in told.hands), sep="\n")
        print(json.dumps(figures(total, bearings)), flush=True)


if __name__ == "__main__":
    main()
