"""The evening as anyone in the room may see it: the seating of this round and the next, and the standings."""

import hashlib
from collections.abc import Mapping

from companion.euchre.score import Score
from companion.euchre.seats import Player
from companion.evening import hosting, prizes
from companion.evening.evening import Evening, Place
from companion.evening.standings import standings
from companion.ui.pages.evening import words
from companion.ui.room.scoreboard import Json, color


def key_of(player: Player) -> str:
    """A phone knows a player by this, which outlasts a change of name."""
    return hashlib.sha256((player.id or player.name).encode()).hexdigest()[:10]


def person(called: words.Names, player: Player) -> dict[str, str]:
    return {"id": key_of(player), "name": called.get(player) or player.name or "A guest"}


def club_night(evening: Evening, tallies: Mapping[Place, Score], ends: float | None) -> Json:
    """`tallies` are the scores so far on the tables' phones, and the round's time `ends` at that moment."""
    following = evening.current + 1
    shown = range(evening.current, min(following + 1, len(evening.rounds)))
    unseated = following not in shown and hosting.goes_on(evening) and not evening.best_of
    return {
        "title": words.which(evening, evening.current),
        "over": evening.over,
        "minutes": None if evening.over else evening.minutes,
        "ends": ends,
        "rounds": [_round(evening, number, tallies) for number in shown],
        "later": "Your seat depends on this round's scores." if unseated else "",
    }


def _round(evening: Evening, number: int, tallies: Mapping[Place, Score]) -> Json:
    return {
        "title": words.which(evening, number),
        "tables": [_table(evening, place, tallies.get(place)) for place in evening.places(number)],
        "out": ", ".join(words.sitting_out(evening, number)),
    }


def _table(evening: Evening, place: Place, tally: Score | None) -> Json:
    called, game, score = words.names(evening), evening.games.get(place), None
    if place in evening.disputes:
        note = "Being checked"
    elif result := evening.result(place):
        note, score = "Final", result.score
    elif game:
        note, score = "Not confirmed" if game.guesses or game.undecided else "So far", game.score
    else:
        note, score = "So far" if tally else "", tally
    players, rules = evening.sitting(place), evening.start(place).rules
    return {
        "number": place.table + 1,
        "note": note,
        "seats": [person(called, each) for each in players],
        "sides": [
            {"name": name, "color": color(rules, side), "points": score[side] if score else None}
            for side, name in words.teams(called, players).items()
        ],
    }


def ranks(evening: Evening) -> Json:
    called, lines = words.names(evening), standings(evening)
    here = [person(called, each) for each in evening.here]

    def named(*players: Player) -> str:
        return words.listed(person(called, each)["name"] for each in players)

    steps = [(step.place, named(*(line.player for line in step.lines))) for step in prizes.podium(evening)]
    honors = [(("First", "Second", "Third")[place - 1], who) for place, who in steps]
    honors += [(f"{each.title}: {each.count}", named(*each.players)) for each in prizes.side_prizes(evening)]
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
