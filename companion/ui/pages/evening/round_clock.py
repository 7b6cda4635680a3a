"""The evening, as the table screen knows it: its game is followed, and a timed round counts down."""

import math
from functools import partial

from companion.device.lights import Cheer
from companion.euchre import events as ev
from companion.ui.navigator import Navigator
from companion.ui.pages.page import Ask, Page
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice


def _left(nav: Navigator) -> float | None:
    """Seconds, from the deal. The clock runs on while the app is closed, as it does for the other tables."""
    evening = nav.host.evening
    if not (evening and evening.minutes and nav.host.place_of(nav.game, nav.state.game_id)):
        return None
    return evening.minutes * 60 - (nav.live.now - nav.game.entries[0].at)


def goal(nav: Navigator) -> str | None:
    """What the game is played to, if that is the clock."""
    if (left := _left(nav)) is None:
        return None
    return f"{math.ceil(left / 60)} min left" if left > 0 else "time is up"


class RoundClock:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._asked: int | None = None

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
            nav.chime(Cheer.WIN)
        return goal(nav)
