"""What a long history costs, as medians of 60: python -m tests.benchmarks.store_scale [GAMES]"""

import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.records.store import Store
from tests.euchre.playing import random_game

PLAYERS = [f"Player {number}" for number in range(12)]


def fill(folder, games):
    """Five whole games, copied row by row until there are enough, and an unfinished one."""
    store = Store(folder)
    for seed in range(5):
        store.add(random_game(seed).then(ev.Start(random_game(seed).rules, tuple(PLAYERS[2 * seed :][:4]))))
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        for table, key in (("games", "id"), ("seats", "game"), ("entries", "game")):
            columns = [column for _, column, *_ in db.execute(f"PRAGMA table_info({table})")]
            rest = ", ".join(columns[1:])
            copy = f"INSERT INTO {table} SELECT {key} + ?, {rest} FROM {table} WHERE {key} <= 5"
            db.executemany(copy, [(offset,) for offset in range(5, games, 5)])
    store.new_game().write(random_game(7, target=30).entries[:100])
    assert store.count() == games + 1


def timed(job):
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    return time.perf_counter() - wall, time.process_time() - cpu


def jobs(folder):
    def launch():
        """As the app does: find the unfinished game, then open it."""
        store = Store(folder)
        store.claim()
        Game.of((found := store.resume()).entries)
        Game.of(store.open_game(found.id).entries)
        store.close()

    store = Store(folder)
    journal, coming = store.resume(), iter(random_game(7, target=30).entries[100:])
    return {
        "launch": launch,
        "append": lambda: journal.write([next(coming)]),
        "first page": lambda: (store.count(), store.games(50)),
        "statistics": store.statistics,
    }


if __name__ == "__main__":
    sizes = 5, int(sys.argv[1]) if sys.argv[1:] else 5000
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in sizes]
        for folder, size in zip(folders, sizes, strict=True):
            fill(folder, size)
        print(f"{sizes[1]:,} games take {(folders[1] / 'games.sqlite').stat().st_size / 1e6:.0f} MB.")
        few, many = map(jobs, folders)
        for name in few:
            rounds = [(*timed(few[name]), *timed(many[name])) for _ in range(60)]
            wall, cpu, more_wall, more_cpu = (
                1000 * statistics.median(each) for each in zip(*rounds, strict=True)
            )
            print(
                f"{name:11} wall {wall:6.2f} -> {more_wall:6.2f} ms ({more_wall / wall:.2f}x)"
                f"   CPU {cpu:6.2f} -> {more_cpu:6.2f} ms ({more_cpu / cpu:.2f}x)"
            )
