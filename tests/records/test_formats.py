"""What a release stored opens whole in every later one, and a later one's is left alone."""

import json
import shutil
import sqlite3
import typing
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import pytest

from companion.cli import main
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening.evening import Place
from companion.evening.importing import import_file
from companion.evening.ledger import Ledger
from companion.records import rows, schema
from companion.records.backup import back_up
from companion.records.codec import TAGS
from companion.records.evening_log import GameResult
from companion.records.people import tidy
from companion.records.restore import restore
from companion.records.settings import Settings
from companion.records.store import Store
from tests.benchmarks import fuzz_readers
from tests.euchre.playing import W
from tests.records import sample
from tests.records.sample import SAMPLES, by_name, dump


@pytest.fixture
def first_release(tmp_path):
    return shutil.copytree(SAMPLES / "1", tmp_path / "data")


@pytest.fixture
def lived_in(tmp_path):
    """The first release wrote this too, and `history.json` is what it printed of it."""
    return shutil.copytree(SAMPLES / "1-lived-in", tmp_path / "data")


def test_the_first_releases_store_opens_whole(first_release):
    store = Store(first_release)
    journal = store.resume()
    assert by_name(journal.entries) == sample.unfinished().entries
    assert (list(journal.landings.values()), list(journal.pictures.items())) == (
        sample.LANDINGS,
        sample.PICTURES,
    )
    assert (by_name(store.game(1).entries), store.listing(1).started) == (sample.finished().entries, 1.7e9)
    assert (store.game(1).score, store.game(2).score) == (Score(10, 3), Score(7, 3))
    assert (store.game(2).undecided[0].accusation.seat, store.notice) == (W, None)


def test_the_first_releases_settings_open_whole(first_release):
    assert Settings.load(first_release) == replace(sample.SETTINGS, welcomed=True)


def test_an_upgraded_store_says_of_each_game_what_the_first_release_said(lived_in, capsys):
    for number, then in json.loads((lived_in / "history.json").read_text())["sheets"].items():
        main(["--data-dir", str(lived_in), "history", number, "--json"])
        now = json.loads(capsys.readouterr().out)
        assert datetime.fromisoformat(now["started"]) == datetime.fromisoformat(then.pop("started"))
        assert now.pop("names") == {seat: tidy(name) for seat, name in then.pop("names").items()}
        assert [
            {key: ours[key] for key in hand} for hand, ours in zip(then["hands"], now["hands"], strict=True)
        ] == then.pop("hands")
        assert {key: now[key] for key in then} == then


def test_an_upgrade_parts_namesakes_and_joins_encodings_and_changes_no_other_count(lived_in):
    then = Counter()
    for player in json.loads((lived_in / "history.json").read_text())["players"]:
        name = tidy(player.pop("name"))
        then.update({(name, count): value for count, value in player.items()})
    store, now = Store(lived_in), Counter()
    for standing in store.statistics().players:
        now.update({(*standing.names, count): value for count, value in standing.tally._asdict().items()})
    assert {key: now[key] for key in then} == dict(then)
    names = Counter(person.player.name for person in store.people())
    assert [names[name] for name in ("Mike", "Zoë", "Di", "di", "Annie", "Robert")] == [2, 1, 1, 1, 0, 1]
    assert [each.id for each in store.games() if each.started is None] == [4]
    assert (store.unfinished(), store.add(sample.finished())) == (14, 15)


def test_the_old_store_is_kept_and_an_upgrade_that_fails_changes_nothing(first_release, monkeypatch):
    before = dump(first_release / "games.sqlite")
    with monkeypatch.context() as patch:
        patch.setattr(rows, "index", lambda db, *_: db.execute("SELECT slip"))
        with pytest.raises(InputError, match="a fault in this program"):
            Store(first_release).count()
    assert dump(first_release / "games.sqlite") == before
    assert Store(first_release).count() == 2
    assert dump(first_release / "games-version-1.sqlite") == before != dump(first_release / "games.sqlite")


def test_a_later_version_is_one_more_step(first_release, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, "ALTER TABLE games ADD COLUMN venue TEXT"))
    monkeypatch.setattr(schema, "VERSION", len(schema.STEPS))
    assert Store(first_release).listing(1).score == Score(10, 3)
    assert "venue" in "".join(dump(first_release / "games.sqlite")[1])


def test_an_old_store_that_cannot_be_written_is_still_read(first_release):
    before = dump(path := first_release / "games.sqlite")
    (first_release / "games-version-1.sqlite").mkdir()  # permissions do not bind an administrator
    assert Store(first_release).listing(1).names == sample.NAMES
    assert dump(path) == before


def test_what_we_write_is_marked_so_that_the_first_release_refuses_it(tmp_path):
    Store(tmp_path).add(sample.finished())
    Settings().save(tmp_path)
    assert dump(tmp_path / "games.sqlite")[0] > 1
    assert json.loads((tmp_path / "settings.json").read_text())["version"] > 1


def test_the_second_releases_store_and_backup_open_whole(tmp_path):
    stored = Store(shutil.copytree(SAMPLES / "2", tmp_path / "data"))
    restore(restored := Store(tmp_path / "restored"), SAMPLES / "2" / "games.euchre")
    for store in (stored, restored):
        journal = store.resume()
        assert by_name(journal.entries) == by_name(sample.house_game().entries)
        assert (list(journal.landings.values()), list(journal.pictures.items())) == (
            sample.UNREAD,
            sample.PICTURES,
        )
        assert (store.game(4).rules, store.game(4).score) == (sample.HOUSE_RULES, Score(8, 5))
        assert (store.listing(3).started, store.details(3)) == (None, {"title": "Final"})
        assert store.who([Player("Bo", "id1"), Player("Ivy", "id8")]) == [
            Player("Robert", "id1"),
            Player("Ivy", "id8"),
        ]
        evening = Ledger(store, 1).read()
        assert (len(evening.players), evening.current, sorted(evening.numbers.values())) == (9, 2, [1, 2])
        assert evening.result(Place(1, 1)) == GameResult(Score(4, 2), (0, 1, 0, 0), Score(1, 0))
        assert Settings.load(store.folder).default_rules == sample.HOUSE_RULES
    assert Settings.load(stored.folder) == sample.HOUSE_SETTINGS


def test_the_third_releases_store_and_backup_open_whole(tmp_path):
    stored = Store(shutil.copytree(SAMPLES / "3", tmp_path / "data"))
    restore(restored := Store(tmp_path / "restored"), SAMPLES / "3" / "games.euchre")
    for store in (stored, restored):
        assert store.game(4).entries[1:] == sample.three_handed_game().entries[1:]
        assert (store.game(4).rules, store.listing(4).names) == (
            sample.three_handed_game().rules,
            ("Ann", "Robert", "Cy", ""),
        )
        night, sheet = (Ledger(store, number).read() for number in (1, 2))
        assert {claim.result.score.ns for claim in night.disputes[Place(2)]} == {5, 6}
        assert night.result(Place(1, 1)) == GameResult(Score(4, 2), (0, 1, 0, 0), Score(1, 0))
        assert str(sheet.claims(Place(1))[0]) == "Una 3, Vic 10, Yul -2"
        assert [(player.name, points) for player, points in sheet.rounds[1].byes] == [("Wes", 6)]
        assert {"Hall", "Wes"}.isdisjoint(each.label for each in store.people())
    assert Settings.load(stored.folder) == sample.HOUSE_SETTINGS


def test_an_upgraded_store_and_its_old_backup_are_one(tmp_path):
    store = Store(shutil.copytree(SAMPLES / "2", tmp_path / "data"))
    assert restore(store, SAMPLES / "2" / "games.euchre").said == ["Added nothing."]


@pytest.mark.parametrize("version", [1, 2])
def test_a_deleted_game_goes_from_the_copy_made_before_an_upgrade(tmp_path, version):
    folder = shutil.copytree(SAMPLES / str(version), tmp_path / "data")
    (store := Store(folder)).delete(store.unfinished())
    assert not [path for path in folder.rglob("*.sqlite") if b"proof" in path.read_bytes()]
    left = [each.score for each in store.games()]
    (folder / f"games-version-{version}.sqlite").replace(folder / "games.sqlite")
    assert [each.score for each in Store(folder).games()] == left != []


def test_long_work_tells_its_progress(lived_in, tmp_path):
    shares = {"upgrade": [], "backup": [], "restore": [], "import": []}
    back_up(Store(lived_in, shares["upgrade"].append), tmp_path / "backup", shares["backup"].append)
    restore(store := Store(tmp_path / "new"), tmp_path / "backup", shares["restore"].append)
    import_file(store, SAMPLES.parents[1] / "evening/cases/evening.emn", shares["import"].append)
    for told in shares.values():
        assert (told == sorted(told), len(set(told)) > 5, told[-1]) == (True, True, 1)


def test_a_saved_preset_becomes_the_default(tmp_path):
    settings = Settings()
    for name, target in (("Club night", 5), ("our rules", 7), (" Our  rules", 11)):
        settings = replace(settings, **settings.saving(name, Rules(target=target)))
    replace(settings, rules=Rules()).save(tmp_path)
    settings = Settings.load(tmp_path)
    assert (list(settings.presets), settings.default_rules) == (["Club night", "Our rules"], Rules(target=11))
    assert (settings.rules_called("CLUB NIGHT").target, settings.rules_called("Club").hands) == (5, 8)
    assert replace(settings, **settings.forgetting("Our rules")).default_rules == Rules()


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


def test_every_kind_of_event_has_a_tag_and_is_in_a_sample():
    assert set(TAGS) == {
        type(each.event)
        for game in (sample.unfinished, sample.house_game, sample.three_handed_game)
        for each in game().entries
    }
    assert set(TAGS) == set(typing.get_args(ev.Event))


def test_a_newer_store_is_refused_and_left_alone(first_release):
    with closing(sqlite3.connect(path := first_release / "games.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"games\.sqlite: a newer release"):
        Store(first_release)
    assert path.read_bytes() == before


def test_newer_settings_are_refused_and_left_alone(tmp_path):
    (path := tmp_path / "settings.json").write_text('{"version": 99}')
    for use in (Settings.load, Settings().save):
        with pytest.raises(InputError, match=r"settings\.json: a newer release"):
            use(tmp_path)
    assert path.read_text() == '{"version": 99}'


def test_settings_begin_as_the_defaults_and_are_kept(tmp_path):
    assert Settings.load(tmp_path / "new") == Settings()
    for settings in (sample.SETTINGS, replace(sample.SETTINGS, camera=None)):
        settings.save(tmp_path / "new")
        assert Settings.load(tmp_path / "new") == settings


@pytest.mark.parametrize(
    "text", ["", '{"version": 1, "names": ["A', "[]", '{"version": 1, "rules": {"target": 0}}']
)
def test_damaged_settings_are_set_aside(tmp_path, text, caplog):
    (tmp_path / "settings.json").write_text(text)
    assert Settings.load(tmp_path) == Settings()
    assert (tmp_path / "settings-damaged-1.json").read_text() == text
    assert "kept as" in caplog.text


def test_settings_that_cannot_be_saved_say_so(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=r"settings\.json"):
        Settings().save(tmp_path / "file")


@pytest.mark.parametrize("reader", fuzz_readers.READERS)
def test_a_spoilt_file_brings_no_traceback(reader, tmp_path):
    counts = fuzz_readers.run(reader, 15 if reader is fuzz_readers.store else 50, tmp_path)
    assert counts["read"], "A reader that refuses everything has shown nothing."
    assert counts["refused"] or reader in (fuzz_readers.settings, fuzz_readers.store)  # These are set aside.
