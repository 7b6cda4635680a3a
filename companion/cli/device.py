"""`device list`, `device test` and `device flash`: setting up the lights."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict

from companion.cli.options import Commands, share
from companion.device import ports
from companion.device.finder import Timing
from companion.device.firmware import settings
from companion.device.link import Link
from companion.device.mock import Mock
from companion.device.status import LinkState, LinkStatus
from companion.device.survey import survey
from companion.device.walk import walk
from companion.errors import InputError

_SETTINGS = {
    "brightness": "in percent",
    "milliamps": "the most that the board and its lights may draw",
    "ring_size": "pixels in each wheel",
    "ring_direction": "the way that the rings' pixels are numbered, seen from above",
    "ns_first": "the pixel under North-South's 1, counted from 0",
    "ew_first": "the pixel under East-West's 1, counted from 0",
    "die_wiring": "the order of the matrix's pixels",
    "die_rotation": "degrees to turn the die's picture clockwise",
    "ns_pin": "the GP number of North-South's wheel",
    "ew_pin": "the GP number of East-West's wheel",
    "die_pin": "the GP number of the die",
    "wheels": "how many there are; a third is chained after East-West's",
    "third_first": "the pixel under the third wheel's 1, counted from 0",
}


def add(commands: Commands) -> None:
    device = commands.add_parser("device", help="find, test or install the lights")
    share(device, "--port", "--json")
    actions = device.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, run: Callable[[argparse.Namespace], None], does: str) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        share(parser, "--port", "--json")
        parser.set_defaults(run=run)
        return parser

    action("list", _list, "find boards, without writing to any")
    test = action("test", _test, "walk through every light, saying what you should see")
    test.add_argument("--seconds", type=_seconds, help="hold each step this long")
    flash = action("flash", _flash, "install the firmware, or change its settings")
    flash.add_argument("--replace", action="store_true", help="set aside another program on the board")
    flash.add_argument("--defaults", action="store_true", help="forget the settings on the board")
    group = flash.add_argument_group("settings", "Each stays on the board until it is given again.")
    for name, (default, allowed) in settings.CHOICES.items():
        group.add_argument(
            _flag(name),
            type=_setting(name),
            metavar="N" if isinstance(default, int) else "WAY",
            help=f"{_SETTINGS[name]}: {_spell(allowed)} (at first {default})",
        )


def _list(args: argparse.Namespace) -> None:
    named = (args.port or "").lower()
    if named == "mock":
        found = survey(["mock"], Mock().open)
    else:
        found = survey([] if named == "none" else [args.port] if named else ports.list_picos())
    if args.json:
        print(json.dumps({"boards": [asdict(status) for status in found]}))
        return
    for status in found or [LinkStatus.of(LinkState.SEARCHING)]:
        print(f"{status} on {status.port}" if status.state is LinkState.CONNECTED else status)
        if status.lacks:
            print(status.lacks)


def _test(args: argparse.Namespace) -> None:
    with Link(args.port) as link:
        _settle(link)
        if note := link.status.lacks if link.status.state is LinkState.CONNECTED else link.status:
            print(note, file=sys.stderr)
        steps = walk(link.status)
        for number, step in enumerate(steps, 1):
            link.show(step.lights)
            _settle(link)
            print(
                f"{number:2}/{len(steps)}  {step.caption}", file=sys.stderr if args.json else None, flush=True
            )
            time.sleep(step.seconds if args.seconds is None else args.seconds)
        if args.json:
            print(json.dumps({**asdict(link.status), "steps": len(steps)}))
        else:
            print("The board acknowledged every step.")


def _settle(link: Link) -> None:
    """Wait for the board, but not for one that is plainly out of reach."""
    end = time.monotonic() + Timing.listen + 2 * Timing.scan
    while not link.settled(0.1):
        if link.status.state in (LinkState.OFF, LinkState.BAD_PORT) or time.monotonic() > end:
            raise InputError(str(link.status))


def _flash(args: argparse.Namespace) -> None:
    from companion.device.flash import choose, flash  # mpremote is of no use to any other command

    if (args.port or "").lower() in ("mock", "none"):
        raise InputError(f"--port {args.port} is not a board: there is nothing to flash")
    port = args.port or choose()
    changes = {name: value for name in settings.CHOICES if (value := getattr(args, name)) is not None}
    wiring = flash(
        port,
        changes,
        replace=args.replace,
        defaults=args.defaults,
        report=lambda line: print(line, file=sys.stderr),
    )
    if args.json:
        print(json.dumps({"port": port, "settings": json.loads(settings.dumps(wiring))}))
        return
    print(f"The firmware is running on {port}, with:")
    for name in settings.CHOICES:
        print(f"  {_flag(name)} {wiring.word(name)}")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _spell(allowed: range | tuple[object, ...]) -> str:
    if isinstance(allowed, range):
        return f"{allowed[0]} to {allowed[-1]}"
    return "0 to 22, 26 to 28" if allowed is settings.PINS else ", ".join(map(str, allowed))


def _setting(name: str) -> Callable[[str], object]:
    def parse(text: str) -> object:
        allowed = settings.CHOICES[name][1]
        for value in allowed:
            if str(value) == text.strip().lower():
                return value
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {_spell(allowed)}")

    return parse


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) <= 3600:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 3600")
