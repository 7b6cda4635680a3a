"""An EGN file, as a game."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.egn import notation
from companion.records.egn.deal import DealReader
from companion.records.egn.notation import checked, field, fold
from companion.records.files import quoted, read_bytes, within

_PLAYABLE: dict[str, tuple[int | bool, str]] = {
    "num_players": (4, "{} players"),
    "joker": (False, "a joker"),
    "min_rank": (9, "a deck that begins at {}"),
}
_SCORABLE: dict[str, tuple[int | bool, str]] = {
    "loner_march_score": (4, "a lone march worth {}"),
    "loner_euchred_score": (2, "a euchred loner worth {}"),
    "fast_break": (False, "the fast break"),
    "four_trick_tokens": (False, "four-trick tokens"),
}
_SWAPS = ("farmers", "go_under", "partners_best")
_OTHERS = ("std", "winning_score", "num_deals", "max_deals", "canadian", "loner_lead", "defend_alone")
_KNOWN = set(map(fold, (*_PLAYABLE, *_SCORABLE, *_SWAPS, *_OTHERS, "allow_no_trump")))


@dataclass(frozen=True)
class Reading:
    game: Game
    started: float | None
    """Seconds since 1970, if the file has a date."""
    notes: tuple[str, ...]
    """What was amiss or left out, for people."""


def read_egn(path: Path | str, rules: Rules | None = None) -> Reading:
    """Each hand's first renege is upheld. Raises InputError, naming the file and the place in it.

    `rules` replace the file's ruleset and its starting score. Who played each card stays as the file has it.
    """
    with within(path):
        return parse_egn(read_bytes(Path(path)), rules)


def parse_egn(data: bytes, rules: Rules | None = None) -> Reading:
    document = notation.load(data)
    notes = _check_version(document)
    metadata = field(document, "metadata", dict)
    ruleset = field(metadata, "ruleset", dict, {})
    with within("ruleset"):
        theirs = _rules(ruleset, scored_otherwise=rules is not None)
        swaps = any(field(ruleset, key, bool, False) for key in _SWAPS)
    notes += [f"the rule {quoted(key)} is unknown, and was ignored" for key in ruleset if key not in _KNOWN][
        :9
    ]
    for event in notation.our_taps([metadata.get("description")]):
        theirs = event.rules if isinstance(event, ev.Start) else theirs

    deals = field(document, "deals", list)
    if len(deals) > notation.MOST_DEALS:
        raise InputError(f"EGN holds at most {notation.MOST_DEALS} deals, not {len(deals):,}")
    log: list[tuple[int, ev.Event]] = []
    for number, deal in enumerate(deals, 1):
        with within(f"hand {number}"):
            read = DealReader(deal, theirs, last=number == len(deals), swaps=swaps)
            if read.hand.challenger and rules and rules.challenge is not read.hand.rules.challenge:
                raise InputError("a player defends alone, which the chosen rules do not allow")
        if read.hand.challenger:
            theirs = replace(theirs, challenge=read.hand.rules.challenge)
        log += [(number, event) for event in read.events]
        notes += [f"hand {number}: {note}" for note in read.notes]

    with within("players"):
        opening: list[ev.Event] = [ev.Start(rules or theirs, _names(field(metadata, "players", list, [])))]
    if not rules and (initial := _score(metadata, "initialScore")):
        with within("initialScore"):
            opening += [ev.SetScore(initial)] * (initial != Score())
    log = [(1, event) for event in opening] + log
    game = Game.of(ev.Entry(count, hand, event) for count, (hand, event) in enumerate(log, 1))
    if len(game.hands) < len(deals):
        notes.append(f"the game ends with hand {len(game.hands)} of {len(deals)}; the rest are not scored")
    if not rules and (final := _score(metadata, "finalScore")) and final != game.score:
        notes.append(
            f"finalScore is {final.ns} to {final.ew}, but the cards make it {game.score.ns} to "
            f"{game.score.ew}"
        )
    return Reading(game, _started(metadata), tuple(notes))


def _check_version(document: dict[str, Any]) -> list[str]:
    if (kind := field(document, "fileType", str)).lower().split() != notation.FILE_TYPE.lower().split():
        raise InputError(f"the fileType is {quoted(kind)}, not {notation.FILE_TYPE!r}")
    version = document.get("version")
    version = str(version) if isinstance(version, float) else field(document, "version", str).strip()
    if not (match := re.fullmatch(r"1\.([0-9]{1,3})(\.[0-9]+)?", version)):
        raise InputError(f"EGN version {quoted(version)} cannot be read, only 1.0 to 1.4")
    return [f"EGN {version} is newer than 1.4, and was read as 1.4"] * (int(match[1]) > 4)


def _rules(ruleset: dict[str, Any], *, scored_otherwise: bool) -> Rules:
    for key, (usual, variant) in (_PLAYABLE if scored_otherwise else _PLAYABLE | _SCORABLE).items():
        if (value := field(ruleset, key, type(usual), usual)) != usual:
            remedy = "; --rules scores the game without it" * (key in _SCORABLE)
            raise InputError(f"{variant.format(quoted(value))} ({key}) cannot be played{remedy}")
    lead = field(ruleset, "loner_lead", str, "LEFT_OF_DEALER").strip().upper()
    if lead not in ("LEFT_OF_DEALER", "LEFT_OF_LONER"):
        raise InputError(f"loner_lead must be LEFT_OF_DEALER or LEFT_OF_LONER, not {quoted(lead)}")
    hands = field(ruleset, "num_deals", int, field(ruleset, "max_deals", int, 0))
    return Rules(
        target=field(ruleset, "winning_score", int, 0 if hands else 10) or None,
        hands=hands or None,
        stick_the_dealer=field(ruleset, "std", bool, True),
        challenge=Defence.ALONE if field(ruleset, "defend_alone", bool, False) else Defence.OFF,
        lead_left_of_loner=lead == "LEFT_OF_LONER",
        canadian_loner=field(ruleset, "canadian", bool, False),
    )


def _names(players: list[Any]) -> tuple[str, ...]:
    if len(players) > len(Seat):
        raise InputError(f"{len(players)} players cannot be played, only four")
    names = [
        field(each, "name", str) if type(each) is dict else checked(each, str, "a name") for each in players
    ]
    return (*(" ".join(name.split()) for name in names), *[""] * (len(Seat) - len(names)))


def _score(metadata: dict[str, Any], key: str) -> Score | None:
    points = [checked(each, int, f"each of {key}") for each in field(metadata, key, list, [])]
    if len(points) not in (0, 2):
        raise InputError(f"{key} must have two teams' scores, not {len(points)}")
    return Score(*points) if points else None


def _started(metadata: dict[str, Any]) -> float | None:
    with suppress(OSError, OverflowError, ValueError):
        if 1971 <= (date := datetime.fromisoformat(field(metadata, "date", str).strip())).year < 3000:
            return date.timestamp()
    return None
