"""What the table chose last time, kept as settings.json in the data folder."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.euchre.seats import Seat
from companion.records import codec
from companion.records.files import set_aside, write_whole

VERSION = 1
_NAME = "settings.json"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Change them with `dataclasses.replace`. Only those that differ from these defaults are stored."""

    names: tuple[str, ...] = ("", "", "", "")
    """North, East, South, West."""
    rules: Rules = field(default_factory=Rules)
    camera: str | None = None
    """As `--camera` takes it. None finds one."""
    camera_side: Seat = Seat.SOUTH
    port: str | None = None
    """As `--port` takes it. None finds one."""
    decks: tuple[str, ...] = ()
    four_colour: bool = False
    sounds: bool = False
    full_screen: bool = False
    live_picture: bool = False
    """Show the camera's picture during play."""
    face_seats: bool = True
    """Turn each seat's part of the screen towards its player."""
    recording: bool = False
    """Save the video and the taps of each game."""

    def __post_init__(self) -> None:
        ev.Start(self.rules, self.names)  # refuses what a game would

    @classmethod
    def load(cls, data_dir: Path | str) -> Settings:
        """The defaults if there are none or they are damaged. Raises InputError for a newer release's."""
        path = Path(data_dir) / _NAME
        try:
            return codec.from_data(_read(path), cls)
        except codec.UnreadableError:
            with suppress(OSError):
                set_aside(path)
        except OSError:
            pass
        return cls()

    def save(self, data_dir: Path | str) -> None:
        """Raises InputError if they cannot be written, and the old ones then stand."""
        path = Path(data_dir) / _NAME
        self.load(data_dir)  # writes over neither a damaged file nor a newer one
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps({"version": VERSION, **codec.to_data(self)}, indent=2).encode() + b"\n")


def _read(path: Path) -> dict[str, Any]:
    data = codec.loads(path.read_bytes(), dict[str, Any])
    if codec.from_data(data.get("version"), int) > VERSION:
        raise InputError(f"{path}: a newer release wrote these settings; upgrade to open them")
    return data
