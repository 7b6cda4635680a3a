"""The words of one tap, read. docs/taps.md has the grammar."""

import json
import re
from collections.abc import Callable
from dataclasses import astuple, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, get_type_hints

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import Card, parse_played, parse_trump
from companion.euchre.position import TRICKS, Play, Trick
from companion.euchre.rules import Outcome, Rules, preset
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Player, Seat, Side, Team, parse_side
from companion.records.files import quoted, within
from companion.records.tap_words import CameraOff, Reversal, UseDeck

_Choice = TypeVar("_Choice", bound=StrEnum)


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


def _seats(word: str) -> tuple[Seat, ...]:
    return () if word.lower() == "none" else tuple(map(Seat.parse, word.split(",")))


def _score(words: list[str], seating: Seating) -> Score:
    """Either sides with their points, as in `NS 2`, or a number for every side in order."""
    if not words[0][0].isalpha():
        if len(words) != len(seating.sides):
            raise InputError(f"expected a number for each of {', '.join(seating.sides)}, not {len(words)}")
        return Score.of(dict(zip(seating.sides, map(_signed, words), strict=True)))
    if len(words) % 2:
        raise InputError(f"expected each side and its points, such as 'NS 2', not {quoted(' '.join(words))}")
    points: dict[Side, int] = {}
    for word, number in zip(words[::2], words[1::2], strict=True):
        side = parse_side(word)
        if (side := seating.side_of(side) if isinstance(side, Seat) else side) in points:
            raise InputError(f"{side} is there twice")
        points[side] = _signed(number)
    return Score.of(points)


_VALUES: dict[Any, Callable[[str], Any]] = {
    bool: _yes,
    int: whole_number,
    int | None: _limit,
    tuple[Seat, ...]: _seats,
}
_RULES = {rule: _VALUES.get(kind) or partial(_choice, kind) for rule, kind in get_type_hints(Rules).items()}
_SEATS = {word.lower(): seat for seat in Seat for word in (seat, seat.name)}

_SCORING: dict[str, Callable[[Score], ev.Event]] = {
    "points": ev.Points,
    "score": ev.SetScore,
    "adjust": ev.Adjust,
}

_FORMS = {
    "dealer": "dealer SEAT",
    "upcard": "upcard CARD",
    "call": "call SEAT SUIT|NT [alone|with-partner]",
    "trump": "trump SUIT|NT|none",
    "makers": "makers SIDE",
    "challenge": "challenge SEAT|none",
    "show": "show SEAT [five cards]",
    "exchange": "exchange SEAT",
    "played": "played TRICK SEAT CARD",
    "claim": "claim SIDE",
    "throw-in": "throw-in",
    "pass-out": "pass-out",
    "misdeal": "misdeal",
    "result": "result made|march|euchred",
    "points": "points SIDE POINTS...",
    "reopen": "reopen",
    "uphold": "uphold SEAT TRICK",
    "dismiss": "dismiss SEAT TRICK",
    "renege": "renege SEAT",
    "score": "score NS EW",
    "adjust": "adjust NS EW",
    "finish": "finish",
    "undo": "undo [hand N VERB [BACK]]",
    "redo": "redo [hand N VERB [BACK]]",
    "seen": "seen open|over|redealt UPCARD [TRICK...]",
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
        case ["trump", *trump] if trump:
            return ev.Trumps(None if trump == ["none"] else parse_trump(" ".join(trump)))
        case ["makers", *side] if side:
            return ev.Makers(parse_side(" ".join(side)))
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
        case ["claim", *side] if side:
            return ev.Claim(parse_side(" ".join(side)))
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
        case ["points" | "score" | "adjust" as verb, _, _, *_]:
            return _SCORING[verb](_score(words[1:], start.rules.seating))
        case ["finish"]:
            return ev.Finish()
        case ["substitute", seat, _] | ["substitute", seat, _, _]:
            return ev.Substitute(Seat.parse(seat), Player(*map(_text, words[2:])))
        case ["redo"]:
            return ev.Redo()
        case ["undo"]:
            return ev.Undo()
        case ["undo" | "redo" as way, "hand", hand, verb, *rest] if verb in _FORMS and len(rest) < 2:
            back = whole_number(rest[0]) if rest else 1
            return Reversal(hand=whole_number(hand), verb=verb, back=back, redo=way == "redo")
        case ["seen", stage, upcard, *tricks]:
            return _seen(_choice(ev.Seen, stage), parse_played(upcard), tricks)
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


def _seen(stage: ev.Seen, upcard: Card | None, words: list[str]) -> ev.Watched:
    """A trick is like `E:AC,S:9C,W:9D!,N:TC=E`: its plays, each proven renege, and who took it.

    What the camera inferred is like a tap run together: `call=N:H:alone`, `challenge=E` or `claim=N`.
    """
    inferred = [word for word in words if word.startswith(("call=", "challenge=", "claim="))]
    account = ev.Watched(upcard, stage=stage)
    for word in inferred:
        match hear(re.split("[=:]", word), ev.Start()):
            case ev.Call() as call:
                account = replace(account, calls=(*account.calls, call))
            case ev.Challenge(challenger):
                account = replace(account, challenger=challenger)
            case ev.Claim(side):
                account = replace(account, laid_down=side.seats[0], takes_rest=True)
    tricks, proven = [], []
    for number, word in enumerate((word for word in words if word not in inferred), 1):
        plays, (laid, _, taker) = {}, word.partition("=")
        for play in filter(None, laid.split(",")):
            seat, _, card = play.partition(":")
            played = ev.Played(number, Seat.parse(seat), parse_played(card.removesuffix("!")))
            plays[played.seat] = Play(played.seat, played.card)
            proven += [(number, played.seat)] * card.endswith("!")
        tricks.append(Trick(tuple(plays.values()), Seat.parse(taker) if taker else None))
    return replace(account, tricks=tuple(tricks[:TRICKS]), proven=tuple(proven))


def _amend(start: ev.Start, words: list[str]) -> ev.Start:
    rules, players = {}, dict(zip(Seat, start.players, strict=True))
    teams = dict(zip(map(str.lower, Team), start.teams, strict=True))
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise InputError(f'expected RULE=VALUE or SEAT="NAME", not {quoted(word)}')
        if (rule := key.lower().replace("-", "_")) in _RULES:
            with within(key):
                rules[rule] = _RULES[rule](value)
        elif rule in teams:
            teams[rule] = _text(value)
        elif seat := _SEATS.get(rule):
            players[seat] = players[seat] if players[seat].name == _text(value) else Player(_text(value))
        elif seat := _SEATS.get(rule.removesuffix("_id")):
            players[seat] = Player(players[seat].name, _text(value))
        else:
            raise InputError(f"{quoted(key)} is not a seat or a rule ({', '.join(_RULES).replace('_', '-')})")
    names, ids = zip(*map(astuple, players.values()), strict=True)
    return ev.Start(replace(start.rules, **rules), names, ids, (teams["ns"], teams["ew"]))
