"""Adding a backup to what is stored. Nothing here is removed, and the file is trusted in nothing."""

import base64
import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.errors import InputError
from companion.euchre.game import Game
from companion.records import backup, codec, duplicates, evenings, intake, people, roster, rows
from companion.records import evening_log as log
from companion.records.backup import Contents, Deck, Preferences, Proof, SavedEvening, SavedGame
from companion.records.files import quoted
from companion.records.old_evenings import OldEvening
from companion.records.progress import Progress, unseen
from companion.records.roster import Roster
from companion.records.settings import MOST_PRESETS, Settings
from companion.records.store import Store
from companion.records.summary import summarize
from companion.vision.reading import decks

LARGEST = 2_000_000_000
"""Bytes, unpacked."""
SMALL, MOST_SHRUNK = 4_000_000, 100
"""A backup that unpacks to more than the first, in bytes, may be only so many times its file's size."""
LONGEST_LINE, MOST_VALUES = 32_000_000, 2_000_000
"""The bytes and the values in one line. An empty value takes three bytes there, and seventy in memory."""
MOST_ENTRIES, MOST_HANDS = 100_000, 5_000
"""In one game."""
MOST_DECKS = 200

_KINDS = {name: kind for kind, name in backup.KINDS.items()}


def restore(store: Store, path: Path, progress: Progress = unseen) -> Contents:
    """Says what was new. Raises InputError, having changed nothing, for a file that is not a whole backup."""
    size = sum(map(len, _lines(path)))  # The checksum comes last, so all of it is read before any is used.
    settings = Settings.load(store.folder)

    def job(db: Connection) -> Contents:
        merger, done = _Merger(db, settings), 0
        for number, line in enumerate(_lines(path), 2):
            with _blaming(path, f"line {number}"):
                kind, data = codec.loads(line, tuple[str, Any])
                merger.take(codec.from_data(data, _KINDS[kind]))
            progress((done := done + len(line)) / size)
        with _blaming(path, "an evening"):
            merger.finish()
        # These come before the commit, so that a restore that is cut short can simply be done again.
        merger.save_files(store.folder)
        return merger.added

    added = store.database.run(job, write=True)
    if added.games or added.evenings or added.changes:
        store.database.copies.make()
    return added


def _lines(path: Path) -> Iterator[bytes]:
    """All but the first."""
    try:
        room = min(LARGEST, max(SMALL, MOST_SHRUNK * path.stat().st_size))
        with path.open("rb") as packed, gzip.open(packed) as file:
            if packed.peek(2)[:2] != b"\x1f\x8b" or not (first := file.readline(64)).startswith(backup.MARK):
                raise InputError(f"{path}: this is not a backup that Euchre Companion made")
            version = re.fullmatch(rb"([1-9][0-9]*)\]\n", first.removeprefix(backup.MARK))
            if not version or int(version[1]) > backup.VERSION:
                raise InputError(f"{path}: a newer release made this backup; upgrade to restore it")
            while line := file.readline(min(room, LONGEST_LINE) + 1):
                room -= max(len(line), 100)  # or millions of empty lines would take their time
                if room < 0 or len(line) > LONGEST_LINE or sum(map(line.count, b",[{")) > MOST_VALUES:
                    raise InputError(f"{path}: it unpacks to more than a backup can hold")
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path}: the backup is damaged or cut short; nothing was restored") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@contextmanager
def _blaming(path: Path, part: str) -> Iterator[None]:
    """The checksum held, so somebody wrote this part, and it may say anything."""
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
            f"{path}: {part} of the backup is not right ({cause}); nothing was restored"
        ) from None


class _Merger:
    def __init__(self, db: Connection, settings: Settings) -> None:
        self.added = Contents()
        self._db, self._settings = db, settings
        self._listed = {each.player.id: each.label for each in people.everyone(db)}
        self._roster = roster.read(db)
        self._evenings: list[SavedEvening] = []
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
            case Roster():
                everyone = (*item.players, *item.past)
                if not all(
                    was.id and 0 <= each.named < rows.LATEST for each in everyone for was in each.rows
                ):
                    raise ValueError("a player has no id")
                roster.adopt(self._db, item)
            case SavedGame():
                if item.number <= next(reversed(self._numbers), 0):
                    raise ValueError("the games are out of order")
                self._game = self._numbers[item.number] = self._take_game(item)
            case Proof(slot, jpeg) if self._game:
                values = self._game, *slot, base64.b64decode(jpeg, validate=True)
                insert = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?, ?)"
                self.added.proofs += self._db.execute(insert, values).rowcount
            case SavedEvening():
                self._keep(item)
            case OldEvening():
                if entries := item.entries():
                    self._keep(SavedEvening(item.evening.id, item.changed, tuple(entries)))
                else:
                    self.added.notes.append("An evening in the backup is damaged, and is left out.")
            case Deck():
                deck = item.taught()
                self._decks[deck.name] = deck
                if len(self._decks) > MOST_DECKS:
                    raise ValueError(f"there are over {MOST_DECKS} decks")
            case Preferences(settings):
                chosen = {key: settings[key] for key in backup.PREFERENCES if key in settings}
                self._theirs = codec.from_data(chosen, Settings)

    def _take_game(self, saved: SavedGame) -> int:
        db, heading, entries = self._db, saved.heading, saved.entries
        _check(saved)
        number, uid = duplicates.find_log(db, heading.uid, entries)
        if number:
            if len(entries) > (last.id if (last := rows.last_entry(db, number)) else 0):
                self._fill(number, saved, Game.of(entries))
            return number
        game = Game.of(entries)
        if self._last:
            started = heading.started if heading.dated else None
            arrival = duplicates.Arrival(game, started, heading.details)
            if number := duplicates.find_game(db, arrival, entries, self._last):
                if intake.complete(db, number, arrival, entries):
                    self.added.changes.append(f"Game {number} gains what was played later.")
                return number
        if uid != heading.uid:
            other = rows.by_uid(db, heading.uid)
            self.added.notes.append(f"Game {other} went on differently in the backup, and is kept both ways.")
        number = rows.create(db, replace(heading, uid=uid), None if self._last else saved.number)
        self._fill(number, saved, game)
        db.execute("UPDATE games SET turn = ? WHERE id = ?", (0 if self._last else saved.turn, number))
        return number

    def _fill(self, number: int, saved: SavedGame, game: Game) -> None:
        listed = rows.is_begun(self._db, number)
        summarize(game)  # What cannot be shown is not let in.
        rows.put_log(self._db, number, saved.entries, game)
        rows.put(self._db, number, "landings", saved.landings)
        if listed:
            self.added.changes.append(f"Game {number} gains what was played later.")
        else:
            self.added.games += rows.is_begun(self._db, number)

    def _keep(self, saved: SavedEvening) -> None:
        """Evenings wait for the end, since which is which depends on them all."""
        times = saved.filed, *(entry.at for entry in saved.entries)
        if not (saved.entries and 0 <= saved.number < 10**9 and all(0 <= at < rows.LATEST for at in times)):
            raise ValueError("an evening is out of bounds")
        self._evenings.append(saved)

    def finish(self) -> None:
        """Two evenings of one backup are never taken for each other."""
        db, finder = self._db, duplicates.EveningFinder(self._db)
        spoken_for = {number for saved in self._evenings for number in duplicates.holding(db, saved.entries)}
        (had_any,) = db.execute("SELECT count(*) FROM sqlite_sequence WHERE name = 'evenings'").fetchone()
        for saved in self._evenings:
            entries = [
                evenings.linked(each, self._numbers.get(log.game_of(each), 0)) for each in saved.entries
            ]
            entries = log.in_order(entries)
            found = duplicates.holding(db, entries)
            if not found and (alike := finder.find(duplicates.Scores.of(db, entries), spoken_for)):
                found = [alike]
            if found:
                self.added.changes += intake.join_evening(db, found, entries)
            else:
                found = [evenings.create(db, None if had_any else saved.number or None, saved.filed)]
                evenings.add(db, found[0], entries)
                self.added.evenings += 1
            spoken_for.update(found)
        evenings.catch_up(db)
        after = roster.read(db)
        self.added.changes += roster.changes(self._roster, after, self._listed)
        known = {each.player.id for each in after.players if any(was.id in self._listed for was in each.rows)}
        self.added.players = sum(each.player.id not in known for each in people.everyone(db))

    def save_files(self, folder: Path) -> None:
        """A deck or a preset whose name is in use here stays as it is here."""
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
    entries = saved.entries
    if not (0 < saved.number < 10**9 and 0 <= saved.turn < 10**12 and len(entries) <= MOST_ENTRIES):
        raise ValueError("a game is out of bounds")
    if any(
        each.id != id or not 1 <= each.hand <= min(id + 1, MOST_HANDS) for id, each in enumerate(entries, 1)
    ):
        raise ValueError("a game's log is out of order")
    times = [each.at for each in entries] + [
        at for each in saved.landings for at in (each.arrived, each.left or 0)
    ]
    if not all(abs(at) < rows.LATEST for at in times):
        raise ValueError("a time is out of bounds")
