"""The licenses of all that the app is made of."""

import re
import textwrap

from companion.notices import Notice, notices
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

_SIZE = 16


class NoticesPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._notices: list[Notice] = []
        nav.work(notices, lambda found: setattr(self, "_notices", found))

    def watch(self) -> object:
        return len(self._notices)

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Licenses", 120)
        across = 2 if body.wide else 1
        cells = [cell for row in body.stack(52) for cell in row.columns(across)]
        shown = self.leaf(pen, corner, self._notices, len(cells), across)
        controls.buttons(pen, cells, [Choice(each.title, self.opens(NoticePage, each)) for each in shown])


class NoticePage(Page):
    def __init__(self, nav: Navigator, notice: Notice) -> None:
        super().__init__(nav)
        self._notice = notice
        self._wrapped: dict[int, list[str]] = {}

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "License", 120)
        controls.panel(pen, body)
        body, size = body.inset(14, 8), _SIZE * pen.appearance.growth
        rows = body.stack(size * 1.4, 0)
        # A license can be thousands of lines long, so it is wrapped by counting letters as wide as capitals.
        lines = self._lines(int(body.w / (size * 0.66)))
        for row, line in zip(rows, self.leaf(pen, corner, lines, len(rows)), strict=False):
            pen.text(line, row, _SIZE, theme.TEXT, Font.BODY, "left")

    def _lines(self, letters: int) -> list[str]:
        if letters not in self._wrapped:
            paragraphs = [self._notice.title, *re.split(r"\n\s*\n", self._notice.text)]
            wrapped = (textwrap.wrap(" ".join(each.split()), letters) for each in paragraphs)
            self._wrapped[letters] = [line for lines in wrapped for line in (*lines, "")]
        return self._wrapped[letters]
