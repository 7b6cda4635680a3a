"""The evening as anyone in the room may see it: the seating of this round and the next, and the standings."""

import hashlib
from collections.abc import Mapping

from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening import hosting, prizes
from companion.evening.evening import Evening, Place
from companion.evening.standings import standings
from companion.records.evening_log import sides
from companion.ui.pages.evening import words
from companion.ui.room.scoreboard import Json, color


def key_of(player: Player) -> str:
    """A phone knows a player by this, which outlasts a change of name."""
    return hashlib.sha256((player.id or player.name).encode()).hexdigest()[:10]


def person(called: words.Names, player: Player) -> dict[str, str]:
    return {"id": key_of(player), "name": called.get(player) or player.name or "A guest"}


def club_night(evening: Evening, ends: float | None) -> Json:
    """The round's time `ends` at that moment of the table's clock."""
    following = evening.current + 1
    shown = range(evening.current, min(following + 1, len(evening.rounds)))
    unseated = following not in shown and hosting.goes_on(evening) and not evening.best_of
    return {
        "title": words.which(evening, evening.current),
        "over": evening.over,
        "minutes": None if evening.over else evening.minutes,
        "ends": ends,
        "rounds": [_round(evening, number) for number in shown],
        "later": "Your seat depends on this round's scores." if unseated else "",
    }


def _round(evening: Evening, number: int) -> Json:
    return {
        "title": words.which(evening, number),
        "tables": [_table(evening, place) for place in evening.places(number)],
        "out": ", ".join(words.sitting_out(evening, number)),
    }


def _table(evening: Evening, place: Place) -> Json:
    called, players, rules = words.names(evening), evening.sitting(place), evening.start(place).rules
    teams = words.teams(called, players)
    return {
        "number": place.table + 1,
        "seats": [person(called, each) for each in players],
        "sides": [{"name": name, "color": color(rules, side)} for side, name in teams.items()],
    }


def scores(evening: Evening, tallies: Mapping[Place, Score]) -> list[Json | None]:
    """Gives each table's points in this round. `tallies` are the scores so far on the tables' phones."""
    return [_score(evening, place, tallies.get(place)) for place in evening.places(evening.current)]


def _score(evening: Evening, place: Place, tally: Score | None) -> Json | None:
    if place in evening.disputes:
        return {"note": "Being checked", "points": []}
    if result := evening.result(place):
        note, score = "Final", result.score
    elif game := evening.games.get(place):
        note, score = "Not confirmed" if game.guesses or game.undecided else "So far", game.score
    elif tally:
        note, score = "So far", tally
    else:
        return None
    return {"note": note, "points": [score[side] for side in sides(evening.sitting(place))]}


def ranks(evening: Evening) -> Json:
    called, lines = words.names(evening), standings(evening)
    here = [person(called, each) for each in evening.here]

    def named(*players: Player) -> str:
        return words.listed(person(called, each)["name"] for each in players)

    steps = [(step.place, named(*(line.player for line in step.lines))) for step in prizes.podium(evening)]
    honors = [(("First", "Second", "Third")[place - 1], who) for place, who in steps]
    honors += [(f"{each.title}: {each.times}", named(*each.players)) for each in prizes.side_prizes(evening)]
    rows = [
        {
            **person(called, line.player),
            "rank": line.rank if line.card.games else "",
            "figures": words.figures(line, evening.ranking),
        }
        for line in lines
    ]
    return {
        "title": "Final standings" if steps else "Standings",
        "verdict": words.verdict(evening),
        "columns": words.columns(evening.ranking),
        "rows": rows,
        "players": sorted(here, key=lambda each: each["name"].casefold()),
        "prizes": honors,
        "note": words.small_print(evening.ranking, lines),
    }
