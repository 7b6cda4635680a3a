"""One port, opened and read on a thread of its own, since either may wait."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion.device.firmware import protocol
from companion.device.ports import Opener, Port, diagnose
from companion.device.status import LinkState, LinkStatus

_MOST_UNREAD = 64  # messages; a flood pushes out the oldest
_CHUNK = 4096


class Listener:
    def __init__(self, name: str, opener: Opener, wake: Callable[[], None]) -> None:
        self.name = name
        self.messages: deque[protocol.Message] = deque(maxlen=_MOST_UNREAD)
        self.opened_at: float | None = None
        self.failure: LinkStatus | None = None
        """Why the port would not open, or that it has gone."""
        self._wake = wake
        self._port: Port | None = None
        self._writing = threading.Lock()
        self._stopped = False
        self._thread = threading.Thread(target=self._run, args=[opener], name=f"lights {name}", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def take(self, verb: str) -> protocol.Message | None:
        """The next message of this kind, if one has come. Those before it are dropped."""
        while self.messages:
            if (message := self.messages.popleft()).verb == verb:
                return message
        return None

    def write(self, line: bytes) -> None:
        with self._writing:
            try:
                if self._port:
                    self._port.write(line)
            except Exception:
                self._fail(LinkStatus.of(LinkState.SEARCHING))

    def stop(self) -> None:
        self._stopped = True
        with self._writing, suppress(Exception):  # Only some ports can cut a read short.
            self._port.cancel_read()  # type: ignore[union-attr]

    def join(self, timeout: float) -> None:
        self._thread.join(timeout)

    def _run(self, opener: Opener) -> None:
        # A port fails in many ways (termios.error is no OSError, nor is Java's), and each means the same.
        try:
            port = self._port = opener(self.name)
        except Exception as error:
            self._fail(diagnose(self.name, error))
            return
        self.opened_at = time.monotonic()
        self._wake()
        try:
            self._read(port)
        except Exception:
            self._fail(LinkStatus.of(LinkState.SEARCHING))
        with self._writing:
            self._port = None
        with suppress(Exception):
            port.close()

    def _read(self, port: Port) -> None:
        reader = protocol.Reader()
        while not self._stopped:
            data = port.read(min(port.in_waiting, _CHUNK) or 1)
            if found := [message for message in reader.feed(data) if message]:
                self.messages.extend(found)
                self._wake()

    def _fail(self, status: LinkStatus) -> None:
        self.failure = status
        self._wake()


def judge(name: str, hello: protocol.Message) -> LinkStatus:
    """What a board's announcement says of it."""
    firmware, settings = hello.fields.get("firmware", ""), hello.fields.get("settings")
    if hello.version > protocol.VERSION or settings == "newer":
        return LinkStatus.of(LinkState.NEW_FIRMWARE, name)
    if hello.version < protocol.VERSION or not firmware.isdigit() or int(firmware) < 1:
        return LinkStatus.of(LinkState.OLD_FIRMWARE, name)
    status = LinkStatus.of(LinkState.BAD_SETTINGS if settings else LinkState.CONNECTED, name)
    return replace(status, firmware=int(firmware), wheels=3 if hello.fields.get("wheels") == "3" else 2)
