"""The one place that says whether a game or an evening from elsewhere is one that is stored already.

Ids decide where there are any. Otherwise two copies may differ in what they know, such as a listed hand,
unseen cards, a date or what was played after one was made. Two copies of a game may not differ in anything
that both know. Two of an evening may differ in a few scores, since those get corrected.
"""

import itertools
import sys
import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.euchre.cards import Card
from companion.euchre.events import Entry
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Player, Seat
from companion.records import codec, evenings, people, rows
from companion.records import evening_log as log
from companion.records.evening_log import ScoreClaim
from companion.records.schema import BEGUN
from companion.records.summary import begun_hands

_TELLING = 10
"""So many cards in common are no coincidence."""
_BEYOND_DOUBT = 40
"""With so many in common, one name that differs is a name that was changed."""
_DAY = 24 * 3600

# Games


@dataclass(frozen=True)
class Arrival:
    game: Game
    started: float | None = None
    """None if it has no date of play."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """Its title, its description and so on, as JSON."""


def same_entry(one: Entry, other: Entry) -> bool:
    """Whatever its players are called."""
    first, second = people.recast((one, other), lambda sitting, _: [Player()] * len(sitting))
    return bool(codec.to_data(first) == codec.to_data(second))


def find_log(db: Connection, uid: str, entries: Sequence[Entry]) -> tuple[int | None, str]:
    """Finds the game of this uid whose log begins as this one does. Also gives the uid to store it under.

    A log that went on otherwise than the stored one is a game of its own, with a uid that follows from the
    entry where they part, so that it is the same game next time.
    """
    while number := rows.by_uid(db, uid):
        pairs = zip(rows.entries(db, number), entries, strict=False)
        if not (fork := next((new for old, new in pairs if not same_entry(old, new)), None)):
            break
        uid = uuid.uuid5(uuid.NAMESPACE_OID, uid + codec.dumps(fork)).hex
    return number, uid


def find_game(
    db: Connection, arrival: Arrival, entries: Sequence[Entry], up_to: int = sys.maxsize
) -> int | None:
    """Looks among the games with numbers up to this. The entries have its players as they are known here."""
    second = None if arrival.started is None else int(arrival.started)  # An export's date is cut to this.
    alike = db.execute(
        "SELECT id FROM games WHERE calls = ?1 AND id <= ?3 AND (?2 IS NULL OR NOT dated) UNION "
        f"SELECT id FROM games WHERE {BEGUN} AND started >= ?2 AND started < ?2 + 1 AND +id <= ?3 AND dated "
        "AND (instr(calls, ?1) = 1 OR instr(?1, calls) = 1)",
        (rows.calls(arrival.game), second, up_to),
    )
    return next((number for (number,) in alike.fetchall() if _is_copy(db, number, arrival, entries)), None)


def _is_copy(db: Connection, number: int, arrival: Arrival, entries: Sequence[Entry]) -> bool:
    heading, ours, theirs = rows.heading(db, number), Game.of(rows.entries(db, number)), arrival.game
    if ours.seating != theirs.seating:
        return False
    pairs = list(zip(begun_hands(ours), begun_hands(theirs), strict=False))
    if not all(_agree(*pair) for pair in pairs):
        return False
    if any(
        one.over and other.over and a != b
        for (one, other), a, b in zip(pairs, ours.scores, theirs.scores, strict=False)
    ):
        return False
    common = sum(len(_cards(one).keys() & _cards(other).keys()) for one, other in pairs)
    if _strangers(db, number, entries) > (common >= _BEYOND_DOUBT):
        return False
    dated = heading.dated, arrival.started is not None
    same_moment = all(dated) and not heading.imported  # A file's date may be no more than a day.
    if how_far(ours) != how_far(theirs):
        # One is the other's beginning. A game that was played here is never written over.
        shorter = min(ours, theirs, key=how_far)
        unfinished = all(dated) and not shorter.over and (shorter is theirs or heading.imported)
        return unfinished and (same_moment or common >= _TELLING)
    if ours.score != theirs.score:
        return False
    same_file = dated[0] == dated[1] and all(
        heading.details.get(key, value) == value for key, value in arrival.details.items()
    )
    return same_moment or same_file or common >= _TELLING


def how_far(game: Game) -> tuple[int, int]:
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


def _strangers(db: Connection, number: int, entries: Sequence[Entry]) -> int:
    """Counts the seats in which nobody of the log has a name that anybody of the stored game ever had."""
    known: dict[str, set[str]] = {seat: set() for seat in Seat}
    for seat, player in db.execute("SELECT seat, player FROM seats WHERE game = ?", (number,)).fetchall():
        known[seat] |= people.names(db, player)
    chairs = people.seated(entries) or [(seat, Player()) for seat in Seat]
    familiar = {
        seat
        for seat, each in chairs
        if not known[seat] or people.fold(people.called(seat, each).name) in known[seat]
    }
    return len({seat for seat, _ in chairs} - familiar)


# Evenings


def holding(db: Connection, entries: Iterable[log.EveningEntry]) -> list[int]:
    """Finds the evenings that have any of these entries, and so are the evening that they come from."""
    statement = "SELECT evening FROM evening_entries WHERE id = ?"
    return sorted({number for each in entries for (number,) in db.execute(statement, (each.id,))})


def fingerprint(db: Connection, told: Sequence[log.Event], passing_over: Collection[int]) -> log.EveningEntry:
    """Gives an entry whose id follows from a file's own words, so that the file is known in every store.

    Two nights of one file may be word for word alike, and the second then has the next id.
    """
    ids = (uuid.uuid5(uuid.NAMESPACE_OID, codec.dumps([nth, *told])).hex for nth in itertools.count())
    entries = (log.EveningEntry(id, log.Planned({}), author=log.FILE) for id in ids)
    return next(each for each in entries if not any(one in passing_over for one in holding(db, [each])))


class Scores(NamedTuple):
    """What an evening is known by, with each player as they are today."""

    started: float | None
    claims: Sequence[tuple[int, ScoreClaim]]
    """Each with its round."""
    names: Mapping[Player, set[str]]
    """All that each has been called, of everyone who was given a seat."""

    @classmethod
    def of(cls, db: Connection, entries: Sequence[log.EveningEntry]) -> "Scores":
        """Scores that were replaced count too, since an older copy still has them."""
        entries, games = evenings.current(db, entries), evenings.results(db, entries)
        scores = ((entry, entry.event) for entry in entries if isinstance(entry.event, log.Scored))
        claims = [
            (each.round, claim) for entry, each in scores if (claim := log.claim_of(entry, each, games))
        ]
        players = set[Player]().union(*log.meetings(entries), *(claim.players for _, claim in claims))
        names = {each: people.names(db, people.by_id(db, each.id) or 0) for each in players}
        return cls(evenings.started(entries), claims, names)

    def points(self, claim: ScoreClaim) -> list[set[tuple[str, int | None]]]:
        """Gives each player's names, with their points."""
        points = claim.result.score.by_seat if claim.result else [None] * len(Seat)
        return [
            {(name, own) for name in self.names[each]}
            for each, own in zip(claim.players, points, strict=False)
        ]


class EveningFinder:
    """Remembers the evenings that it has read, so that a folder of them reads each stored one once."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._read: dict[int, tuple[int, Scores]] = {}

    def find(self, theirs: Scores, passing_over: Collection[int] = ()) -> int | None:
        """Finds a stored evening by its games, its date and its scores."""
        linked = "SELECT evening FROM evening_games WHERE game = ?"
        games = {claim.number for _, claim in theirs.claims if claim.number}
        sharing = sorted(number for game in games for (number,) in self._db.execute(linked, (game,)))
        near = self._db.execute(
            "SELECT id FROM evenings WHERE ?1 IS NULL OR NOT dated OR abs(started - ?1) < ?2 "
            "ORDER BY dated DESC, abs(started - ?1), id DESC",
            (theirs.started, _DAY),
        )
        candidates = (number for (number,) in near.fetchall() if number not in passing_over)
        if shared := [number for number in sharing if number not in passing_over]:
            return int(shared[0])
        return next((number for number in candidates if _is_same_evening(self._scores(number), theirs)), None)

    def _scores(self, number: int) -> Scores:
        length = evenings.length(self._db, number)
        if number not in self._read or self._read[number][0] != length:
            self._read[number] = length, Scores.of(self._db, evenings.read(self._db, number))
        return self._read[number][1]


def _is_same_evening(ours: Scores, theirs: Scores) -> bool:
    """A club plays the same chart every week, so it takes the date or the scores to tell one night."""
    exact, alike, differ = _compared(ours, theirs)
    mostly = alike >= max(2, 2 * differ)
    if ours.started is None and theirs.started is None:
        return mostly or (exact > 0 and not differ)
    if ours.started is None or theirs.started is None:
        return (mostly and alike >= 3) or 0 < exact == len(ours.claims) == len(theirs.claims)
    known = set[str]().union(*ours.names.values())
    if 2 * sum(bool(names & known) for names in theirs.names.values()) < min(
        len(ours.names), len(theirs.names)
    ):
        return False
    first, second = datetime.fromtimestamp(ours.started), datetime.fromtimestamp(theirs.started)
    if time() in (first.time(), second.time()):  # One of the two has only a day.
        return first.date() == second.date() and differ <= max(1, alike)
    return mostly or abs(ours.started - theirs.started) < 60  # A spreadsheet's date has no seconds.


def _compared(ours: Scores, theirs: Scores) -> tuple[int, int, int]:
    """Counts their tables that are here exactly, that are here but for one name at most, and that differ."""
    seated: dict[tuple[int, str], set[ScoreClaim]] = {}
    for round, claim in ours.claims:
        for name in (name for each in claim.players for name in ours.names[each]):
            seated.setdefault((round, name), set()).add(claim)
    matching: dict[tuple[int, frozenset[Player]], int] = {}
    for round, claim in theirs.claims:
        table, points = (round, frozenset(claim.players)), theirs.points(claim)
        for rival in {one for each in points for name, _ in each for one in seated.get((round, name), ())}:
            here = {pair for each in ours.points(rival) for pair in each}
            found = len(Seat) - sum(map(here.isdisjoint, points))
            matching[table] = max(matching.get(table, 0), found)
    exact, alike = (sum(found >= least for found in matching.values()) for least in (4, 3))
    return exact, alike, len(matching) - alike
