"""An evening's rounds: the seating that was drawn up, with the scores laid over it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.euchre.seats import Player
from companion.evening.lineup import Lineup
from companion.records.evening_log import Players, Seated, TableScores


@dataclass(frozen=True)
class SeatedTable:
    seats: Players
    scores: TableScores | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Round:
    tables: tuple[SeatedTable, ...]
    out: tuple[Player, ...] = ()
    number: int = 0
    """As the log counts it. That is its place in the evening, unless an imported sheet skipped a round."""
    byes: tuple[tuple[Player, int], ...] = ()
    """Those to whom a club's sheet gives a win without a game, each with its points."""

    @property
    def lineup(self) -> Lineup[Player]:
        return Lineup(tuple(table.seats for table in self.tables), self.out)


def laid_out(drawn: Seated, scores: Sequence[TableScores]) -> Round:
    """Those who really played outrank those who were meant to.

    Each score takes the table that has most of its players. Whoever that puts out of a chair takes one that
    it emptied at another table, or else sits out.
    """
    tables = [SeatedTable(seats) for seats in drawn.tables]

    def shared(scored: TableScores, table: SeatedTable) -> int:
        return 0 if table.scores else len(set(scored.players) & set(table.seats))

    displaced: list[Player] = []
    for scored in sorted(scores, key=lambda each: -max((shared(each, table) for table in tables), default=0)):
        overlaps = [shared(scored, table) for table in tables]
        if any(overlaps):
            displaced += tables[place := overlaps.index(max(overlaps))].seats
            tables[place] = SeatedTable(scored.players, scored)
        else:
            tables.append(SeatedTable(scored.players, scored))
    busy = {player for scored in scores for player in scored.players}
    waiting = [player for table in tables if not table.scores for player in table.seats]
    spare = [player for player in dict.fromkeys(displaced) if player not in busy and player not in waiting]
    filled = []
    for table in tables:
        seats: list[Player] = []
        for player in () if table.scores else table.seats:
            if player not in busy or spare:
                seats.append(spare.pop(0) if player in busy else player)
                busy.add(seats[-1])
        if table.scores or len(seats) == len(table.seats):
            filled.append(table if table.scores else SeatedTable(tuple(seats)))
    playing = {player for table in filled for player in table.seats}
    out = (player for player in dict.fromkeys((*drawn.out, *displaced, *waiting)) if player not in playing)
    byes = tuple((player, points) for player, points in drawn.byes if player not in playing)
    return Round(tuple(filled), tuple(out), drawn.round, byes)
