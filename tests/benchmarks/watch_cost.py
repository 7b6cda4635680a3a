"""The CPU that `watch` takes, against that of only decoding the same film. Both are whole processes.

python -m tests.benchmarks.watch_cost FILM...      each with its .taps beside it
"""

import json
import resource
import subprocess
import sys
from pathlib import Path

DECODE = (
    "import sys; from companion.vision.sources.film import Film; sum(1 for _ in Film(sys.argv[1]).frames())"
)
WATCH = "import sys; from companion.cli import main; sys.exit(main())"


def cpu(program, *words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", program, *words], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    costs = []
    for film in map(Path, sys.argv[1:]):
        decoding, watching = cpu(DECODE, film), cpu(WATCH, "watch", film, "--taps", film.with_suffix(".taps"))
        print(
            f"{film.stem:10} decoding {decoding:5.1f} s, watch {watching:5.1f} s: {watching / decoding:.2f}"
        )
        costs.append((decoding, watching))
    decoding, watching = map(sum, zip(*costs, strict=True))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    worst = max(watch / decode for decode, watch in costs)
    print(json.dumps({"ratio": round(watching / decoding, 2), "worst": round(worst, 2), "peak_mb": peak}))


if __name__ == "__main__":
    main()
