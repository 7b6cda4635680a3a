"""An evening as CSV: a row for each game that is over, and for each bye."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from companion.errors import InputError
from companion.evening.evening import Evening
from companion.evening.headers import SEATS, TEAMS
from companion.evening.sheet_rows import BYE, spelling
from companion.records.evening_log import sides
from companion.records.exchange import csv_text


def _columns(whose: tuple[str, ...], what: str) -> list[str]:
    return [f"{each}_{what}" for each in whose]


_HEADER = [
    *("date", "round", "table", *SEATS, *_columns(TEAMS, "score"), *_columns(SEATS, "loners")),
    *(*_columns(TEAMS, "euchres"), "ranked_by", *_columns(SEATS, "id")),
]
_FOR_THREE = [*_columns(SEATS[:3], "score"), *_columns(SEATS[:3], "euchres")]


def write(evening: Evening) -> str:
    """Only namesakes have ids, so that a name that is fixed in the spreadsheet is read as it stands."""
    date = "" if evening.started is None else f"{datetime.fromtimestamp(evening.started):%Y-%m-%d %H:%M}"
    if not (rows := [{"date": date, "ranked_by": evening.ranking, **row} for row in _rows(evening)]):
        raise InputError("no game of that evening is over yet")
    header = _HEADER + _FOR_THREE * any("north_score" in row for row in rows)
    return csv_text(header, ([row.get(column, "") for column in header] for row in rows))


def _rows(evening: Evening) -> Iterator[dict[str, object]]:
    namesakes = Counter(spelling(each.name) for each in evening.players)
    ids = {each: each.id for each in evening.players if namesakes[spelling(each.name)] > 1}
    for number, round in enumerate(evening.rounds):
        for place in evening.places(number):
            if not (result := evening.result(place)):
                continue
            players = evening.sitting(place)
            row: dict[str, object] = {"round": round.number + 1, "table": place.table + 1}
            for seat, player, loners in zip(SEATS, players, result.loners, strict=False):
                row |= {seat: player.name, f"{seat}_id": ids.get(player, ""), f"{seat}_loners": loners}
            for side, name in zip(sides(players), TEAMS if players[3:] else SEATS, strict=False):
                row |= {f"{name}_score": result.score[side], f"{name}_euchres": result.euchres[side]}
            yield row
        for player, points in round.byes:
            row = {
                "round": round.number + 1,
                "north_id": ids.get(player, ""),
                "ns_score": points,
                "ew_score": 0,
            }
            yield row | dict.fromkeys(SEATS, BYE) | {"north": player.name}
