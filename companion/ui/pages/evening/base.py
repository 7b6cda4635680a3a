"""What the screens of an evening have in common."""

from functools import partial

from companion.evening.evening import Evening
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class EveningPage(Page):
    """About the host's evening."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._ledger = nav.host.ledger

    @property
    def evening(self) -> Evening:
        assert self.nav.host.evening
        return self.nav.host.evening

    @property
    def spent(self) -> bool:
        return self.nav.host.ledger is not self._ledger

    def enter(self) -> None:
        self.nav.host.refresh()

    def warned(self, pen: Pen, body: Box) -> Box:
        """Gives the room that is left under any warning."""
        if trouble := self.nav.host.trouble:
            strip, body = body.top(48, 4)
            said = f"You can play on. It will be saved once this is fixed: {trouble}."
            why = self.opens(Ask, "The evening is not saved", [Choice("Go on", lambda: None)], said)
            controls.button(pen, strip, "Not saved! Tap here", why, controls.GRAVE)
        elif place := next(iter(self.evening.reopened), None):
            strip, body = body.top(48, 4)
            said = f"{words.unit(self.evening).title()} {place.round + 1} is not over, so it does not count"
            resume = partial(self.nav.resume, self.evening.numbers[place])
            controls.button(pen, strip, said, resume, controls.GRAVE, "Tap to play on, or to finish it")
        return body
