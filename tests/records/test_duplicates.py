"""One game is stored once, and two different games are never merged."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from companion.cli import main
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.records.duplicates import Arrival
from companion.records.store import Store
from tests.euchre.playing import random_game, say
from tests.records.test_store import CALL, EUCHRED, MADE, MARCH, game_of, tap

IMPORTS = Path(__file__).parent / "imports"


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words):
        words = [IMPORTS / word if str(word).endswith(".egn") else word for word in words]
        assert main(["--data-dir", str(tmp_path), *map(str, words)]) == 0
        return capsys.readouterr().out

    return run


def names(store):
    return sorted(person.label for person in store.people())


@pytest.mark.parametrize("files", [("a", "b"), ("b", "a")])
def test_a_copy_that_lists_a_hand_is_the_same_game(run, store, files):
    for file in files:
        run("import", f"same-game-{file}.egn")
    assert store.count() == 1


@pytest.mark.parametrize("file", sorted(path.name for path in IMPORTS.iterdir()))
def test_a_file_and_its_exports_are_one_game_whoever_is_renamed(run, store, tmp_path, file):
    run("import", file)
    for name in ("Robert", "Bobby"):
        run("export", "-o", tmp_path / f"{name}.egn")
        store.rename(store.game(1).start.ids[1], name)
    run("import", file, tmp_path / "Robert.egn", tmp_path / "Bobby.egn")
    assert (store.count(), len(store.people()), store.listing(1).names[1]) == (1, 4, "Bobby")


def test_the_same_cards_on_other_days_or_with_other_players_are_other_games(run, store):
    run("import", *(path.name for path in IMPORTS.iterdir()))
    assert store.count() == len(list(IMPORTS.iterdir())) - 1


def test_one_name_in_two_encodings_spacings_or_cases_is_one_player(run, store):
    run("import", "zoe-decomposed.egn", "zoe-composed.egn")
    assert [(each.label.lower(), each.tally.games) for each in store.statistics().players] == [
        (name, 2) for name in ("bo", "di", "cy", "zo\u00eb")
    ]


def test_two_mikes_are_two_players(run, store):
    run("import", "two-mikes.egn")
    assert names(store) == ["Bo", "Di", "Mike (1)", "Mike (2)"]
    run("history", "--rename", "mike (2)", "Michael")
    assert json.loads(run("history", "1", "--json"))["names"] == {
        "N": "Mike",
        "E": "Bo",
        "S": "Michael",
        "W": "Di",
    }


def test_a_title_and_a_description_are_kept(run):
    run("import", "titled.egn")
    metadata = json.loads(run("export"))["metadata"]
    assert (metadata["title"], metadata["description"]) == ("Club final", "table 2")
    assert run("history", "1").startswith("Game 1, Club final, 2026-07-0")


def test_a_game_with_no_date_is_given_none(run, store):
    run("import", "no-date.egn")
    assert "date" not in json.loads(run("export"))["metadata"]
    assert "no date" in run("history")
    assert (json.loads(run("history", "1", "--json"))["dated"], store.years()) == (False, [])


@pytest.mark.parametrize("seed", range(8))
def test_our_export_of_a_game_played_here_is_that_game_even_from_half_way(run, store, tmp_path, seed):
    journal, log = store.new_game(), random_game(seed, target=5).entries
    for file, part in (("half.egn", log[: len(log) // 2]), ("whole.egn", log[len(log) // 2 :])):
        journal.write(part)
        run("export", "-o", tmp_path / file)
    store.close()
    run("import", tmp_path / "half.egn", tmp_path / "whole.egn")
    assert (store.count(), len(store.game(1).entries)) == (1, len(log))


def test_a_longer_copy_completes_an_imported_game(store):
    whole = random_game(1, target=5)
    half = Game.of(whole.entries[: len(whole.entries) // 2])
    store.take_in([Arrival(half)])
    store.take_in([Arrival(half, 1.7e9, {"title": "Final"})])
    store.rename("Bo", "Robert")
    assert store.take_in([Arrival(whole, 1.7e9, {"title": "Other", "description": "Table 2"})]) == [
        (1, False)
    ]
    assert (store.game(1).scores, names(store)) == (whole.scores, ["Ann", "Cy", "Di", "Robert"])
    assert (store.details(1), store.listing(1).started) == (
        {"title": "Final", "description": "Table 2"},
        1.7e9,
    )


def test_games_with_no_cards_are_one_only_if_all_that_is_known_agrees(store):
    first = Arrival(game_of("A,B,C,D", CALL, MARCH, CALL, MADE), 1.7e9, {"title": "First"})
    others = [
        replace(first, started=1.7e9 + 60),
        replace(first, started=None),
        replace(first, details={"title": "Second"}),
        replace(first, game=game_of("A,B,C,E", CALL, MARCH, CALL, MADE)),
        replace(first, game=game_of("B,A,D,C", CALL, MARCH, CALL, MADE)),
        replace(first, game=game_of("A,B,C,D", CALL, MADE, CALL, MARCH)),
        replace(first, game=game_of("A,B,C,D", CALL, MARCH)),
        replace(first, game=game_of("A,B,C,D", CALL, MARCH, CALL, EUCHRED)),
    ]
    assert all(each.new for each in store.take_in([first, *others]))
    assert [each.id for each in store.take_in([first, *others])] == list(range(1, 10))


def test_a_file_never_writes_over_a_game_that_was_played_here(store):
    journal = tap(store.new_game(), ev.Start(Rules(target=3), tuple("ABCD")), CALL, MARCH)
    longer = say(Game.of(journal.entries), CALL, MADE)
    store.take_in([Arrival(longer, store.listing(1).started)])
    assert (store.count(), len(store.game(1).entries)) == (2, 3)


def test_another_programs_ids_tell_namesakes_apart_and_are_not_kept(store):
    def game(*ids):
        return Arrival(
            say(Game(), ev.Start(names=("Mike", "Bo", "Cy", "Di"), ids=ids), CALL, MADE), len(ids[0])
        )

    store.add(game_of("Ann,Bo,Cy,Di", CALL))
    store.take_in([game("p1", "p2", "", ""), game("p10", "p2", "", "")])
    assert names(store) == ["Ann", "Bo", "Cy", "Di", "Mike (1)", "Mike (2)"]
    assert "p2" not in store.game(2).start.ids
