"""How the app looks and sounds."""

from functools import partial

from companion.ui.pages.lights import LightsPage
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.pen import Pen

_SWITCHES = {
    "face_seats": ("The tablet lies flat", "North's edge is turned to face North"),
    "four_colour": ("Four-colour suits", "Clubs are green and diamonds blue"),
    "sounds": ("Sounds", "A chime ends each hand"),
    "full_screen": ("Full screen", "F11 does the same"),
    "live_picture": ("Camera's picture in play", "It may give a card away"),
    "recording": ("Record games", "Keeps video and taps on this device"),
}


class SettingsPage(Page):
    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "Settings")
        cells = body.middle(body.w, 400).grid(2, 4, 10) if body.wide else body.rows(len(_SWITCHES) + 1, 10)
        for cell, (field, (label, note)) in zip(cells, _SWITCHES.items(), strict=False):
            on = getattr(self.nav.settings, field)
            controls.switch(pen, cell.middle(cell.w, 86), label, on, partial(self._set, field, not on), note)
        lights = cells[len(_SWITCHES)]
        controls.button(pen, lights.middle(lights.w, 86), "The wheels and the die", self.opens(LightsPage))

    def _set(self, field: str, on: bool) -> None:
        self.nav.change(**{field: on})
        if field == "recording":
            self.nav.live.record(on)
