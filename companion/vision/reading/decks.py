"""Taught decks, and where they are kept."""

import base64
import hashlib
import json
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from companion.errors import InputError
from companion.euchre.cards import LARGEST_PACK, Card
from companion.vision.arrays import MatLike
from companion.vision.sources.pictures import decode_picture

VERSION = 1
PATCH = (80, 96)
PATCH_INDEX = 48
"""A patch is an upright BGR picture, `PATCH` wide by tall, of an index this many pixels tall."""
MOST_PATCHES = 4
"""For each card."""
_LONGEST_NAME = 60
_MOST_BYTES = 10_000_000
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, eq=False)
class TaughtDeck:
    """A deck's own indices. Pictures are kept rather than weights, so that any later network can use them."""

    name: str
    patches: Mapping[Card, Sequence[MatLike]]


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise InputError(f"a deck's name must be 1 to {_LONGEST_NAME} printable characters")
    return name


def _path(data_dir: Path, name: str) -> Path:
    # A digest makes any name safe on any file system, and letter case not matter.
    return data_dir / "decks" / f"{hashlib.sha256(tidy_name(name).casefold().encode()).hexdigest()[:16]}.json"


def save_deck(data_dir: Path, deck: TaughtDeck) -> None:
    """Keep a deck, in place of any of that name."""
    patches = {
        str(card): [base64.b64encode(cv2.imencode(".png", patch)[1].tobytes()).decode() for patch in shown]
        for card, shown in deck.patches.items()
    }
    path = _path(data_dir, deck.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps({"version": VERSION, "name": tidy_name(deck.name), "patches": patches}))
    draft.replace(path)


def is_taught(data_dir: Path, name: str) -> bool:
    return _path(data_dir, name).exists()


def load_deck(data_dir: Path, name: str) -> TaughtDeck:
    if not (path := _path(data_dir, name)).exists():
        taught = ", ".join(deck_names(data_dir)) or "none"
        raise InputError(f"no deck called {name!r} has been taught (taught decks: {taught})")
    try:
        stored = _stored(path)
        if stored["version"] <= VERSION:
            return _deck(stored)
    except _DAMAGE:
        raise InputError(f"{path}: the deck {name!r} is damaged; teach it afresh") from None
    raise InputError(f"{path}: the deck {name!r} was taught by a newer release; upgrade to use it")


def _deck(stored: Any) -> TaughtDeck:
    patches = {
        Card.parse(card): [decode_picture(base64.b64decode(text), card) for text in shown[-MOST_PATCHES:]]
        for card, shown in stored["patches"].items()
    }
    shapes = {patch.shape[1::-1] for shown in patches.values() for patch in shown}
    if shapes != {PATCH} or not all(patches.values()) or not set(patches) <= set(LARGEST_PACK):
        raise ValueError
    return TaughtDeck(tidy_name(stored["name"]), patches)


def deck_names(data_dir: Path) -> list[str]:
    """The taught decks, in alphabetical order. One whose file is too damaged to name it is left out."""
    names = []
    for path in (data_dir / "decks").glob("*.json"):
        try:
            names.append(tidy_name(_stored(path)["name"]))
        except _DAMAGE:
            continue
    return sorted(names, key=str.casefold)


def delete_deck(data_dir: Path, name: str) -> None:
    _path(data_dir, name).unlink(missing_ok=True)


def _stored(path: Path) -> Any:
    with path.open("rb") as file:
        return json.loads(file.read(_MOST_BYTES))
