"""`demo`: the app on a simulated table, read by the real recognizer, with the mock lights."""

import argparse
import json
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.options import Commands, rules_of, share
from companion.cli.watch import warn
from companion.errors import InputError

if TYPE_CHECKING:
    from companion.simulation.conditions import Conditions
    from companion.simulation.script import Script
    from companion.table.table import Table


def add(commands: Commands) -> None:
    parser = commands.add_parser("demo", help="play a simulated game", description=__doc__)
    parser.add_argument("--headless", action="store_true", help="play to the end with no window")
    parser.add_argument("--seed", type=int, metavar="N", help="deal another game")
    parser.add_argument(
        "--unruly", action="store_true", help="with bad manners, held cards and a cheap camera"
    )
    parser.add_argument("--players", type=int, choices=(2, 3, 4), help="how many play; four unless this says")
    share(parser, "--rules", "--port", "--json")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from companion.euchre.rules import Rules
    from companion.euchre.seating import USUALLY_EMPTY
    from companion.records.summary import describe, summarize
    from companion.simulation.conditions import PERFECT
    from companion.simulation.demo import SEED, UNRULY_TABLE, demo_script

    rules = rules_of(args) or Rules()
    empty = USUALLY_EMPTY[args.players] if args.players else rules.empty
    rules = replace(rules, empty=empty, scorepad=False)
    script = demo_script(rules, SEED if args.seed is None else args.seed, unruly=args.unruly)
    conditions = UNRULY_TABLE if args.unruly else PERFECT
    if args.headless:
        table = _play(script, conditions, args.port or "mock")
        print(
            json.dumps(summarize(table.game, table.questions))
            if args.json
            else describe(table.game, table.questions)
        )
    elif args.json:
        raise InputError("demo --json needs --headless")
    else:
        _show(script, conditions, args.port or "mock")


def _play(script: "Script", conditions: "Conditions", port: str) -> "Table":
    from companion.device.link import Link
    from companion.simulation.render import FPS, Renderer
    from companion.table.watching import follow_film
    from companion.vision.reading.recognizer import Recognizer

    with Link(port) as link:
        frames = partial(Renderer(script, conditions).frames, FPS)
        table = follow_film(frames, script.length, script.taps, Recognizer(), link, warn)
        link.settled(3)
    return table


def _show(script: "Script", conditions: "Conditions", port: str) -> None:
    from companion.live import LiveTable
    from companion.records.settings import Settings
    from companion.simulation.demo import Performance
    from companion.ui import app

    app.need_display()
    with (
        tempfile.TemporaryDirectory(prefix="euchre-demo-", ignore_cleanup_errors=True) as folder,
        LiveTable(Path(folder), port=port, camera=None) as live,
    ):
        live.use_camera(
            Performance(
                script,
                lambda: view.game if (view := live.state.view) else None,
                live.tap,
                conditions=conditions,
            )
        )
        live.new_game(script.truth.start, script.truth.hands[0].dealer)
        app.run(live, Settings(rules=script.truth.rules, live_picture=True), at_table=True)
