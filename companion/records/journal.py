"""Where a table writes its game down."""

from collections.abc import Sequence

from companion.euchre.events import Entry
from companion.euchre.seats import Seat
from companion.tracking.landing import Landing

Slot = tuple[int, int, Seat]
"""One card's place in a game: hand, trick and seat."""


class Journal:
    """One game's record. This one lives in memory; the store's outlives a flat battery."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.landings: dict[int, Landing] = {}
        self.pictures: dict[Slot, bytes] = {}
        """The proof of reneges, as JPEG."""
        self.trouble: str | None = None
        """Why the latest writes are not safe yet, with the remedy."""

    def write(
        self,
        entries: Sequence[Entry] = (),
        landings: Sequence[Landing] = (),
        pictures: Sequence[tuple[Slot, bytes]] = (),
    ) -> None:
        """Keep all of these or none. It never raises: play goes on, and `trouble` says what is wrong."""
        self.entries += entries
        self.landings.update((landing.id, landing) for landing in landings)
        self.pictures.update(pictures)
