"""Correcting where the camera looks for played cards."""

from functools import partial

from companion.live import Preview
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Drag, Pen
from companion.ui.paint.viewfinder import viewfinder
from companion.vision.sighting import PlayArea

_STEP = 1.15
_SIZES = 0.08, 0.7  # the least and most of the picture's width that a radius may be


class PlayAreaPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._preview: Preview | None = None
        self._marked: PlayArea | None = None
        """Shown at once, ahead of the next preview."""

    def watch(self) -> object:
        visible = self.nav.watching and not self.nav.view.showing
        self._preview = (self.nav.live.picture or self._preview) if visible else None
        return self._preview, self._marked

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "Play area")
        keys, body = body.bottom(54)
        note, view = body.bottom(68 if body.wide else 90)
        preview, area = self._preview, self._marked or (self._preview.play_area if self._preview else None)
        shown = viewfinder(pen, view, preview, area=area)
        marked = bool(self._marked or (preview and preview.marked))
        controls.panel(pen, note)
        controls.caption(pen, note.inset(14, 4), *self._words(bool(area), marked))
        if preview:
            pen.drag(shown, partial(self._move, preview, shown))
        choices = [
            Choice("Smaller", partial(self._resize, preview, 1 / _STEP) if preview else None),
            Choice("Larger", partial(self._resize, preview, _STEP) if preview else None),
            Choice("Automatic", partial(self._mark, None) if marked else None),
        ]
        controls.buttons(pen, keys.columns(3), choices)

    def _words(self, known: bool, marked: bool) -> tuple[str, str]:
        if not self._preview:
            return "There is no picture", self.nav.state.camera.remedy
        if marked:
            return "Cards are played inside the ring", "Automatic lets the cards say where again."
        found = (
            "The cards say that play is inside the ring"
            if known
            else "The first cards will show where play is"
        )
        return found, "Drag a finger over the picture to put the ring elsewhere."

    def _area(self, preview: Preview) -> PlayArea:
        height, width = preview.image.shape[:2]
        radius = 0.3 * min(width, height)
        return self._marked or preview.play_area or PlayArea(complex(width, height) / 2, radius, radius * 1j)

    def _move(self, preview: Preview, shown: Box, drag: Drag) -> None:
        x, y = min(max(drag.at[0] - shown.x, 0), shown.w), min(max(drag.at[1] - shown.y, 0), shown.h)
        self._mark(self._area(preview)._replace(centre=complex(x, y) * preview.image.shape[1] / shown.w))

    def _resize(self, preview: Preview, by: float) -> None:
        area = self._area(preview)
        size = max(abs(area.across), abs(area.deep)) / preview.image.shape[1]
        self._mark(area.scaled(min(max(size * by, _SIZES[0]), _SIZES[1]) / size)._replace(centre=area.centre))

    def _mark(self, area: PlayArea | None) -> None:
        self._marked = area
        self.nav.live.mark_play_area(area)
