"""Installs the firmware and its settings through mpremote."""

import hashlib
import io
import itertools
import struct
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from companion.device.firmware import settings
from companion.device.ports import Lister, list_picos
from companion.device.status import LinkState, LinkStatus
from companion.device.survey import Visit, survey
from companion.errors import InputError
from companion.paths import FIRMWARE

OLDEST_MICROPYTHON = (1, 24)

_PACKAGE = "euchre_lights"
_SIGNATURE = b"# Euchre Companion's lights."
_STARTUP = ("boot.py", "main.py")  # what MicroPython runs by itself
_PARTIAL = f"{_PACKAGE}.partial"
_OURS = (LinkState.CONNECTED, LinkState.OLD_FIRMWARE, LinkState.NEW_FIRMWARE, LinkState.BAD_SETTINGS)
_RESTART = 5.0
_PATIENCE = 3


def program() -> dict[str, bytes]:
    """The files to install. The entry point is last, so that it never starts half a program."""
    paths = [*sorted((FIRMWARE / _PACKAGE).glob("*.py")), FIRMWARE / "main.py"]
    return {path.relative_to(FIRMWARE).as_posix(): path.read_bytes() for path in paths}


def choose(lister: Lister = list_picos) -> str:
    """The only Pico, or the only one that is already ours."""
    names = list(lister())
    if not names:
        raise InputError("no Pico with MicroPython found: install MicroPython on it, and use a data cable")
    if len(names) == 1:
        return names[0]
    ours = [name for name, status in zip(names, survey(names), strict=True) if status.state in _OURS]
    if len(ours) != 1:
        raise InputError(f"there are several Picos ({', '.join(names)}): choose one with --port")
    return ours[0]


def flash(
    port: str,
    changes: Mapping[str, object] | None = None,
    *,
    replace: bool = False,
    defaults: bool = False,
    report: Callable[[str], object] = print,
) -> settings.Settings:
    """Install, restart the board and hear it announce itself.

    The board's settings are kept but for `changes`, unless `defaults` asks to start afresh.
    Another program, or a newer release of ours, gives way only to `replace`.
    """
    _clear_the_way(port, replace)
    with _repl(port) as board:
        if tuple(board.eval("__import__('sys').implementation.version[:2]")) < OLDEST_MICROPYTHON:
            raise InputError("{}: install MicroPython {}.{} or later first".format(port, *OLDEST_MICROPYTHON))
        others = [name for name in _STARTUP if _is_foreign(board, name)]
        if others and not replace:
            raise InputError(
                f"{port}: the board holds another program ({', '.join(others)}); "
                "--replace sets it aside and installs the lights"
            )
        wiring = _settings(board, port, changes or {}, defaults)
        for name in others:
            report(f"Kept the other program's {name} as {_set_aside(board, name)}")
        if not board.fs_exists(_PACKAGE):
            board.fs_mkdir(_PACKAGE)
        for name, content in {settings.FILE: settings.dumps(wiring).encode(), **program()}.items():
            if not _holds(board, name, content):
                _copy(board, name, content)
                report(f"Copied {name}")
    with closing(Visit(port)) as visit:
        if visit.listen(_RESTART).state is not LinkState.CONNECTED:
            raise InputError(
                f"{port}: the firmware was copied but did not start; unplug and plug it in again"
            )
    return wiring


def _clear_the_way(port: str, replace: bool) -> None:
    """Our firmware ignores the Ctrl-C by which mpremote gets in, so it is asked to leave."""
    with closing(Visit(port)) as visit:
        status = visit.listen()
        if status.state is LinkState.NEW_FIRMWARE and not replace:
            raise InputError(f"{status}, or go back to this one with --replace")
        if status.state in _OURS:
            visit.stand_down()
        elif status.state is not LinkState.NO_FIRMWARE:
            raise InputError(str(status if status.port else LinkStatus.of(LinkState.SILENT, port)))


@contextmanager
def _repl(port: str) -> Iterator[Any]:
    """mpremote at the raw REPL. Afterwards the board starts whatever program it then holds."""
    trouble = "no MicroPython prompt answers; install MicroPython on the board, or reset it"
    try:
        board = SerialTransport(port, timeout=_PATIENCE)
        board.serial.write_timeout = _PATIENCE
        try:
            with redirect_stdout(io.StringIO()):  # where mpremote prints whatever it heard instead
                board.enter_raw_repl(soft_reset=False, timeout_overall=_PATIENCE)
            trouble = "copying failed; check the cable and the board's free space, and flash again"
            yield board
        finally:
            with suppress(OSError), closing(board.serial):
                if board.in_raw_repl:
                    board.exit_raw_repl()
                    board.read_until(1, b">>> ", timeout_overall=_PATIENCE)
                    board.serial.write(b"\x04")  # Ctrl-D: a soft reset
    except (TransportError, OSError, struct.error) as error:
        raise InputError(f"{port}: {trouble}") from error


def _is_foreign(board: Any, name: str) -> bool:
    content = board.fs_readfile(name) if board.fs_exists(name) else b""
    return bool(content.strip()) and not content.startswith(_SIGNATURE)


def _set_aside(board: Any, name: str) -> str:
    spares = (f"{name}.old{number if number > 1 else ''}" for number in itertools.count(1))
    spare = next(spare for spare in spares if not board.fs_exists(spare))
    _rename(board, name, spare)
    return spare


def _settings(board: Any, port: str, changes: Mapping[str, object], defaults: bool) -> settings.Settings:
    kept: dict[str, object] = {}
    if not defaults and board.fs_exists(settings.FILE):
        try:
            kept = settings.loads(board.fs_readfile(settings.FILE).decode()).given
        except ValueError as error:
            raise InputError(
                f"{port}: cannot read {settings.FILE} ({error}); --defaults starts the settings afresh"
            ) from None
    try:
        return settings.Settings({**kept, **changes})
    except ValueError as error:
        raise InputError(f"{port}: {error}") from None


def _holds(board: Any, name: str, content: bytes) -> bool:
    return bool(
        board.fs_exists(name) and board.fs_hashfile(name, "sha256") == hashlib.sha256(content).digest()
    )


def _copy(board: Any, name: str, content: bytes) -> None:
    """Under another name until it is checked, so that a pulled cable leaves no half file."""
    board.fs_writefile(_PARTIAL, content, chunk_size=1024)
    if not _holds(board, _PARTIAL, content):
        raise TransportError(f"{name} arrived damaged")
    _rename(board, _PARTIAL, name)


def _rename(board: Any, old: str, new: str) -> None:
    board.exec(f"import os\nos.rename({old!r}, {new!r})")
