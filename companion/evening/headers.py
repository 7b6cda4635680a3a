"""What the columns of a club's spreadsheet hold, by what its header calls them."""

import re
import unicodedata
from collections.abc import Container, Sequence

from companion.errors import InputError
from companion.euchre.seats import Seat
from companion.records.cells import MOST_COLUMNS
from companion.records.files import quoted

SEATS = tuple(seat.name.lower() for seat in Seat)
TEAMS = ("ns", "ew")

Columns = dict[str, int]
"""The place of each column, by the name that we write it under."""


class NoEveningError(InputError):
    """The file is about something else, so a folder's import passes over it."""


def _either_way(one: str, other: str) -> str:
    """Matches the two in either order. A last "s" is a plural, and never stands for South."""
    return f"(?:{one})(?:{other})|(?:{other})(?!s$)(?:{one})"


_POINTS = "(?:final|game|round|total)?(?:scores?|points?|pts)|total"
_NUMBER = "(?:number|num|no|nr)?"
_SEAT = {seat: f"{seat}|{seat[0]}" for seat in SEATS}
_TEAM = {
    "ns": "(?:ns|north(?:and)?south)(?:team|pair)?|(?:team|pair|side)(?:1|a|one|ns)|us|we|home(?:team)?",
    "ew": "(?:ew|east(?:and)?west)(?:team|pair)?|(?:team|pair|side)(?:2|b|two|ew)|them|they|away(?:team)?",
}
_MEMBER = {"north": ("ns", "1a"), "south": ("ns", "2b"), "east": ("ew", "1a"), "west": ("ew", "2b")}
_OPPONENTS = "opponents?|opps?|against|vs|versus"
_SPELLINGS = {
    "date": "(?:game|event|match)?date(?:time|played|ofplay)?|played(?:on)?|when|timestamp",
    "night": f"(?:night|week|evening|session|day){_NUMBER}",
    "round": f"(?:round|rnd|rd){_NUMBER}",
    "game": f"(?:game|match){_NUMBER}",
    "table": f"(?:table|tbl){_NUMBER}",
    "ranked_by": "rankedby|rankby",
    # A row for each game
    **{
        seat: f"{_either_way(_SEAT[seat], 'player|name|seat|')}|(?:{_TEAM[team]})(?:player|p)[{marks}]"
        for seat, (team, marks) in _MEMBER.items()
    },
    **{f"{seat}_id": _either_way(said, "id") for seat, said in _SEAT.items()},
    **{f"{seat}_loners": _either_way(said, "loners?") for seat, said in _SEAT.items()},
    **{team: _either_way(said, "players|names|") for team, said in _TEAM.items()},
    **{f"{side}_euchres": _either_way(said, "euchres?") for side, said in (_SEAT | _TEAM).items()},
    **{f"{seat}_score": _either_way(said, _POINTS) for seat, said in _SEAT.items()},
    "ns_score": f"{_either_way(_TEAM['ns'], _POINTS)}|(?:{_POINTS})[1a]",
    "ew_score": f"{_either_way(_TEAM['ew'], _POINTS)}|(?:{_POINTS})[2b]",
    # A row for each player
    "name": "(?:players?|full)?name|player",
    "partner": "partners?(?:name)?|with",
    "opponent_1": "(?:opponent|opp)(?:1|a|one)",
    "opponent_2": "(?:opponent|opp)(?:2|b|two)",
    "opponents": _OPPONENTS,
    "against": f"{_either_way(f'{_OPPONENTS}|their', _POINTS)}",
    "total": "total(?:scores?|points?|pts)?",
    "score": f"(?:our|my|team)?(?:{_POINTS})(?:for|scored)?",
    "loners": "loners?(?:made)?",
    "euchres": "euchres?",
}
_PATTERN = re.compile("|".join(f"(?P<{name}>{spelling})" for name, spelling in _SPELLINGS.items()))
_SECOND = {"score": "second_score", "opponents": "opponent_2"}
"""Two columns may have one of these names."""


def is_by_player(columns: Container[str]) -> bool:
    return "name" in columns and "ns_score" not in columns


def columns_of(cells: Sequence[str]) -> Columns | None:
    """Gives None for a row that is no header. Raises InputError for one that names a column twice."""
    if "trick_1" in cells:
        raise NoEveningError("this is a CSV; a game is read only from .egn, so export it as that")
    columns, twice = _named(cells)
    if _lacking(columns):
        return None
    if twice:
        raise InputError(f"two columns are called {quoted(twice[0])}; rename or remove one")
    return columns


def refusal(rows: Sequence[Sequence[str]]) -> InputError:
    """Says why none of these rows is a header."""
    cells = max(rows, key=lambda cells: len(_named(cells)[0]), default=())
    columns, words = _named(cells)[0], set(map(_plain, cells))
    if {"player1", "player2", "player3", "player4"} <= words:
        return InputError(
            "its header does not say who are partners; call the players North, East, South and West"
        )
    if "name" in columns and columns.keys().isdisjoint({*SEATS, "partner", "table"}):
        return NoEveningError("it does not say who played with whom; add a Table or a Partner to each score")
    kind = InputError if len(columns) > 2 else NoEveningError
    return kind(f"it is not an evening: its header does not name {', '.join(_lacking(columns))}")


def _plain(cell: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", cell[:60]).casefold()))


def _named(cells: Sequence[str]) -> tuple[Columns, list[str]]:
    columns: Columns = {}
    twice = []
    for place, cell in enumerate(cells[:MOST_COLUMNS]):
        name = (found.lastgroup or "") if (found := _PATTERN.fullmatch(_plain(cell))) else ""
        name = _SECOND.get(name, name) if name in columns else name
        if name in columns:
            twice.append(cell)
        elif name:
            columns[name] = place

    def means(said: str, meant: str) -> None:
        if said in columns and meant not in columns:
            columns[meant] = columns.pop(said)

    means("game", "round")
    if "opponent_2" in columns:
        means("opponents", "opponent_1")
    if columns.keys() >= set(SEATS):  # With the players named apart, "NS" is that team's score.
        means("ns", "ns_score")
        means("ew", "ew_score")
    if "second_score" in columns and "name" in columns:
        means("second_score", "against")
    elif "second_score" in columns:
        first = min(columns.keys() & {*SEATS, *TEAMS}, key=columns.__getitem__, default="ns")
        one, other = TEAMS if first in ("ns", "north", "south") else TEAMS[::-1]
        means("score", f"{one}_score")
        means("second_score", f"{other}_score")
    means("total", "score")
    return columns, twice


def _lacking(columns: Columns) -> list[str]:
    if columns.keys() & {"name", "partner"} and columns.keys().isdisjoint({*SEATS, "ns_score"}):
        needed = ["name", "score", "table" if "table" in columns else "partner"]
    else:
        needed = [*(TEAMS if columns.keys() >= set(TEAMS) else SEATS), "ns_score", "ew_score"]
    return [each for each in needed if each not in columns]
