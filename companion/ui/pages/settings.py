"""How the app looks and sounds."""

from functools import partial

from companion.euchre.rules import Rules
from companion.ui import voice
from companion.ui.pages.house_rules import HouseRulesPage
from companion.ui.pages.lights import LightsPage
from companion.ui.pages.notices import NoticesPage
from companion.ui.pages.page import Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

_SWITCHES = {
    "large_text": ("Large text", ""),
    "light_theme": ("Light screen", "Dark lettering on white"),
    "speech": ("Say the score aloud", "And trump, once it is called"),
    "sounds": ("Chimes", "At the end of each hand"),
    "four_colour": ("Four-color suits", "Green clubs, blue diamonds"),
    "face_seats": ("The tablet lies flat", "Questions face their players"),
    "full_screen": ("Full screen", ""),
    "review": ("Review of play", "Offered after each hand"),
    "live_picture": ("Show the camera's view", "It may give a card away"),
    "recording": ("Record games", "Keeps video on this device"),
}


class SettingsPage(Page):
    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Settings", 120)
        places = [
            Choice("The wheels and the die", self.opens(LightsPage)),
            Choice("Licenses", self.opens(NoticesPage)),
        ]
        if not self.nav.state.view:  # A game in play has its own, under Names and rules.
            rules = self.opens(HouseRulesPage, self.nav.settings.default_rules, self._adopt)
            places.insert(0, Choice("House rules", rules))
        foot, body = body.bottom(52, 6)
        controls.buttons(pen, foot.columns(len(places), 6), places)
        across = 2 if body.wide else 1
        rows = body.rows(len(body.stack(52, 6)), 6)
        cells = [cell for row in rows for cell in row.columns(across, 6)]
        for cell, field in zip(
            cells, self.leaf(pen, corner, list(_SWITCHES), len(cells), across), strict=False
        ):
            on, (label, note) = getattr(self.nav.settings, field), _SWITCHES[field]
            controls.switch(pen, cell, label, on, partial(self._set, field, not on), note)

    def _adopt(self, rules: Rules) -> None:
        """Makes these rules the default, in place of any saved set."""
        self.nav.change(rules=rules, preset=None)

    def _try_voice(self, available: bool) -> None:
        self.nav.change(speech=available)
        if available:
            self.nav.speak("I will say the score.")
        else:
            self.nav.say("This device has no voice")

    def _set(self, field: str, on: bool) -> None:
        if field == "speech" and on:
            self.nav.work(voice.available, self._try_voice)
            return
        self.nav.change(**{field: on})
        if field == "recording":
            self.nav.live.record(on)
