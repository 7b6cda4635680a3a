"""A bounded search from landings and taps to ranked stories. Every mishap is a cost, none a special case."""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from companion.euchre import events as ev
from companion.tracking import costs
from companion.tracking.clues import Clue
from companion.tracking.endings import Quiet, concluded, reaching
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.play import plays
from companion.tracking.story import Story

_SLACK = 1.5  # about what one landing can win back, so that a story may be dropped before it is built
_HANDS = 4  # more than one search ever spans


class Search:
    """Keeps the stories within `beam` of the best, and goes on from the last call where it can."""

    def __init__(self, beam: float) -> None:
        self._beam = beam
        self._grounds: object = None
        self._steps: list[tuple[Clue, list[Story]]] = []

    def tell(self, start: Story, clues: Sequence[Clue], quiet: Quiet, taps: FactsOf) -> list[Story]:
        """The likeliest stories, best first."""
        grounds = start, [taps(number) for number in range(start.hand, start.hand + _HANDS)]
        if grounds != self._grounds:
            self._grounds, self._steps = grounds, []
        stories = [start]
        for index, clue in enumerate(clues):
            if index >= len(self._steps) or self._steps[index][0] != clue:
                self._steps[index:] = [(clue, self._ranked(self._advance(stories, clue, taps)) or stories)]
            stories = self._steps[index][1]
        return self._ranked(each for story in stories for each in concluded(story, quiet, taps))

    def _advance(self, stories: list[Story], clue: Clue, taps: FactsOf) -> Iterator[Story]:
        """The stories that explain one more landing."""
        limit = stories[0].cost + clue.goes_on + costs.STRAY + self._beam
        cheapest: list[float] = []
        for story in stories:
            for begun in reaching(story, clue, taps, limit + 2 * _SLACK):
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
        loose = clue.loose if story.hand == 1 else max(clue.loose, costs.TOSSED)  # No first jack after that.
        idle = min(idle, loose + late)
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
