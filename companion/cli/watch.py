"""`watch`: follows a recorded game as the app follows a live one."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli.options import Commands, share


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "watch",
        help="follow a recorded game",
        description="Follow a recorded game as the app follows a live one.",
    )
    parser.add_argument("video", type=Path, metavar="VIDEO", help="a film, or a hand that the app saved")
    parser.add_argument("--taps", type=Path, metavar="FILE", help="what the table tapped, such as each call")
    parser.add_argument("--landings", action="store_true", help="also list each card that was laid down")
    share(parser, "--rules", "--deck", "--port", "--json")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from companion.device.link import Link
    from companion.records.summary import describe, summarize
    from companion.table.laid_cards import LaidCards
    from companion.table.watching import watch_file

    laid = LaidCards()
    with Link(args.port or "none") as link:
        table = watch_file(args.video, args.taps, args.rules, args.deck, args.data_dir, link, warn, laid.note)
        if args.port and args.port.lower() != "none" and not link.settled(3) and link.status.remedy:
            warn(str(link.status))
    if args.json:
        landings = {"landings": laid.summarize()} if args.landings else {}
        print(json.dumps(summarize(table.game, table.questions) | landings))
    else:
        print(
            describe(table.game, table.questions), *([laid.describe()] if args.landings else []), sep="\n\n"
        )
    if laid.warning:
        warn(laid.warning)


def warn(message: str) -> None:
    print(f"euchre-companion: {message}", file=sys.stderr)
