"""The evening, as the table screen knows it: its game is followed, and a timed round counts down."""

from functools import partial

from companion.device.lights import Cheer
from companion.euchre import events as ev
from companion.ui.navigator import Navigator
from companion.ui.pages.evening import words
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice


def _left(nav: Navigator) -> float | None:
    """Gives the seconds that the game at the table has, if it is a timed round's."""
    evening, place = nav.host.evening, nav.host.place_of(nav.game, nav.state.game_id)
    return nav.host.seconds_left if evening and place and place.round == evening.current else None


def goal(nav: Navigator) -> str | None:
    """Says how long the game at the table has left, if it is timed."""
    return None if (left := _left(nav)) is None else words.minutes_left(left)


class RoundClock:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._asked: int | None = None
        self._running = False

    def ring(self) -> str:
        """Chimes for the whole room as the time runs out. Gives what the clock says."""
        left = self._page.nav.host.seconds_left
        running, self._running = self._running, left is not None and left > 0
        if left is not None and running and not self._running:
            self._page.nav.chime(Cheer.WIN)
        return "" if left is None else words.minutes_left(left)

    def watch(self) -> object:
        """Once the time is up, each hand is asked about until the table lets one be the last."""
        nav, game = self._page.nav, self._page.game
        nav.host.follow(nav.state)
        left, number = _left(nav), game.hand.number
        ending = game.reached_end or game.said(number + 1).finish
        if (
            left is not None
            and left <= 0
            and not ending
            and nav.front is self._page
            and self._asked != number
        ):
            self._asked = number
            choices = [
                Choice("Play out this hand", partial(nav.tap, ev.Finish(), number + 1), controls.MAIN),
                Choice("Stop now", partial(nav.tap, ev.Finish(), number), note="The score stands"),
            ]
            nav.open(Ask(nav, "Time is up", choices))
        return self.ring(), nav.host.evening
