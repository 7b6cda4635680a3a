"""The boxed rules and every house rule. North deals the first hand."""

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.rules import PRESETS, Defence, Outcome, Rules, preset
from companion.euchre.score import Score
from companion.euchre.seats import Team
from tests.euchre.playing import CLEAN, CLUBS, HEARTS, E, N, S, W, begin, north_takes, play, say

MADE, MARCH, EUCHRED = map(ev.Result, Outcome)
CALL, LONER = ev.Call(N, HEARTS), ev.Call(N, HEARTS, alone=True)
HEART_UP = ev.Upcard(Card.parse("9H"))


@pytest.mark.parametrize(
    ("bidding", "tricks", "points"),
    [
        pytest.param([CALL], 3, Score(1, 0), id="three tricks"),
        pytest.param([CALL], 4, Score(1, 0), id="four tricks"),
        pytest.param([CALL], 5, Score(2, 0), id="a march"),
        pytest.param([CALL], 2, Score(0, 2), id="euchred"),
        pytest.param([ev.Call(E, HEARTS)], 5, Score(2, 0), id="euchred with no trick"),
        pytest.param([LONER], 4, Score(1, 0), id="four tricks alone"),
        pytest.param([LONER], 5, Score(4, 0), id="a march alone"),
        pytest.param([LONER], 2, Score(0, 2), id="euchred alone"),
        pytest.param([LONER, ev.Challenge(E)], 2, Score(0, 4), id="euchred by a challenger"),
        pytest.param([LONER, ev.Challenge(E)], 3, Score(1, 0), id="three tricks against a challenger"),
        pytest.param([LONER, ev.Challenge(E)], 5, Score(4, 0), id="a march against a challenger"),
    ],
)
def test_points(bidding, tricks, points):
    game = north_takes(begin(*bidding), tricks)
    assert (game.hands[0].taken(Team.NS), game.score, game.hands[0].reneges) == (tricks, points, ())


def test_the_dealers_left_leads_and_then_the_winner():
    game = begin(ev.Deal(W), CALL)
    assert game.hand.turn is N
    assert play(game, "9C").hand.turn is E
    assert play(game, "9C TC AC KC").hand.turn is S


def test_the_deal_moves_left_each_hand():
    game = begin(ev.Deal(S), *[CALL, MADE] * 4)
    assert [hand.dealer for hand in game.hands] == [S, W, N, E, S]


def test_the_upcards_suit_is_ordered_up_and_any_other_is_named_in_round_two():
    assert begin(HEART_UP, CALL).hand.ordered_up
    assert not begin(HEART_UP, ev.Call(N, CLUBS)).hand.ordered_up


def test_when_all_pass_nobody_scores_and_the_deal_moves_left():
    game = begin(ev.PassOut())
    assert (game.score, game.hand.number, game.hand.dealer) == (Score(), 2, E)


def test_a_stuck_dealer_may_not_pass():
    with pytest.raises(InputError, match="stick the dealer"):
        begin(ev.PassOut(), stick_the_dealer=True)


@pytest.mark.parametrize(("moves_on", "dealer"), [(False, N), (True, E)])
def test_who_deals_after_a_misdeal(moves_on, dealer):
    game = begin(CALL, ev.Misdeal(), redeal_moves_on=moves_on)
    assert (game.hand.dealer, game.hands[0].call, game.score) == (dealer, None, Score())


def test_a_loners_partner_sits_out():
    game = begin(LONER)
    assert [seat for seat, _ in play(game, "9C TC AC").hand.tricks[0].plays] == [E, W, N]
    with pytest.raises(InputError, match="South is sitting this hand out"):
        game.then(ev.Played(1, S, None))


@pytest.mark.parametrize(
    ("loner", "left_of_loner", "leader"),
    [(N, False, E), (S, False, E), (E, False, E), (W, False, S), (S, True, W), (E, True, S), (W, True, N)],
)
def test_who_leads_in_a_lone_hand(loner, left_of_loner, leader):
    assert begin(ev.Call(loner, HEARTS, alone=True), lead_left_of_loner=left_of_loner).hand.turn is leader


def test_the_lead_passes_over_a_challengers_partner():
    assert begin(LONER, ev.Challenge(W)).hand.turn is W


@pytest.mark.parametrize(("challenge", "out"), [(Defence.ALONE, {S, W}), (Defence.WITH_PARTNER, {S})])
def test_a_challenger_defends_alone_or_with_a_partner_for_four(challenge, out):
    game = begin(LONER, ev.Challenge(E), challenge=challenge)
    assert (game.hand.out, north_takes(game, 2).score) == (out, Score(0, 4))


@pytest.mark.parametrize(
    ("call", "seat", "challenge"),
    [(LONER, E, Defence.OFF), (LONER, S, Defence.ALONE), (CALL, E, Defence.ALONE)],
)
def test_only_a_loners_opponent_may_challenge_and_only_if_the_rules_allow(call, seat, challenge):
    with pytest.raises(InputError, match="challenge"):
        begin(call, ev.Challenge(seat), challenge=challenge)


@pytest.mark.parametrize(
    ("maker", "trump", "canadian", "loner"),
    [(S, HEARTS, True, S), (S, CLUBS, True, None), (E, HEARTS, True, None), (S, HEARTS, False, None)],
)
def test_a_canadian_dealers_partner_who_orders_it_up_goes_alone(maker, trump, canadian, loner):
    assert begin(HEART_UP, ev.Call(maker, trump), canadian_loner=canadian).hand.loner is loner


def test_the_first_to_ten_wins_and_the_score_may_pass_ten():
    game = begin(*[LONER, MARCH] * 2, CALL, MADE)
    assert (game.score, game.over, game.winner) == (Score(9, 0), False, None)
    game = say(game, LONER, MARCH)
    assert (game.score, game.winner, len(game.hands)) == (Score(13, 0), Team.NS, 4)


def test_a_game_to_another_target():
    assert begin(*[CALL, EUCHRED] * 3, target=5).winner is Team.EW


def test_a_fixed_number_of_hands_leaves_out_pass_outs_and_misdeals():
    game = begin(*[LONER, MARCH] * 3, ev.PassOut(), ev.Misdeal(), target=None, hands=4)
    assert (game.score, game.over) == (Score(12, 0), False)
    assert say(game, CALL, EUCHRED).winner is Team.NS


def test_a_tie_can_stand():
    game = begin(CALL, MARCH, CALL, EUCHRED, target=None, hands=2)
    assert (game.over, game.winner) == (True, None)


def test_with_a_target_and_a_number_of_hands_either_ends_the_game():
    assert begin(LONER, MARCH, target=4, hands=8).over
    assert begin(CALL, MADE, target=4, hands=1).over


def test_the_presets():
    assert preset(" Boxed") == Rules(target=10, challenge=Defence.ALONE) == Game().rules
    assert PRESETS["stick"] == Rules(stick_the_dealer=True, challenge=Defence.OFF)
    club = Rules(stick_the_dealer=True, challenge=Defence.OFF, lone_renege=4, target=None, hands=8)
    assert PRESETS["club"] == club
    with pytest.raises(InputError, match="boxed, stick, club"):
        preset("pub")


@pytest.mark.parametrize("rules", [{"target": None}, {"target": 0}, {"hands": 1000}, {"lone_renege": 3}])
def test_rules_that_make_no_game_are_refused(rules):
    with pytest.raises(InputError):
        Rules(**rules)


# Ending early


def test_a_claim_takes_the_remaining_tricks_and_discards_the_unfinished_one():
    hand = play(begin(CALL), CLEAN[:24] + " JD 9H").then(ev.Claim(Team.NS)).hands[0]
    assert (len(hand.tricks), hand.taken(Team.NS), hand.points) == (2, 4, Score(1, 0))


def test_defenders_may_claim():
    assert begin(CALL, ev.Claim(Team.EW)).score == Score(0, 2)


def test_a_hand_thrown_in_once_its_points_are_settled_scores_itself():
    game = play(begin(CALL), CLEAN[:-11])
    assert not game.hand.over
    game = game.then(ev.ThrowIn())
    assert (game.score, game.undecided) == (Score(1, 0), ())


def test_a_hand_thrown_in_too_soon_asks_how_it_ended():
    game = play(begin(CALL), "AC 9C QC TC").then(ev.ThrowIn())
    assert (game.score, set(game.hands[0].question.answers)) == (Score(), {MADE, EUCHRED})
    assert game.then(MADE, 1).score == Score(1, 0)


@pytest.mark.parametrize("ending", [MADE, ev.Claim(Team.NS), ev.ThrowIn(), ev.Spotted(E)])
def test_a_hand_cannot_be_scored_before_its_call(ending):
    with pytest.raises(InputError, match="no call"):
        begin(ending)


# Unseen cards


def test_the_next_lead_says_who_won_a_trick_with_an_unseen_card():
    game = play(begin(CALL), "?? 9C QC TC")
    assert (game.hand.winners, game.hand.turn) == ((None,), None)
    game = play(game.then(ev.Played(2, E, Card.parse("AS"))), CLEAN[15:])
    assert (game.hands[0].winners[0], game.score) == (E, Score(1, 0))


def test_a_card_that_was_never_entered_may_have_won_its_trick():
    game = play(begin(CALL), "AC 9C QC").then(ev.Played(2, N, Card.parse("JH")))
    assert game.hand.winners == (N,)


def test_an_unseen_card_brings_no_question_once_the_points_are_settled():
    game = play(begin(CALL), CLEAN[:-2] + "??")
    assert (game.score, game.undecided) == (Score(1, 0), ())
