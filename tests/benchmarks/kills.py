"""Kills a process that is storing games, at random moments: python -m tests.benchmarks.kills [KILLS]

A kill stops the program, not the disk, so this says nothing of a disk that lies about what it has written.
"""

import multiprocessing
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from companion.euchre.cards import pack
from companion.euchre.seats import Seat
from companion.records.store import Store
from companion.tracking.landing import Landing
from tests.euchre.playing import random_game
from tests.records.sample import by_name


def extras(entry):
    """A landing with each entry and a picture with some, so that a write torn in two would show."""
    picture = [((entry.id, 1, Seat.NORTH), bytes([entry.id % 256]) * 30_000)] * (entry.id % 8 == 0)
    return [Landing(entry.id, ((pack()[entry.id % 24], 0.9),), float(entry.id))], picture


def keep_score(folder, entries, pipe):
    """Go on from wherever the store stands, and tell the pipe of each write that has returned."""
    store = Store(folder)
    store.claim()
    journal = store.resume() or store.new_game()
    for entry in entries[len(journal.entries) :]:
        pipe.send(len(journal.entries))
        journal.write([entry], *extras(entry))
        assert journal.trouble is None
    pipe.send(len(journal.entries))


def run(kills, root):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["companion.records.store", "tests.euchre.playing"])
    rng, counts = random.Random(1), Counter()
    while counts["kills"] < kills:
        folder, game, stored = root / str(counts["games"]), random_game(counts["games"]), 0
        counts["games"] += 1
        while stored < len(game.entries) - 10 and counts["kills"] < kills:
            listen, tell = context.Pipe(duplex=False)
            child = context.Process(target=keep_score, args=(folder, game.entries, tell))
            child.start()
            tell.close()
            assert listen.recv() == stored, "the app did not reopen at the same card"
            acknowledged = listen.recv()  # so that each kill has a fresh entry to lose
            time.sleep(rng.uniform(0, 0.06))
            child.kill()
            child.join()
            with suppress(EOFError), listen:
                while True:
                    acknowledged = listen.recv()
            counts["kills"] += child.exitcode < 0
            counts["inside a transaction"] += (folder / "games.sqlite-journal").exists()
            stored = check(folder, game, acknowledged)
        counts["entries"] += stored
    return counts


def check(folder, game, acknowledged):
    store = Store(folder)
    journal = store.open_game(1) if store.unfinished() or store.count() else store.new_game()
    stored = len(journal.entries)
    assert store.notice is None, "the store failed to open"
    assert acknowledged <= stored <= acknowledged + 1, "an acknowledged entry was lost"
    assert by_name(journal.entries) == game.entries[:stored]
    assert list(journal.landings.values()) == [extras(entry)[0][0] for entry in journal.entries]
    assert journal.pictures == {slot: jpeg for entry in journal.entries for slot, jpeg in extras(entry)[1]}
    with closing(sqlite3.connect(folder / "games.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return stored


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("Nothing lost:", dict(run(int(sys.argv[1]) if sys.argv[1:] else 1000, Path(scratch))))
