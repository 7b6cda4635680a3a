"""The bare command: the table app."""

import argparse
import sys
import time
from dataclasses import replace
from typing import TYPE_CHECKING

from companion.cli.options import rules_of, share

if TYPE_CHECKING:
    from companion.live import LiveTable


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--camera",
        metavar="INDEX|FILE|URL|phone|none",
        help="what watches the table; by default the first camera",
    )
    parser.add_argument(
        "--scoreboard", action="store_true", help="show the score on the room's phones, and print the address"
    )
    share(parser, "--port", "--rules", "--deck", "--json")  # The last is for a command that follows.
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from companion.live import LiveTable
    from companion.phone.camera import is_phone
    from companion.records.settings import Settings
    from companion.room.codes import GUEST
    from companion.ui import app, sharing
    from companion.ui.upgrading import upgrade
    from companion.vision.reading.decks import load_deck
    from companion.vision.sources import camera
    from companion.vision.sources.film import Film

    stored = Settings.load(args.data_dir)
    settings = replace(
        stored,
        rules=rules_of(args) or stored.rules,
        preset=None if args.rules else stored.preset,
        camera=args.camera or stored.camera,
        port=args.port or stored.port,
        decks=tuple(args.deck) or stored.decks,
    )
    # A mistyped flag is refused here. What was remembered and has since gone shows in the app instead.
    if not is_phone(args.camera) and isinstance(camera.source_of(args.camera), camera.Playback):
        Film(args.camera)
    for name in args.deck:
        load_deck(args.data_dir, name)
    app.need_display()
    upgrade(args.data_dir)
    with LiveTable(
        args.data_dir,
        port=settings.port,
        camera=settings.camera or camera.AUTO,
        decks=settings.decks,
        recording=settings.recording,
    ) as live:
        if is_phone(settings.camera):
            _tell_address(live)
        if args.scoreboard:
            live.room.open()
            print(f"For the score, open {live.room.address(GUEST)}", file=sys.stderr, flush=True)
        sharing.use_dialogs()
        app.run(live, settings)


def _tell_address(live: "LiveTable") -> None:
    """Once it answers."""
    from companion.vision.sources.source import OPENING

    while not live.phone.port and live.state.camera is OPENING:
        time.sleep(0.01)
    found = live.phone.addresses()
    print(f"On the phone, open {found[0]}" if found else live.state.camera, file=sys.stderr, flush=True)
