"""Feeds spoilt files to each reader: python -m tests.benchmarks.fuzz_readers [FILES OF EACH KIND]

A reader may accept a file or raise InputError. Whatever it accepts must then be shown and exported.
"""

import base64
import json
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from companion.errors import InputError
from companion.euchre.game import Game
from companion.records.egn.reader import parse_egn
from companion.records.egn.writer import write_egn
from companion.records.exchange import write_csv
from companion.records.settings import Settings
from companion.records.store import Store
from companion.records.summary import describe, describe_hand, summarize
from companion.records.taps import CameraOff, format_tap, read_taps
from tests.euchre.playing import random_game
from tests.records.egn_files import CONDENSED, document

SAMPLES = Path(__file__).parents[1] / "records" / "samples"
VALUES = [
    *(
        None,
        True,
        False,
        -1,
        0,
        1,
        3,
        4,
        2.5,
        10**30,
        float("nan"),
        float("inf"),
        [],
        {},
        [[]],
        [None],
        {"a": 1},
    ),
    *(
        "",
        " ",
        "Pass",
        "Order",
        "h",
        "n",
        "Xx",
        "Jx",
        "Xc",
        "L",
        "R",
        "B",
        "9c",
        "As",
        "\ud800",
        "\0",
        "é" * 99,
    ),
    *(
        "euchre-companion: undo",
        "euchre-companion: claim NS",
        "euchre-companion: ",
        "euchre-companion: misdeal",
    ),
]


def spoil_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        data[start : start + rng.choice((0, 1, 1, 9, len(data)))] = rng.choice(
            (b"", rng.randbytes(1), data[other : other + rng.randint(1, 30)])
        )
    return bytes(data)


def spoil_json(data, rng):
    if rng.random() < 0.2:
        return spoil_bytes(data, rng)
    root = json.loads(data)
    places, pending = [], [root]
    for node in pending:
        for key in node if isinstance(node, dict) else range(len(node)):
            places.append((node, key))
            pending += [node[key]] * isinstance(node[key], dict | list)
    for node, key in rng.sample(places, rng.randint(1, 3)):
        with suppress(LookupError):
            other, other_key = rng.choice(places)
            if rng.random() < 0.2:
                del node[key]
            else:
                node[key] = json.loads(json.dumps(rng.choice((rng.choice(VALUES), other[other_key]))))
    return json.dumps(root).encode()


@cache
def short_game(seed):
    return random_game(seed, target=3)


def use(game):
    json.dumps(summarize(game))
    for text in (
        describe(game),
        write_csv([(1, 0, game)]),
        *(describe_hand(game, each) for each in game.hands),
    ):
        text.encode()
    try:
        parse_egn(write_egn(game)[0].encode())
    except InputError as error:
        raise AssertionError("our own export was refused") from error


def egn(rng, folder):
    use(parse_egn(spoil_json(write_egn(short_game(rng.randrange(40)), 2e9)[0].encode(), rng)).game)


def condensed(rng, folder):
    bits = bytearray(base64.urlsafe_b64decode(rng.choice(CONDENSED) + "=="))
    bits[rng.randrange(len(bits))] ^= 1 << rng.randrange(8)
    use(parse_egn(json.dumps(document(base64.urlsafe_b64encode(bits).decode())).encode()).game)


def taps(rng, folder):
    entries = short_game(rng.randrange(40)).entries
    lines = [format_tap(0, each.event, rng.choice((None, each.hand))).split() for each in entries]
    for _ in range(rng.randint(1, 4)):
        words = rng.choice(lines)
        if rng.random() < 0.3:
            words[rng.randrange(len(words))] = rng.choice((*rng.choice(lines), str(rng.choice(VALUES))))
        else:
            lines.insert(rng.randrange(len(lines)), rng.choice((words, ["0", "undo"], ["0", "reopen"])))
    data = "\n".join(map(" ".join, lines)).encode(errors="surrogatepass")
    (folder / "x.taps").write_bytes(spoil_bytes(data, rng) if rng.random() < 0.3 else data)
    game = Game()
    for tap in read_taps(folder / "x.taps").taps:
        with suppress(InputError):
            game = game if isinstance(tap.event, CameraOff) else game.then(tap.event, tap.hand)
    use(game)


def settings(rng, folder):
    (folder / "settings.json").write_bytes(spoil_json((SAMPLES / "1" / "settings.json").read_bytes(), rng))
    Settings.load(folder)


def store(rng, folder):
    data = bytearray((SAMPLES / "1" / "games.sqlite").read_bytes())
    filled = [index for index in rng.sample(range(len(data)), 200) if data[index]]
    for index in filled[: rng.choice((1, 3, 20))]:
        data[index] = rng.randrange(256)
    (folder / "games.sqlite").write_bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)
    opened = Store(folder)
    journal = opened.resume() or opened.new_game()
    journal.write(Game.of(journal.entries).then(short_game(0).start).entries[-1:])
    opened.statistics()
    for listing in opened.games():
        describe(opened.game(listing.id)).encode()
    if opened.notice:
        raise InputError(opened.notice)


READERS = egn, condensed, taps, settings, store


def run(reader, files, root):
    counts = Counter()
    for seed in range(files):
        (folder := root / "case").mkdir()
        try:
            reader(random.Random(seed), folder)
            counts["read"] += 1
        except InputError:
            counts["refused"] += 1
        except Exception as error:
            error.add_note(f"{reader.__name__}, seed {seed}")
            raise
        finally:
            shutil.rmtree(folder)
    return counts


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for each in READERS:
            files = (int(sys.argv[1]) if sys.argv[1:] else 10_000) // (10 if each is store else 1)
            print(f"{each.__name__}: no traceback; {dict(run(each, files, Path(scratch)))}", flush=True)
