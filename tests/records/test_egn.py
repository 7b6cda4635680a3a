import base64
import json
from datetime import datetime

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import NO_TRUMP
from companion.euchre.rules import PRESETS, Benny, Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Team
from companion.records.egn.reader import parse_egn, read_egn
from companion.records.exchange import write_csv
from companion.records.summary import summarize
from tests.euchre.playing import CLEAN, HEARTS, RENEGE, E, N, S, W, cards
from tests.records.egn_files import CONDENSED, deal, document
from tests.records.released import RELEASED, assert_as_released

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


@pytest.mark.parametrize("rules", [None, PRESETS["boxed"]])
@pytest.mark.parametrize("rule", ["go_under", "farmers"])
def test_a_poor_hand_may_have_gone_under_but_a_good_one_still_proves_a_renege(rule, rules):
    for held, guilty in (("9d Ts Qc Td Qd", None), ("9d Ks Qc Td Qd", W)):
        played = deal("AC 9C 9D TC", held=[[], [], [], held.split()])
        assert hand(played, ruleset={rule: True}, rules=rules).guilty is guilty


def test_a_loner_may_have_put_a_card_away_for_the_partners_best():
    lone = deal("AC QC JH", isAlone=True, held=[["Tc", "Jh", "Jd", "Ah", "Kh"]])
    assert (hand(lone).guilty, hand(lone, ruleset={"partners_best": True}).guilty) == (N, None)


def test_an_exchange_clears_only_those_who_made_it():
    held = [["Tc", "Jh", "Jd", "Ah", "Kh"], [], [], ["9d", "Ks", "Kc", "Td", "Qd"]]
    best = [{"sender": 2, "receiver": 0, "cards": ["Qh"]}]
    read = hand(deal("AC 9D JH", isAlone=True, held=held, cardExchanges=best))
    assert ([each.seat for each in read.reneges], read.said.exchanged) == ([W], {N})


@pytest.mark.parametrize("calls", ["p p p h", "p p p p p p p h"])
def test_the_dealer_names_trump_on_a_turned_up_benny_and_it_beats_the_right_bower(calls):
    read = reading(deal("JH 9H TH B", calls.split(), "B"), ruleset={"joker": True})
    assert (read.game.hand.call, read.game.hand.winners, read.notes) == (ev.Call(N, HEARTS), (N,), ())


def test_no_trump_has_no_bowers():
    played = deal("7D JH JD QD", ["Pass"] * 4 + ["n"])
    read = hand(played, ruleset={"allow_no_trump": True, "min_rank": 7})
    assert (read.call, read.winners) == (ev.Call(E, NO_TRUMP), (N,))


def test_given_rules_replace_the_scoring_but_not_the_cards():
    euchred = deal("AC QC TC  B 9H 7S  JH TH 8S", isAlone=True)
    file = {"ruleset": {"joker": True, "min_rank": 7, "loner_euchred_score": 3}}
    assert reading(euchred, **file).game.score == Score(0, 3)
    game = reading(euchred, rules=PRESETS["boxed"], **file).game
    assert (game.score, game.rules) == (Score(0, 2), Rules(benny=Benny.JOKER, lowest=7))


def test_a_given_canadian_loner_does_not_send_out_a_dealer_who_played():
    read = hand(deal(calls=["Pass", "Order"]), rules=Rules(canadian_loner=True))
    assert (read.call, read.tricks) == (ev.Call(S, HEARTS), hand(deal()).tricks)


def test_numbers_as_text_and_a_date_with_slashes():
    read = reading(deal(), initialScore=["6", 2.0], ruleset={"winning_score": " 7"}, date="2026/08/11")
    assert (read.game.winner, read.started) == (Team.NS, datetime(2026, 8, 11).timestamp())


def test_short_calls_and_a_date_with_no_time():
    read = reading(deal(calls=["p", "p", "p", "o"]), version="1.6.4", date="2026-08-11")
    assert (read.game.hands[0].said, read.notes) == (hand(deal()).said, ())
    assert read.started == datetime(2026, 8, 11).timestamp()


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


@pytest.mark.parametrize("name", ["played", "tapped"])
def test_what_the_first_release_exported_reads_as_it_did(name):
    assert_as_released(read_egn(RELEASED / f"{name}.egn").game, name)


def test_condensed_deals():
    named, defended, listed = (hand(each) for each in CONDENSED)
    assert named.said == hand(deal(calls=["Pass"] * 7 + ["h"], upcard="Ad")).said
    assert (defended.challenger, defended.points) == (E, Score(0, 4))
    assert (listed.dealt, listed.tricks) == ({N: cards("TC JH JD AH KH")}, named.tricks)


def test_a_condensed_deal_of_32_cards_with_a_comment():
    # Layout 2, North deals, four players, down to 7s; the 7 of hearts is up; one phase, in which East orders.
    comment = f"1 {1:08b} {0:08b} {1:08b} {2:016b} {int.from_bytes(b'Hm'):016b}"
    bits = f"0010 000 011 10 00001 001 0 1 0 {comment} 0 1010 000".replace(" ", "")
    packed = base64.urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()
    read = reading(packed, ruleset={"min_rank": 7})
    assert (read.game.hand.upcard, read.game.hand.call) == (*cards("7H"), ev.Call(E, HEARTS))
    assert read.about["deals"] == {"1": {"callAnnotations": {"0": ["Hm"]}}}


@pytest.mark.parametrize(
    ("file", "note"),
    [
        (document(deal(), deal(), initialScore=[9, 0]), "the game ends with hand 1 of 2"),
        (document(deal(), finalScore=[2, 0]), "finalScore is 2 to 0, but the cards make it 1 to 0"),
        (document(deal(), version="1.7"), "EGN 1.7 is newer than 1.6"),
        (document(deal(), date="July 5th"), "the date 'July 5th' is not like"),
        (document(deal(calls=["p", "o"]), ruleset={"canadian": True}), "hand 1: the dealer plays"),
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
        (document(ruleset={"num_players": 6}), "ruleset: 6 players"),
        (document(ruleset={"min_rank": 6}), "ruleset: a deck that begins at 6"),
        (document(ruleset={"four_trick_tokens": True}), "four-trick tokens.*--rules"),
        (document(ruleset={"fast_break": True}), "the fast break"),
        (document(ruleset={"std": "no"}), "std must be true or false, not 'no'"),
        (document(ruleset={"winning_score": 0}), "needs a target score or a number of hands"),
        (document(players=list("abcdef")), "players: it lists 6 players"),
        (document(initialScore=[1000, 0]), "initialScore: a score is at most 999"),
        (document(version="2.0"), "version '2.0' cannot be read"),
        (document() | {"fileType": "Euchre Match Notation"}, "this is a match.*'import'"),
        ({"version": 1, "names": []}, "not a game"),
        (document() | {"fileType": "Chess"}, "fileType is 'Chess'"),
        (document(*[ALL_PASS] * 101), "at most 100 deals"),
        (
            document(deal(), deal(CLEAN.replace("KC", "AC"))),
            "hand 2: trick 5: East played the ace of clubs in trick 1",
        ),
        (document(deal(CLEAN + "  AD")), "hand 1: trick 6: a sixth card from North"),
        (document(deal("AC 9C QC TC KC")), "trick 1: it has 5 cards, but 4 people"),
        (document(deal(LONE)), "trick 1: it has 3 cards, but 4 people"),
        (document(deal("B")), "trick 1: B is the Benny, but the ruleset"),
        (document(deal("7c")), "'7c' is not in this deck"),
        (document(deal("At")), "generic suit"),
        (document(deal("Zz")), "'Zz' is not a card"),
        (document(deal(calls=["Pass"] * 4 + ["n"])), "call 5: no trump"),
        (document(deal(calls=["Pass"] * 4 + ["h"])), "call 5: hearts were turned down"),
        (document(deal(calls=["s"])), "call 1: only the upcard's suit"),
        (document(deal(calls=["Order", "Pass"])), "call 2: trump was already chosen"),
        (document(deal(calls=["Pas"])), "'Pas' is not a call"),
        (document(deal(calls=["Pass"])), "no call says what is trump"),
        (document(deal(calls=["Pass"] * 4 + ["x"])), "no call says what is trump"),
        (document(deal(upcard="B"), ruleset={"joker": True}), "the upcard is the Benny.*name the suit"),
        (document(deal(calls=["n"]), ruleset={"allow_no_trump": True}), "call 1: only the upcard's suit"),
        (document(deal(cardExchanges=[{"receiver": 4}])), "cardExchanges: the receiver must be"),
        (document(deal(upcard="Xx")), "unknown trump"),
        (document(deal(held=[["Ac"], ["Ac"]])), "playerCards: AC is there twice"),
        (document(deal(held=[[], ["Xx"] * 6])), "playerCards: East has a sixth card"),
        (document(CONDENSED[0][:-3]), "hand 1: the condensed deal is damaged"),
        (document(7), "hand 1: a deal must be an object, not 7"),
        ([], "the file must be an object, not a list"),
        (b" \n", "the file is empty"),
        (b'{"fileType":\n[1,', "line 2, column 4: not JSON: the file is cut off"),
        (b'{"deals": [], "deals": [1]}', "'deals' is there twice"),
        (b"\x01\n\x14Euchre Game Notation\x12\xff", r"binary EGN \(.egnb\).*egn-convert"),
        (b"\x00\n\x14Euchre Game Notation", "binary EGN"),
        (b"\x02\n\x15Euchre Match Notation", "binary EMN"),
        (write_csv([]).encode(), "this is a CSV"),
        (b"game;date;north;east\r\n1;;Zo\xeb", "this is a CSV"),
        (b"# Friday\r\n0.0 dealer N", "this is a taps file"),
        (b"SQLite format 3\0\x10", "a store of games"),
        (b"PK\x03\x04\x14\0\xff", "a zip archive"),
        (rb"{\rtf1\ansi", "rich text"),
        (b"\n<!DOCTYPE html>", "a web page"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        (b"\0\0\0 ftypisom", "a film"),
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
@pytest.mark.parametrize("folder", ["games", "house"])
def test_every_corpus_game_is_scored_exactly(corpus, folder):
    paths = sorted((corpus / folder).glob("*.egn"))
    assert paths
    for path in paths:
        truth = json.loads(path.with_suffix(".truth.json").read_text())
        told = summarize(read_egn(path).game)
        assert (told["score"], told["winner"]) == (truth["score"], truth["winner"])
        assert [{key: each[key] for key in truth["hands"][0]} for each in told["hands"]] == truth["hands"]
