"""All that is stored, as one file: lines of JSON, compressed with gzip.

One checksum covers all of it, and it holds no paths and no database for us to open. `restore` reads it.
"""

import base64
import gzip
import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import numpy as np

from companion.errors import InputError
from companion.euchre.cards import LARGEST_PACK, Card
from companion.euchre.events import Entry
from companion.euchre.seats import Seat
from companion.records import codec, evening_log, evenings, roster, rows
from companion.records.files import write_whole
from companion.records.old_evenings import OldEvening
from companion.records.progress import Progress, counted, unseen
from companion.records.roster import Roster
from companion.records.settings import Settings
from companion.records.store import Store
from companion.tracking.landing import Landing
from companion.vision.reading import decks

SUFFIX = ".euchre"
VERSION = 2
MARK = b'["euchre-companion backup",'
"""The first line is this and the version."""

PREFERENCES = (
    *("names", "ids", "rules", "presets", "preset", "decks"),
    *("four_colour", "sounds", "live_picture", "face_seats", "brightness", "review"),
    *("light_theme", "large_text", "speech", "season"),
)
"""The settings that travel. The rest are about one machine, and a camera's address may hold a password."""


# Each later line is a kind and one of these. As with events, a field's name and default never change.


@dataclass(frozen=True)
class SavedGame:
    number: int
    heading: rows.Heading
    entries: tuple[Entry, ...]
    landings: tuple[Landing, ...] = ()
    turn: int = 0


@dataclass(frozen=True)
class Proof:
    """A picture of the game on the line before."""

    slot: tuple[int, int, Seat]
    jpeg: str
    """In base 64."""


@dataclass(frozen=True)
class SavedEvening:
    number: int
    filed: float
    """Its place in the history, if its log has no date."""
    entries: tuple[evening_log.EveningEntry, ...]


@dataclass(frozen=True)
class Deck:
    name: str
    patches: Mapping[Card, tuple[str, ...]]
    """Bare pixels in base 64, so that no picture has to be decoded."""

    @classmethod
    def of(cls, deck: decks.TaughtDeck) -> "Deck":
        patches = {
            card: tuple(base64.b64encode(each.tobytes()).decode() for each in shown)
            for card, shown in deck.patches.items()
        }
        return cls(deck.name, patches)

    def taught(self) -> decks.TaughtDeck:
        """Raises ValueError for what is no deck."""
        if not (self.patches and all(self.patches.values()) and set(self.patches) <= set(LARGEST_PACK)):
            raise ValueError("a deck has the wrong cards")
        shape = (*reversed(decks.PATCH), 3)
        patches = {
            card: [
                np.frombuffer(base64.b64decode(each), np.uint8).reshape(shape)
                for each in shown[-decks.MOST_PATCHES :]
            ]
            for card, shown in self.patches.items()
        }
        return decks.TaughtDeck(decks.tidy_name(self.name), patches)


@dataclass(frozen=True)
class Preferences:
    settings: Mapping[str, Any]


Item = Roster | SavedGame | Proof | SavedEvening | OldEvening | Deck | Preferences
KINDS: dict[type, str] = {
    Roster: "players",
    SavedGame: "game",
    Proof: "proof",
    SavedEvening: "evening log",
    OldEvening: "evening",
    Deck: "deck",
    Preferences: "settings",
}


@dataclass
class Contents:
    """What a backup holds, or what a restore added."""

    games: int = 0
    proofs: int = 0
    players: int = 0
    evenings: int = 0
    presets: int = 0
    decks: int = 0
    changes: list[str] = field(default_factory=list)
    """A sentence for each thing that was here already, and that a restore changed."""
    notes: list[str] = field(default_factory=list)

    @property
    def said(self) -> list[str]:
        """What a restore did, in sentences."""
        added = [] if self.changes and str(self) == "nothing" else [f"Added {self}."]
        return [*added, *self.changes, *self.notes]

    def __str__(self) -> str:
        counts = [(kind, count) for kind, count in vars(self).items() if isinstance(count, int) and count]
        return (
            ", ".join(f"{count:,} {kind[:-1] if count == 1 else kind}" for kind, count in counts) or "nothing"
        )


def back_up(store: Store, path: Path, progress: Progress = unseen) -> Contents:
    """Replaces a file only once the new one is whole. Raises InputError."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file, such as games{SUFFIX}")
    if any(each.resolve() in (path.resolve(), path.resolve().parent) for each in _ours(store.folder)):
        raise InputError(f"{path}: the app keeps its own records there; choose another file")
    contents, packed = Contents(), io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as file:
        file.write(b"%b%d]\n" % (MARK, VERSION))
        for item in _items(store, contents, progress):
            file.write(f'["{KINDS[type(item)]}",{codec.dumps(item)}]\n'.encode())
    write_whole(path, packed.getvalue())
    return contents


def _ours(folder: Path) -> list[Path]:
    return [*folder.glob("games*.sqlite"), *(folder / name for name in ("settings.json", "copies", "decks"))]


def _items(store: Store, contents: Contents, progress: Progress) -> Iterator[Item]:
    """Each game is read by itself, so a table that is playing does not wait for all of them."""
    run = store.database.run
    players, numbers, saved_evenings = run(partial(_outline, contents))
    contents.players, contents.evenings = len(store.people()), len(saved_evenings)
    yield players
    for number in counted(numbers, progress):
        yield from run(partial(_game, number, contents))
    yield from saved_evenings
    for name in decks.deck_names(store.folder):
        try:
            deck = Deck.of(decks.load_deck(store.folder, name))
        except InputError as error:
            contents.notes.append(f"A deck is left out: {error}.")
        else:
            contents.decks += 1
            yield deck
    settings = Settings.load(store.folder)
    contents.presets = len(settings.presets)
    yield Preferences({key: value for key, value in codec.to_data(settings).items() if key in PREFERENCES})


def _outline(contents: Contents, db: Connection) -> tuple[Roster, list[int], list[SavedEvening]]:
    saved = []
    for each in evenings.listed(db, "1 ORDER BY id"):
        entries: tuple[evening_log.EveningEntry, ...] = ()
        with suppress(codec.UnknownError):
            entries = tuple(evenings.read(db, each.id))
        if entries:
            saved.append(SavedEvening(each.id, each.started, entries))
        else:
            contents.notes.append(f"Evening {each.id} is left out: this release cannot read it.")
    return roster.read(db), [number for (number,) in db.execute("SELECT id FROM games ORDER BY id")], saved


def _game(number: int, contents: Contents, db: Connection) -> list[Item]:
    if not (turn := db.execute("SELECT turn FROM games WHERE id = ?", (number,)).fetchone()):
        return []  # deleted meanwhile
    try:
        entries, landings = tuple(rows.entries(db, number)), tuple(rows.landings(db, number))
        game = SavedGame(number, rows.heading(db, number), entries, landings, turn[0])
        proofs = [Proof(slot, base64.b64encode(jpeg).decode()) for slot, jpeg in rows.pictures(db, number)]
    except codec.UnknownError as error:
        contents.notes.append(f"Game {number} is left out: this release cannot read it ({error}).")
        return []
    contents.games += rows.is_begun(db, number)
    contents.proofs += len(proofs)
    return [game, *proofs]
