"""What a screen reads of a live table. None of it ever changes, so any thread may hold it."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.device import status as lights
from companion.table.table import View
from companion.tracking.rehearsal import Progress
from companion.vision.arrays import MatLike
from companion.vision.sighting import Advice, Sighting
from companion.vision.sources import source as camera


class Refusal(NamedTuple):
    message: str
    number: int
    """Refusals are numbered, so that a screen can show the same message a second time."""


@dataclass(frozen=True)
class LiveState:
    view: View | None
    """None when no game is open. It stays the same object until something in it changes."""
    game_id: int | None
    """Its number in the store. None too while nothing of it could be stored."""
    camera: camera.Status
    lights: lights.LinkStatus
    refusal: Refusal | None
    """Why the latest tap was refused. None if it was taken."""
    fault: str | None
    """What went wrong in the background in the last minute, in words for people."""
    recording: bool

    @property
    def watching(self) -> bool:
        return self.camera.state is camera.CameraState.WATCHING


@dataclass(frozen=True, eq=False)
class Preview:
    image: MatLike
    """BGR, and small. During a game it is a haze, but for the cards that lie in the play."""
    sightings: tuple[Sighting, ...]
    """In `image`'s pixels."""
    advice: tuple[Advice, ...]
    """What is wrong with the set-up, the most pressing first."""
    rehearsal: Progress | None = None
