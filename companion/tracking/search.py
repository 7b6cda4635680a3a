"""A bounded search from landings and taps to ranked stories. Every mishap is a cost, none a special case."""

import math
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from companion.euchre import events as ev
from companion.tracking.clues import Clue
from companion.tracking.costs import Costs
from companion.tracking.endings import Quiet, concluded, reaching
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.play import plays
from companion.tracking.story import Course, Story

_SLACK = 1.5  # about what one landing can win back, so that a story may be dropped before it is built
_TRICK_SLACK = 5.0  # and the cards of a trick, which are weighed once it is whole
_HANDS = 4  # more than one search ever spans


class Search:
    """Keeps the stories within `beam` of the best, and goes on from the last call where it can."""

    def __init__(self, costs: Costs, beam: float) -> None:
        self._costs, self._beam = costs, beam
        self._grounds: object = None
        self._steps: list[tuple[Clue, list[Story]]] = []

    def tell(self, start: Story, clues: Sequence[Clue], quiet: Quiet, facts_of: FactsOf) -> list[Story]:
        """The likeliest stories, best first. There is always one."""
        first = start.course.number
        grounds = start, [facts_of(number) for number in range(first, first + _HANDS)]
        if grounds != self._grounds:
            self._grounds, self._steps = grounds, []
        stories = [start]
        for index, clue in enumerate(clues):
            if index >= len(self._steps) or self._steps[index][0] != clue:
                self._steps[index:] = [
                    (clue, self._ranked(self._advance(stories, clue, facts_of)) or stories)
                ]
            stories = self._steps[index][1]
        ended = (each for story in stories for each in concluded(story, quiet, facts_of))
        return self._ranked(ended) or stories  # No way of gathering the last trick may fit.

    def _advance(self, stories: list[Story], clue: Clue, facts_of: FactsOf) -> Iterator[Story]:
        """The stories that explain one more landing."""
        limit = stories[0].cost + clue.goes_on + self._costs.stray + self._beam
        width = self._costs.width
        cheapest: list[float] = []
        for story in stories:
            closing = len(story.position.laid) + 1 == len(story.position.seats)
            slack = _SLACK + _TRICK_SLACK * closing
            for begun in reaching(story, clue, facts_of, limit + 2 * _SLACK):
                for each in _explain(begun, clue, facts_of(begun.course.number), limit + slack):
                    if each.cost <= limit:
                        insort(cheapest, each.cost)
                        limit = min(limit, each.cost + self._beam, *cheapest[width : width + 1])
                        yield each

    def _ranked(self, stories: Iterable[Story]) -> list[Story]:
        return ranked(stories, self._beam, self._costs.width)


def ranked(stories: Iterable[Story], beam: float = math.inf, width: float = math.inf) -> list[Story]:
    """Best first. Of two that tell the same course from different landings, only the likelier is kept."""
    ordered = sorted(stories, key=attrgetter("cost"))
    kept: dict[Course, Story] = {}
    for story in ordered:
        if story.cost > ordered[0].cost + beam or len(kept) == width:
            break
        kept.setdefault(story.course, story)
    return list(kept.values())


def _explain(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The landing as a play, as the upcard, or as nothing that counts."""
    if story.cost > limit:
        return
    if story.open and clue.sight < story.belief.sight:
        story = story.believing(sight=clue.sight)
    costs, course, idle = facts.costs, story.course, clue.stray
    if not story.open:
        idle = min(
            idle, costs.tossed if clue.crowded else min(costs.afterwards, max(clue.loose, costs.tossed))
        )
    elif not story.led:
        late = costs.after_call * facts.begun_by(clue.arrived)
        loose = clue.loose if course.number == 1 else max(clue.loose, costs.tossed)  # No first jack by then.
        idle = min(idle, loose + late)
        rushed = costs.no_time_to_deal * (course.number > 1 and not (clue.redealt or course.upcard))
        astray = costs.not_dealers * (course.dealer in clue.not_from)
        turned = story.plus(
            clue.upcard + late + rushed + astray + costs.loose * bool(course.upcard)
        ).believing(until=clue.id)
        for card, cost in clue.readings[:2]:
            if card and card != course.upcard and turned.cost + cost <= limit:
                upcard = facts.upcard.card if facts.upcard else card
                yield turned.plus(cost).telling(upcard=upcard, upcard_gone=clue.gone)
    if story.open and not isinstance(facts.ending, ev.PassOut | ev.Misdeal):
        yield from plays(story, clue, facts, limit)
    if story.cost + idle <= limit:
        odd = story.led and story.open and idle > costs.afterwards
        yield story.plus(idle).believing(until=clue.id, oddities=story.belief.oddities + odd)
