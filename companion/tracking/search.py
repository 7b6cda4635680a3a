"""A bounded search from landings and taps to ranked stories. Every mishap is a cost, none a special case.

Its work is counted in stories built, never by a clock, so the same landings and taps always give the same
result, on any machine and however often it is interrupted.
"""

import math
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter

from companion.euchre import events as ev
from companion.tracking.bearings import are_two_seats
from companion.tracking.clues import Clue
from companion.tracking.costs import Costs
from companion.tracking.endings import Quiet, concluded, reaching
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.laying_down import first_laid_down, more_laid_down
from companion.tracking.play import plays
from companion.tracking.story import Course, Story, gone

_SLACK = 1.5  # One landing can win back about this much, so a story may be dropped before it is built.
_TRICK_SLACK = 5.0  # The cards of a trick, which are weighed once it is whole, can win back this much.
_HANDS = 4  # One search never spans more.

_STEP = 100  # After this much work, the search stops to let the caller take a tap.
_LANDING = 400  # One landing may take this much, after which the less likely stories go no further.
_USUAL_LANDINGS = 30  # A hand with more gets less work for each, so that its total is bounded too.
_LEAST = 20

_Work = Iterator[Story | None]
"""Yields once for each unit of work: the story that it built, or None if that came to nothing."""


class OutOfBudgetError(Exception):
    """The search has done a step's work. Called again after `Budget.renew`, it goes on from there."""


class Budget:
    def __init__(self) -> None:
        self._left = _STEP

    def renew(self) -> None:
        self._left = _STEP

    def spend(self) -> None:
        self._left -= 1
        if self._left <= 0:
            raise OutOfBudgetError

    def need_half(self) -> None:
        """Leaves what follows for the next step, unless this one has hardly begun."""
        if self._left < _STEP / 2:
            raise OutOfBudgetError


class Search:
    """Keeps the stories within `beam` of the best, and goes on from the last call where it can."""

    def __init__(self, costs: Costs, beam: float, budget: Budget) -> None:
        self._costs, self._beam, self._budget = costs, beam, budget
        self._grounds: object = None
        self._steps: list[tuple[Clue, list[Story]]] = []
        self._latest: tuple[object, _Work, list[Story]] | None = None
        """What the latest piece of work is for, the rest of it, and what it has built so far."""

    def tell(self, start: Story, clues: Sequence[Clue], quiet: Quiet, facts_of: FactsOf) -> list[Story]:
        """The likeliest stories, best first. There is always one. May raise OutOfBudgetError."""
        first = start.course.number
        grounds = start, [facts_of(number) for number in range(first, first + _HANDS)]
        if grounds != self._grounds:
            self._grounds, self._steps, self._latest = grounds, [], None
        stories = [start]
        for index, clue in enumerate(clues):
            if index >= len(self._steps) or self._steps[index][0] != clue:
                after = self._finish((clue, stories), self._advance(stories, clue, facts_of))
                self._steps[index:] = [(clue, after or stories)]
            stories = self._steps[index][1]
        # It may be that no way of gathering the last trick fits.
        return self._finish((quiet, stories), _conclude(stories, quiet, facts_of)) or stories

    def _finish(self, purpose: object, work: _Work) -> list[Story]:
        """Does a piece of work, or the rest of it if the budget ran out, and ranks the result."""
        if not self._latest or self._latest[0] != purpose:
            self._latest = purpose, work, []
        _, work, built = self._latest
        for story in work:
            if story:
                built.append(story)
            self._budget.spend()
        return ranked(built, self._beam, self._costs.width)

    def _advance(self, stories: list[Story], clue: Clue, facts_of: FactsOf) -> _Work:
        """Builds the stories that explain one more landing."""
        best, width = stories[0], self._costs.width
        limit = best.cost + clue.goes_on + self._costs.stray + self._beam
        cheapest: list[float] = []
        allowed = max(_LEAST, _LANDING / max(1, best.assumed.landings / _USUAL_LANDINGS) ** 2)
        for story in stories:
            closing = len(story.position.laid) + 1 == len(story.position.seats)
            slack = _SLACK + _TRICK_SLACK * closing
            for begun in reaching(story, clue, facts_of, limit + 2 * _SLACK):
                counted = begun.assuming(landings=begun.assumed.landings + 1)
                for each in _explain(counted, clue, facts_of(begun.course.number), limit + slack):
                    allowed -= 1
                    if kept := each.cost <= limit:
                        insort(cheapest, each.cost)
                        limit = min(limit, each.cost + self._beam, *cheapest[width : width + 1])
                    yield each if kept else None
            yield None
            if (allowed := allowed - 1) <= 0:
                return


def _conclude(stories: list[Story], quiet: Quiet, facts_of: FactsOf) -> _Work:
    ways = (each for story in stories for each in concluded(story, quiet, facts_of))
    return islice(ways, _LANDING)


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
        turned_up = min(costs.afterwards, clue.loose)
        if story.position.played_out and not (story.assumed.conceded or clue.joins or clue.close_before):
            turned_up += costs.onto_last_trick
        conceded = story.assumed.conceded or turned_up < idle
        yield story.plus(min(idle, turned_up)).assuming(until=clue.id, conceded=conceded)
        return
    if clue.sight < story.assumed.sight and story.led:
        story = story.assuming(sight=clue.sight)
    if not story.led:
        late = costs.after_call * facts.begun_by(clue.arrived)
        loose = clue.first_jack if story.course.number == 1 else clue.loose
        idle = min(idle, late + (clue.loose + costs.after_upcard if story.course.upcard else loose))
        if not story.course.upcard:
            yield from _upcards(story.plus(late), clue, facts, limit)
            story = story.assuming(loose_from=clue.came) if clue.bid_on else story
    if not isinstance(facts.ending, ev.PassOut | ev.Misdeal):
        yield from plays(story, clue, facts, limit)
        yield from first_laid_down(story, clue, facts, limit)
    # A trick that was left face up may show again at any time.
    again = story.led and clue.card in gone(story.position.tricks)
    if story.cost + (idle := min(idle, costs.shown_again) if again else idle) <= limit:
        odd = story.led and idle > costs.afterwards and not again
        yield story.plus(idle).assuming(until=clue.id, oddities=story.assumed.oddities + odd)


def _upcards(story: Story, clue: Clue, facts: Facts, limit: float) -> Iterator[Story]:
    costs, course = facts.costs, story.course
    rushed = costs.no_time_to_deal * (course.number > 1 and not clue.redealt)
    turned = story.assuming(until=clue.id, dealt_from=clue.came, passed=clue.passed)
    # Cards that people argue over are carried off face up too, so only a plain upcard's fate counts.
    if not (rushed or turned.astray(costs) or clue.glimpsed) and clue.alone:
        turned = turned.assuming(picked_up=clue.picked_up)
    turned = turned.assuming(upcard_in_hand=clue.in_hand and not clue.at_elbow)
    turned = turned.plus(clue.upcard + rushed + turned.astray(costs))
    if not story.assumed.bearings.known and are_two_seats(story.assumed.loose_from, clue.came):
        turned = turned.plus(costs.two_dealers)
    for card, cost in clue.readings[:2]:
        if card and turned.cost + cost <= limit:
            upcard = facts.upcard.card if facts.upcard else card
            yield turned.plus(cost).telling(upcard=upcard, upcard_gone=clue.gone)
