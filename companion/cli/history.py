"""`history`: the stored games, their score sheets and the players' statistics."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from companion.cli.options import Commands, share
from companion.errors import InputError
from companion.euchre.seats import Seat
from companion.records.statistics import EVER, Record, Span, Standing
from companion.records.summary import begun_hands, by_team, columns, describe, describe_hand, summarize
from companion.records.tally import HEADLINES, Rate, rates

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
    one.add_argument("--player", metavar="NAME", help="show one player's record")
    span = parser.add_mutually_exclusive_group()
    span.add_argument("--year", type=count, help="count only this year's games")
    span.add_argument("--evening", type=count, metavar="N", help="count only this evening's games")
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
        span = Span(args.year, args.evening and store.evening(args.evening).id)
        if args.rename or args.merge:
            data, text = _rename(store, *(args.rename or args.merge), merge=bool(args.merge))
        elif args.delete:
            store.delete(args.delete)
            data, text = {"deleted": args.delete}, f"Game {args.delete} is deleted."
        elif args.game:
            data, text = _game(store, args.game, args.hand)
        elif args.player is not None:
            data, text = _record(store.record(args.player, span))
        else:
            data, text = _overview(store, span, args.limit, args.page)
    print(json.dumps(data) if args.json else text)


def _rename(store: Store, who: str, to: str, *, merge: bool) -> Report:
    from companion.records.settings import Settings

    settings, old = Settings.load(store.folder), store.player(who)
    games = (store.merge if merge else store.rename)(who, to)
    if (reseated := replace(settings, **settings.reseating(old, store.player(old.id)))) != settings:
        reseated.save(store.folder)
    return {"games": games}, f"{who} is now {to}. Games changed: {games}."


def _game(store: Store, number: int, hand: int | None) -> Report:
    game, listing = store.game(number), store.listing(number)
    summary, hands = summarize(game), begun_hands(game)
    if hand is None:
        heading = ", ".join(filter(None, (f"Game {number}", listing.title, _when(listing.started))))
        return _listed(listing) | summary, f"{heading}\n\n{describe(game)}"
    if hand > len(hands):
        raise InputError(f"game {number} has no hand {hand}")
    return summary["hands"][hand - 1], describe_hand(game, hands[hand - 1])


def _overview(store: Store, span: Span, limit: int, page: int) -> Report:
    total, statistics = store.count(span), store.statistics(span)
    games, evenings = store.games(limit, limit * (page - 1), span), store.evenings(limit, limit * (page - 1))
    data = {
        "total": total,
        "games": list(map(_listed, games)),
        "players": list(map(_counted, statistics.players)),
        "partnerships": list(map(_counted, statistics.partnerships)),
        "evenings": [
            {
                "id": each.id,
                "started": _iso(each.started),
                "over": each.over,
                "games": each.games,
            }
            for each in evenings
        ],
    }
    if not total:
        return data, "No games are stored yet. Play one, or import one." if span == EVER else "No games then."
    listed = columns([("Game", "Started", "NS", "EW", "Score", "Winner"), *map(_row, games)])
    if len(games) < total:
        listed += f"\n{len(games)} of {total} games; --page and --limit show others."
    tables = [listed, _table("Player", statistics.players), _table("Partnership", statistics.partnerships)]
    if evenings and span == EVER:
        lines = ((each.id, _when(each.started), len(each.games)) for each in evenings)
        tables.insert(1, columns([("Evening", "Started", "Games"), *lines]))
    return data, "\n\n".join(tables)


def _record(record: Record) -> Report:
    data = {
        "name": record.player.name,
        "id": record.player.id,
        **record.tally._asdict(),
        "partners": list(map(_counted, record.partners)),
        "opponents": list(map(_counted, record.opponents)),
        "streaks": record.streaks._asdict(),
        "periods": [each._asdict() | {"label": " ".join(each.label.split())} for each in record.periods],
    }
    lines = [
        *rates(record.tally).items(),
        ("Reneges", str(record.tally.reneges)),
        *record.streaks.said.items(),
    ]
    chart = [
        (" ".join(label.split()), "#" * round(20 * wins / games), Rate(wins, games))
        for label, games, wins in record.periods
    ]
    tables = (
        record.label,
        columns(lines),
        _table("With", record.partners),
        _table("Against", record.opponents),
    )
    return data, "\n\n".join([*tables, *[columns([("When", "Won", ""), *chart])] * bool(chart)])


def _listed(game: Listing) -> dict[str, Any]:
    return {
        "id": game.id,
        "started": _iso(game.filed),
        "names": dict(zip(Seat, game.names, strict=True)),
        "score": by_team(game.score),
        "over": game.over,
        "winner": game.winner,
        "imported": game.imported,
        "dated": game.started is not None,
        "title": game.title or None,
    }


def _counted(standing: Standing) -> dict[str, Any]:
    names, ids = standing.names, [player.id for player in standing.players]
    who = {"names": names, "ids": ids} if len(names) > 1 else {"name": names[0], "id": ids[0]}
    return {**who, **standing.tally._asdict()}


def _iso(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).astimezone().isoformat(timespec="seconds")


def _when(started: float | None) -> str:
    return "no date" if started is None else f"{datetime.fromtimestamp(started):%Y-%m-%d %H:%M}"


def _row(game: Listing) -> tuple[object, ...]:
    teams = (" and ".join(game.names[first::2]) for first in (0, 1))
    result = game.winner or ("tie" if game.over else "unfinished")
    return game.id, _when(game.started), *teams, f"{game.score.ns}-{game.score.ew}", result


def _table(title: str, standings: tuple[Standing, ...]) -> str:
    lines = (
        (each.label, *(rates(each.tally)[name] for name in HEADLINES), each.tally.reneges)
        for each in standings
    )
    return columns([(title, *HEADLINES, "Reneges"), *lines])
