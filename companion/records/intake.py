"""Taking in the games and evenings of other programs' files. It only ever adds, and says what it did."""

import json
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.euchre.events import Entry
from companion.euchre.game import Game
from companion.euchre.seats import Player, Seat
from companion.records import duplicates, evenings, people, rows
from companion.records import evening_log as log
from companion.records.duplicates import Arrival, EveningFinder, Scores
from companion.records.evening_log import FILE, ScoreClaim, Scored, Seated, TableScores
from companion.records.progress import Progress, counted, unseen

_OUR_ID = 32
"""The length of the ids that we make. A shorter one, typed into a sheet, may be anyone's in another sheet."""

# Games


class Stored(NamedTuple):
    id: int
    new: bool


def take_in(db: Connection, arrivals: Sequence[Arrival], progress: Progress = unseen) -> list[Stored]:
    return _take_in(db, arrivals, people.with_our_ids(db, [each.game.entries for each in arrivals]), progress)


def _take_in(
    db: Connection, arrivals: Sequence[Arrival], logs: Sequence[Sequence[Entry]], progress: Progress
) -> list[Stored]:
    """Each log is its game's, with the players as they are known here."""
    stored = []
    for arrival, entries in zip(counted(arrivals, progress), logs, strict=True):
        if number := duplicates.find_game(db, arrival, entries):
            complete(db, number, arrival, entries)
        stored.append(Stored(number or add(db, arrival, entries), new=not number))
    return stored


def add(db: Connection, arrival: Arrival, entries: Sequence[Entry] = ()) -> int:
    started = time.time() if arrival.started is None else arrival.started
    heading = rows.Heading(started, imported=True, dated=arrival.started is not None, details=arrival.details)
    stored = rows.put_log(
        db, number := rows.create(db, heading), entries or arrival.game.entries, arrival.game
    )
    people.bring_back(db, (player for _, player in people.seated(stored)))
    return number


def complete(db: Connection, number: int, arrival: Arrival, entries: Sequence[Entry]) -> bool:
    """A copy gives an imported game what it lacks: a date, details or later hands. Says if it gave hands."""
    if not (heading := rows.heading(db, number)).imported:
        return False
    details = json.dumps({**arrival.details, **heading.details})
    db.execute("UPDATE games SET details = ? WHERE id = ?", (details, number))
    if arrival.started is not None and not heading.dated:
        db.execute("UPDATE games SET started = ?, dated = 1 WHERE id = ?", (arrival.started, number))
    if rows.columns(db, number)["over"]:
        return False
    stored = Game.of(rows.entries(db, number))
    if duplicates.how_far(arrival.game) <= duplicates.how_far(stored):
        return False
    # Those who began it stay who they are here, whatever the copy calls them.
    began = stored.hands[0].players
    entries = people.recast(
        entries, lambda sitting, others: sitting.values() if others else map(began.__getitem__, sitting)
    )
    rows.empty(db, number)
    rows.put_log(db, number, entries)
    return True


# Evenings


@dataclass(frozen=True)
class EveningSheet:
    """An evening as a file tells it, with the file's own players."""

    players: tuple[Player, ...]
    terms: Mapping[str, Any]
    """Of its plan, as JSON."""
    rounds: tuple[Seated, ...]
    scores: tuple[Scored, ...]
    games: Mapping[int, Arrival] = field(default_factory=dict)
    """For the scores that are known hand by hand, by their place in `scores`."""


def seating_of(scores: Iterable[Scored], players: Sequence[Player]) -> tuple[Seated, ...]:
    """Gives the rounds that these scores show. Up to three who have no game in one sat it out."""
    tables: dict[int, list[log.Players]] = {}
    for each in scores:
        tables.setdefault(each.round, []).append(each.players)
    rounds = []
    for number, seated in tables.items():
        playing = {player for table in seated for player in table}
        rest = tuple(each for each in players if each not in playing)
        rounds.append(Seated(number, tuple(seated), rest if len(rest) < len(Seat) else ()))
    return tuple(rounds)


class Taken(NamedTuple):
    number: int
    new: bool
    games: Mapping[int, Stored]
    """By the keys of the sheet's own."""
    changes: Sequence[str]
    """A sentence for each thing that was added, changed or left in an evening that was here already."""


def take_in_evening(
    db: Connection,
    sheet: EveningSheet,
    finder: EveningFinder,
    passing_over: Collection[int] = (),
    progress: Progress = unseen,
) -> Taken:
    """A file corrects what a file said before. Where it differs from anything else, both are kept."""
    ours = _identified(db, sheet)

    def recast(event: log.Event) -> Any:
        return log.recast(log.EveningEntry("", event), ours.__getitem__).event

    logs = [_recast(each.game, sheet.scores[place].players, ours) for place, each in sheet.games.items()]
    games = dict(zip(sheet.games, _take_in(db, list(sheet.games.values()), logs, progress), strict=True))
    scores = [
        replace(recast(each), game=games[place].id if place in games else 0)
        for place, each in enumerate(sheet.scores)
    ]
    rounds = list(map(recast, sheet.rounds))
    told = log.stamped((), [log.Planned(sheet.terms), *scores], time.time(), FILE)
    # A sheet with games is known by them, and they are not among its words.
    words: list[log.Event] = [log.Planned({"started": sheet.terms.get("started")}), *sheet.scores]
    mark = [] if sheet.games else [duplicates.fingerprint(db, words, passing_over)]
    number = next(iter(duplicates.holding(db, mark)), None) or finder.find(Scores.of(db, told), passing_over)
    if number:
        return Taken(number, False, games, _amend(db, number, sheet.terms, rounds, scores, mark))
    playing = {player for each in scores for player in each.players}
    idle = tuple(each for each in dict.fromkeys(ours.values()) if each not in playing)
    people.enroll(db, idle)
    people.bring_back(db, ours.values())
    events: list[log.Event] = [log.Planned(sheet.terms), *[log.Attended(idle)] * bool(idle), *rounds, *scores]
    evenings.add(db, number := evenings.create(db), [*mark, *log.stamped((), events, time.time(), FILE)])
    evenings.catch_up(db)
    return Taken(number, True, games, ())


def _amend(
    db: Connection,
    number: int,
    terms: Mapping[str, Any],
    rounds: Sequence[Seated],
    scores: Sequence[Scored],
    mark: Sequence[log.EveningEntry],
) -> list[str]:
    """Adds what a file has for an evening that is here already, and says what that changes."""
    entries, before = evenings.current(db, evenings.read(db, number)), evenings.tables(db, number)
    games = evenings.results(db, [*entries, *(log.EveningEntry("", each) for each in scores)])
    news, left = _news(entries, before, scores, games)
    drawn, changed, terms = log.seatings(entries), {each.round for each in news}, _new_terms(entries, terms)
    byes = {each.round for each in rounds if each.byes != drawn.get(each.round, each).byes} - changed
    events: list[log.Event] = [log.Planned(terms)] if terms else []
    events += [*(each for each in rounds if each.round in changed | byes), *news]
    if events:
        evenings.add(db, number, [*mark, *log.stamped(entries, events, time.time(), FILE)])
        evenings.catch_up(db)
    return [
        *changes(before, evenings.tables(db, number)),
        *(f"It now has the file's {_TERMS[name]}." for name in terms if name in _TERMS),
        *(f"Round {round + 1} now has the file's byes." for round in sorted(byes)),
        *left,
    ]


def join_evening(db: Connection, numbers: Sequence[int], entries: Sequence[log.EveningEntry]) -> list[str]:
    """Adds another store's log to the evening that it is a copy of. Gives a sentence for each change."""
    before = evenings.tables(db, numbers[0])
    grown = evenings.add(db, number := evenings.join(db, numbers), entries)
    said = [f"Evening {other} was part of evening {number}, and is joined to it." for other in numbers[1:]]
    ours = evenings.read(db, number)
    # A game that went on differently in the two places is two games now, and the host has to choose.
    standing, linked = {entry.id for entry, _ in log.standing(ours)}, {0, *map(log.game_of, ours)}
    rivals = (each for each in entries if each.id in standing and log.game_of(each) not in linked)
    evenings.add(db, number, [replace(each, id=log.new_id()) for each in rivals])
    said += (f"Evening {number}: {line}" for line in changes(before, evenings.tables(db, number)))
    return said or [f"Evening {number} gains the backup's record of it. No score changes."] * bool(grown)


_TERMS = {"started": "date", "ranking": "ranking", "title": "title"}


def _new_terms(entries: Sequence[log.EveningEntry], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Only an evening that came from files takes a file's plan, and it keeps the first date that it had."""
    if any(entry.author != FILE and isinstance(entry.event, log.Planned) for entry in entries):
        return {}
    ours = {"ranking": "points", **log.terms(entries)}  # The log leaves out a term at its default.
    return {
        name: new
        for name, new in theirs.items()
        if name not in ours or (name != "started" and ours[name] != new)
    }


def _news(
    entries: Sequence[log.EveningEntry],
    tables: Sequence[TableScores],
    scores: Sequence[Scored],
    games: Mapping[int, log.GameResult | None],
) -> tuple[list[Scored], list[str]]:
    """Gives the new scores, each with those that it replaces, and a sentence for each that is left."""
    standing = {entry.id for entry, _ in log.standing(entries)}
    heard: dict[int, list[tuple[log.EveningEntry, ScoreClaim]]] = {}
    for entry in entries:
        if isinstance(entry.event, Scored) and (claim := log.claim_of(entry, entry.event, games)):
            heard.setdefault(entry.event.round, []).append((entry, claim))
    news, left = [], []
    for scored in scores:
        theirs = log.claim_of(log.EveningEntry("", scored), scored, games)
        assert theirs
        rivals = [
            (entry, each)
            for entry, each in heard.get(scored.round, ())
            if set(each.players) & set(scored.players)
        ]
        alike = [each for entry, each in rivals if entry.id in standing and each.agrees(theirs)]
        if alike and min(map(log.weight, alike)) <= log.weight(theirs):
            continue
        if not alike and any(each.agrees(theirs) for _, each in rivals):
            left.append(
                f"{_place(scored)}: the file's {theirs} was corrected here, and the correction stays."
            )
            continue
        typed = (entry for entry, each in rivals if entry.id in standing and not each.number)
        news.append(replace(scored, replaces=tuple(entry.id for entry in typed if entry.author == FILE)))
    seated = {(each.round, player) for each in scores for player in each.players}
    if more := sum(seated.isdisjoint((table.round, each) for each in table.players) for table in tables):
        left.append(f"It keeps {more} score{'s' * (more > 1)} that the file does not have.")
    return news, left


def changes(before: Sequence[TableScores], after: Iterable[TableScores]) -> Iterator[str]:
    """Says how each table's score has changed."""
    seats = {(table.round, player): place for place, table in enumerate(before) for player in table.players}
    gone = dict(enumerate(before))
    for table in after:
        places = [place for player in table.players if (place := seats.get((table.round, player))) in gone]
        old, claim = gone.pop(max(places, key=places.count)) if places else None, table.claims[0]
        if table.disputed:
            if not (old and old.disputed and len(old.claims) == len(table.claims)):
                yield f"{_place(table)} awaits the host's choice: {_either(table)}."
        elif not old:
            yield f"{_place(table)} is added: {claim}."
        elif old.disputed or not claim.agrees(old.claims[0]):
            yield f"{_place(table)} is changed to {claim}; it was {_either(old)}."
        elif log.weight(claim) < log.weight(old.claims[0]):
            yield f"{_place(table)} gains its {'hands' if claim.number else 'loners and euchres'}."
    yield from (f"{_place(table)} is rubbed out; it was {_either(table)}." for table in gone.values())


def _either(table: TableScores) -> str:
    return "; or ".join(map(str, table.claims))


def _place(table: Scored | TableScores) -> str:
    return f"Round {table.round + 1}, table {table.table + 1}"


def _identified(db: Connection, sheet: EveningSheet) -> dict[Player, Player]:
    """Knows each of a file's players by id, by name, or by a name that they once had. Anyone else is new."""
    rounds: dict[Player, set[int]] = {player: set() for player in sheet.players}
    for round in sheet.rounds:
        for player in (*(each for table in round.tables for each in table), *dict(round.byes)):
            rounds[player].add(round.round)
    found: dict[Player, int] = {}
    busy: dict[int, set[int]] = {}

    def by_id(player: Player) -> list[int]:
        number = people.by_id(db, player.id)
        return (
            [number]
            if number and (len(player.id) >= _OUR_ID or people.fold(player.name) in people.names(db, number))
            else []
        )

    def by_name(player: Player) -> list[int]:
        return [number for number in people.by_name(db, player.name) if number not in busy]

    for look in (by_id, by_name, lambda player: people.by_former_name(db, player.name)):
        for player in (each for each in sheet.players if each not in found):
            free = (number for number in look(player) if rounds[player].isdisjoint(busy.get(number, ())))
            if number := next(free, None):
                found[player] = number
                busy.setdefault(number, set()).update(rounds[player])
    for player in (each for each in sheet.players if each not in found):
        fresh = player.id and not people.by_id(db, player.id)
        found[player] = people.insert(db, player if fresh else people.new_player(player.name))
    return {player: people.player(db, found[player]) for player in sheet.players}


def _recast(game: Game, seated: log.Players, ours: Mapping[Player, Player]) -> list[Entry]:
    """The evening says who sat down to a game, whatever the game calls them."""

    def change(sitting: Mapping[Any, Player], others: Sequence[Player]) -> list[Player]:
        return [ours.get(each, each) for each in (sitting.values() if others else seated)]

    return people.recast(game.entries, change)
