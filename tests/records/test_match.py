import json
from dataclasses import replace

import jsonschema
import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.records.egn.match import Match, MatchGame, write_emn
from companion.records.exchange import read_file
from companion.records.summary import summarize
from tests.euchre.playing import random_game
from tests.records.egn_files import deal, document, match

EIGHT = tuple(Player(name, f"id-{place}") for place, name in enumerate(["Al", "Mike", "Mike", *"VWXYZ"]))


@pytest.fixture
def read(tmp_path):
    def read(file):
        (path := tmp_path / "night.emn").write_text(file if isinstance(file, str) else json.dumps(file))
        return read_file(path)

    return read


def evening():
    game = random_game(3, house=True, target=4)
    game = game.then(
        ev.Start(game.rules, *zip(*((each.name, each.id) for each in EIGHT[:4]), strict=True)), 1
    )
    games = (
        MatchGame(EIGHT[:4], game.score, game, round=1, table=2, started=1.8e9),
        MatchGame(EIGHT[4:], Score(0, 0), round=3, table=1),
        MatchGame(EIGHT[::2], Score(7, 12), round=4, table=2),
    )
    return Match(EIGHT, games, "PROGRESSIVE", 5, "Friday", 1.8e9, '{"by": "wins"}', over=False)


def test_an_evening_reads_back_with_its_rounds_and_its_other_tables(read):
    def told(each):
        games = [replace(one, game=one.game and summarize(one.game), about={}) for one in each.games]
        return replace(each, games=games, about={})

    assert told(read(write_emn(evening())[0])) == told(evening())


@pytest.mark.parametrize(("version", "key"), [("1.0", "players"), ("1.2", "playersOverride")])
def test_the_match_says_who_sat_where_and_a_round_ends_when_somebody_plays_again(read, version, key):
    file = match("abcd", "efgh", "aceg", names="ABCDEFGH", version=version, key=key)
    games = read(file).games
    assert [(each.round, each.table) for each in games] == [(1, 1), (1, 2), (2, 1)]
    assert games[2].game.start.players == games[2].players == tuple(map(Player, "ACEG"))


def test_a_title_cannot_seat_a_player_twice_in_a_round(read):
    games = read(match("abcd", "abcd", game=document(deal(), title="Round 4, table 2"))).games
    assert [(each.round, each.table) for each in games] == [(4, 2), (5, 1)]


def test_namesakes_are_told_apart_in_the_same_way_each_time(read):
    file = match("abcd", "ebcd", names=["Mike", "Bo", "Cy", "Di", "mike"])
    ids = [player.id for player in read(file).players]
    assert (len(set(ids)), ids) == (3, [player.id for player in read(file).players])


def test_its_title_teams_and_ids_go_out_again(read):
    teams = [{"id": "t", "name": "Aces", "playerIds": ["a", "c"], "color": "#E53E3E"}]
    file = match("abcd", title="Final", description="Hot", date="2026-08-11", matchId="m", teams=teams)
    file["metadata"]["players"][0]["playerIds"] = [{"id": "7", "source": "league"}]
    assert json.loads(write_emn(read(file))[0])["metadata"].items() >= file["metadata"].items()


def test_a_game_with_nothing_in_it_is_left_out(read):
    file = match("abcd", "abcd")
    file["games"][0]["gameData"] = document()
    assert (len(read(file).games), read(file).notes[0][:22]) == (1, "game 1: it has no hand")


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (match(), "nothing to store"),
        (match("abcz"), "game 1: no player of the match has the id 'z'"),
        (match("abcd", "abca"), "game 2: it must have four different players"),
        (match("abcd", players=[{"id": "a", "name": "A"}] * 2), "players: two have the id 'a'"),
        (match("abcd", version="2.0"), "EMN version '2.0' cannot be read"),
        (match("abcd", game=document(deal("Zz"))), "game 1: hand 1: trick 1: 'Zz' is not a card"),
        (match(*["abcd"] * 501), "may have 500 games"),
    ],
)
def test_a_bad_match_is_refused_with_the_place(read, file, message):
    with pytest.raises(InputError, match=rf"night\.emn: .*{message}"):
        read(file)


@pytest.mark.corpus
def test_an_export_is_valid_against_the_schema(corpus):
    """The corpus has the schema of 1.0. In 1.1 a game's `players` became `playersOverride`."""
    game, schema = (json.loads((corpus / f"{kind}-schema-v1.json").read_text()) for kind in ("egn", "emn"))
    schema["properties"]["metadata"]["properties"]["players"]["items"]["allOf"][0] = game["definitions"][
        "player"
    ]
    file = json.loads(write_emn(replace(evening(), scores={EIGHT[0]: 7.5}, winners=EIGHT[:1]))[0])
    for each in file["games"]:
        jsonschema.validate(each["gameData"], game)
        each["players"] = each.pop("playersOverride")
    jsonschema.validate(file | {"version": "1.0"}, schema)
