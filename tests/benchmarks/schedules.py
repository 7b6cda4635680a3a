"""How fair the seating is, and its CPU time, at many sizes: python -m tests.benchmarks.schedules [SEEDS]"""

import sys
import time

from companion.evening.charts import full_turn
from companion.evening.hosting import MOST_ROUNDS
from companion.evening.schedule import schedule
from tests.evening.test_schedule import oppositions, partnerships


def timed(*arguments):
    began = time.process_time()
    return schedule(*arguments), time.process_time() - began


def main(seeds):
    print("Up to 8 rounds, and no more than a full turn. Each figure is the worst of the seeds.")
    print(
        "size  rounds  repeated partners  opposed   seconds  25 rounds  redrawn  repeats after a late arrival"
    )
    for size in (*range(4, 27), 32, 48, 63, 64):
        count, lines = min(8, full_turn(size)), []
        for seed in range(100, 100 + seeds):
            rounds, usual = timed(range(size), count, (), seed)
            met = oppositions(rounds, range(size))
            longest, slow = timed(range(size), MOST_ROUNDS, (), seed)
            # One leaves and one comes, early and late in the longest evening.
            here = range(1, size + 1)
            redrawn = max(timed(here, MOST_ROUNDS - at, longest[:at], seed)[1] for at in (2, 12, 22))
            late = rounds[:2] + schedule(range(size + 1) if size < 64 else here, count - 2, rounds[:2], seed)
            repeats = [sum(times - 1 for times in partnerships(each).values()) for each in (rounds, late)]
            lines.append((repeats[0], -min(met), max(met), usual, slow, redrawn, repeats[1]))
        repeated, least, most, usual, slow, redrawn, late = map(max, zip(*lines, strict=True))
        times = f"{usual:8.2f}  {slow:9.2f}  {redrawn:7.2f}"
        print(f"{size:4}  {count:6}  {repeated:17}  {-least} to {most}  {times}  {late:7}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
