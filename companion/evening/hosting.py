"""What a host does to an evening. Each function gives the evening with the entries that it takes.

Nothing here moves a player who has a table in the round that is being played, unless the host asks for just
that: the tablet cannot know which tables have dealt. Drawing up rounds may take a second.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from companion.euchre.seats import Player
from companion.evening.evening import Evening, Place
from companion.evening.lineup import Lineup
from companion.evening.movements import Custom, Movement, mended, seat
from companion.evening.plan import Plan
from companion.records.evening_log import sides

MOST_ROUNDS = 25


def custom(plan: Plan) -> Custom[Player]:
    return Custom(plan.movement, plan.threes, plan.couples, dict(plan.kept))


def length(evening: Evening) -> int:
    """Counts the rounds, with those that cannot be seated until the one before is over."""
    return len(evening.rounds) if evening.over else max(evening.length, len(evening.rounds))


def goes_on(evening: Evening) -> bool:
    """Says whether a round follows the current one. In a series, a tie is played again."""
    if evening.best_of:
        return 2 * max(evening.series.by_seat) <= evening.best_of
    return evening.current + 1 < length(evening)


def opened(plan: Plan, here: Sequence[Player]) -> Evening:
    evening = _coupled(Evening().planned(**vars(plan)).attended(here))
    if plan.best_of:
        ((north, south), (east, west)) = custom(plan).paired(here)
        return evening.seated(0, [(north, east, south, west)])
    return _redrawn(evening, 0)


def replanned(evening: Evening, **changes: Any) -> Evening:
    """Changes the plan. The rounds after this one are seated again only if the change bears on them."""
    changed = _coupled(evening.planned(**changes)) if changes else evening
    same = custom(changed) == custom(evening)
    return _redrawn(changed, len(evening.rounds) if same else evening.current + 1)


def attended(evening: Evening, here: Sequence[Player], *, this_round: bool) -> Evening:
    """Lets people come and go, from this round or from the next."""
    if set(here) == set(evening.here):
        return evening
    evening = _coupled(evening.attended(here))
    if this_round:
        evening = _seated(evening, evening.current, this_round_with(evening, here))
    return _redrawn(evening, evening.current + 1)


def this_round_with(evening: Evening, here: Sequence[Player]) -> Lineup[Player]:
    """Gives the current round as it would be, if these were here for it."""
    places = evening.places(evening.current)
    settled = [each.table for each in places if evening.claims(each) or (evening.dealt and not each.table)]
    return mended(custom(evening), evening.rounds[evening.current].lineup, here, settled)


def reseated(evening: Evening) -> Evening:
    """Draws up the current round again, and those after it. No table may have begun."""
    return _redrawn(evening.planned(began=0, dealt=0), evening.current)


def rebalanced(evening: Evening) -> Evening:
    """Draws up the later rounds again, as when others sat down to this one than were meant to."""
    return _redrawn(evening, evening.current + 1)


def swapped(evening: Evening, number: int, one: Player, other: Player) -> Evening:
    """Two players change places in a round. A chart is then made fair again."""
    if evening.best_of or evening.movement is not Movement.CHART:
        return evening.swapped(number, one, other)
    if number == evening.current == 0 and not evening.kept and {one, other} <= set(evening.here):
        # With no game behind them, the two can simply take each other's place all evening.
        for each in range(len(evening.rounds)):
            evening = evening.swapped(each, one, other)
        return evening
    evening = evening.swapped(number, one, other)
    return _redrawn(evening, number + 1) if number >= evening.current else evening


def advanced(evening: Evening) -> Evening:
    """Goes on to the next round, or ends the evening if there is none."""
    if not goes_on(evening):
        return ended(evening)
    following = evening.current + 1
    if evening.best_of:
        evening = _seated(evening, following, evening.rounds[-1].lineup)
    elif following == len(evening.rounds):
        evening = _drawn(evening, following, evening.length - following)
    return evening.planned(current=following, began=0, dealt=0)


def extended(evening: Evening) -> Evening:
    """Adds a round, even after the end."""
    longer = evening.planned(length=length(evening) + 1, over=False, current=evening.current)
    return advanced(longer) if evening.over and evening.begun(evening.current) else replanned(longer)


def ended(evening: Evening) -> Evening:
    """Ends the evening here. The rounds at its end that have no score are dropped, even if one was dealt."""
    scored = (place.round for place in evening.places() if any(each.result for each in evening.claims(place)))
    last = max(scored, default=0)
    for place in [each for each in evening.games if each.round > last]:
        evening = evening.scored(place, None)
    return _cut(evening, last + 1).planned(over=True, dealt=0)


def abandoned(evening: Evening, place: Place) -> Evening:
    """Takes out a game that was never played, so that the evening no longer waits for its score."""
    lineup, players = evening.rounds[place.round].lineup, evening.sitting(place)
    tables = [table for table in lineup.tables if table != players]
    shorter = evening.scored(place, None).seated(place.round, tables, (*lineup.out, *players))
    if tables:
        return shorter
    current = evening.current - (place.round < evening.current)
    return shorter.planned(current=current, length=length(evening) - 1)


def has_misplaced(before: Evening, after: Evening) -> bool:
    """Says whether a late or corrected score would have sent others up, in a round that has not begun."""
    if (
        after.movement is not Movement.WINNERS
        or after.over
        or not after.current
        or after.begun(after.current)
    ):
        return False
    last = after.current - 1
    return any(_winners(before, place) != _winners(after, place) for place in after.places(last))


def _winners(evening: Evening, place: Place) -> set[Player]:
    scored = points(evening, place.round)
    table = {each: scored[each] for each in evening.sitting(place) if each in scored}
    return {each for each, count in table.items() if count > min(table.values())}


def points(evening: Evening, number: int) -> dict[Player, int]:
    """Gives each player's points in a round, as far as its scores are in."""
    return {
        player: result.score[side]
        for place in evening.places(number)
        if (result := evening.result(place))
        for side, together in sides(evening.sitting(place)).items()
        for player in together
    }


def _coupled(evening: Evening) -> Evening:
    """Writes down who has paired up, so that they stay together whoever else comes and goes."""
    if evening.movement is not Movement.COUPLES:
        return evening
    return evening.planned(couples=tuple(custom(evening).paired(evening.here)))


def _redrawn(evening: Evening, first: int) -> Evening:
    """Seats the rounds from this one on, except any that another tablet has already scored."""
    if evening.best_of or evening.over:
        return evening
    first = max([first, *(number + 1 for number in range(len(evening.rounds)) if evening.begun(number))])
    wanted = max(evening.length, evening.current + 1)
    seatable = evening.current + 1 if evening.movement is Movement.WINNERS else wanted
    evening = _cut(evening, max(min(first, wanted), seatable))
    return _drawn(evening, first, seatable - first) if first < seatable else evening


def _drawn(evening: Evening, first: int, count: int) -> Evening:
    played = [each.lineup for each in evening.rounds[:first]]
    last = points(evening, first - 1) if first else {}
    seed = Random(f"{evening.started} {first}").getrandbits(32)
    for number, lineup in enumerate(seat(custom(evening), evening.here, count, played, last, seed), first):
        evening = _seated(evening, number, lineup)
    return evening


def _seated(evening: Evening, number: int, lineup: Lineup[Player]) -> Evening:
    same = number < len(evening.rounds) and evening.rounds[number].lineup == lineup
    return evening if same else evening.seated(number, *lineup)


def _cut(evening: Evening, rounds: int) -> Evening:
    for number in reversed(range(rounds, len(evening.rounds))):
        evening = evening.seated(number, ())
    return evening
