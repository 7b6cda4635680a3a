"""How a story goes on when a landing is a play: of which trick, whose, and which card."""

import math
from collections.abc import Iterator

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.euchre.tricks import TRICKS, Play, Trick, first_leader
from companion.tracking import costs
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts
from companion.tracking.story import Story
from companion.tracking.trick_taking import close, gathered


def plays(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """Every story in which this landing is played, up to a cost of `limit`."""
    cost = story.cost + costs.BEFORE_CALL * (not facts.begun_by(clue.arrived))
    if clue.crowded and isinstance(facts.ending, ev.Claim):
        cost += costs.LAID_DOWN
    if story.laid:
        yield from _lay(story, cost + clue.joins, clue, facts, limit)
    if cost + clue.leads * bool(story.lineup) + story.owed > limit:
        return
    for ready in gathered(story._replace(cost=cost), facts):
        for led in _leads(ready, clue, facts, limit):
            yield from _lay(led._replace(blind=clue.after_gap), led.cost, clue, facts, limit)


def _leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with a trick begun: the next one or, if the camera was off, any later one."""
    if len(story.tricks) == TRICKS:
        return
    missed = clue.missed if story.lineup or facts.begun_by(clue.arrived) else 0
    story = story._replace(gapped=True) if missed else story
    for led in _next_leads(story, clue, limit) if story.lineup else _first_leads(story, clue, facts, limit):
        yield led
        yield from _after_missed_tricks(led, missed, facts)


def _after_missed_tricks(story: Story, most: int, facts: Facts) -> Iterator[Story]:
    """The winner of the last of them now leads. Who won the others is open until cards are entered."""
    number = len(story.tricks) + 1
    if not most or number == TRICKS:
        return
    entered = any(trick in (number, number + 1) for trick, _ in facts.cards)
    for taken in close(story._replace(blind=True), facts):
        yield (led := taken._replace(leader=taken.tricks[-1].taker))
        if entered:
            yield from _after_missed_tricks(led, most - 1, facts)
    if not entered:
        blank = Trick(tuple(Play(seat, None) for seat in story.order))
        yield from _after_missed_tricks(story._replace(tricks=(*story.tricks, blank)), most - 1, facts)


def _next_leads(story: Story, clue: Clue, limit: float) -> Iterator[Story]:
    """By the seat that took the last trick, or by another."""
    assert story.lineup
    for seat in story.lineup.turns:
        wrong = seat is not story.tricks[-1].taker
        if (cost := story.cost + clue.leads + costs.WRONG_LEAD * wrong) <= limit:
            slips = (*story.out_of_turn, (len(story.tricks) + 1, seat)) if wrong else story.out_of_turn
            yield story._replace(cost=cost, leader=seat, out_of_turn=slips)


def _first_leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """With each set of players, by the seat that is due or by another."""
    start = story.cost + (0 if story.upcard or (clue.after_gap and clue.redealt) else costs.NO_UPCARD)
    for lineup, unlikely in facts.lineups:
        if start + unlikely > limit:
            continue
        begun = story._replace(lineup=lineup)
        due = first_leader(story.dealer, lineup.loner, lineup.out, facts.rules)
        for seat in lineup.turns:
            if seat is due:
                yield begun._replace(cost=start + unlikely, leader=seat)
            elif ev.Deal in facts.confirmed or (lineup.loner and facts.rules.lead_left_of_loner):
                cost = start + unlikely + costs.WRONG_LEAD
                yield begun._replace(cost=cost, leader=seat, out_of_turn=((1, seat),))
            elif (cost := start + unlikely + costs.WRONG_DEALER) <= limit:
                yield begun._replace(cost=cost, leader=seat, dealer=seat.right, said_dealer=story.dealer)


def _lay(story: Story, cost: float, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as the card of each seat that has yet to play to this trick."""
    order, number = story.order, len(story.tricks) + 1
    played = [order.index(play.seat) for play in story.laid]
    reached = max(played, default=-1)
    for place, seat in enumerate(order):
        if place in played:
            continue
        # Seats that were passed over are paid for at once, unless more cards are in the air.
        prepaid = (max(place, reached) - len(played)) * story.unseen
        prepaid = min(prepaid, story.prepaid) if clue.pressed else prepaid
        seated, slips = cost + prepaid - story.prepaid + clue.came[seat], story.out_of_turn
        if place < reached and clue.crowded:
            seated += costs.JOSTLED
        elif place < reached:
            seated += costs.OUT_OF_TURN + costs.JUMPED * sum(each > place for each in played)
            slips = (*slips, (number, order[reached]))
        if seated > limit:
            continue
        for card, reading in _cards(story, clue, facts, number, seat):
            if seated + reading > limit:
                continue
            laid = story._replace(
                cost=seated + reading,
                until=clue.id,
                laid=(*story.laid, Play(seat, card)),
                prepaid=prepaid,
                used=story.used | {card} if card else story.used,
                out_of_turn=slips,
                rushed=story.rushed | {number} if clue.crowded else story.rushed,
            )
            if len(laid.laid) == len(order):
                yield from close(laid, facts, clue, limit)
            else:
                yield laid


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
        holding = facts.shown.get(seat)
        return costs.NOT_THEIRS if holding and len(holding.cards) - holding.discards == TRICKS else 0.0
    return costs.THEIRS if holder is seat else costs.NOT_THEIRS
