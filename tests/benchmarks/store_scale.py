"""What a long history costs, as medians of 20: python -m tests.benchmarks.store_scale [GAMES [whole]]

`whole` also times a rolling copy, a backup, a restore and an upgrade's work, once each.
"""

import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.evening.evening import Evening, Place
from companion.records import rows
from companion.records.backup import back_up
from companion.records.duplicates import Arrival
from companion.records.restore import restore
from companion.records.statistics import Span
from companion.records.store import Store
from tests.euchre.playing import random_game

PLAYERS = [f"Player {number}" for number in range(12)]
SEEDS, GAP = 20, 43_200


def fill(folder, games):
    """Twenty whole games, copied row by row until there are enough, two a day, and an unfinished one."""
    store = Store(folder)
    for seed in range(SEEDS):
        game = random_game(seed)
        store.add(
            game.then(ev.Start(game.rules, tuple(random.Random(seed).sample(PLAYERS, 4)))), 1.5e9 + seed * GAP
        )
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        for table, key in (("games", "id"), ("seats", "game"), ("entries", "game")):
            columns = [column for _, column, *_ in db.execute(f"PRAGMA table_info({table})")]
            moved = {"uid": "uid || ?1", "started": f"started + ?1 * {GAP}"}
            rest = ", ".join(moved.get(column, column) for column in columns[1:])
            copy = f"INSERT INTO {table} SELECT {key} + ?1, {rest} FROM {table} WHERE {key} <= {SEEDS}"
            db.executemany(copy, [(offset,) for offset in range(SEEDS, games, SEEDS)])
    store.new_game().write(random_game(7, target=30).entries[:100])
    evening = Evening().planned(started=1.5e9)
    for round, game in enumerate(map(store.game, range(1, 7))):
        evening = evening.seated(round, [game.start.players]).played(Place(round), game, round + 1)
    store.add_to_evening(None, evening.entries)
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
    first = store.game(1)
    return {
        "launch": launch,
        "append": lambda: journal.write([next(coming)]),
        "first page": lambda: (store.count(), store.games(50)),
        "records": store.statistics,
        "a year's": lambda: store.statistics(Span(year=2017)),
        "an evening's": lambda: store.statistics(Span(evening=1)),
        "a player's": lambda: store.record(PLAYERS[0]),
        "player list": store.people,
        "duplicate": lambda: store.take_in([Arrival(first, 1.5e9)]),
    }


if __name__ == "__main__":
    sizes = SEEDS, int(sys.argv[1]) if sys.argv[1:] else 5000
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in sizes]
        for folder, size in zip(folders, sizes, strict=True):
            fill(folder, size)
        print(f"{sizes[1]:,} games take {(folders[1] / 'games.sqlite').stat().st_size / 1e6:.0f} MB.")
        few, many = map(jobs, folders)
        for name in few:
            rounds = [(*timed(few[name]), *timed(many[name])) for _ in range(20)]
            wall, cpu, more_wall, more_cpu = (
                1000 * statistics.median(each) for each in zip(*rounds, strict=True)
            )
            print(
                f"{name:12} wall {wall:6.2f} -> {more_wall:6.2f} ms ({more_wall / wall:.2f}x)"
                f"   CPU {cpu:6.2f} -> {more_cpu:6.2f} ms ({more_cpu / cpu:.2f}x)"
            )
        if sys.argv[2:]:
            store, file = Store(folders[1]), Path(scratch, "games.euchre")
            for name, job in {
                "copy": store.database.copies.make,
                "backup": lambda: back_up(store, file),
                "restore": lambda: restore(Store(Path(scratch, "new")), file),
                "upgrade": lambda: store.database.run(rows.refile, write=True),
            }.items():
                print("{:12} wall {:.1f} s   CPU {:.1f} s".format(name, *timed(job)), flush=True)
            print(f"The backup takes {file.stat().st_size / 1e6:.1f} MB.")
