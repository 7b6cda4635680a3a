"""Who plays with whom. In order: sit-outs go by turn, partners are new, and opponents are spread evenly."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from companion.evening.charts import Four, chart

# How long each search goes on: counts and not times, so that a slow tablet seats people as fairly.
_DRAFTING, _SWAPS = 24_000, 25_000


class Seating(NamedTuple):
    """One round."""

    tables: tuple[Four, ...]
    out: tuple[int, ...] = ()


def schedule(
    here: Sequence[int], rounds: int, played: Sequence[Seating] = (), seed: int = 0
) -> list[Seating]:
    """So many more rounds for those who are here, after those that were played, whoever played in them."""
    rng = Random(seed)
    here = rng.sample(here, len(here))
    charted = [] if played else chart(len(here), rounds)
    begun = [_seating([tuple(here[each] for each in four) for four in fours], here) for fours in charted]
    drafts = [_draft(here, [*played, *begun], len(played) + rounds, rng)]
    # A fair round may leave no fair one to follow it. And one table's opponents cannot be spread afterwards.
    for _ in range(_DRAFTING // (len(here) ** 2 * (len(played) + rounds))):
        if len(here) >= 8 and not _repeats(drafts[-1]):
            break
        drafts.append(_draft(here, played, len(played) + rounds, rng))
    best = min(drafts, key=lambda draft: (_repeats(draft), _rematches(draft)))
    return _arranged(_spread(best, len(played), rng), len(played))


def _draft(here: Sequence[int], begun: Sequence[Seating], rounds: int, rng: Random) -> list[Seating]:
    draft = list(begun)
    while len(draft) < rounds:
        draft.append(_next_round(here, draft, rng))
    return draft


def _seating(tables: Sequence[Four], here: Sequence[int]) -> Seating:
    return Seating(tuple(tables), tuple(sorted(set(here).difference(*tables))))


def _partnerships(rounds: Sequence[Seating]) -> Counter[frozenset[int]]:
    return Counter(frozenset(four[side::2]) for each in rounds for four in each.tables for side in (0, 1))


def _repeats(rounds: Sequence[Seating]) -> int:
    return sum(times * (times - 1) for times in _partnerships(rounds).values())


def _rematches(rounds: Sequence[Seating]) -> int:
    fours = (four for each in rounds for four in each.tables)
    met = Counter(frozenset((four[seat - 1], four[seat])) for four in fours for seat in range(4))
    return sum(times * times for times in met.values())


# One round, after any others


def _next_round(here: Sequence[int], before: Sequence[Seating], rng: Random) -> Seating:
    """Partners who have met as seldom as can be, of those whose turn it is to play.

    To sit out is to be paired with an empty chair. A pair that has met before trades with other pairs, which
    passes the trouble along until it is gone.
    """
    size, resting, met, turns = len(here), len(here) % 4, _partnerships(before), _turns(here, before)
    line = sorted(rng.sample(range(size), size), key=turns.__getitem__)
    times = [[met[frozenset((one, other))] for other in here] for one in here]
    fewest = min(times[one][other] for one in range(size) for other in range(one))
    chairs = [
        [0 if turns[each] == turns[out] else math.inf for each in range(size)] for out in line[:resting]
    ]
    costs = [
        [*(each - fewest for each in row), *(chair[one] for chair in chairs)] for one, row in enumerate(times)
    ]
    costs += [[*chair, *[math.inf] * resting] for chair in chairs]
    playing = rng.sample(line[resting:], size - resting)
    pairs = [*zip(playing[::2], playing[1::2], strict=True), *enumerate(line[:resting], size)]
    for _ in range(4 * size**2):
        if not (repeats := [at for at, (one, other) in enumerate(pairs) if costs[one][other]]):
            break
        ours, theirs = rng.choice(repeats), rng.randrange(len(pairs))
        (a, b), (c, d) = pairs[ours], pairs[theirs][:: rng.choice((1, -1))]
        if ours != theirs and costs[a][c] + costs[b][d] <= costs[a][b] + costs[c][d]:
            pairs[ours], pairs[theirs] = (a, c), (b, d)
    teams = [(here[one], here[other]) for one, other in pairs if max(one, other) < size]
    return _seating([(n, e, s, w) for (n, s), (e, w) in zip(teams[::2], teams[1::2], strict=True)], here)


def _turns(here: Sequence[int], before: Sequence[Seating]) -> list[tuple[int, bool]]:
    """The lowest sit out next: by how often they have, and then by whether they missed the last round."""
    sat: dict[int, int] = {}

    def joined(present: Sequence[int]) -> dict[int, int]:
        """Whoever arrives joins the back of the line."""
        most = max((sat[each] for each in present if each in sat), default=0)
        return {each: sat.get(each, most) for each in present}

    playing: list[int] = []
    for tables, out in before:
        playing = [each for four in tables for each in four]
        sat = {each: times + (each in out) for each, times in joined([*playing, *out]).items()}
    return [(times, each not in playing) for each, times in joined(here).items()]


# All the rounds together


def _spread(rounds: list[Seating], fixed: int, rng: Random) -> list[Seating]:
    """Anneals the rounds after the fixed ones, to even out how often each two are opponents.

    Partnerships change tables. Single players do too, while that gives nobody the same partner twice.
    """
    size = 1 + max((each for seating in rounds for four in seating.tables for each in four), default=0)
    against, beside = ([[0] * size for _ in range(size)] for _ in range(2))
    seats = [[each for four in seating.tables for each in four] for seating in rounds]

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
    fours = ([tuple(players[at : at + 4]) for at in range(0, len(players), 4)] for players in best)
    return rounds[:fixed] + [
        Seating(tuple(tables), seating.out) for tables, seating in zip(fours, rounds[fixed:], strict=True)
    ]


def _arranged(rounds: list[Seating], fixed: int) -> list[Seating]:
    """The first table, which has the tablet, goes to those who have had it least. Few change chairs."""
    for number in range(max(1, fixed), len(rounds)):
        visits = Counter(each for seating in rounds[:number] for each in seating.tables[0])
        tables = sorted(rounds[number].tables, key=lambda four: sum(visits[each] ** 2 for each in four))
        for table, (four, was) in enumerate(zip(tables, rounds[number - 1].tables, strict=False)):
            tables[table] = max(_ways_round(four), key=lambda way: sum(map(int.__eq__, way, was)))
        rounds[number] = rounds[number]._replace(tables=tuple(tables))
    return rounds[fixed:]


def _ways_round(four: Four) -> Iterator[Four]:
    for way in (four, four[::-1]):
        yield from (way[turn:] + way[:turn] for turn in range(4))
