"""Joins the taps, the tracker, the journal and the lights. The app, `watch` and `demo` all run this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.journal import Journal, Slot
from companion.sighting import Look, Sighting

Snapshot = Callable[[Sequence[Sighting]], bytes]
"""Gives a JPEG of the card with these corners, from the frame just looked at."""


@dataclass(frozen=True)
class View:
    """All that a screen shows. It never changes, so any thread may read it."""

    game: Game
    pictures: Mapping[Slot, bytes]
    """The proof of reneges. A card that was entered by hand, or played before a restart, has none."""
    trouble: str | None
    """Why the game is not safely stored, with the remedy."""
    showing: Seat | None = None
    """Whose hand the camera is waiting to be shown."""
    shown_so_far: int = 0


class Table:
    """One game. It has no threads and no clock: one caller tells it what happened, and when."""

    def __init__(self, journal: Journal | None = None, *, unattended: bool = False) -> None:
        """With `unattended`, each question gets its likeliest answer and each accusation is upheld."""
        self._journal = journal or Journal()
        self.game = Game.of(self._journal.entries)
        self.questions = 0

    @property
    def view(self) -> View:
        return View(self.game, dict(self._journal.pictures), self._journal.trouble)

    @property
    def holding_up(self) -> bool:
        """Cards are being held up to the camera, so the eye should read whole frames, still or not."""
        return False

    def tap(self, event: ev.Event, at: float, hand: int | None = None) -> None:
        """What a person says, of the hand they most likely mean unless one is named. May raise InputError."""
        self.game = self.game.then(event, hand, at=at)
        self._journal.write(self.game.entries[-1:])

    def see(self, at: float, looks: Sequence[Look] = (), snapshot: Snapshot | None = None) -> None:
        """What the eye made of a frame. Call it for every frame: a table left clear says something too."""

    def lose_sight(self, at: float) -> None:
        """The camera is off or lost. The next `see` brings it back."""
