"""`history`: the stored games, their score sheets and the players' statistics."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.cli.options import Commands, share
from companion.errors import InputError
from companion.euchre.seats import Seat
from companion.records.statistics import Standing
from companion.records.summary import begun_hands, by_team, columns, describe, describe_hand, summarize
from companion.records.tally import Tally

if TYPE_CHECKING:
    from companion.records.store import Listing, Store

Report = tuple[dict[str, Any], str]
"""For scripts, and for people."""


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "history",
        help="list stored games and statistics",
        description="List the stored games and the players' statistics, or show one game or one hand.",
    )
    one = parser.add_mutually_exclusive_group()
    one.add_argument("game", nargs="?", type=count, metavar="GAME", help="show this game's score sheet")
    parser.add_argument("hand", nargs="?", type=count, metavar="HAND", help="show this hand's tricks")
    parser.add_argument("--limit", type=count, default=20, metavar="N", help="games on a page (20)")
    parser.add_argument("--page", type=count, default=1, metavar="N", help="which page, from the newest (1)")
    one.add_argument("--rename", nargs=2, metavar=("OLD", "NEW"), help="rename a player in every game")
    one.add_argument(
        "--merge", nargs=2, metavar=("OLD", "INTO"), help="count one player's games as another's"
    )
    one.add_argument("--delete", type=count, metavar="GAME", help="delete a game for good")
    share(parser, "--json")
    parser.set_defaults(run=run)


def count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 up")
    return int(text)


@contextmanager
def opened(args: argparse.Namespace) -> Iterator[Store]:
    from companion.records.store import Store  # slow to import, and most commands have no use for it

    if args.data_dir.is_file():
        raise InputError(f"{args.data_dir}: this is a file, not a data folder")
    store = Store(args.data_dir)
    try:
        yield store
    finally:
        if store.notice:
            print(store.notice, file=sys.stderr)


def run(args: argparse.Namespace) -> None:
    with opened(args) as store:
        if names := args.rename or args.merge:
            games = (store.rename if args.rename else store.merge)(*names)
            _reseat(args.data_dir, *names)
            data, text = {"games": games}, f"{names[0]} is now {names[1]}. Games changed: {games}."
        elif args.delete:
            store.delete(args.delete)
            data, text = {"deleted": args.delete}, f"Game {args.delete} is deleted."
        elif args.game:
            data, text = _game(store, args.game, args.hand)
        else:
            data, text = _overview(store, args.limit, args.page)
    print(json.dumps(data) if args.json else text)


def _reseat(data_dir: Path, old: str, new: str) -> None:
    """Or the next game would bring the old name back."""
    from companion.records.settings import Settings

    if old in (settings := Settings.load(data_dir)).names:
        names = tuple(new.strip() if name == old else name for name in settings.names)
        replace(settings, names=names).save(data_dir)


def _game(store: Store, number: int, hand: int | None) -> Report:
    game, listing = store.game(number), store.listing(number)
    summary, hands = summarize(game), begun_hands(game)
    if hand is None:
        return _listed(listing) | summary, f"Game {number}, {_when(listing)}\n\n{describe(game)}"
    if hand > len(hands):
        raise InputError(f"game {number} has no hand {hand}")
    return summary["hands"][hand - 1], describe_hand(game, hands[hand - 1])


def _overview(store: Store, limit: int, page: int) -> Report:
    total, games, statistics = store.count(), store.games(limit, limit * (page - 1)), store.statistics()
    data = {
        "total": total,
        "games": list(map(_listed, games)),
        "players": [{"name": each.names[0], **each.tally._asdict()} for each in statistics.players],
        "partnerships": [{"names": each.names, **each.tally._asdict()} for each in statistics.partnerships],
    }
    if not total:
        return data, "No games are stored yet. Play one, or import one."
    listed = columns([("Game", "Started", "NS", "EW", "Score", "Winner"), *map(_row, games)])
    if len(games) < total:
        listed += f"\n{len(games)} of {total} games; --page and --limit show others."
    tables = listed, _table("Player", statistics.players), _table("Partnership", statistics.partnerships)
    return data, "\n\n".join(tables)


def _listed(game: Listing) -> dict[str, Any]:
    return {
        "id": game.id,
        "started": datetime.fromtimestamp(game.filed).astimezone().isoformat(timespec="seconds"),
        "names": dict(zip(Seat, game.names, strict=True)),
        "score": by_team(game.score),
        "over": game.over,
        "winner": game.winner,
        "imported": game.imported,
    }


def _when(game: Listing) -> str:
    return f"{datetime.fromtimestamp(game.filed):%Y-%m-%d %H:%M}"


def _row(game: Listing) -> tuple[object, ...]:
    teams = (" and ".join(game.names[first::2]) for first in (0, 1))
    result = game.winner or ("tie" if game.over else "unfinished")
    return game.id, _when(game), *teams, f"{game.score.ns}-{game.score.ew}", result


def _table(title: str, standings: tuple[Standing, ...]) -> str:
    header = title, *(name.replace("_", " ").capitalize() for name in Tally._fields)
    return columns([header, *((" and ".join(each.names), *each.tally) for each in standings)])
