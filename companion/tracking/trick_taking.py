"""How a story goes on when a trick is whole: how likely its cards are, and who takes it."""

import functools
import math
from collections.abc import Iterable, Iterator

from companion.euchre.cards import DECK, Card, Suit
from companion.euchre.referee import Renege, find_reneges
from companion.euchre.seats import Seat
from companion.euchre.tricks import TRICKS, Play, Trick
from companion.tracking import costs
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts
from companion.tracking.story import Story


def gathered(story: Story, facts: Facts) -> Iterable[Story]:
    """The story once its unfinished trick, if it has one, is swept with the rest of its cards unseen."""
    return close(story.plus(story.owed), facts) if story.laid else (story,)


def close(story: Story, facts: Facts, last: Clue | None = None, limit: float = math.inf) -> Iterator[Story]:
    """The story with its trick taken, under each trump and by each seat that can be."""
    number, laid = len(story.tricks) + 1, dict(story.laid)
    cards = tuple(Play(seat, laid.get(seat) or facts.cards.get((number, seat))) for seat in story.order)
    for trump, cost in [(story.trump, 0.0)] if story.trump else facts.trumps:
        cost += _fit(cards, trump, story, facts)
        suits = [(seat, card.suit_under(trump)) for seat, card in cards if card]
        led = cards[0].card.suit_under(trump) if cards[0].card else None
        voids = story.voids.union((seat, led) for seat, suit in suits if led and suit is not led)
        reneges = story.reneges
        if facts.shown or not story.voids.isdisjoint(suits):
            reneges = find_reneges((*story.tricks, Trick(cards)), trump, facts.shown)
            cost += costs.RENEGE * (_lapses(reneges) - _lapses(story.reneges))
        if story.cost + cost > limit:
            continue
        for taker, unlikely in _takers(cards, trump, story):
            sweep = min(last.went[taker], last.went[taker.partner] + 0.7) if last else 0.0
            yield story._replace(
                cost=story.cost + cost + unlikely + costs.SWEEP_WEIGHT * sweep,
                trump=trump,
                tricks=(*story.tricks, Trick(cards, taker)),
                leader=None,
                laid=(),
                prepaid=0.0,
                blind=False,
                voids=voids,
                reneges=reneges,
            )


def _fit(cards: tuple[Play, ...], trump: Suit, story: Story, facts: Facts) -> float:
    """The cost of these cards under this trump. Following suit is likely here, never required."""
    ordered_up = story.upcard is not None and story.upcard.suit is trump
    cost = costs.ORDERED_UP * (ordered_up and not story.trump)
    led = cards[0].card.suit_under(trump) if cards[0].card else None
    for seat, card in cards:
        if card:
            suit = card.suit_under(trump)
            if suit is led and seat is not story.leader:
                cost += costs.FOLLOWS * math.log(TRICKS - len(story.tricks))
            if facts.call and seat is facts.call.maker:
                cost += costs.MAKERS_TRUMP if suit is trump else costs.MAKERS_PLAIN
            if card == story.upcard and not ordered_up:
                cost += costs.NOT_THEIRS
    return cost


def _lapses(reneges: tuple[Renege, ...]) -> int:
    """Someone who has overlooked a card overlooks it each time that its suit is led."""
    return len({(renege.seat, renege.suit) for renege in reneges})


def _takers(cards: tuple[Play, ...], trump: Suit, story: Story) -> list[tuple[Seat, float]]:
    """Who can have won, with the cost of each. An unseen card is one of those not seen elsewhere."""
    if winner := Trick(cards).winner(trump):
        return [(winner, 0.0)]
    unseen = [seat for seat, card in cards if not card]
    seen = tuple(play for play in cards if play.card)
    if len(unseen) > 1 or story.blind:
        best = Trick(seen).winner(trump) if cards[0].card else None
        seats = [*unseen, best] if best else [seat for seat, _ in cards]
        return [(seat, math.log(len(seats))) for seat in seats]
    wins: dict[Seat, int] = {}
    for card, suit, taker, weight in _guesses(cards, trump):
        if card not in story.used:
            wins[taker] = wins.get(taker, 0) + (1 if (unseen[0], suit) in story.voids else weight)
    total = sum(wins.values())
    return [(taker, math.log(total / weight)) for taker, weight in wins.items()]


@functools.lru_cache(maxsize=256)
def _guesses(cards: tuple[Play, ...], trump: Suit) -> list[tuple[Card, Suit, Seat, int]]:
    """Each card that a trick's one unseen play may be: its suit, who then wins, and how likely it is."""
    lead, guesses = cards[0].card, []
    for card in DECK:
        suit = card.suit_under(trump)
        if taker := Trick(tuple(Play(seat, played or card) for seat, played in cards)).winner(trump):
            guesses.append((card, suit, taker, 100 if lead and suit is lead.suit_under(trump) else 30))
    return guesses
