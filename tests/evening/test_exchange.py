"""Evenings in the store, and in files."""

import json
from dataclasses import replace

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import MOST_HANDS, Outcome, Rules
from companion.euchre.seats import Player, Seat
from companion.evening import exchange, spreadsheet
from companion.evening.evening import Evening, Place, Ranking
from companion.evening.ledger import Ledger, plans
from companion.evening.standings import standings
from companion.records.egn.match import Match, MatchGame, write_emn
from companion.records.store import Store
from tests.evening.club import STARTED, club_night, company, play

AWKWARD = ["Mike", "Mike", "=1+1", 'Jo, "Jr"', "שרה", "a;-b", "'Til", "王伟", "Zoë"]
TYPED = "round,north,east,south,west,ns_score,ew_score\n1,Ann,Bo,Cy,Di,10,7\n2,Ann,Cy,Bo,Di,4,10\n"
FIRST_FORMAT = (
    '{"players":[{"name":"Ann","id":"a"},{"name":"Bo","id":"b"},{"name":"Cy","id":"c"},'
    '{"name":"Di","id":"d"}],"here":[0,1,2,3],"started":1.0,"best_of":3,"minutes":20,"ranking":"wins",'
    '"over":true,"rounds":[{"tables":'
    '[{"seats":[0,1,2,3],"result":{"score":{"ns":10,"ew":4},"loners":[1,0,0,0],"euchres":{"ew":2}}}]}]}'
)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "here")


def kept(store, evening):
    (ledger := Ledger(store)).write(evening)
    return ledger


def tally(evening):
    return [(line.rank, line.player.name, line.card) for line in standings(evening)]


def bring(store, path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return exchange.import_evening(store, exchange.read_evening(path))


def text_of(store, suffix):
    return exchange.to_csv(store) if suffix == "csv" else write_emn(exchange.to_match(store))[0]


def test_an_evening_reads_back_and_follows_its_games_and_players(store):
    ledger = kept(store, evening := club_night(store))
    assert (tally(ledger.read()), ledger.read().rounds) == (tally(evening), evening.rounds)
    north = evening.sitting(Place(0))[0]
    journal = store.open_game(evening.numbers[Place(0)])
    journal.write(evening.games[Place(0)].then(ev.Result(Outcome.MADE), 1).entries[-1:])
    store.rename(north.id, "Zed")
    before = next(line.card for line in standings(evening) if line.player == north)
    after = next(card for _, name, card in tally(ledger.read()) if name == "Zed")
    assert (after.points, after.loners) == (before.points - 3, before.loners - 1)
    store.delete(evening.numbers[Place(1)])
    assert ledger.read().awaited(1) == [Place(1)]


def test_the_first_stored_format_reads_and_damage_is_told(store):
    ledger = kept(store, club_night(store))
    stored = store.evening(ledger.number)
    store.save_evening(replace(stored, data=FIRST_FORMAT, games={}))
    evening = ledger.read()
    assert (evening.best_of, evening.minutes, evening.ranking, evening.over) == (3, 20, Ranking.WINS, True)
    counts = [(name, card.points, card.loners, card.euchres) for _, name, card in tally(evening)[::2]]
    assert counts == [("Ann", 10, 1, 0), ("Bo", 4, 0, 2)]
    for whole, damaged in (("}", ""), ('"seats":[0', '"seats":[9'), ("[1,0,0,0]", "[]")):
        store.save_evening(replace(stored, data=FIRST_FORMAT.replace(whole, damaged)))
        with pytest.raises(InputError, match="damaged"):
            ledger.read()


@pytest.mark.parametrize("suffix", ["emn", "csv"])
def test_an_evening_goes_out_and_comes_in_whole_and_once(store, tmp_path, suffix):
    kept(store, evening := club_night(store, names=AWKWARD, ranking=Ranking.WINS))
    path, text, elsewhere = tmp_path / f"night.{suffix}", text_of(store, suffix), Store(tmp_path / "there")
    assert bring(elsewhere, path, text).new
    copy = exchange.stored(elsewhere)
    assert tally(copy) == tally(evening)
    assert (copy.ranking, copy.started) == (Ranking.WINS, pytest.approx(STARTED, abs=60))
    for each in (store, elsewhere):
        games = each.count()
        assert not bring(each, path, text).new
        assert (len(plans(each)), each.count(), len(each.people())) == (1, games, 9)
    assert exchange.stored(store).rounds == evening.rounds


def test_a_timed_game_with_a_substitute_survives_emn(store, tmp_path):
    evening = Evening(
        players=company(4), started=STARTED, minutes=20, rules=Rules(target=None, hands=MOST_HANDS)
    )
    game = play(Game().then((evening := evening.seated(3)).start(Place(0))), "N5! E1")
    game = play(game.then(ev.Substitute(Seat.NORTH, Player("Zed", "z"))), "Wx").then(ev.Finish())
    kept(store, evening := evening.played(Place(0), game, store.add(game, STARTED)))
    bring(elsewhere := Store(tmp_path / "there"), tmp_path / "timed.emn", text_of(store, "emn"))
    assert tally(exchange.stored(elsewhere)) == tally(evening)


def test_a_later_copy_adds_its_games(store, tmp_path):
    bring(store, tmp_path / "a.csv", TYPED.rsplit("2,", 1)[0])
    assert not bring(store, tmp_path / "a.csv", TYPED).new
    assert len(exchange.stored(store).rounds) == 2
    assert bring(store, tmp_path / "a.csv", TYPED.replace("10,7", "10,6")).new


def test_evenings_with_no_game_over_are_told_apart_by_their_players(store):
    game, people = play(Game().then(ev.Start()), "N1"), company(8)
    matches = [
        Match(four, (MatchGame(four, game.score, game),)) for four in (people[:4], people[4:], people[:4])
    ]
    assert [exchange.import_evening(store, each).new for each in matches] == [True, True, False]


def test_other_programs_are_given_the_standings(store):
    kept(store, (evening := club_night(store)).ended())
    metadata = json.loads(text_of(store, "emn"))["metadata"]
    names = {each["id"]: each["name"] for each in metadata["players"]}
    assert metadata["matchFormat"] == {"type": "PROGRESSIVE", "target": 2}
    first = {name for rank, name, _ in tally(evening) if rank == 1}
    assert {names[each] for each in metadata["result"]["winner"]} == first


def test_a_name_is_never_a_formula(store):
    assert '"\'=1+1"' in spreadsheet.write(club_night(store, names=AWKWARD))


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TYPED.replace("\n", "\r\n"),
        TYPED.replace("\n", "\r"),
        "\n" + TYPED.replace("\n", "\n,,,\n\n"),
        TYPED.replace(",", " ; "),
        TYPED.replace(",", "\t"),
        TYPED.replace("ns_score", "NS Score").replace("2,Ann", "2,ANN").replace(",7", ",7.0"),
    ],
)
def test_a_spreadsheet_reads_however_it_was_saved(text):
    assert spreadsheet.read(text.encode()) == spreadsheet.read(TYPED.encode())


def test_a_date_that_could_be_read_two_ways_is_left_out():
    match = spreadsheet.read(("date," + TYPED.strip().replace("\n", "\n1/2/27,")).encode())
    assert match.started is None
    assert "'1/2/27'" in match.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "does not name round"),
        (TYPED.partition("\n")[0], "no games"),
        (TYPED.replace("4,10", "4,ten"), "line 3: ew_score must be a whole number"),
        (TYPED.replace(",10,7", ""), "line 2: ns_score"),
        (TYPED.replace("Bo,Cy", ",Cy"), "line 2: east is empty"),
        (TYPED.replace("Bo,Cy", "Bo, Jr,Cy"), "line 2 has more cells"),
        (TYPED.replace("2,Ann", "1,Ann"), "'Ann' has two seats in round 1"),
        (TYPED.replace("Ann", "A" * 65), "at most 64"),
        (TYPED.replace("Ann", "Zoë").encode("cp1252"), "CSV UTF-8"),
        (TYPED + "".join(f"{number},a,b,c,d,1,1\n" for number in range(500)), "may have 500 games"),
    ],
    ids=lambda each: str(each)[-24:],
)
def test_a_bad_spreadsheet_is_refused_with_the_cause_and_nothing_is_stored(store, tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        bring(store, tmp_path / "bad.csv", text)
    assert (plans(store), store.people()) == ({}, [])
