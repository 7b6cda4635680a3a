"""How the wheels and the die are, and a walk through every light."""

from __future__ import annotations

from functools import partial

from companion.device.status import LinkState
from companion.device.walk import walk
from companion.euchre.seats import Team
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import controls, lights, theme
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

_LEVELS = {3: "Dim", 7: "Low", None: "Normal", 30: "Bright"}
"""In percent. Above 30, the usual cap on current holds the lights back."""


class LightsPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._step: int | None = None
        self._until = 0.0
        self._steps = walk(nav.state.lights)

    def watch(self) -> object:
        if self._step is not None and self.nav.clock() > self._until:
            self._go(self._step + 1 if self._step + 1 < len(self._steps) else None)
        mock = self.nav.live.link.mock
        return self._step, mock and mock.pixels()

    def leave(self) -> None:
        if self._step is not None:
            self._go(None)

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "The wheels and the die")
        status, link = self.nav.state.lights, self.nav.live.link
        keys, body = body.bottom(60 if body.wide else 128, 12)
        levels, key = keys.left(keys.w * 0.68, 16) if pen.page.wide else keys.top(60)
        label, body = body.bottom(22, 4)
        pen.text("Brightness", label.inset(4, 0).moved(0, 8), 17, theme.SAGE, align="left")
        controls.choose(pen, levels, _LEVELS, self.nav.settings.brightness, self.nav.dim, 20)
        said, show = body.bottom(120 if body.wide else 190, 12)
        mock = link.mock.pixels() if link.mock else None
        ns, die, ew = show.middle(640, show.h).columns(3, 14)
        for cell, team in ((ns, Team.NS), (ew, Team.EW)):
            lights.wheel(pen, cell, lights.ring(self.game, team, mock), team.value, theme.TEAMS[team])
        if mock:
            lights.matrix(pen, die.inset(12), mock.die)
        else:
            lights.die(pen, die.inset(24), self.game.hand)
        controls.panel(pen, said)
        headline, detail = said.inset(14, 8).top(said.h * 0.42, 0)
        if self._step is None:
            pen.text(status.message, headline, 26, font=Font.DISPLAY, wrap=True)
            usual = "The app shows all that they do, with or without them."
            pen.prose(status.remedy or status.lacks or usual, detail, 20, theme.SAGE)
            test = partial(self._go, 0) if status.state is LinkState.CONNECTED else None
            controls.button(pen, key.middle(320, key.h), "Test every light", test, controls.MAIN, size=22)
        else:
            pen.text(
                f"Step {self._step + 1} of {len(self._steps)}: you should see", headline, 20, theme.BRASS
            )
            pen.text(self._steps[self._step].caption, detail, 25, wrap=True, top=True)
            controls.button(pen, key.middle(320, key.h), "Stop", partial(self._go, None), size=22)

    def _go(self, step: int | None) -> None:
        self._step = step
        if step == 0:
            self._steps = walk(self.nav.state.lights)
        self.nav.live.show_lights(None if step is None else self._steps[step].lights)
        if step is not None:
            self._until = self.nav.clock() + self._steps[step].seconds + 1
