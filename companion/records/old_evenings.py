"""An evening as 0.2.0 stored it, which was one document, turned into the entries of a log."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from companion.euchre.seats import Player
from companion.records import codec, evenings
from companion.records import evening_log as log
from companion.records.evening_log import EveningEntry, GameResult


@dataclass(frozen=True)
class _Table:
    seats: tuple[int, int, int, int]
    """Positions in the document's players."""
    result: GameResult | None = None


@dataclass(frozen=True)
class _Round:
    tables: tuple[_Table, ...]
    out: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Document:
    """Its other keys are the plan's terms."""

    players: tuple[Player, ...]
    rounds: tuple[_Round, ...]
    here: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Stored:
    data: str
    games: Mapping[str, int] = field(default_factory=dict)
    id: int = 0


@dataclass(frozen=True)
class OldEvening:
    """This is also a line of a backup of version 1."""

    uid: str
    changed: float
    evening: _Stored

    def entries(self) -> list[EveningEntry]:
        """Gives the same ids in every store, so that two copies join. A damaged document gives none."""
        try:
            events = list(self._events())
        except (codec.UnreadableError, LookupError, ValueError):
            return []
        entries = [EveningEntry(self.uid, log.Planned({}))]
        for step, event in enumerate(events):
            # A score is the same entry whenever the document was saved. Of the rest, the later copy's stands.
            at = 0 if isinstance(event, log.Scored) else self.changed + step / 1e6
            said = codec.dumps(evenings.linked(EveningEntry(self.uid, event, at), 0))
            entries.append(EveningEntry(uuid.uuid5(uuid.NAMESPACE_OID, said).hex, event, at))
        return entries

    def _events(self) -> Iterator[log.Event]:
        terms = codec.loads(self.evening.data, dict[str, Any])
        document = codec.from_data(terms, _Document)

        def players(numbers: tuple[int, ...]) -> tuple[Player, ...]:
            return tuple(document.players[number] for number in numbers)

        terms = {name: value for name, value in terms.items() if name not in vars(document)}
        yield log.Planned({"current": 0, "dealt": 0, "over": False, "length": len(document.rounds), **terms})
        yield log.Attended(document.players, here=False)
        yield log.Attended(players(document.here))
        for number, round in enumerate(document.rounds):
            yield log.Seated(number, tuple(players(each.seats) for each in round.tables), players(round.out))
            for place, table in enumerate(round.tables):
                game = self.evening.games.get(f"round {number + 1} table {place + 1}", 0)
                if game or table.result:
                    yield log.Scored(number, place, players(table.seats), table.result, game)


def stored(db: Connection, number: int) -> OldEvening:
    if not (row := db.execute("SELECT uid, changed, data FROM evenings WHERE id = ?", (number,)).fetchone()):
        raise codec.GarbledError(f"evening {number} is missing")
    uid, changed, data = row
    games = dict(db.execute("SELECT key, game FROM evening_games WHERE evening = ?", (number,)))
    return codec.from_data(
        {"uid": uid, "changed": changed, "evening": {"data": data, "games": games}}, OldEvening
    )


def upgrade(db: Connection) -> None:
    """A document that cannot be read is left where it is."""
    for (number,) in db.execute("SELECT id FROM evenings WHERE data != ''").fetchall():
        with suppress(codec.UnreadableError):
            if entries := stored(db, number).entries():
                db.execute("DELETE FROM evening_games WHERE evening = ?", (number,))
                db.execute("UPDATE evenings SET data = '' WHERE id = ?", (number,))
                evenings.add(db, number, entries)
