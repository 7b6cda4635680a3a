import gzip
import json
import random
from dataclasses import replace

import numpy as np
import pytest

from companion.cli import main
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import pack
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.evening.evening import Evening, Place
from companion.evening.ledger import Ledger
from companion.records import restore as restoring
from companion.records.backup import Contents, back_up
from companion.records.duplicates import Arrival
from companion.records.evening_log import GameResult
from companion.records.people import new_player
from companion.records.restore import restore
from companion.records.settings import Settings
from companion.records.store import Store
from companion.vision.reading import decks
from tests.benchmarks import fuzz_store
from tests.records import sample
from tests.records.test_store import CALL, EUCHRED, MADE, MARCH, game_of, same, tap

PATCH = np.random.default_rng(1).integers(0, 256, (96, 80, 3), np.uint8)


@pytest.fixture
def old(tmp_path):
    """A store with some of everything."""
    store = Store(tmp_path / "old")
    store.take_in([Arrival(sample.finished(), None, {"title": "Final"})])
    store.add(game_of("Mike,Bo,Mike,Di", CALL, MADE), 1.7e9)
    store.new_game().write(sample.unfinished().entries, sample.LANDINGS, sample.PICTURES)
    store.rename("Bo", "Robert")
    store.enroll([new_player("Eve")])
    four = (game := store.game(2)).start.players
    evening = Evening().planned(started=1.7e9, title="so far").seated(0, [four]).seated(1, [four])
    Ledger(store).write(evening.played(Place(0), game, 2))
    settings = Settings(camera="http://me:hunter2@camera.invalid/video", sounds=True, decks=("red",))
    replace(settings, **settings.saving("Our rules", Rules(target=7))).save(store.folder)
    decks.save_deck(store.folder, decks.TaughtDeck("../red", {pack()[0]: [PATCH]}))
    return store


@pytest.fixture
def file(old, tmp_path):
    back_up(old, path := tmp_path / "games.euchre")
    return path


@pytest.fixture
def new(tmp_path):
    return Store(tmp_path / "new")


def files(store):
    return {path: path.read_bytes() for path in store.folder.rglob("*") if path.is_file()}


def test_everything_comes_back_but_the_camera(old, new, file):
    assert restore(new, file) == Contents(games=3, proofs=1, players=8, evenings=1, presets=1, decks=1)
    for ask in (Store.games, Store.people, Store.statistics, Store.evenings, lambda store: store.game(2)):
        assert ask(new) == ask(old)
    assert same(new.resume(), old.resume())
    assert Settings.load(new.folder) == replace(Settings.load(old.folder), camera=None, decks=())
    assert (decks.load_deck(new.folder, "../red").patches[pack()[0]][0] == PATCH).all()
    assert b"hunter2" not in gzip.decompress(file.read_bytes())


def test_restoring_twice_or_into_the_store_itself_adds_nothing(old, new, file):
    restore(new, file)
    assert (restore(new, file), restore(old, file), new.count(), old.count()) == (
        Contents(),
        Contents(),
        3,
        3,
    )


def test_a_backup_joins_a_store_that_has_its_own_games_and_ways(new, file):
    new.add(game_of("Ann,Mike,Cy,Di", CALL, MARCH), 1.6e9)
    new.add(game_of("Mike,Bo,Mike,Di", CALL, MADE), 1.7e9)
    playing = tap(new.new_game(), ev.Start(), CALL)
    (ours := Settings(camera="1", presets={"our rules": Rules(target=5)})).save(new.folder)
    added = restore(new, file)
    assert (added.games, new.count(), new.unfinished(), Settings.load(new.folder)) == (2, 5, playing.id, ours)
    assert "'Our rules' are different here" in added.notes[0]
    assert new.record("Ann").tally.games == 1
    assert [each.label for each in new.people() if each.player.name in ("Ann", "Mike")].count("Ann") == 1
    assert restore(new, file).games == 0


def test_an_evenings_games_are_found_under_their_new_numbers(new, file):
    new.add(game_of("A,B,C,D", CALL))
    restore(new, file)
    (evening,) = new.evenings()
    assert new.listing(*evening.games).names == ("Mike", "Robert", "Mike", "Di")


def test_a_later_backup_carries_a_game_and_an_evening_on_and_an_earlier_takes_nothing_back(old, new, file):
    restore(new, file)
    tap(old.open_game(2), CALL, MADE)
    Ledger(old, 1).write(Ledger(old, 1).read().scored(Place(1), GameResult(Score(10, 3))))
    back_up(old, later := file.with_name("later"))
    assert restore(new, later).said == [
        "Game 2 gains what was played later.",
        "Evening 1: Round 2, table 1 is added: Mike & Mike 10, Robert & Di 3.",
    ]
    assert restore(new, file) == Contents()
    assert (new.games(), new.evenings()) == (old.games(), old.evenings())


def test_a_game_that_went_two_ways_is_kept_both_ways_once(old, new, file):
    restore(new, file)
    tap(old.open_game(2), CALL, MADE)
    tap(new.open_game(2), CALL, EUCHRED)
    back_up(old, file)
    assert (restore(new, file).games, restore(new, file).games) == (1, 0)
    assert (new.game(2).score.ew, new.game(4).score.ns) == (2, 2)
    assert {claim.number for claim in Ledger(new, 1).read().disputes[Place(0)]} == {2, 4}


def test_a_damaged_file_is_refused_and_changes_nothing(new, file):
    new.add(sample.finished())
    whole, before, rng = file.read_bytes(), files(new), random.Random(1)
    spoilt = [whole[:cut] for cut in (0, 1, 9, len(whole) // 2, len(whole) - 1)] + [whole + b"more"]
    for at in (0, 2, *rng.sample(range(10, len(whole)), 40), len(whole) - 1):
        spoilt.append(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
    for data in spoilt:
        file.write_bytes(data)
        with pytest.raises(InputError, match=r"games\.euchre: .*(damaged|not a backup)"):
            restore(new, file)
    assert files(new) == before


@pytest.mark.parametrize(
    ("old_text", "new_text", "cause"),
    [
        (b'backup",2]', b'backup",3]', "a newer release"),
        (b'["settings"', b'["../../settings.json"', "not right"),
        (b'"is":"renege"', b'"is":"fast-break"', "fast-break"),
        (b'"hand":2,', b'"hand":2000000000,', "out of order"),
        (b'"number":3', b'"number":9223372036854775807', "out of bounds"),
        (b'"started":1700000000.0', b'"started":1e300', "not a date"),
        (b'"at":1800000000.0', b'"at":NaN', "out of bounds"),
        (b'"jpeg":"', b'"jpeg":"*', "not right"),
        (b'"9C":["', b'"9C":["AAAA', "not right"),
        (b'"so far"', b"[" * 100_000, "not right"),
        (b'"name":"Robert"', b'"name":"\\ud800"', "not right"),
        (b'"round":1', b'"round":-1', "not right"),
        (b'"filed":', b'"filed":-', "out of bounds"),
        (b'["deck"', b" " * 300_000 + b'["deck"', "unpacks to more"),
        (b'["deck"', b"\n" * 100_000 + b'["deck"', "unpacks to more"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_file_that_was_tampered_with_is_refused_and_changes_nothing(
    new, file, monkeypatch, old_text, new_text, cause
):
    monkeypatch.setattr(restoring, "LONGEST_LINE", 200_000)
    new.add(game_of("A,B,C,D", CALL))
    before, text = files(new), gzip.decompress(file.read_bytes())
    assert old_text in text
    file.write_bytes(gzip.compress(text.replace(old_text, new_text)))
    with pytest.raises(InputError, match=cause):
        restore(new, file)
    assert files(new) == before


def test_a_backup_cannot_choose_the_camera_or_start_recording(new, file):
    text = gzip.decompress(file.read_bytes())
    file.write_bytes(
        gzip.compress(text.replace(b'"sounds"', b'"camera":"1","port":"x","recording":true,"sounds"'))
    )
    restore(new, file)
    settings = Settings.load(new.folder)
    assert (settings.camera, settings.port, settings.recording, settings.sounds) == (None, None, False, True)


def test_a_game_that_cannot_be_read_is_left_out_with_a_note(old, new, file):
    old.database.run(
        lambda db: db.execute("UPDATE entries SET data = replace(data, 'renege', 'fast-break')"), write=True
    )
    assert back_up(old, file).notes[0].startswith("Game 3 is left out")
    assert restore(new, file).games == 2


def test_the_commands(old, tmp_path, capsys, monkeypatch):
    def run(folder, *words):
        return main(["--data-dir", folder, *words]), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    assert run("old", "backup", "b")[1].startswith("Wrote b, with 3 games, 1 proof, 8 players")
    assert json.loads(run("new", "restore", "b", "--json")[1])["games"] == 3
    assert run("new", "restore", "b") == (0, "Added nothing from b.\n", "")
    for words, cause in (
        ("backup old/games.sqlite", "its own records"),
        ("backup missing/b", "missing"),
        ("backup .", "folder"),
        ("restore missing", "missing"),
        ("restore old", "old"),
        ("restore old/games.sqlite", "not a backup"),
    ):
        status, out, err = run("old", *words.split())
        assert (status, out, err.count("\n"), cause in err) == (1, "", 1, True)


@pytest.mark.parametrize("trial", fuzz_store.TRIALS)
def test_a_spoilt_store_or_backup_brings_no_traceback(trial, tmp_path):
    assert fuzz_store.run(trial, 8, tmp_path).total() == 8
