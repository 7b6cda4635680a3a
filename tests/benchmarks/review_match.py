"""A team that follows the review's advice plays other bots, with OpenSpiel as the referee.

Each deal is played twice, with the teams changing sides. The rules are stick the dealer, with no challenge.
"""

import argparse
import math
import statistics
from dataclasses import replace
from random import Random

import pyspiel

from companion.euchre import events as ev
from companion.euchre.contract import Contract
from companion.euchre.rules import preset
from companion.euchre.seats import Team
from companion.review import bidding, habits
from companion.review.advice import advise_call, advise_card, choices
from companion.review.solver import Solver
from companion.review.view import SeatView
from companion.simulation import bots
from tests.benchmarks.oracle import ALONE, CARDS, FIRST_SUIT, PASS, SEATS, SUITS, WITH_PARTNER

RULES = preset("stick")
HOPELESS = 0.002
"""A hand that ordinary players call on less often is passed without advice, to save time."""


def discard(cards, upcard):
    """OpenSpiel's dealer may not discard the upcard."""
    gone = habits.discard([*cards, upcard], upcard.suit)
    return habits.discard(cards, upcard.suit) if gone == upcard else gone


def eagerness(contract, cards):
    table = bidding.Bidding(RULES, contract.dealer, contract.upcard)
    return table.challenges(contract.maker, cards, contract.trump)


class Advised:
    """Calls its best-looking suit if that is expected to score, and plays the card that scores most."""

    def __init__(self, samples):
        self.samples, self.solver, self.alone = samples, Solver(), False

    def call(self, _, contracts, cards, may_pass):
        contract = max(contracts, key=lambda each: eagerness(each, cards))
        if may_pass and eagerness(contract, cards) < HOPELESS:
            return PASS
        advice = advise_call(contract, frozenset(cards), self.solver, samples=self.samples)
        self.alone = advice.alone.expected > advice.with_partner.expected
        if may_pass and advice.odds(alone=self.alone).expected <= 0:
            return PASS
        return FIRST_SUIT + SUITS.index(contract.call.trump)

    def discard(self, _, cards, upcard):
        return CARDS.index(discard(cards, upcard))

    def go_alone(self, *_):
        return ALONE if self.alone else WITH_PARTNER

    def play(self, _, view):
        cards = list(dict.fromkeys(choices(view).values()))
        if len(cards) > 1:
            advice = advise_card(view, self.solver, samples=self.samples)
            cards = [card for card in cards if advice.expected(card) == advice.expected(advice.best)]
        return CARDS.index(habits.obvious(view.position, cards, view.contract.makers))


class Simulator:
    def __init__(self, seed):
        self.rng = Random(seed)

    def call(self, _, contracts, cards, may_pass):
        self.contract = max(contracts, key=lambda each: eagerness(each, cards))
        weak = self.rng.random() > eagerness(self.contract, cards)
        return PASS if weak and may_pass else FIRST_SUIT + SUITS.index(self.contract.trump)

    def discard(self, _, cards, upcard):
        return CARDS.index(discard(cards, upcard))

    def go_alone(self, _, cards, trump):
        table = bidding.Bidding(RULES, self.contract.dealer, self.contract.upcard)
        return (
            ALONE if self.rng.random() < table.goes_alone(self.contract.maker, cards, trump) else WITH_PARTNER
        )

    def play(self, _, view):
        legal = view.position.legal(sorted(view.held))
        return CARDS.index(bots.choose(self.rng, view.position, legal, view.contract))


class Searcher:
    """OpenSpiel's information set Monte Carlo tree search, with random rollouts."""

    def __init__(self, seed, simulations):
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        self.bot = pyspiel.ISMCTSBot(seed, rollouts, 2.0, simulations, -1, most_visited)

    def step(self, state, *_):
        return self.bot.step(state)

    call = discard = go_alone = play = step


def play_hand(seed, players, bidders):
    """North and South's points, less East and West's."""
    rng, state, dealt = Random(seed), pyspiel.load_game("euchre").new_initial_state(), []
    while state.is_chance_node():
        dealt.append(rng.choice(state.legal_actions()))
        state.apply_action(dealt[-1])
    dealer, upcard = SEATS[dealt[0]], CARDS[dealt[21]]
    held = {
        seat: [CARDS[each] for each in dealt[1 + n : 21 : 4]] for n, seat in enumerate(dealer.clockwise())
    }

    def act(action):
        assert action in state.legal_actions()
        state.apply_action(action)
        return action

    action = PASS
    while action == PASS:
        seat, legal = SEATS[state.current_player()], state.legal_actions()
        contracts = {
            each: Contract(RULES, dealer, upcard, ev.Call(seat, SUITS[each - FIRST_SUIT]))
            for each in legal
            if each != PASS
        }
        cards = held[seat]
        if seat is dealer and len(contracts) == 1:
            cards = [card for card in (*cards, upcard) if card != discard(cards, upcard)]
        action = act(bidders[seat.team].call(state, list(contracts.values()), cards, PASS in legal))
    contract = contracts[action]
    if contract.ordered_up:
        gone = CARDS[act(bidders[dealer.team].discard(state, held[dealer], upcard))]
        held[dealer] = [card for card in (*held[dealer], upcard) if card != gone]
    alone = act(bidders[seat.team].go_alone(state, held[seat], contract.call.trump)) == ALONE
    contract = replace(contract, call=replace(contract.call, alone=alone))
    position = contract.opening
    while seat := position.turn:
        card = CARDS[
            act(players[seat.team].play(state, SeatView(contract, position, seat, frozenset(held[seat]))))
        ]
        held[seat].remove(card)
        position = position.play(card)
    ns, ew = (max(0, each) for each in state.returns()[:2])
    return ns - ew


def margin(seed, ours, theirs, *, cards_only=False):
    """Our points a hand on one deal, less theirs."""
    sides = [{team: ours, team.other: theirs} for team in Team]
    ns, ew = (
        play_hand(seed, each, dict.fromkeys(Team, Simulator(seed)) if cards_only else each) for each in sides
    )
    return (ns - ew) / 2


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("against", choices=["simulator", "ismcts"])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first deal's seed")
    parser.add_argument("--samples", type=int, default=24, help="deals sampled for each piece of advice")
    parser.add_argument("--simulations", type=int, default=500, help="for each choice that ISMCTS makes")
    parser.add_argument("--cards-only", action="store_true", help="the simulator's bots bid for both teams")
    args = parser.parse_args()
    advised, margins = Advised(args.samples), []
    for seed in range(args.first, args.first + args.deals):
        other = Simulator(seed) if args.against == "simulator" else Searcher(seed, args.simulations)
        margins.append(margin(seed, advised, other, cards_only=args.cards_only))
        if len(margins) % 100 == 0 or len(margins) == args.deals:
            error = statistics.stdev(margins) / math.sqrt(len(margins))
            print(
                f"{len(margins)} deals: {statistics.fmean(margins):+.3f} ± {error:.3f} points a hand",
                flush=True,
            )
