"""A bounded search from landings and taps to ranked stories. Every mishap is a cost, none a special case.

Its work is counted in stories built, never by a clock, so the same landings and taps always give the same
result, on any machine and however often it is interrupted.
"""

import math
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from companion.euchre import events as ev
from companion.tracking.clues import Clue
from companion.tracking.costs import Costs
from companion.tracking.endings import Quiet, concluded, reaching
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.laying_down import first_laid_down, more_laid_down
from companion.tracking.play import plays
from companion.tracking.story import Course, Story

_SLACK = 1.5  # One landing can win back about this much, so a story may be dropped before it is built.
_TRICK_SLACK = 5.0  # The cards of a trick, which are weighed once it is whole, can win back this much.
_HANDS = 4  # One search never spans more.

_STEP = 100  # After this much work, the search stops to let the caller take a tap.
_LANDING = 300  # One landing may take this much, after which the less likely stories go no further.
_USUAL_LANDINGS = 30  # A hand with more gets less work for each, so that its total is bounded too.
_LEAST = 20


class OutOfBudgetError(Exception):
    """The search has done a step's work. Called again after `Budget.renew`, it goes on from there."""


class Budget:
    def __init__(self) -> None:
        self.spent = 0

    def renew(self) -> None:
        self.spent = 0

    def check(self) -> None:
        if self.spent >= _STEP:
            raise OutOfBudgetError


class Search:
    """Keeps the stories within `beam` of the best, and goes on from the last call where it can."""

    def __init__(self, costs: Costs, beam: float, budget: Budget) -> None:
        self._costs, self._beam, self._budget = costs, beam, budget
        self._grounds: object = None
        self._steps: list[tuple[Clue, list[Story]]] = []
        self._ending: tuple[list[Story], Quiet, list[Story]] | None = None

    def tell(self, start: Story, clues: Sequence[Clue], quiet: Quiet, facts_of: FactsOf) -> list[Story]:
        """The likeliest stories, best first. There is always one. May raise OutOfBudgetError."""
        first = start.course.number
        grounds = start, [facts_of(number) for number in range(first, first + _HANDS)]
        if grounds != self._grounds:
            self._grounds, self._steps = grounds, []
        stories = [start]
        for index, clue in enumerate(clues):
            if index >= len(self._steps) or self._steps[index][0] != clue:
                self._budget.check()
                after = self._ranked(self._advance(stories, clue, facts_of))
                self._steps[index:] = [(clue, after or stories)]
            stories = self._steps[index][1]
        if not clues:
            return self._conclude(stories, quiet, facts_of)
        if not self._ending or self._ending[0] is not stories or self._ending[1] != quiet:
            self._budget.check()
            self._ending = stories, quiet, self._conclude(stories, quiet, facts_of)
        return self._ending[2]

    def _advance(self, stories: list[Story], clue: Clue, facts_of: FactsOf) -> Iterator[Story]:
        """The stories that explain one more landing."""
        best, width = stories[0], self._costs.width
        limit = best.cost + clue.goes_on + self._costs.stray + self._beam
        cheapest: list[float] = []
        crowding = max(1, (clue.id - best.assumed.since) / _USUAL_LANDINGS)
        for story in self._affordable(stories, max(_LEAST, _LANDING / crowding**2)):
            closing = len(story.position.laid) + 1 == len(story.position.seats)
            slack = _SLACK + _TRICK_SLACK * closing
            for begun in reaching(story, clue, facts_of, limit + 2 * _SLACK):
                for each in _explain(begun, clue, facts_of(begun.course.number), limit + slack):
                    self._budget.spent += 1
                    if each.cost <= limit:
                        insort(cheapest, each.cost)
                        limit = min(limit, each.cost + self._beam, *cheapest[width : width + 1])
                        yield each

    def _conclude(self, stories: list[Story], quiet: Quiet, facts_of: FactsOf) -> list[Story]:
        ended = []
        for story in self._affordable(stories, _LANDING):
            ended += (ways := list(concluded(story, quiet, facts_of)))
            self._budget.spent += len(ways)
        return self._ranked(ended) or stories  # It may be that no way of gathering the last trick fits.

    def _affordable(self, stories: list[Story], work: float) -> Iterator[Story]:
        """The stories in turn, until so much work has been spent on them."""
        enough = self._budget.spent + work
        for story in stories:
            if self._budget.spent >= enough:
                return
            self._budget.spent += 1
            yield story

    def _ranked(self, stories: Iterable[Story]) -> list[Story]:
        return ranked(stories, self._beam, self._costs.width)


def ranked(stories: Iterable[Story], beam: float = math.inf, width: float = math.inf) -> list[Story]:
    """Sorts stories, best first. Of two that tell the same course, only the likelier is kept."""
    ordered = sorted(stories, key=attrgetter("cost"))
    kept: dict[Course, Story] = {}
    for story in ordered:
        if story.cost > ordered[0].cost + beam or len(kept) == width:
            break
        kept.setdefault(story.course, story)
    return list(kept.values())


def _explain(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    """The stories in which the landing is the upcard, a play, a card laid down, or nothing that counts."""
    if story.cost > limit:
        return
    costs, idle = facts.costs, clue.stray
    if not story.open:
        yield from more_laid_down(story, clue, limit)
        turned_up = (
            costs.tossed if clue.close_before else min(costs.afterwards, max(clue.loose, costs.tossed))
        )
        if story.position.played_out and not (story.assumed.conceded or clue.joins or clue.close_before):
            turned_up += costs.onto_last_trick
        conceded = story.assumed.conceded or turned_up < idle
        yield story.plus(min(idle, turned_up)).assuming(until=clue.id, conceded=conceded)
        return
    if clue.sight < story.assumed.sight:
        story = story.assuming(sight=clue.sight)
    if not story.led:
        late = costs.after_call * facts.begun_by(clue.arrived)
        # Only the first hand may begin with a deal for first jack, whose cards are cheap.
        idle = min(idle, late + (clue.loose if story.course.number == 1 else max(clue.loose, costs.tossed)))
        yield from _upcards(story.plus(late), clue, facts, limit)
    if not isinstance(facts.ending, ev.PassOut | ev.Misdeal):
        yield from plays(story, clue, facts, limit)
        yield from first_laid_down(story, clue, facts, limit)
    if story.cost + idle <= limit:
        odd = story.led and idle > costs.afterwards
        yield story.plus(idle).assuming(until=clue.id, oddities=story.assumed.oddities + odd)


def _upcards(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    costs, course = facts.costs, story.course
    rushed = costs.no_time_to_deal * (course.number > 1 and not (clue.redealt or course.upcard))
    turned = story.assuming(until=clue.id, dealt_from=clue.came, picked_up=clue.picked_up, passed=clue.passed)
    turned = turned.plus(clue.upcard + rushed + turned.astray(costs) + costs.loose * bool(course.upcard))
    for card, cost in clue.readings[:2]:
        if card and card != course.upcard and turned.cost + cost <= limit:
            upcard = facts.upcard.card if facts.upcard else card
            yield turned.plus(cost).telling(upcard=upcard, upcard_gone=clue.gone)
