"""Games that come from elsewhere, and whether each is one that is stored already.

Two copies of a game may differ in what they know: a listed hand, unseen cards, a date, deals after the win,
or the hands played since one was exported. They may not differ in anything that both know.
"""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Player, Seat
from companion.records import people, rows
from companion.records.summary import begun_hands

_TELLING = 10
"""So many cards in common are no coincidence."""
_BEYOND_DOUBT = 40
"""With so many in common, one name that differs is a name that was changed."""


@dataclass(frozen=True)
class Arrival:
    game: Game
    started: float | None = None
    """None if it has no date of play."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Its title, its description and so on, as JSON."""


class Stored(NamedTuple):
    id: int
    new: bool


def take_in(db: Connection, arrival: Arrival) -> Stored:
    """A copy of a game that is stored adds what the stored one lacks: a date, details or later hands."""
    if not (number := find(db, arrival)):
        return Stored(add(db, arrival), new=True)
    heading = rows.heading(db, number)
    details = json.dumps({**arrival.details, **heading.details} if heading.imported else heading.details)
    db.execute("UPDATE games SET details = ? WHERE id = ?", (details, number))
    if arrival.started is not None and not heading.dated:
        db.execute("UPDATE games SET started = ?, dated = 1 WHERE id = ?", (arrival.started, number))
    stored = Game.of(rows.log(db, number))
    if _progress(arrival.game) > _progress(stored):
        rows.empty(db, number)
        log = people.recast(arrival.game.entries, lambda sitting, others: _as_in(stored, sitting, others))
        rows.put_log(db, number, people.without_strange_ids(db, log))
    return Stored(number, new=False)


def add(db: Connection, arrival: Arrival) -> int:
    started = time.time() if arrival.started is None else arrival.started
    heading = rows.Heading(started, imported=True, dated=arrival.started is not None, details=arrival.details)
    number = rows.create(db, heading)
    rows.put_log(db, number, people.without_strange_ids(db, arrival.game.entries))
    return number


def find(db: Connection, arrival: Arrival) -> int | None:
    # An exported date is cut to the second.
    second = None if arrival.started is None else int(arrival.started)
    alike = db.execute(
        "SELECT id FROM games WHERE calls = ?1 AND (?2 IS NULL OR NOT dated) UNION "
        "SELECT id FROM games WHERE (hands OR ns OR ew) AND dated AND started >= ?2 AND started < ?2 + 1 "
        "AND (instr(calls, ?1) = 1 OR instr(?1, calls) = 1)",
        (rows.calls(arrival.game), second),
    )
    return next((number for (number,) in alike.fetchall() if _is_copy(db, number, arrival)), None)


def _is_copy(db: Connection, number: int, arrival: Arrival) -> bool:
    heading, ours, theirs = rows.heading(db, number), Game.of(rows.entries(db, number)), arrival.game
    pairs = list(zip(begun_hands(ours), begun_hands(theirs), strict=False))
    if not all(_agree(*pair) for pair in pairs):
        return False
    if any(
        one.over and other.over and a != b
        for (one, other), a, b in zip(pairs, ours.scores, theirs.scores, strict=False)
    ):
        return False
    common = sum(len(_cards(one).keys() & _cards(other).keys()) for one, other in pairs)
    if _strangers(db, number, theirs) > (common >= _BEYOND_DOUBT):
        return False
    dated = heading.dated, arrival.started is not None
    same_moment = all(dated) and not heading.imported  # A file's date may be no more than a day.
    if _progress(ours) != _progress(theirs):
        # One is the other's beginning. A game that was played here is never written over.
        shorter = min(ours, theirs, key=_progress)
        unfinished = all(dated) and not shorter.over and (shorter is theirs or heading.imported)
        return unfinished and (same_moment or common >= _TELLING)
    if ours.score != theirs.score:
        return False
    same_file = dated[0] == dated[1] and all(
        heading.details.get(key, value) == value for key, value in arrival.details.items()
    )
    return same_moment or same_file or common >= _TELLING


def _progress(game: Game) -> tuple[int, int]:
    hands = begun_hands(game)
    return len(hands), sum(hand.over for hand in hands)


def _cards(hand: Hand) -> dict[tuple[int, Seat], Card]:
    return {
        (number, seat): card for number, trick in enumerate(hand.tricks) for seat, card in trick.plays if card
    }


def _agree(one: Hand, other: Hand) -> bool:
    ours, theirs = _cards(one), _cards(other)
    return (
        (one.dealer, one.call) == (other.dealer, other.call)
        and (one.upcard == other.upcard or not (one.upcard and other.upcard))
        and all(ours[slot] == theirs[slot] for slot in ours.keys() & theirs.keys())
    )


def _strangers(db: Connection, number: int, game: Game) -> int:
    """How many of its seats have a name that nobody in that seat of the stored game ever had."""
    known: dict[str, set[str]] = {seat: set() for seat in Seat}
    for seat, player in db.execute("SELECT seat, player FROM seats WHERE game = ?", (number,)).fetchall():
        known[seat] |= people.names(db, player)
    return sum(people.fold(game.hands[0].name(seat)) not in known[seat] for seat in Seat)


def _as_in(stored: Game, sitting: Mapping[Seat, Player], others: list[Player]) -> list[Player]:
    """Those who began a game stay who they are here, whatever a longer copy of it calls them."""
    return list(sitting.values() if others else stored.start.players)
