"""What the screens of an evening have in common."""

from collections.abc import Callable
from functools import partial

from companion.evening.evening import Evening
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.evening.scores import enter_score
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen

Change = Callable[[Callable[[Evening], Evening]], object]
"""Has the round's page make a change that may take a moment."""


class EveningPage(Page):
    """It is about the host's evening, and closes when another is opened."""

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

    def watch(self) -> object:
        return self.nav.host.evening

    def warned(self, pen: Pen, body: Box) -> Box:
        """Shows the most pressing thing that keeps a score from counting. Gives the room under it."""
        if warning := self.warning():
            strip, body = body.top(48, 6)
            controls.button(pen, strip, warning.label, warning.action, controls.GRAVE, size=18)
        return body

    def warning(self) -> Choice | None:
        evening = self.evening
        if trouble := self.nav.host.trouble:
            said = f"You can play on. It will be saved once this is fixed: {trouble}."
            why = self.opens(Ask, "The evening is not saved", [Choice("Go on", lambda: None)], said)
            return Choice("Not saved! Tap here", why)
        for place in evening.disputes:
            return Choice(f"{words.where(evening, place)}: check its score", enter_score(self.nav, place))
        for place in evening.reopened:
            resume = partial(self.nav.resume, evening.numbers[place])
            return Choice(f"{words.where(evening, place)} is not over: tap to finish it", resume)
        for place in (each for each in evening.missing if evening.over or each.round < evening.current):
            return Choice(f"{words.where(evening, place)}: enter its score", enter_score(self.nav, place))
        return None
