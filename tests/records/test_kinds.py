"""Three-handed, two-handed and scorepad games, and guessed makers, in the records."""

import csv
import io
import json

import pytest

from companion.cli import main
from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.rules import GameKind, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.backup import Contents, back_up
from companion.records.exchange import write_csv
from companion.records.restore import restore
from companion.records.statistics import Span
from companion.records.store import Store
from tests.euchre.playing import CLEAN, HEARTS, E, N, W, say, watched
from tests.evening.club import play

NAMES = ("Ann", "Bo", "Cy", "Di")
FOUR = play(say(Game(), ev.Start(Rules(target=2), NAMES)), "N5")
THREE = play(say(Game(), ev.Start(Rules(target=4, empty=(W,)), (*NAMES[:3], ""))), "Nx E5")
TWO = play(say(Game(), ev.Start(Rules(target=2, empty=(E, W)), ("Ann", "", "Cy", ""))), "Nx")
PAD = say(
    Game(),
    ev.Start(Rules(scorepad=True, target=5), teams=("Us", "Them")),
    *(ev.Points(Score.to(team, points)) for team, points in ((Team.NS, 3), (Team.EW, 6))),
)


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "here")
    for game in (FOUR, THREE, TWO, PAD):
        store.new_game().write(game.entries)
    yield store
    store.close()


def counts(store, kind):
    found = store.statistics(Span(kind=kind))
    return {
        each.label: (each.tally.wins, each.tally.points) for each in (*found.players, *found.partnerships)
    }


def test_each_kind_has_records_of_its_own(store):
    assert store.kinds() == list(GameKind)
    assert counts(store, GameKind.THREE) == {"Bo": (1, 5), "Cy": (0, 2), "Ann": (0, 0)}
    assert counts(store, GameKind.TWO) == {"Cy": (1, 2), "Ann": (0, 0)}
    assert counts(store, GameKind.SCOREPAD) == {}
    assert (counts(store, GameKind.FOUR)["Ann & Cy"], store.record("Cy").tally.games) == ((1, 2), 1)
    record = store.record("Bo", Span(kind=GameKind.THREE))
    assert (record.partners, sorted(each.label for each in record.opponents)) == ((), ["Ann", "Cy"])
    assert sorted(each.label for each in store.people()) == list(NAMES)


def test_history_says_who_played_and_won(store, capsys):
    main(["--data-dir", str(store.folder), "history", "--json"])
    pad, two, three, four = json.loads(capsys.readouterr().out)["games"]
    assert (three["score"], three["winner"], three["kind"]) == ({"N": 0, "E": 5, "S": 2}, "E", "three-handed")
    assert (two["names"], pad["teams"], pad["winner"]) == (
        {"N": "Ann", "S": "Cy"},
        {"NS": "Us", "EW": "Them"},
        "EW",
    )
    assert "kind" not in four
    main(["--data-dir", str(store.folder), "history"])
    text = " ".join(capsys.readouterr().out.split())
    assert all(each in text for each in ("Ann Bo, Cy 0-5-2 Bo", "Us Them 3-6 EW", "Player, two-handed"))


def test_they_come_back_from_a_backup(store, tmp_path):
    back_up(store, file := tmp_path / "backup")
    restore(other := Store(tmp_path / "other"), file)
    assert (other.games(), restore(other, file)) == (store.games(), Contents())
    assert [counts(other, kind) for kind in GameKind] == [counts(store, kind) for kind in GameKind]


def rows(*games):
    return list(csv.DictReader(io.StringIO(write_csv((1, None, game) for game in games))))


def test_a_csv_has_columns_for_them_only_where_it_needs_them():
    assert list(rows(FOUR)[0])[-1] == "trick_5"
    _, three, _, pad = rows(THREE, PAD)
    assert [three[each] for each in ("east_points", "east_score", "west", "ns_score")] == ["3", "5", "", ""]
    assert [pad[each] for each in ("ew_team", "result", "ew_score")] == ["Them", "points", "6"]


def test_a_guessed_maker_is_in_no_record(tmp_path):
    seen = watched(CLEAN)
    guess = ev.Watched(
        Card.parse("KH"), seen.tricks, stage=seen.stage, trump=HEARTS, calls=(ev.Call(N, HEARTS),)
    )
    game = say(Game(), ev.Start(Rules(target=1), NAMES)).then(guess, tapped=False)
    game = game.tap(ev.Makers(Team.NS), 1)
    (store := Store(tmp_path)).add(game)
    ann = store.record("Ann").tally
    assert (game.hands[0].contract.maker, ann.wins, ann.calls, rows(game)[0]["maker"]) == (N, 1, 0, "")
