"""How the app looks and sounds."""

from functools import partial

from companion.euchre.rules import Rules
from companion.ui.pages.house_rules import HouseRulesPage
from companion.ui.pages.lights import LightsPage
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

_SWITCHES = {
    "large_text": ("Large text", ""),
    "light_theme": ("Light screen", "Dark lettering on white"),
    "face_seats": ("The tablet lies flat", "Questions turn to face their players"),
    "four_colour": ("Four-color suits", "Clubs are green and diamonds blue"),
    "sounds": ("Sounds", "A chime ends each hand"),
    "full_screen": ("Full screen", ""),
    "live_picture": ("Camera's picture in play", "It may give a card away"),
    "recording": ("Record games", "Keeps video and taps on this device"),
    "review": ("Review of play", "Offered after a hand, never during one"),
}


class SettingsPage(Page):
    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, "Settings")
        rules = self.opens(HouseRulesPage, self.nav.settings.default_rules, self._adopt)
        places = [Choice("The wheels and the die", self.opens(LightsPage))]
        if not self.nav.state.view:  # A game in play has its own, under Names and rules.
            places.append(Choice("House rules", rules))
        cells = body.grid(2, 6, 6) if body.wide else body.rows(len(_SWITCHES) + 2, 8)
        for cell, (field, (label, note)) in zip(cells, _SWITCHES.items(), strict=False):
            on = getattr(self.nav.settings, field)
            controls.switch(pen, cell, label, on, partial(self._set, field, not on), note)
        controls.buttons(pen, cells[-2:], places)

    def _adopt(self, rules: Rules) -> None:
        """They are the default until a saved set is chosen, or they are saved themselves."""
        self.nav.change(rules=rules, preset=None)

    def _set(self, field: str, on: bool) -> None:
        self.nav.change(**{field: on})
        if field == "recording":
            self.nav.live.record(on)
