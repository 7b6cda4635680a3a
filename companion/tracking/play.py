"""How a story goes on when a landing is a play: of which trick, whose, and which card."""

import math
from collections.abc import Iterator

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.position import TRICKS, Play, Position
from companion.euchre.seats import Seat
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts
from companion.tracking.story import Story, gone
from companion.tracking.trick_taking import close, gathered

_CLAIMING = 8.0  # seconds from cards being laid down to the tap that claims with them


def plays(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """Every story in which this landing is played, up to a cost of `limit`."""
    costs = facts.costs
    claimed = (clue.crowded or clue.pressed) and facts.claimed_by(clue.arrived + _CLAIMING)
    story = story.plus(costs.before_call * (not facts.begun_by(clue.arrived)) + costs.laid_down * claimed)
    if story.position.laid:
        yield from _lay(joined := story.plus(clue.joins), clue, facts, limit)
        yield from _lay_ahead(joined, clue, facts, limit)
    if story.cost + clue.leads * story.led + story.owed(costs) > limit:
        return
    for ready in gathered(story, facts):
        for led in _leads(ready, clue, facts, limit):
            yield from _lay(led.believing(blind=clue.after_gap), clue, facts, limit)


def _leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with a trick begun: the next one or, if the camera was off, any later one."""
    if story.position.played_out:
        return
    missed = clue.missed if story.led or facts.begun_by(clue.arrived) else 0
    story = story.believing(gapped=True) if missed else story
    for led in (_next_leads if story.led else _first_leads)(story, clue, facts, limit):
        yield led
        yield from _after_missed_tricks(led, missed, facts)


def _after_missed_tricks(story: Story, most: int, facts: Facts) -> Iterator[Story]:
    """The winner of the last of them now leads. Who won the others is open until cards are entered."""
    position = story.position
    number = len(position.tricks) + 1
    if not most or number == TRICKS:
        return
    entered = any(trick in (number, number + 1) for trick, _ in facts.cards)
    for taken in close(story.believing(blind=True), facts):
        yield taken
        if entered:
            yield from _after_missed_tricks(taken, most - 1, facts)
    if not entered:
        blank = position.filled({}).gather().led_by(position.seats[0])
        yield from _after_missed_tricks(story.telling(position=blank), most - 1, facts)


def _next_leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """By the seat that took the last trick, or by another."""
    yield (story := story.plus(clue.leads))
    if story.cost + facts.costs.wrong_lead <= limit:
        for seat in story.position.seats[1:]:
            yield _led_out_of_turn(story, seat, facts)


def _first_leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """With each set of players, by the seat that is due or by another."""
    costs, dealer = facts.costs, story.course.dealer
    if not (story.course.upcard or (clue.after_gap and clue.redealt)):
        rushed = story.course.number > 1 and not (clue.redealt or facts.begun_by(clue.arrived))
        story = story.plus(costs.no_upcard + costs.no_time_to_deal * rushed)
    for (loner, challenger), unlikely in facts.loners.items():
        if story.cost + unlikely > limit:
            continue
        opening = Position.opening(facts.rules, dealer, None, loner, challenger)
        yield (begun := story.plus(unlikely).telling(loner=loner, challenger=challenger, position=opening))
        for seat in opening.seats[1:]:
            if ev.Deal in facts.confirmed or (loner and facts.rules.lead_left_of_loner):
                yield _led_out_of_turn(begun, seat, facts)
            elif begun.cost + costs.wrong_dealer <= limit:
                mistaken = begun.plus(costs.wrong_dealer).believing(said_dealer=dealer)
                yield mistaken.telling(dealer=seat.right, position=opening.led_by(seat))


def _led_out_of_turn(story: Story, seat: Seat, facts: Facts) -> Story:
    slips = *story.belief.out_of_turn, (len(story.position.tricks) + 1, seat)
    led = story.plus(facts.costs.wrong_lead).telling(position=story.position.led_by(seat))
    return led.believing(out_of_turn=slips)


def _lay(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as the card of each seat that has yet to play to this trick."""
    costs, position, belief = facts.costs, story.position, story.belief
    order, number = position.seats, len(position.tricks) + 1
    played = [order.index(play.seat) for play in position.laid]
    reached = max(played, default=-1)
    unseen = story.unseen(costs)
    came = clue.came_together if belief.together == number or story.course.ahead else clue.came
    for place, seat in enumerate(order):
        if place in played:
            continue
        # Seats that were passed over are paid for at once, unless more cards are in the air.
        prepaid = (max(place, reached) - len(played)) * unseen
        prepaid = min(prepaid, belief.prepaid) if clue.pressed else prepaid
        seated, slips = story.cost + prepaid - belief.prepaid + came[seat], belief.out_of_turn
        if place < reached and clue.crowded:
            seated += costs.jostled
        elif place < reached:
            seated += (costs.out_of_turn if place else costs.wrong_lead) + costs.jumped * sum(
                each > place for each in played
            )
            slips = (*slips, (number, order[reached]))
        if seated > limit:
            continue
        rushed = belief.rushed | {number} if clue.crowded and came is clue.came else belief.rushed
        believed = belief._replace(until=clue.id, prepaid=prepaid, out_of_turn=slips, rushed=rushed)
        for card, reading in _cards(story, clue, facts, number, seat):
            if seated + reading > limit:
                continue
            course = story.course._replace(position=position.lay(seat, card))
            laid = Story(seated + reading, course, believed, story.before)
            if card and reading > costs.poor_reading:
                laid = laid.believing(doubtful=belief.doubtful | {card})
            if len(played) + 1 == len(order):
                yield from close(laid, facts, clue, limit)
            else:
                yield laid


def _lay_ahead(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as a card of a later trick: a leader's next winner, or an answer to one."""
    costs, position, ahead = facts.costs, story.position, story.course.ahead
    leader, latest = position.seats[0], position.laid[-1]
    # The last seat's first card would close the trick, so it alone cannot be changed for its second.
    for seat in (latest.seat, *position.waiting) if ahead and len(position.waiting) == 1 else (latest.seat,):
        own, led = (sum(play.seat is each for play in ahead) for each in (seat, leader))
        number = len(position.tricks) + own + 2
        if seat is leader:
            habit, before = costs.laid_together + clue.apart, ahead
        elif own < led:
            habit, before = clue.follows * (seat is not latest.seat), ahead
        else:  # The leader's card of that trick was not seen.
            habit, before = (
                costs.laid_together + clue.apart + story.unseen(costs),
                (*ahead, Play(leader, None)),
            )
        if number > TRICKS or (seated := story.cost + habit + clue.came_together[seat]) > limit:
            continue
        for card, reading in _cards(story, clue, facts, number, seat):
            if seated + reading > limit:
                continue
            laid = story.plus(seated + reading - story.cost).believing(until=clue.id)
            yield laid.telling(ahead=(*before, Play(seat, card)))
            if (
                seat is latest.seat
                and not own
                and facts.cards.keys().isdisjoint({(number - 1, seat), (number, seat)})
            ):
                yield laid.plus(clue.precedes).telling(
                    position=position.lay(seat, card), ahead=(*before, latest)
                )


def _cards(
    story: Story, clue: Clue, facts: Facts, trick: int, seat: Seat
) -> Iterator[tuple[Card | None, float]]:
    if (trick, seat) in facts.cards:
        card = facts.cards[trick, seat]
        yield card, min(facts.costs.corrected, dict(clue.readings).get(card, math.inf))
        return
    used = gone(story.position.told).union(card for _, card in story.course.ahead)
    for card, cost in clue.readings:
        if card is None:
            yield card, cost
        elif card not in used and card not in facts.cards.values():
            yield card, cost + _ownership(story, facts, seat, card)


def _ownership(story: Story, facts: Facts, seat: Seat, card: Card) -> float:
    holder = next((each for each, holding in facts.shown.items() if card in holding.cards), None)
    if holder is None and card == story.course.upcard:
        holder = story.course.dealer
    if holder is None:
        holding = facts.shown.get(seat)
        return facts.costs.not_theirs if holding and len(holding.cards) - holding.discards == TRICKS else 0.0
    passed = facts.rules.partners_best and holder is seat.partner and holder in story.position.out
    return facts.costs.theirs if holder is seat or passed else facts.costs.not_theirs
