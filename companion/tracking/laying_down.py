"""How a story goes on when a player shows the rest of their cards, which ends the hand."""

from collections.abc import Iterator

from companion.euchre import events as ev
from companion.euchre.position import TRICKS, Play, Position
from companion.euchre.seats import Seat
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts
from companion.tracking.story import Story, gone
from companion.tracking.trick_taking import gathered


def first_laid_down(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The stories in which this landing is the first of the cards that a seat lays down."""
    costs = facts.costs
    if not clue.in_a_row or len(story.position.tricks) >= TRICKS - 1 or story.course.ahead:
        return
    if story.course.number == 1 and len(story.position.tricks) < 2 and not facts.begun_by(clue.arrived):
        return  # This is more likely the deal for first jack.
    for ready in _ready(story, clue, facts, limit):
        position = ready.position
        for seat in position.waiting if len(position.tricks) < TRICKS - 1 else ():
            on_lead = seat is position.leader and bool(position.tricks)
            cost = costs.laid_down if on_lead else costs.laid_down_off_lead
            if isinstance(facts.ending, ev.Claim) and seat in facts.ending.team:
                cost = costs.laid_down_if_claimed
            yield from _lay(ready.plus(cost), clue, seat, limit)


def more_laid_down(story: Story, clue: Clue, limit: float) -> Iterator[Story]:
    """The stories in which this landing is one more of them."""
    if 0 < len(down := story.course.laid_down) < TRICKS - len(story.position.tricks):
        yield from _lay(story.plus(clue.apart), clue, down[0].seat, limit)


def _ready(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The story before the first lead, between tricks, or in the middle of one."""
    if not story.led:
        if facts.call and facts.begun_by(clue.arrived):
            loner, dealer = facts.call.maker if facts.call.alone else None, story.course.dealer
            opening = Position.opening(facts.rules, dealer, facts.call.trump, loner, facts.challenger)
            yield story.telling(loner=loner, challenger=facts.challenger, position=opening)
    elif not story.position.laid:
        yield story.plus(clue.leads)
    else:
        if story.position.tricks:
            yield story.plus(clue.joins)
        if story.cost + story.owed(facts.costs) + facts.costs.laid_down <= limit:
            yield from gathered(story.plus(clue.leads), facts)


def _lay(story: Story, clue: Clue, seat: Seat, limit: float) -> Iterator[Story]:
    story = story.plus(clue.played + story.assumed.bearings.costs(clue.came)[seat])
    down = story.course.laid_down
    used = gone(story.position.told).union(card for _, card in down)
    for card, reading in clue.readings[:2]:
        if (not card or card not in used) and story.cost + reading <= limit:
            laid = story.plus(reading).assuming(until=clue.id)
            yield laid.telling(stage=ev.Seen.OVER, laid_down=(*down, Play(seat, card)))
