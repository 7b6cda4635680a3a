"""The evenings in a club's own spreadsheet, which has a row for each game or for each player."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta

from companion.errors import InputError
from companion.euchre.seats import Player
from companion.evening import headers
from companion.evening.plan import Ranking
from companion.evening.sheet_rows import Byes, Cells, PlayerRow, SheetGame, game_row, games_of, player_row
from companion.records import dates
from companion.records.cells import Tab, read_tabs
from companion.records.egn.match import MOST_GAMES, MOST_PLAYERS
from companion.records.evening_log import Scored, Seated
from companion.records.files import quoted, within
from companion.records.intake import EveningSheet, seating_of
from companion.records.people import fold

MOST_NIGHTS = 1000
_HEADER_ROWS = 50
"""A header is among the first so many rows that have anything in them."""
_SMALL_HOURS = time(4)
_RANKINGS = {
    Ranking.WINS: r"(most |total |games? )?(wins?|won)",
    Ranking.TOTAL: r"total( points?| score)?|most points",
    Ranking.POINTS: r"(average )?(points?|pts|scores?)( (a|per) game)?|average",
}


def read(data: bytes) -> tuple[list[EveningSheet], list[str]]:
    """Gives the evenings in order of date, and a sentence for each thing that is left out."""
    tabs, known, notes = read_tabs(data), dict[tuple[str, str], Player](), list[str]()
    found = [rows for tab in tabs if (rows := _under_headers(tab, known)) is not None]
    if not found:
        raise headers.refusal([row.cells for tab in tabs for row in tab.rows[:_HEADER_ROWS]])
    rows = [row for tab in found for row in tab]
    if unplayed := [row.place for row in rows if not (row.scored or row.has_bye)]:
        more = f" and {len(unplayed) - 1} more have" if unplayed[1:] else " has"
        notes.append(f"{unplayed[0]}{more} no score, and so no game")
    nights = _nights([row for row in rows if row.scored or row.has_bye], notes)
    if not (sheets := [sheet for night in nights if (sheet := night.sheet()).scores]):
        raise InputError("it has no games")
    return sheets, notes


def _under_headers(tab: Tab, known: dict[tuple[str, str], Player]) -> list[Cells] | None:
    """Gives the rows of play, or None for a tab with no header.

    A date or a round is often written once, in its column, in a row of its own or as the tab's name. It holds
    until the next.
    """
    columns, width, rows = headers.Columns(), 0, list[Cells]()
    said = _caption([tab.name]) or {"tab": tab.name}
    for number, (place, cells) in enumerate(tab.rows):
        text = {name: "".join(cells[at : at + 1]) for name, at in columns.items()}
        row = Cells(place, text | {"date": _unserial(text.get("date", ""))}, known)
        # Scores are never words, so most rows need not be tried as a header.
        if not row.has_numbers and (header := headers.columns_of(cells)):
            columns, width = header, len(cells)
        elif not columns and number > _HEADER_ROWS:
            break
        elif not row.is_play:
            said |= _caption(cells)
        elif any(cells[width:]):
            raise InputError(f"{place} has more cells than the header; put a name with a comma in quotes")
        else:
            said |= {name: row[name] for name in ("date", "night", "round") if row[name]}
            rows.append(
                replace(row, text={**row.text, **{each: said[each] for each in said if not row[each]}})
            )
    first = next((row["date"] for row in rows if row["date"]), "")
    return (
        [row if row["date"] else replace(row, text={**row.text, "date": first}) for row in rows]
        if columns
        else None
    )


def _unserial(date: str) -> str:
    """A date that has lost its format shows as the days since a spreadsheet's first."""
    if not re.fullmatch(r"[3-7][0-9]{4}([.,][0-9]+)?", date):
        return date
    return str(datetime(1899, 12, 30) + timedelta(minutes=round(24 * 60 * float(date.replace(",", ".")))))


def _caption(cells: Sequence[str]) -> dict[str, str]:
    """Reads a row or a tab's name that says no more than "Round 2" or a date."""
    text = " ".join(filled := list(filter(None, cells)))
    for name, words in (("round", "round|game"), ("table", "table"), ("night", "night|week|evening|session")):
        if re.fullmatch(rf"(?i)({words}) ?\d+:?", text):
            return {name: text.rstrip(":")}
    text = re.sub(r"(?i)^date\W+", "", text)
    return {"date": text} if len(filled) <= 2 and dates.is_date(text) else {}


@dataclass
class _Night:
    started: float | None
    ranking: Ranking | None = None
    rounds: dict[int, list[SheetGame | Byes | PlayerRow]] = field(default_factory=dict)
    seated: set[tuple[int, Player]] = field(default_factory=set)

    def take(self, row: Cells) -> None:
        told = player_row(row) if headers.is_by_player(row.text) else game_row(row)
        number = row.ordinal("round")
        if number is None and row["round"]:
            raise InputError(f"round must be a number, not {quoted(row['round'])}")
        if number is None:  # A round ends when one of its players plays again.
            number = max(self.rounds, default=1)
            number += any((number, each) in self.seated for each in told.players)
        for player in told.players:
            if (number, player) in self.seated:
                raise InputError(f"{quoted(player.name)} has two seats in round {number}")
            self.seated.add((number, player))
        if len(self.seated) > 4 * MOST_GAMES:
            raise InputError(f"an evening may have {MOST_GAMES} games and {MOST_PLAYERS} players")
        self.rounds.setdefault(number, []).append(told)
        self.ranking = self.ranking or _ranking(row["ranked_by"])

    def sheet(self) -> EveningSheet:
        first, scores, byes = min(1, *self.rounds), list[Scored](), dict[int, list[Byes]]()
        for number, told in sorted(self.rounds.items()):
            games = [each for each in told if isinstance(each, SheetGame)]
            games += games_of([each for each in told if isinstance(each, PlayerRow)])
            if len(seats := [one for each in games for one in each.players]) > len(set(seats)):
                raise InputError(
                    f"{quoted(max(seats, key=seats.count).name)} has two seats in round {number}"
                )
            for place, game in enumerate(sorted(games, key=lambda each: each.table or 0)):
                scores.append(
                    Scored(number - first, game.table - 1 if game.table else place, game.players, game.result)
                )
            byes[number - first] = [each for each in told if isinstance(each, Byes)]
        groups: list[Scored | Byes] = [*scores, *(each for told in byes.values() for each in told)]
        players = tuple(dict.fromkeys(one for each in groups for one in each.players))
        if len(players) > MOST_PLAYERS:
            raise InputError(f"an evening may have {MOST_GAMES} games and {MOST_PLAYERS} players")
        rounds = tuple(_with_byes(each, byes[each.round]) for each in seating_of(scores, players))
        terms = {"started": self.started, "ranking": self.ranking and self.ranking.value, "over": True}
        return EveningSheet(
            players, {name: each for name, each in terms.items() if each}, rounds, tuple(scores)
        )


def _with_byes(seated: Seated, byes: Sequence[Byes]) -> Seated:
    out = tuple(dict.fromkeys((*seated.out, *(one for each in byes for one in each.players))))
    return replace(
        seated,
        out=out,
        byes=tuple((one, each.points) for each in byes for one in each.players if each.points),
    )


def _ranking(text: str) -> Ranking | None:
    for ranking, spelling in _RANKINGS.items():
        if re.fullmatch(spelling, fold(text).replace("_", " ")):
            return ranking
    if text:
        raise InputError(f"ranked_by must be points, wins or total, not {quoted(text)}")
    return None


def _nights(rows: Sequence[Cells], notes: list[str]) -> Iterator[_Night]:
    """A row belongs to the night of its day, which lasts into the small hours."""
    order = dates.order_of(row["date"] for row in rows)
    moments: dict[str, float | None] = {"": None}
    nights: dict[tuple[object, str], _Night] = {}
    for row in rows:
        with within(row.place):
            if (text := row["date"]) not in moments:
                moments[text] = dates.read_date(text, order) if dates.is_date(text) else None
                if not moments[text]:
                    notes.append(f"the date {quoted(text)} is left out: write it like 2027-01-08")
            key: tuple[object, str] = text or row["tab"], fold(row["night"])
            if started := moments[text]:
                moment = datetime.fromtimestamp(started)
                eve, key = (moment.date() - timedelta(1), key[1]), (moment.date(), key[1])
                key = eve if time() < moment.time() < _SMALL_HOURS and eve in nights else key
            night = nights.setdefault(key, _Night(started))
            if len(nights) > MOST_NIGHTS:
                raise InputError(f"a spreadsheet may have {MOST_NIGHTS:,} evenings")
            night.started = started and min(started, night.started or started)
            night.take(row)
    return iter(sorted(nights.values(), key=lambda night: night.started or 0))
