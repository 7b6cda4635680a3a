"""The files that guests can take home. Each is made once, when it is first asked for, however many ask."""

import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import partial
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.room.site import LATER
from companion.ui.navigator import Navigator
from companion.ui.room.scoreboard import Json
from companion.web.server import NOT_FOUND, Reply

Write = Callable[[Path], object]
_LABELS = {".png": "Picture", ".pdf": "PDF", ".csv": "Spreadsheet"}


def contents(name: str, write: Write) -> bytes:
    """It waits for the disk."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write(file := Path(folder) / name)
        return file.read_bytes()


class Downloads:
    def __init__(self, nav: Navigator) -> None:
        self._nav, self._shared = nav, nav.live.room.shared
        self._makers: Mapping[str, Callable[[], Write]] = {}
        self._made: dict[str, Future[Reply]] = {}

    def offer(self, makers: Mapping[str, Callable[[], Write]]) -> None:
        """Each maker draws on the screen's thread, and gives what then writes its file."""
        self._makers, self._made = makers, {}
        for name in makers:
            self._shared.pop(name, None)  # It would have older scores.

    def listed(self) -> list[Json]:
        names = dict.fromkeys([*self._shared, *self._makers])
        return [{"name": name, "label": _LABELS.get(PurePath(name).suffix, "File")} for name in names]

    def send(self, name: str, reply: Future[Reply]) -> None:
        if name in self._shared:
            reply.set_result(_attached(name, self._shared[name]))
        elif name in self._makers:
            made = self._made.get(name) or self._make(name)
            made.add_done_callback(lambda done: reply.set_result(done.result()))
        else:
            reply.set_result(NOT_FOUND)

    def _make(self, name: str) -> Future[Reply]:
        write = partial(contents, name, self._makers[name]())
        made = self._made[name] = Future[Reply]()

        def failed(_: str) -> None:
            self._made.pop(name, None)
            made.set_result(LATER)

        self._nav.work(write, lambda body: made.set_result(_attached(name, body)), failed)
        return made


def _attached(name: str, body: bytes) -> Reply:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Reply.of(body, PurePath(name).suffix, {"Content-Disposition": disposition})
