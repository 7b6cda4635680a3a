"""Which evening the room is shown, and when the room opens and closes by itself."""

from functools import partial

from companion.evening.evening import Evening
from companion.room.codes import Job, Role
from companion.ui.host import LONGEST
from companion.ui.navigator import Navigator

LINGER = 30 * 60
"""Seconds for which the room stays open after the evening, for people to take the results home."""


def table_job(evening: Evening, table: int) -> Job:
    return Job(Role.TABLE, table, _key(evening))


def table_jobs(evening: Evening) -> list[Job]:
    most = max((len(each.tables) for each in evening.rounds), default=0)
    return [table_job(evening, table) for table in range(most)]


def _key(evening: Evening) -> str:
    return str(evening.started)


class Hours:
    def __init__(self, nav: Navigator) -> None:
        self._nav, self._room = nav, nav.live.room
        self.evening: Evening | None = None
        """Tonight's. It stays for a while after it ends, or after the host turns to an earlier one."""
        self._opened: float | None = None
        self._ended: float | None = None
        self._noted = ""

    @property
    def takes_scores(self) -> bool:
        """Whether the evening is also the one that the host has open, so that it can be changed."""
        return self.evening is not None and self.evening is self._nav.host.evening

    def keep(self) -> None:
        self._follow_the_evening()
        nav, room, now = self._nav, self._room, self._nav.live.now
        going_on = self.takes_scores and nav.host.tonight is not None
        self._opened = (self._opened or now) if room.is_open else None
        self._ended = (self._ended or now) if self.evening and not going_on else None
        if not room.is_open:
            self._noted = ""
        elif self.evening and going_on and self._noted != _key(self.evening):
            self._noted = _key(self.evening)
            nav.work(partial(room.leave_open_for, self._noted))
        if self._ended:
            closing = now - max(self._ended, self._opened or 0) > LINGER
        else:
            closing = not going_on and now - (self._opened or now) > LONGEST
        if closing:
            self.evening = self._opened = self._ended = None
            nav.work(room.turn_off)

    def _follow_the_evening(self) -> None:
        host, room, before = self._nav.host, self._room, self.evening
        held = host.evening
        if held is None or (before and _key(held) == _key(before)):
            self.evening = held
        elif host.goes_on(held):
            self.evening = held
            if room.codes.open_for == _key(held):  # The app has been restarted in the middle of it.
                self._nav.work(room.open)
