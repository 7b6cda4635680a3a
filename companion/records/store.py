"""Every game that was played or imported. It waits for the disk, so keep it off the screen's thread."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.errors import InputError
from companion.euchre.game import Game
from companion.euchre.rules import GameKind
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Player, Seat, Side, Team
from companion.paths import make_private
from companion.records import codec, duplicates, evenings, intake, merging, people, rows, statistics
from companion.records.database import Database, NewerStoreError, StoreError
from companion.records.duplicates import Arrival
from companion.records.evening_log import Attended, EveningEntry, Planned
from companion.records.evenings import StoredEvening
from companion.records.intake import Stored
from companion.records.people import Person
from companion.records.progress import Progress, unseen
from companion.records.schema import BEGUN
from companion.records.statistics import EVER, Record, Span, Statistics
from companion.records.stored_journal import StoredJournal


@dataclass(frozen=True)
class Listing:
    """One line of the history."""

    id: int
    started: float | None
    """Seconds since 1970. None for an imported game that has no date."""
    filed: float
    """Its place in the history: when it started, or else when it was stored."""
    names: tuple[str, ...]
    """North, East, South, West: whoever played most of it there. An empty seat has no name."""
    score: Score
    hands: int
    over: bool
    imported: bool
    title: str = ""
    kind: GameKind = GameKind.FOUR
    seating: Seating = field(default_factory=Seating)
    teams: tuple[str, str] = ("", "")
    """The teams' own names, where they have any."""

    @property
    def winner(self) -> Side | None:
        return self.seating.leader(self.score) if self.over else None

    def side_name(self, side: Side, joined: str = " and ") -> str:
        own = self.teams[side is Team.EW] if isinstance(side, Team) else ""
        return own or joined.join(name for seat, name in zip(Seat, self.names, strict=True) if seat in side)


class Store:
    """Any thread may use it. Its methods raise InputError, but `new_game` and `resume` let play go on."""

    def __init__(self, data_dir: Path | str, upgrading: Progress = unseen) -> None:
        """Upgrades an older release's store. Raises InputError only for a newer release's."""
        self.folder = Path(data_dir)
        self.database = Database(self.folder / "games.sqlite", upgrading)
        self._claim: Connection | None = None
        try:
            self.database.run(lambda db: None)
        except NewerStoreError:
            raise
        except StoreError:
            pass  # The first write will say so.

    @property
    def notice(self) -> str | None:
        """For the table to read, once a damaged store has been set aside."""
        return self.database.notice

    def claim(self) -> None:
        """Be the one app that plays from this folder, until `close` or the end of the process."""
        if self._claim:
            return
        # SQLite's file lock is the same on every system, and dies with its process.
        lock = self.database.path.with_name("playing.lock")
        try:
            make_private(lock.parent)
            claim = sqlite3.connect(lock, timeout=0, isolation_level=None, check_same_thread=False)
            claim.execute("PRAGMA journal_mode = OFF")
            claim.execute("BEGIN EXCLUSIVE")
            self._claim = claim
        except (OSError, sqlite3.Error) as error:
            # On a disk that takes no lock, play goes on: a journal never writes over another's entries.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InputError(f"{lock.parent}: another copy of the app is open; use that one") from None

    def close(self) -> None:
        self.database.copies.wait()
        if self._claim:
            self._claim.close()
            self._claim = None

    # Playing

    def new_game(self) -> StoredJournal:
        """It is stored from its first write, and listed from its first call, card or point."""
        return StoredJournal(self.database)

    def open_game(self, game: int) -> StoredJournal:
        journal = self.new_game()
        self.database.run(lambda db: journal.load(db, _found(db, game)))
        return journal

    def unfinished(self) -> int | None:
        """The game that was last played here, unless it is over."""
        last = "SELECT id, over FROM games WHERE turn > 0 ORDER BY turn DESC LIMIT 1"
        row = self.database.run(lambda db: db.execute(last).fetchone())
        return row[0] if row and not row[1] else None

    def resume(self) -> StoredJournal | None:
        """The unfinished game's journal, if there is one and it can be read."""
        with suppress(InputError):
            if game := self.unfinished():
                return self.open_game(game)
        return None

    # Games from elsewhere

    def take_in(self, arrivals: Sequence[Arrival]) -> list[Stored]:
        """Store all of these games or none. One that is here already is not stored again."""
        stored = self.database.run(lambda db: intake.take_in(db, arrivals), write=True)
        if any(each.new for each in stored):
            self.database.copies.make()
        return stored

    def add(self, game: Game, started: float | None = None) -> int:
        """Store a game, whether or not it is here already."""
        return self.database.run(lambda db: intake.add(db, Arrival(game, started)), write=True)

    # History

    def latest(self) -> int | None:
        """The game that was stored last."""
        statement = f"SELECT max(id) FROM games WHERE {BEGUN}"
        latest: int | None = self.database.run(lambda db: db.execute(statement).fetchone()[0])
        return latest

    def game(self, game: int) -> Game:
        return Game.of(self.database.run(lambda db: rows.log(db, _found(db, game))))

    def details(self, game: int) -> Mapping[str, Any]:
        """What came in with an imported game: its title, its description and so on."""
        return self.database.run(lambda db: rows.heading(db, _found(db, game)).details)

    def count(self, span: Span = EVER) -> int:
        statement = f"SELECT count(*) FROM games WHERE {span.games}"
        return int(self.database.run(lambda db: db.execute(statement).fetchone()[0]))

    def games(self, limit: int = 50, offset: int = 0, span: Span = EVER) -> list[Listing]:
        """A page of the history, newest first."""
        page = f"{span.games} ORDER BY started DESC, id DESC LIMIT ? OFFSET ?"
        return self.database.run(lambda db: _listings(db, page, limit, offset))

    def listing(self, game: int) -> Listing:
        return self.database.run(lambda db: _listings(db, "id = ?", _found(db, game))[0])

    def delete(self, game: int) -> None:
        """Deletes a game for good, from the store's copies too."""

        def job(db: Connection) -> dict[str, Any]:
            row = rows.columns(db, _found(db, game))
            rows.delete(db, game)
            return row

        self.database.copies.forget(self.database.run(job, write=True))

    # Records

    def statistics(self, span: Span = EVER) -> Statistics:
        return self.database.run(lambda db: statistics.statistics(db, span))

    def record(self, who: str, span: Span = EVER) -> Record:
        """Of the player with this id or name."""
        return self.database.run(lambda db: statistics.record(db, people.named(db, who), span))

    def years(self) -> list[int]:
        return self.database.run(statistics.years)

    def kinds(self) -> list[GameKind]:
        """The kinds of game that are stored. Each has records of its own."""
        return self.database.run(statistics.kinds)

    # Players

    def people(self) -> list[Person]:
        """The list to pick from, with those who played last first."""
        return self.database.run(people.everyone)

    def enroll(self, players: Iterable[Player]) -> None:
        """Put these on the list before they have played."""
        newcomers = list(players)
        self.database.run(lambda db: people.enroll(db, newcomers), write=True)

    def who(self, players: Iterable[Player]) -> list[Player]:
        """Each as they are known today. One with no id goes by name, and a stranger comes back unchanged."""
        asked = list(players)

        def job(db: Connection) -> list[Player]:
            found = zip(asked, people.look_up(db, asked), strict=True)
            return [people.player(db, number) if number else each for each, number in found]

        return self.database.run(job)

    def player(self, who: str) -> Player:
        """By id, by name, or by a label such as "Mike (2)"."""
        return self.database.run(lambda db: people.player(db, people.named(db, who)))

    def rename(self, who: str, name: str, *, namesake: bool = False) -> int:
        """By id or name. Only a `namesake` may take a name in use. Returns how many games they have."""
        return self.database.run(lambda db: merging.rename(db, who, name, namesake=namesake), write=True)

    def merge(self, who: str, into: str) -> int:
        """Count one player's games as another's. Returns how many games that was."""
        return self.database.run(lambda db: merging.merge(db, who, into), write=True)

    def remove(self, who: str) -> None:
        """Takes a player off the lists until they play again. Their games stay, as others' records."""
        self.database.run(lambda db: people.remove(db, who), write=True)

    # Evenings

    def add_to_evening(self, number: int | None, entries: Sequence[EveningEntry]) -> int:
        """Adds those that are new to the evening that they belong to, or to a new one. Gives its number."""

        def job(db: Connection) -> tuple[int, bool]:
            found = duplicates.holding(db, entries) or [
                each.id for each in evenings.listed(db, "id = ?", number)
            ]
            ours = evenings.join(db, found or [evenings.create(db, number)])
            before = {entry.id for entry in evenings.entries(db, ours)}
            evenings.add(db, ours, entries)
            news = [entry.event for entry in entries if entry.id not in before]
            people.bring_back(
                db, (one for each in news if isinstance(each, Attended) and each.here for one in each.players)
            )
            return ours, any(isinstance(each, Planned) and each.terms.get("over") for each in news)

        number, ended = self.database.run(job, write=True)
        if ended:
            self.database.copies.make_soon()
        return number

    def evening_log(self, number: int) -> list[EveningEntry]:
        """Gives an evening's entries in order, with its players as they are known today."""
        return self.database.run(
            lambda db: evenings.current(db, evenings.read(db, _found(db, number, "evening")))
        )

    def evening(self, number: int) -> StoredEvening:
        return self.database.run(lambda db: evenings.listed(db, "id = ?", _found(db, number, "evening"))[0])

    def evenings(self, limit: int = 50, offset: int = 0, span: Span = EVER) -> list[StoredEvening]:
        """Newest first."""
        page = f"{span.evenings} ORDER BY started DESC, id DESC LIMIT ? OFFSET ?"
        return self.database.run(lambda db: evenings.listed(db, page, limit, offset))

    def delete_evening(self, number: int) -> None:
        """Its games are kept."""
        self.database.run(lambda db: evenings.delete(db, _found(db, number, "evening")), write=True)


def _found(db: Connection, number: int, kind: str = "game") -> int:
    if not (0 < number < 2**63 and db.execute(f"SELECT 1 FROM {kind}s WHERE id = ?", (number,)).fetchone()):
        raise InputError(f"there is no {kind} {number}")
    return number


def _listings(db: Connection, where: str, *values: int) -> list[Listing]:
    seated = (
        "SELECT seat, today.name FROM seats JOIN players past ON past.number = player "
        "JOIN players today ON today.number = coalesce(past.now, past.number) WHERE game = ? AND lineup = 0"
    )
    listings = []
    for game, *standing in db.execute(
        f"SELECT id, hands, over, kind FROM games WHERE {where}", values
    ).fetchall():
        hands, over, kind = codec.from_data(standing, tuple[int, bool, GameKind])
        heading, outline, names = (
            rows.heading(db, game),
            rows.outline(db, game),
            dict(db.execute(seated, (game,))),
        )
        title = heading.details.get("title")
        listings.append(
            Listing(
                id=game,
                started=heading.started if heading.dated else None,
                filed=heading.started,
                names=tuple(str(names.get(seat, "")) for seat in Seat),
                score=outline.score,
                hands=hands,
                over=over,
                imported=heading.imported,
                title=_one_line(title) if isinstance(title, str) else "",
                kind=kind,
                seating=Seating(outline.empty),
                teams=outline.teams,
            )
        )
    return listings


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, people.tidy(text[:200])))
