"""What the wheels and the die should be showing, and a walk through every light."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from companion.device.game_lights import lights_of, shortfall, wheels_of
from companion.device.lights import Lights, Wheel
from companion.device.mock import RGB, Pixels, pixels_of
from companion.device.status import LinkState
from companion.device.walk import Step, walk
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Page
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Colour, Font

_LEVELS = {3: "Dim", 7: "Low", None: "Normal", 30: "Bright"}
"""In percent. Above 30, the usual cap on current holds the lights back."""
_DIALS = {Wheel.NS: "North-South", Wheel.EW: "East-West", Wheel.THIRD: "Third"}


class LightsPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._steps: Sequence[Step] = ()
        """Those of the test that are left, the first of which is showing."""
        self._count = 0
        self._began = 0.0

    def watch(self) -> object:
        if self._steps and self.nav.clock() > self._began + self._steps[0].seconds + 1:
            self._go(self._steps[1:])
        return len(self._steps), self._pixels()

    def leave(self) -> None:
        if self._steps:
            self._go(())

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "The wheels and the die")
        keys, body = body.bottom(52 if body.wide else 112, 8)
        levels, key = keys.left(keys.w * 0.66, 12) if pen.page.wide else keys.top(52)
        label, body = body.bottom(24, 4)
        pen.text("Brightness", label.inset(4, 0), 17, theme.FAINT, align="left")
        controls.choose(pen, levels, _LEVELS, self.nav.settings.brightness, self.nav.dim, 20)
        show, said = body.split(0.5) if pen.small and body.wide else body.top(body.h * 0.55)
        self._draw_board(pen, show)
        controls.panel(pen, said)
        headline, detail = said.inset(14, 8).top(said.h * 0.28, 0)
        status = self.nav.state.lights
        if self._steps:
            title = f"Step {self._count - len(self._steps) + 1} of {self._count}: you should see"
            pen.text(title, headline, 20, theme.ACCENT, wrap=True)
            pen.text(self._steps[0].caption, detail, 25, wrap=True, top=True)
            controls.button(pen, key, "Stop", partial(self._go, ()))
        else:
            pen.text(status.message, headline, 26, font=Font.DISPLAY, wrap=True)
            notes = f"{shortfall(status, self.game)} {status.lacks}".strip()
            usual = "The app shows all that they do, with or without them."
            pen.prose(status.remedy or notes or usual, detail, 20, theme.FAINT)
            test = self._test if status.state is LinkState.CONNECTED else None
            controls.button(pen, key, "Test every light", test, controls.MAIN)

    def _draw_board(self, pen: Pen, box: Box) -> None:
        pixels, names = self._pixels(), dict(_DIALS)
        if self.nav.state.view and not self._steps:
            names |= {
                wheel: self.game.side_name(side) for wheel, side in wheels_of(self.game.seating).items()
            }
        rings = {Wheel.NS: pixels.ns, Wheel.EW: pixels.ew, Wheel.THIRD: pixels.third}
        count = 4 if pixels.third else 3
        first, die, *others = box.middle(220 * count, box.w / count + 50).columns(count)
        for cell, (wheel, ring) in zip([first, *others], rings.items(), strict=False):
            label, face = cell.bottom(44, 2)
            _draw_ring(pen, face.fitting(1), ring)
            pen.text(names[wheel], label, 16, wrap=True, top=True)
        pen.fill(face := die.bottom(44, 2)[1].fitting(1), theme.BLACK)
        for cell, pixel in zip(face.inset(face.w * 0.06).grid(8, 8, 1), sum(pixels.die, ()), strict=True):
            pen.disc(cell, _as_seen(pixel))

    def _pixels(self) -> Pixels:
        wheels = self.nav.state.lights.wheels
        if self._steps:
            return pixels_of(self._steps[0].lights, wheels, self.nav.clock() - self._began)
        return pixels_of(lights_of(self.game) if self.nav.state.view else Lights(), wheels)

    def _test(self) -> None:
        self._go(walk(self.nav.state.lights))
        self._count = len(self._steps)

    def _go(self, steps: Sequence[Step]) -> None:
        self._steps, self._began = steps, self.nav.clock()
        self.nav.live.show_lights(steps[0].lights if steps else None)


def _draw_ring(pen: Pen, box: Box, pixels: Sequence[RGB]) -> None:
    pen.disc(box, theme.BLACK)
    x, y, reach = box.x + box.w / 2, box.y + box.h / 2, box.w * 0.39
    for place, pixel in enumerate(pixels):
        turn = math.tau * place / len(pixels)
        pen.disc(
            Box.around(x + reach * math.sin(turn), y - reach * math.cos(turn), box.w * 0.12), _as_seen(pixel)
        )


def _as_seen(pixel: RGB) -> Colour:
    """A pixel's levels are linear light, and a screen's are not. An unlit one is still there to see."""
    return Colour.of(int.from_bytes(bytes(round(20 + 235 * (level / 255) ** 0.6) for level in pixel)))
