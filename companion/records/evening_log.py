"""Everything that can be said about an evening. The log of these entries is the truth.

Entries are only ever added, and each has an id, so two copies of a log are joined by taking both. The latest
word on the plan, on who is here and on a round's seating stands. A score stands until a later one names it as
replaced, so that two scores which knew nothing of each other are both kept.

These are stored: never change a tag, a field's name or a field's default.
"""

import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from companion.errors import InputError
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.records import codec

MOST_ROUNDS = 1000
FILE = "file"
"""The author of what was imported. The tablet's own entries have none."""

Players = tuple[Player, ...]
"""Those at one table: North, East, South and West, or the first three."""


def sides(players: Players) -> dict[Team | Seat, Players]:
    """Says who scores together: partners at a table of four, and each alone at a table of three."""
    if len(players) == len(Seat):
        return {Team.NS: players[::2], Team.EW: players[1::2]}
    return {seat: (player,) for seat, player in zip(Seat, players, strict=False)}


def against(players: Players, score: Score, side: Team | Seat) -> int:
    """Gives the points of a side's opponents, which at a table of three are the better one's."""
    return max(score[other] for other in sides(players) if other != side)


@dataclass(frozen=True)
class GameResult:
    """What a tally card says of a game."""

    score: Score
    loners: tuple[int, ...] = (0, 0, 0, 0)
    """Lone hands that took all five, by seat from North."""
    euchres: Score = field(default_factory=Score)
    """How often each side euchred the makers."""

    @property
    def counted(self) -> bool:
        """Whether any loner or euchre was noted."""
        return any(self.loners) or self.euchres != Score()


@dataclass(frozen=True)
class Planned:
    terms: Mapping[str, Any]
    """The fields of the plan that change, as JSON."""


@dataclass(frozen=True)
class Attended:
    """These players have come, or gone."""

    players: tuple[Player, ...]
    here: bool = True


@dataclass(frozen=True)
class Seated:
    """A round's seating. With no tables, the round is dropped."""

    round: int
    tables: tuple[Players, ...] = ()
    out: tuple[Player, ...] = ()
    byes: tuple[tuple[Player, int], ...] = ()
    """Those of them to whom a club's sheet gives a win without a game, each with its points."""

    def __post_init__(self) -> None:
        _check(self.round, *self.tables)


@dataclass(frozen=True)
class Scored:
    """The score of these players in a round. With neither a result nor a game, it only rubs others out."""

    round: int
    table: int
    """Where they sat. It only orders the tables, since the players say which game this is."""
    players: Players
    result: GameResult | None = None
    game: int = 0
    """The number of a game in this store. Where there is such a game, its score is the result."""
    replaces: tuple[str, ...] = ()
    doubtful: bool = False
    """The score does not count until the host has looked at it."""

    def __post_init__(self) -> None:
        _check(self.round, self.players)
        if self.result and len(self.result.loners) < len(self.players):
            raise InputError("a result has a count of loners for each player")


def _check(round: int, *tables: Players) -> None:
    if not 0 <= round < MOST_ROUNDS:
        raise InputError(f"an evening has at most {MOST_ROUNDS} rounds")
    if any(len(table) not in (3, 4) for table in tables):
        raise InputError("a table has three or four players")


Event = Planned | Attended | Seated | Scored
codec.tag(Event, {Planned: "planned", Attended: "attended", Seated: "seated", Scored: "scored"})


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class EveningEntry:
    id: str
    event: Event
    at: float = 0.0
    """Seconds since 1970, and later than every entry that its author knew of."""
    author: str = ""


def game_of(entry: EveningEntry) -> int:
    return entry.event.game if isinstance(entry.event, Scored) else 0


def in_order(entries: Iterable[EveningEntry]) -> list[EveningEntry]:
    """Sorts entries the same way in every store, whatever order they came in.

    A file knows less of an evening than the tablet that ran it, so a file's entries come first and give way.
    """
    return sorted(entries, key=lambda entry: (entry.author != FILE, entry.at, entry.id))


def stamped(
    log: Iterable[EveningEntry], events: Iterable[Event], now: float, author: str = ""
) -> list[EveningEntry]:
    """Makes entries that come after all of the log, even where another device's clock ran ahead."""
    at = max([now, *(entry.at for entry in log)])
    return [EveningEntry(new_id(), event, at + step / 1000, author) for step, event in enumerate(events, 1)]


# Who is in a log


def recast(entry: EveningEntry, change: Callable[[Player], Player]) -> EveningEntry:
    """Gives the entry with each of its players changed."""

    def each(players: Iterable[Player]) -> tuple[Player, ...]:
        return tuple(map(change, players))

    def term(value: Any) -> Any:
        if isinstance(value, dict) and value.keys() == {"name", "id"}:
            return vars(change(Player(str(value["name"]), str(value["id"]))))
        return list(map(term, value)) if isinstance(value, list | tuple) else value

    match event := entry.event:
        case Planned(terms):
            event = Planned({name: term(value) for name, value in terms.items()})
        case Seated(round, tables, out, byes):
            byes = tuple((change(player), points) for player, points in byes)
            event = Seated(round, tuple(map(each, tables)), each(out), byes)
        case Attended() | Scored():
            event = replace(event, players=each(event.players))
    return replace(entry, event=event)


def meetings(log: Sequence[EveningEntry]) -> Iterator[tuple[Player, ...]]:
    """Gives the groups who had a seat at the same time, in which no two can be one person."""
    for seated in seatings(log).values():
        yield tuple(player for table in seated.tables for player in table)
    yield from (scored.players for _, scored in standing(log))


# What stands


def terms(log: Sequence[EveningEntry]) -> dict[str, Any]:
    planned = (entry.event.terms for entry in log if isinstance(entry.event, Planned))
    return {name: value for each in planned for name, value in each.items()}


def seatings(log: Sequence[EveningEntry]) -> dict[int, Seated]:
    return {entry.event.round: entry.event for entry in log if isinstance(entry.event, Seated)}


def standing(log: Sequence[EveningEntry]) -> list[tuple[EveningEntry, Scored]]:
    """Gives the scores that nothing has replaced."""
    scores = [(entry, entry.event) for entry in log if isinstance(entry.event, Scored)]
    replaced = {id for _, scored in scores for id in scored.replaces}
    return [
        (entry, each) for entry, each in scores if entry.id not in replaced and (each.result or each.game)
    ]


class ScoreClaim(NamedTuple):
    """One account of a table's game."""

    players: Players
    result: GameResult | None
    """None for a game that is not over."""
    number: int = 0
    """Of the stored game, where it was scored hand by hand."""
    author: str = ""
    at: float = 0.0
    doubtful: bool = False

    def __str__(self) -> str:
        """Gives such as "Ann & Cy 10, Bo & Di 7"."""
        teams = {side: " & ".join(each.name for each in who) for side, who in sides(self.players).items()}
        if not self.result:
            return f"{' against '.join(teams.values())}, unfinished"
        return ", ".join(f"{team} {self.result.score[side]}" for side, team in teams.items())

    def agrees(self, other: "ScoreClaim") -> bool:
        """Chairs do not matter, nor do loners and euchres that only one of the two has counted."""
        if self.number and other.number:
            return self.number == other.number
        if not (self.result and other.result):
            return False
        both = self.result.counted and other.result.counted and not (self.number or other.number)
        return self._by_player(counts=both) == other._by_player(counts=both)

    def _by_player(self, *, counts: bool) -> set[tuple[object, ...]]:
        assert self.result
        score, euchres = self.result.score, self.result.euchres
        loners = dict(zip(self.players, self.result.loners, strict=False))
        return {
            (player, frozenset(together), score[side], counts and (loners[player], euchres[side]))
            for side, together in sides(self.players).items()
            for player in together
        }


def claim_of(
    entry: EveningEntry, scored: Scored, games: Mapping[int, GameResult | None]
) -> ScoreClaim | None:
    """None for an entry that only rubs out, or whose game is gone."""
    number = scored.game if scored.game in games else 0
    result = games[number] if number else scored.result
    if not (number or result):
        return None
    return ScoreClaim(scored.players, result, number, entry.author, entry.at, scored.doubtful)


class TableScores(NamedTuple):
    """All the standing scores of one table in one round."""

    round: int
    table: int
    claims: tuple[ScoreClaim, ...]
    """No two of them agree. A game comes before a typed score."""
    entries: tuple[EveningEntry, ...]

    @property
    def players(self) -> Players:
        return self.claims[0].players

    @property
    def disputed(self) -> bool:
        return len(self.claims) > 1 or self.claims[0].doubtful


def table_scores(log: Sequence[EveningEntry], games: Mapping[int, GameResult | None]) -> list[TableScores]:
    """Gathers the standing scores by table, given each game's result. Nobody is at two tables in a round.

    Scores that share a round and a player are about one table, so they either agree or are disputed.
    """
    heard = [(claim, each, entry) for entry, each in standing(log) if (claim := claim_of(entry, each, games))]
    heard.sort(key=lambda each: weight(each[0]))
    tables: list[TableScores] = []
    seats: dict[tuple[int, Player], int] = {}
    for claim, scored, entry in heard:
        places = [seats[key] for player in claim.players if (key := (scored.round, player)) in seats]
        if not places:
            seats.update(((scored.round, player), len(tables)) for player in claim.players)
            tables.append(TableScores(scored.round, scored.table, (claim,), (entry,)))
            continue
        table = tables[place := max(places, key=places.count)]
        claims = table.claims if any(map(claim.agrees, table.claims)) else (*table.claims, claim)
        tables[place] = table._replace(claims=claims, entries=(*table.entries, entry))
    return sorted(tables, key=lambda table: (table.round, table.table))


def weight(claim: ScoreClaim) -> tuple[bool, ...]:
    """Of claims that agree, the one that knows most comes first and speaks for the rest."""
    return not claim.number, claim.doubtful, not (claim.result and claim.result.counted)
