"""The one widget: it fills the window, draws the open pages, and turns touches into taps and drags."""

import math
from dataclasses import dataclass
from typing import Any

from kivy.clock import Clock
from kivy.graphics import Canvas
from kivy.metrics import Metrics
from kivy.uix.widget import Widget

from companion.ui.aim import SECOND_PLAYER, SECOND_TAP, Aim
from companion.ui.paint import theme
from companion.ui.paint.pen import Drag, Handle, Pen, Target
from companion.ui.paint.render import render
from companion.ui.shell import Shell

SLIP = 20
"""How far a finger may slide and still tap."""
_WHEEL = {"scrolldown": 80, "scrollup": -80}  # Kivy names them for the way that the page moves.


@dataclass
class _Finger:
    """A touch, with what was under it when it came down. Whatever is drawn there later does not count."""

    start: tuple[float, float]
    target: Target | None
    handle: Handle | None
    page: object
    quarters: int
    dragging: bool = False


class Surface(Widget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell
        self._page, self._press = Canvas(), Canvas()
        self.canvas.add(self._page)
        self.canvas.add(self._press)
        self.density: float = Metrics.density
        self.pen = Pen((1, 1), shell.appearance, 1)
        """The pen of the latest drawing."""
        self._render_soon = Clock.create_trigger(self._render, -1)
        self.aim = Aim()
        self._down: tuple[Any, tuple[float, float]] | None = None
        self.bind(size=lambda *_: shell.redraw())

    def refresh(self, *_: object, asked: bool = False) -> None:
        if self.shell.poll() and min(self.size) > 1:
            self.pen = self._new_pen()
            self.shell.draw(self.pen)
            self._render_soon()
            self.aim.drawn(self.pen.targets, self.shell.clock(), asked=asked)

    def on_touch_down(self, touch: Any) -> bool:
        spot, button = self._spot(touch), getattr(touch, "button", None)
        handle = next((each for each in reversed(self.pen.handles) if each.box.holds(*spot)), None)
        if handle and handle.scrolls and button in _WHEEL:
            handle.moved(Drag(spot, (spot[0], spot[1] + _WHEEL[button]), ended=True))
            self._answer()
        if button not in (None, "left"):
            return False
        if self._down and self._down[0].time_end == -1 and math.dist(self._down[1], spot) < 2:
            return False  # One finger can arrive twice, as a touch and as the mouse.
        self._down = touch, spot
        target = next((each for each in reversed(self.pen.targets) if each.box.holds(*spot)), None)
        if target and not self.aim.is_meant(target, spot, self.shell.clock()):
            target = None
        touch.ud[self] = _Finger(
            spot, target, handle, self.shell.front, self.pen.quarters[target.box] if target else 0
        )
        if target and target.name:
            (pen := self._new_pen()).fill(target.box, theme.ACCENT.faded(0.4))
            render(pen, self._press)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        return self._drag(touch, ended=False)

    def on_touch_up(self, touch: Any) -> bool:
        self._press.clear()
        if self._down and self._down[0] is touch:
            self._down = None
        dragged, spot = self._drag(touch, ended=True), self._spot(touch)
        finger: _Finger | None = touch.ud.pop(self, None)
        if dragged or not (finger and finger.target and finger.target.box.inset(-SLIP).holds(*spot)):
            return dragged
        page = self.shell.front
        self.shell.answer(finger.target.action, finger.quarters)
        # On another page the same word is another button, unless it is the way back.
        stayed, name = page is self.shell.front, finger.target.name
        shared = not (page.takes_repeats or self.shell.front.takes_repeats) and name != "Undo"
        until = self.shell.clock() + (SECOND_PLAYER if shared else SECOND_TAP)
        self.aim.tapped(finger.target, spot, until, repeats=(stayed and page.takes_repeats) or name == "Back")
        self._answer()
        return True

    def _new_pen(self) -> Pen:
        """Gives a fresh pen, with large text also for someone who has asked the system for that."""
        appearance, size = self.shell.appearance, (self.width, self.height)
        appearance = appearance._replace(large=appearance.large or Metrics.fontscale > 1)
        return Pen(size, appearance, theme.unit(*size, self.density), self.pen.present)

    def _render(self, *_: object) -> None:
        """Puts the latest drawing on the canvas, once for each frame."""
        self._page.clear()
        render(self.pen, self._page)

    def _drag(self, touch: Any, *, ended: bool) -> bool:
        finger: _Finger | None = touch.ud.get(self)
        if not (finger and finger.handle):
            return False
        finger.dragging |= math.dist(finger.start, self._spot(touch)) > SLIP
        if finger.dragging and finger.page is self.shell.front:
            self._press.clear()
            finger.handle.moved(Drag(finger.start, self._spot(touch), ended))
            self._answer()
        return finger.dragging

    def _answer(self) -> None:
        self.shell.redraw()
        self.refresh(asked=True)

    def _spot(self, touch: Any) -> tuple[float, float]:
        return touch.x / self.pen.unit, (self.height - touch.y) / self.pen.unit
