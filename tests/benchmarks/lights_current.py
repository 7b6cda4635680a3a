"""The most current that any frame draws, reckoned from the bytes on the data lines.

python -m tests.benchmarks.lights_current
"""

import itertools
from collections import Counter

from companion.device.firmware import board, cheers, settings, strips
from companion.device.lights import Cheer, Lights, Moment, Pattern, Wheel
from companion.euchre.cards import Suit
from companion.euchre.seats import Seat
from tests.device.support import milliamps, showing

# Each is a ring size, a cap and a number of wheels.
BUILDS = [(16, 400, 2), (10, 170, 2), (24, 400, 2), (60, 269, 2), (60, 2000, 2), (16, 400, 3), (60, 344, 3)]


def states(scores, wheels):
    yield from (Lights(pattern=pattern) for pattern in Pattern)
    calls = [(None, None, False), *itertools.product(Suit, Seat, (False, True))]
    moments = [None, *(Moment(kind, team, 1) for kind in Cheer for team in (Wheel.NS, Wheel.EW))]
    for score, call, moment in itertools.product(scores, calls, moments):
        yield Lights(score, score, score + 1, *call, moment, third=score if wheels > 2 else None)


def pictures(ring_size, scores, wheels=2):
    """Every frame of each state, and then of its going stale. Frames alike in their colors count once."""
    distinct = {}
    for lights in states(scores, wheels):
        firmware = showing(lights, ring_size=ring_size, wheels=wheels)
        frames = cheers.MILLISECONDS[lights.moment.kind] // board.FRAME_MS if lights.moment else 0
        for step in [0] + [board.FRAME_MS] * frames + [board.BEAT_MS] * 2 + [board.STALE_MS, board.BEAT_MS]:
            firmware.advance(step)
            picture = firmware.draw()
            distinct[frozenset(Counter(itertools.chain(*picture.parts())).items())] = picture
    return list(distinct.values())


def peak(ring_size, cap, drawn, brightnesses):
    build = {"ring_size": ring_size, "milliamps": cap, "wheels": len(drawn[0].wheels)}
    builds = [build | {"brightness": each} for each in brightnesses]
    wirings = [strips.Strips(settings.Settings(build)) for build in builds]
    return max(milliamps(wiring.encode(picture)) for wiring in wirings for picture in drawn)


if __name__ == "__main__":
    passed = False
    for size, cap, wheels in BUILDS:
        drawn = pictures(size, [0, 1, 5, 9, size - 1, size, size + 1, 99, 119, 999], wheels)
        most = peak(size, cap, drawn, range(1, 101))
        print(f"{wheels} rings of {size}: {len(drawn)} frames at 100 brightnesses, {most:.1f} mA of {cap}")
        passed |= most > cap
    raise SystemExit(passed)
