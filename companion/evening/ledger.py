"""An evening in the store. The tablet's games stay ordinary games, so a fix anywhere reaches the evening."""

import sys

from companion.errors import InputError
from companion.evening.evening import Evening
from companion.records.evening_log import standing
from companion.records.store import Store


class Ledger:
    """It waits for the disk, and raises InputError."""

    def __init__(self, store: Store, number: int | None = None) -> None:
        self._store = store
        self.number = number
        """None until a new evening is first written."""

    def read(self) -> Evening:
        """With its games as they stand now, and its players as they are known now."""
        entries = self._store.evening_log(self.number or 0)
        numbers = {scored.game for _, scored in standing(entries) if scored.game}
        evening = Evening.of(entries, {number: self._store.game(number) for number in numbers})
        if not evening.rounds:
            raise InputError(
                f"evening {self.number} is damaged and cannot be read; its games are still stored"
            )
        return evening

    def write(self, evening: Evening) -> None:
        """Adds the entries that the store lacks. Whatever else has reached the store stays."""
        self.number = self._store.add_to_evening(self.number, evening.entries)


def plans(store: Store, limit: int = sys.maxsize) -> dict[int, Evening | None]:
    """The stored evenings without their games, by number, newest first. None for one that is damaged."""
    found = {each.id: Evening.of(store.evening_log(each.id)) for each in store.evenings(limit)}
    return {number: evening if evening.rounds else None for number, evening in found.items()}
