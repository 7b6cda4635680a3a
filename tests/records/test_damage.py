"""Only real damage sets a store aside, and all that can be saved of it is."""

import sqlite3
from contextlib import closing

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.records import rows
from companion.records.copies import KEPT
from companion.records.store import Store
from tests.euchre.playing import random_game
from tests.evening.club import evening_of
from tests.records import sample
from tests.records.sample import by_name
from tests.records.test_store import CALL, MADE, MARCH, full, posix, same, tap


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def finish(store, *names):
    journal = tap(store.new_game(), ev.Start(Rules(target=2), names or sample.NAMES), CALL, MARCH)
    store.close()
    return journal


def set_aside(folder):
    return [path.name for path in folder.glob("*damaged*")]


def test_an_event_that_we_do_not_know_is_no_damage(store, tmp_path):
    finish(store), finish(store)
    with closing(sqlite3.connect(path := tmp_path / "games.sqlite")) as db, db:
        db.execute("UPDATE entries SET data = replace(data, 'result', 'fast-break') WHERE game = 1")
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"does not understand.*fast-break"):
        store.game(1)
    assert (store.game(2).over, store.count(), store.notice) == (True, 2, None)
    assert (path.read_bytes(), set_aside(tmp_path)) == (before, [])


@pytest.mark.parametrize(
    "slip",
    [
        lambda db: db.execute("SELECT no_such_column FROM games"),
        lambda db: db.execute("INSERT INTO games (id, started, imported) VALUES (1, 0, 0)"),
        lambda db: db.execute("SELECT ?", ()),
        lambda db: db.execute("SELECT ?", (object(),)),
        lambda db: b"\xff".decode(),
        lambda db: None + 1,
    ],
)
def test_a_fault_of_ours_is_no_damage_and_loses_no_tap(store, tmp_path, monkeypatch, slip):
    journal = tap(store.new_game(), CALL)
    with monkeypatch.context() as patch:
        patch.setattr(rows, "index", lambda db, *_: slip(db))
        assert "a fault in this program" in tap(journal, MADE).trouble
    assert same(tap(journal, CALL), store.resume())
    assert (store.notice, set_aside(tmp_path)) == (None, [])


@pytest.mark.parametrize("zeroed", [16, 100, 512, 4096])
def test_a_store_whose_first_bytes_are_zeroed_gives_back_every_game_with_no_copy(store, tmp_path, zeroed):
    store.add(sample.finished())
    journal = tap(store.new_game(), ev.Start(), CALL)
    (path := tmp_path / "games.sqlite").write_bytes(bytes(zeroed) + path.read_bytes()[zeroed:])
    assert (store.count(), same(store.resume(), journal), store.listing(1).started) == (2, True, None)


def test_so_does_one_of_the_first_releases(tmp_path):
    (tmp_path / "games.sqlite").write_bytes(
        bytes(512) + (sample.SAMPLES / "1-lived-in/games.sqlite").read_bytes()[512:]
    )
    assert Store(tmp_path).count() == 13


@pytest.mark.parametrize("spoil", [lambda data: bytes(len(data)), lambda data: b"", lambda data: b"x"])
def test_a_ruined_store_comes_back_from_its_newest_good_copy(store, tmp_path, spoil):
    finish(store)
    store.rename("Ann", "Annie")
    evening = evening_of(("0123", 10, 4), names=("Ed", "Flo", "Gus", "Hal", "Ivy"))
    number = store.add_to_evening(None, evening.entries)
    for _ in range(KEPT + 1):
        finish(store, "Annie", "Bo", "Cy", "Di")
    copies = sorted((tmp_path / "copies").iterdir())
    copies[-1].write_bytes(copies[-1].read_bytes()[:-5000])
    (path := tmp_path / "games.sqlite").write_bytes(spoil(path.read_bytes()))
    store = Store(tmp_path)
    assert (len(copies), store.count(), store.record("Annie").tally.wins) == (KEPT, KEPT + 1, KEPT + 1)
    assert (store.evening_log(number), store.record("Ed").tally.points) == (list(evening.entries), 10)
    assert f"Games recovered: {KEPT + 1}" in store.notice


def test_a_copy_fills_the_gaps_in_a_store_that_has_newer_games(store, tmp_path):
    old = finish(store)
    new = tap(store.new_game(), ev.Start(), CALL)
    (path := tmp_path / "games.sqlite").write_bytes(
        path.read_bytes().replace(b'"is":"result"', b'"is":"resu\xff!"')
    )
    assert same(store.open_game(old.id), old)
    assert same(store.resume(), new)
    assert store.notice


def test_a_deleted_game_does_not_come_back_from_a_copy(store, tmp_path):
    finish(store).write(pictures=sample.PICTURES)
    finish(store)
    store.delete(1)
    assert not any(b"proof" in path.read_bytes() for path in tmp_path.rglob("*.sqlite"))
    (tmp_path / "games.sqlite").write_bytes(b"rubbish" * 99)
    assert [each.id for each in store.games()] == [2]


def test_a_file_that_is_no_store_is_set_aside_each_time_and_never_overwritten(tmp_path):
    for number in (1, 2):
        (tmp_path / "games.sqlite").write_bytes(b"%d rubbish" % number * 50)
        assert f"games-damaged-{number}.sqlite" in Store(tmp_path).notice
    assert (tmp_path / "games-damaged-1.sqlite").read_bytes() == b"1 rubbish" * 50
    assert tap(Store(tmp_path).new_game(), CALL).trouble is None


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda data: data[:-4096], id="cut short"),
        pytest.param(lambda data: data[:-4096] + b"\xff" * 4096, id="a page lost"),
        pytest.param(lambda data: data.replace(b'"is":"result"', b'"is":"resu\xff!"'), id="an entry garbled"),
    ],
)
def test_the_games_that_can_be_read_are_saved_from_a_damaged_store(store, tmp_path, spoil):
    whole = sample.finished()
    store.add(whole, 1.7e9)
    store.add(last := random_game(1).then(MADE, 1))
    (path := tmp_path / "games.sqlite").write_bytes(damaged := spoil(path.read_bytes()))
    store = Store(tmp_path)
    saved = by_name(store.game(2).entries)
    assert saved == last.entries[: len(saved)]
    assert (by_name(store.game(1).entries), store.listing(1).started) == (whole.entries, 1.7e9)
    assert "Games recovered: 2" in store.notice
    assert (tmp_path / "games-damaged-1.sqlite").read_bytes() == damaged


@posix
def test_a_damaged_store_on_a_full_disk_is_recovered_once_there_is_room(store, tmp_path):
    store.add(sample.finished())
    store.add(random_game(1))
    (path := tmp_path / "games.sqlite").write_bytes(path.read_bytes()[:-4096])
    with full(path):
        store = Store(tmp_path)
    assert (store.notice, store.game(1).score) == (None, sample.finished().score)


@pytest.mark.parametrize("loss", ["damaged", "removed", "deleted"])
def test_a_game_in_play_outlives_the_loss_of_its_record(store, tmp_path, loss):
    journal = tap(store.new_game(), CALL)
    journal.write(landings=sample.LANDINGS, pictures=sample.PICTURES)
    path = tmp_path / "games.sqlite"
    {
        "damaged": lambda: path.write_text("x" * 999),
        "removed": path.unlink,
        "deleted": lambda: store.delete(1),
    }[loss]()
    store.add(sample.finished())
    assert tap(journal, MADE).trouble is None
    assert same(store.resume(), journal)
    assert store.count() == 2
