"""Four middling players: they deal, bid and play a hand, with no thought of where the cards land."""

from dataclasses import dataclass
from random import Random

from companion.euchre import events as ev
from companion.euchre.cards import DECK, Card, Rank, Suit
from companion.euchre.rules import Defence, Rules
from companion.euchre.seats import Seat
from companion.euchre.tricks import TRICKS, Play, Trick, first_leader, in_turn, legal_cards, sitting_out

_ENOUGH, _ENOUGH_ALONE = 2.3, 3.2  # tricks that a hand should be worth
_WHIM = 0.15  # of cards are played at random


@dataclass(frozen=True)
class Plan:
    upcard: Card
    call: ev.Call
    challenger: Seat | None
    held: dict[Seat, tuple[Card, ...]]
    """After the dealer's discard."""
    tricks: tuple[Trick, ...]
    winners: tuple[Seat, ...]


def plan_hand(rng: Random, dealer: Seat, rules: Rules, *, alone: bool = False, renege: bool = False) -> Plan:
    """Deals again until the cards suit what is asked for."""
    while True:
        deck = rng.sample(DECK, len(DECK))
        held = {seat: deck[n * TRICKS :][:TRICKS] for n, seat in enumerate(Seat)}
        upcard = deck[-1]
        if not (call := _bid(held, upcard, dealer, alone)):
            continue
        if call.trump is upcard.suit:
            if rules.canadian_loner and call.maker is dealer.partner and not alone:
                continue
            held[dealer] = sorted([*held[dealer], upcard], key=lambda card: _worth(card, call.trump))[1:]
        challenger = None
        if alone and rules.challenge is not Defence.OFF and rng.random() < 0.2:
            challenger = max(call.maker.team.other.seats, key=lambda seat: _strength(held[seat], call.trump))
        loner = call.maker if alone else None
        out = sitting_out(loner, challenger, rules)
        dealt = {seat: tuple(cards) for seat, cards in held.items()}
        leader, tricks, winners, cheat = first_leader(dealer, loner, out, rules), [], [], renege
        for _ in range(TRICKS):
            plays: list[Play] = []
            for seat in in_turn(leader, out):
                cards = legal_cards(held[seat], plays[0].card if plays else None, call.trump)
                if cheat and len(cards) < len(held[seat]) and rng.random() < 0.15:
                    cards, cheat = [card for card in held[seat] if card not in cards], False
                held[seat].remove(card := _choose(rng, cards, seat, plays, call))
                plays.append(Play(seat, card))
            tricks.append(Trick(tuple(plays)))
            winners.append(leader := tricks[-1].winner(call.trump) or leader)
        if not cheat:
            return Plan(upcard, call, challenger, dealt, tuple(tricks), tuple(winners))


def _bid(held: dict[Seat, list[Card]], upcard: Card, dealer: Seat, alone: bool) -> ev.Call | None:
    for suits in ([upcard.suit], [suit for suit in Suit if suit is not upcard.suit]):
        for seat in dealer.left.clockwise():
            for suit in suits:
                cards = [*held[seat], upcard] if seat is dealer and suit is upcard.suit else held[seat]
                if _strength(cards, suit) >= (_ENOUGH_ALONE if alone else _ENOUGH):
                    return ev.Call(seat, suit, alone)
    return None


def _strength(cards: list[Card], trump: Suit) -> float:
    trumps = [card for card in cards if card.suit_under(trump) is trump]
    bowers = sum(card.rank is Rank.JACK for card in trumps)
    return 0.55 * len(trumps) + 0.4 * bowers + 0.35 * sum(card.rank is Rank.ACE for card in cards)


def _worth(card: Card, trump: Suit) -> int:
    return card.power(trump, card.suit)


def _choose(rng: Random, cards: list[Card], seat: Seat, plays: list[Play], call: ev.Call) -> Card:
    """Makers lead trump and defenders their best plain card. Others win cheaply, or throw their least."""
    trump = call.trump
    if rng.random() < _WHIM:
        return rng.choice(cards)
    cards = sorted(cards, key=lambda card: _worth(card, trump))
    if not plays:
        plain = [card for card in cards if card.suit_under(trump) is not trump]
        return (cards if seat.team is call.maker.team else plain or cards)[-1]
    if Trick(tuple(plays)).winner(trump) is seat.partner:
        return cards[0]
    return next((card for card in cards if Trick((*plays, Play(seat, card))).winner(trump) is seat), cards[0])
