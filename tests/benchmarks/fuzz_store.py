"""Spoilt stores and forged backups: python -m tests.benchmarks.fuzz_store [FILES]

Each must be read, recovered or refused with a message, and new games must be stored afterwards.
"""

import gzip
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from companion.errors import InputError
from companion.records.backup import back_up
from companion.records.restore import restore
from companion.records.store import Store
from companion.records.summary import describe
from tests.benchmarks.fuzz_readers import spoil_json
from tests.records import sample


def use(store):
    """Gives how many games can be shown."""
    store.resume(), store.years(), store.evenings()
    for standing in store.statistics().players:
        with suppress(InputError):
            store.record(standing.players[0].id)
    shown = 0
    for listing in store.games():
        try:
            describe(store.game(listing.id)).encode()
            shown += 1
        except InputError:
            continue
    journal = store.new_game()
    journal.write(sample.finished().entries[:3])
    assert journal.trouble is None, journal.trouble
    return shown, store.people()


def spoilt(rng, folder, whole):
    data = bytearray(whole.read_bytes())
    filled = [index for index in rng.sample(range(len(data)), 500) if data[index]]
    for index in filled[: rng.choice((1, 3, 20))]:
        data[index] = rng.randrange(256)
    (folder / "games.sqlite").write_bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)
    shown, _ = use(store := Store(folder))
    return f"{'recovered' if store.notice else 'read'} {shown} of 2"


def first_release_store(rng, folder, _):
    return spoilt(rng, folder, sample.SAMPLES / "1" / "games.sqlite")


def todays_store(rng, folder, original):
    return spoilt(rng, folder, original / "games.sqlite")


def forged_backup(rng, folder, original):
    lines = gzip.decompress((original / "games.euchre").read_bytes()).splitlines()
    line = rng.randrange(1, len(lines))
    lines[line] = spoil_json(lines[line], rng)
    (folder / "x").write_bytes(gzip.compress(b"\n".join(lines)))
    try:
        restore(store := Store(folder), folder / "x")
    except InputError as error:
        if "a fault in this program" in str(error):
            raise
        assert (store.count(), store.notice) == (0, None)
        return "refused"
    use(store)
    assert store.notice is None
    return "read"


TRIALS = first_release_store, todays_store, forged_backup


def run(trial, files, root):
    original, counts = Store(shutil.copytree(sample.SAMPLES / "1", root / "original")), Counter()
    back_up(original, original.folder / "games.euchre")
    for seed in range(files):
        (folder := root / "case").mkdir()
        try:
            counts[trial(random.Random(seed), folder, original.folder)] += 1
        except Exception as error:
            error.add_note(f"{trial.__name__}, seed {seed}")
            raise
        finally:
            shutil.rmtree(folder)
    return counts


if __name__ == "__main__":
    for each in TRIALS:
        with tempfile.TemporaryDirectory() as scratch:
            counts = run(each, int(sys.argv[1]) if sys.argv[1:] else 300, Path(scratch))
            print(f"{each.__name__}: {dict(counts)}", flush=True)
