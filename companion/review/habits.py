"""How ordinary players discard and play."""

from collections.abc import Collection, Mapping
from functools import cache

from companion.euchre.cards import LARGEST_PACK, Card, Rank, Trump
from companion.euchre.position import Position
from companion.euchre.seats import Seats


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


def obvious(position: Position, held: Collection[Card], makers: Seats) -> Card:
    """A maker leads a bower, and others their best plain card. The rest win cheaply, or play low."""
    seat, trump = position.waiting[0], position.trump
    assert trump
    cards = sorted(position.legal(held), key=lambda card: (card.power(trump, card.suit), str(card)))
    if position.laid:
        wins = (card for card in cards if position.lay(seat, card).winning is seat)
        ours = position.winning and (position.winning in makers) == (seat in makers)
        return cards[0] if ours else next(wins, cards[0])
    plain = [card for card in cards if card.suit_under(trump) is not trump]
    draws_trump = seat in makers and cards[-1].rank in (Rank.JACK, None)
    return (cards if draws_trump else plain or cards)[-1]
