"""Games that come from elsewhere, and whether each is one that is stored already.

Two copies of a game may differ in what they know: a listed hand, unseen cards, a date, deals after the win,
or the hands played since one was exported. They may not differ in anything that both know.
"""

import json
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.euchre.cards import Card
from companion.euchre.events import Entry
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.records import people, rows
from companion.records.schema import BEGUN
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


def take_in(db: Connection, arrivals: Sequence[Arrival]) -> list[Stored]:
    logs = people.with_our_ids(db, [each.game.entries for each in arrivals])
    return [_take_in(db, each, log) for each, log in zip(arrivals, logs, strict=True)]


def _take_in(db: Connection, arrival: Arrival, log: Sequence[Entry]) -> Stored:
    if number := find(db, arrival):
        complete(db, number, arrival, log)
        return Stored(number, new=False)
    return Stored(add(db, arrival, log), new=True)


def add(db: Connection, arrival: Arrival, log: Sequence[Entry] = ()) -> int:
    started = time.time() if arrival.started is None else arrival.started
    heading = rows.Heading(started, imported=True, dated=arrival.started is not None, details=arrival.details)
    number = rows.create(db, heading)
    rows.put_log(db, number, log or arrival.game.entries)
    return number


def complete(db: Connection, number: int, arrival: Arrival, log: Sequence[Entry]) -> None:
    """A copy gives an imported game what it lacks: a date, details or later hands."""
    if not (heading := rows.heading(db, number)).imported:
        return
    details = json.dumps({**arrival.details, **heading.details})
    db.execute("UPDATE games SET details = ? WHERE id = ?", (details, number))
    if arrival.started is not None and not heading.dated:
        db.execute("UPDATE games SET started = ?, dated = 1 WHERE id = ?", (arrival.started, number))
    stored = Game.of(rows.log(db, number))
    if _progress(arrival.game) > _progress(stored):
        # Those who began it stay who they are here, whatever the copy calls them.
        log = people.recast(log, lambda sitting, others: sitting.values() if others else stored.start.players)
        rows.empty(db, number)
        rows.put_log(db, number, log)


def find(db: Connection, arrival: Arrival, up_to: int = sys.maxsize) -> int | None:
    """Among the games with numbers up to this."""
    second = None if arrival.started is None else int(arrival.started)  # An export's date is cut to this.
    alike = db.execute(
        "SELECT id FROM games WHERE calls = ?1 AND id <= ?3 AND (?2 IS NULL OR NOT dated) UNION "
        f"SELECT id FROM games WHERE {BEGUN} AND started >= ?2 AND started < ?2 + 1 AND +id <= ?3 AND dated "
        "AND (instr(calls, ?1) = 1 OR instr(?1, calls) = 1)",
        (rows.calls(arrival.game), second, up_to),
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
    return sum(people.fold(game.hands[0].own_name(seat)) not in known[seat] for seat in Seat)
