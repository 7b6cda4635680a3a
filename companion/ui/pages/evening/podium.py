"""The end of an evening."""

from functools import partial

from companion.evening.prizes import Prize, podium
from companion.ui.pages.evening import boards, taking_home, words
from companion.ui.pages.evening.base import EveningPage
from companion.ui.pages.evening.standings import StandingsPage
from companion.ui.pages.waiting import Report
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class PodiumPage(EveningPage):
    """While a score is missing it asks for that, and crowns nobody."""

    def draw(self, pen: Pen) -> None:
        evening = self.evening
        body, _ = self.heading(pen, words.verdict(evening))
        keys, body = self.warned(pen, body).bottom(52)
        if podium(evening):
            with pen.arriving("podium", down=40):
                boards.honors(pen, body, evening, self._tell)
        elif evening.missing:
            said = "The podium waits until every game has its score, or is marked as not played."
            pen.prose(said, body.middle(520, body.h), 24, theme.FAINT)
        choices = [
            Choice("Standings", self.opens(StandingsPage)),
            Choice("Home", self.nav.home),
            Choice("Share", partial(taking_home.ask, self.nav, evening), controls.MAIN),
        ]
        controls.buttons(pen, keys.columns(3, 6), choices)

    def _tell(self, prize: Prize) -> None:
        called = words.names(self.evening)
        names = words.listed((called.get(each, each.name) for each in prize.players), len(prize.players))
        self.nav.open(Report(self.nav, f"{prize.title}: {prize.times}", [names]))
