"""What the table chose last time, kept as settings.json in the data folder."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import PRESETS, Rules
from companion.euchre.seats import Player, Seat
from companion.paths import make_private
from companion.records import codec
from companion.records.files import set_aside, write_whole
from companion.records.people import fold, tidy

_STEPS: tuple[dict[str, Any], ...] = ({}, {"welcomed": True}, {})
"""What each version adds to the settings of the one before."""
VERSION = len(_STEPS)
MOST_PRESETS = 100
_NAME = "settings.json"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Change them with `dataclasses.replace`. Only those that differ from these defaults are stored."""

    names: tuple[str, ...] = ("", "", "", "")
    """North, East, South, West."""
    ids: tuple[str, ...] = ("", "", "", "")
    """Of the same players."""
    rules: Rules = field(default_factory=Rules)
    """The rules of the last game."""
    empty: tuple[Seat, ...] = ()
    """The seats that were empty in the last game. No saved set of rules holds them."""
    teams: tuple[str, str] = ("Us", "Them")
    scorepad_target: int = 10
    """What the last scorepad was played to, by the `teams` above."""
    season: tuple[str, str] = ("", "")
    """The season's first and last days, as ISO dates."""
    presets: Mapping[str, Rules] = field(default_factory=dict)
    """The table's own sets of rules, by name."""
    preset: str | None = None
    """The one of them that a new game starts from."""
    camera: str | None = None
    """As `--camera` takes it. None finds one."""
    port: str | None = None
    """As `--port` takes it. None finds one."""
    decks: tuple[str, ...] = ()
    four_colour: bool = False
    light_theme: bool = False
    large_text: bool = False
    sounds: bool = False
    speech: bool = False
    """Say the score and trump aloud."""
    full_screen: bool = False
    live_picture: bool = False
    """Show the camera's picture during play."""
    face_seats: bool = True
    """Turn each seat's part of the screen toward its player."""
    recording: bool = False
    """Save the video and the taps of each game."""
    brightness: int | None = None
    """The lights' brightness, in percent. None leaves it to the board."""
    review: bool = True
    """Offer a review of the play."""
    welcomed: bool = False
    """The first run's guide was shown or skipped."""

    def __post_init__(self) -> None:
        # These refuse what a game would.
        ev.Start(replace(self.rules, empty=self.empty), self.names, self.ids, self.teams)
        Rules(target=self.scorepad_target)
        if self.brightness is not None and not 1 <= self.brightness <= 100:
            raise InputError(f"the brightness is from 1 to 100 percent, not {self.brightness}")
        if len(self.presets) > MOST_PRESETS:
            raise InputError(f"at most {MOST_PRESETS} sets of rules can be saved")
        for name in self.presets:
            if not Player(name).name:
                raise InputError("the rules need a name")

    @property
    def default_rules(self) -> Rules:
        called = (rules for name, rules in self.presets.items() if fold(name) == fold(self.preset or ""))
        return next(called, self.rules)

    def reseating(self, old: Player, new: Player) -> dict[str, Any]:
        """Gives the changes that keep the next game from bringing back a renamed or merged player."""
        seated = [
            new if (each.id == old.id if each.id else fold(each.name) == fold(old.name)) else each
            for each in map(Player, self.names, self.ids)
        ]
        return {"names": tuple(each.name for each in seated), "ids": tuple(each.id for each in seated)}

    def rules_called(self, name: str) -> Rules:
        """Finds a built-in preset, or else one of the table's own."""
        for each, rules in (every := [*PRESETS.items(), *self.presets.items()]):
            if fold(each) == fold(name):
                return rules
        raise InputError(f"{name!r} is not a rules preset ({', '.join(dict(every))})")

    def saving(self, name: str, rules: Rules) -> dict[str, Any]:
        """Gives the changes that save a preset, in place of any of that name, and make it the default."""
        presets = {**self.forgetting(name)["presets"], tidy(name): rules}
        return {"presets": presets, "preset": tidy(name), "rules": rules}

    def forgetting(self, name: str) -> dict[str, Any]:
        """Gives the changes that remove a preset."""
        presets = {each: rules for each, rules in self.presets.items() if fold(each) != fold(name)}
        return {"presets": presets, "preset": self.preset if self.preset in presets else None}

    @classmethod
    def load(cls, data_dir: Path | str) -> Settings:
        """Gives the defaults for missing or damaged settings. Raises InputError for a newer release's."""
        path = Path(data_dir) / _NAME
        try:
            return codec.from_data(_read(path), cls)
        except codec.UnreadableError as error:
            with suppress(OSError):
                kept = set_aside(path)
                logging.getLogger(__name__).warning(
                    "The settings cannot be read (%s). They are kept as %s.", error, kept
                )
        except OSError:
            pass
        return cls()

    @staticmethod
    def damaged(data_dir: Path) -> Path | None:
        """Gives where damaged settings were set aside, until new ones are stored."""
        if (data_dir / _NAME).exists():
            return None
        return max(data_dir.glob("settings-damaged-*.json"), key=os.path.getmtime, default=None)

    def save(self, data_dir: Path | str) -> None:
        """Raises InputError if they cannot be written, and the old ones then stand."""
        path = Path(data_dir) / _NAME
        self.load(data_dir)  # writes over neither a damaged file nor a newer one
        with suppress(OSError):
            make_private(path.parent)  # A camera's address may hold a password.
        write_whole(path, json.dumps({"version": VERSION, **codec.to_data(self)}, indent=2).encode() + b"\n")


def _read(path: Path) -> dict[str, Any]:
    data = codec.loads(path.read_bytes(), dict[str, Any])
    if (version := codec.from_data(data.get("version"), int)) > VERSION:
        raise InputError(f"{path}: a newer release wrote these settings; upgrade to open them")
    for step in _STEPS[version:]:
        data |= step
    return data
