"""Taps files: what a table tapped on the tablet, one line each. docs/taps.md has the grammar."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit, parse_played, spell
from companion.euchre.rules import PRESETS, Defence, Outcome, Referee, Rules, preset
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.records.files import quoted, read_bytes, within

LONGEST_LINE = 4000
MOST_TAPS = 10_000


@dataclass(frozen=True)
class CameraOff:
    """The camera was switched off or lost. It is no event of the game."""


@dataclass(frozen=True)
class UseDeck:
    """The table read its cards with this taught deck. It is listed in `Taps.decks`, not among the taps."""

    name: str


@dataclass(frozen=True)
class Tap:
    at: float
    """Seconds into the film."""
    event: ev.Event | CameraOff
    hand: int | None = None
    """None for the hand being played."""
    line: int = 0


@dataclass(frozen=True)
class Taps:
    taps: tuple[Tap, ...] = ()
    decks: tuple[str, ...] = ()


def read_taps(path: Path | str) -> Taps:
    """Raises InputError, naming the file and the line."""
    with within(path):
        try:
            return parse_taps(read_bytes(Path(path)).decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise InputError(f"line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def parse_taps(text: str) -> Taps:
    taps: list[Tap] = []
    decks: list[str] = []
    start, latest = ev.Start(), 0.0
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        with within(f"line {number}"):
            time, *words = _split(line)
            if (at := _seconds(time)) < latest:
                raise InputError(f"taps must be in order, but {at:g} s comes after {latest:g} s")
            if len(taps) + len(decks) == MOST_TAPS:
                raise InputError(f"a file holds at most {MOST_TAPS:,} taps")
            latest, hand = at, None
            if len(words) > 1 and words[0].lower() == "hand":
                hand, words = _number(words[1].rstrip(":")), words[2:]
            event = _read(words, start)
        if isinstance(event, UseDeck):
            decks.append(event.name)
        else:
            start = event if isinstance(event, ev.Start) else start
            taps.append(Tap(at, event, hand, number))
    if not taps and not decks:
        raise InputError("the file has no taps (a first one is like '0.0 dealer N')")
    return Taps(tuple(taps), tuple(dict.fromkeys(decks)))


def format_tap(at: float, event: ev.Event | CameraOff | UseDeck, hand: int | None = None) -> str:
    """One line, with no line end."""
    return f"{round(float(at), 3)} {f'hand {hand} ' if hand else ''}{say(event)}"


def say(event: ev.Event | CameraOff | UseDeck) -> str:
    """A tap's words alone."""
    return " ".join(map(str, _write(event)))


# Reading

_WORD = re.compile(r'#.*|(?:"(?:[^"\\]|\\.)*"|[^\s"#])+|"')
_Choice = TypeVar("_Choice", bound=StrEnum)


def _split(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise InputError(f"the line is longer than {LONGEST_LINE:,} characters")
    words = [word for word in _WORD.findall(line) if not word.startswith("#")]
    if '"' in words:
        raise InputError("a quotation mark is not closed")
    return words


def _seconds(word: str) -> float:
    try:
        if 0 <= (seconds := float(word)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise InputError(f"a tap begins with its time in seconds, such as 10.5, not {quoted(word)}")


def _number(word: str) -> int:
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
    return None if word.lower() == "none" else _number(word)


_RULES: dict[str, Callable[[str], Any]] = {
    "target": _limit,
    "hands": _limit,
    "stick_the_dealer": _yes,
    "challenge": partial(_choice, Defence),
    "lead_left_of_loner": _yes,
    "canadian_loner": _yes,
    "lone_renege": _number,
    "renege_deducts": _yes,
    "redeal_moves_on": _yes,
    "referee": partial(_choice, Referee),
}

_FORMS = {
    "dealer": "dealer SEAT",
    "upcard": "upcard CARD",
    "call": "call SEAT SUIT [alone]",
    "challenge": "challenge SEAT|none",
    "show": "show SEAT [five cards]",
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
    "undo": "undo [ENTRY]",
    "camera": "camera SEAT|off",
    "deck": "deck NAME",
    "rules": "rules [PRESET] [RULE=VALUE...]",
    "names": "names SEAT=NAME...",
}


def _read(words: list[str], start: ev.Start) -> ev.Event | CameraOff | UseDeck:
    match lower := [word.lower() for word in words]:
        case ["dealer", seat]:
            return ev.Deal(Seat.parse(seat))
        case ["upcard", card]:
            return ev.Upcard(parse_played(card))
        case ["call", seat, suit] | ["call", seat, suit, "alone"]:
            return ev.Call(Seat.parse(seat), Suit.parse(suit), alone=lower[-1] == "alone")
        case ["challenge", seat]:
            return ev.Challenge(None if seat == "none" else Seat.parse(seat))
        case ["show", seat, *cards]:
            return ev.Show(Seat.parse(seat), tuple(map(Card.parse, cards)))
        case ["played", trick, seat, card]:
            return ev.Played(_number(trick), Seat.parse(seat), parse_played(card))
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
            return ev.Ruling(Seat.parse(seat), _number(trick), upheld=ruling == "uphold")
        case ["renege", seat]:
            return ev.Spotted(Seat.parse(seat))
        case ["score", ns, ew]:
            return ev.SetScore(Score(_number(ns), _number(ew)))
        case ["undo"]:
            return ev.Undo()
        case ["undo", entry]:
            return ev.Undo(_number(entry))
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
    return ev.Start(replace(start.rules, **rules), tuple(names.values()))


# Writing


def _write(event: ev.Event | CameraOff | UseDeck) -> tuple[object, ...]:
    match event:
        case ev.Deal(dealer):
            return "dealer", dealer
        case ev.Upcard(card):
            return "upcard", spell(card)
        case ev.Call(maker, trump, alone):
            return "call", maker, trump, *["alone"] * alone
        case ev.Challenge(challenger):
            return "challenge", challenger or "none"
        case ev.Show(seat, cards):
            return "show", seat, *cards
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

    def against(name: str) -> list[str]:
        words = [name]
        for rule in fields(Rules):
            if (value := getattr(rules, rule.name)) != getattr(PRESETS[name], rule.name):
                value = ("yes" if value else "no") if isinstance(value, bool) else value or "none"
                words.append(f"{rule.name.replace('_', '-')}={value}")
        return words

    return min(map(against, PRESETS), key=len)
