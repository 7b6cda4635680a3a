"""The JSON of EGN and EMN, with its types checked, and its spellings of seats and cards."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sized
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, TypeVar

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import BENNY, Card, Rank, Suit, Trump
from companion.euchre.rules import Rules
from companion.euchre.seats import Player, Seat
from companion.records.files import as_text, other_kind, quoted, within
from companion.records.taps import parse_taps

T = TypeVar("T")

GAME, MATCH = "Euchre Game Notation", "Euchre Match Notation"
BIDDING, PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"
WRITTEN = 4
"""EGN 1.4 is the oldest that holds our own games, so the most programs read it."""
MOST_DEALS = 100
MOST_COMMENTS = 50
US = "euchre-companion"
OURS = f"{US}: "
"""Begins a comment that holds a tap: what EGN has no field for, kept for our own reader."""

_NEWEST = {GAME: ("EGN", 6), MATCH: ("EMN", 2)}
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def load(data: bytes) -> dict[str, Any]:
    if not data.strip():
        raise InputError("the file is empty")
    try:
        document = json.loads(as_text(data), object_pairs_hook=_fold_keys)
    except json.JSONDecodeError as error:
        cause = (
            "the file is cut off" if error.pos >= len(error.doc.rstrip()) else error.msg.removesuffix(" at")
        )
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(other_kind(data) or f"{place}: not JSON: {cause}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be EGN") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON has a number too long to be EGN") from None
    return checked(document, dict, "the file")


def dump(document: dict[str, Any]) -> str:
    return json.dumps(document, indent=2) + "\n"


def file_type(document: dict[str, Any]) -> str:
    """Says whether the document is a GAME or a MATCH."""
    if not (kind := field(document, "fileType", str, "")):
        raise InputError("this JSON is not a game (.egn) or a match (.emn): its fileType is missing")
    for ours in _NEWEST:
        if kind.lower().split() == ours.lower().split():
            return ours
    raise InputError(f"the fileType is {quoted(kind)}, not {GAME!r} or {MATCH!r}")


def read_version(document: dict[str, Any]) -> tuple[int, list[str]]:
    """The minor version that it is read as, and a note if it is newer."""
    name, newest = _NEWEST[file_type(document)]
    version = document.get("version")
    version = str(version) if isinstance(version, float) else field(document, "version", str).strip()
    if not (match := re.fullmatch(r"1\.([0-9]{1,3})(\.[0-9]+)?", version)):
        raise InputError(f"{name} version {quoted(version)} cannot be read, only 1.0 to 1.{newest}")
    note = f"{name} {version} is newer than 1.{newest}, and was read as 1.{newest}"
    return min(int(match[1]), newest), [note] * (int(match[1]) > newest)


def fold(key: str) -> str:
    """Version 1.0's `player_cards` is 1.2's `playerCards`."""
    return key.replace("_", "").strip().lower()


def _fold_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in pairs:
        if (known := folded.setdefault(fold(key), value)) is not value and known != value:
            raise InputError(f"the key {quoted(key)} is there twice, with different values")
    return folded


def checked(value: Any, kind: type[T], what: str) -> T:
    if kind is int and re.fullmatch(
        r"\s*-?[0-9]{1,9}(\.0)?\s*", str(value) if type(value) in (float, str) else ""
    ):
        value = int(float(value))  # as a spreadsheet or a form gives it
    if type(value) is not kind:
        found = _KINDS[type(value)] if isinstance(value, dict | list) else quoted(value)
        raise InputError(f"{what} must be {_KINDS[kind]}, not {'null' if value is None else found}")
    return value


def field(holder: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """With no default, the field is required. A null is a field left out."""
    if (value := holder.get(fold(key))) is not None:
        return checked(value, kind, key)
    if default is None:
        raise InputError(f"{key} is missing")
    return default


def read_seat(number: int, what: str, rules: Rules) -> Seat:
    """EGN numbers those who play, clockwise, and has no empty seats."""
    if not 0 <= number < len(seats := rules.seating.seats):
        raise InputError(f"{what} must be a player from 0 to {len(seats) - 1}, not {quoted(number)}")
    return seats[number]


def write_seat(seat: Seat, rules: Rules) -> int:
    return rules.seating.seats.index(seat)


def too_many(players: Sized, rules: Rules) -> str:
    return f"it lists {len(players)} players, but the game is for {len(rules.seating.seats)} (num_players)"


def read_card(value: Any, rules: Rules, trump: Trump | None) -> tuple[Card, ...]:
    """The cards that it may be: one, or several for the likes of `Xc`, `Jx` and `Xx`."""
    return _cards_spelled(checked(value, str, "a card"), rules, trump)


@lru_cache(1024)
def _cards_spelled(value: str, rules: Rules, trump: Trump | None) -> tuple[Card, ...]:
    spelling = "".join(value.upper().split())
    if spelling == "B":
        if BENNY not in rules.pack:
            raise InputError("B is the Benny, but the ruleset does not say that joker is true")
        return (BENNY,)
    if spelling in ("R", "L"):
        if not isinstance(trump, Suit):
            raise InputError(f"{spelling} is a bower, but there is no trump to say which jack")
        return (Card(Rank.JACK, trump if spelling == "R" else trump.twin),)
    if not (match := re.fullmatch(r"(10|[2-9NTJQKAX])(.+)", spelling)):
        raise InputError(f"{quoted(value)} is not a card (such as 9h, Ts or Jd)")
    if match[2] in ("T", "N", "G"):
        raise InputError(f"{quoted(value)} has a generic suit (trump, next or green), which cannot be played")
    rank = {"10": "T", "N": "9"}.get(match[1], match[1])
    with within(quoted(value)):
        suit = None if match[2] == "X" else Suit.parse(match[2])
    if cards := tuple(card for card in rules.pack if rank in ("X", card.rank) and suit in (None, card.suit)):
        return cards
    raise InputError(f"{quoted(value)} is not in this deck, whose lowest card (min_rank) is {rules.lowest}")


def known(cards: tuple[Card, ...]) -> Card | None:
    return cards[0] if len(cards) == 1 else None


def write_card(card: Card | None) -> str:
    return str(card).capitalize() if card else "Xx"


def read_player(value: Any) -> Player:
    """Only an id that we gave is the player's id here. Another program's means nothing outside its file."""
    player = value if type(value) is dict else {"name": checked(value, str, "a name")}
    ids = (each for each in field(player, "playerIds", list, []) if type(each) is dict)
    ours = next((field(each, "id", str) for each in ids if each.get("source") == US), "")
    return Player(unicodedata.normalize("NFC", " ".join(field(player, "name", str).split())), ours)


def write_player(player: Player, kept: dict[str, Any]) -> dict[str, Any]:
    """Writes a player with our id, and any ids from other programs that are in `kept`."""
    ids = [each for each in kept.get("playerIds", ()) if each.get("source") != US]
    ids += [{"id": player.id, "source": US}] * bool(player.id)
    return {**kept, "name": player.name, **({"playerIds": ids} if ids or "playerIds" in kept else {})}


def read_date(metadata: dict[str, Any]) -> tuple[float | None, list[str]]:
    """Seconds since 1970, and a note if the date is not understood."""
    if not (text := field(metadata, "date", str, "").strip()):
        return None, []
    with suppress(OSError, OverflowError, ValueError):
        if 1971 <= (date := datetime.fromisoformat(text.upper().replace("/", "-"))).year < 3000:
            return date.timestamp(), []
    return None, [f"the date {quoted(text)} is not like 2026-05-17T19:00, so it is taken as unknown"]


def write_date(started: float | None) -> dict[str, str]:
    if started is None:
        return {}
    return {"date": datetime.fromtimestamp(started).astimezone().isoformat(timespec="seconds")}


def our_lines(comments: Iterable[Any]) -> list[str]:
    lines = (line.strip() for text in comments if type(text) is str for line in text.splitlines())
    return [line.removeprefix(OURS) for line in lines if line.startswith(OURS)]


def our_taps(comments: Iterable[Any], rules: Rules) -> list[ev.Event]:
    if len(lines := our_lines(comments)) > MOST_COMMENTS:
        raise InputError(f"there are more than {MOST_COMMENTS} {US} comments")
    with within(f"in the {US} comments"):
        taps = parse_taps("\n".join(f"0 {line}" for line in lines), ev.Start(rules)).taps if lines else ()
    return [tap.event for tap in taps if isinstance(tap.event, ev.Event)]
