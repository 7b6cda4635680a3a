"""A short visit to a port, for the commands: who is there, and asking our firmware to stand down."""

import threading
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from companion.device import wire
from companion.device.firmware import protocol
from companion.device.listener import Listener, judge
from companion.device.ports import Opener, open_port
from companion.device.status import LinkState, LinkStatus

LISTEN = 1.6
"""Seconds: three of the firmware's hellos."""

_OPENING = 10.0


class Visit:
    def __init__(self, name: str, opener: Opener = open_port) -> None:
        self._news = threading.Event()
        self._listener = Listener(name, opener, self._news.set)
        self._news.wait(_OPENING)

    def listen(self, seconds: float = LISTEN) -> LinkStatus:
        """Writes nothing."""
        name = self._listener.name
        if hello := self._await("hello", seconds):
            return judge(name, hello)
        return self._listener.failure or LinkStatus.of(LinkState.NO_FIRMWARE, name)

    def stand_down(self) -> None:
        """Ask for the REPL. A lost answer is no matter, since the line is only a comment there."""
        for _ in range(5):
            self._listener.write(wire.UPDATE)
            if self._await("bye", 0.3):
                return

    def close(self) -> None:
        self._listener.stop()
        self._listener.join(2)

    def _await(self, verb: str, seconds: float) -> protocol.Message | None:
        end = time.monotonic() + seconds
        while True:
            self._news.clear()
            if message := self._listener.take(verb):
                return message
            if self._listener.failure or time.monotonic() >= end:
                return None
            self._news.wait(end - time.monotonic())


def survey(names: Iterable[str], opener: Opener = open_port) -> list[LinkStatus]:
    """Listen to these ports, all at once."""

    def status(name: str) -> LinkStatus:
        with closing(Visit(name, opener)) as visit:
            return visit.listen()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(status, names))
