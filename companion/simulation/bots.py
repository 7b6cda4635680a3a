"""Four middling players: they deal, bid and play a hand, with no thought of where the cards land."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card, Rank, Suit, Trump, pack
from companion.euchre.position import TRICKS, Position, Trick
from companion.euchre.rules import Defence, Rules
from companion.euchre.seats import Seat

_ENOUGH, _ENOUGH_ALONE = 2.3, 3.2  # tricks that a hand should be worth
_WHIM = 0.15  # of cards are played at random

_Hands = dict[Seat, list[Card]]


@dataclass(frozen=True)
class Plan:
    upcard: Card
    call: ev.Call
    challenger: Seat | None
    held: dict[Seat, tuple[Card, ...]]
    """After the dealer's discard, and before anyone goes under or takes their partner's best."""
    tricks: tuple[Trick, ...]
    winners: tuple[Seat, ...]

    @property
    def ordered_up(self) -> bool:
        return self.upcard == BENNY or self.upcard.suit is self.call.trump


def plan_hand(rng: Random, dealer: Seat, rules: Rules, *, alone: bool = False, renege: bool = False) -> Plan:
    """Deals again until the cards suit what is asked for."""
    while True:
        *cards, upcard = rng.sample(rules.pack, len(rules.pack))
        held = {seat: cards[n * TRICKS :][:TRICKS] for n, seat in enumerate(Seat)}
        if upcard == BENNY:  # The dealer names trump before looking.
            call: ev.Call | None = ev.Call(dealer, rng.choice(list(Suit)), alone)
        else:
            call = _bid(held, upcard, dealer, rules, alone)
        if not call:
            continue
        if upcard == BENNY or call.trump is upcard.suit:
            if rules.canadian_loner and call.maker is dealer.partner and not alone:
                continue
            held[dealer] = _ranked([*held[dealer], upcard], call.trump)[1:]
        challenger = None
        if alone and rules.challenge is not Defence.OFF and rng.random() < 0.2:
            challenger = max(call.maker.team.other.seats, key=lambda seat: _strength(held[seat], call.trump))
        dealt = {seat: tuple(cards) for seat, cards in held.items()}
        _exchange(held, cards[len(Seat) * TRICKS :], call, rules)
        position = Position.opening(rules, dealer, call.trump, call.maker if alone else None, challenger)
        cheat = renege
        while seat := position.turn:
            cards = position.legal(held[seat])
            if cheat and len(cards) < len(held[seat]) and rng.random() < 0.15:
                cards, cheat = [card for card in held[seat] if card not in cards], False
            held[seat].remove(card := choose(rng, position, cards, call))
            position = position.play(card)
        if not cheat:
            winners = tuple(trick.taker for trick in position.tricks if trick.taker)
            return Plan(upcard, call, challenger, dealt, position.tricks, winners)


def choose(rng: Random, position: Position, cards: Sequence[Card], call: ev.Call) -> Card:
    """Makers lead trump and defenders their best plain card. Others win cheaply, or throw their least."""
    trump, seat = call.trump, position.waiting[0]
    if rng.random() < _WHIM:
        return rng.choice(cards)
    cards = _ranked(cards, trump)
    if not position.laid:
        plain = [card for card in cards if card.suit_under(trump) is not trump]
        return (cards if seat.team is call.maker.team else plain or cards)[-1]
    if position.winning is seat.partner:
        return cards[0]
    return next((card for card in cards if position.lay(seat, card).winning is seat), cards[0])


def _bid(held: _Hands, upcard: Card, dealer: Seat, rules: Rules, alone: bool) -> ev.Call | None:
    for ordering in (True, False):
        for seat in dealer.left.clockwise():
            for trump in (each for each in rules.trumps if (each is upcard.suit) == ordering):
                cards = [*held[seat], upcard] if seat is dealer and ordering else held[seat]
                if _strength(cards, trump) >= (_ENOUGH_ALONE if alone else _ENOUGH):
                    return ev.Call(seat, trump, alone)
    return None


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


def _strength(cards: Sequence[Card], trump: Trump) -> float:
    aces = sum(card.rank is Rank.ACE for card in cards)
    if trump is NO_TRUMP:
        return aces + 0.4 * sum(card.rank is Rank.KING for card in cards) + (BENNY in cards)
    trumps = [card for card in cards if card.suit_under(trump) is trump]
    return 0.55 * len(trumps) + 0.4 * sum(card.rank in (Rank.JACK, None) for card in trumps) + 0.35 * aces


def _ranked(cards: Sequence[Card], trump: Trump) -> list[Card]:
    return sorted(cards, key=lambda card: card.power(trump, card.suit))
