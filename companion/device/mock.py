"""The real firmware behind a pyserial port, with interference to order.

It has no thread: the firmware is brought up to the present whenever somebody reads, writes or looks.
"""

import errno
import random
import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from serial.serialutil import PortNotOpenError, SerialBase, SerialException

from companion.device import wire
from companion.device.firmware import board, picture, settings, strips
from companion.device.lights import Cheer, Lights
from companion.device.ports import PATIENCE

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

RGB: TypeAlias = tuple[int, int, int]

_MOST_UNREAD = 4096  # bytes, as an operating system keeps for a port


class Pixels(NamedTuple):
    """At full brightness, for a screen. An unlit pixel is (0, 0, 0)."""

    ns: tuple[RGB, ...]
    """Clockwise, from the pixel for one point."""
    ew: tuple[RGB, ...]
    die: tuple[tuple[RGB, ...], ...]
    """Eight rows of eight, upright as seen from South."""
    third: tuple[RGB, ...] = ()
    """Empty on a board with two wheels."""


@dataclass(frozen=True)
class Interference:
    """What befalls each burst of bytes, in either direction."""

    dropped: float = 0.0
    """The chance that it loses some bytes, or all."""
    damaged: float = 0.0
    """The chance that a few of its bytes change."""
    delay: float = 0.0
    """The longest that part of it is held up, in seconds. Order is kept."""


class Mock:
    """Any thread may call it."""

    def __init__(self, seed: int = 0, speed: float = 1.0, **wiring: object) -> None:
        """`speed` runs the board's clock fast, and `wiring` takes the firmware's settings."""
        self.interference = Interference()
        self.name: str | None = "mock"
        """Of its port, or None while it is unplugged."""
        self.spoiled = 0
        """How many bursts the interference has changed."""
        self._stored = settings.dumps(settings.Settings(wiring)) if wiring else None
        self._chance = random.Random(seed)
        self._speed = speed
        self._changed = threading.Condition()
        self._port: MockPort | None = None
        self._unread = bytearray()
        self._drawn: tuple[object, Pixels] | None = None
        self.reset()

    @property
    def lights(self) -> Lights | None:
        """The state that the firmware holds, or None before it has been told one."""
        with self._changed:
            held = self._run().state
            return wire.lights_of(held) if held else None

    @property
    def cheering(self) -> Cheer | None:
        """The animation that is playing."""
        with self._changed:
            playing = self._run().cheering is not None
            return held.moment.kind if playing and (held := self.lights) and held.moment else None

    @property
    def stale(self) -> bool:
        with self._changed:
            return self._run().stale

    def pixels(self) -> Pixels:
        """Cheap enough to call for every frame of the screen."""
        with self._changed:
            frame = self._run().frame()
            if not self._drawn or self._drawn[0] != frame:
                self._drawn = frame, _pixels(self._board.draw())
            if self.name and not self._board.updating:
                return self._drawn[1]
            return _pixels(picture.Picture(self._board.settings.ring_size, self._board.settings.wheels))

    def levels(self) -> list[bytearray]:
        """The bytes on the three data lines, after wiring, brightness and the cap on current."""
        with self._changed:
            return strips.Strips(self._run().settings).encode(self._board.draw())

    def reset(self) -> None:
        """Start the firmware afresh. The port stays open, as after a soft reset."""
        with self._changed:
            self._board = board.Board(self._stored)
            self._then = self._milliseconds()
            self._down: deque[tuple[float, bytes]] = deque()
            self._up: deque[tuple[float, bytes]] = deque()
            self._changed.notify_all()

    def unplug(self) -> None:
        with self._changed:
            self.name = self._port = None
            self.reset()

    def plug(self, name: str = "mock") -> None:
        with self._changed:
            self.unplug()
            self.name = name

    def ports(self) -> list[str]:
        """The link's lister."""
        return [name] if (name := self.name) else []

    def open(self, name: str) -> "MockPort":
        """The link's opener."""
        return MockPort(self, name)

    def _milliseconds(self) -> int:
        return int(time.monotonic() * 1000 * self._speed)

    def _run(self) -> board.Board:
        now = self._milliseconds()
        if self.name and not self._board.updating:
            self._board.advance(now - self._then)
            self._board.receive(_arrived(self._down))
            self._carry(self._board.unsent, self._up)
            self._board.unsent = b""
        self._then = now
        self._unread += _arrived(self._up)
        del self._unread[:-_MOST_UNREAD]
        return self._board

    def _rest(self) -> float:
        """The seconds until anything more can happen by itself."""
        hello = PATIENCE if self._board.updating else self._board.until_hello / 1000 / self._speed
        return min([hello, *(way[0][0] - time.monotonic() for way in (self._up, self._down) if way)])

    def _carry(self, data: bytes, way: deque[tuple[float, bytes]]) -> None:
        if not data:
            return
        chance, interference, burst = self._chance, self.interference, bytearray(data)
        if chance.random() < interference.damaged:
            for _ in range(chance.randint(1, 3)):
                burst[chance.randrange(len(burst))] ^= chance.randrange(1, 256)
        if chance.random() < interference.dropped:
            start = chance.choice([0, chance.randrange(len(burst))])
            del burst[start : start + chance.choice([1, 5, len(burst)])]
        self.spoiled += burst != data
        now, cut = time.monotonic(), chance.randint(0, len(burst))
        way += [(now, bytes(burst[:cut])), (now + chance.uniform(0, interference.delay), bytes(burst[cut:]))]
        self._changed.notify_all()


def _arrived(way: deque[tuple[float, bytes]]) -> bytes:
    data = b""
    while way and way[0][0] <= time.monotonic():
        data += way.popleft()[1]
    return data


def pixels_of(lights: Lights, wheels: int, seconds: float | None = None) -> Pixels:
    """What a board shows so many seconds after it is told this. With None, no animation plays."""
    told = board.Board(settings.dumps(settings.Settings({"wheels": wheels})))
    told.receive(line := wire.show_line(lights, 0, past=seconds is None))
    told.advance(int(1000 * (seconds or 0)))
    told.receive(line)  # or it would go stale
    return _pixels(told.draw())


def _pixels(drawn: picture.Picture) -> Pixels:
    ns, ew, die, *third = (tuple(map(_rgb, part)) for part in drawn.parts())
    return Pixels(ns, ew, tuple(die[row : row + 8] for row in range(0, 64, 8)), *third)


def _rgb(color: int) -> RGB:
    return color >> 16, color >> 8 & 255, color & 255


class MockPort(SerialBase):
    """A port as pyserial's own `loop://` is one, so it is the same on every operating system."""

    def __init__(self, mock: Mock, name: str) -> None:
        self._mock = mock
        self._cancelled = False
        super().__init__(name, timeout=PATIENCE)

    def open(self) -> None:
        with self._mock._changed:
            if self.port != self._mock.name:
                raise SerialException(errno.ENOENT, f"could not open port {self.port}")
            if self._mock._port:
                raise SerialException(errno.EBUSY, f"could not lock port {self.port}")
            self._mock._port, self.is_open = self, True

    def close(self) -> None:
        with self._mock._changed:
            self.is_open = False
            if self._mock._port is self:
                self._mock._port = None

    @property
    def in_waiting(self) -> int:
        with self._mock._changed:
            return len(self._unread())

    def read(self, size: int = 1, /) -> bytes:
        end = time.monotonic() + (threading.TIMEOUT_MAX if self.timeout is None else self.timeout)
        with self._mock._changed:
            while len(unread := self._unread()) < size and not self._cancelled and time.monotonic() < end:
                self._mock._changed.wait(min(self._mock._rest(), end - time.monotonic()))
            data, self._cancelled = bytes(unread[:size]), False
            del unread[:size]
            return data

    def cancel_read(self) -> None:
        with self._mock._changed:
            self._cancelled = True
            self._mock._changed.notify_all()

    def write(self, data: "ReadableBuffer", /) -> int:
        with self._mock._changed:
            self._unread()
            self._mock._carry(bytes(data), self._mock._down)
            self._mock._run()
        return len(bytes(data))

    def reset_input_buffer(self) -> None:
        with self._mock._changed:
            self._unread().clear()

    def reset_output_buffer(self) -> None:
        """Nothing waits to be written."""

    def _reconfigure_port(self) -> None:
        """USB serial has no speed to set."""

    def _unread(self) -> bytearray:
        if not self.is_open:
            raise PortNotOpenError()
        if self._mock._port is not self:
            raise SerialException("device disconnected")
        self._mock._run()
        return self._mock._unread
