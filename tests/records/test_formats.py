"""What a release stored opens whole in every later one, and a later one's is left alone."""

import shutil
import sqlite3
import typing
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.records.codec import TAGS
from companion.records.settings import Settings
from companion.records.store import Store
from tests.benchmarks import fuzz_readers
from tests.euchre.playing import W
from tests.records import sample


@pytest.fixture
def first_release(tmp_path):
    return shutil.copytree(Path(__file__).parent / "samples" / "1", tmp_path / "data")


def test_the_first_releases_store_opens_whole(first_release):
    store = Store(first_release)
    journal = store.resume()
    assert tuple(journal.entries) == sample.unfinished().entries
    assert (list(journal.landings.values()), list(journal.pictures.items())) == (
        sample.LANDINGS,
        sample.PICTURES,
    )
    assert (store.game(1), store.listing(1).started) == (sample.finished(), 1.7e9)
    assert (store.game(1).score, store.game(2).score) == (Score(10, 3), Score(7, 3))
    assert (store.game(2).undecided[0].accusation.seat, store.notice) == (W, None)


def test_the_first_releases_settings_open_whole(first_release):
    assert Settings.load(first_release) == sample.SETTINGS


def test_the_defaults_that_stored_games_leave_out_never_change():
    assert tuple(vars(Rules()).values())[:10] == (
        10,
        None,
        False,
        "alone",
        False,
        False,
        2,
        False,
        False,
        "at-end",
    )


def test_every_kind_of_event_has_a_tag():
    assert set(TAGS) == set(typing.get_args(ev.Event))


def test_a_newer_store_is_refused_and_left_alone(first_release):
    with closing(sqlite3.connect(path := first_release / "games.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"games\.sqlite: a newer release"):
        Store(first_release)
    assert path.read_bytes() == before


def test_newer_settings_are_refused_and_left_alone(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"version": 2}')
    for use in (Settings.load, Settings().save):
        with pytest.raises(InputError, match=r"settings\.json: a newer release"):
            use(tmp_path)
    assert path.read_text() == '{"version": 2}'


def test_settings_begin_as_the_defaults_and_are_kept(tmp_path):
    assert Settings.load(tmp_path / "new") == Settings()
    for settings in (sample.SETTINGS, replace(sample.SETTINGS, camera=None)):
        settings.save(tmp_path / "new")
        assert Settings.load(tmp_path / "new") == settings


@pytest.mark.parametrize(
    "text", ["", '{"version": 1, "names": ["A', "[]", '{"version": 1, "rules": {"target": 0}}']
)
def test_damaged_settings_are_set_aside(tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    assert Settings.load(tmp_path) == Settings()
    assert (tmp_path / "settings-damaged-1.json").read_text() == text


def test_settings_that_cannot_be_saved_say_so(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"settings\.json"):
        Settings().save(tmp_path / "file")


@pytest.mark.parametrize("reader", fuzz_readers.READERS)
def test_a_spoilt_file_brings_no_traceback(reader, tmp_path):
    counts = fuzz_readers.run(reader, 15 if reader is fuzz_readers.store else 50, tmp_path)
    assert counts["read"] or counts["refused"]
