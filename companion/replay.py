"""Plays a film and its taps to a table, as fast as they can be read."""

from collections import deque
from collections.abc import Iterable, Iterator

from companion.errors import InputError
from companion.euchre import events as ev
from companion.records.taps import CameraOff, Tap
from companion.table import Table
from companion.vision.eye import Eye
from companion.vision.film import Frame

_OF_THE_NEXT_GAME = (ev.Deal, ev.Call, ev.Challenge, ev.Show, ev.PassOut, ev.Misdeal, ev.Claim)
"""Taps that are passed over where a film runs on after the game's end."""


def replay(frames: Iterable[Frame], taps: Iterable[Tap], table: Table, eye: Eye) -> Iterator[float]:
    """Yields the time of each frame once it is seen. Raises InputError for a tap that makes no sense."""
    waiting, at = deque(taps), 0.0
    for at, frame in frames:
        while waiting and waiting[0].at <= at:
            _tap(table, waiting.popleft())
        table.see(at, eye.look(frame, at, held_up=table.holding_up), eye.snapshot)
        yield at
    for tap in waiting:
        table.see(at := max(at, tap.at))
        _tap(table, tap)
    table.finish(at)
    yield at


def _tap(table: Table, tap: Tap) -> None:
    try:
        if isinstance(tap.event, CameraOff):
            table.lose_sight(tap.at)
        elif not (table.game.over and tap.hand is None and isinstance(tap.event, _OF_THE_NEXT_GAME)):
            table.tap(tap.event, tap.at, tap.hand)
    except InputError as error:
        raise InputError(f"line {tap.line}: {error}") from None
