"""One row of a club's spreadsheet, and the games that a round's rows add up to."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from companion.errors import InputError
from companion.euchre.rules import MOST_POINTS
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.evening.headers import SEATS, TEAMS
from companion.records.evening_log import GameResult, Players, sides
from companion.records.files import quoted, within
from companion.records.people import fold, tidy

BYE = "Bye"

_NOTHING = re.compile(r"[-\u2013\u2014?]*|n/?a|null|none|tbd|dnp", re.IGNORECASE)
_BYE = re.compile(r"\W*(bye|sat out|sits? out|sitting out)\W*", re.IGNORECASE)
_SUMS = re.compile(r"\W*((grand|sub|round \d+) ?)?(totals?|sum|average|avg|mean)\b.*", re.IGNORECASE)
_NAMES = (*SEATS, *TEAMS, "name", "partner", "opponents", "opponent_1", "opponent_2")
_SCORES = ("score", *(f"{side}_score" for side in (*TEAMS, *SEATS)))


@dataclass(frozen=True)
class Cells:
    """A row's text, by column."""

    place: str
    text: Mapping[str, str]
    known: dict[tuple[str, str], Player] = field(repr=False)
    """The file's players so far, so that each keeps the spelling that they first had."""

    def __getitem__(self, column: str) -> str:
        return self.text.get(column, "")

    @property
    def scored(self) -> bool:
        return not all(_NOTHING.fullmatch(self[each]) or _BYE.fullmatch(self[each]) for each in _SCORES)

    @property
    def has_numbers(self) -> bool:
        return any(self[each][:1].isdigit() for each in _SCORES)

    @property
    def is_play(self) -> bool:
        """Whether it is about a game, unlike a title, a note or a row of totals."""
        names = [self[each] for each in _NAMES if any(map(str.isalpha, self[each]))]
        if len(names) < 3 and any(map(_SUMS.fullmatch, self.text.values())):
            return False
        # Some clubs know their players by number.
        return len(names) > 1 or ((self.scored or self.has_bye) and any(self[each] for each in _NAMES))

    @property
    def has_bye(self) -> bool:
        return any(_BYE.fullmatch(self[each]) for each in (*_NAMES, *_SCORES, "table"))

    def player(self, column: str, name: str | None = None) -> Player | None:
        # The apostrophe that keeps a name from being run as a formula is no part of it.
        name = tidy(re.sub(r"""(^|;)'(?=[ "]*[=+@-])""", r"\1", self[column] if name is None else name))
        if not name.strip("-\u2013\u2014") or _BYE.fullmatch(name):
            return None
        id = self[f"{column}_id"]
        return self.known.setdefault((spelling(name), id), Player(name, id))

    def pair(self, column: str) -> list[Player | None]:
        """Reads two names from one cell, such as "Ann & Cy"."""
        if _NOTHING.fullmatch(self[column]) or _BYE.fullmatch(self[column]):
            return [None, None]
        ways = (re.split(joint, self[column], flags=re.IGNORECASE) for joint in ("[&/+]", " and ", "[,;\n]"))
        if not (names := next((each for each in ways if len(each) == 2), None)):
            raise InputError(f"{quoted(self[column])} is not two players; write them like Ann & Cy")
        return [self.player(column, name) for name in names]

    def number(self, column: str, default: int | None = None, least: int = 0) -> int:
        if default is not None and (_NOTHING.fullmatch(self[column]) or _BYE.fullmatch(self[column])):
            return default
        if (whole := _whole(self[column])) is None or whole < least:
            cell = quoted(self[column])
            raise InputError(f"{column} must be a whole number from 0 to {MOST_POINTS}, not {cell}")
        return whole

    def points(self, column: str, default: int | None = None) -> int:
        """A renege's penalty can leave a score below zero."""
        return self.number(column, default, -MOST_POINTS)

    def ordinal(self, column: str) -> int | None:
        """Reads a round or a table, such as "2", "Round 2" or "2nd"."""
        whole = _whole(re.sub(r"^[A-Za-z .#]+|(st|nd|rd|th)$", "", self[column][:40]))
        return None if whole is None or whole < 0 else whole


def spelling(name: str) -> str:
    """Within one sheet, names that are typed this much alike are one player's."""
    return fold(unicodedata.normalize("NFKC", name)).rstrip(".")


def _whole(text: str) -> int | None:
    """Reads a number as any spreadsheet writes it. "1,000" is not taken for 1."""
    text = re.sub(
        r",(?=0{1,2}$)", ".", unicodedata.normalize("NFKC", text).replace("\u2212", "-").strip("'=\"")
    )
    try:
        number = float(text)
    except ValueError:
        return None
    return int(number) if number.is_integer() and abs(number) <= MOST_POINTS else None


@dataclass(frozen=True)
class SheetGame:
    players: Players
    result: GameResult
    table: int | None


@dataclass(frozen=True)
class Byes:
    players: Players
    points: int
    """With none, they only sat out."""


@dataclass(frozen=True)
class PlayerRow:
    """One player's own row. The rows of one table make a game."""

    place: str
    player: Player
    partner: Player | None
    opponents: Players
    table: str
    points: int
    against: int | None
    loners: int
    euchres: int

    @property
    def players(self) -> Players:
        return (self.player,)


def game_row(cells: Cells) -> SheetGame | Byes:
    if "north" in cells.text:
        north, east, south, west = map(cells.player, SEATS)
    else:
        (north, south), (east, west) = map(cells.pair, TEAMS)
    seated = [north, east, south, west]
    players = tuple(filter(None, seated))
    if not (north or south) or not (east or west):
        if cells.has_bye:
            return Byes(players, cells.points("ns_score" if north or south else "ew_score", 0))
    elif cells.has_bye and not cells.scored:
        return Byes(players, 0)
    three = not west and bool(cells["north_score"])
    if empty := [seat for seat, player in zip(SEATS[: 4 - three], seated, strict=False) if not player]:
        raise InputError(f"{empty[0]} is empty" if not cells.has_bye else "a bye stands for both of a team")
    columns = dict(zip(sides(players), SEATS if three else TEAMS, strict=False))
    score = Score.of({side: cells.points(f"{name}_score") for side, name in columns.items()})
    euchres = Score.of({side: cells.number(f"{name}_euchres", 0) for side, name in columns.items()})
    loners = tuple(cells.number(f"{seat}_loners", 0) for seat in SEATS)
    return SheetGame(players, GameResult(score, loners, euchres), cells.ordinal("table"))


def player_row(cells: Cells) -> PlayerRow | Byes:
    if not (player := cells.player("name")):
        raise InputError("name is empty")
    if cells.has_bye:
        return Byes((player,), cells.points("score", 0))
    others = (
        cells.pair("opponents") if cells["opponents"] else map(cells.player, ("opponent_1", "opponent_2"))
    )
    return PlayerRow(
        cells.place,
        player,
        cells.player("partner"),
        tuple(filter(None, others)),
        str(cells.ordinal("table") or fold(cells["table"])),
        cells.points("score"),
        cells.points("against") if cells["against"] else None,
        cells.number("loners", 0),
        cells.number("euchres", 0),
    )


def games_of(lines: Sequence[PlayerRow]) -> Iterator[SheetGame]:
    """Gathers one round's lines by table, or by the opponents that they name."""
    met: dict[Player, frozenset[Player]] = {}
    for line in (each for each in lines if each.opponents and not each.table):
        together = frozenset(filter(None, (line.player, line.partner, *line.opponents)))
        met.update((player, met.get(player, together)) for player in together)
    tables: dict[object, list[PlayerRow]] = {}
    for line in lines:
        tables.setdefault(line.table or met.get(line.player), []).append(line)
    for table in tables.values():
        with within(table[0].place):
            yield _game(table)


def _game(lines: Sequence[PlayerRow]) -> SheetGame:
    first, own = lines[0], {line.player: line for line in lines}
    named = (each for line in lines for each in (line.player, line.partner, *line.opponents) if each)
    everyone = list(dict.fromkeys(named))
    names = ", ".join(each.name for each in everyone[:6])
    if len(everyone) != len(Seat) and (len(everyone) != 3 or any(line.partner for line in lines)):
        raise InputError(
            f"{len(everyone)} players are at one table ({names}); check their table or opponents"
        )
    players = tuple(everyone)
    if len(everyone) == len(Seat):
        level = [line.player for line in lines[1:] if line.points == first.points]
        if (
            not (partner := first.partner or (level[0] if len(level) == 1 else None))
            or partner == first.player
        ):
            raise InputError(f"the scores do not show who were partners ({names}); add a Partner column")
        east, west = (each for each in everyone if each not in (first.player, partner))
        players = first.player, east, partner, west
    score, euchres = {}, {}
    for side, together in sides(players).items():
        ours, who = (
            [own[each] for each in together if each in own],
            " and ".join(each.name for each in together),
        )
        if any(line.partner and line.partner not in together for line in ours):
            raise InputError(f"the rows of {names} disagree on who were partners")
        theirs = {line.against for line in lines if line not in ours and len(players) == len(Seat)}
        points = sorted({line.points for line in ours} | {each for each in theirs if each is not None})
        if len(points) != 1:
            raise InputError(f"the score of {who} is {' or '.join(map(str, points)) or 'missing'}")
        score[side], euchres[side] = points[0], max((line.euchres for line in ours), default=0)
    loners = (*(own[each].loners if each in own else 0 for each in players), 0)[: len(Seat)]
    table = int(first.table) if first.table.isdecimal() and len(first.table) < 4 else None
    return SheetGame(players, GameResult(Score.of(score), loners, Score.of(euchres)), table)
