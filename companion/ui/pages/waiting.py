"""Long work: how far it has got, and then what it did."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from companion.records.progress import Progress
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Sheet
from companion.ui.paint import controls, lettering, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

T = TypeVar("T")

_SIZE = 20


def wait_for(
    nav: Navigator, title: str, job: Callable[[Progress], T], done: Callable[[T], object], failed: str
) -> None:
    """Shows a bar while `job` runs off the screen's thread. A refusal gets the title `failed`."""
    sheet = _Waiting(nav, title)

    def close() -> None:
        if nav.front is sheet:
            nav.back()

    def finished(result: T) -> None:
        close()
        done(result)

    def refused(why: str) -> None:
        close()
        nav.open(Report(nav, failed, [why[:1].upper() + why[1:]]))

    nav.open(sheet)
    nav.work(lambda: job(sheet.advance), finished, refused)


def bar(pen: Pen, box: Box, share: float) -> None:
    percent, track = box.middle(box.w, 40).right(72, 12)
    pen.fill(track := track.inset(0, 8), theme.RAISED)
    pen.fill(track._replace(w=max(track.h, track.w * min(1, share))), theme.ACCENT)
    pen.fill(track, theme.FAINT, line=1.5)
    pen.text(f"{share:.0%}", percent, 24, align="right")


class _Waiting(Sheet):
    """Closing it does not stop the work."""

    def __init__(self, nav: Navigator, title: str) -> None:
        super().__init__(nav)
        self._title, self._share = title, 0.0

    def advance(self, share: float) -> None:
        self._share = round(share, 2)

    def watch(self) -> object:
        return self._share

    def draw(self, pen: Pen) -> None:
        bar(pen, self.frame(pen, self._title, 520, 64).inset(6, 0), self._share)


class Report(Sheet):
    """Sentences, however many, with any choices of what to do next."""

    def __init__(self, nav: Navigator, title: str, sentences: Sequence[str], *choices: Choice) -> None:
        super().__init__(nav)
        self._title, self._choices = title, choices
        self._text = words.breakable("\n".join(f"{'• ' * (len(sentences) > 1)}{each}" for each in sentences))

    def draw(self, pen: Pen) -> None:
        width, size = min(620, pen.page.w - 52), _SIZE * pen.appearance.growth
        lines, pitch = lettering.broken(self._text, Font.BODY, width / size), size * 1.35
        keys, body = self.frame(pen, self._title, width + 8, pitch * len(lines) + 72).bottom(52)
        rows = body.inset(4, 0).stack(pitch, 0)
        paging, keys = keys.right(120) if len(lines) > len(rows) else (keys, keys)
        for row, line in zip(rows, self.leaf(pen, paging, lines, len(rows)), strict=False):
            pen.text(line, row, _SIZE, font=Font.BODY, align="left")
        choices = [*self._choices, Choice("Done", self.nav.back, controls.MAIN)]
        controls.buttons(pen, keys.columns(len(choices)), choices)
