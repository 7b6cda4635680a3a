"""The table's time."""

import math
import threading
from collections.abc import Callable


class Clock:
    """Wall time that never goes back, even on a computer that starts with a wrong date."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._lock = threading.Lock()
        self._ahead = 0.0
        self._latest = -math.inf

    def __call__(self) -> float:
        with self._lock:
            now = self._wall() + self._ahead
            self._ahead += max(0, self._latest - now)
            self._latest = max(self._latest, now)
            return self._latest

    def not_before(self, at: float) -> None:
        with self._lock:
            self._latest = max(self._latest, at)
