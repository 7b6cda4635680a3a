"""The journal that outlives a flat battery."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from sqlite3 import Connection

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.records import people, rows
from companion.records.database import Database, StoreError
from companion.records.duplicates import same_entry
from companion.records.journal import Journal, Slot
from companion.tracking.landing import Landing


class StoredJournal(Journal):
    """Memory holds the whole game, and each `write` brings the store up to it, from wherever that stands."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self.id: int | None = None
        """The game's number in the store, from its first write that succeeds."""
        self._database = database
        self._heading = rows.Heading(time.time())
        self._game = Game()
        """As the store has it, where everybody has an id."""
        self._new_landings: set[int] = set()
        self._new_pictures: set[Slot] = set()

    def load(self, db: Connection, game: int) -> None:
        stored = list(rows.entries(db, game))
        self.entries = people.current(db, stored)
        self.landings = {landing.id: landing for landing in rows.landings(db, game)}
        self.pictures = dict(rows.pictures(db, game))
        self.id, self._heading, self._game = game, rows.heading(db, game), Game.of(stored)

    def write(
        self,
        entries: Sequence[ev.Entry] = (),
        landings: Sequence[Landing] = (),
        pictures: Sequence[tuple[Slot, bytes]] = (),
    ) -> None:
        super().write(entries, landings, pictures)
        self._new_landings.update(landing.id for landing in landings)
        self._new_pictures.update(slot for slot, _ in pictures)
        if not (entries or landings or pictures or self.trouble):
            return
        was_over = self._game.over
        try:
            self.id, self._heading, self._game = self._database.run(self._catch_up, write=True)
        except StoreError as error:
            self.trouble = f"The game is not being saved, but will be once this is fixed: {error}."
        else:
            self.trouble = None
            self._new_landings.clear()
            self._new_pictures.clear()
            if self._game.over and not was_over:
                self._database.copies.make_soon()

    def _catch_up(self, db: Connection) -> tuple[int, rows.Heading, Game]:
        number, heading, stored = self._place(db)
        landings = self._new_landings if stored else self.landings
        pictures = self._new_pictures if stored else self.pictures
        rows.put(db, number, "landings", [self.landings[each] for each in landings])
        rows.put_pictures(db, number, [(slot, self.pictures[slot]) for slot in pictures])
        game = self._game
        if stored < len(self.entries) or not stored:
            log = people.identified(db, [*game.entries, *self.entries[len(game.entries) :]])
            rows.put(db, number, "entries", log[stored:])
            game = reduce(Game.after, log[len(game.entries) :], game)
            rows.index(db, number, game)
            db.execute("UPDATE games SET turn = 1 + (SELECT max(turn) FROM games) WHERE id = ?", (number,))
        return number, heading, game

    def _place(self, db: Connection) -> tuple[int, rows.Heading, int]:
        """Our row, and how many entries it has.

        If it was deleted or lost, or another copy of the app has taken it elsewhere, we start another row.
        """
        heading = self._heading
        if number := rows.by_uid(db, heading.uid):
            last = rows.last_entry(db, number)
            if last is None:
                return number, heading, 0
            if last.id <= len(self.entries) and same_entry(last, self.entries[last.id - 1]):
                return number, heading, last.id
            heading = replace(heading, uid=rows.new_uid())
        return rows.create(db, heading), heading, 0
