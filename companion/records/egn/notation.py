"""EGN's JSON, with its types checked, and its spellings of seats and cards."""

import json
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card, Rank, Suit, Trump, pack
from companion.euchre.seats import Seat
from companion.records.files import quoted, within
from companion.records.taps import CameraOff, parse_taps

T = TypeVar("T")

FILE_TYPE = "Euchre Game Notation"
BIDDING, PLAY = "EUCHRE_BIDDING", "TRICK_PLAY"
SEATS = tuple(Seat)
MOST_DEALS = 100
OURS = "euchre-companion: "
"""Begins a comment that holds a tap: what EGN has no field for, kept for our own reader."""

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def load(data: bytes) -> dict[str, Any]:
    if not data.strip():
        raise InputError("the file is empty")
    try:
        document = json.loads(data, object_pairs_hook=_fold_keys)
    except json.JSONDecodeError as error:
        cause = (
            "the file is cut off" if error.pos >= len(error.doc.rstrip()) else error.msg.removesuffix(" at")
        )
        raise InputError(f"line {error.lineno}, column {error.colno}: not JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start}: not UTF-8 text (binary .egnb files are not read)") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply to be EGN") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the JSON has a number too long to be EGN") from None
    return checked(document, dict, "the file")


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
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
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


def read_seat(number: int, what: str) -> Seat:
    if not 0 <= number < len(SEATS):
        raise InputError(f"{what} must be a player from 0 to 3, not {quoted(number)}")
    return SEATS[number]


def read_card(value: Any, trump: Trump | None) -> tuple[Card, ...]:
    """The cards that it may be: one, or several for the likes of `Xc`, `Jx` and `Xx`."""
    spelling = "".join(checked(value, str, "a card").upper().split())
    if spelling == "B":
        raise InputError("a joker (B) cannot be played")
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
    if cards := tuple(card for card in pack() if rank in ("X", card.rank) and suit in (None, card.suit)):
        return cards
    raise InputError(f"{quoted(value)} is not in a Euchre deck (9 to A)")


def known(cards: tuple[Card, ...]) -> Card | None:
    return cards[0] if len(cards) == 1 else None


def write_card(card: Card | None) -> str:
    return str(card).capitalize() if card else "Xx"


def our_taps(comments: Iterable[Any]) -> list[ev.Event]:
    ours = (text.removeprefix(OURS) for text in comments if type(text) is str and text.startswith(OURS))
    lines = [f"0 {line}" for text in ours for line in text.splitlines()]
    if len(lines) > 50:
        raise InputError("there are more than 50 euchre-companion comments")
    with within("in the euchre-companion comments"):
        taps = parse_taps("\n".join(lines)).taps if lines else ()
    return [tap.event for tap in taps if not isinstance(tap.event, CameraOff)]
