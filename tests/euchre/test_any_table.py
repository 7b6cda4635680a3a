"""Two, three and four players under every rule, against a reference that shares no code with the product."""

import json
from dataclasses import fields
from functools import cache

import jsonschema
import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.backup import back_up
from companion.records.egn.reader import parse_egn
from companion.records.egn.writer import write_egn
from companion.records.restore import restore
from companion.records.store import Store
from companion.records.summary import describe, summarize
from companion.records.taps import format_tap, parse_taps
from tests.euchre.playing import HEARTS, E, N, S, W, begin, tap
from tests.euchre.reference import CHOICES, Reference

SEEDS = range(40)
TABLES = pytest.mark.parametrize("players", [2, 3, 4])


def tapped(*lines):
    game = Game()
    for each in parse_taps("\n".join(f"0 {line}" for line in lines)).taps:
        game = game.tap(each.event, each.hand)
    return game


@cache
def played(seed, players):
    reference = Reference(seed, players)
    return reference, tapped(*reference.taps)


def assert_agrees(game, reference):
    told = json.loads(json.dumps(summarize(game)))
    assert (told["score"], told["winner"], game.over) == (reference.score, reference.winner, True)
    for hand, expected in zip(told["hands"], reference.hands, strict=True):
        assert {key: hand[key] for key in expected} == expected


@TABLES
def test_a_game_is_scored_and_refereed_as_the_reference_has_it(players):
    met = set()
    for seed in SEEDS:
        reference, game = played(seed, players)
        assert_agrees(game, reference)
        met |= reference.met
    assert met >= {
        "played",
        "claim",
        "throw-in",
        "result",
        "points",
        "renege",
        "spotted",
        "pass-out",
        "misdeal",
    }
    assert met >= {2: set(), 3: {"level at the target"}, 4: {"challenge", "canadian loner"}}[players]


def test_the_reference_draws_on_every_rule():
    others = {"target", "hands", "empty", "scorepad", "stops-at-zero"}
    assert {rule.name.replace("_", "-") for rule in fields(Rules)} == others | set(CHOICES)


@TABLES
def test_a_game_comes_whole_through_the_store_and_a_backup(players, tmp_path):
    games = [played(seed, players) for seed in SEEDS[:12]]
    old, new = Store(tmp_path / "old"), Store(tmp_path / "new")
    for number, (_, game) in enumerate(games):
        old.add(game, 1.7e9 + 86400 * number)
    back_up(old, tmp_path / "all.euchre")
    restore(new, tmp_path / "all.euchre")
    for store in (old, new):
        listed = sorted(store.games(), key=lambda each: each.started)
        for listing, (reference, game) in zip(listed, games, strict=True):
            assert_agrees(store.game(listing.id), reference)
            assert (listing.score, listing.winner) == (game.score, game.winner)
        store.close()


@TABLES
def test_a_game_comes_whole_through_its_own_taps(players):
    for seed in SEEDS[:12]:
        reference, game = played(seed, players)
        lines = (format_tap(0, each.event, each.hand).removeprefix("0.0 ") for each in game.entries)
        assert_agrees(tapped(*lines), reference)


@TABLES
def test_a_game_comes_whole_through_egn(players):
    for seed in SEEDS[:12]:
        reference, game = played(seed, players)
        text, _ = write_egn(game)
        assert_agrees(parse_egn(text.encode()).game, reference)


@pytest.mark.corpus
@pytest.mark.parametrize("players", [2, 3])
def test_egn_says_how_many_play_in_its_own_way(players, corpus):
    document = json.loads(write_egn(played(0, players)[1])[0])
    jsonschema.validate(document, json.loads((corpus / "egn-schema-v1.json").read_bytes()))
    assert document["metadata"]["ruleset"]["num_players"] == len(document["metadata"]["players"]) == players


@pytest.mark.parametrize(("empty", "score"), [("N", "E 3 S 0 W 5"), ("N,S", "E 3 W 5")])
def test_egn_keeps_the_seats_the_names_and_a_starting_score(empty, score):
    game = tapped(f"rules empty={empty} E=Eve W=Wes", f"score {score}", "dealer W", "call E H", "result made")
    read = parse_egn(write_egn(game)[0].encode()).game
    assert (read.score, read.name(E), read.name(W), read.seating) == (game.score, "Eve", "Wes", game.seating)
    assert parse_egn(write_egn(game)[0].encode(), Rules()).game.score == Score.to(E, 1)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (ev.Deal(W), "nobody sits West"),
        (ev.Call(N, HEARTS, alone=True), "nobody goes alone"),
        (ev.Claim(Team.NS), "no teams"),
        (ev.Points(Score(0, 2)), "go to N, E, S"),
    ],
)
def test_what_a_table_of_three_has_no_place_for_is_refused(event, cause):
    with pytest.raises(InputError, match=cause):
        begin(event, empty=(W,))


def test_two_who_reach_the_target_level_play_on():
    game = tapped("rules empty=W", "score 8 8 0", "call S H", "result euchred")
    assert (game.over, describe(game).splitlines()[-1]) == (False, "Unfinished: 10 to 10 to 0.")
    assert tap(game, ev.Call(E, HEARTS), ev.Result(Outcome.MADE)).winner is E


def test_a_scorepad_keeps_any_points_to_any_target_and_moves_the_deal_on():
    start = 'rules scorepad=yes target=32 NS="Us" EW="Them"'
    game = tapped(start, "dealer E", "trump NT", "points NS 12", "points NS -6 EW 3", "points EW 9", "undo")
    assert (game.score, game.hand.dealer, game.hands[0].trump) == (Score(6, 3), W, "NT")
    assert describe(tap(game, ev.Points(Score(30, 0)))).endswith("Us win, 36 to 3.")
    with pytest.raises(InputError, match="points, not calls"):
        tap(game, ev.Call(S, HEARTS))
    with pytest.raises(InputError, match="EGN cannot hold a scorepad game"):
        write_egn(game)


def test_a_scorepad_comes_whole_through_the_store_and_a_backup(tmp_path):
    game = tapped('rules scorepad=yes target=15 NS="Us"', "trump H", "points NS -6 EW 3", "points EW 12")
    old, new = Store(tmp_path / "old"), Store(tmp_path / "new")
    old.add(game, 1.7e9)
    back_up(old, tmp_path / "all.euchre")
    restore(new, tmp_path / "all.euchre")
    kept = new.game(new.latest())
    assert (summarize(kept), kept.side_name(Team.NS), kept.winner) == (summarize(game), "Us", Team.EW)
    old.close()
    new.close()
