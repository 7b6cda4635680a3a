"""Counts in simulated hands each chance that the search has a cost for, where one can be counted.

    python -m tests.benchmarks.fit_costs            the counted costs beside the present ones
    python -m tests.benchmarks.fit_costs --write    and put them in costs.py

Half of the tables are tidy and half unruly. No search is run, so the counts do not depend on the costs.
"""

import argparse
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

from companion.euchre.position import TRICKS
from companion.simulation.mishaps import UNRULY, USUAL, Mishap
from companion.tracking import costs
from companion.tracking.pace import GLIMPSE, Pace
from tests.benchmarks.hands import script_of
from tests.simulation.noisy import NoisyEye


class Counts:
    def __init__(self):
        self.chances = defaultdict(Counter)

    def note(self, name, happened, times=1):
        self.chances[name].update(happened=happened, times=times)

    def chance(self, name):
        count = self.chances[name]
        return (count["happened"] + 0.5) / (count["times"] + 1)

    def cost(self, name):
        """Against its not happening, which costs nothing in the search."""
        return math.log(1 / self.chance(name) - 1)


def landing_of(piece, landings):
    """The first that may be of it, while it lay there."""
    during = (each for each in landings if piece.keys[1][0] <= each.arrived <= piece.keys[-1][0])
    return next((each for each in during if dict(each.odds).get(piece.card, 0) > 0.01), None)


def count_the_play(counts, hand, episode):
    counts.note("untapped_alone", hand.call.alone, 4)
    counts.note("wrong_trump", Mishap.WRONG_TRUMP in episode.mishaps, 3)
    counts.note("out_of_turn", Mishap.OUT_OF_TURN in episode.mishaps, len(hand.tricks))
    counts.note("laid_together", Mishap.LAID_TOGETHER in episode.mishaps, len(hand.tricks[: TRICKS - 1]))


def count_the_landings(counts, hand, episode, landings):
    for number, trick in enumerate(hand.tricks):
        for turn, (_, card) in enumerate(trick.plays):
            landing = landing_of(episode.plays[card], landings)
            counts.note("unseen", landing is None)
            if landing and number and not turn:
                pace = Pace(tuple(landings[: landings.index(landing)][-6:]), landing, (), True)
                counts.note("unswept", pace.overlap > GLIMPSE)


def fit(first, games):
    counts = Counts()
    for seed in range(first, first + games):
        script = script_of(seed, UNRULY if seed % 2 else USUAL)
        landings = list(NoisyEye(script, seed).landings.values())
        for hand, episode in zip(script.truth.hands, script.episodes, strict=False):
            if hand.call:
                count_the_play(counts, hand, episode)
                if Mishap.CAMERA_LOST not in episode.mishaps:
                    count_the_landings(counts, hand, episode, landings)
    names = "unseen", "unswept", "untapped_alone", "wrong_trump", "out_of_turn", "laid_together"
    return {name: counts.cost(name) for name in names}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--games", type=int, default=150, help="of ten deals each")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    source = (path := Path(costs.__file__)).read_text(encoding="utf-8")
    for name, cost in fit(args.first, args.games).items():
        print(f"{name:16} {cost:5.2f}, and now {getattr(costs.FITTED, name):5.2f}")
        source = re.sub(rf"(?m)^(    {name}: float = )\S+", rf"\g<1>{cost:.1f}", source)
    if args.write:
        path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
