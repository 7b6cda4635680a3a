"""A limit on how often something may be asked for."""

import math
import time
from collections import Counter
from collections.abc import Hashable


class RateLimit:
    """Allows each asker so many in each span of so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._began = -math.inf
        self._counts: Counter[Hashable] = Counter()

    def allows(self, asker: Hashable = None) -> bool:
        if (now := time.monotonic()) - self._began >= self._seconds:
            self._began, self._counts = now, Counter()
        self._counts[asker] += 1
        return self._counts[asker] <= self._most
