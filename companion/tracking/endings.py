"""Where a story's hand ends and its next begins, with a tap to say so or without."""

from collections.abc import Iterator
from enum import IntEnum

from companion.euchre import events as ev
from companion.euchre.seats import Team
from companion.euchre.tricks import TRICKS
from companion.tracking import costs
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


def concluded(story: Story, quiet: Quiet, taps: FactsOf) -> Iterator[Story]:
    """A story as it stands now: is its last trick gathered, and is its hand over?"""
    facts = taps(story.hand)
    if story.stage is not ev.Stage.OPEN:
        yield story
    elif facts.stopped is not None or taps(story.hand + 1).begun is not None:
        yield from _endings(story, facts)
    elif quiet is Quiet.BUSY:
        yield story
    else:
        for each in gathered(story, facts) if quiet >= Quiet.CLEAR else [story]:
            played_out = len(each.tricks) == TRICKS
            lull = quiet is Quiet.LULL and each.lineup is not None
            if not played_out:
                waiting = costs.LONG_PAUSE + costs.SHORT * each.gapped if lull else 0
                unfollowed = len(each.laid) == 1 and not each.tricks and not facts.call
                yield each.plus(waiting + costs.UNFOLLOWED * unfollowed)
            if played_out or (lull and (facts.call or len(each.tricks) >= _SETTLING)):
                yield from _endings(each, facts)


def reaching(story: Story, clue: Clue, taps: FactsOf, limit: float) -> Iterator[Story]:
    """The story as this landing finds it: in the same hand, after its end, or in a later one."""
    facts, following = taps(story.hand), taps(story.hand + 1)
    overtaken = following.begun_by(clue.arrived)
    if story.stage is ev.Stage.OPEN:
        stopped = overtaken or (facts.stopped is not None and facts.stopped < clue.arrived)
        if clue.after_gap and story.lineup:
            story = story._replace(blind=True)
        if not stopped and len(story.tricks) < TRICKS:
            yield story.plus(clue.goes_on) if story.lineup and clue.goes_on else story
        for left in _endings(story, facts) if stopped else _breaks(story, clue, facts, limit):
            yield from reaching(left, clue, taps, limit)
    elif clue.dealt or overtaken or (story.lineup is None and facts.stopped is not None):
        stuck = story.stage is ev.Stage.REDEALT and facts.rules.stick_the_dealer
        again = (stuck or isinstance(facts.ending, ev.Misdeal)) and not facts.rules.redeal_moves_on
        dealer = following.dealer or (story.dealer if again else story.dealer.left)
        yield from reaching(Story(story.cost, story.hand + 1, dealer, story.until, story), clue, taps, limit)
    else:
        yield story


def _breaks(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The ways in which a hand may have stopped before this landing, with no tap to say so."""
    if facts.ended is not None and clue.arrived < facts.ended - _LATE_TAP:
        facts = facts.unended
    first_jack = story.hand == 1 and clue.after_jack
    few = len(story.tricks) < (_SETTLING if story.hand == 1 else 1)  # Dealing for first jack takes rounds.
    if story.lineup and few and not facts.begun_by(clue.arrived):
        if clue.dealt and clue.alone and not clue.after_gap:
            cost = story.cost + costs.FALSE_START * (not first_jack)
            yield Story(cost, story.hand, story.dealer, story.until, story.before)
    elif story.lineup or (facts.scored and story.upcard_gone):
        short = len(story.tricks) + bool(story.laid) < TRICKS
        hasty = costs.HASTY_DEAL * (short and clue.dealt and not clue.redealt)
        if story.cost + hasty + story.owed + _stopping(story, facts, story.blind) < limit:
            yield from _endings(story.plus(hasty), facts)
    elif story.upcard_gone and clue.redealt and facts.begun is None:
        cost = costs.UNTAPPED_PASS_OUT + costs.LOOSE * first_jack
        yield story._replace(cost=story.cost + cost, stage=ev.Stage.REDEALT)


def _endings(story: Story, facts: Facts) -> Iterator[Story]:
    for each in gathered(story, facts):
        yield each._replace(cost=each.cost + _stopping(each, facts, story.blind), stage=ev.Stage.OVER)


def _stopping(story: Story, facts: Facts, unwatched: bool) -> float:
    """The cost of a hand ending here; at the least, if a trick is unfinished."""
    tricks = len(story.tricks) + bool(story.laid)
    if tricks == TRICKS or facts.stopped is not None:
        return 0.0
    teams = [facts.call.maker.team] if facts.call else list(Team)
    settled = tricks >= _SETTLING and (story.laid or any(len(story.outcomes(team)) == 1 for team in teams))
    scored = facts.scored or (facts.penalised and story.reneges)
    cost = costs.THROWN_IN if settled or scored or unwatched else costs.ABANDONED
    return cost + costs.SHORT * story.gapped
