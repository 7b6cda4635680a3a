"""`history`: the stored games and evenings, their score sheets and standings, and the players' records."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from companion.cli.options import Commands, share
from companion.cli.progress import bar
from companion.errors import InputError
from companion.euchre.rules import GameKind

if TYPE_CHECKING:
    from companion.cli.reports import Report
    from companion.records.statistics import Span
    from companion.records.store import Store


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "history",
        help="list stored games, evenings and records",
        description="List the stored games, evenings and players' records, or show one game or one hand.",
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
    one.add_argument("--remove", metavar="NAME", help="take a player off the lists; their games stay")
    one.add_argument("--delete", type=count, metavar="GAME", help="delete a game for good")
    one.add_argument("--delete-evening", type=count, metavar="N", help="delete an evening, but not its games")
    one.add_argument("--player", metavar="NAME", help="show one player's record")
    span = parser.add_mutually_exclusive_group()
    span.add_argument("--year", type=count, help="count only this year, and show its standings")
    span.add_argument("--season", nargs=2, metavar=("FROM", "TO"), help="the same, from one date to another")
    span.add_argument("--evening", type=count, metavar="N", help="the same, for one evening")
    parser.add_argument(
        "--kind", choices=[each.value for each in GameKind], help="whose records (four-handed)"
    )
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
    with bar("Upgrading") as progress:
        store = Store(args.data_dir, progress)
    try:
        yield store
    finally:
        if store.notice:
            print(store.notice, file=sys.stderr)


def season_of(first: str, last: str) -> Span:
    from companion.records.dates import order_of, read_date
    from companion.records.statistics import Span

    since, until = (date.fromtimestamp(read_date(each, order_of([first, last]))) for each in (first, last))
    if until < since:
        raise InputError(f"the season would end on {until}, before it begins on {since}")
    return Span(since=since, until=until)


def run(args: argparse.Namespace) -> None:
    with opened(args) as store:
        data, text = _change(store, args) or _report(store, args)
    print(json.dumps(data) if args.json else text)


def _report(store: Store, args: argparse.Namespace) -> Report:
    from companion.cli import reports
    from companion.records.statistics import Span

    if args.game:
        return reports.game(store, args.game, args.hand)
    span = (
        season_of(*args.season)
        if args.season
        else Span(args.year, args.evening and store.evening(args.evening).id)
    )
    span = replace(span, kind=GameKind(args.kind or GameKind.FOUR))
    if args.player is not None:
        return reports.record(store.record(args.player, span))
    return reports.overview(store, span, args.limit, args.page, every_kind=not args.kind)


def _change(store: Store, args: argparse.Namespace) -> Report | None:
    if args.rename or args.merge:
        return _rename(store, *(args.rename or args.merge), merge=bool(args.merge))
    if args.remove is not None:
        player = store.player(args.remove)
        store.remove(player.id)
        return {"removed": player.id}, f"{player.name} is off the lists. Their games are kept."
    if args.delete:
        store.delete(args.delete)
        return {"deleted": args.delete}, f"Game {args.delete} is deleted."
    if args.delete_evening:
        store.delete_evening(args.delete_evening)
        return {
            "deleted": args.delete_evening
        }, f"Evening {args.delete_evening} is deleted. Its games are kept."
    return None


def _rename(store: Store, who: str, to: str, *, merge: bool) -> Report:
    from companion.records.settings import Settings

    settings, old = Settings.load(store.folder), store.player(who)
    games = (store.merge if merge else store.rename)(who, to)
    if (reseated := replace(settings, **settings.reseating(old, store.player(old.id)))) != settings:
        reseated.save(store.folder)
    return {"games": games}, f"{who} is now {to}. Games changed: {games}."
