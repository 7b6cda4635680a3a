"""Serial ports: the little that the link needs of one, and pyserial's as the default."""

import errno
from collections.abc import Callable, Iterable
from typing import Protocol, TypeAlias

import serial

from companion.device.status import LinkState, LinkStatus

PICO = (0x2E8A, 0x0005)
"""The USB id of every Pico that runs MicroPython, ours or not."""

PATIENCE = 0.2
"""The longest that a read or a write waits, in seconds."""


class Port(Protocol):
    """An open port. One thread reads while another writes; any exception means that it is gone.

    If it has pyserial's `cancel_read`, closing uses that to be quicker.
    """

    @property
    def in_waiting(self) -> int:
        """How many bytes can be read at once. It may always be 0."""

    def read(self, size: int, /) -> bytes:
        """Wait about `PATIENCE` at most, and give what came. More than `size` is welcome."""

    def write(self, data: bytes, /) -> object: ...

    def close(self) -> None: ...


Opener: TypeAlias = Callable[[str], Port]
"""Opens a port by name, or raises an OSError (EACCES, EBUSY) or a PortError."""

Lister: TypeAlias = Callable[[], Iterable[str]]
"""Names the ports that have the Pico's USB id."""


class PortError(OSError):
    """Raised by an opener that has its own words for the trouble."""

    def __init__(self, status: LinkStatus) -> None:
        super().__init__(str(status))
        self.status = status


def open_port(name: str) -> Port:
    return serial.serial_for_url(name, 115_200, timeout=PATIENCE, write_timeout=PATIENCE, exclusive=True)


def list_picos() -> list[str]:
    from serial.tools.list_ports import comports  # which fails to import on some platforms

    return sorted(port.device for port in comports() if (port.vid, port.pid) == PICO)


def diagnose(name: str, error: Exception) -> LinkStatus:
    """Why a port did not open."""
    if isinstance(error, PortError):
        return error.status
    code = getattr(error, "errno", None)
    # On Windows a port in use is "access denied", which pyserial passes on only as text.
    if code in (errno.EBUSY, errno.EAGAIN) or (code is None and "PermissionError(" in str(error)):
        return LinkStatus.of(LinkState.BUSY, name)
    if code in (errno.EACCES, errno.EPERM):
        return LinkStatus.of(LinkState.DENIED, name)
    if code == errno.EISDIR or isinstance(error, ValueError) or "Could not configure" in str(error):
        return LinkStatus.of(LinkState.BAD_PORT, name)
    absent = LinkStatus.of(LinkState.SEARCHING)
    return LinkStatus(absent.state, f"No lights found on {name}", absent.remedy, name)
