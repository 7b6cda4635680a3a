"""`watch`: follows a recorded game as the app follows a live one."""

import argparse
import json
import sys
from pathlib import Path

from companion.cli.options import Commands, share


def add(commands: Commands) -> None:
    parser = commands.add_parser("watch", help="follow a recorded game", description=__doc__)
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--taps", type=Path, metavar="FILE", help="what the table tapped, such as each call")
    share(parser, "--rules", "--deck", "--port", "--json")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from dataclasses import replace

    import cv2
    from tqdm import tqdm

    from companion.device.link import Link
    from companion.euchre import events as ev
    from companion.euchre.rules import preset
    from companion.records.files import within
    from companion.records.summary import describe, summarize
    from companion.records.taps import Taps, read_taps
    from companion.replay import replay
    from companion.scoreboard import lights_of
    from companion.table import Table
    from companion.vision.decks import load_deck
    from companion.vision.eye import Eye
    from companion.vision.film import Film
    from companion.vision.recognizer import Recognizer

    cv2.setNumThreads(1)  # The pictures are small: more threads would only wait for one another.
    written = read_taps(args.taps) if args.taps else Taps()
    table, taps = Table(unattended=True), list(written.taps)
    if args.rules:
        rules = preset(args.rules)
        table.tap(ev.Start(rules), 0)
        taps = [
            replace(tap, event=replace(tap.event, rules=rules)) if isinstance(tap.event, ev.Start) else tap
            for tap in taps
        ]
    film = Film(args.video)
    eye = Eye(Recognizer([load_deck(args.data_dir, name) for name in args.deck or written.decks]))
    with Link(args.port or "none") as link, within(args.taps or args.video):
        lit = None
        frames = tqdm(film.frames(), total=film.count or None, unit=" frames", leave=False, disable=None)
        for _ in replay(frames, taps, table, eye):
            if table.game is not lit:
                link.show(lights_of(lit := table.game))
        if args.port not in (None, "none") and not link.settled(3):
            print(f"euchre-companion: {link.status.message} {link.status.remedy}", file=sys.stderr)
    print(json.dumps(summarize(table.game, table.questions)) if args.json else describe(table.game))
