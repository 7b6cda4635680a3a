"""An evening coming in from a file, and going out as Euchre Match Notation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from companion.errors import InputError
from companion.euchre.game import Game
from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening import spreadsheet
from companion.evening.evening import Evening, Place, Ranking, Round, Table
from companion.evening.ledger import Ledger, plans
from companion.evening.remarks import RANKINGS, remarks, result_of
from companion.evening.standings import standings
from companion.records import people
from companion.records.duplicates import Arrival, Stored
from companion.records.egn.match import Match, MatchGame
from companion.records.exchange import read_file
from companion.records.files import read_bytes, within
from companion.records.store import Store
from companion.records.summary import begun_hands


class Imported(NamedTuple):
    number: int
    new: bool
    games: list[Stored | None]
    """For each of the match's games. None where it is only a score."""
    notes: Sequence[str] = ()


# Going out


def stored(store: Store, number: int | None = None) -> Evening:
    """The latest, unless another is named."""
    if number is None and (number := next(iter(plans(store, 1)), None)) is None:
        raise InputError("no evening is stored")
    return Ledger(store, number).read()


def to_match(store: Store, number: int | None = None) -> Match:
    return match_of(store, stored(store, number))


def to_csv(store: Store, number: int | None = None) -> str:
    return spreadsheet.write(stored(store, number))


def match_of(store: Store, evening: Evening) -> Match:
    games = [each for place in evening.places() if (each := _game(store, evening, place))]
    if not games:
        raise InputError("no hand of that evening has been played yet")
    lines, by_points = standings(evening), evening.ranking is Ranking.POINTS
    everyone = [*(player for each in games for player in each.players), *(line.player for line in lines)]
    merits = {
        line.player: line.card.a_game(line.card.points if by_points else line.card.wins) for line in lines
    }
    if evening.best_of or evening.minutes:
        kind, target = ("BEST_OF_N", evening.best_of) if evening.best_of else ("TIMED", evening.minutes)
    else:
        kind, target = "PROGRESSIVE" if len(evening.players) >= 8 else "ROUND_ROBIN", len(evening.rounds)
    return Match(
        tuple(dict.fromkeys(everyone)),
        tuple(games),
        kind,
        target,
        evening.title,
        evening.started,
        RANKINGS[evening.ranking],
        {player: round(float(merit), 3) for player, merit in merits.items()},
        tuple(line.player for line in lines if line.rank == 1 and evening.over),
        evening.over,
        evening.about,
    )


def _game(store: Store, evening: Evening, place: Place) -> MatchGame | None:
    told = MatchGame(evening.sitting(place), Score(), round=place.round + 1, table=place.table + 1)
    if (game := evening.games.get(place)) and begun_hands(game):
        if number := evening.numbers.get(place):
            told = replace(told, started=store.listing(number).started, about=store.details(number))
        return replace(told, score=game.score, game=game)
    result = evening.result(place)
    return replace(told, score=result.score, about=remarks(result)) if result else None


# Coming in


def read_evening(path: Path) -> Match:
    if path.suffix.lower() == ".csv":
        with within(path):
            return spreadsheet.read(read_bytes(path))
    if not isinstance(match := read_file(path), Match):
        raise InputError(f"{path}: this is one game, and not an evening")
    return match


def import_evening(store: Store, match: Match) -> Imported:
    """An evening that is here already is not stored again, unless the file has more of its games."""
    order = sorted(
        range(len(match.games)), key=lambda each: (match.games[each].round, match.games[each].table)
    )
    rounds = [list(same) for _, same in groupby(order, lambda each: match.games[each].round)]
    known = dict(zip(match.players, _identified(store, match.players), strict=True))
    places = {
        each: Place(number, table) for number, same in enumerate(rounds) for table, each in enumerate(same)
    }
    arrivals = {
        number: Arrival(
            _recast(each.game, [known[one] for one in each.players], known), each.started, each.about
        )
        for number, each in enumerate(match.games)
        if each.game
    }
    evening = _evening(match, [[match.games[each] for each in same] for same in rounds])
    evening = replace(
        evening, players=tuple(known.values()), games={places[each]: arrivals[each].game for each in arrivals}
    )
    ledger, whole = _copy_of(store, evening)
    store.enroll(known.values())
    taken = dict(zip(arrivals, store.take_in(list(arrivals.values())), strict=True))
    new = ledger.number is None
    if not whole:
        ledger.write(replace(evening, numbers={places[each]: taken[each].id for each in taken}))
    return Imported(ledger.number or 0, new, list(map(taken.get, range(len(match.games)))), match.notes)


def _identified(store: Store, players: Sequence[Player]) -> list[Player]:
    """By an id that is known here, or else by name. Anyone else is new."""
    by_id = store.who([Player("", each.id) for each in players])
    asked = [found if found.name else Player(each.name) for each, found in zip(players, by_id, strict=True)]
    return [
        found if found.id else each if each.id else people.new_player(each.name)
        for each, found in zip(players, store.who(asked), strict=True)
    ]


def _recast(game: Game, seated: list[Player], known: Mapping[Player, Player]) -> Game:
    return Game.of(
        people.recast(
            game.entries,
            lambda sitting, others: (
                [known.get(each, each) for each in sitting.values()] if others else seated
            ),
        )
    )


def _evening(match: Match, rounds: Sequence[Sequence[MatchGame]]) -> Evening:
    numbers = {player: number for number, player in enumerate(match.players)}

    def seated(games: Sequence[MatchGame]) -> Round:
        tables = [
            Table(tuple(map(numbers.__getitem__, each.players)), None if each.game else result_of(each))
            for each in games
        ]
        rest = set(numbers.values()).difference(*(table.seats for table in tables))
        return Round(tuple(tables), tuple(sorted(rest)) if len(rest) < 4 else ())

    sides = {(frozenset(each.players[::2]), frozenset(each.players[1::2])) for each in match.games}
    series = match.format == "BEST_OF_N"
    return Evening(
        players=match.players,
        here=tuple(numbers.values()),
        started=match.started,
        best_of=match.target if series and len(sides) == 1 else None,
        ranking=next(
            (each for each, said in RANKINGS.items() if said == match.plan),
            Ranking.WINS if series else Ranking.POINTS,
        ),
        rounds=tuple(map(seated, rounds)),
        current=len(rounds) - 1,
        over=True,
        title=match.title,
        about=match.about,
    )


def _copy_of(store: Store, evening: Evening) -> tuple[Ledger, bool]:
    """Where it is stored, or else a new place. And whether that has all its scores."""
    scores = _scores(evening)
    for number, plan in plans(store).items():
        if not (plan and _same_time(plan.started, evening.started)):
            continue
        ours = (ledger := Ledger(store, number)).read()
        known, begins_alike = _scores(ours), ours.sitting(Place(0)) == evening.sitting(Place(0))
        if scores <= known and (scores or begins_alike):
            return ledger, True
        if known < scores and (known or begins_alike) and plan.over:
            return ledger, False
    return Ledger(store), False


def _same_time(one: float | None, other: float | None) -> bool:
    """A spreadsheet's date has no seconds."""
    return one is None or other is None or abs(one - other) < 60


def _scores(evening: Evening) -> set[tuple[int, tuple[Player, ...], Score]]:
    results = ((place, evening.result(place)) for place in evening.places())
    return {(place.round, evening.sitting(place), result.score) for place, result in results if result}
