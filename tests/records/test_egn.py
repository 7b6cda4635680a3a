import json

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import PRESETS, Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.egn.reader import parse_egn, read_egn
from companion.records.summary import summarize
from tests.euchre.playing import CLEAN, HEARTS, RENEGE, E, N, S, W, cards
from tests.records.egn_files import CONDENSED, deal, document

ALL_PASS = deal("", ["Pass"] * 8)
LONE = "AC QC TC  AS TS JH  JD 9H 9D  AH KS TD  KH KC QD"
DEFENDED = "AC 9C  KC TC  QC JC  AS JH  JD 9S"


def reading(*deals, rules=None, **more):
    return parse_egn(json.dumps(document(*deals, **more)).encode(), rules)


def hand(*deals, **more):
    return reading(*deals, **more).game.hands[0]


def test_seats_follow_from_the_calls_and_from_who_won_each_trick():
    read = reading(deal())
    first = read.game.hands[0]
    assert (first.call, read.game.score, read.notes) == (ev.Call(N, HEARTS), Score(1, 0), ())
    assert [trick.plays[0].seat for trick in first.tricks] == [E, E, N, N, N]
    assert hand(deal(calls=["Pass"] * 5 + ["h"], upcard="Ad")).call == ev.Call(S, HEARTS)


def test_the_first_renege_is_upheld():
    assert (hand(deal(RENEGE)).guilty, hand(deal(RENEGE)).points) == (W, Score(2, 0))


def test_the_ruleset_and_the_starting_score_apply_unless_rules_are_given():
    file = {"ruleset": {"winning_score": 7, "std": False, "canadian": True}, "initialScore": [6, 2]}
    game = reading(deal(), **file).game
    assert (game.rules, game.winner) == (Rules(target=7, challenge=Defence.OFF, canadian_loner=True), Team.NS)
    game = reading(deal(), rules=PRESETS["club"], **file).game
    assert (game.rules, game.score) == (PRESETS["club"], Score(1, 0))


def test_num_deals_alone_means_no_target():
    game = reading(*[deal(LONE, isAlone=True)] * 11, ruleset={"num_deals": 11}).game
    assert (game.score, game.over) == (Score(11, 0), True)


def test_given_rules_do_not_move_a_card_to_another_seat():
    lone = deal("AC QC TC", ["Pass", "Order"])
    file = {"ruleset": {"loner_lead": "LEFT_OF_LONER", "canadian": True}}
    for rules in (None, PRESETS["boxed"]):
        assert [seat for seat, _ in hand(lone, rules=rules, **file).tricks[0].plays] == [W, E, S]


def test_a_lone_defender():
    defended = deal(DEFENDED, isAlone=True, aloneDefender=1)
    assert hand(defended, ruleset={"defend_alone": True}).points == hand(defended).points == Score(0, 4)
    assert hand(deal(LONE, isAlone=True, aloneDefender=-1)).challenger is None
    with pytest.raises(InputError, match="hand 1: a player defends alone"):
        reading(defended, rules=PRESETS["stick"])


def test_an_all_pass_deal_is_recorded_even_where_the_dealer_is_stuck():
    game = reading(ALL_PASS, deal()).game
    assert (game.hands[0].undealt, game.score, game.rules.stick_the_dealer) == (
        ev.PassOut(),
        Score(1, 0),
        True,
    )


def test_every_spelling_of_a_card():
    spelt = "ac Nc Qc 10c  A♠ Ns Ts R  L 9h Th 9d  Ah Ks Qs Td  Kh Kc Js Qd"
    assert hand(deal(spelt)).tricks == hand(deal()).tricks


def test_an_unknown_card_is_unseen_and_may_still_leave_the_winner_known():
    read = reading(deal(CLEAN.replace("9C", "Xc").replace("9S", "Xx")))
    first = read.game.hands[0]
    assert (first.tricks[0].card_of(S), first.winners[:2], first.points, read.notes) == (
        None,
        (E, N),
        Score(1, 0),
        (),
    )


def test_an_unknown_card_that_hides_the_winner_is_not_guessed():
    read = reading(deal(CLEAN.replace("9C", "Xx")), deal())
    assert (len(read.game.hands[0].tricks), read.game.score) == (1, Score(1, 0))
    assert read.notes == (
        "hand 1: unknown cards hide who won trick 1, so the rest are left out",
        "hand 1: the cards do not say who won, so it scores nothing",
    )


def test_a_hand_that_stops_early_is_scored_if_it_is_settled_and_else_left_open():
    assert reading(deal(CLEAN[:-11])).game.score == Score(1, 0)
    game = reading(deal(), deal("AC 9C")).game
    assert (game.score, game.hand.turn) == (Score(1, 0), W)


def test_listed_hands_prove_a_renege_in_a_hand_cut_short():
    assert hand(deal("AC 9C 9D TC", held=[[], [], [], ["9d", "Ts", "Qc", "Td", "Qd"]])).guilty is W


def test_listed_hands_prove_nothing_where_cards_are_swapped():
    swapped = deal("AC 9C 9D TC", held=[[], [], [], ["9d", "Ts", "Qc", "Td", "Qd"]])
    assert hand(swapped, ruleset={"go_under": True}).guilty is None


def test_version_one_point_nought_with_its_older_keys():
    text = json.dumps(
        document(deal(LONE, isAlone=True), version="1.0.0", matchId="x", players=[{"name": "Al"}])
    )
    old = (
        text.replace("isAlone", "is_alone")
        .replace("upCard", "up_card")
        .replace("TRICK_PLAY", "TRICK_PLAY_PHASE")
    )
    game = parse_egn(b"\xef\xbb\xbf" + old.encode()).game
    assert (game.hands[0].loner, game.score, game.start.names) == (N, Score(1, 0), ("Al", "", "", ""))


def test_condensed_deals():
    named, defended, listed = (hand(each) for each in CONDENSED)
    assert named.said == hand(deal(calls=["Pass"] * 7 + ["h"], upcard="Ad")).said
    assert (defended.challenger, defended.points) == (E, Score(0, 4))
    assert (listed.dealt, listed.tricks) == ({N: cards("TC JH JD AH KH")}, named.tricks)


@pytest.mark.parametrize(
    ("file", "note"),
    [
        (document(deal(), deal(), initialScore=[9, 0]), "the game ends with hand 1 of 2"),
        (document(deal(), finalScore=[2, 0]), "finalScore is 2 to 0, but the cards make it 1 to 0"),
        (document(deal(), version="1.6"), "EGN 1.6 is newer than 1.4"),
        (document(deal(), ruleset={"moon": True}), "the rule 'moon' is unknown"),
        (document(deal(upcard="9h")), "hand 1: East plays the upcard"),
        (document(deal(held=[["9d", "Ts", "Qc", "Td", "Qd"]])), "North's playerCards do not fit the play"),
        (document(deal("", ["Pass"]), deal()), "hand 1: the bidding is not finished"),
    ],
)
def test_what_is_amiss_but_can_be_scored_gets_a_note(file, note):
    (said,) = parse_egn(json.dumps(file).encode()).notes
    assert note in said


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (document(ruleset={"joker": True}), "ruleset: a joker"),
        (document(ruleset={"num_players": 6}), "ruleset: 6 players"),
        (document(ruleset={"min_rank": 7}), "ruleset: a deck that begins at 7"),
        (document(ruleset={"loner_march_score": 5}), "a lone march worth 5.*--rules"),
        (document(ruleset={"fast_break": True}), "the fast break"),
        (document(ruleset={"std": "no"}), "std must be true or false, not 'no'"),
        (document(ruleset={"winning_score": 0}), "needs a target score or a number of hands"),
        (document(players=list("abcdef")), "players: 6 players"),
        (document(initialScore=[-1, 0]), "initialScore: a score is from 0"),
        (document(version="2.0"), "version '2.0' cannot be read"),
        (document() | {"fileType": "Euchre Match Notation"}, "fileType is 'Euchre Match Notation'"),
        (document(*[ALL_PASS] * 101), "at most 100 deals"),
        (
            document(deal(), deal(CLEAN.replace("KC", "AC"))),
            "hand 2: trick 5: East played the ace of clubs in trick 1",
        ),
        (document(deal(CLEAN + "  AD")), "hand 1: trick 6: a sixth card from North"),
        (document(deal("AC 9C QC TC KC")), "trick 1: it has 5 cards, but 4 people"),
        (document(deal(LONE)), "trick 1: it has 3 cards, but 4 people"),
        (document(deal("B")), "trick 1: a joker"),
        (document(deal("7c")), "'7c' is not in a Euchre deck"),
        (document(deal("At")), "generic suit"),
        (document(deal("Zz")), "'Zz' is not a card"),
        (document(deal(calls=["Pass"] * 4 + ["n"])), "call 5: no trump"),
        (document(deal(calls=["Pass"] * 4 + ["h"])), "call 5: hearts were turned down"),
        (document(deal(calls=["s"])), "call 1: only the upcard's suit"),
        (document(deal(calls=["Order", "Pass"])), "call 2: trump was already chosen"),
        (document(deal(calls=["Pas"])), "'Pas' is not a call"),
        (document(deal(calls=["Pass"])), "nobody chose trump"),
        (document(deal(upcard="Xx")), "unknown trump"),
        (document(deal(held=[["Ac"], ["Ac"]])), "playerCards: AC is there twice"),
        (document(deal(held=[[], ["Xx"] * 6])), "playerCards: East has a sixth card"),
        (document(CONDENSED[0][:-3]), "hand 1: the condensed deal is damaged"),
        (document(7), "hand 1: a deal must be an object, not 7"),
        ([], "the file must be an object, not a list"),
        (b" \n", "the file is empty"),
        (b'{"fileType":\n[1,', "line 2, column 4: not JSON: the file is cut off"),
        (b'{"deals": [], "deals": [1]}', "'deals' is there twice"),
        (b"\x01\xff\xfe\x80", "not UTF-8"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="nested"),
        pytest.param(b"9" * 100_000, "a number too long", id="number"),
        pytest.param(b" " * 4_000_001, "larger than 4 MB", id="huge"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name_and_place(tmp_path, file, message):
    path = tmp_path / "bad.egn"
    path.write_bytes(file if isinstance(file, bytes) else json.dumps(file).encode())
    with pytest.raises(InputError, match=rf"bad\.egn: .*{message}"):
        read_egn(path)


@pytest.mark.corpus
def test_every_corpus_game_is_scored_exactly(corpus):
    paths = sorted((corpus / "games").glob("*.egn"))
    assert paths
    for path in paths:
        truth = json.loads(path.with_suffix(".truth.json").read_text())
        told = summarize(read_egn(path).game)
        assert (told["score"], told["winner"]) == (truth["score"], truth["winner"])
        assert [{key: each[key] for key in truth["hands"][0]} for each in told["hands"]] == truth["hands"]
