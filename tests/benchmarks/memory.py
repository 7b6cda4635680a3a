"""The live table's resident memory after each of ten rendered games, in one process, on Linux.

It includes the renderer's own pictures, and no window.
"""

import argparse
import json
import resource
import tempfile
from pathlib import Path

from companion.live import LiveTable
from companion.simulation.director import write_script
from companion.simulation.mishaps import Mishap
from companion.simulation.render import Renderer
from companion.simulation.script import Setting
from tests.live.filming import play_in_step
from tests.live.waiting import Hands


def resident_mb():
    return round(int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--fps", type=int, default=10)
    args, clock, after, right = parser.parse_args(), Hands(), [], 0
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveTable(Path(folder), port="mock", camera=None, clock=clock) as live,
    ):
        for seed in range(args.games):
            script = write_script(
                seed, rates={Mishap.LONER: 0.2}, setting=Setting(deck=seed, cloth=seed, pace=1)
            )
            play_in_step(live, clock, script, Renderer(script).frames(args.fps))
            right += live.state.view.game.score == script.truth.score
            after.append(resident_mb())
            print(f"game {seed + 1}: {after[-1]} MB", live.state.fault or "", flush=True)
    peak = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
    print(json.dumps({"after_each_game_mb": after, "peak_mb": peak, "games_scored_right": right}))


if __name__ == "__main__":
    main()
