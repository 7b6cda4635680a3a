"""The options that several commands share. Each may stand before or after the command's name."""

import argparse
from pathlib import Path
from typing import Any, TypeAlias

from companion.euchre.rules import Rules
from companion.paths import data_folder
from companion.records.presets import chosen_rules

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

DEFAULTS: dict[str, Any] = {
    "json": False,
    "data_dir": data_folder(),
    "deck": [],
    "port": None,
    "rules": None,
}

_OPTIONS: dict[str, dict[str, Any]] = {
    "--json": {"action": "store_true", "help": "print JSON, for scripts"},
    "--data-dir": {"type": Path, "metavar": "DIR", "help": "where games, settings and taught decks are kept"},
    "--deck": {"action": "append", "metavar": "NAME", "help": "a taught deck to read; may be repeated"},
    "--port": {"metavar": "PORT", "help": "the lights: a serial port or pyserial URL, 'mock' or 'none'"},
    "--rules": {"metavar": "PRESET", "help": "house rules: boxed, stick, club, or a preset saved in the app"},
}


def share(parser: argparse.ArgumentParser, *names: str) -> None:
    """Give a command the named shared options, and `--data-dir`, which all take."""
    for name in (*names, "--data-dir"):
        parser.add_argument(name, default=argparse.SUPPRESS, **_OPTIONS[name])


def rules_of(args: argparse.Namespace) -> Rules | None:
    return None if args.rules is None else chosen_rules(args.rules, args.data_dir)
