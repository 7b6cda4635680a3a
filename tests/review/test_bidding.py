"""The one model of bidding, and the solver's view of a claim."""

from random import Random
from statistics import fmean

import pytest

from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Rules
from companion.euchre.seating import USUALLY_EMPTY
from companion.euchre.seats import Seat
from companion.review import bidding
from companion.review.claims import are_sure_winners, tricks_of_the_rest
from companion.review.solver import Solver
from companion.simulation.bots import plan_hand
from tests.benchmarks.fit_bidding import real_hands
from tests.review.deals import HOUSE_RULES, cards, game_of, random_game, reviewed

N, E, S, W = Seat


def test_the_seat_with_the_bowers_is_taken_for_the_maker():
    held = {N: "9C TC 9S TS 9D", E: "JH JD AH AS KS", S: "QC KC QS TD QD", W: "AC JC JS KD 9H"}
    held = {seat: cards(each) for seat, each in held.items()}
    chances = bidding.makers(Rules(), N, Card.parse("AD"), Suit.HEARTS, held)
    assert (next(iter(chances)), chances[E] > 0.9, sum(chances.values())) == (E, True, pytest.approx(1))


@pytest.mark.parametrize("rules", [*HOUSE_RULES.values(), *(Rules(empty=USUALLY_EMPTY[n]) for n in (2, 3))])
def test_the_bots_make_only_calls_that_the_rules_allow(rules):
    rng = Random(0)
    for _ in range(20):
        contract = plan_hand(rng, N, rules, alone=rng.random() < 0.2).contract
        assert (contract.maker in rules.seating.seats, contract.trump in rules.trumps) == (True, True)
        assert contract.call.alone or not contract.must_go_alone
        assert rules.seating.partnered or not contract.call.alone


@pytest.mark.corpus
def test_the_model_finds_the_making_team_in_most_hands_that_people_played(corpus):
    def is_found(contract, held):
        chances = bidding.makers(contract.rules, contract.dealer, contract.upcard, contract.trump, held)
        return sum(chances[seat] for seat in contract.makers) > 0.5

    assert fmean(is_found(*hand) for hand in real_hands(corpus)) > 0.8


def _after_two_tricks():
    """East made hearts, and has drawn two rounds of trump. The ace and the nine are still out."""
    return game_of("N", "9C", "E H", "E:JH S:TH W:9S N:QH", "E:JD S:KH W:TS N:9D").hand


@pytest.mark.parametrize(
    ("laid", "sure"),
    [("AH AS KS", True), ("AH 9H AD", True), ("9H AS KS", False), ("AH AS QS", False), ("AH AS", False)],
)
def test_cards_laid_down_are_sure_winners_only_if_nothing_out_can_beat_them(laid, sure):
    hand = _after_two_tricks()
    assert are_sure_winners(hand.contract, hand.position, E, cards(laid)) is sure


def test_the_solver_gives_the_likeliest_end_of_a_claim_first():
    hand = _after_two_tricks()
    good, poor = (
        tricks_of_the_rest(hand.contract, hand.position, E, cards(c)) for c in ("AH AS KS", "TC TD JS")
    )
    assert (good, next(iter(poor)) < 3, sum(poor.values())) == ({3: 1}, True, pytest.approx(1))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_sure_winners_do_take_the_rest_of_the_real_deal(players):
    rng, solver, sure = Random(1), Solver(), 0
    for _ in range(40):
        review = reviewed(random_game(rng, Rules(empty=USUALLY_EMPTY[players]), lone=False))
        for position, held in review.evidence.line.moments[:-1:players]:
            for seat in position.seats:
                if are_sure_winners(review.contract, position, seat, held[seat]):
                    side, sure = review.contract.allies(seat), sure + 1
                    assert solver.tricks(position, held, side) - position.taken(side) == len(held[seat])
    assert sure > 10
