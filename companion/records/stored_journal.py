"""The journal that outlives a flat battery."""

import time
from collections.abc import Sequence

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.records import codec, rows
from companion.records.database import Connection, Database, StoreError
from companion.records.journal import Journal, Slot
from companion.tracking.landing import Landing


class StoredJournal(Journal):
    """Memory holds the whole game, and each `write` brings the store up to it, from wherever that stands."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self.id: int | None = None
        """The game's number in the store, from its first write that succeeds."""
        self._database = database
        self._started = time.time()
        self._game = Game()
        self._new_landings: set[int] = set()
        self._new_pictures: set[Slot] = set()

    def load(self, db: Connection, game: int) -> None:
        self.entries = list(rows.entries(db, game))
        self.landings = {landing.id: landing for landing in rows.landings(db, game)}
        self.pictures = dict(rows.pictures(db, game))
        (self._started,) = db.execute("SELECT started FROM games WHERE id = ?", (game,)).fetchone()
        self.id, self._game = game, Game.of(self.entries)

    def write(
        self,
        entries: Sequence[ev.Entry] = (),
        landings: Sequence[Landing] = (),
        pictures: Sequence[tuple[Slot, bytes]] = (),
    ) -> None:
        super().write(entries, landings, pictures)
        for entry in entries:
            self._game = self._game.after(entry)
        self._new_landings.update(landing.id for landing in landings)
        self._new_pictures.update(slot for slot, _ in pictures)
        if not (entries or landings or pictures or self.trouble):
            return
        try:
            self.id = self._database.run(self._catch_up, write=True)
        except StoreError as error:
            self.trouble = f"The game is not being saved, but will be once this is mended: {error}."
        else:
            self.trouble = None
            self._new_landings.clear()
            self._new_pictures.clear()

    def _catch_up(self, db: Connection) -> int:
        number, stored = self._place(db)
        whole = number != self.id or not stored
        landings = self.landings if whole else self._new_landings
        pictures = self.pictures if whole else self._new_pictures
        rows.put(db, number, "entries", self.entries[stored:])
        rows.put(db, number, "landings", [self.landings[each] for each in landings])
        rows.put_pictures(db, number, [(slot, self.pictures[slot]) for slot in pictures])
        if whole or stored < len(self.entries):
            rows.index(db, number, self._as_named(db, number))
            db.execute("UPDATE games SET turn = 1 + (SELECT max(turn) FROM games) WHERE id = ?", (number,))
        return number

    def _place(self, db: Connection) -> tuple[int, int]:
        """Our row, and how many entries it has.

        If it was deleted or lost, or another copy of the app has taken it elsewhere, we start another row.
        """
        ours = "SELECT 1 FROM games WHERE id = ? AND started = ?"
        if self.id and db.execute(ours, (self.id, self._started)).fetchone():
            last = rows.entry(db, self.id)
            if last is None:
                return self.id, 0
            if last.id <= len(self.entries) and _same(last, self.entries[last.id - 1]):
                return self.id, last.id
        return rows.create(db, self._started), 0

    def _as_named(self, db: Connection, number: int) -> Game:
        """The game, with the names that the store has: a player may have been renamed there meanwhile."""
        for entry in self.entries:
            if entry.event is self._game.start:
                stored = rows.entry(db, number, entry.id)
                if stored and isinstance(stored.event, ev.Start):
                    return self._game.after(stored)
        return self._game


def _same(stored: ev.Entry, ours: ev.Entry) -> bool:
    renamed = isinstance(stored.event, ev.Start) and isinstance(ours.event, ev.Start)
    return stored.at == ours.at if renamed else stored == codec.loads(codec.dumps(ours), ev.Entry)
