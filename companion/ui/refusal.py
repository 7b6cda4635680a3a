"""A window with only the reason why the app cannot open, for a system with no console to say it on."""

from kivy.app import App
from kivy.metrics import Metrics
from kivy.uix.widget import Widget

from companion.ui import words
from companion.ui.paint import controls, theme
from companion.ui.paint.pen import Pen
from companion.ui.paint.render import render
from companion.ui.paint.theme import Font


class RefusalApp(App):
    """Shows the reason until a tap anywhere closes it."""

    title = "Euchre Companion"
    use_kivy_settings = False

    def __init__(self, reason: str) -> None:
        super().__init__()
        self._reason = reason

    def build(self) -> Widget:
        sheet = Widget()
        sheet.bind(size=self._draw, on_touch_up=lambda *_: self.stop())
        return sheet

    def _draw(self, sheet: Widget, size: tuple[float, float]) -> None:
        if min(size) <= 1:
            return
        sheet.canvas.clear()
        self.pen = pen = Pen(size, theme.Appearance(), theme.unit(*size, Metrics.density))
        pen.felt()
        controls.panel(pen, box := pen.page.inset(14).middle(600, 400), 20)
        title, box = box.inset(18).top(48)
        key, box = box.bottom(60)
        pen.text("The app cannot open", title, 30, theme.ACCENT, Font.DISPLAY)
        pen.prose(words.breakable(self._reason), box, 22)
        controls.button(pen, key, "Close", self.stop, controls.MAIN, size=22)
        render(pen, sheet.canvas)
