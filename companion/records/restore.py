"""Adding a backup to what is stored. Nothing here is removed, and the file is trusted in nothing."""

import base64
import gzip
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.errors import InputError
from companion.euchre.game import Game
from companion.records import backup, codec, duplicates, evenings, people, rows
from companion.records.backup import Contents, Deck, Preferences, Proof, Roster, SavedEvening, SavedGame
from companion.records.files import quoted
from companion.records.settings import MOST_PRESETS, Settings
from companion.records.store import Store
from companion.records.stored_journal import same_entry
from companion.records.summary import summarize
from companion.vision.reading import decks

LARGEST = 2_000_000_000
"""Bytes, unpacked."""
LONGEST_LINE = 32_000_000
MOST_SHRUNK = 100
"""How many times smaller than its contents a large backup may be."""
MOST_ENTRIES, MOST_HANDS = 100_000, 5_000
"""In one game."""
MOST_DECKS = 200

_KINDS = {name: kind for kind, name in backup.KINDS.items()}


def restore(store: Store, path: Path) -> Contents:
    """Says what was new. Raises InputError, having changed nothing, for a file that is not a whole backup."""
    for _ in _lines(path):
        pass  # The checksum comes last.
    settings = Settings.load(store.folder)

    def job(db: Connection) -> Contents:
        merger = _Merger(db, settings)
        for number, line in enumerate(_lines(path), 2):
            with _blaming(path, number):
                kind, data = codec.loads(line, tuple[str, Any])
                merger.take(codec.from_data(data, _KINDS[kind]))
        # These come before the commit, so that a restore that is cut short can simply be done again.
        merger.save_files(store.folder)
        return merger.added

    added = store.database.run(job, write=True)
    if added.games or added.evenings:
        store.database.copies.make()
    return added


def _lines(path: Path) -> Iterator[bytes]:
    """All but the first."""
    try:
        room = min(LARGEST, max(2 * LONGEST_LINE, MOST_SHRUNK * path.stat().st_size))
        with path.open("rb") as packed, gzip.open(packed) as file:
            if packed.peek(2)[:2] != b"\x1f\x8b" or not (first := file.readline(64)).startswith(backup.MARK):
                raise InputError(f"{path}: this is not a backup that Euchre Companion made")
            if first != b"%b%d]\n" % (backup.MARK, backup.VERSION):
                raise InputError(f"{path}: a newer release made this backup; upgrade to restore it")
            while line := file.readline(LONGEST_LINE + 1):
                room -= max(len(line), 100)  # or millions of empty lines would take their time
                if room < 0 or len(line) > LONGEST_LINE:
                    raise InputError(f"{path}: it unpacks to more than a backup can hold")
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path}: the backup is damaged or cut short; nothing was restored") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@contextmanager
def _blaming(path: Path, line: int) -> Iterator[None]:
    """The checksum held, so somebody wrote this line, and it may say anything."""
    try:
        yield
    except (
        codec.UnreadableError,
        ArithmeticError,
        AssertionError,
        LookupError,
        TypeError,
        ValueError,
    ) as error:
        cause = quoted(str(error))
        raise InputError(
            f"{path}: line {line} of the backup is not right ({cause}); nothing was restored"
        ) from None


class _Merger:
    def __init__(self, db: Connection, settings: Settings) -> None:
        self.added = Contents()
        self._db, self._settings = db, settings
        self._people = len(people.everyone(db))
        self._last: int = db.execute(
            "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'"
        ).fetchone()[0]
        """The last number that a game had before. A store that never had one takes on the backup's ways."""
        self._numbers: dict[int, int] = {}
        """Ours, by the backup's."""
        self._game: int | None = None
        self._decks: dict[str, decks.TaughtDeck] = {}
        self._theirs = Settings()

    def take(self, item: backup.Item) -> None:
        match item:
            case Roster(identities):
                if not all(was.id for each in identities for was in (each.player, *each.former)):
                    raise ValueError("a player has no id")
                people.adopt(self._db, identities)
            case SavedGame():
                if item.number <= next(reversed(self._numbers), 0):
                    raise ValueError("the games are out of order")
                self._game = self._numbers[item.number] = self._take_game(item)
            case Proof(slot, jpeg) if self._game:
                values = self._game, *slot, base64.b64decode(jpeg, validate=True)
                insert = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)"
                self.added.proofs += self._db.execute(insert, values).rowcount
            case SavedEvening():
                self._take_evening(item)
            case Deck():
                deck = item.taught()
                self._decks[deck.name] = deck
                if len(self._decks) > MOST_DECKS:
                    raise ValueError(f"there are over {MOST_DECKS} decks")
            case Preferences(settings):
                chosen = {key: settings[key] for key in backup.PREFERENCES if key in settings}
                self._theirs = codec.from_data(chosen, Settings)

    def _take_game(self, saved: SavedGame) -> int:
        db, heading, log = self._db, saved.heading, saved.entries
        _check(saved)
        while number := rows.by_uid(db, heading.uid):
            ours = list(rows.entries(db, number))
            fork = next((new for old, new in zip(ours, log, strict=False) if not same_entry(old, new)), None)
            if not fork:
                if len(log) > len(ours):
                    self._fill(number, saved)
                return number
            # It went on otherwise there than here, so it is a game of its own, and the same one next time.
            heading = replace(
                heading, uid=uuid.uuid5(uuid.NAMESPACE_OID, heading.uid + codec.dumps(fork)).hex
            )
        if self._last:
            started = heading.started if heading.dated else None
            arrival = duplicates.Arrival(Game.of(log), started, heading.details)
            if number := duplicates.find(db, arrival, self._last):
                duplicates.complete(db, number, arrival, log)
                return number
        number = rows.create(db, heading, None if self._last else saved.number)
        self._fill(number, saved)
        db.execute("UPDATE games SET turn = ? WHERE id = ?", (0 if self._last else saved.turn, number))
        return number

    def _fill(self, number: int, saved: SavedGame) -> None:
        summarize(rows.put_log(self._db, number, saved.entries))  # What cannot be shown is not let in.
        rows.put(self._db, number, "landings", saved.landings)
        self.added.games += rows.is_begun(self._db, number)

    def _take_evening(self, saved: SavedEvening) -> None:
        """Of two copies of one evening, the later stands."""
        if not (0 <= saved.evening.started < rows.LATEST and 0 < saved.changed < rows.LATEST):
            raise ValueError("an evening has no date")
        ours = self._db.execute("SELECT id, changed FROM evenings WHERE uid = ?", (saved.uid,)).fetchone()
        games = {
            key: self._numbers[game] for key, game in saved.evening.games.items() if game in self._numbers
        }
        if ours and ours[1] >= saved.changed:
            evenings.link(self._db, ours[0], games)  # A game that was deleted here has just come back.
        else:
            evening = replace(saved.evening, games=games, id=ours[0] if ours else None)
            evenings.put(self._db, evening, saved.uid, saved.changed)
            self.added.evenings += 1

    def save_files(self, folder: Path) -> None:
        """A deck or a preset whose name is in use here stays as it is here."""
        self.added.players = len(people.everyone(self._db)) - self._people
        for name, deck in self._decks.items():
            if not decks.is_taught(folder, name):
                decks.save_deck(folder, deck)
                self.added.decks += 1
        ours, theirs = self._settings, self._theirs
        names = {people.fold(name): rules for name, rules in ours.presets.items()}
        new = [(name, rules) for name, rules in theirs.presets.items() if people.fold(name) not in names]
        presets = dict([*ours.presets.items(), *new][:MOST_PRESETS])
        self.added.presets = len(presets) - len(ours.presets)
        self.added.notes += [
            f"The rules called {name!r} are different here, and were kept."
            for name, rules in theirs.presets.items()
            if names.get(people.fold(name), rules) != rules
        ]
        changes: dict[str, Any] = {"presets": presets}
        if not self._last:
            unset = (key for key in backup.PREFERENCES if getattr(ours, key) == getattr(Settings(), key))
            taught = tuple(name for name in theirs.decks if name in decks.deck_names(folder))
            changes = {key: getattr(replace(theirs, decks=taught), key) for key in unset} | changes
            changes["ids"] = theirs.ids if "names" in changes else ours.ids
        if (settings := replace(ours, **changes)) != ours:
            settings.save(folder)


def _check(saved: SavedGame) -> None:
    log = saved.entries
    if not (0 < saved.number < 10**9 and 0 <= saved.turn < 10**12 and len(log) <= MOST_ENTRIES):
        raise ValueError("a game is out of bounds")
    if any(each.id != id or not 1 <= each.hand <= min(id + 1, MOST_HANDS) for id, each in enumerate(log, 1)):
        raise ValueError("a game's log is out of order")
    times = [each.at for each in log] + [
        at for each in saved.landings for at in (each.arrived, each.left or 0)
    ]
    if not all(abs(at) < rows.LATEST for at in times):
        raise ValueError("a time is out of bounds")
