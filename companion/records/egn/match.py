"""Euchre Match Notation: the EGN games of a series or a club night, with the players of them all."""

import dataclasses
import re
import uuid
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from companion.records.egn import about, notation
from companion.records.egn.about import About
from companion.records.egn.notation import checked, field
from companion.records.egn.reader import read_game, read_score
from companion.records.egn.writer import write_game
from companion.records.files import quoted, within
from companion.records.progress import Progress, counted, unseen
from companion.records.summary import begun_hands

MOST_GAMES = MOST_PLAYERS = 500
_PLACE = re.compile(r"Round ([1-9][0-9]{0,2}), table ([1-9][0-9]{0,2})")
"""A game's title. EMN has no field for either."""


@dataclass(frozen=True)
class MatchGame:
    players: tuple[Player, ...]
    """North, East, South and West as the game begins."""
    score: Score
    game: Game | None = None
    """None where only the score is known."""
    round: int = 1
    table: int = 1
    started: float | None = None
    about: About = dataclasses.field(default_factory=dict)


@dataclass(frozen=True)
class Match:
    players: tuple[Player, ...]
    """No two are equal: namesakes have ids."""
    games: tuple[MatchGame, ...]
    format: str = "CUSTOM"
    """As EMN names them, such as BEST_OF_N or PROGRESSIVE."""
    target: int | None = None
    """How many games, rounds or minutes, by the format."""
    title: str = ""
    started: float | None = None
    plan: str = ""
    """One line that is kept in a comment, for our own reader."""
    scores: Mapping[Player, float] = dataclasses.field(default_factory=dict)
    """Like `winners`, they are written for other programs, and not read."""
    winners: tuple[Player, ...] = ()
    over: bool = True
    about: About = dataclasses.field(default_factory=dict)
    notes: tuple[str, ...] = ()


def read_match(document: dict[str, Any], rules: Rules | None = None, progress: Progress = unseen) -> Match:
    """A game with no hand played and no final score is left out, with a note."""
    _, notes = notation.read_version(document)
    metadata, entries = field(document, "metadata", dict), field(document, "games", list)
    if len(entries) > MOST_GAMES:
        raise InputError(f"a match may have {MOST_GAMES} games, not {len(entries):,}")
    with within("players"):
        players = _read_players(field(metadata, "players", list))
    games: list[MatchGame] = []
    for number, entry in enumerate(counted(entries, progress), 1):
        with within(f"game {number}"):
            game, amiss = _read_game(checked(entry, dict, "a game"), players, rules)
        games += [_placed(game, games)] if game else []
        notes += [f"game {number}: {note}" for note in amiss]
    kept, (started, amiss) = about.of_match(metadata), notation.read_date(metadata)
    form, result = field(metadata, "matchFormat", dict, {}), field(metadata, "result", dict, {})
    return Match(
        tuple(players.values()),
        tuple(games),
        field(form, "type", str, "CUSTOM").strip().upper(),
        max(0, field(form, "target", int, 0)) or None,
        kept.pop("title", ""),
        started,
        plan=next(iter(notation.our_lines([metadata.get("description")])), ""),
        over=field(result, "status", str, "").strip().upper() != "IN_PROGRESS",
        about=kept,
        notes=(*notes, *amiss),
    )


def _read_players(listed: list[Any]) -> dict[str, Player]:
    """Gives the players by the file's own ids, which mean nothing outside it."""
    if len(listed) > MOST_PLAYERS:
        raise InputError(f"a match may have {MOST_PLAYERS} players, not {len(listed):,}")
    players: dict[str, Player] = {}
    for each in listed:
        if (key := field(checked(each, dict, "a player"), "id", str).strip()) in players:
            raise InputError(f"two have the id {quoted(key)}")
        players[key] = notation.read_player(each)
    alike = Counter(player.id or player.name.casefold() for player in players.values())
    for key, player in players.items():
        if alike[player.id or player.name.casefold()] > 1:
            players[key] = replace(player, id=uuid.uuid5(uuid.NAMESPACE_OID, ascii((key, player.name))).hex)
    return players


def _read_game(
    entry: dict[str, Any], players: Mapping[str, Player], rules: Rules | None
) -> tuple[MatchGame | None, list[str]]:
    older = field(entry, "players", list, [])  # its name in 1.0
    listed = field(entry, "playersOverride", list, older or None)
    keys = [checked(each, str, "a player's id").strip() for each in listed]
    if not len(keys) == len(set(keys)) == len(Seat):
        raise InputError("it must have four different players")
    if strangers := [key for key in keys if key not in players]:
        raise InputError(f"no player of the match has the id {quoted(strangers[0])}")
    seated, document = tuple(players[key] for key in keys), field(entry, "gameData", dict)
    read = read_game(document, rules, seated)
    if not read.game.seating.partnered:
        raise InputError(f"a match seats four at each game, but this one is {read.game.rules.kind}")
    game = MatchGame(seated, read.game.score, read.game, started=read.started, about=read.about)
    if begun_hands(read.game):
        return game, list(read.notes)
    if final := read_score(document["metadata"], "finalScore"):
        return replace(game, score=ev.SetScore(final).score, game=None), []
    return None, ["it has no hand and no finalScore, so it is left out"]


def _placed(game: MatchGame, earlier: list[MatchGame]) -> MatchGame:
    """Gives a game its title's round and table, or else begins a round when a player plays again."""
    busy = {each.round for each in earlier if not set(each.players).isdisjoint(game.players)}
    if (place := _PLACE.fullmatch(game.about.get("title", ""))) and int(place[1]) not in busy:
        untitled = {key: value for key, value in game.about.items() if key != "title"}
        return replace(game, round=int(place[1]), table=int(place[2]), about=untitled)
    latest = max((each.round for each in earlier), default=1)
    if latest in busy:
        return replace(game, round=latest + 1)
    tables = (each.table for each in earlier if each.round == latest)
    return replace(game, round=latest, table=max(tables, default=0) + 1)


def write_emn(match: Match) -> tuple[str, list[str]]:
    """The text of an EMN 1.2 file, and a sentence for each thing that it could not hold."""
    players = _write_players(match)
    ids = {player: written["id"] for player, written in players.items()}
    games, notes = [], []
    for index, each in enumerate(match.games):
        with within(f"game {index + 1}"):
            document, lost = _write_game(each)
        seated = [ids[player] for player in each.players]
        games.append({"gameIndex": index, "playersOverride": seated, "gameData": document})
        notes += [f"game {index + 1}: {note}" for note in lost]
    teams = [
        team for team in match.about.get("teams", ()) if set(team.get("playerIds", ())) <= set(ids.values())
    ]
    result = {
        "status": "COMPLETED" if match.over else "IN_PROGRESS",
        "winner": [ids[player] for player in match.winners],
        "scores": {ids[player]: score for player, score in match.scores.items()},
    }
    metadata = {
        "title": match.title,
        **notation.write_date(match.started),
        **{key: match.about[key] for key in ("matchId", "date") if key in match.about},
        **about.described(match.about, [match.plan] * bool(match.plan)),
        "teams": teams,
        "players": list(players.values()),
        "matchFormat": _filled({"type": match.format, "target": match.target}),
        "result": _filled(result),
    }
    document = {"fileType": notation.MATCH, "version": "1.2", "metadata": _filled(metadata), "games": games}
    return notation.dump(document), notes


def _write_players(match: Match) -> dict[Player, dict[str, Any]]:
    """Gives each player an id. One who came in a file keeps its ids, unless renamed since."""
    kept = [each for each in match.about.get("players", ()) if "id" in each]
    taken = {each["id"] for each in kept}
    fresh = ({"id": key} for number in count(1) if (key := f"p-{number:02}") not in taken)
    written = {}
    for player in match.players:
        same = (each for each in kept if each.get("name", "").casefold() == player.name.casefold())
        if theirs := next(same, None):
            kept.remove(theirs)
        written[player] = notation.write_player(player, theirs or next(fresh))
    return written


def _write_game(each: MatchGame) -> tuple[dict[str, Any], list[str]]:
    if len(each.players) != len(Seat) or (each.game and not each.game.seating.partnered):
        raise InputError("EMN seats four at each game, so it cannot hold a table of three; export it as CSV")
    titled = {"title": f"Round {each.round}, table {each.table}", **each.about}
    if each.game and begun_hands(each.game):
        return write_game(each.game, each.started, titled)
    nobody_watched = Game().then(ev.Start(names=tuple(player.name for player in each.players)))
    document, _ = write_game(nobody_watched, each.started, titled)
    del document["metadata"]["ruleset"]
    document["metadata"]["finalScore"] = [each.score.ns, each.score.ew]
    return document, []


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
