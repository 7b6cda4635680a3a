"""The rules that tables add to the boxed ones."""

import doctest

import pytest

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre import position
from companion.euchre.cards import BENNY, NO_TRUMP, Card
from companion.euchre.game import Game
from companion.euchre.rules import Benny, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Team
from tests.euchre.playing import HEARTS, SPADES, E, N, S, W, begin, cards, play, random_game, say, tap

MADE, MARCH, EUCHRED = map(ev.Result, Outcome)
CALL, LONER = ev.Call(N, HEARTS), ev.Call(N, HEARTS, alone=True)


def test_the_positions_example_runs():
    assert doctest.testmod(position) == (0, 3)


@pytest.mark.parametrize(
    ("rules", "size"),
    [({}, 24), ({"lowest": 8}, 28), ({"lowest": 7}, 32), ({"lowest": 7, "benny": Benny.JOKER}, 33)],
)
def test_the_rules_give_the_pack(rules, size):
    assert len(set(Rules(**rules).pack)) == size


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (ev.Upcard(BENNY), "no Benny"),
        (ev.Upcard(Card.parse("8H")), "no 8H"),
        (ev.Call(N, NO_TRUMP), "no trump"),
    ],
)
def test_what_the_rules_lack_is_refused(event, cause):
    with pytest.raises(InputError, match=cause):
        begin(event)


def test_only_the_face_that_the_table_uses_is_the_benny():
    two = Card.parse("2S")
    joker, spade = (Rules(benny=benny).reads for benny in (Benny.JOKER, Benny.TWO_OF_SPADES))
    assert (joker.get(BENNY), joker.get(two), spade.get(BENNY), spade.get(two)) == (BENNY, None, None, BENNY)


def test_the_benny_beats_the_right_bower_and_is_led_as_a_trump():
    game = play(begin(CALL, benny=Benny.JOKER), "JH B 9H TH")
    assert game.hand.winners == (S,)
    game = play(begin(CALL, benny=Benny.JOKER), "B 9C 9H TH  AS JD")
    assert [(each.seat, each.trick) for each in game.hand.reneges] == [(S, 1)]


def test_a_right_bower_is_not_sure_to_win_while_an_unseen_card_may_be_the_benny():
    assert play(begin(CALL), "JH ?? 9H TH").hand.winners == (E,)
    assert play(begin(CALL, benny=Benny.JOKER), "JH ?? 9H TH").hand.winners == (None,)


def test_a_benny_that_is_turned_up_is_taken_whatever_is_named():
    hand = begin(ev.Upcard(BENNY), ev.Call(N, SPADES), benny=Benny.JOKER).hand
    assert (hand.ordered_up, hand.may_pass_out) == (True, False)


def test_sevens_and_eights_rank_under_the_nine():
    assert play(begin(CALL, lowest=7), "8C 7C 9C AD  AS 7H 8H KS").hand.winners == (W, E)


def test_no_trump_has_no_bowers():
    assert play(begin(ev.Call(N, NO_TRUMP), no_trump=True), "9C JS QC JC").hand.winners == (W,)


@pytest.mark.parametrize(
    ("rules", "events", "points"),
    [
        ({"lone_march": 5}, (LONER, MARCH), Score(ns=5)),
        ({"lone_march": 5}, (CALL, MARCH), Score(ns=2)),
        ({"lone_euchred": 3}, (LONER, EUCHRED), Score(ew=3)),
        ({"lone_euchred": 3}, (CALL, EUCHRED), Score(ew=2)),
        ({"lone_euchred": 3}, (LONER, ev.Challenge(E), EUCHRED), Score(ew=4)),
        ({"loner_needs_all": True}, (LONER, MADE), Score(ew=2)),
        ({"loner_needs_all": True}, (CALL, MADE), Score(ns=1)),
    ],
)
def test_lone_scores(rules, events, points):
    assert begin(*events, **rules).score == points


def test_a_loner_who_needs_all_five_is_settled_by_the_first_trick_lost():
    game = play(begin(LONER, loner_needs_all=True), "AC 9C TC")
    assert (game.hand.results, game.then(ev.ThrowIn()).score) == (
        (Outcome.MARCH, Outcome.EUCHRED),
        Score(ew=2),
    )


def test_winning_by_two_goes_on_past_the_target():
    game = begin(ev.SetScore(Score(9, 9)), CALL, MADE, win_by_two=True)
    assert (game.score, game.over) == (Score(10, 9), False)
    assert say(game, CALL, MADE).winner is Team.NS


def _loner_throws_the_nine(*exchange, **rules):
    shown = ev.Deal(W), ev.Call(E, SPADES, alone=True), ev.Show(E, cards("JS JC AS AH 9D"))
    return play(begin(*shown, *exchange, **rules), "AD AS TD").hand


def test_a_card_put_away_for_a_partners_best_proves_no_renege():
    assert len(_loner_throws_the_nine().reneges) == 1
    assert _loner_throws_the_nine(partners_best=True).reneges == ()
    assert _loner_throws_the_nine(ev.Exchange(E)).reneges == ()


def test_a_hand_shown_after_the_exchange_proves_as_much_as_any():
    again = ev.Exchange(E), ev.Show(E, cards("JS JC AS AH 9D"))
    assert len(_loner_throws_the_nine(*again, partners_best=True).reneges) == 1


@pytest.mark.parametrize(
    ("held", "go_under", "reneges"),
    [("9C 9S TC QD KD", False, 1), ("9C 9S TC QD KD", True, 0), ("JC 9S TC QD KD", True, 1)],
)
def test_low_cards_that_may_have_gone_under_prove_no_renege(held, go_under, reneges):
    game = begin(ev.Deal(N), ev.Upcard(Card.parse("TH")), ev.Show(S, cards(held)), CALL, go_under=go_under)
    assert len(play(game, "AS KD").hand.reneges) == reneges


def test_the_table_may_insist_that_a_canadian_loners_partner_played():
    ordered = ev.Upcard(Card.parse("9H")), ev.Call(S, HEARTS)
    game = tap(begin(canadian_loner=True), *ordered)
    assert (game.hand.loner, tap(game, ordered[1]).hand.loner) == (S, S)
    insisted = tap(game, ev.Call(S, HEARTS, insisted=True))
    assert (insisted.hand.loner, tap(insisted, ordered[1]).hand.loner) == (None, None)


def test_with_no_upcard_known_a_canadian_loner_is_asked_about_until_the_hand_is_scored():
    game = tap(begin(canadian_loner=True), ev.Call(S, HEARTS))
    alone, partnered = game.hand.question.answers
    assert [tap(game, answer, MARCH).score.ns for answer in (alone, partnered)] == [4, 2]
    assert tap(game, partnered).undecided == tap(game, MARCH).undecided == ()


def test_a_claim_with_no_card_recorded_asks_what_was_taken():
    game = tap(begin(), CALL, ev.Claim(Team.NS))
    assert (game.score, set(game.hands[0].question.answers)) == (Score(), {MADE, MARCH, EUCHRED})


def test_a_game_of_so_many_hands_does_not_number_a_misdeal():
    club, boxed = (begin(CALL, MADE, ev.Misdeal(), **rules).hand for rules in ({"hands": 8}, {}))
    assert (club.number, club.shown_number, boxed.shown_number) == (3, 2, 3)


def test_a_substitute_has_only_the_hands_from_then_on():
    game = say(Game(), ev.Start(names=("Ann", "", "", "")), CALL, MARCH, ev.Substitute(N, Player("Eve")))
    assert [hand.name(N) for hand in game.hands] == ["Ann", "Eve"]


def test_a_game_cut_short_keeps_its_score_and_drops_the_hand_in_play():
    game = begin(CALL, MARCH, CALL, ev.Finish())
    assert (game.winner, len(game.hands)) == (Team.NS, 1)
    assert game.then(ev.Undo()).hand.call == CALL


def test_taps_after_a_score_set_to_a_win_are_passed_over():
    game = tap(begin(), ev.SetScore(Score(10, 3)), CALL, MADE, ev.Challenge(E), EUCHRED)
    assert (game.winner, game.score) == (Team.NS, Score(10, 3))


def test_redo_brings_back_each_undone_tap_until_something_else_is_said():
    game = begin(CALL, MARCH, ev.Undo(), ev.Undo())
    assert game.last_undone.event == CALL
    assert say(game, ev.Redo(), ev.Redo()).score == Score(ns=2)
    assert say(game, ev.Redo(), ev.Redo(), ev.Undo()).hand.call == CALL
    with pytest.raises(InputError, match="nothing to redo"):
        say(game, LONER, ev.Redo())


@pytest.mark.parametrize("seed", range(12))
def test_under_any_rules_a_game_folds_afresh_to_the_same_and_ends_as_they_say(seed):
    game = random_game(seed, house=True)
    assert Game.of(game.entries) == game
    assert game.rules.is_won(game.score)
    assert not any(map(game.rules.is_won, game.scores[:-1]))
