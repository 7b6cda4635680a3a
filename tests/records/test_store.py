import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records import connection
from companion.records.store import Store
from companion.records.summary import describe_hand, score_sheet
from companion.records.tally import Tally
from companion.tracking.landing import Landing
from tests.benchmarks import kills
from tests.euchre.playing import HEARTS, E, N, S, W, say
from tests.records import sample
from tests.records.sample import by_name

MADE, MARCH, EUCHRED = map(ev.Result, Outcome)
CALL = ev.Call(N, HEARTS)
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def game_of(names, *events, target=3):
    return say(Game(), ev.Start(Rules(target=target), tuple(names.split(","))), *events)


def tap(journal, *events):
    for event in events:
        journal.write(Game.of(journal.entries).then(event).entries[-1:])
    return journal


def same(one, other):
    return by_name(one.entries) == by_name(other.entries) and (one.landings, one.pictures) == (
        other.landings,
        other.pictures,
    )


def test_the_app_reopens_at_the_same_card_with_its_ruling_and_its_pictures(store, tmp_path):
    journal = store.new_game()
    journal.write(sample.unfinished().entries, sample.LANDINGS, sample.PICTURES)
    journal.write(landings=[Landing(2, (), 12.0, left=13.0)])
    reopened = Store(tmp_path).resume()
    assert same(reopened, journal)
    assert Game.of(reopened.entries).undecided[0].accusation.seat is W


def test_only_the_game_last_played_is_resumed_and_not_once_it_is_over(store):
    assert store.resume() is None
    first = tap(store.new_game(), CALL)
    second = tap(store.new_game(), ev.Start(Rules(target=1)), CALL)
    store.add(game_of("A,B,C,D", CALL))
    assert store.unfinished() == second.id
    tap(second, MADE)
    assert store.unfinished() is None
    tap(store.open_game(first.id), MADE)
    assert store.unfinished() == first.id


def test_looking_stores_nothing_and_a_game_never_begun_is_not_listed(store, tmp_path):
    store.new_game().write()
    assert (store.games(), store.statistics().players, list(tmp_path.iterdir())) == ([], (), [])
    tap(store.new_game(), ev.Start(), ev.Deal(E))
    assert (store.count(), store.statistics().players) == (0, ())


@posix
@pytest.mark.parametrize("trial", kills.SHARES)
def test_kills_lose_nothing(tmp_path, trial):
    assert trial(4, tmp_path)["kills"] == 4


# Trouble


@contextmanager
def full(path):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(path):
    """By the header's byte that says so, since permissions do not bind an administrator."""
    whole = path.read_bytes()
    path.write_bytes(whole[:18] + b"\x03" + whole[19:])
    yield
    path.write_bytes(whole)


@contextmanager
def held(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.mark.parametrize(
    ("trouble", "remedy"),
    [pytest.param(full, "disk has room", marks=posix), (read_only, "read-only"), (held, "another program")],
)
def test_play_goes_on_with_a_warning_and_the_store_catches_up(store, tmp_path, monkeypatch, trouble, remedy):
    monkeypatch.setattr(connection, "PATIENCE", 0.01)
    journal = tap(store.new_game(), CALL)
    with trouble(tmp_path / "games.sqlite"):
        tap(journal, MADE, CALL).write(landings=sample.LANDINGS, pictures=sample.PICTURES)
    assert remedy in journal.trouble
    assert (len(journal.entries), len(store.game(1).entries)) == (3, 1)
    journal.write()
    assert (journal.trouble, store.notice, store.count()) == (None, None, 1)
    assert same(store.resume(), journal)


def test_a_game_begun_with_no_folder_to_write_in_is_stored_once_there_is_one(tmp_path):
    (blocker := tmp_path / "data").touch()
    store = Store(blocker)
    store.claim()
    journal = tap(store.resume() or store.new_game(), CALL, MARCH)
    assert "not being saved" in journal.trouble
    blocker.unlink()
    journal.write()
    assert store.games()[0].score == Score(2, 0)


# A second copy


def test_a_second_copy_of_the_app_is_refused_while_the_first_is_open(store, tmp_path):
    store.claim()
    with pytest.raises(InputError, match="another copy of the app is open"):
        Store(tmp_path).claim()
    Store(tmp_path).add(sample.finished())
    store.close()
    Store(tmp_path).claim()


def test_two_copies_that_play_on_from_one_game_each_keep_their_own(store, tmp_path):
    first = tap(store.new_game(), CALL)
    second = Store(tmp_path).resume()
    tap(first, MARCH)
    tap(second, EUCHRED)
    tap(first, CALL)
    assert same(store.open_game(first.id), first)
    assert same(store.open_game(second.id), second)


def test_threads_share_a_store(store):
    with ThreadPoolExecutor(4) as pool:
        numbers = list(pool.map(lambda _: tap(store.new_game(), CALL, MADE).id, range(4)))
    assert sorted(numbers) == [1, 2, 3, 4]


# History


def test_games_are_listed_by_page_newest_first(store):
    for day in (3, 1, 2):
        store.add(game_of("Ann,,Cy,Di", *[CALL, MADE] * day), started=day)
    newest = store.games(2)[0]
    assert (newest.names, newest.score, newest.winner) == (("Ann", "East", "Cy", "Di"), Score(3, 0), Team.NS)
    assert [[each.hands for each in store.games(2, offset)] for offset in (0, 2, 4)] == [[3, 2], [1], []]


def test_statistics_follow_players_and_partnerships_from_seat_to_seat(store):
    store.add(game_of("Ann,Bo,Cy,Di", ev.Call(S, HEARTS), EUCHRED, ev.Call(N, HEARTS, alone=True), MARCH))
    store.add(game_of("Bo,Cy,Di,Ann", ev.Call(W, HEARTS), MADE, CALL, ev.Spotted(W), CALL, MARCH))
    statistics = store.statistics()
    players = {each.names[0]: each.tally for each in statistics.players}
    assert players["Ann"] == Tally(
        points=5,
        games=2,
        wins=1,
        calls=2,
        made=2,
        marches=1,
        loners=1,
        lone_marches=1,
        reneges=1,
        hands=5,
        defended=2,
    )
    assert players["Cy"] == Tally(points=5, games=2, wins=1, calls=1, euchred=1, hands=5, defended=2)
    pairs = {each.names: each.tally for each in statistics.partnerships}
    assert pairs.keys() == {("Ann", "Cy"), ("Bo", "Di")}
    assert pairs["Bo", "Di"] == Tally(
        points=6, games=2, wins=1, calls=2, made=1, marches=1, hands=5, defended=3, euchres=1
    )


def test_history_follows_an_undo(store):
    journal = tap(store.new_game(), ev.Start(Rules(target=2)), CALL, MARCH)
    assert store.statistics().players[0].tally.wins == 1
    tap(journal, ev.Undo())
    assert (store.games()[0].over, store.statistics().players[0].tally) == (False, Tally())


def test_a_score_sheet():
    lines = score_sheet(
        game_of("Ann,Bo,Cy,Di", ev.PassOut(), ev.Call(N, HEARTS, True), ev.Challenge(E), MADE)
    )
    assert [(line.dealer, line.call, line.result, line.score) for line in lines] == [
        ("Ann", "", "passed out", Score()),
        ("Bo", "Ann called hearts alone, Bo challenged", "made, NS +1", Score(1, 0)),
    ]


def test_a_replayed_hand_says_who_claimed():
    game = game_of("Ann,Bo,Cy,Di", CALL, ev.Claim(Team.EW))
    assert describe_hand(game, game.hands[0]).endswith("Bo and Di claimed the rest.\nResult: euchred, EW +2.")


def test_a_player_is_renamed_in_every_game_even_one_in_play_or_with_no_names(store):
    store.add(say(Game(), ev.Start(), CALL, MADE))
    journal = tap(store.new_game(), ev.Start(names=("", "Bo", "", "")), CALL)
    name = "Al'; DROP TABLE games; --"
    assert store.rename("North", name) == 2
    tap(journal, MADE)
    assert (
        [each.names[0] for each in store.games()]
        == [store.game(1).name(N), store.game(2).name(N)]
        == [name] * 2
    )


def test_players_are_merged_only_when_asked_and_never_if_they_met(store):
    store.add(game_of("Ann,Bo,Cy,Di", CALL, MADE))
    store.add(game_of("Bo,Annie,Di,Cy", ev.Call(E, HEARTS), MADE))
    for change, old, new, message in (
        (store.rename, "Annie", "Ann", "already a player"),
        (store.merge, "Bo", "Ann", "both played in game 1"),
        (store.merge, "Annie", "Anne", "no game has a player called 'Anne'"),
        (store.rename, "Nobody", "Anne", "no game has a player called 'Nobody'"),
        (store.rename, "Ann", " ", "empty"),
    ):
        with pytest.raises(InputError, match=message):
            change(old, new)
    assert store.merge("Annie", "Ann") == 1
    assert {each.names: each.tally.made for each in store.statistics().partnerships} == {
        ("Ann", "Cy"): 2,
        ("Bo", "Di"): 0,
    }


def test_a_deleted_game_is_gone_with_its_pictures_and_its_number_is_not_used_again(store, tmp_path):
    store.new_game().write(sample.unfinished().entries, sample.LANDINGS, sample.PICTURES)
    store.delete(1)
    assert (store.count(), store.statistics().players, store.resume()) == (0, (), None)
    assert b"proof" not in (tmp_path / "games.sqlite").read_bytes()
    with pytest.raises(InputError, match="there is no game 1"):
        store.game(1)
    assert store.add(sample.finished()) == 2
