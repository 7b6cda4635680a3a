"""Events, landings and settings as the JSON that is stored.

What one release wrote, every later one reads: never change a tag, a field's name or a field's default (a
field at its default is left out). A new field needs a default. tests/records/samples holds us to this.
"""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

import cattrs
from cattrs.cols import namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn
from cattrs.strategies import configure_tagged_union

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, CARDS, NO_TRUMP, Card, Suit, Trump, spell
from companion.euchre.position import Play, Trick
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side, Team

T = TypeVar("T")

TAGS: dict[type, str] = {
    ev.Start: "start",
    ev.CameraSide: "camera-side",
    ev.SetScore: "score",
    ev.Deal: "dealer",
    ev.Upcard: "upcard",
    ev.Call: "call",
    ev.Challenge: "challenge",
    ev.Show: "show",
    ev.Played: "played",
    ev.PassOut: "pass-out",
    ev.Misdeal: "misdeal",
    ev.Claim: "claim",
    ev.ThrowIn: "throw-in",
    ev.Result: "result",
    ev.Reopen: "reopen",
    ev.Ruling: "ruling",
    ev.Spotted: "renege",
    ev.Undo: "undo",
    ev.Watched: "watched",
    ev.Substitute: "substitute",
    ev.Adjust: "adjust",
    ev.Finish: "finish",
    ev.Exchange: "exchange",
    ev.Redo: "redo",
    ev.Points: "points",
    ev.Trumps: "trump",
    ev.Makers: "makers",
}


class UnreadableError(Exception):
    """Stored text that cannot be used."""


class GarbledError(UnreadableError):
    """The stored text is not JSON, or lacks a part, which only damage explains."""


class UnknownError(UnreadableError):
    """The stored text is whole, but not what this release expects. The fault may well be ours."""


def _spell_play(play: Play) -> str:
    return f"{play.seat}:{spell(play.card)}"


def _write_score(score: Score) -> dict[str, int]:
    sides: tuple[Side, ...] = tuple(Team) if score.is_by_team else tuple(Seat)
    return {side.lower(): int(score[side]) for side in sides if score[side]}


def _read_score(data: dict[str, Any], _: object) -> Score:
    sides: tuple[Side, ...] = (*Team, *Seat)
    return Score.of({side: int(data.get(side.lower(), 0)) for side in sides})


def _write_start(start: ev.Start) -> dict[str, Any]:
    """Always writes whether deductions stop at zero, since a game that omits it is from when they did."""
    data = _write_plain_start(start)
    if start.rules.renege_deducts and not data["rules"].pop("stops_at_zero", False):
        data["rules"]["stops_at_zero"] = False
    return data


def _read_start(data: dict[str, Any], _: object) -> ev.Start:
    rules = data.get("rules", {})
    if rules.get("renege_deducts"):
        data = data | {"rules": {"stops_at_zero": True} | rules}
    return _read_plain_start(data, ev.Start)


_CARDS = {str(card): card for card in (*CARDS, BENNY)}
_PLAYS = {
    _spell_play(play): play
    for seat in Seat
    for card in (*_CARDS.values(), None)
    if (play := Play(seat, card))
}

_converter = cattrs.Converter(omit_if_default=True, detailed_validation=False)
_converter.register_unstructure_hook(Card, str)
_converter.register_structure_hook(Card, lambda text, _: _CARDS[text])
_converter.register_unstructure_hook(Play, _spell_play)
_converter.register_structure_hook(Play, lambda text, _: _PLAYS[text])
_converter.register_unstructure_hook(float, float)  # NumPy's floats are not JSON
_converter.register_unstructure_hook(int, int)
_converter.register_unstructure_hook(bool, bool)
_converter.register_unstructure_hook(Trick, namedtuple_dict_unstructure_factory(Trick, _converter, True))
_converter.register_structure_hook(Trick, namedtuple_dict_structure_factory(Trick, _converter))
_converter.register_structure_hook(Trump, lambda text, _: NO_TRUMP if text == NO_TRUMP else Suit(text))
_converter.register_structure_hook(Trump | None, lambda text, _: text and _converter.structure(text, Trump))  # type: ignore[arg-type]
_converter.register_structure_hook(Side, lambda text, _: Team(text) if len(text) == 2 else Seat(text))
_converter.register_unstructure_hook(Score, _write_score)
_converter.register_structure_hook(Score, _read_score)
_read_plain_start = make_dict_structure_fn(ev.Start, _converter)
_write_plain_start = make_dict_unstructure_fn(ev.Start, _converter, _cattrs_omit_if_default=True)
_converter.register_unstructure_hook(ev.Start, _write_start)
_converter.register_structure_hook(ev.Start, _read_start)


def tag(union: Any, tags: Mapping[type, str]) -> None:
    """Has each of a union's classes stored with its tag."""
    configure_tagged_union(union, _converter, tag_name="is", tag_generator=tags.__getitem__)


tag(ev.Answer, TAGS)
tag(ev.Event, TAGS)


def to_data(value: object) -> Any:
    return _converter.unstructure(value)


def from_data(data: object, kind: type[T]) -> T:
    try:
        return _converter.structure(data, kind)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise UnknownError(f"{type(error).__name__}: {error}") from error


def dumps(value: object) -> str:
    return json.dumps(to_data(value), separators=(",", ":"))


def loads(text: str | bytes, kind: type[T]) -> T:
    try:
        data = json.loads(text)
    except (RecursionError, TypeError, ValueError) as error:
        raise GarbledError(str(error)) from error
    return from_data(data, kind)
