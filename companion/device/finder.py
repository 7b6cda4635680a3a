"""Finds our board by listening alone, so that no other is ever written to."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from companion.device.firmware import protocol
from companion.device.listener import Listener, judge
from companion.device.ports import Lister, Opener
from companion.device.status import LinkState, LinkStatus


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    scan: float = 0.5
    """Between looks for a board."""
    listen: float = 3.0
    """Given to a port to announce itself, which allows for a board that is still starting."""
    shun: float = 15.0
    """For which another program's Pico is then left alone."""
    retry: float = 0.1
    """Before a line that was not acknowledged is sent again."""
    heartbeat: float = 1.0
    silence: float = 3.0
    """Without an acknowledgement, after which the board is lost."""
    fresh: float = 2.0
    """For which a moment is still worth its animation."""


class BoardFinder:
    def __init__(
        self, port: str | None, opener: Opener, lister: Lister, timing: Timing, wake: Callable[[], None]
    ) -> None:
        self._named = port
        self._opener, self._lister, self._timing, self._wake = opener, lister, timing, wake
        self._roaming = port is None
        self._ours: str | None = None
        self._listeners: dict[str, Listener] = {}
        self._leaving: list[Listener] = []
        self._troubles: dict[str, LinkStatus] = {}
        self._shunned: dict[str, float] = {}
        self._next_scan = -math.inf

    @property
    def status(self) -> LinkStatus:
        """Of the troubles at hand, the one likeliest to be our board's."""
        troubles = sorted(
            self._troubles.values(),
            key=lambda each: (each.state is LinkState.SEARCHING, each.state is LinkState.NO_FIRMWARE),
        )
        return troubles[0] if troubles else LinkStatus.of(LinkState.SEARCHING)

    def step(self, now: float) -> tuple[Listener, LinkStatus] | None:
        """The board, once it has announced itself."""
        for name, listener in list(self._listeners.items()):
            if listener.failure:
                self.dismiss(listener, listener.failure)
            elif hello := listener.take("hello"):
                if hello.version == protocol.VERSION:
                    self._settle_on(listener)
                    return listener, judge(name, hello)
                self._turn_from(listener, judge(name, hello), now)
            elif listener.opened_at is not None and now >= listener.opened_at + self._timing.listen:
                state = LinkState.SILENT if name == self._ours else LinkState.NO_FIRMWARE
                self._turn_from(listener, LinkStatus.of(state, name), now)
        if now >= self._next_scan:
            self._next_scan = now + self._timing.scan
            self._scan(now)
        return None

    def rest(self, now: float) -> float:
        """The seconds until the next step is due."""
        return self._next_scan - now

    def dismiss(self, listener: Listener, why: LinkStatus | None = None) -> None:
        listener.stop()
        self._leaving.append(self._listeners.pop(listener.name))
        if why:
            self._troubles[listener.name] = why

    def close(self) -> list[Listener]:
        """Stop every listener, and give those that may still be letting go of their ports."""
        for listener in list(self._listeners.values()):
            self.dismiss(listener)
        return self._leaving

    def _settle_on(self, ours: Listener) -> None:
        for other in [each for each in self._listeners.values() if each is not ours]:
            self.dismiss(other)
        self._ours = ours.name
        self._troubles.clear()
        # A Pico that was named may come back under another name.
        self._roaming = self._roaming or ours.name in self._picos()

    def _turn_from(self, listener: Listener, why: LinkStatus, now: float) -> None:
        self.dismiss(listener, why)
        if listener.name not in (self._named, self._ours):
            self._shunned[listener.name] = now + self._timing.shun

    def _scan(self, now: float) -> None:
        names = self._picos() if self._roaming else []
        if self._ours not in [*names, self._named]:
            self._ours = None  # Another board may take its name.
        if self._named:
            names = [self._named] if self._named in names else [self._named, *names]
        self._troubles = {name: why for name, why in self._troubles.items() if name in names}
        self._shunned = {name: end for name, end in self._shunned.items() if name in names and end > now}
        self._leaving = [listener for listener in self._leaving if listener.alive]
        taken = {*self._listeners, *self._shunned, *(listener.name for listener in self._leaving)}
        for name in set(names) - taken:
            self._listeners[name] = Listener(name, self._opener, self._wake)

    def _picos(self) -> list[str]:
        try:
            return list(self._lister())
        except Exception:  # Listing can fail while a device is being pulled out.
            return []
