"""Where a story's hand ends and its next begins, with a tap to say so or without."""

from collections.abc import Iterator
from enum import IntEnum

from companion.euchre import events as ev
from companion.euchre.position import TRICKS
from companion.euchre.seats import Team
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.story import Story
from companion.tracking.trick_taking import gathered

_LATE_TAP = 10.0  # seconds into the next deal, at most, for a tap to explain why a hand stopped
_SETTLING = 3  # tricks, at the least, before a hand's points are settled


class Quiet(IntEnum):
    """What the table has done since its last card."""

    BUSY = 0
    RESTING = 1
    """The card has lain a while."""
    CLEAR = 2
    LULL = 3
    """Clear for so long that play may have stopped."""


def concluded(story: Story, quiet: Quiet, facts_of: FactsOf) -> Iterator[Story]:
    """A story as it stands now: is its last trick gathered, and is its hand over?"""
    facts = facts_of(story.course.number)
    if not story.open:
        yield story
    elif facts.stopped is not None or facts_of(story.course.number + 1).begun is not None:
        yield from _endings(story, facts)
    elif quiet is Quiet.BUSY:
        yield story
    else:
        costs = facts.costs
        for each in gathered(story, facts) if quiet >= Quiet.CLEAR else [story]:
            position, lull = each.position, quiet is Quiet.LULL and each.led
            if not position.played_out:
                waiting = costs.long_pause + costs.short * each.belief.gapped if lull else 0
                unfollowed = len(position.laid) == 1 and not position.tricks and not facts.call
                yield each.plus(waiting + costs.unfollowed * unfollowed)
            if position.played_out or (lull and (facts.call or len(position.tricks) >= _SETTLING)):
                yield from _endings(each, facts)


def reaching(story: Story, clue: Clue, facts_of: FactsOf, limit: float) -> Iterator[Story]:
    """The story as this landing finds it: in the same hand, after its end, or in a later one."""
    course = story.course
    facts, following = facts_of(course.number), facts_of(course.number + 1)
    overtaken = following.begun_by(clue.arrived)
    if story.open:
        stopped = overtaken or (facts.stopped is not None and facts.stopped < clue.arrived)
        if clue.after_gap and story.led:
            story = story.believing(blind=True)
        if not stopped and not story.position.played_out:
            yield story.plus(clue.goes_on) if story.led and clue.goes_on else story
        for left in _endings(story, facts) if stopped else _breaks(story, clue, facts, limit):
            yield from reaching(left, clue, facts_of, limit)
    elif clue.dealt or overtaken or (not story.led and facts.stopped is not None):
        stuck = course.stage is ev.Seen.REDEALT and not facts.rules.may_pass_out(course.upcard)
        misdealt = stuck or isinstance(facts.ending, ev.Misdeal)
        dealer = following.dealer or facts.rules.next_dealer(course.dealer, misdealt=misdealt)
        dealt = Story.dealt(story.cost, course.number + 1, dealer, story.belief.until, story)
        yield from reaching(dealt, clue, facts_of, limit)
    else:
        yield story


def _breaks(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The ways in which a hand may have stopped before this landing, with no tap to say so."""
    if facts.ended is not None and clue.arrived < facts.ended - _LATE_TAP:
        facts = facts.unended
    costs, course, position = facts.costs, story.course, story.position
    first_jack = course.number == 1 and clue.after_jack
    few = len(position.tricks) < (_SETTLING if course.number == 1 else 1)  # First jack can take rounds.
    if story.led and few and not facts.begun_by(clue.arrived):
        if clue.dealt and clue.alone and not clue.after_gap:
            cost = story.cost + costs.false_start * (not first_jack)
            yield Story.dealt(cost, course.number, course.dealer, story.belief.until, story.before)
    elif story.led or (facts.scored and course.upcard_gone):
        hasty = costs.hasty_deal * (len(position.told) < TRICKS and clue.dealt and not clue.redealt)
        if story.cost + hasty + story.owed(costs) + _stopping(story, facts, story.belief.blind) < limit:
            yield from _endings(story.plus(hasty), facts)
    elif course.upcard_gone and clue.redealt and facts.begun is None:
        yield story.plus(costs.untapped_pass_out + costs.loose * first_jack).telling(stage=ev.Seen.REDEALT)


def _endings(story: Story, facts: Facts) -> Iterator[Story]:
    for each in gathered(story, facts):
        yield each.plus(_stopping(each, facts, story.belief.blind)).telling(stage=ev.Seen.OVER)


def _stopping(story: Story, facts: Facts, unwatched: bool) -> float:
    """The cost of a hand ending here; at the least, if a trick is unfinished."""
    costs, position, alone = facts.costs, story.position, story.course.loner is not None
    if len(position.told) == TRICKS or facts.stopped is not None:
        return 0.0
    teams = [facts.call.maker.team] if facts.call else list(Team)
    outcomes = (facts.rules.outcomes(position.reach(team), alone=alone) for team in teams)
    settled = (position.laid and len(position.told) >= _SETTLING) or any(len(each) == 1 for each in outcomes)
    scored = facts.scored or (facts.penalised and story.course.reneges)
    cost = costs.thrown_in if settled or scored or unwatched else costs.abandoned
    return cost + costs.short * story.belief.gapped
