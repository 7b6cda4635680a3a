"""A window with a bar, while an older release's store is upgraded before the app can open."""

import time
from pathlib import Path

from companion.records.store import Store
from companion.ui import app

_BETWEEN_FRAMES = 0.1


def upgrade(data_dir: Path) -> None:
    """With nothing to upgrade, it shows nothing. Raises InputError for a newer release's store."""
    drawn = -_BETWEEN_FRAMES

    def show(share: float) -> None:
        nonlocal drawn
        if time.monotonic() >= drawn + _BETWEEN_FRAMES:
            draw(share)
            drawn = time.monotonic()

    Store(data_dir, show).close()


def draw(share: float) -> None:
    """Puts one frame on the glass. Kivy's own loop can run only once, and that is for the app."""
    app.configure_kivy()
    from kivy.core.window import Window
    from kivy.graphics import Canvas
    from kivy.metrics import Metrics

    from companion.ui.pages.waiting import bar
    from companion.ui.paint import theme
    from companion.ui.paint.pen import Pen
    from companion.ui.paint.render import render

    if Window is None:
        return  # The app says why.
    width, height = Window.size
    pen = Pen((width, height), theme.Appearance(), theme.unit(width, height, Metrics.density))
    pen.felt()
    title, track = pen.page.inset(24).middle(520, 150).top(90)
    pen.text("Bringing your games up to date", title, 32, font=theme.Font.DISPLAY, wrap=True)
    bar(pen, track, share)
    render(pen, canvas := Canvas())
    Window.canvas.add(canvas)
    Window.mainloop()  # It only answers the system, which would otherwise call the window frozen.
    Window.dispatch("on_draw")
    Window.dispatch("on_flip")
    Window.canvas.remove(canvas)
