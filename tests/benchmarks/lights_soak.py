"""The real link and the mock over a bad cable, on clocks that run fast.

python -m tests.benchmarks.lights_soak [--states 100000] [--upsets 1000] [--seed 0]
"""

import argparse
import random
import re
import time
from collections import Counter
from unittest.mock import patch

from companion.device import wire
from companion.device.firmware import board
from companion.device.mock import Interference, Mock
from tests.device.support import any_lights, eventually, link_to

SPEED = 40
FAULTS = ("never sent", "went backwards", "replayed", "ended wrong")


def soak(states, upsets, seed):
    chance, tally = random.Random(seed), Counter()
    shown = {}  # each state, and its place in the order
    acknowledged = set()
    furthest = 0

    class Watched(board.Board):
        """Checks each state as the firmware takes it, however briefly it is held."""

        def receive(self, data):
            for piece in re.split(b"(?=#)", data):
                before = self.state
                super().receive(piece)
                if self.state is not before:
                    self.check(before)

        def check(self, before):
            nonlocal furthest
            lights = wire.lights_of(self.state)
            tally["lines taken"] += 1
            tally["never sent"] += lights not in shown
            tally["went backwards"] += shown.get(lights, furthest) < furthest
            furthest = max(furthest, shown.get(lights, 0))
            if self.cheering == 0 and not (before and before.moment == self.state.moment):
                tally["animations"] += 1
                tally["replayed"] += lights.moment in acknowledged

    def upset():
        if chance.random() < 0.5:
            tally["resets"] += 1
            mock.reset()
        else:
            tally["unplugs"] += 1
            mock.unplug()
            time.sleep(chance.uniform(0, 1) / SPEED)
            mock.plug(f"port{chance.randrange(3)}")

    def counted(*args, show_line=wire.show_line):
        tally["lines sent"] += 1
        return show_line(*args)

    when = set(chance.sample(range(states), upsets))
    with (
        patch.object(board, "Board", Watched),
        patch.object(wire, "show_line", counted),
        link_to(mock := Mock(seed, SPEED), SPEED) as link,
    ):
        for number in range(states):
            while (lights := any_lights(chance, number)) in shown:
                pass
            shown[lights] = number
            mock.interference = Interference(
                damaged=0.05, dropped=0.01, delay=0.2 / SPEED * (chance.random() < 0.02)
            )
            link.show(lights)
            tally["states"] += 1
            hasty = chance.random() < 0.1  # Something more happens while this one is on its way.
            if not hasty:
                tally["ended wrong"] += not (link.settled(10) and mock.lights == lights)
                acknowledged.add(lights.moment)
            if number in when:
                upset()
            if number in when or number == states - 1:
                tally["ended wrong"] += not eventually(lambda: mock.lights == lights)
    tally["bursts spoiled"] = mock.spoiled
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--states", type=int, default=100_000)
    parser.add_argument("--upsets", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    result = soak(**vars(parser.parse_args()))
    for name, count in result.items():
        print(f"{name}: {count}")
    raise SystemExit(any(result[fault] for fault in FAULTS))
