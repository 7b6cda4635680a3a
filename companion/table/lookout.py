"""Pixels to landings: the eye and the tabletop together, which need nothing of the game but its pack."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.tracking.landing import Landing
from companion.tracking.sight import Sight
from companion.tracking.tabletop import Tabletop
from companion.vision.arrays import MatLike
from companion.vision.following.eye import Eye
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Sighting

LOWERING = 3.0
"""A hand that was held up may stay in view for these seconds after it is read."""


class Briefing(NamedTuple):
    """What a table tells its lookout."""

    reads: Mapping[Card, Card]
    """The card of the pack that each face stands for."""
    last_landing: int = 0
    showing: bool = False
    """A hand is to be held up to the camera."""


class News(NamedTuple):
    """What a lookout tells its table of one frame."""

    landings: tuple[Landing, ...] = ()
    """Those that are new or changed."""
    sight: Sight | None = None
    pictures: tuple[tuple[int, bytes], ...] = ()
    """By landing, a JPEG of each card that has just been seen better than before."""
    held_up: tuple[Sighting, ...] | None = None


class Lookout:
    def __init__(self, recognizer: Recognizer) -> None:
        self.eye = Eye(recognizer)
        self.tabletop = Tabletop()
        self._shown: dict[int, float] = {}
        """For each card on the table, how many of its indices its picture shows."""
        self._held_up = -math.inf

    def forget(self) -> None:
        """The camera was off, or the game is another. What still lies there lands anew."""
        self.eye.forget()
        self.tabletop = Tabletop(self.tabletop.last_id)

    def see(self, frame: MatLike, at: float, briefing: Briefing) -> News:
        if not (look := self.eye.look(frame, at, held_up=briefing.showing)):
            return News()
        self._held_up = at if briefing.showing else self._held_up
        self.tabletop.last_id = max(self.tabletop.last_id, briefing.last_landing)
        landings = self.tabletop.see(look, briefing.reads, held_up=at < self._held_up + LOWERING)
        pictures = []
        for number, face in self.tabletop.on_table.items():
            # A card is often half under a hand when it is first read, so a better look takes it again.
            if (shown := sum(index.confidence for index in face.indices)) > self._shown.get(number, 0) + 0.3:
                pictures.append((number, self.eye.snapshot(face.outline)))
                self._shown[number] = shown
        for landing in landings:
            if landing.left is not None:
                self._shown.pop(landing.id, None)
        return News(tuple(landings), self.tabletop.sight, tuple(pictures), look.held_up)
