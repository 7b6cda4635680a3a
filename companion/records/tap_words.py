"""A tap in words. docs/taps.md has the grammar, and tap_reader reads it."""

import json
from dataclasses import dataclass, fields
from typing import assert_never

from companion.euchre import events as ev
from companion.euchre.cards import spell
from companion.euchre.position import Trick
from companion.euchre.rules import PRESETS, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side, Team


@dataclass(frozen=True)
class CameraOff:
    """The camera was switched off or lost. It is no event of the game."""


@dataclass(frozen=True)
class UseDeck:
    """The table read its cards with this taught deck. It goes in `TapsFile.decks`, not among the taps."""

    name: str


@dataclass(frozen=True, kw_only=True)
class Reversal(ev.Undo):
    """An undo or a redo that names its tap by its words, since a replay numbers its entries otherwise."""

    hand: int
    verb: str
    back: int = 1
    """1 for the latest tap of the hand that begins with the verb, undone or not; 2 for the one before."""
    redo: bool = False


def say(event: ev.Event | CameraOff | UseDeck, *, two_teams: bool = False) -> str:
    """A tap's words alone. A score names its sides, unless the table is known to have `two_teams`."""
    return " ".join(map(str, _write(event, two_teams)))


def _write(event: ev.Event | CameraOff | UseDeck, two_teams: bool) -> tuple[object, ...]:
    match event:
        case ev.Deal(dealer):
            return "dealer", dealer
        case ev.Upcard(card):
            return "upcard", spell(card)
        case ev.Call(maker, trump, alone, insisted):
            return "call", maker, trump, *(["alone"] if alone else ["with-partner"] * insisted)
        case ev.Trumps(named):
            return "trump", named or "none"
        case ev.Makers(side):
            return "makers", side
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
        case ev.Points(points):
            return "points", *_by_side(points)
        case ev.Reopen():
            return ("reopen",)
        case ev.Ruling(seat, trick, upheld):
            return "uphold" if upheld else "dismiss", seat, trick
        case ev.Spotted(seat):
            return "renege", seat
        case ev.SetScore(score):
            return "score", *((score.ns, score.ew) if two_teams else _by_side(score))
        case ev.Adjust(points):
            return "adjust", *((f"{points.ns:+}", f"{points.ew:+}") if two_teams else _by_side(points))
        case ev.Finish():
            return ("finish",)
        case ev.Substitute(seat, player):
            return "substitute", seat, json.dumps(player.name), *[json.dumps(player.id)] * bool(player.id)
        case ev.Exchange(seat):
            return "exchange", seat
        case Reversal(hand=hand, verb=verb, back=back):
            return "redo" if event.redo else "undo", "hand", hand, verb, *[back] * (back != 1)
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
        case ev.Watched(upcard, tricks, stage, proven):
            return (
                "seen",
                stage,
                spell(upcard),
                *(f"call={call.maker}:{call.trump}{':alone' * call.alone}" for call in event.calls),
                *[f"challenge={event.challenger}"] * bool(event.challenger),
                *[f"claim={event.laid_down}"] * event.takes_rest,
                *(_write_trick(*each, proven) for each in enumerate(tricks, 1)),
            )
        case ev.Start(rules, names, ids, teams):
            seated = (f"{seat}={json.dumps(name)}" for seat, name in zip(Seat, names, strict=True))
            known = (f"{seat}-id={json.dumps(each)}" for seat, each in zip(Seat, ids, strict=True) if each)
            own = zip(Team, teams, strict=True) if rules.scorepad or any(teams) else ()
            called = (f"{team}={json.dumps(name)}" for team, name in own)
            return "rules", *_write_rules(rules), *seated, *known, *called
    assert_never(event)


def _by_side(points: Score) -> list[str]:
    """Words points as in `NS 2`, leaving out a side that has none."""
    sides: tuple[Side, ...] = tuple(Team) if points.is_by_team else tuple(Seat)
    return [f"{side} {points[side]}" for side in sides if points[side]] or [f"{Team.NS} 0"]


def _write_trick(number: int, trick: Trick, proven: tuple[tuple[int, Seat], ...]) -> str:
    plays = ",".join(f"{seat}:{spell(card)}{'!' * ((number, seat) in proven)}" for seat, card in trick.plays)
    return f"{plays}={trick.taker or ''}" if trick.taker or not plays else plays


def _write_rules(rules: Rules) -> list[str]:
    """The nearest preset, and how the rules differ from it."""
    return min(([name, *differences(rules, usual)] for name, usual in PRESETS.items()), key=len)


def differences(rules: Rules, other: Rules) -> list[str]:
    """The words that turn `other` into `rules`, such as `win-by-two=yes`."""
    words = []
    for rule in fields(Rules):
        if (value := getattr(rules, rule.name)) != getattr(other, rule.name):
            value = ("yes" if value else "no") if isinstance(value, bool) else value
            value = ",".join(value) or None if isinstance(value, tuple) else value
            words.append(f"{rule.name.replace('_', '-')}={'none' if value is None else value}")
    return words
