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
from companion.records.egn.match import write_emn
from companion.records.egn.reader import parse_egn
from companion.records.egn.writer import write_egn
from companion.records.exchange import read_file, write_csv
from companion.records.recorded_taps import replayed, so_far
from companion.records.settings import Settings
from companion.records.store import Store
from companion.records.summary import describe, describe_hand, summarize
from companion.records.tap_words import CameraOff
from companion.records.taps import format_tap, read_taps
from tests.euchre.playing import RENEGE, W, random_game, watched
from tests.records.egn_files import CONDENSED, document, match
from tests.records.tapping import random_taps

SAMPLES = Path(__file__).parents[1] / "records" / "samples"
COMMENTS = (
    "",
    "undo",
    "claim NS",
    "misdeal",
    "reopen",
    "finish",
    "adjust -3 +999",
    "substitute N Eve",
    "exchange E",
    "played 2 S B",
    "call S H with-partner",
    "rules lowest=7 hands=1",
    "seen over KH E:AC",
)
VALUES = [
    *(None, True, False, -1, 0, 1, 3, 4, 7, 2.5, 10**30, float("nan"), float("inf")),
    *([], {}, [[]], [None], {"a": 1}, {"0": ["a"]}, [{"receiver": 1, "sender": 1, "cards": ["B"]}]),
    *("", " ", "Pass", "Order", "p", "o", "h", "n", "x", "Xx", "Jx", "Xc", "L", "R", "B", "7c", "9c", "As"),
    *("\ud800", "\0", "é" * 99, "2026-02-30", "1971-01-01", "Round 0, table 0"),
    *(f"euchre-companion: {words}" for words in COMMENTS),
]
ABOUT = {
    "title": "Final",
    "description": "Table 2",
    "teamNames": ["Us", "Them"],
    "players": [{"name": "Ann", "id": "a", "playerIds": [{"id": "7", "source": "league"}]}],
    "deals": {"1": {"discard": "9c", "callAnnotations": {"0": ["Bold"]}}},
}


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
    return (
        random_game(seed, house=True, target=3, win_by_two=False)
        if seed % 2
        else list(random_taps(seed, 30))[-1]
    )


def use(game, about=None):
    json.dumps(summarize(game))
    for text in (
        describe(game),
        write_csv([(1, 0, game)]),
        *(describe_hand(game, each) for each in game.hands),
    ):
        text.encode()
    try:
        parse_egn(write_egn(game, None, about)[0].encode())
    except InputError as error:
        raise AssertionError("our own export was refused") from error


def egn(rng, folder):
    read = parse_egn(spoil_json(write_egn(short_game(rng.randrange(40)), 2e9, ABOUT)[0].encode(), rng))
    use(read.game, read.about)


@cache
def short_match():
    file = match("abcd", "acbd", title="Night", teams=[{"id": "t", "name": "Us", "playerIds": ["a", "c"]}])
    file["metadata"]["matchFormat"] = {"type": "BEST_OF_N", "target": 3}
    file["games"][1]["gameData"] = document(finalScore=[10, 4], title="Round 2, table 1")
    return json.dumps(file).encode()


def emn(rng, folder):
    (path := folder / "x.emn").write_bytes(spoil_json(short_match(), rng))
    read = read_file(path)
    try:
        path.write_text(write_emn(read)[0])
        assert [each.score for each in read_file(path).games] == [each.score for each in read.games]
    except InputError as error:
        raise AssertionError("our own export was refused") from error


def condensed(rng, folder):
    bits = bytearray(base64.urlsafe_b64decode(rng.choice(CONDENSED) + "=="))
    bits[rng.randrange(len(bits))] ^= 1 << rng.randrange(8)
    use(parse_egn(json.dumps(document(base64.urlsafe_b64encode(bits).decode())).encode()).game)


def taps(rng, folder):
    said = [*so_far(short_game(rng.randrange(40)))]
    said.insert(rng.randrange(len(said)), (watched(RENEGE, proven=((1, W),)), 1))
    lines = [format_tap(0, event, rng.choice((None, hand))).split() for event, hand in said]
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
            if not isinstance(tap.event, CameraOff):
                game = game.then(replayed(tap.event, game.entries), tap.hand)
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
    opened.close()  # A game that ends is copied in the background.
    opened.statistics()
    for listing in opened.games():
        describe(opened.game(listing.id)).encode()


READERS = egn, emn, condensed, taps, settings, store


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
