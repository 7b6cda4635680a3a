"""Keeps the board showing the latest state, whatever befalls the cable."""

import math
import random
import threading
import time
from dataclasses import replace
from typing import Self

from companion.device import wire
from companion.device.finder import BoardFinder, Timing
from companion.device.firmware import protocol
from companion.device.lights import Lights, Moment
from companion.device.listener import Listener, judge
from companion.device.mock import Mock
from companion.device.ports import PATIENCE, Lister, Opener, list_picos, open_port
from companion.device.status import LinkState, LinkStatus


class Link:
    """Runs from when it is made until `close`. Any thread may call it."""

    def __init__(
        self,
        port: str | None = None,
        *,
        opener: Opener = open_port,
        lister: Lister = list_picos,
        timing: Timing | None = None,
    ) -> None:
        """`port` is a pyserial port or URL, "mock", "none", or None to find the board."""
        word = port and port.lower()
        self.mock = Mock() if word == "mock" else None
        if self.mock:
            port, opener, lister = None, self.mock.open, self.mock.ports
        self._closed = word == "none"
        self.status = LinkStatus.of(LinkState.OFF if self._closed else LinkState.SEARCHING)
        self._timing = timing or Timing()
        self._wake = threading.Event()
        self._finder = BoardFinder(port or None, opener, lister, self._timing, self._wake.set)
        self._board: Listener | None = None
        self._verdict = self.status
        self._sent_id: int | None = None
        self._sent_at = self._heard_at = -math.inf
        self._answered = False

        self._changed = threading.Condition()  # guards what follows
        self._lights: Lights | None = None
        self._brightness: int | None = None
        self._id = random.randrange(wire.NUMBERS)  # so that an answer left from an earlier run is not ours
        self._acknowledged = False
        self._fresh_until = -math.inf

        self._thread = threading.Thread(target=self._run, name="lights", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def show(self, lights: Lights) -> None:
        """Never waits. The first state shown is where the game stands, so its moment is not played."""
        with self._changed:
            before, self._lights = self._lights, lights
            if lights == before:
                return
            if before and lights.moment != before.moment:
                fresh = _is_news(lights.moment, before.moment)
                self._fresh_until = time.monotonic() + self._timing.fresh if fresh else -math.inf
            self._renumber()

    def dim(self, percent: int | None) -> None:
        """For all that is shown from now on. None leaves the brightness to the board's own setting."""
        with self._changed:
            if percent != self._brightness:
                self._brightness = percent
                self._renumber()

    def settled(self, timeout: float | None = None) -> bool:
        """Wait until the board has acknowledged the last state shown or, if there is none, is found."""
        with self._changed:
            self._changed.wait_for(lambda: self._is_settled() or self._closed, timeout)
            return self._is_settled()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._wake.set()
        self._thread.join(2 * PATIENCE)

    def _renumber(self) -> None:
        self._id = (self._id + 1) % wire.NUMBERS
        self._acknowledged = False
        self._wake.set()

    def _is_settled(self) -> bool:
        return self._acknowledged or (self._lights is None and self._board is not None)

    def _run(self) -> None:
        while not self._closed:
            now = time.monotonic()
            self._wake.wait(self._talk(self._board, now) if self._board else self._search(now))
            self._wake.clear()
        self.status = LinkStatus.of(LinkState.OFF)
        for listener in self._finder.close():
            listener.join(2 * PATIENCE)

    def _search(self, now: float) -> float:
        """Like `_talk`, gives the seconds until there is more to do."""
        if not (found := self._finder.step(now)):
            self.status = self._finder.status
            return self._finder.rest(now)
        with self._changed:
            self._board, verdict = found
            self._announced(verdict)
            self._changed.notify_all()
        self._sent_id, self._heard_at = None, now
        return 0

    def _talk(self, board: Listener, now: float) -> float:
        while board.messages:
            self._hear(board.name, board.messages.popleft(), now)
        if board.failure or now - self._heard_at > self._timing.silence:
            self._finder.dismiss(board, board.failure or LinkStatus.of(LinkState.SILENT, board.name))
            self._board, self.status = None, self._finder.status
            self._forget()
            return 0
        with self._changed:
            lights, number, past = self._lights, self._id, now > self._fresh_until
            if lights and self._brightness:
                lights = replace(lights, brightness=self._brightness)
        if lights is None:  # Made-up zeros would wipe the score of a game that is about to be resumed.
            return self._timing.heartbeat
        if number != self._sent_id or now >= self._next_send():
            self._sent_id, self._sent_at, self._answered = number, now, False
            board.write(wire.show_line(lights, number, past))
        return self._next_send() - now

    def _next_send(self) -> float:
        return self._sent_at + (self._timing.heartbeat if self._answered else self._timing.retry)

    def _hear(self, name: str, message: protocol.Message, now: float) -> None:
        held = message.fields.get("id")
        if message.verb == "hello":
            self._announced(judge(name, message))
            if self._lights is None:  # Once we ask, only an answer shows that it hears us.
                self._heard_at = now
            if held is None:  # It has been reset.
                self._forget()
        elif message.verb == "ok":
            self.status, self._heard_at = self._verdict, now
            with self._changed:
                if held == str(self._id):
                    self._answered = self._acknowledged = True
                    self._fresh_until = -math.inf
                    self._changed.notify_all()

    def _announced(self, verdict: LinkStatus) -> None:
        """A board that stopped answering is not well again until it answers."""
        self._verdict = verdict
        if self.status.state is not LinkState.SILENT or self._lights is None:
            self.status = verdict

    def _forget(self) -> None:
        """The board may hold nothing now, and may already have played the moment that it was sent."""
        with self._changed:
            self._answered = self._acknowledged = False
            if self._sent_id == self._id:
                self._fresh_until = -math.inf


def _is_news(moment: Moment | None, before: Moment | None) -> bool:
    return moment is not None and (before is None or moment.number >= before.number)
