"""Every game that was played or imported. It waits for the disk, so keep it off the screen's thread."""

import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.records import codec, rows
from companion.records.database import Connection, Database, NewerStoreError, StoreError
from companion.records.statistics import Standing, Statistics, Tally
from companion.records.stored_journal import StoredJournal
from companion.records.summary import begun_hands

_BEGUN = "hands OR ns OR ew"
_SUMS = ", ".join(f"sum({count})" for count in Tally._fields)


@dataclass(frozen=True)
class Listing:
    """One line of the history."""

    id: int
    started: float
    """Seconds since 1970."""
    names: tuple[str, ...]
    """North, East, South, West. A player with no name goes by the seat's."""
    score: Score
    hands: int
    over: bool
    imported: bool

    @property
    def winner(self) -> Team | None:
        return self.score.leader if self.over else None


class Store:
    """Any thread may use it. Its methods raise InputError, but `new_game` and `resume` let play go on."""

    def __init__(self, data_dir: Path | str) -> None:
        """Raises InputError only for a newer release's store."""
        self._database = Database(Path(data_dir) / "games.sqlite", rows.salvage)
        self._claim: Connection | None = None
        try:
            self._database.run(lambda db: None)
        except NewerStoreError:
            raise
        except StoreError:
            pass  # The first write will say so.

    @property
    def notice(self) -> str | None:
        """For the table to read, once a damaged store has been set aside."""
        return self._database.notice

    def claim(self) -> None:
        """Be the one app that plays from this folder, until `close` or the end of the process."""
        if self._claim:
            return
        # SQLite's file lock is the same on every system, and dies with its process.
        lock = self._database.path.with_name("playing.lock")
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            claim = sqlite3.connect(lock, timeout=0, isolation_level=None, check_same_thread=False)
            claim.execute("PRAGMA journal_mode = OFF")
            claim.execute("BEGIN EXCLUSIVE")
            self._claim = claim
        except (OSError, sqlite3.Error) as error:
            # On a disk that takes no lock, play goes on: a journal never writes over another's entries.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InputError(f"{lock.parent}: another copy of the app is open; use that one") from None

    def close(self) -> None:
        if self._claim:
            self._claim.close()
            self._claim = None

    # Playing

    def new_game(self) -> StoredJournal:
        """It is stored from its first write, and listed from its first call, card or point."""
        return StoredJournal(self._database)

    def open_game(self, game: int) -> StoredJournal:
        journal = self.new_game()
        self._database.run(lambda db: journal.load(db, _found(db, game)))
        return journal

    def unfinished(self) -> int | None:
        """The game that was last played here, unless it is over."""
        last = "SELECT id, over FROM games WHERE turn > 0 ORDER BY turn DESC LIMIT 1"
        row = self._database.run(lambda db: db.execute(last).fetchone())
        return row[0] if row and not row[1] else None

    def resume(self) -> StoredJournal | None:
        """The unfinished game's journal, if there is one and it can be read."""
        with suppress(InputError):
            if game := self.unfinished():
                return self.open_game(game)
        return None

    # History

    def add(self, game: Game, started: float | None = None) -> int:
        """Store a game that was played elsewhere."""

        def job(db: Connection) -> int:
            number = rows.create(db, time.time() if started is None else started, imported=True)
            rows.put(db, number, "entries", game.entries)
            rows.index(db, number, game)
            return number

        return self._database.run(job, write=True)

    def find(self, game: Game) -> int | None:
        """The number of this very game, if it was imported before."""

        def job(db: Connection) -> int | None:
            alike = "SELECT id FROM games WHERE imported AND hands = ? AND ns = ? AND ew = ?"
            found = db.execute(alike, (len(begun_hands(game)), game.score.ns, game.score.ew)).fetchall()
            same = (number for (number,) in found if rows.entry(db, number) == game.entries[-1])
            return next((number for number in same if tuple(rows.entries(db, number)) == game.entries), None)

        return self._database.run(job)

    def latest(self) -> int | None:
        """The game that was stored last."""
        statement = f"SELECT max(id) FROM games WHERE {_BEGUN}"
        latest: int | None = self._database.run(lambda db: db.execute(statement).fetchone()[0])
        return latest

    def game(self, game: int) -> Game:
        return Game.of(self._database.run(lambda db: list(rows.entries(db, _found(db, game)))))

    def count(self) -> int:
        statement = f"SELECT count(*) FROM games WHERE {_BEGUN}"
        return int(self._database.run(lambda db: db.execute(statement).fetchone()[0]))

    def games(self, limit: int = 50, offset: int = 0) -> list[Listing]:
        """A page of the history, newest first."""
        page = f"{_BEGUN} ORDER BY started DESC, id DESC LIMIT ? OFFSET ?"
        return self._database.run(lambda db: _listings(db, page, limit, offset))

    def listing(self, game: int) -> Listing:
        return self._database.run(lambda db: _listings(db, "id = ?", _found(db, game))[0])

    def statistics(self) -> Statistics:
        def standings(db: Connection, *names: str) -> tuple[Standing, ...]:
            who = ", ".join(names)
            found = db.execute(
                f"SELECT {who}, {_SUMS} FROM seats WHERE game IN (SELECT id FROM games WHERE {_BEGUN}) "
                f"GROUP BY {who} ORDER BY sum(wins) DESC, sum(games), {who}"
            )
            return tuple(Standing(row[: len(names)], Tally(*row[len(names) :])) for row in found)

        pair = "min(name, partner)", "max(name, partner)"
        players, pairs = self._database.run(lambda db: (standings(db, "name"), standings(db, *pair)))
        # Both partners counted each of their games and wins.
        halved = (
            replace(each, tally=each.tally._replace(games=each.tally.games // 2, wins=each.tally.wins // 2))
            for each in pairs
        )
        return Statistics(players, tuple(halved))

    def delete(self, game: int) -> None:
        self._database.run(lambda db: rows.delete(db, _found(db, game)), write=True)

    def rename(self, old: str, new: str) -> int:
        """Give a player a name that nobody has, in every game. Returns how many games that was."""
        return self._database.run(lambda db: _rename(db, old, new.strip(), merge=False), write=True)

    def merge(self, old: str, into: str) -> int:
        """Count one player's games as another's. Returns how many games that was."""
        return self._database.run(lambda db: _rename(db, old, into.strip(), merge=True), write=True)


def _found(db: Connection, game: int) -> int:
    if not (0 < game < 2**63 and db.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone()):
        raise InputError(f"there is no game {game}")
    return game


def _listings(db: Connection, where: str, *values: int) -> list[Listing]:
    listings = []
    statement = f"SELECT id, started, ns, ew, hands, over, imported FROM games WHERE {where}"
    for game, started, ns, ew, *rest in db.execute(statement, values).fetchall():
        names = dict(db.execute("SELECT seat, name FROM seats WHERE game = ?", (game,)).fetchall())
        fields = (game, started, [names.get(seat, "") for seat in Seat], {"ns": ns, "ew": ew}, *rest)
        listings.append(codec.from_data(dict(zip(Listing.__match_args__, fields, strict=True)), Listing))
    return listings


def _rename(db: Connection, old: str, new: str, *, merge: bool) -> int:
    ev.Start(names=(old, new, "", ""))  # refuses what is not a name
    theirs, others = (
        {game for (game,) in db.execute("SELECT game FROM seats WHERE name = ?", (name,))}
        for name in (old, new)
    )
    if not new:
        raise InputError("the new name is empty")
    if not theirs or (merge and not others):
        raise InputError(f"no game has a player called {new if theirs else old!r}")
    if old == new:
        return 0
    if others and not merge:
        raise InputError(f"there is already a player called {new!r}; merge the two if they are one person")
    if both := theirs & others:
        raise InputError(f"{old!r} and {new!r} are two people: both played in game {min(both)}")
    for game in theirs:
        starts = 'SELECT data FROM entries WHERE game = ? AND data LIKE \'%"is":"start"%\''
        entries = [codec.loads(data, ev.Entry) for (data,) in db.execute(starts, (game,))]
        if not entries:  # nobody was named, so the names need an entry of their own
            last = rows.entry(db, game) or ev.Entry(0, 1, ev.Start())
            entries = [replace(last, id=last.id + 1, event=ev.Start(), tapped=True)]
        rows.put(db, game, "entries", [_with_name(entry, old, new) for entry in entries])
    for column in ("name", "partner"):
        db.execute(f"UPDATE seats SET {column} = ? WHERE {column} = ?", (new, old))
    return len(theirs)


def _with_name(entry: ev.Entry, old: str, new: str) -> ev.Entry:
    if not isinstance(start := entry.event, ev.Start):
        return entry
    seated = zip(Seat, start.names, strict=True)
    names = tuple(new if (name or seat.name.title()) == old else name for seat, name in seated)
    return replace(entry, event=replace(start, names=names))
