"""How soon the lights follow, and what they cost at rest, on the link's real clock.

python -m tests.benchmarks.lights
"""

import random
import shutil
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.device.lights import Lights
from companion.device.link import Link
from companion.device.mock import Mock
from tests.device.support import any_lights, eventually
from tests.firmware.pico import Pico

TAPS = 500
RETURNS = 20
REST = 10  # seconds


def report(name, seconds):
    median, worst = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{name}: median {median:.1f} ms, worst {worst:.1f} ms of {len(seconds)}")


def taps(link, chance):
    """From `show` to its acknowledgement, with animations playing."""
    assert link.settled(10)
    for number in range(TAPS):
        time.sleep(chance.uniform(0, 0.02))
        lights, start = any_lights(chance, number), time.perf_counter()
        link.show(lights)
        assert link.settled(10)
        yield time.perf_counter() - start


def returns(link, chance):
    """From plugging in, under a new name, to the right state."""
    for number in range(RETURNS):
        link.mock.unplug()
        link.show(lights := Lights(number, 3))
        time.sleep(chance.uniform(0.1, 0.7))
        link.mock.plug(f"port{number}")
        start = time.perf_counter()
        assert eventually(lambda: link.mock.lights == lights)
        yield time.perf_counter() - start


def resets(link, pico, chance):
    """From killing MicroPython to the same pixels again."""
    link.show(Lights(7, 3))
    time.sleep(0.5)
    wheels = pico.levels()[:2]
    for _ in range(RETURNS):
        time.sleep(chance.uniform(0.1, 0.7))
        written, start = len(pico.writes()), time.perf_counter()
        pico.reset()
        assert eventually(lambda: len(pico.writes()) > written and pico.levels()[:2] == wheels)  # noqa: B023
        yield time.perf_counter() - start


def rest(name, link):
    with link:
        link.show(Lights(7, 3))
        link.settled(1)
        start = time.process_time()
        time.sleep(REST)
        print(f"at rest, {name}: {(time.process_time() - start) / REST:.2%} of a core")


def main():
    chance = random.Random(0)
    with Link("mock") as link:
        report("tap to acknowledgement, mock", list(taps(link, chance)))
        report("right again after an unplug, mock", list(returns(link, chance)))
    if shutil.which("micropython"):
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Pico(Path(folder)).install().start()) as pico,
            Link(pico.port) as link,
        ):
            report("tap to acknowledgement, MicroPython", list(taps(link, chance)))
            report("right again after a reset, MicroPython", list(resets(link, pico, chance)))
    else:
        print("micropython is not on the PATH, so only the mock was measured")
    rest("mock", Link("mock"))
    # The computer's real ports are listed, which is the cost, but none is opened.
    rest("searching", Link(opener=Mock().open))


if __name__ == "__main__":
    main()
