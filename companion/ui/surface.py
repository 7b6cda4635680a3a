"""The one widget: it fills the window, draws the open pages, and turns touches into taps."""

from typing import Any

from kivy.graphics import Canvas
from kivy.uix.widget import Widget

from companion.ui.paint import theme
from companion.ui.paint.pen import Pen, Target
from companion.ui.shell import Shell

STUTTER = 0.4
"""Seconds in which a second tap on one spot is taken for a tremor."""
SLIP = 16
"""How far a finger may slide off a button and still tap it."""


class Surface(Widget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell
        self._page, self._press = Canvas(), Canvas()
        self.canvas.add(self._page)
        self.canvas.add(self._press)
        self.pen = Pen(self._page, self.size, theme.TWO_COLOURS)
        """That of the latest drawing."""
        self._tapped: tuple[Target, float] | None = None
        self.bind(size=lambda *_: shell.redraw())

    def refresh(self, *_: object) -> None:
        if self.shell.poll() and min(self.size) > 1:
            suits = theme.FOUR_COLOURS if self.shell.settings.four_colour else theme.TWO_COLOURS
            self._page.clear()
            self.pen = Pen(self._page, tuple(self.size), suits, self.pen.present)
            self.shell.draw(self.pen)

    def on_touch_down(self, touch: Any) -> bool:
        spot = self._spot(touch)
        target = next((each for each in reversed(self.pen.targets) if each.box.holds(*spot)), None)
        if not target or getattr(touch, "button", None) not in (None, "left") or self._unmeant(target, spot):
            return False
        # The tap means what was under the finger when it came down, whatever is drawn there since.
        touch.ud[self] = target
        if target.name:
            Pen(self._press, tuple(self.size), {}).fill(target.box, theme.BRASS.faded(0.4))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        self._press.clear()
        target: Target | None = touch.ud.pop(self, None)
        if not target or not target.box.inset(-SLIP).holds(*self._spot(touch)):
            return False
        self._tapped = target, self.shell.clock()
        self.shell.hush()
        target.action()
        self.shell.redraw()
        self.refresh()
        return True

    def _spot(self, touch: Any) -> tuple[float, float]:
        return touch.x / self.pen.unit, (self.height - touch.y) / self.pen.unit

    def _unmeant(self, target: Target, spot: tuple[float, float]) -> bool:
        if self.shell.clock() < self.shell.deaf_until:
            return True
        if not self._tapped:
            return False
        last, at = self._tapped
        repeat = self.shell.front.takes_repeats and target.name.casefold() == last.name.casefold()
        return not repeat and last.box.holds(*spot) and self.shell.clock() - at < STUTTER
