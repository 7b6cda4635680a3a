"""How ordinary players bid, discard and play. The numbers are judgement, and fitted to nothing."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from companion.euchre.cards import BENNY, LARGEST_PACK, NO_TRUMP, Card, Rank, Trump
from companion.euchre.position import Position
from companion.euchre.seats import Seat, Team
from companion.review.view import Contract

# In tricks that a hand looks good for. Half of all players call with _ENOUGH, and nine in ten with 0.4 more.
_ENOUGH, _ENOUGH_ALONE, _ENOUGH_TO_CHALLENGE, _SPREAD = 2.1, 3.2, 2.0, 0.18
_TRUMPS = {Rank.ACE: 0.7, Rank.KING: 0.6, Rank.QUEEN: 0.5}
_PLAIN = {Rank.ACE: 0.45, Rank.KING: 0.1}
_NO_TRUMP = {Rank.ACE: 0.9, Rank.KING: 0.4, Rank.QUEEN: 0.1}
_UPCARD = 0.4
"""The share of the upcard's worth that the others reckon with, for them or against."""
_LIES_LOW, _KEEPS_PARTNER = 0.15, 0.3
"""The chances of passing a strong hand, and of not going alone on one."""


@cache
def worth(trump: Trump) -> Mapping[Card, float]:
    """The share of a trick that each card looks good for."""

    def of(card: Card) -> float:
        if not card.rank:
            return 1.05
        if card.suit_under(trump) is not trump:
            return (_NO_TRUMP if trump is NO_TRUMP else _PLAIN).get(card.rank, 0)
        if card.rank is Rank.JACK:
            return 1 if card.suit is trump else 0.85
        return _TRUMPS.get(card.rank, 0.45)

    return {card: of(card) for card in LARGEST_PACK}


class Bidding:
    """How well a hand fits what its seat said. The passes are those that must have come before the call."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        upcard, order = contract.upcard, contract.dealer.left.clockwise()
        earlier = order[: order.index(contract.call.maker)]
        self._others = [trump for trump in contract.rules.trumps if not upcard or trump is not upcard.suit]
        self._passed: dict[Seat, list[Trump]] = {seat: [] for seat in Seat}
        if upcard and upcard.suit:
            for seat in earlier if contract.ordered_up else order:
                self._passed[seat].append(upcard.suit)
            for seat in () if contract.ordered_up else earlier:
                self._passed[seat] += self._others

    def chance(self, seat: Seat, cards: Sequence[Card]) -> float:
        """Of all that this seat said, with these five cards: after the discard, if it took the upcard."""
        contract, call = self._contract, self._contract.call
        chance = 1.0
        if seat is call.maker and contract.upcard != BENNY:  # which is called before looking
            strength = self._strength(seat, cards, call.trump)
            if call.alone and not contract.must_go_alone:
                chance = _likely(strength - _ENOUGH_ALONE)
            elif contract.stuck:
                chance = _likely(strength - max(self._strength(seat, cards, each) for each in self._others))
            else:
                chance = _likely(strength - _ENOUGH)
            if not call.alone:
                chance *= 1 - (1 - _KEEPS_PARTNER) * _likely(strength - _ENOUGH_ALONE)
        elif seat is contract.challenger:
            chance = _likely(self._strength(seat, cards, call.trump) - _ENOUGH_TO_CHALLENGE)
        for trump in self._passed[seat]:
            chance *= 1 - (1 - _LIES_LOW) * _likely(self._strength(seat, cards, trump) - _ENOUGH)
        return chance

    def _strength(self, seat: Seat, cards: Sequence[Card], trump: Trump) -> float:
        contract, worths = self._contract, worth(trump)
        strength, upcard = sum(map(worths.__getitem__, cards)), contract.upcard
        if not upcard or upcard.suit is not trump:
            return strength
        if seat is not contract.dealer:
            return strength + worths[upcard] * (_UPCARD if seat.partner is contract.dealer else -_UPCARD)
        return (
            strength
            if contract.ordered_up
            else strength + worths[upcard] - min(map(worths.__getitem__, cards))
        )


def _likely(margin: float) -> float:
    return 1 / (1 + math.exp(-margin / _SPREAD))


def discard(cards: Collection[Card], trump: Trump) -> Card:
    """The lowest card, but sooner one that is alone in its suit, unless it is an ace."""
    suits, keeping = [card.suit for card in cards], _keeping(trump)
    return min(cards, key=lambda card: keeping[card] - 5 * (suits.count(card.suit) == 1))


@cache
def _keeping(trump: Trump) -> Mapping[Card, float]:
    return {
        card: card.power(trump, card.suit) + 6 * (card.rank is Rank.ACE or card.suit_under(trump) is trump)
        for card in LARGEST_PACK
    }


def obvious(position: Position, held: Collection[Card], makers: Team) -> Card:
    """A maker leads a bower, and others their best plain card. The rest win cheaply, or play low."""
    seat, trump = position.waiting[0], position.trump
    assert trump
    cards = sorted(position.legal(held), key=lambda card: (card.power(trump, card.suit), str(card)))
    if position.laid:
        wins = (card for card in cards if position.lay(seat, card).winning is seat)
        return cards[0] if position.winning is seat.partner else next(wins, cards[0])
    plain = [card for card in cards if card.suit_under(trump) is not trump]
    draws_trump = seat.team is makers and cards[-1].rank in (Rank.JACK, None)
    return (cards if draws_trump else plain or cards)[-1]
