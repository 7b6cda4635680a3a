"""Middling players: they deal, bid and play a hand, with no thought of where the cards land."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from companion.euchre import events as ev
from companion.euchre.cards import Card, Rank, Trump, pack
from companion.euchre.contract import Contract
from companion.euchre.position import TRICKS, Position, Trick
from companion.euchre.rules import Defence, Rules
from companion.euchre.seats import Seat
from companion.review.bidding import Bidding
from companion.review.habits import obvious

_WHIM = 0.15
"""The share of cards that are played at random."""
_CHALLENGED = 0.2
"""The share of loners that are challenged, which is more than the cards warrant, so that tests meet it."""

_Hands = dict[Seat, list[Card]]


@dataclass(frozen=True)
class PlannedHand:
    upcard: Card
    contract: Contract
    held: dict[Seat, tuple[Card, ...]]
    """After the dealer's discard, and before anyone goes under or takes their partner's best."""
    tricks: tuple[Trick, ...]
    winners: tuple[Seat, ...]

    @property
    def call(self) -> ev.Call:
        return self.contract.call


def plan_hand(
    rng: Random, dealer: Seat, rules: Rules, *, alone: bool = False, renege: bool = False
) -> PlannedHand:
    """Deals again until the cards suit what is asked for. Nobody goes `alone` without a partner."""
    seats, alone = rules.seating.seats, alone and rules.seating.partnered
    while True:
        *cards, upcard = rng.sample(rules.pack, len(rules.pack))
        held = {seat: cards[n * TRICKS :][:TRICKS] for n, seat in enumerate(seats)}
        bidding = Bidding(rules, dealer, upcard)
        if not (call := bidding.bid(rng, held)) or call.alone != alone:
            continue
        held[dealer] = list(bidding.kept(dealer, held[dealer], call.trump))
        contract = Contract(rules, dealer, upcard, call)
        if alone and rules.challenge is not Defence.OFF and rng.random() < _CHALLENGED:
            bold = max(
                contract.defenders, key=lambda seat: bidding.challenges(seat, held[seat], contract.trump)
            )
            contract = replace(contract, challenger=bold)
        dealt = {seat: tuple(cards) for seat, cards in held.items()}
        _exchange(held, cards[len(seats) * TRICKS :], call, rules)
        position, cheat = contract.opening, renege
        while seat := position.turn:
            cards = position.legal(held[seat])
            if cheat and len(cards) < len(held[seat]) and rng.random() < 0.15:
                cards, cheat = [card for card in held[seat] if card not in cards], False
            held[seat].remove(card := choose(rng, position, cards, contract))
            position = position.play(card)
        if not cheat:
            winners = tuple(trick.taker for trick in position.tricks if trick.taker)
            return PlannedHand(upcard, contract, dealt, position.tricks, winners)


def choose(rng: Random, position: Position, cards: Sequence[Card], contract: Contract) -> Card:
    return rng.choice(cards) if rng.random() < _WHIM else obvious(position, cards, contract.makers)


def _exchange(held: _Hands, kitty: list[Card], call: ev.Call, rules: Rules) -> None:
    """The first hand with three low cards goes under, and a loner takes the partner's best."""
    for cards in held.values() if rules.go_under else ():
        low = [card for card in cards if card not in pack(Rank.JACK, benny=True)][:3]
        if len(low) == 3:
            cards[:] = [*(card for card in cards if card not in low), *kitty[:3]]
            break
    if rules.partners_best and call.alone:
        best = _ranked(held[call.maker.partner], call.trump)[-1]
        held[call.maker] = _ranked([*held[call.maker], best], call.trump)[1:]


def _ranked(cards: Sequence[Card], trump: Trump) -> list[Card]:
    return sorted(cards, key=lambda card: card.power(trump, card.suit))
