"""How long after a card comes to rest it is in the live table's state, in real time and from pixels.

It also times taps: a point is given or taken back about once a second. The film is drawn by this same
process, and the store is a real one. `--slow 5` makes each look, tap and step of the search take five times
as long: frames should then be dropped, late cards be no later than early ones, and taps still show at once.
"""

import argparse
import json
import tempfile
import time
from collections import deque
from contextlib import ExitStack, closing
from pathlib import Path
from unittest import mock

import numpy as np

from companion.euchre import events as ev
from companion.euchre.score import Score
from companion.live import LiveTable
from companion.simulation.director import write_script
from companion.simulation.mishaps import UNRULY
from companion.simulation.render import Renderer
from companion.table.lookout import Lookout
from companion.table.table import Table
from companion.vision.sources.source import Source
from tests.live.waiting import Hands


class Punctual(Source):
    """Unlike the demo's players, these do not wait for a slow machine."""

    noisy = False

    def __init__(self, script, fps):
        self.renderer, self.fps, self.began, self.frames = Renderer(script), fps, None, 0
        for at in np.arange(0, script.length, 1):  # draws the artwork before the clock starts
            self.renderer.frame(at)

    def begin(self):
        self.began = time.monotonic()

    def now(self):
        return time.monotonic() - self.began if self.began else 0

    def read(self):
        time.sleep((-time.monotonic()) % (1 / self.fps))
        self.frames += bool(self.began)
        return self.renderer.frame(self.now())


def in_real_time(script, fps, folder):
    """Yields the film's time, the table and the camera's count of frames, as a screen would poll."""
    camera = Punctual(script, fps)
    with LiveTable(folder, port="mock", camera=camera) as live:
        while True:
            yield camera.now(), live, camera.frames
            time.sleep(0.005)


def in_cpu_time(script, fps, folder):
    """Likewise, but a frame takes only the CPU time that it used. Those that came meanwhile are lost."""
    renderer, clock = Renderer(script), Hands(0.0)
    with LiveTable(folder, port="mock", camera=None, clock=clock) as live:
        while True:
            yield clock.now, live, (number := int(clock.now * fps) + 1)
            clock.now, frame = number / fps, renderer.frame(number / fps)
            began = time.process_time()
            live.step(frame)
            clock.now += time.process_time() - began


def measure(seed, hands, fps, run, rates):
    """The delay of each card, infinite if it never showed, that of each tap, and the count of frames."""
    script = write_script(seed, rates=rates, hands=hands)
    rests = {
        (number, card): piece.keys[1][0]
        for number, episode in enumerate(script.episodes, 1)
        for card, piece in episode.plays.items()
    }
    taps, shown, view = deque(tap for tap in script.taps[2:] if isinstance(tap.event, ev.Event)), {}, None
    tapped, waits = [], []
    with tempfile.TemporaryDirectory() as folder, closing(run(script, fps, Path(folder))) as polls:
        _, live, _ = next(polls)
        live.new_game(script.truth.start, script.truth.hands[0].dealer)
        live.settle()
        for now, _, frames in polls:
            while taps and taps[0].at <= now:
                live.tap(taps.popleft().event)
            if len(tapped) == len(waits) and now > 0.93 * (len(tapped) + 1):
                tapped.append(now)
                live.tap(ev.Adjust(Score(ns=1 if len(tapped) % 2 else -1)))
            if view is not (view := live.state.view):
                heard = sum(isinstance(entry.event, ev.Adjust) for entry in view.game.entries)
                waits += [now - at for at in tapped[len(waits) : heard]]
                told = (
                    (hand.number, play.card)
                    for hand in view.game.hands
                    for t in hand.tricks
                    for play in t.plays
                )
                shown = dict.fromkeys(told, now) | shown
            if now > script.length - 8:
                return [shown.get(key, np.inf) - rest for key, rest in rests.items()], waits, frames
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=3, help="each has its own deck, camera and pace")
    parser.add_argument("--hands", type=int, default=2, help="at each table")
    parser.add_argument("--fps", type=int, default=30)
    parser.add_argument("--slow", type=float, default=1, help="how many times slower the machine is made")
    parser.add_argument(
        "--unruly", action="store_true", help="with bad manners, which the search works harder on"
    )
    parser.add_argument(
        "--cpu-time", action="store_true", help="for a busy machine; leaves out the disk's wait"
    )
    args = parser.parse_args()
    run = in_cpu_time if args.cpu_time else in_real_time
    looked = []

    def slowed(method):
        def slowly(*given, **named):
            began = time.thread_time()
            result = method(*given, **named)
            looked.append(method.__qualname__ == "Lookout.see")
            time.sleep((args.slow - 1) * (time.thread_time() - began))
            return result

        return slowly

    cpu = time.process_time()
    with ExitStack() as patches:
        for owner, name in ((Lookout, "see"), (Table, "see"), (Table, "tap"), (Table, "think")):
            patches.enter_context(mock.patch.object(owner, name, slowed(getattr(owner, name))))
        rates = UNRULY if args.unruly else {}
        tables = [measure(seed, args.hands, args.fps, run, rates) for seed in range(args.tables)]
    delays, waits = (np.concatenate([table[column] for table in tables]) for column in (0, 1))
    frames = sum(table[2] for table in tables)
    halves = [np.array_split(table[0], 2) for table in tables]
    early, late = (np.concatenate(each) for each in zip(*halves, strict=True))
    figures = {
        "cards": delays.size,
        "never_shown": np.isinf(delays).sum(),
        "within_half_a_second": np.mean(delays <= 0.5),
        "median_s": np.median(delays),
        "95th_percentile_s": np.percentile(delays, 95, method="lower"),
        "median_early_s": np.median(early),
        "median_late_s": np.median(late),
        "frames_dropped": 1 - sum(looked) / frames,
        "share_of_a_core": (time.process_time() - cpu) * args.fps / frames,
        "taps": waits.size,
        "median_tap_s": np.median(waits),
        "longest_tap_s": waits.max(),
    }
    print(json.dumps({name: round(float(value), 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
