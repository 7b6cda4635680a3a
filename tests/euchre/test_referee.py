import random

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.rules import Accuse, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Team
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
    play_out,
    random_deal,
    random_rules,
    say,
    watched,
)

CALL = ev.Call(N, HEARTS)
UPHOLD, DISMISS = ev.Ruling(W, 1, upheld=True), ev.Ruling(W, 1, upheld=False)
BOTH = "AC 9C 9D TC  AS QD TS JH  JD 9H TH QC  AH KS QS TD  KH KC JS 9S"


def found(game):
    return [(each.seat, each.trick, str(each.card)) for each in game.hands[0].reneges]


def test_not_following_and_playing_the_suit_later_is_a_renege():
    game = play(begin(CALL), RENEGE)
    assert found(game) == [(W, 1, "9D")]
    assert game.hands[0].accusation.explain("Di") == (
        "Di played the nine of diamonds when clubs were led in trick 1, "
        "but played the queen of clubs in trick 3."
    )
    assert found(play(begin(CALL), CLEAN)) == []


def test_withholding_the_left_bower_from_a_trump_lead_is_a_renege():
    game = play(begin(CALL), "AH 9C 9H TH  AC JD")
    assert (S, 1, "9C") in found(game)
    assert "the jack of diamonds is the left bower, so it is a heart" in game.hand.reneges[0].explain("Cy")


def test_playing_the_left_bower_as_its_printed_suit_is_a_renege():
    assert found(play(begin(CALL), "AD JD 9D TD  KD")) == [(S, 1, "JD")]


def test_keeping_the_left_bower_from_its_printed_suit_is_innocent():
    assert found(play(begin(CALL), "AD 9C 9D TD  AH JD")) == []


def test_an_unseen_lead_or_card_accuses_nobody():
    for slot in (ev.Played(1, E, None), ev.Played(1, W, None), ev.Played(3, W, None)):
        assert found(play(begin(CALL), RENEGE).then(slot, 1)) == []


def test_no_penalty_is_scored_until_the_table_upholds_it():
    game = play(begin(CALL), RENEGE)
    assert (game.score, game.undecided) == (Score(1, 0), game.hands[:1])
    upheld, dismissed = game.then(UPHOLD, 1), game.then(DISMISS, 1)
    assert (upheld.score, upheld.hands[0].guilty, upheld.undecided) == (Score(2, 0), W, ())
    assert (dismissed.score, found(dismissed), dismissed.undecided) == (Score(1, 0), [], ())


def test_no_win_is_announced_while_a_ruling_is_open():
    game = play(begin(CALL, target=1), RENEGE)
    assert (game.over, game.winner, game.then(DISMISS).winner) == (False, None, Team.NS)


def test_of_two_reneges_the_earlier_is_raised_but_the_table_may_rule_otherwise():
    game = play(begin(CALL), BOTH)
    assert [each[:2] for each in found(game)] == [(W, 1), (S, 2)]
    assert game.then(ev.Ruling(S, 2, upheld=True), 1).then(UPHOLD, 1).score == Score(2, 0)
    game = game.then(DISMISS, 1)
    assert game.hands[0].accusation.seat is S
    assert game.then(ev.Ruling(S, 2, upheld=True), 1).score == Score(0, 2)


@pytest.mark.parametrize(("alone", "costs", "points"), [(True, 2, 2), (True, 4, 4), (False, 4, 2)])
def test_what_a_renege_costs_in_a_lone_hand(alone, costs, points):
    assert begin(ev.Call(N, HEARTS, alone), ev.Spotted(E), lone_renege=costs).score == Score(points, 0)


@pytest.mark.parametrize(("before", "stops", "after"), [(5, False, 3), (1, False, -1), (1, True, 0)])
def test_a_penalty_taken_from_the_guilty_counts_in_full_unless_scores_stop_at_zero(before, stops, after):
    game = begin(ev.SetScore(Score(4, before)), CALL, ev.Spotted(E), renege_deducts=True, stops_at_zero=stops)
    assert game.score == Score(4, after)


def test_a_renege_is_raised_at_the_end_at_once_or_never():
    proven = RENEGE[:38]
    assert play(begin(CALL), proven).hand.accusation is None
    assert play(begin(CALL, referee=Accuse.AT_ONCE), proven).hand.accusation.seat is W
    assert play(begin(CALL, referee=Accuse.NEVER), RENEGE).undecided == ()


def test_cards_played_after_an_upheld_renege_are_still_recorded():
    game = play(begin(CALL, referee=Accuse.AT_ONCE), RENEGE[:38]).then(UPHOLD)
    game = game.then(ev.Played(4, N, Card.parse("AH")), 1)
    assert (len(game.hands[0].tricks), game.score) == (4, Score(2, 0))


def test_a_claim_does_not_lift_a_penalty_but_a_result_does():
    for game in (begin(CALL, ev.Spotted(W)), play(begin(CALL), RENEGE).then(UPHOLD, 1)):
        assert game.then(ev.Claim(Team.EW), 1).score == Score(2, 0)
        overruled = game.then(ev.Result(Outcome.EUCHRED), 1)
        assert (overruled.score, overruled.undecided) == (Score(0, 2), ())


def test_the_camera_accuses_only_where_no_likely_story_clears_the_player():
    assert found(begin(CALL).then(watched(RENEGE), tapped=False)) == []
    assert found(begin(CALL).then(watched(RENEGE, proven=((1, W),)), tapped=False)) == [(W, 1, "9D")]


# Shown hands

WEST = ev.Show(W, cards("9D TS QC TD QD"))


def test_with_a_hand_shown_a_renege_is_caught_while_it_can_be_taken_back():
    game = play(begin(CALL, WEST), "AC 9C 9D")
    assert (game.hand.slip.seat, game.hand.accusation) == (W, None)
    assert "was holding the queen of clubs" in game.hand.slip.explain("Di")
    assert found(game.then(ev.Played(1, W, Card.parse("QC")))) == []


def test_a_thrown_in_hand_is_checked_against_the_cards_shown():
    game = play(begin(CALL, WEST), "AC 9C 9D TC").then(ev.Claim(Team.NS))
    assert game.hands[0].accusation.seat is W


@pytest.mark.parametrize("played", ["AC 9C KD", "AC QC 9D"])
def test_a_shown_hand_that_does_not_fit_the_play_proves_nothing(played):
    assert found(play(begin(CALL, WEST), played)) == []


def test_the_dealer_may_discard_the_upcard():
    game = begin(ev.Upcard(Card.parse("9H")), CALL, ev.Show(N, cards("9C TC JC QC KC")))
    assert found(play(game, "AH KH QH 9C")) == []


def test_a_dealer_who_showed_before_discarding_may_have_discarded_one_card_but_not_two():
    def north_shows(text):
        return begin(ev.Upcard(Card.parse("9H")), CALL, ev.Show(N, cards(text)))

    assert found(play(north_shows("9C 9S TS JS QS"), "AC KC QC 9S")) == []
    assert found(play(north_shows("9C TC 9S JS QS"), "AC KC QC 9S")) == [(N, 1, "9S")]
    assert found(play(north_shows("TH 9S TS JS QS"), "AH KH QH 9S")) == [(N, 1, "9S")]


def test_the_dealers_hand_is_given_as_held_after_the_discard():
    game = begin(ev.Upcard(Card.parse("KH")), CALL, ev.Show(N, cards("TC JH JD AH AD")))
    assert set(play(game, CLEAN).hands[0].dealt[N]) == set(cards("TC JH JD AH KH"))


# Properties


def deal(seed):
    rng = random.Random(seed)
    game = say(Game(), ev.Start(random_rules(rng)), ev.Deal(rng.choice((N, E, S, W))))
    return rng, *random_deal(game, rng, show=0.5)


def test_legal_play_is_never_accused_at_any_point_or_with_any_card_unseen():
    for seed in range(200):
        rng, game, held = deal(seed)
        game = play_out(game, held, lambda legal, _, rng=rng: rng.choice(legal))
        partway = Game.of(game.entries[: rng.randrange(len(game.entries))])
        assert found(game) == found(partway) == [], seed
        for slot in rng.sample(list(game.said(1).cards), 3):
            game = game.then(ev.Played(*slot, None), 1)
            assert found(game) == [], seed


def test_every_planted_renege_is_found_and_no_other():
    total = 0
    for seed in range(200):
        rng, game, held = deal(seed)
        planted = []

        def carelessly(legal, every, rng=rng, planted=planted):
            card = rng.choice(every if rng.random() < 0.25 else legal)
            planted += [str(card)] * (card not in legal)
            return card

        assert [card for *_, card in found(play_out(game, held, carelessly))] == planted, seed
        total += len(planted)
    assert total > 150
