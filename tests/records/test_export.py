import csv
import json
from operator import attrgetter

import jsonschema
import pytest

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Accuse, Benny, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Team
from companion.records.egn.reader import parse_egn, read_egn
from companion.records.egn.writer import write_egn
from companion.records.exchange import export_game
from companion.records.summary import begun_hands
from tests.euchre.playing import (
    CLEAN,
    HEARTS,
    RENEGE,
    E,
    N,
    S,
    W,
    begin,
    cards,
    play,
    random_game,
    say,
    watched,
)
from tests.records.egn_files import deal, document
from tests.records.tapping import random_taps

BIDDING = ev.Upcard(Card.parse("KH")), ev.Call(N, HEARTS)


def exported(game):
    """The document, the notes, and the game that the document reads back as."""
    text, notes = write_egn(game, 1.8e9)
    return json.loads(text), notes, parse_egn(text.encode()).game


def seen(hand):
    """A card that was recorded twice is known only the first time."""
    plays = [(number, *play) for number, trick in enumerate(hand.tricks) for play in trick.plays]
    return {card: (number, seat) for number, seat, card in reversed(plays) if card}


def told(game):
    """All that an export must keep."""
    facts = attrgetter("dealer", "upcard", "call", "challenger", "guilty", "outcome", "over", "undealt")
    hands = [
        (
            facts(each),
            each.said.shown,
            each.said.exchanged,
            seen(each),
            [*map(each.name, each.seating.seats)],
        )
        for each in begun_hands(game)
    ]
    return game.rules, hands, game.scores[: len(hands)], game.score, game.reached_end


def tricks_of(document):
    return [trick for phase in document["deals"][0]["phases"] for trick in phase.get("tricks", ())]


def test_a_plain_game_loses_nothing(tmp_path):
    game = play(begin(ev.SetScore(Score(9, 4)), *BIDDING), CLEAN)
    assert export_game(game, tmp_path / "game.egn", 1.8e9) == []
    read = read_egn(tmp_path / "game.egn")
    assert (read.game.hands[0].tricks, read.game.score) == (game.hands[0].tricks, Score(10, 4))
    assert (read.game.rules, read.started, read.notes) == (game.rules, 1.8e9, ())


def test_tricks_that_the_camera_missed_are_exported_as_unknown_with_the_score_whole(tmp_path):
    game = play(begin(*BIDDING), CLEAN)
    first, second, third, *rest = game.hands[0].tricks
    blank = tuple(Play(seat, None) for seat, _ in second.plays)
    account = ev.Watched(tricks=(first, Trick(blank), Trick(blank, third.taker), *rest), stage=ev.Seen.OVER)
    missed = begin(*BIDDING, account).then(ev.Result(game.hands[0].outcome), 1)
    document, notes, back = exported(missed)
    assert tricks_of(document)[1:] == [["Xx"] * 4]
    assert "from trick 3 on" in notes[0]
    assert back.score == game.score
    export_game(missed, path := tmp_path / "game.csv")
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [row[f"trick_{number}"].count("??") for number in range(1, 6)] == [0, 4, 4, 0, 0]
    assert (int(row["ns_tricks"]) + int(row["ew_tricks"]), int(row["ns_score"])) == (4, game.score.ns)


@pytest.mark.parametrize("seed", range(40))
def test_a_game_under_any_house_rules_reads_back_the_same(seed):
    game = random_game(seed, house=True, target=5)
    _, _, back = exported(game)
    assert (told(back), back.winner) == (told(game), game.winner)


@pytest.mark.parametrize("seed", range(30))
def test_whatever_a_table_taps_reads_back_the_same(seed):
    # An export ends with the last hand that counts, so it cannot show that play went past an open one.
    games = [
        game for game in random_taps(seed, empty=(W, N)[: seed % 3]) if game.hand.over or not game.reached_end
    ]
    for game in games[::-20]:
        assert told(exported(game)[2]) == told(game)


def test_other_programs_are_given_each_rule_and_exchange_that_egn_has():
    rules = {"lowest": 8, "benny": Benny.JOKER, "no_trump": True, "lone_march": 5, "lone_euchred": 3}
    lone = ev.Upcard(BENNY), ev.Call(N, NO_TRUMP, alone=True), ev.Exchange(N)
    document, notes, _ = exported(begin(*lone, partners_best=True, **rules))
    theirs = {"min_rank": 8, "joker": True, "allow_no_trump": True, "partners_best": True}
    theirs |= {"loner_march_score": 5, "loner_euchred_score": 3}
    assert (document["metadata"]["ruleset"].items() >= theirs.items(), notes) == (True, [])
    (bidding,) = document["deals"][0]["phases"]
    assert bidding["calls"] == ["Pass"] * 7 + ["n"]
    assert bidding["cardExchanges"] == [{"receiver": 0, "sender": 2, "cards": ["Xx"]}]


@pytest.mark.parametrize(
    ("game", "note"),
    [
        (
            play(begin(*BIDDING), CLEAN[:24]).then(ev.Claim(Team.NS)),
            "hand 1: EGN has no field for 'claim NS'",
        ),
        (begin(*BIDDING, ev.Result(Outcome.MARCH)), "'result march'"),
        (begin(*BIDDING, ev.Spotted(E)), "'renege E'"),
        (play(begin(*BIDDING), RENEGE).then(ev.Ruling(W, 1, upheld=True), 1), "no field for a penalty"),
        (play(begin(*BIDDING), RENEGE).then(ev.Ruling(W, 1, upheld=False), 1), "'dismiss W 1'"),
        (begin(ev.Misdeal()), "'misdeal'"),
        (
            begin(ev.PassOut(), ev.SetScore(Score(3, 4)), *BIDDING),
            "hand 2: EGN has no field for 'adjust +3 +4'",
        ),
        (begin(ev.PassOut(), ev.SetScore(Score(3, 10))), "no field for 'adjust +3 +10'"),
        (begin(ev.Call(N, HEARTS, alone=True), ev.Spotted(E), lone_renege=4), "no rule for 'lone-renege=4'"),
        (play(begin(ev.Call(N, HEARTS)), CLEAN), "the upcard was not seen"),
        (begin(ev.PassOut(), ev.SetScore(Score(3, 1)), ev.Finish()), "'finish'"),
        (begin(ev.PassOut(), ev.Substitute(N, Player("Eve", "e")), *BIDDING), 'substitute N "Eve"'),
        (begin(BIDDING[0], ev.Call(S, HEARTS, insisted=True), canadian_loner=True), "call S H with-partner"),
        (begin(*BIDDING, ev.Exchange(E)), "'exchange E'"),
        (begin(*BIDDING, ev.Show(E, cards("9C TC JC QC KC"), cards("KC"))), "QC KC?'"),
        (begin(benny=Benny.TWO_OF_SPADES), "'benny=two-of-spades'"),
        (begin(win_by_two=True), "'win-by-two=yes'"),
        (play(begin(*BIDDING, referee=Accuse.NEVER), RENEGE).then(ev.Spotted(W), 1), "'renege W'"),
    ],
)
def test_what_egn_cannot_hold_is_said_and_still_reads_back_here(game, note):
    _, notes, back = exported(game)
    assert note in "\n".join(notes)
    assert told(back) == told(game)


def test_what_comes_in_goes_out():
    line = {"branchIndex": 3, "phases": [{"type": "TRICK_PLAY", "tricks": [["Ac", "Qc"]]}]}
    played = deal(
        " ".join(map(str.capitalize, CLEAN.split(" "))),
        held=[["Tc", "9s"], [], [], []],
        discard="Kd",
        callAnnotations={"16": ["[!]Yes"]},
    )
    played["phases"][0] |= {"isAlone": False, "cardExchanges": [{"receiver": 1, "cards": ["9d", "Td", "Ts"]}]}
    played["phases"][1]["playAnnotations"] = {"0": ["Two\nlines"]}
    players = [{"id": "p", "name": "Al", "playerIds": [{"id": "7", "source": "league"}]}, "Bo", "Cy", "Di"]
    more = {
        "gameId": "g",
        "title": "Final",
        "date": "2026-08-11",
        "teamNames": ["Us", "Them"],
        "players": players,
    }
    came = document(played | {"alternativeLines": [line]}, version="1.6", ruleset={"farmers": True}, **more)
    read = parse_egn(json.dumps(came).encode())
    went = json.loads(write_egn(read.game, read.started, read.about)[0])
    assert went["metadata"].pop("ruleset").items() >= came["metadata"].pop("ruleset").items()
    assert went == json.loads(json.dumps(came))


def test_our_comments_follow_a_description_and_are_never_doubled():
    game, about = begin(*BIDDING, ev.Result(Outcome.MADE), win_by_two=True), {"description": "Table 2"}
    first = write_egn(game, None, about)[0]
    read = parse_egn(first.encode())
    assert (read.about, write_egn(read.game, None, read.about)[0]) == (about, first)


def test_a_hand_that_was_played_with_no_call_entered_keeps_its_cards():
    game = begin(watched(CLEAN), ev.Call(E, HEARTS), ev.Result(Outcome.MADE))
    back = exported(game)[2]
    assert (back.score, back.hands[0].undealt, seen(back.hands[0])) == (game.score, None, seen(game.hands[0]))


def test_unseen_cards_are_written_as_unknown():
    document, _, _ = exported(play(begin(ev.Call(N, HEARTS)), "AC ?? QC"))
    assert (document["deals"][0]["initialState"]["upCard"], tricks_of(document)) == (
        "Xx",
        [["Ac", "Xx", "Qc"]],
    )


def test_a_lead_out_of_turn_is_left_out_since_egn_would_give_it_to_another_seat():
    document, notes, _ = exported(play(begin(*BIDDING), CLEAN[:11]).then(ev.Played(2, S, Card.parse("9S"))))
    assert len(tricks_of(document)) == 1
    assert "from trick 2 on" in notes[0]


@pytest.mark.corpus
def test_exports_are_valid_against_the_schema(corpus):
    schema = jsonschema.Draft7Validator(json.loads((corpus / "egn-schema-v1.json").read_text()))
    games = [random_game(seed, house=True, target=4, hands=seed % 3 or None) for seed in range(15)]
    games += [list(random_taps(seed))[-1] for seed in range(15)]
    for game in (*games, begin(), begin(ev.Misdeal(), *BIDDING, target=None, hands=8)):
        schema.validate(json.loads(write_egn(game, 1.8e9)[0]))


def test_a_csv_has_a_row_for_each_hand_and_no_formula(tmp_path):
    names = ("=1+1", 'Zoë, "Z"', "a;@SUM(A1)", "-")
    game = play(begin(ev.Start(Rules(renege_deducts=True), names), *BIDDING), CLEAN)
    export_game(say(game, ev.PassOut(), ev.Call(E, HEARTS), ev.Spotted(S)), tmp_path / "hands.CSV")
    with (tmp_path / "hands.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [rows[0][seat] for seat in ("north", "east", "south", "west")] == [
        "'=1+1",
        'Zoë, "Z"',
        "a;'@SUM(A1)",
        "'-",
    ]
    assert (rows[0]["trick_1"], rows[0]["ns_tricks"]) == ("E AC, S 9C, W QC, N TC", "4")
    assert [(row["result"], row["ns_points"], row["ns_score"]) for row in rows] == [
        ("made", "1", "1"),
        ("pass-out", "0", "1"),
        ("renege", "-2", "-1"),
    ]
