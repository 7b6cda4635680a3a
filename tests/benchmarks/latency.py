"""How long after a card comes to rest it is in the live table's state, in real time and from pixels.

The film is drawn by this same process, and the store is a real one. `--slow 0.3` makes every look take that
much longer, as on a slow machine: frames should then be dropped, and late cards be no later than early ones.
"""

import argparse
import json
import tempfile
import time
from collections import deque
from pathlib import Path
from unittest import mock

import numpy as np

from companion.live import Live
from companion.simulation.director import write_script
from companion.simulation.render import Renderer
from companion.vision.camera import Source
from companion.vision.eye import Eye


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


def measure(seed, hands, fps):
    """The delay of each card, infinite if it never showed, and the camera's count of frames."""
    script = write_script(seed, rates={}, hands=hands)
    rests = {
        (number, card): piece.keys[1][0]
        for number, episode in enumerate(script.episodes, 1)
        for card, piece in episode.plays.items()
    }
    camera, taps, shown, view = Punctual(script, fps), deque(script.taps[2:]), {}, None
    with tempfile.TemporaryDirectory() as folder, Live(Path(folder), port="mock", camera=camera) as live:
        live.new_game(script.truth.start, script.truth.hands[0].dealer)
        while (now := camera.now()) < script.length - 8:
            while taps and taps[0].at <= now:
                live.tap(taps.popleft().event)
            if view is not (view := live.state.view):
                for hand in view.game.hands:
                    for trick in hand.tricks:
                        shown |= {
                            key: camera.now()
                            for _, c in trick.plays
                            if (key := (hand.number, c)) not in shown
                        }
            time.sleep(0.005)
    return [shown.get(key, np.inf) - rest for key, rest in rests.items()], camera.frames


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=3, help="each has its own deck, camera and pace")
    parser.add_argument("--hands", type=int, default=2, help="at each table")
    parser.add_argument("--fps", type=int, default=30)
    parser.add_argument("--slow", type=float, default=0, help="seconds added to each look")
    args = parser.parse_args()
    look, looked = Eye.look, []

    def slowly(*given, **named):
        looked.append(time.sleep(args.slow))
        return look(*given, **named)

    began, cpu = time.monotonic(), time.process_time()
    with mock.patch.object(Eye, "look", slowly):
        tables = [measure(seed, args.hands, args.fps) for seed in range(args.tables)]
    delays = np.array([each for each, _ in tables])
    early, late = np.array_split(delays, 2, axis=1)
    figures = {
        "cards": delays.size,
        "never_shown": np.isinf(delays).sum(),
        "within_half_a_second": np.mean(delays <= 0.5),
        "median_s": np.median(delays),
        "95th_percentile_s": np.percentile(delays, 95, method="lower"),
        "median_early_s": np.median(early),
        "median_late_s": np.median(late),
        "frames_dropped": 1 - len(looked) / sum(frames for _, frames in tables),
        "share_of_a_core": (time.process_time() - cpu) / (time.monotonic() - began),
    }
    print(json.dumps({name: round(float(value), 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
