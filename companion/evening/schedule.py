"""Seating by chart. In order: sit-outs go by turn, partners are new, and opponents are spread evenly."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

from companion.evening.charts import chart
from companion.evening.lineup import Lineup, P, lined_up, partnerships, turns
from companion.evening.pairing import pair_off

# How long each search goes on: counts and not times, so that a slow tablet seats people as fairly.
_DRAFTING, _SWAPS = 24_000, 25_000

Seating = Lineup[int]


def schedule(
    here: Sequence[P], rounds: int, played: Sequence[Lineup[P]] = (), seed: int = 0, resting: int = 0
) -> list[Lineup[P]]:
    """Seats so many more rounds at tables of four, after those that were played, whoever played in them.

    In each, as few sit out as can, and at least `resting`.
    """
    rng, resting = Random(seed), resting + (len(here) - resting) % 4
    here = rng.sample(here, len(here))
    charted = [] if played or resting >= 4 else chart(len(here), rounds)
    begun = [lined_up(([here[each] for each in four] for four in fours), here) for fours in charted]

    def draft(so_far: list[Lineup[P]]) -> list[Lineup[P]]:
        while len(so_far) < len(played) + rounds:
            teams = pair_off(turns(here, so_far), partnerships(so_far), resting, rng)
            fours = [(n, e, s, w) for (n, s), (e, w) in zip(teams[::2], teams[1::2], strict=True)]
            so_far.append(lined_up(fours, here))
        return so_far

    drafts = [draft([*played, *begun])]
    # A fair round may leave no fair one to follow it. And one table's opponents cannot be spread afterwards.
    for _ in range(_DRAFTING // (len(here) ** 2 * (len(played) + rounds))):
        if len(here) >= 8 and not _repeats(drafts[-1]):
            break
        drafts.append(draft([*played]))
    return _spread(min(drafts, key=lambda each: (_repeats(each), _rematches(each))), len(played), rng)


def _repeats(rounds: Sequence[Lineup[P]]) -> int:
    return sum(times * (times - 1) for times in partnerships(rounds).values())


def _rematches(rounds: Sequence[Lineup[P]]) -> int:
    fours = (four for each in rounds for four in each.tables)
    met = Counter(frozenset((four[seat - 1], four[seat])) for four in fours for seat in range(4))
    return sum(times * times for times in met.values())


def _spread(rounds: list[Lineup[P]], fixed: int, rng: Random) -> list[Lineup[P]]:
    """Gives the rounds after the fixed ones, annealed to even out how often each two are opponents.

    Partnerships change tables. Single players do too, while that gives nobody the same partner twice.
    """
    everyone = list(dict.fromkeys(each for lineup in rounds for each in lineup.playing))
    against, beside = ([[0] * len(everyone) for _ in everyone] for _ in range(2))
    seats = [[everyone.index(each) for each in lineup.playing] for lineup in rounds]

    def count(players: list[int], tables: set[int], by: int) -> int:
        """Counts these tables in or out. Gives the change in cost, where each rematch costs more."""
        change = 0
        for table in tables:
            n, e, s, w = players[4 * table : 4 * table + 4]
            beside[n][s] = beside[s][n] = beside[n][s] + by
            beside[e][w] = beside[w][e] = beside[e][w] + by
            for one, other in ((n, e), (n, w), (s, e), (s, w)):
                change += 2 * by * (against[one][other] - (by < 0)) ** 2
                against[one][other] = against[other][one] = against[one][other] + by
        return change

    for players in seats:
        count(players, set(range(len(players) // 4)), 1)
    free, all_new = seats[fixed:], not _repeats(rounds)
    best, cost, least = [players[:] for players in free], 0, 0
    swaps = min(_SWAPS, 8 * sum(len(players) ** 2 for players in free))
    for step in range(swaps):
        players = rng.choice(free)
        one, other = int(rng.random() * len(players)), int(rng.random() * len(players))
        after = players[:]
        after[one], after[other] = players[other], players[one]
        # A seat's partner is two places from it.
        if not all_new or beside[after[one]][after[one ^ 2]] or beside[after[other]][after[other ^ 2]]:
            if one >> 2 == other >> 2:
                continue
            after[one ^ 2], after[other ^ 2] = players[other ^ 2], players[one ^ 2]
        tables = {one >> 2, other >> 2}
        change = count(players, tables, -1) + count(after, tables, 1)
        if change <= 0 or rng.random() < math.exp(-change / (1.1 - step / swaps)):
            players[:], cost = after, cost + change
            if cost < least:
                best, least = [each[:] for each in free], cost
        else:
            count(after, tables, -1)
            count(players, tables, 1)
    spread = ([everyone[each] for each in players] for players in best)
    return [
        lineup._replace(tables=tuple(tuple(players[at : at + 4]) for at in range(0, len(players), 4)))
        for players, lineup in zip(spread, rounds[fixed:], strict=True)
    ]
