"""The words of one tap, read and written. docs/taps.md has the grammar."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, get_type_hints

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card, parse_played, parse_trump, spell
from companion.euchre.rules import PRESETS, Outcome, Rules, preset
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.records.files import quoted, within

_Choice = TypeVar("_Choice", bound=StrEnum)


@dataclass(frozen=True)
class CameraOff:
    """The camera was switched off or lost. It is no event of the game."""


@dataclass(frozen=True)
class UseDeck:
    """The table read its cards with this taught deck. It goes in `TapsFile.decks`, not among the taps."""

    name: str


# Reading


def whole_number(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word):
        raise InputError(f"{quoted(word)} is not a whole number")
    return int(word)


def _text(word: str) -> str:
    try:
        return str(json.loads(word)) if word.startswith('"') else word
    except ValueError:
        raise InputError(f"{quoted(word)} is not a name in quotation marks") from None


def _choice(kind: type[_Choice], word: str) -> _Choice:
    try:
        return kind(word.lower())
    except ValueError:
        raise InputError(f"{quoted(word)} is not one of {', '.join(kind)}") from None


def _yes(word: str) -> bool:
    if word.lower() not in ("yes", "no", "on", "off", "true", "false"):
        raise InputError(f"{quoted(word)} is not yes or no")
    return word.lower() in ("yes", "on", "true")


def _limit(word: str) -> int | None:
    return None if word.lower() == "none" else whole_number(word)


def _signed(word: str) -> int:
    return -whole_number(word[1:]) if word.startswith("-") else whole_number(word.removeprefix("+"))


_VALUES: dict[Any, Callable[[str], Any]] = {bool: _yes, int: whole_number, int | None: _limit}
_RULES = {rule: _VALUES.get(kind) or partial(_choice, kind) for rule, kind in get_type_hints(Rules).items()}

_FORMS = {
    "dealer": "dealer SEAT",
    "upcard": "upcard CARD",
    "call": "call SEAT SUIT|NT [alone|with-partner]",
    "challenge": "challenge SEAT|none",
    "show": "show SEAT [five cards]",
    "exchange": "exchange SEAT",
    "played": "played TRICK SEAT CARD",
    "claim": "claim TEAM",
    "throw-in": "throw-in",
    "pass-out": "pass-out",
    "misdeal": "misdeal",
    "result": "result made|march|euchred",
    "reopen": "reopen",
    "uphold": "uphold SEAT TRICK",
    "dismiss": "dismiss SEAT TRICK",
    "renege": "renege SEAT",
    "score": "score NS EW",
    "adjust": "adjust NS EW",
    "finish": "finish",
    "undo": "undo [ENTRY]",
    "redo": "redo",
    "substitute": "substitute SEAT NAME [ID]",
    "camera": "camera SEAT|off",
    "deck": "deck NAME",
    "rules": "rules [PRESET] [RULE=VALUE...]",
    "names": "names SEAT=NAME...",
}


def hear(words: list[str], start: ev.Start) -> ev.Event | CameraOff | UseDeck:
    """Rules and names that are not given stay as in `start`."""
    match lower := [word.lower() for word in words]:
        case ["dealer", seat]:
            return ev.Deal(Seat.parse(seat))
        case ["upcard", card]:
            return ev.Upcard(parse_played(card))
        case ["call", seat, "no", "trump", *alone]:
            return hear(["call", seat, "NT", *alone], start)
        case ["call", seat, trump] | ["call", seat, trump, "alone"]:
            return ev.Call(Seat.parse(seat), parse_trump(trump), alone=lower[-1] == "alone")
        case ["call", seat, trump, "with-partner"] | ["call", seat, trump, "with", "partner"]:
            return ev.Call(Seat.parse(seat), parse_trump(trump), insisted=True)
        case ["challenge", seat]:
            return ev.Challenge(None if seat == "none" else Seat.parse(seat))
        case ["show", seat, *cards]:
            doubtful = (Card.parse(card[:-1]) for card in cards if card.endswith("?"))
            held = (Card.parse(card.removesuffix("?")) for card in cards)
            return ev.Show(Seat.parse(seat), tuple(held), tuple(doubtful))
        case ["exchange", seat]:
            return ev.Exchange(Seat.parse(seat))
        case ["played", trick, seat, card]:
            return ev.Played(whole_number(trick), Seat.parse(seat), parse_played(card))
        case ["claim", *team] if team:
            return ev.Claim(Team.parse(" ".join(team)))
        case ["throw-in"] | ["throw", "in"]:
            return ev.ThrowIn()
        case ["pass-out"] | ["pass", "out"]:
            return ev.PassOut()
        case ["misdeal"]:
            return ev.Misdeal()
        case ["result", outcome]:
            return ev.Result(_choice(Outcome, outcome))
        case ["reopen"]:
            return ev.Reopen()
        case ["uphold" | "dismiss" as ruling, seat, trick]:
            return ev.Ruling(Seat.parse(seat), whole_number(trick), upheld=ruling == "uphold")
        case ["renege", seat]:
            return ev.Spotted(Seat.parse(seat))
        case ["score", ns, ew]:
            return ev.SetScore(Score(whole_number(ns), whole_number(ew)))
        case ["adjust", ns, ew]:
            return ev.Adjust(Score(_signed(ns), _signed(ew)))
        case ["finish"]:
            return ev.Finish()
        case ["substitute", seat, _] | ["substitute", seat, _, _]:
            return ev.Substitute(Seat.parse(seat), Player(*map(_text, words[2:])))
        case ["redo"]:
            return ev.Redo()
        case ["undo"]:
            return ev.Undo()
        case ["undo", entry]:
            return ev.Undo(whole_number(entry))
        case ["camera", side]:
            return CameraOff() if side == "off" else ev.CameraSide(Seat.parse(side))
        case ["deck", _]:
            return UseDeck(_text(words[1]))
        case ["rules", name, *_] if "=" not in name:
            return _amend(replace(start, rules=preset(name)), words[2:])
        case ["rules" | "names", _, *_]:
            return _amend(start, words[1:])
        case [verb, *_] if verb in _FORMS:
            raise InputError(f"expected '{_FORMS[verb]}', not {quoted(' '.join(words))}")
    raise InputError(f"{quoted(' '.join(words))} is not a tap ({', '.join(_FORMS)})")


def _amend(start: ev.Start, words: list[str]) -> ev.Start:
    rules, names = {}, dict(zip(Seat, start.names, strict=True))
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise InputError(f'expected RULE=VALUE or SEAT="NAME", not {quoted(word)}')
        if (rule := key.lower().replace("-", "_")) in _RULES:
            with within(key):
                rules[rule] = _RULES[rule](value)
        elif any(key.upper() in (seat, seat.name) for seat in Seat):
            names[Seat.parse(key)] = _text(value)
        else:
            raise InputError(f"{quoted(key)} is not a seat or a rule ({', '.join(_RULES).replace('_', '-')})")
    return ev.Start(replace(start.rules, **rules), tuple(names.values()), start.ids)


# Writing


def say(event: ev.Event | CameraOff | UseDeck) -> str:
    """A tap's words alone."""
    return " ".join(map(str, _write(event)))


def _write(event: ev.Event | CameraOff | UseDeck) -> tuple[object, ...]:
    match event:
        case ev.Deal(dealer):
            return "dealer", dealer
        case ev.Upcard(card):
            return "upcard", spell(card)
        case ev.Call(maker, trump, alone, insisted):
            return "call", maker, trump, *(["alone"] if alone else ["with-partner"] * insisted)
        case ev.Challenge(challenger):
            return "challenge", challenger or "none"
        case ev.Show(seat, cards, doubtful):
            return "show", seat, *(f"{card}?" if card in doubtful else card for card in cards)
        case ev.Played(trick, seat, card):
            return "played", trick, seat, spell(card)
        case ev.Claim(team):
            return "claim", team
        case ev.ThrowIn():
            return ("throw-in",)
        case ev.PassOut():
            return ("pass-out",)
        case ev.Misdeal():
            return ("misdeal",)
        case ev.Result(outcome):
            return "result", outcome
        case ev.Reopen():
            return ("reopen",)
        case ev.Ruling(seat, trick, upheld):
            return "uphold" if upheld else "dismiss", seat, trick
        case ev.Spotted(seat):
            return "renege", seat
        case ev.SetScore(score):
            return "score", score.ns, score.ew
        case ev.Adjust(points):
            return "adjust", f"{points.ns:+}", f"{points.ew:+}"
        case ev.Finish():
            return ("finish",)
        case ev.Substitute(seat, player):
            return "substitute", seat, json.dumps(player.name), *[json.dumps(player.id)] * bool(player.id)
        case ev.Exchange(seat):
            return "exchange", seat
        case ev.Redo():
            return ("redo",)
        case ev.Undo(target):
            return ("undo",) if target is None else ("undo", target)
        case ev.CameraSide(seat):
            return "camera", seat
        case CameraOff():
            return "camera", "off"
        case UseDeck(name):
            return "deck", json.dumps(name)
        case ev.Start(rules, names):
            seated = (f"{seat}={json.dumps(name)}" for seat, name in zip(Seat, names, strict=True))
            return "rules", *_write_rules(rules), *seated
    raise ValueError(f"{type(event).__name__} is the camera's, not a tap")


def _write_rules(rules: Rules) -> list[str]:
    """The nearest preset, and how the rules differ from it."""
    return min(([name, *differences(rules, usual)] for name, usual in PRESETS.items()), key=len)


def differences(rules: Rules, other: Rules) -> list[str]:
    """The words that turn `other` into `rules`, such as `win-by-two=yes`."""
    words = []
    for rule in fields(Rules):
        if (value := getattr(rules, rule.name)) != getattr(other, rule.name):
            value = ("yes" if value else "no") if isinstance(value, bool) else value
            words.append(f"{rule.name.replace('_', '-')}={'none' if value is None else value}")
    return words
