"""Where a story's hand ends and its next begins, with a tap to say so or without."""

from collections.abc import Iterator
from enum import IntEnum

from companion.euchre import events as ev
from companion.euchre.position import TRICKS
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.story import Story
from companion.tracking.trick_taking import gathered

_LATE_TAP = 10.0  # A tap explains why a hand stopped only up to this many seconds into the next deal.
_SETTLING = 3  # No hand's points are settled in fewer tricks.


class Quiet(IntEnum):
    """What the table has done since its last card."""

    BUSY = 0
    RESTING = 1
    """The card has lain a while."""
    CLEAR = 2
    LULL = 3
    """It has been clear for so long that play may have stopped."""
    THROWN_IN = 4
    """Cards have been strewn face down in the play."""
    DEALT = 5
    """A later hand has begun."""


def concluded(story: Story, quiet: Quiet, facts_of: FactsOf) -> Iterator[Story]:
    """The ways that a story may stand now, with its last trick gathered or not and its hand over or not."""
    facts = facts_of(story.course.number)
    if story.course.laid_down:
        # The others get a moment to answer the cards, which would make them plays.
        answerable = quiet is Quiet.BUSY and not story.assumed.conceded and facts.stopped is None
        yield story.plus(story.owed(facts.costs)).telling(stage=ev.Seen.OPEN if answerable else ev.Seen.OVER)
    elif not story.open:
        yield story
    elif (
        quiet is Quiet.DEALT
        or facts.stopped is not None
        or facts_of(story.course.number + 1).begun is not None
    ):
        yield from _endings(story, facts)
    elif quiet is Quiet.BUSY:
        yield story
    else:
        costs = facts.costs
        unfollowed = len(story.position.laid) == 1 and not story.position.tricks and not facts.call
        story = story.plus(costs.unfollowed * unfollowed)
        for each in gathered(story, facts) if quiet >= Quiet.CLEAR else [story]:
            position, lull = each.position, quiet >= Quiet.LULL and each.led
            may_stop = lull and (facts.call or len(position.tricks) >= _SETTLING)
            if not (position.played_out or (may_stop and quiet is Quiet.THROWN_IN)):
                yield each.plus(costs.long_pause + costs.short * each.assumed.gapped if lull else 0)
            if position.played_out or may_stop:
                yield from _endings(each, facts)


def reaching(story: Story, clue: Clue, facts_of: FactsOf, limit: float) -> Iterator[Story]:
    """The story as this landing finds it: in the same hand, after its end, or in a later one."""
    course = story.course
    facts, following = facts_of(course.number), facts_of(course.number + 1)
    overtaken = following.begun_by(clue.arrived)
    if story.open:
        stopped = overtaken or (facts.stopped is not None and facts.stopped < clue.arrived)
        if clue.after_gap and story.led:
            story = story.assuming(blind=True)
        if not stopped and not story.position.played_out:
            yield story.plus(clue.goes_on) if story.led and clue.goes_on else story
        for left in _endings(story, facts) if stopped else _breaks(story, clue, facts, limit):
            yield from reaching(left, clue, facts_of, limit)
    elif clue.dealt or overtaken or (not story.led and facts.stopped is not None):
        stuck = course.stage is ev.Seen.REDEALT and not facts.rules.may_pass_out(course.upcard)
        misdealt = stuck or isinstance(facts.ending, ev.Misdeal)
        dealer = following.dealer or facts.rules.next_dealer(course.dealer, misdealt=misdealt)
        bearings = story.assumed.bearings
        if not story.led:  # With no play to learn from, the upcard is all that shows where its dealer sits.
            bearings = bearings.after(course.dealer, story.assumed.dealt_from)
        ended = story.plus(story.owed(facts.costs)) if course.laid_down else story
        if facts.call and not facts.begun_by(clue.arrived) and ev.Call not in facts.confirmed:
            ended = ended.plus(facts.costs.called_after_next)
        yield from reaching(ended.then_dealt(dealer, bearings), clue, facts_of, limit)
    else:
        yield story


def _breaks(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The ways in which a hand may have stopped before this landing, with no tap to say so."""
    if facts.ended is not None and clue.arrived < facts.ended - _LATE_TAP:
        facts = facts.unended
    costs, course, position = facts.costs, story.course, story.position
    few = len(position.tricks) < (_SETTLING if course.number == 1 else 1)  # First jack can take rounds.
    if story.led and few and not facts.begun_by(clue.arrived):
        if clue.dealt and clue.alone and not clue.after_gap:
            yield story.begun_again().plus(costs.false_start)
    elif story.led or (facts.scored and course.upcard_gone):
        hasty = costs.hasty_deal * (len(position.told) < TRICKS and clue.dealt and not clue.redealt)
        if story.cost + hasty + story.owed(costs) + _stopping(story, facts, story.assumed.blind) < limit:
            yield from _endings(story.plus(hasty), facts)
    elif course.upcard_gone and clue.redealt and facts.begun is None:
        cost = costs.untapped_pass_out if facts.rules.may_pass_out(course.upcard) else costs.untapped_misdeal
        cost += story.assumed.passed + clue.after_pass_out
        yield story.plus(cost).telling(stage=ev.Seen.REDEALT)


def _endings(story: Story, facts: Facts) -> Iterator[Story]:
    for each in gathered(story, facts):
        yield each.plus(_stopping(each, facts, story.assumed.blind)).telling(stage=ev.Seen.OVER)


def _stopping(story: Story, facts: Facts, unwatched: bool) -> float:
    """The cost of a hand ending here. While a trick is unfinished, this is the least that it can be."""
    costs, position = facts.costs, story.position
    if len(position.told) == TRICKS or facts.stopped is not None:
        return 0.0
    unfinished = position.laid and len(position.told) >= _SETTLING
    settled = unfinished or any(facts.settled(position, story.course.loner))
    scored = facts.scored or (facts.penalized and story.course.reneges)
    cost = costs.thrown_in if settled or scored or unwatched else costs.abandoned
    return cost + costs.short * story.assumed.gapped
