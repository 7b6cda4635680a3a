"""A bounded search from landings and taps to ranked stories. Every mishap is a cost, none a special case."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from operator import attrgetter

from companion.euchre import events as ev
from companion.euchre.seats import Team
from companion.euchre.tricks import TRICKS
from companion.tracking import costs
from companion.tracking.clues import Clue
from companion.tracking.facts import Facts
from companion.tracking.gathering import gathered
from companion.tracking.play import plays
from companion.tracking.story import Story

Taps = Callable[[int], Facts]
"""What people have said of each hand, by its number."""

_SLACK = 1.5  # about what one landing can win back, so that a story may be dropped before it is built
_HANDS = 4  # more than one search ever spans


class Quiet(IntEnum):
    """What the table has done since its last card."""

    BUSY = 0
    RESTING = 1
    """The card has lain a while."""
    CLEAR = 2
    LULL = 3
    """Clear for so long that play may have stopped."""


class Search:
    """Keeps the stories within `beam` of the best, and goes on from the last call where it can."""

    def __init__(self, beam: float) -> None:
        self._beam = beam
        self._grounds: object = None
        self._steps: list[tuple[Clue, list[Story]]] = []

    def tell(self, start: Story, clues: Sequence[Clue], quiet: Quiet, taps: Taps) -> list[Story]:
        """The likeliest stories, best first."""
        grounds = start, [taps(number) for number in range(start.hand, start.hand + _HANDS)]
        if grounds != self._grounds:
            self._grounds, self._steps = grounds, []
        stories = [start]
        for index, clue in enumerate(clues):
            if index >= len(self._steps) or self._steps[index][0] != clue:
                self._steps[index:] = [(clue, self._ranked(self._advance(stories, clue, taps)) or stories)]
            stories = self._steps[index][1]
        return self._ranked(each for story in stories for each in _concluded(story, quiet, taps))

    def _advance(self, stories: list[Story], clue: Clue, taps: Taps) -> Iterator[Story]:
        """The stories that explain one more landing."""
        limit = stories[0].cost + clue.goes_on + costs.STRAY + self._beam
        cheapest: list[float] = []
        for story in stories:
            for begun in _hands(story, clue, taps, limit + _SLACK):
                for each in _explain(begun, clue, taps(begun.hand), limit + _SLACK):
                    if each.cost <= limit:
                        insort(cheapest, each.cost)
                        limit = min(limit, each.cost + self._beam, *cheapest[costs.WIDTH : costs.WIDTH + 1])
                        yield each

    def _ranked(self, stories: Iterable[Story]) -> list[Story]:
        """Of two that tell the same plays from different landings, only the likelier is kept."""
        ranked = sorted(stories, key=attrgetter("cost"))
        kept: dict[object, Story] = {}
        for story in ranked:
            if story.cost > ranked[0].cost + self._beam or len(kept) == costs.WIDTH:
                break
            kept.setdefault(story.gist, story)
        return list(kept.values())


def _concluded(story: Story, quiet: Quiet, taps: Taps) -> Iterator[Story]:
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
            unfollowed = len(each.laid) == 1 and not each.tricks and not facts.call
            if not played_out:
                yield each.plus(
                    (costs.LONG_PAUSE + costs.SHORT * each.gapped) * lull + costs.UNFOLLOWED * unfollowed
                )
            if played_out or (lull and (facts.call or len(each.tricks) >= 3)):
                yield from _endings(each, facts)


def _hands(story: Story, clue: Clue, taps: Taps, limit: float) -> Iterator[Story]:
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
            yield from _hands(left, clue, taps, limit)
    elif clue.dealt or overtaken or (story.lineup is None and facts.stopped is not None):
        stuck = story.stage is ev.Stage.REDEALT and facts.rules.stick_the_dealer
        again = (stuck or isinstance(facts.ending, ev.Misdeal)) and not facts.rules.redeal_moves_on
        dealer = following.dealer or (story.dealer if again else story.dealer.left)
        yield from _hands(Story(story.cost, story.hand + 1, dealer, story.until, story), clue, taps, limit)
    else:
        yield story


def _breaks(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The ways in which a hand may have stopped before this landing, with no tap to say so."""
    first_jack = story.hand == 1 and clue.after_jack
    if story.lineup and not facts.begun_by(clue.arrived) and len(story.tricks) < 3:
        if clue.dealt and clue.alone and not clue.after_gap and (story.hand == 1 or not story.tricks):
            cost = story.cost + costs.FALSE_START * (not first_jack)
            yield Story(cost, story.hand, story.dealer, story.until, story.before)
    elif story.lineup or (facts.scored and story.upcard_gone):
        if story.cost + story.owed + _stopping(story, facts) < limit + _SLACK:
            yield from _endings(story, facts)
    elif story.upcard_gone and clue.redealt and facts.begun is None:
        cost = costs.UNTAPPED_PASS_OUT + costs.LOOSE * first_jack
        yield story._replace(cost=story.cost + cost, stage=ev.Stage.REDEALT)


def _endings(story: Story, facts: Facts) -> Iterator[Story]:
    for each in gathered(story, facts):
        yield each._replace(
            cost=each.cost + _stopping(each._replace(blind=story.blind), facts), stage=ev.Stage.OVER
        )


def _stopping(story: Story, facts: Facts) -> float:
    """The cost of a hand ending here; at the least, if a trick is unfinished."""
    tricks = len(story.tricks) + bool(story.laid)
    if tricks == TRICKS or facts.stopped is not None:
        return 0.0
    teams = [facts.call.maker.team] if facts.call else list(Team)
    settled = tricks >= 3 and (story.laid or any(len(story.outcomes(team)) == 1 for team in teams))
    scored = facts.scored or (facts.penalised and story.reneges)
    return costs.SHORT * story.gapped + (
        costs.THROWN_IN if settled or scored or story.blind else costs.ABANDONED
    )


def _explain(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as a play, as the upcard, or as nothing that counts."""
    if story.cost > limit:
        return
    undealt = isinstance(facts.ending, ev.PassOut | ev.Misdeal)
    idle = clue.stray
    if story.stage is not ev.Stage.OPEN:
        idle = min(idle, costs.TOSSED if clue.crowded else costs.AFTERWARDS)
    elif story.lineup is None:
        late = costs.AFTER_CALL * facts.begun_by(clue.arrived)
        idle = min(idle, clue.loose + late)
        unlikely = story.cost + clue.upcard + late + costs.LOOSE * bool(story.upcard)
        for card, cost in clue.readings[:2]:
            if card and card != story.upcard and unlikely + cost <= limit:
                upcard = facts.upcard.card if facts.upcard else card
                yield story._replace(
                    cost=unlikely + cost, until=clue.id, upcard=upcard, upcard_gone=clue.gone
                )
    if story.stage is ev.Stage.OPEN and not undealt:
        yield from plays(story, clue, facts, limit)
    if story.cost + idle <= limit:
        odd = bool(story.lineup) and story.stage is ev.Stage.OPEN and idle > costs.AFTERWARDS
        yield story._replace(cost=story.cost + idle, until=clue.id, oddities=story.oddities + odd)
