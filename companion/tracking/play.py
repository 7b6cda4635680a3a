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


def plays(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """Every story in which this landing is played, up to a cost of `limit`."""
    costs = facts.costs
    # After one trick with no call, the table has plainly forgotten to tap it.
    early = not facts.begun_by(clue.arrived) and (facts.begun is not None or not story.position.tricks)
    story = story.plus(clue.played + costs.before_call * early)
    if story.position.laid:
        yield from _lay(joined := story.plus(clue.joins), clue, facts, limit)
        yield from _lay_ahead(joined, clue, facts, limit)
    if story.cost + clue.leads * story.led + story.owed(costs) > limit:
        return
    for ready in gathered(story, facts):
        for led in _leads(ready, clue, facts, limit):
            yield from _lay(led.assuming(blind=clue.after_gap and not clue.gone), clue, facts, limit)


def _leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with a trick begun: the next one or, if the camera was off, any later one."""
    if story.position.played_out:
        return
    missed = clue.missed if story.led or facts.begun_by(clue.arrived) else 0
    story = story.assuming(gapped=True) if missed else story
    for led in (_next_leads if story.led else _first_leads)(story, clue, facts, limit):
        yield led
        yield from _after_missed_tricks(led, missed, facts)


def _after_missed_tricks(story: Story, most: int, facts: Facts) -> Iterator[Story]:
    """The stories with up to `most` tricks missed. Only the winner of the last is known, by leading now."""
    position = story.position
    number = len(position.tricks) + 1
    if not most or number == TRICKS:
        return
    entered = any(trick in (number, number + 1) for trick, _ in facts.cards)
    for taken in close(story.assuming(blind=True), facts):
        yield taken
        if entered:
            yield from _after_missed_tricks(taken, most - 1, facts)
    if not entered:
        blank = position.filled({}).gather().led_by(position.seats[0])
        yield from _after_missed_tricks(story.telling(position=blank), most - 1, facts)


def _next_leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with the seat that took the last trick on lead, or another."""
    yield (story := story.plus(clue.leads))
    yield from _camera_moved(story, clue, facts.costs.moved, facts, limit)
    if story.cost + facts.costs.wrong_lead <= limit:
        for seat in story.position.seats[1:]:
            yield _led_out_of_turn(story, seat, facts)


def _first_leads(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with each set of players, and with the seat that is due on lead, or another."""
    costs, dealer, confirmed = facts.costs, story.course.dealer, ev.Deal in facts.confirmed
    if not (story.course.upcard or (clue.after_gap and clue.redealt)):
        rushed = story.course.number > 1 and not (clue.redealt or facts.begun_by(clue.arrived))
        story = story.plus(costs.no_upcard + costs.no_time_to_deal * rushed)
    story = story.plus(-story.astray(costs))  # Each way of leading weighs the upcard's bearing anew.
    for (loner, challenger), unlikely in facts.loners.items():
        if story.cost + unlikely > limit:
            continue
        opening = Position.opening(facts.rules, dealer, None, loner, challenger)
        begun = story.plus(unlikely).telling(loner=loner, challenger=challenger, position=opening)
        moved = costs.moved_if_confirmed if confirmed else costs.moved
        ways = [begun, *_camera_moved(begun, clue, moved, facts, limit)]
        for seat in opening.seats[1:]:
            # Until the seats are known, another first leader would rename them all, so the table is asked.
            if begun.cost + costs.wrong_lead <= limit and (confirmed or story.assumed.bearings.known):
                ways.append(_led_out_of_turn(begun, seat, facts))
            if not (confirmed or (loner and facts.rules.lead_left_of_loner)):
                ways += _dealt_by_another(begun, seat, facts, limit)
        for way in ways:
            bearings = way.assumed.bearings.after(way.course.dealer, way.assumed.dealt_from)
            yield way.plus(way.astray(costs)).assuming(bearings=bearings)


def _dealt_by_another(story: Story, leader: Seat, facts: Facts, limit: float) -> Iterator[Story]:
    """The story in which this seat leads rightly, because the table is wrong about who dealt."""
    costs, seating, course = facts.costs, facts.rules.seating, story.course
    dealer, known = seating.starting_with(leader)[-1], story.assumed.bearings.known
    # The gap that a loner's partner leaves shows the seats even before they are known.
    cost = costs.wrong_dealer if known or course.loner else costs.wrong_first_dealer
    if known and dealer is seating.left(course.dealer) and facts.rules.may_pass_out(course.upcard):
        cost, story = costs.missed_pass_out, story.assuming(dealt_from=0j)
    if story.cost + cost <= limit:
        mistaken = story.plus(cost).assuming(said_dealer=course.dealer)
        yield mistaken.telling(dealer=dealer, position=story.position.led_by(leader))


def _camera_moved(story: Story, clue: Clue, cost: float, facts: Facts, limit: float) -> Iterator[Story]:
    """The story with the seats turned to fit a lead that came from the wrong side. Each trick checks them."""
    leader, bearings = story.position.leader, story.assumed.bearings
    cost = facts.costs.moved_in_gap if clue.after_gap or story.assumed.blind else cost
    if leader and story.cost + cost <= limit and bearings.costs(clue.came)[leader] > 0:
        yield (
            story.plus(cost).telling(camera_moved=True).assuming(bearings=bearings.turned(leader, clue.came))
        )


def _led_out_of_turn(story: Story, seat: Seat, facts: Facts) -> Story:
    slips = *story.assumed.out_of_turn, (len(story.position.tricks) + 1, seat)
    led = story.plus(facts.costs.wrong_lead).telling(position=story.position.led_by(seat))
    return led.assuming(out_of_turn=slips)


def _lay(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as the card of each seat that has yet to play to this trick."""
    costs, position, assumed = facts.costs, story.position, story.assumed
    order, number = position.seats, len(position.tricks) + 1
    played = [order.index(play.seat) for play in position.laid]
    reached = max(played, default=-1)
    unseen = story.unseen(costs)
    came = assumed.bearings.costs(clue.came)
    hasty = clue.close_before and not (assumed.together == number or story.course.ahead)
    for place, seat in enumerate(order):
        if place in played:
            continue
        # Seats that were passed over are paid for at once, unless more cards are in the air.
        unseen_paid = (max(place, reached) - len(played)) * unseen
        unseen_paid = min(unseen_paid, assumed.unseen_paid) if clue.close_after else unseen_paid
        seated = story.cost + unseen_paid - assumed.unseen_paid + came[seat] + costs.rushed * hasty
        slips = assumed.out_of_turn
        if place < reached and clue.close_before:
            seated += costs.jostled
        elif place < reached:
            seated += (costs.out_of_turn if place else costs.wrong_lead) + costs.jumped * sum(
                each > place for each in played
            )
            slips = (*slips, (number, order[reached]))
        if seated > limit:
            continue
        assumed_now = assumed._replace(
            until=clue.id,
            bearings=assumed.bearings.after(seat, clue.came),
            unseen_paid=unseen_paid,
            out_of_turn=slips,
            rushed=assumed.rushed + (number,) * bool(hasty),
        )
        for card, reading in _cards(story, clue, facts, number, seat):
            if seated + reading > limit:
                continue
            course = story.course._replace(position=position.lay(seat, card))
            laid = Story(seated + reading, course, assumed_now, story.before)
            laid = _doubting(laid, clue, card, reading > costs.poor_reading)
            if len(played) + 1 == len(order):
                yield from close(laid, facts, clue, limit)
            else:
                yield laid


def _lay_ahead(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as a card of a later trick: a leader's next winner, or an answer to one."""
    costs, position, ahead = facts.costs, story.position, story.course.ahead
    leader, latest, came = position.seats[0], position.laid[-1], story.assumed.bearings.costs(clue.came)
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
        if number > TRICKS or (seated := story.cost + habit + came[seat]) > limit:
            continue
        for card, reading in _cards(story, clue, facts, number, seat):
            if seated + reading > limit:
                continue
            laid = story.plus(seated + reading - story.cost).assuming(until=clue.id)
            laid = _doubting(laid, clue, card, reading > costs.poor_reading)
            yield laid.telling(ahead=(*before, Play(seat, card)))
            if (
                seat is latest.seat
                and not own
                and facts.cards.keys().isdisjoint({(number - 1, seat), (number, seat)})
            ):
                yield laid.plus(clue.precedes).telling(
                    position=position.lay(seat, card), ahead=(*before, latest)
                )


def _doubting(story: Story, clue: Clue, card: Card | None, poorly_read: bool) -> Story:
    if not card or not (poorly_read or clue.in_hand):
        return story
    veiled = story.assumed.veiled | {card} if clue.in_hand else story.assumed.veiled
    confused = story.assumed.confused | {card.suit} if card.twin == clue.card else story.assumed.confused
    return story.assuming(doubtful=story.assumed.doubtful | {card}, veiled=veiled, confused=confused)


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
            if card.suit in story.assumed.confused and card.twin == clue.card:
                cost = min(cost, facts.costs.twin_again)
            yield card, cost + _ownership(story, facts, seat, card)


def _ownership(story: Story, facts: Facts, seat: Seat, card: Card) -> float:
    holder = next((each for each, holding in facts.shown.items() if card in holding.cards), None)
    if holder is None and card == story.course.upcard:
        holder = story.course.dealer
    if holder is None:
        holding = facts.shown.get(seat)
        return facts.costs.not_theirs if holding and len(holding.cards) - holding.discards == TRICKS else 0.0
    passed = (
        facts.rules.partners_best
        and holder is facts.rules.seating.partner(seat)
        and holder in story.position.out
    )
    return facts.costs.theirs if holder is seat or passed else facts.costs.not_theirs
