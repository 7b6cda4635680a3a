"""How a story goes on when a landing is a play: whose it is, which card, and who then takes the trick."""

import functools
import math
from collections.abc import Iterable, Iterator

from companion.euchre import events as ev
from companion.euchre.cards import DECK, Card, Suit
from companion.euchre.referee import Renege, find_reneges
from companion.euchre.seats import Seat
from companion.euchre.tricks import TRICKS, Play, Trick, first_leader
from companion.tracking import costs
from companion.tracking.clues import Clue
from companion.tracking.story import Facts, Story


def plays(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """Every story in which this landing is played, up to a cost of `limit`."""
    early = facts.begun is None or clue.arrived < facts.begun
    cost = story.cost + costs.BEFORE_CALL * early
    if clue.crowded and isinstance(facts.ending, ev.Claim):
        cost += costs.LAID_DOWN
    unseen = costs.UNSEEN_IN_GAP if clue.after_gap else costs.UNSEEN
    if story.laid:
        yield from _lay(story, cost + clue.joins, clue, facts, limit)
    if cost + clue.leads * bool(story.lineup) + owed(story) * unseen > limit:
        return
    for ready in gathered(story._replace(cost=cost), facts, unseen):
        if len(ready.tricks) < TRICKS:
            for led in _leads(ready, clue, facts, limit):
                yield from _lay(led, led.cost, clue, facts, limit)


def gathered(story: Story, facts: Facts, unseen: float = costs.UNSEEN) -> Iterable[Story]:
    """The story once its unfinished trick, if it has one, is swept with the rest of its cards unseen."""
    return _close(story.plus(owed(story) * unseen), facts) if story.laid else (story,)


def owed(story: Story) -> int:
    """How many seats of the unfinished trick have neither played nor been passed over."""
    if not story.laid:
        return 0
    order = _order(story)
    return len(order) - 1 - max(order.index(play.seat) for play in story.laid)


def _order(story: Story) -> tuple[Seat, ...]:
    assert story.lineup
    assert story.leader
    return story.lineup.turns[story.leader]


def _leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with its next trick begun, by the right seat or by another."""
    if story.lineup:
        due, number = story.tricks[-1].taker, len(story.tricks) + 1
        for seat in story.lineup.turns:
            wrong = seat is not due and not clue.after_gap
            if (cost := story.cost + clue.leads + costs.WRONG_LEAD * wrong) <= limit:
                slips = (*story.out_of_turn, (number, seat)) if wrong else story.out_of_turn
                yield story._replace(cost=cost, leader=seat, out_of_turn=slips)
        return
    # A camera that comes on after the call may have missed any number of tricks.
    midway = clue.after_gap and facts.begun is not None and facts.begun < clue.arrived
    start = story.cost + (0 if story.upcard or midway else costs.NO_UPCARD)
    for lineup, unlikely in facts.lineups:
        if start + unlikely > limit:
            continue
        begun = story._replace(lineup=lineup, gapped=clue.after_gap)
        due = first_leader(story.dealer, lineup.loner, lineup.out, facts.rules)
        for seat in lineup.turns:
            if seat is due:
                yield begun._replace(cost=start + unlikely, leader=seat)
            elif midway:
                yield begun._replace(cost=start + unlikely + costs.UNSEEN_IN_GAP, leader=seat)
            elif ev.Deal in facts.confirmed or (lineup.loner and facts.rules.lead_left_of_loner):
                cost = start + unlikely + costs.WRONG_LEAD
                yield begun._replace(cost=cost, leader=seat, out_of_turn=((1, seat),))
            elif (cost := start + unlikely + costs.WRONG_DEALER) <= limit:
                yield begun._replace(cost=cost, leader=seat, dealer=seat.right, said_dealer=story.dealer)


def _lay(story: Story, cost: float, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as the card of each seat that has yet to play to this trick."""
    order, number = _order(story), len(story.tricks) + 1
    played = [order.index(play.seat) for play in story.laid]
    due = max(played, default=-1) + 1
    for place, seat in enumerate(order):
        if place in played:
            continue
        slips = story.out_of_turn
        if place >= due:
            turn = (place - due) * (costs.UNSEEN_IN_GAP if clue.after_gap else costs.UNSEEN)
        elif clue.crowded:
            turn = costs.JOSTLED - (costs.UNSEEN_IN_GAP if story.gapped else costs.UNSEEN)
        else:
            turn, slips = (
                _ahead(story, played, place),
                (*slips, (number, order[due - 1])),
            )
        if (seated := cost + turn + clue.came[seat]) > limit:
            continue
        for card, reading in _cards(story, clue, facts, number, seat):
            if seated + reading > limit:
                continue
            laid = story._replace(
                cost=seated + reading,
                until=clue.id,
                laid=(*story.laid, Play(seat, card)),
                used=story.used | {card} if card else story.used,
                shaky=_shaky(story, clue, card),
                out_of_turn=slips,
                rushed=story.rushed | {number} if clue.crowded else story.rushed,
            )
            if len(laid.laid) == len(order):
                yield from _close(laid, facts, clue, limit)
            else:
                yield laid


def _shaky(story: Story, clue: Clue, card: Card | None) -> frozenset[Card | None]:
    if clue.withdrawn or (clue.after_gap and story.gapped):
        return story.shaky | {card}
    return story.shaky if card else story.shaky | (story.used & {clue.readings[0][0]})


def _ahead(story: Story, played: list[int], place: int) -> float:
    """The cost of those who played before their turn. A gap in the film is no excuse for that."""
    excused = costs.UNSEEN - costs.UNSEEN_IN_GAP if story.gapped else 0
    return excused + costs.OUT_OF_TURN * sum(each > place for each in played)


def _cards(
    story: Story, clue: Clue, facts: Facts, trick: int, seat: Seat
) -> Iterator[tuple[Card | None, float]]:
    if (trick, seat) in facts.cards:
        card = facts.cards[trick, seat]
        yield card, min(costs.CORRECTED, dict(clue.readings).get(card, math.inf))
        return
    for card, cost in clue.readings:
        if card is None:
            yield card, cost
        elif card not in story.used and card not in facts.cards.values():
            yield card, cost + _ownership(story, facts, seat, card)


def _ownership(story: Story, facts: Facts, seat: Seat, card: Card) -> float:
    holder = next((each for each, holding in facts.shown.items() if card in holding.cards), None)
    if holder is None and card == story.upcard:
        holder = story.dealer
    if holder is None:
        return costs.NOT_THEIRS if seat in facts.shown and not facts.shown[seat].discards else 0.0
    return costs.THEIRS if holder is seat else costs.NOT_THEIRS


def _close(story: Story, facts: Facts, last: Clue | None = None, limit: float = math.inf) -> Iterator[Story]:
    """Judges a whole trick. Following suit is likely here, never required."""
    number, laid = len(story.tricks) + 1, dict(story.laid)
    cards = tuple(Play(seat, laid.get(seat) or facts.cards.get((number, seat))) for seat in _order(story))
    maker = facts.call.maker if facts.call else None
    for trump, cost in [(story.trump, 0.0)] if story.trump else facts.trumps:
        if story.upcard and not story.trump and story.upcard.suit is trump:
            cost += costs.ORDERED_UP
        lead, voids = cards[0].card, story.voids
        led = lead.suit_under(trump) if lead else None
        suspect = bool(facts.shown)
        for seat, card in cards:
            if card:
                suit = card.suit_under(trump)
                suspect = suspect or (seat, suit) in voids
                if suit is led and seat is not story.leader:
                    cost += costs.FOLLOWS
                elif led and suit is not led and (seat, led) not in voids:
                    cost, voids = cost + costs.OFF_SUIT, voids | {(seat, led)}
                if seat is maker:
                    cost += costs.MAKERS_TRUMP * ((suit is trump) - 0.5)
                if card == story.upcard and card.suit is not trump:
                    cost += costs.NOT_THEIRS
        reneges = story.reneges
        if suspect:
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
                voids=voids,
                reneges=reneges,
            )


def _lapses(reneges: tuple[Renege, ...]) -> int:
    """Someone who has overlooked a card overlooks it each time that its suit is led."""
    return len({(renege.seat, renege.suit) for renege in reneges})


def _takers(cards: tuple[Play, ...], trump: Suit, story: Story) -> list[tuple[Seat, float]]:
    """Who can have won, with the cost of each. An unseen card is one of those not seen elsewhere."""
    if winner := Trick(cards).winner(trump):
        return [(winner, 0.0)]
    unseen = [seat for seat, card in cards if not card]
    seen = tuple(play for play in cards if play.card)
    if len(unseen) > 1 or story.gapped:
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
