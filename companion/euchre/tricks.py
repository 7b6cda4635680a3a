"""Tricks: who plays, who may play what, and who wins."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.euchre.cards import Card, Rank, Suit
from companion.euchre.rules import Defence, Rules
from companion.euchre.seats import Seat

TRICKS = 5


class Play(NamedTuple):
    seat: Seat
    card: Card | None
    """None if it was not seen."""


@dataclass(frozen=True)
class Trick:
    plays: tuple[Play, ...]
    """The lead first."""
    taker: Seat | None = None
    """Who was seen to take it. It counts only where the cards cannot say."""

    def card_of(self, seat: Seat) -> Card | None:
        return next((play.card for play in self.plays if play.seat is seat), None)

    def winner(self, trump: Suit | None) -> Seat | None:
        """Who wins the cards played so far, if that is known."""
        cards = {card: seat for seat, card in self.plays if card}
        if trump is None or not cards:
            return self.taker
        if len(cards) < len(self.plays):
            return cards.get(Card(Rank.JACK, trump), self.taker)
        led = next(iter(cards)).suit_under(trump)
        return cards[max(cards, key=lambda card: card.power(trump, led))]


def legal_cards(held: Iterable[Card], lead: Card | None, trump: Suit) -> list[Card]:
    """The cards of the led suit if there are any, else all."""
    cards = list(held)
    following = [card for card in cards if lead and card.suit_under(trump) is lead.suit_under(trump)]
    return following or cards


def sitting_out(loner: Seat | None, challenger: Seat | None, rules: Rules) -> frozenset[Seat]:
    lone = [loner, challenger if rules.challenge is Defence.ALONE else None]
    return frozenset(seat.partner for seat in lone if seat)


def in_turn(first: Seat, out: frozenset[Seat]) -> tuple[Seat, ...]:
    """Those who play, clockwise from `first`."""
    return tuple(seat for seat in first.clockwise() if seat not in out)


def first_leader(dealer: Seat, loner: Seat | None, out: frozenset[Seat], rules: Rules) -> Seat:
    return in_turn((loner if loner and rules.lead_left_of_loner else dealer).left, out)[0]
