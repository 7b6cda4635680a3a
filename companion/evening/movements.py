"""How a club moves its players from one round to the next."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import permutations
from random import Random
from typing import Generic

from companion.errors import InputError
from companion.evening.charts import every_pair
from companion.evening.lineup import Lineup, P, lined_up, meetings, partners, partnerships, turns, ways_round
from companion.evening.pairing import pair_off
from companion.evening.schedule import schedule

COMPANY = range(4, 65)
"""How many may be here at once."""
_DRAFTS = 20
"""How often the couples' rounds are drawn up, at most, in search of some with no rematch."""


class Movement(StrEnum):
    CHART = "chart"
    """Everyone has a new partner, whatever the result."""
    WINNERS = "winners"
    """Winners move up a table and losers stay, but Table 1's winners stay and its losers go to the last."""
    COUPLES = "couples"
    """Partners stay together, and meet each other couple in turn."""


@dataclass(frozen=True)
class Custom(Generic[P]):
    """The way that one club seats its evening."""

    movement: Movement = Movement.CHART
    threes: bool = False
    """Tables of three are made up so that nobody sits out. Couples never play at one."""
    couples: Sequence[tuple[P, P]] = ()
    kept: Mapping[P, int] = field(default_factory=dict)
    """The table, counted from 0, of each player who stays at one all night."""

    def table_sizes(self, players: int) -> list[int]:
        threes = -players % 4 if self.threes and self.movement is not Movement.COUPLES else 0
        if 3 * threes > players:
            threes = 0
        return [4] * ((players - 3 * threes) // 4) + [3] * threes

    def paired(self, here: Sequence[P]) -> list[tuple[P, P]]:
        """Gives the couples who are here. Those without their partner pair up, and an odd one is left out."""
        whole = [couple for couple in self.couples if all(each in here for each in couple)]
        single = [each for each in here if not any(each in couple for couple in whole)]
        return [*whole, *zip(single[::2], single[1::2], strict=False)]


def seat(
    custom: Custom[P],
    here: Sequence[P],
    rounds: int,
    played: Sequence[Lineup[P]] = (),
    points: Mapping[P, int] | None = None,
    seed: int = 0,
) -> list[Lineup[P]]:
    """Seats so many more rounds, after those that were played, whoever played in them.

    Where winners move up it seats only the next, by each player's `points` in the last. A tie goes by lot.
    """
    if len(here) not in COMPANY:
        raise InputError(f"an evening is for {COMPANY[0]} to {COMPANY[-1]} players, not {len(here)}")
    if rounds < 1:
        return []
    match custom.movement:
        case Movement.COUPLES:
            drawn = _couples(custom.paired(here), here, rounds, played, Random(seed))
        case Movement.WINNERS if played:
            drawn = [_moved_up(custom, here, played, points or {}, Random(seed + len(played)))]
        case _:
            drawn = _by_chart(custom, here, rounds if custom.movement is Movement.CHART else 1, played, seed)
    so_far = list(played)
    for lineup in drawn:
        so_far.append(_placed(custom, lineup, so_far, [*played, *drawn]))
    return so_far[len(played) :]


def mended(custom: Custom[P], lineup: Lineup[P], here: Sequence[P], settled: Collection[int]) -> Lineup[P]:
    """Fits a round to those who are here now, without moving anyone who has a table to play at.

    Those who are waiting take the chairs of any who have left, and then make up new tables. The `settled`
    tables have begun their game, so they stay as they are.
    """
    waiting = [each for each in here if each not in lineup.playing]
    tables = [list(table) for table in lineup.tables]
    unsettled = [table for number, table in enumerate(tables) if number not in settled]
    for table in unsettled:
        table[:] = [each if each in here else waiting.pop(0) for each in table if each in here or waiting]
        if not custom.table_sizes(len(table)):
            waiting += table
            table.clear()
    if custom.movement is Movement.COUPLES:
        teams = custom.paired(waiting)
        new = [[n, e, s, w] for (n, s), (e, w) in zip(teams[::2], teams[1::2], strict=False)]
    else:
        new = [[waiting.pop(0) for _ in range(size)] for size in custom.table_sizes(len(waiting))]
        for table, player in zip([each for each in unsettled if len(each) == 3], waiting, strict=False):
            table.append(player)
    # A table that has broken up gives its number to the last, so that the others keep theirs.
    tables += new
    while [] in tables:
        gap, last = tables.index([]), tables.pop()
        if gap < len(tables):
            tables[gap] = last
    return lined_up(tables, here)


# The three movements


def _by_chart(
    custom: Custom[P], here: Sequence[P], rounds: int, played: Sequence[Lineup[P]], seed: int
) -> list[Lineup[P]]:
    """To the chart, playing at a table of three is sitting out, so that goes by turn."""
    threes = custom.table_sizes(len(here)).count(3)
    fours = [
        lined_up((table for table in each.tables if len(table) == 4), [*each.playing, *each.out])
        for each in played
    ]
    so_far = list(played)
    for lineup in schedule(here, rounds, fours, seed, resting=3 * threes):
        tables, waiting, met = list(lineup.tables), list(lineup.out), meetings(so_far)
        for _ in range(threes):
            table: list[P] = []
            while len(table) < 3:
                table.append(min(waiting, key=lambda one: sum(met[frozenset((one, each))] for each in table)))
                waiting.remove(table[-1])
            tables.append(tuple(table))
        so_far.append(lined_up(tables, here))
    return so_far[len(played) :]


def _moved_up(
    custom: Custom[P], here: Sequence[P], played: Sequence[Lineup[P]], points: Mapping[P, int], rng: Random
) -> Lineup[P]:
    """Whoever sat out, or has just come, takes the place of someone who now sits out or has left."""
    last, sizes = played[-1], custom.table_sizes(len(here))
    bound: list[list[P]] = [[] for _ in range(max(len(sizes), len(last.tables)))]
    ladder: list[P] = []
    for number, table in enumerate(last.tables):
        lots = {each: lot for side in partners(table) for lot in [rng.random()] for each in side}
        best_first = sorted(table, key=lambda each: (-points.get(each, 0), lots.get(each) or rng.random()))
        ladder += best_first
        # An opponent moves in place of a player who is kept here.
        moving = [each for each in best_first[:: 1 if number else -1] if each not in custom.kept][:2]
        for each in best_first:
            bound[number if each not in moving else (number - 1) % len(last.tables)].append(each)
    line, foot_first = turns(here, played), {each: at for at, each in enumerate(reversed(ladder))}
    out = sorted(here, key=lambda each: (line[each], foot_first.get(each, 0)))[: len(here) - sum(sizes)]
    playing = [each for each in here if each not in out]
    tables = [
        [each for each in coming if each in playing][:size]
        for coming, size in zip(bound, sizes, strict=False)
    ]
    waiting = [each for each in dict.fromkeys([*ladder, *playing]) if each in lined_up(tables, playing).out]
    for seated, size in zip(tables, sizes, strict=True):
        seated += [waiting.pop(0) for _ in range(size - len(seated))]
    before, ever = partnerships([last]), partnerships(played)

    def staleness(table: tuple[P, ...]) -> list[int]:
        return [sum(times[pair] for pair in partners(table)) for times in (before, ever)]

    return lined_up((min(permutations(table), key=staleness) for table in tables), here)


def _couples(
    couples: Sequence[tuple[P, P]], here: Sequence[P], rounds: int, played: Sequence[Lineup[P]], rng: Random
) -> list[Lineup[P]]:
    """Each couple goes by its first player, who meets whom the couple meets."""
    partner, tables = dict(couples), len(couples) // 2
    firsts = rng.sample(list(partner), len(partner))

    def lineup(games: Sequence[tuple[P, P]]) -> Lineup[P]:
        return lined_up(((one, other, partner[one], partner[other]) for one, other in games), here)

    if not played:
        games = [(firsts[one], firsts[other]) for one, other in every_pair(len(firsts))] * rounds
        return [lineup(games[number * tables :][:tables]) for number in range(rounds)]

    def rematches(draft: Sequence[Lineup[P]]) -> int:
        return sum(times * (times - 1) for pair, times in meetings(draft).items() if pair <= partner.keys())

    drafts: list[list[Lineup[P]]] = []
    while len(drafts) < _DRAFTS and (not drafts or rematches(drafts[-1]) > rematches(played)):
        drafts.append(draft := list(played))
        for _ in range(rounds):
            draft.append(lineup(pair_off(turns(firsts, draft), meetings(draft), len(firsts) % 2, rng)))
    return min(drafts, key=rematches)[len(played) :]


# Tables and chairs


def _placed(
    custom: Custom[P], lineup: Lineup[P], before: Sequence[Lineup[P]], evening: Sequence[Lineup[P]]
) -> Lineup[P]:
    """Gives each game its table, and each player a chair."""
    tables = [list(table) for table in lineup.tables]
    kept = {each: min(at, len(tables) - 1) for each, at in custom.kept.items() if each in lineup.playing}
    if custom.movement is not Movement.WINNERS or not before:
        # Table 1 has the tablet, so it goes to those who have had it least.
        visits = Counter(each for earlier in before for each in earlier.tables[0])
        tables.sort(key=lambda table: (-len(table), sum(visits[each] ** 2 for each in table)))
        for player, number in kept.items():
            at = _table_of(player, tables)
            if not any(kept.get(each) == number for each in tables[number]):
                tables[at], tables[number] = tables[number], tables[at]
    for player in kept:
        _bring(player, tables, kept, partnerships(evening) if kept else Counter(), custom)
    chairs = {each: at for table in before[-1].tables for at, each in enumerate(table)} if before else {}
    stayed = [*(before[-1].tables if before else ()), *[()] * len(tables)]

    def comfort(way: tuple[P, ...], was: tuple[P, ...]) -> list[int]:
        unmoved = [each for at, each in enumerate(way) if each in was and chairs[each] == at]
        return [sum(each in kept for each in unmoved), len(unmoved)]

    seated = (
        max(ways_round(tuple(table)), key=lambda way: comfort(way, was))
        for table, was in zip(tables, stayed, strict=False)
    )
    return lineup._replace(tables=tuple(seated))


def _table_of(player: P, tables: Sequence[Sequence[P]]) -> int:
    return next(number for number, table in enumerate(tables) if player in table)


def _bring(
    player: P, tables: list[list[P]], kept: Mapping[P, int], ever: Counter[frozenset[P]], custom: Custom[P]
) -> None:
    """Brings a kept player to their table, in exchange for someone who is not kept there.

    Their partner comes too if that can be, since it leaves every partnership as it was.
    """
    there = _table_of(player, tables)
    if there == (number := kept[player]):
        return
    theirs, ours = tables[there], tables[number]
    chair = theirs.index(player)
    trades = [[(chair, at), (chair ^ 2, at ^ 2)] for at in (0, 1)] if len(theirs) == len(ours) == 4 else []
    if custom.movement is not Movement.COUPLES:
        trades += [[(chair, at)] for at in range(len(ours))]

    def traded(trade: list[tuple[int, int]]) -> tuple[list[P], list[P]]:
        one, other = theirs[:], ours[:]
        for here, away in trade:
            one[here], other[away] = other[away], one[here]
        return one, other

    def harm(trade: list[tuple[int, int]]) -> tuple[int, int]:
        after = dict(zip((there, number), traded(trade), strict=True))
        misplaced = sum(kept.get(each, at) != at for at, table in after.items() for each in table)
        new = [pair for table in after.values() for pair in partners(table)]
        return misplaced, sum(ever[pair] for pair in new if pair not in (*partners(theirs), *partners(ours)))

    theirs[:], ours[:] = traded(min(trades, key=harm))
