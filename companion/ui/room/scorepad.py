"""A table's scorepad: what its page offers, and what becomes of the score that it hands in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.contract import Contract
from companion.euchre.rules import MOST_HANDS, MOST_POINTS, Defence, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Side
from companion.evening import scoring
from companion.evening.evening import Evening, Place
from companion.records.evening_log import GameResult, Scored
from companion.room.posts import Post
from companion.ui import words as game_words
from companion.ui.pages.evening import words
from companion.ui.room.club_night import key_of, person
from companion.ui.room.scoreboard import Json, color

MOST_SCORES = 25
"""For one table in one round, corrections included."""
_MOST_COUNTED = 99
_ROUNDS_AROUND = 2
"""A phone is told of so many rounds before and after this one, to correct a score or to go on offline."""


@dataclass(frozen=True)
class RunningScore:
    """A table's points so far, by side."""

    round: int
    points: list[int]


@dataclass(frozen=True)
class FinalScore(Post):
    round: int
    players: list[str]
    """Who the phone took to be sitting there."""
    points: list[int]
    euchres: list[int]
    loners: list[int]
    """By seat. The points and the euchres are by side."""


def scorepad(evening: Evening, table: int) -> Json:
    near = range(evening.current - _ROUNDS_AROUND, evening.current + _ROUNDS_AROUND + 1)
    places = [each for each in evening.places() if each.table == table]
    places = [
        each
        for each in places
        if each.round in near or (each.round < near.start and not evening.result(each))
    ]
    return {
        "id": f"{evening.started} {table}",
        "table": table + 1,
        "current": evening.current,
        "games": [_game(evening, place) for place in places],
    }


def _game(evening: Evening, place: Place) -> Json:
    called, players, rules = words.names(evening), evening.sitting(place), evening.start(place).rules
    sides, seats, result = rules.seating.sides, rules.seating.seats, evening.result(place)
    seated = [person(called, each) for each in players]
    return {
        "round": place.round,
        "title": f"{words.unit(evening).title()} {place.round + 1}",
        "players": seated,
        "sides": [
            {"name": name, "color": color(rules, side), "seats": [*map(seats.index, side.seats)]}
            for side, name in words.teams(called, players).items()
        ],
        "hands": _hands(rules, tuple(each["name"] for each in seated)),
        "target": rules.target,
        "margin": next(lead for lead in range(3) if lead == 2 or _wins_by(rules, lead)),
        "length": None if rules.hands == MOST_HANDS else rules.hands,
        "floor": 0 if rules.stops_at_zero or not rules.renege_deducts else -MOST_POINTS,
        "result": result
        and {
            "points": [result.score[side] for side in sides],
            "euchres": [result.euchres[side] for side in sides],
            "loners": result.loners[: len(players)],
        },
        "heard": _heard(evening, place),
        "disputed": _dispute(evening, place),
    }


def _heard(evening: Evening, place: Place) -> list[str]:
    """Gives the ids of the scores that this table's phones have sent for one round."""
    where = evening.rounds[place.round].number, place.table
    sent = ((entry.id, entry.event) for entry in evening.entries if entry.author)
    return [id for id, each in sent if isinstance(each, Scored) and (each.round, each.table) == where]


def _wins_by(rules: Rules, lead: int) -> bool:
    level = Score.to(rules.seating.seats, rules.target or 0)
    return rules.is_won(level + Score.to(rules.seating.sides[0], lead))


def _dispute(evening: Evening, place: Place) -> str:
    if not (claims := evening.disputes.get(place)):
        return ""
    if len(claims) > 1:
        return "The host has two different scores for this game."
    result = claims[0].result
    return (result and scoring.doubt_of(evening, place, result.score)) or "The host has yet to look at it."


@lru_cache(maxsize=128)
def _hands(rules: Rules, names: tuple[str, ...]) -> list[Json]:
    """Gives the buttons for scoring hand by hand. Each says what it adds to the points and the counts."""
    sides, seats = rules.seating.sides, rules.seating.seats
    return [
        {
            "side": sides.index(side),
            "label": way.label,
            "note": _worth(way.points, side, sides),
            "points": [way.points[each] for each in sides],
            "euchres": [int(way.euchre and way.points[each] > 0) for each in sides],
            "loners": [int(each is way.loner) for each in seats],
            "rare": way.rare,
        }
        for side in sides
        for way in _ways(rules, side, dict(zip(seats, names, strict=True)))
    ]


@dataclass(frozen=True)
class _Way:
    """One way for a hand to end."""

    label: str
    points: Score
    euchre: bool = False
    loner: Seat | None = None
    rare: bool = False


def _ways(rules: Rules, side: Side, names: dict[Seat, str]) -> Iterator[_Way]:
    """Partners tap under their own name for a euchre that they score. At a table of three, the maker does."""

    def called(maker: Seat, *, alone: bool = False, challenger: Seat | None = None) -> Contract:
        return Contract(rules, maker, None, ev.Call(maker, rules.trumps[0], alone), challenger)

    ours, theirs = side.seats[0], side.seats[0].left
    for outcome in (Outcome.MADE, Outcome.MARCH):
        yield _Way(game_words.OUTCOMES[outcome], called(ours).worth(outcome))
    if not rules.seating.partnered:
        yield _Way("Was euchred", called(ours).worth(Outcome.EUCHRED), euchre=True)
        yield _Way("Reneged", called(ours).penalty(ours), rare=True)
        return
    yield _Way("Euchred them", called(theirs).worth(Outcome.EUCHRED), euchre=True)
    for seat in side.seats:
        yield _Way(f"{names[seat]}'s loner", called(seat, alone=True).worth(Outcome.MARCH), loner=seat)
    beaten = {"Euchred a loner": called(theirs, alone=True)}
    if rules.challenge is not Defence.OFF:
        beaten["Challenged a loner and won"] = called(theirs, alone=True, challenger=ours)
    for label, contract in beaten.items():
        yield _Way(label, contract.worth(Outcome.EUCHRED), euchre=True, rare=True)
    yield _Way("They reneged", called(theirs).penalty(theirs), rare=True)
    yield _Way("They reneged in a loner", called(theirs, alone=True).penalty(theirs), rare=True)


def _worth(points: Score, side: Side, sides: Sequence[Side]) -> str:
    if points[side]:
        return game_words.signed(points[side])
    others = game_words.signed(max((points[each] for each in sides), key=abs))
    return f"{others} for {'them' if len(sides) == 2 else 'the others'}"


# What the page sends


def score_of(evening: Evening, place: Place, points: Sequence[int], most: int = MOST_POINTS) -> Score:
    """Reads a number for each side of a table. Raises InputError."""
    if place not in evening.places():
        raise InputError("This table has no game in that round.")
    sides = evening.start(place).rules.seating.sides
    if len(points) != len(sides) or max(map(abs, points)) > most:
        raise InputError("That is not a score for this table.")
    return Score.of(dict(zip(sides, points, strict=True)))


def has(evening: Evening, sent: FinalScore) -> bool:
    return any(entry.id == sent.id for entry in evening.entries)


def handed_in(evening: Evening, table: int, sent: FinalScore) -> Evening:
    """Gives the evening with a table's score in it. Raises InputError for one that the code may not enter."""
    place = Place(sent.round, table)
    if place not in evening.places() or [*map(key_of, players := evening.sitting(place))] != sent.players:
        raise InputError("The seating has changed. Check the names and send it again, or tell the host.")
    counts = [*sent.loners, *sent.euchres]
    if len(sent.loners) != len(players) or not all(0 <= count <= _MOST_COUNTED for count in counts):
        raise InputError("That is not a score for this table.")
    score, euchres = (score_of(evening, place, each) for each in (sent.points, sent.euchres))
    if evening.over and evening.result(place):
        raise InputError("The evening is over, so only the host can change a score.")
    if len(_heard(evening, place)) >= MOST_SCORES:
        raise InputError("This score has been changed too often. Tell the host.")
    result = GameResult(score, (*sent.loners, 0)[: len(Seat)], euchres)
    doubtful = bool(scoring.doubt_of(evening, place, score))
    return evening.reported(place.round, players, result, author=sent.author, id=sent.id, doubtful=doubtful)
