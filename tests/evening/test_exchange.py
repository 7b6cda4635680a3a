"""Evenings in the store, and going out to files and back."""

import gzip
import json

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import MOST_HANDS, GameKind, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.evening import exchange, spreadsheet
from companion.evening.evening import Evening, Place
from companion.evening.ledger import Ledger
from companion.evening.plan import Ranking
from companion.evening.standings import standings
from companion.records.egn.match import Match, MatchGame, write_emn
from companion.records.evening_log import GameResult
from companion.records.restore import restore
from companion.records.statistics import Span
from companion.records.store import Store
from tests.evening.club import STARTED, bring, club_night, company, evening_of, play, tally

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


@pytest.fixture
def elsewhere(tmp_path):
    return Store(tmp_path / "there")


def kept(store, evening):
    (ledger := Ledger(store)).write(evening)
    return ledger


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


def test_a_writer_that_is_behind_takes_nothing_back(store):
    ledger = kept(store, stale := club_night(store))
    Ledger(store).write(stale.scored(Place(2, 1), GameResult(Score(5, 4))))
    ledger.write(stale.scored(Place(2), GameResult(Score(3, 3))))
    assert (ledger.read().awaited(2), len(store.evenings())) == ([], 1)


def test_two_scores_for_one_table_count_only_once_the_host_has_chosen(store):
    ledger = kept(store, evening := evening_of(("0123", 10, 4)))
    for points in (5, 6):
        ledger.write(evening.scored(Place(0), GameResult(Score(10, points))))
    evening = ledger.read()
    claims = evening.disputes[Place(0)]
    assert (sorted(each.result.score.ew for each in claims), store.record("Bo").tally.games) == ([5, 6], 0)
    ledger.write(evening.settled(Place(0), max(claims, key=lambda each: each.result.score.ew)))
    assert (ledger.read().disputes, store.record("Bo").tally.points) == ({}, 6)


def test_a_score_typed_over_a_finished_game_counts_once_in_the_records(store):
    ledger = kept(store, evening := club_night(store))
    north = evening.sitting(Place(0))[0]
    before = store.record(north.id).tally
    ledger.write(evening.scored(Place(0), GameResult(Score(0, 9))))
    after = store.record(north.id).tally
    lost = evening.result(Place(0)).score.ns
    assert (after.games, after.wins, after.points) == (before.games, before.wins - 1, before.points - lost)
    assert after.loners == before.loners


def old_backup(path, document):
    evening = {"uid": "u", "changed": 5.0, "evening": {"started": 1.0, "over": True, "data": document}}
    path.write_bytes(
        gzip.compress(f'["euchre-companion backup",1]\n{json.dumps(["evening", evening])}\n'.encode())
    )
    return path


def test_the_first_stored_format_reads(store, tmp_path):
    restore(store, old_backup(tmp_path / "old", FIRST_FORMAT))
    evening = exchange.stored(store)
    assert (evening.best_of, evening.minutes, evening.ranking, evening.over) == (3, 20, Ranking.WINS, True)
    counts = [(name, card.points, card.loners, card.euchres) for _, name, card in tally(evening)[::2]]
    assert counts == [("Ann", 10, 1, 0), ("Bo", 4, 0, 2)]


def test_two_old_copies_of_an_evening_each_give_their_score(store, tmp_path):
    second = ']},{"tables":[{"seats":[0,2,1,3]%s}]},{"tables":[{"seats":[0,1,3,2]%s}]}]}'
    score = ',"result":{"score":{"ns":10}}'
    for scores in ((score, ""), ("", score)):
        restore(store, old_backup(tmp_path / "old", FIRST_FORMAT.removesuffix("]}]}") + second % scores))
    assert (len(store.evenings()), store.record("Ann").tally.points) == (1, 30)


@pytest.mark.parametrize(("whole", "damaged"), [("}", ""), ('"seats":[0', '"seats":[9'), ("[1,0,0,0]", "[]")])
def test_a_damaged_old_evening_is_told(store, tmp_path, whole, damaged):
    assert (
        "damaged"
        in restore(store, old_backup(tmp_path / "old", FIRST_FORMAT.replace(whole, damaged))).notes[0]
    )


@pytest.mark.parametrize("suffix", ["emn", "csv"])
def test_an_evening_goes_out_and_comes_in_whole_and_once(store, elsewhere, suffix):
    kept(store, evening := club_night(store, names=AWKWARD, ranking=Ranking.TOTAL))
    name, text = f"night.{suffix}", text_of(store, suffix)
    assert bring(elsewhere, text, name)[0].new
    copy = exchange.stored(elsewhere)
    assert tally(copy) == tally(evening)
    assert (copy.ranking, copy.started) == (Ranking.TOTAL, pytest.approx(STARTED, abs=60))
    for each in (store, elsewhere):
        games, (again,) = each.count(), bring(each, text, name)
        assert (again.new, again.changes) == (False, [])
        assert (len(each.evenings()), each.count(), len(each.people())) == (1, games, 9)
    assert exchange.stored(store).rounds == evening.rounds


def test_a_timed_game_with_a_substitute_survives_emn(store, elsewhere):
    evening = Evening().planned(started=STARTED, minutes=20, rules=Rules(target=None, hands=MOST_HANDS))
    game = play(Game().then((evening := evening.seated(0, [company(4)])).start(Place(0))), "N5! E1")
    game = play(game.then(ev.Substitute(Seat.NORTH, Player("Zed", "z"))), "Wx").then(ev.Finish())
    kept(store, evening := evening.played(Place(0), game, store.add(game, STARTED)))
    bring(elsewhere, text_of(store, "emn"), "timed.emn")
    assert tally(exchange.stored(elsewhere)) == tally(evening)


def test_a_table_of_three_survives_csv_and_emn_refuses_it(store, elsewhere):
    evening = evening_of(("0123", 10, 4), ("012", 3, 10, -2), started=STARTED).seated(2, [company(3)])
    game = play(Game().then(evening.start(Place(2))), "N5 Ex N5 N5")
    kept(store, evening := evening.played(Place(2), game, store.add(game, STARTED)))
    bring(elsewhere, text_of(store, "csv"))
    assert tally(exchange.stored(elsewhere)) == [each for each in tally(evening) if each[2].games]
    for each in (store, elsewhere):
        four, three = (each.record("Ann", Span(kind=kind)).tally for kind in (GameKind.FOUR, GameKind.THREE))
        assert (four.games, four.points, three.games, three.wins, three.points) == (1, 10, 2, 1, 14)
    with pytest.raises(InputError, match="EMN seats four"):
        text_of(store, "emn")


def test_byes_survive_csv(store, elsewhere):
    bring(store, TYPED + "2,Eve,Bye,Flo,Bye,10,0\n")
    bring(elsewhere, text_of(store, "csv"))
    assert tally(exchange.stored(elsewhere)) == tally(exchange.stored(store))
    assert [(name, card.points) for _, name, card in tally(exchange.stored(store))[:2]] == [
        ("Eve", 10),
        ("Flo", 10),
    ]


def test_a_later_copy_adds_its_games_and_an_earlier_takes_none_back(store):
    bring(store, earlier := TYPED.rsplit("2,", 1)[0])
    assert bring(store, TYPED)[0].changes == ["Round 2, table 1 is added: Ann & Bo 4, Cy & Di 10."]
    assert bring(store, earlier)[0].changes == ["It keeps 1 score that the file does not have."]
    assert (len(store.evenings()), len(exchange.stored(store).rounds)) == (1, 2)


@pytest.mark.parametrize("day", ["", "2027-01-08"])
def test_a_name_that_is_corrected_all_through_a_sheet_makes_no_second_evening(store, day):
    bring(store, (text := f"{day}\n{TYPED}").replace("Ann", "An"))
    assert len(bring(store, text)[0].changes) == 2
    assert (len(store.evenings()), sorted(each.label for each in store.people())) == (
        1,
        ["Ann", "Bo", "Cy", "Di"],
    )


@pytest.mark.parametrize("day", ["", "2027-01-08"])
def test_the_same_chart_with_other_scores_is_another_evening(store, day):
    bring(store, text := f"{day}\n{TYPED}")
    assert bring(store, text.replace("10,7", "2,10").replace("4,10", "11,9"))[0].new


def test_a_file_never_overrules_the_host(store):
    ledger = kept(store, club_night(store))
    text = text_of(store, "csv")
    ledger.write(ledger.read().scored(Place(0, 1), GameResult(Score(3, 1))))
    assert "the correction stays" in bring(store, text)[0].changes[0]
    assert "awaits the host's choice" in bring(store, text.replace(",4,2,0,1,", ",4,3,0,1,"))[0].changes[0]
    assert (ledger.read().result(Place(0, 1)).score, list(ledger.read().disputes)) == (
        Score(3, 1),
        [Place(1, 1)],
    )


def test_evenings_with_no_game_over_are_told_apart_by_their_players(store):
    game, people = play(Game().then(ev.Start()), "N1"), company(8)
    matches = [
        Match(four, (MatchGame(four, game.score, game),)) for four in (people[:4], people[4:], people[:4])
    ]
    assert [bring(store, write_emn(each)[0], "a.emn")[0].new for each in matches] == [True, True, False]


def test_other_programs_are_given_the_standings(store):
    kept(store, evening := club_night(store, rounds=2, over=True))
    metadata = json.loads(text_of(store, "emn"))["metadata"]
    names = {each["id"]: each["name"] for each in metadata["players"]}
    assert metadata["matchFormat"] == {"type": "PROGRESSIVE", "target": 2}
    first = {name for rank, name, _ in tally(evening) if rank == 1}
    assert {names[each] for each in metadata["result"]["winner"]} == first


def test_a_name_is_never_a_formula(store):
    assert '"\'=1+1"' in spreadsheet.write(club_night(store, names=AWKWARD))
