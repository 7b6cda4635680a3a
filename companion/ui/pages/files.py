"""Giving people a file, and asking them for one."""

import os
import webbrowser
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from companion.records.progress import Progress
from companion.ui import sharing
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.room import to_phones
from companion.ui.pages.waiting import Report, wait_for
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

Write = Callable[[Path], Sequence[str] | None]
"""Makes a file at this path, off the screen's thread. It may give notes to show."""


def share(nav: Navigator, name: str, write: Write, *, for_guests: bool = False) -> None:
    """A computer cannot send a file to a chat, so one that is `for_guests` may go to their phones instead."""
    phones = Choice("To a phone", partial(to_phones, nav, name, write), note="By a code to scan")
    others = [phones] if for_guests and len(sharing.system.outlets) == 1 else []
    share_slowly(nav, name, lambda path, _: write(path), *others)


def share_slowly(
    nav: Navigator, name: str, write: Callable[[Path, Progress], Sequence[str] | None], *others: Choice
) -> None:
    """As `share`, for a file whose writer says how far it has got."""

    def make(progress: Progress) -> tuple[TemporaryDirectory[str], Sequence[str]]:
        folder = TemporaryDirectory(ignore_cleanup_errors=True)
        try:
            return folder, write(Path(folder.name, name), progress) or ()
        except BaseException:
            folder.cleanup()
            raise

    def send(outlet: sharing.Outlet, made: tuple[TemporaryDirectory[str], Sequence[str]]) -> None:
        def job() -> Path | None:
            with made[0] as folder:
                return outlet(Path(folder, name), nav.live.data_dir)

        _ask_system(nav, job, partial(tell, made[1]), lambda why: nav.open(Report(nav, "Not saved", [why])))

    def tell(notes: Sequence[str], saved: Path | None) -> None:
        if saved:
            show = partial(nav.work, partial(webbrowser.open, saved.parent.absolute().as_uri()))
            said = [f"{saved.name} is in {saved.parent}", *notes]
            nav.open(Report(nav, "Saved", said, Choice("Show the folder", show)))
        elif len(ways) == 1:
            nav.say("Nothing was saved")
        elif notes:
            nav.open(Report(nav, "About this file", notes))

    ways = {
        label: partial(wait_for, nav, "Making the file", make, partial(send, way), "Not saved")
        for label, way in sharing.system.outlets.items()
    }
    if len(ways) > 1 or others:
        nav.open(Ask(nav, "Where to?", [*(Choice(*way) for way in ways.items()), *others]))
    else:
        next(iter(ways.values()))()


def pick(nav: Navigator, title: str, suffixes: Collection[str], picked: Callable[[Path], object]) -> None:
    """`picked` is called on the screen's thread, unless people back out. The file may be of any kind."""
    if picker := sharing.system.picker:
        _ask_system(nav, partial(picker, title, suffixes), lambda path: path and picked(path), nav.say)
    else:
        nav.open(FilePicker(nav, title, suffixes, picked))


def _ask_system(
    nav: Navigator,
    job: Callable[[], Path | None],
    done: Callable[[Path | None], object],
    refused: Callable[[str], object],
) -> None:
    """A dialog may stay open for long, so it must not hold up the worker, which saves the scores."""
    answer: Future[Path | None] = Future()

    def wait() -> None:
        try:
            answer.set_result(job())
        except Exception as error:
            answer.set_exception(error)
        nav.work(answer.result, done, refused)

    if sharing.system.picker:
        Thread(target=wait, name="dialog", daemon=True).start()
    else:
        nav.work(job, done, refused)


class FilePicker(Page):
    """A folder's files of the wanted kinds, newest first, and then its folders."""

    def __init__(
        self, nav: Navigator, title: str, suffixes: Collection[str], picked: Callable[[Path], object]
    ) -> None:
        super().__init__(nav)
        self._title, self._suffixes, self._picked = title, suffixes, picked
        self._trail: list[Path] = []
        """The folders that lead here. With none, it lists the places."""
        self._rows: list[Choice] | None = None
        nav.work(partial(sharing.places, nav.live.data_dir), lambda places: self._go([*places.values()][:1]))

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, self._title, 124)
        bar, body = body.top(48)
        up, bar = bar.right(170)
        pen.text(
            str(self._trail[-1].name or self._trail[-1]) if self._trail else "Places", bar, 22, align="left"
        )
        if self._trail:
            label = "Up" if len(self._trail) > 1 else "Other places"
            controls.button(pen, up, label, partial(self._go, self._trail[:-1]))
        if self._rows == []:
            pen.prose("There is no file here that the app can open.", body, 22, theme.FAINT)
        cells = body.stack(52, 6)
        for cell, row in zip(cells, self.leaf(pen, corner, self._rows or [], len(cells)), strict=False):
            ink = controls.key(pen, cell, row.label, row.action, row.style)
            pen.text(row.label, cell.inset(14, 0), 21, ink, align="left")

    def _go(self, trail: list[Path]) -> None:
        def show(rows: list[Choice]) -> None:
            self._trail, self._rows, self._first = trail, rows, 0

        self.nav.work(partial(self._list, trail), show)

    def _list(self, trail: list[Path]) -> list[Choice]:
        files, folders = [], sharing.places(self.nav.live.data_dir)
        if trail:
            shown = sorted(trail[-1].glob("[!.]*"), key=lambda path: path.name.casefold())
            files = [path for path in shown if path.suffix.lower() in self._suffixes and os.path.isfile(path)]
            folders = {f"{path.name}/": path for path in shown if os.path.isdir(path)}
        files.sort(key=os.path.getmtime, reverse=True)
        return [
            *(Choice(path.name, partial(self._choose, path), controls.MAIN) for path in files),
            *(
                Choice(name, partial(self._go, [*trail, path]), controls.QUIET)
                for name, path in folders.items()
            ),
        ]

    def _choose(self, path: Path) -> None:
        self.nav.back()
        self._picked(path)
