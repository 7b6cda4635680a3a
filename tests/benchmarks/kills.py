"""Kills a process at random moments: python -m tests.benchmarks.kills [KILLS]

Seven kills in ten come during play, and one each during an upgrade, a backup and a restore.
A kill stops the program, not the disk, so this says nothing of a disk that lies about what it has written.
"""

import gzip
import multiprocessing
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from companion.euchre.cards import pack
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.records.backup import back_up
from companion.records.connection import is_whole
from companion.records.restore import restore
from companion.records.schema import VERSION
from companion.records.settings import Settings
from companion.records.store import Store
from companion.tracking.landing import Landing
from tests.euchre.playing import random_game
from tests.records import sample
from tests.records.sample import SAMPLES, by_name, dump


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


def forkserver():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["companion.records.restore", "tests.records.sample"])
    return context


def in_play(kills, root):
    context, rng, counts = forkserver(), random.Random(1), Counter()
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
    assert is_whole(folder / "games.sqlite")
    return stored


# The longer jobs


def told(job, folder, pipe):
    pipe.send("begun")
    job(folder)
    pipe.send("done")


def killing(job, before, kills, counts):
    """Gives a copy of the folder `before` each time that the job was killed part way through it."""
    context, rng, folder, length = forkserver(), random.Random(1), before.with_name("killed"), None
    while counts["kills"] < kills:
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(before, folder)
        listen, tell = context.Pipe(duplex=False)
        child = context.Process(target=told, args=(job, folder, tell))
        child.start()
        tell.close()
        with listen:
            listen.recv()
            begun = time.monotonic()
            if listen.poll(length and rng.uniform(0, 1.1 * length)):  # The first run only measures the job.
                listen.recv()
                length = length or time.monotonic() - begun
                child.join()
                continue
            child.kill()
            child.join()
        counts["kills"] += 1
        counts["inside a transaction"] += (folder / "games.sqlite-journal").exists()
        yield folder


def held(folder):
    """All that people can see of a store, but for the ids that an upgrade makes up."""
    store = Store(folder)
    journals = [store.open_game(each.id) for each in store.games()]
    assert store.notice is None, "the store failed to open"
    assert all(map(is_whole, [store.database.path, *store.database.copies.newest_first()]))
    records = [(each.label, each.tally) for each in store.statistics().players]
    return (
        store.games(),
        records,
        [(by_name(each.entries), each.landings, each.pictures) for each in journals],
    )


def write_backup(folder):
    back_up(Store(folder), folder / "games.euchre")


def read_backup(folder):
    restore(Store(folder), folder / "games.euchre")


def in_upgrade(kills, root):
    before, counts = shutil.copytree(SAMPLES / "1-lived-in", root / "old"), Counter()
    whole, old = held(shutil.copytree(before, root / "upgraded")), dump(before / "games.sqlite")
    for folder in killing(Store, before, kills, counts):
        counts["not yet upgraded"] += (found := dump(folder / "games.sqlite")) == old
        assert found == old or found[0] == VERSION, "the store was half upgraded"
        assert held(folder) == whole
        assert dump(folder / "games-version-1.sqlite") == old
    return counts


def lived_in(folder):
    store = Store(shutil.copytree(SAMPLES / "1-lived-in", folder))
    store.new_game().write(sample.unfinished().entries, sample.LANDINGS, sample.PICTURES)
    Settings(presets={"Ours": Rules(target=7)}).save(folder)
    return store


def in_backup(kills, root):
    store, counts = lived_in(root / "games"), Counter()
    write_backup(store.folder)
    earlier = gzip.decompress((store.folder / "games.euchre").read_bytes())
    store.add(sample.finished())
    back_up(store, root / "later")
    later, games = gzip.decompress((root / "later").read_bytes()), store.database.path.read_bytes()
    for folder in killing(write_backup, store.folder, kills, counts):
        found = gzip.decompress((folder / "games.euchre").read_bytes())
        counts["earlier backup stands"] += found == earlier
        assert found in (earlier, later), "the backup was half written"
        assert (folder / "games.sqlite").read_bytes() == games
    return counts


def in_restore(kills, root):
    store, counts = Store(root / "games"), Counter()
    store.add(random_game(3, target=3), 1.6e9)
    back_up(lived_in(root / "other"), store.folder / "games.euchre")
    read_backup(restored := shutil.copytree(store.folder, root / "restored"))
    before, after = held(store.folder), held(restored)
    for folder in killing(read_backup, store.folder, kills, counts):
        counts["not yet restored"] += (found := held(folder)) == before
        assert found in (before, after), "the backup was half restored"
        if counts["kills"] % 4 == 0:
            read_backup(folder)
            assert (held(folder), Settings.load(folder)) == (after, Settings.load(restored))
    return counts


SHARES = {in_play: 0.7, in_upgrade: 0.1, in_backup: 0.1, in_restore: 0.1}

if __name__ == "__main__":
    for trial, share in SHARES.items():
        with tempfile.TemporaryDirectory() as scratch:
            counts = trial(round(share * (int(sys.argv[1]) if sys.argv[1:] else 1000)), Path(scratch))
            print(f"{trial.__name__}: nothing lost; {dict(counts)}", flush=True)
