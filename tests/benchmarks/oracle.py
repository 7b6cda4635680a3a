"""Plays random hands in OpenSpiel and here at once: python -m tests.benchmarks.oracle [HANDS]"""

import random
import sys
from collections import Counter

import pyspiel

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.game import Game
from companion.euchre.rules import Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat

CARDS = [Card.parse(rank + suit) for rank in "9TJQKA" for suit in "CDHS"]
SEATS, SUITS = list(Seat), list(Suit)
PASS, FIRST_SUIT, ALONE, WITH_PARTNER = 24, 25, 29, 30


def compare(seed):
    """Checks each turn, each set of legal cards, each trick's winner and the points. Returns the hand."""
    rng = random.Random(seed)
    stick, defence = rng.random() < 0.5, rng.random() < 0.5
    options = {"stick_the_dealer": stick, "allow_lone_defender": defence}
    state = pyspiel.load_game("euchre", options).new_initial_state()
    dealt = []
    while state.is_chance_node():
        dealt.append(rng.choice(state.legal_actions()))
        state.apply_action(dealt[-1])
    dealer, upcard = SEATS[dealt[0]], CARDS[dealt[21]]
    held = {
        seat: [CARDS[each] for each in dealt[1 + n : 21 : 4]] for n, seat in enumerate(dealer.clockwise())
    }
    rules = Rules(stick_the_dealer=stick, challenge=Defence.ALONE if defence else Defence.OFF)
    game = Game().then(ev.Start(rules)).then(ev.Deal(dealer)).then(ev.Upcard(upcard))

    discarding = False
    while not state.is_terminal():
        seat, legal, hand = SEATS[state.current_player()], state.legal_actions(), game.hand
        action = PASS if PASS in legal and rng.random() < 0.6 else rng.choice(legal)
        if FIRST_SUIT <= action < ALONE:
            game = game.then(ev.Call(seat, SUITS[action - FIRST_SUIT]))
            discarding = game.hand.ordered_up
        elif action == ALONE and seat is hand.call.maker:
            game = game.then(ev.Call(seat, hand.trump, alone=True))
        elif action == ALONE and hand.loner:
            game = game.then(ev.Challenge(seat))
        elif action == ALONE:
            action = WITH_PARTNER  # OpenSpiel lets a defender go alone against a maker who is not
        elif action < PASS and discarding:
            held[dealer] = [card for card in (*held[dealer], upcard) if card != CARDS[action]]
            discarding = False
        elif action < PASS:
            number = len(hand.winners) + 1
            assert hand.turn is seat, seed
            assert set(hand.position.legal(held[seat])) == {CARDS[each] for each in legal}, seed
            held[seat].remove(CARDS[action])
            game = game.then(ev.Played(number, seat, CARDS[action]))
        state.apply_action(action)

    hand = (game if game.hands[0].call else game.then(ev.PassOut())).hands[0]
    winners = [SEATS[trick.winner()] for trick in state.tricks()] if hand.call else []
    assert (hand.over, hand.reneges, list(hand.winners)) == (True, (), winners), seed
    assert hand.points == Score(*(int(max(0, each)) for each in state.returns()[:2])), seed
    return hand


def run(hands):
    """How many hands of each kind agreed."""
    kinds = Counter()
    for hand in map(compare, range(hands)):
        how = "challenged" if hand.challenger else "alone" if hand.loner else "with partner"
        kinds[f"{hand.outcome} {how}" if hand.call else "passed out"] += 1
    return kinds


if __name__ == "__main__":
    agreed = run(int(sys.argv[1]) if sys.argv[1:] else 20_000)
    print(f"{agreed.total():,} hands agree with OpenSpiel: {dict(agreed.most_common())}")
