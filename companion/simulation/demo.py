"""The demo's game, and a camera that films it for a live table."""

import time
from collections import deque
from collections.abc import Callable

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.simulation.conditions import PERFECT, Conditions
from companion.simulation.director import write_script
from companion.simulation.mishaps import UNRULY, USUAL, Mishap
from companion.simulation.optics import Viewpoint
from companion.simulation.render import FPS, Renderer
from companion.simulation.script import Script, Setting
from companion.vision.arrays import MatLike
from companion.vision.sources.source import Source

SEED = 10
PATIENCE = 15.0
"""Seconds that the viewer has to give a ruling or an answer, before it is given for them."""

_FLOWERED = 50  # the seed of a cloth
_SETTING = Setting(viewpoint=Viewpoint(elevation=68, turn=5, scale=150), pace=1.2)
_RATES = {Mishap.NUDGED: 0.3, Mishap.LATE_CALL: 0.2, Mishap.LONER: 0.15}
_UNRULY_SETTING = Setting(
    cloth=_FLOWERED,
    people=3,
    viewpoint=Viewpoint(elevation=52, turn=-41, scale=140, distance=9, barrel=0.1),
    pace=1.2,
    pile=True,
    askew=0.6,
    tossing=0.35,
    turning=0.35,
)
_MANNERS = {mishap: rate for mishap, rate in UNRULY.items() if mishap not in USUAL}
_HABITS = dict.fromkeys((Mishap.SHUFFLED, Mishap.KITTY_LEFT, Mishap.STACKED_TRICKS), 1.0)
UNRULY_TABLE = Conditions(
    shake=0.6, hunting=0.4, swings=0.6, fans=0.9, forearms=0.7, mugs=0.5, shadows=0.6, heads=0.5, warmth=0.3
)


def demo_script(rules: Rules, seed: int = SEED, *, unruly: bool = False) -> Script:
    """A whole game, with a renege in its second hand."""
    rates, setting = (_RATES | _MANNERS | _HABITS, _UNRULY_SETTING) if unruly else (_RATES, _SETTING)
    return write_script(seed, ev.Start(rules), rates=rates, setting=setting, planted={2: [Mishap.RENEGE]})


class Performance(Source):
    """Films a script in real time and taps its taps. The players wait while a ruling or an answer is due."""

    noisy = False

    def __init__(
        self,
        script: Script,
        game: Callable[[], Game | None],
        tap: Callable[[ev.Event, int | None], object],
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
        conditions: Conditions = PERFECT,
    ) -> None:
        self._script, self._game, self._tap, self._clock, self._sleep = script, game, tap, clock, sleep
        self._renderer = Renderer(script, conditions)
        self._last = clock()
        self.begin()

    def begin(self) -> None:
        self.at = self._waited = 0.0
        self._taps = deque(tap for tap in self._script.taps if not isinstance(tap.event, ev.Start))

    def read(self) -> MatLike:
        self._sleep(max(0, self._last + 1 / FPS - self._clock()))
        # On a machine that cannot keep up, the players slow down.
        passed, self._last = min(self._clock() - self._last, 0.25), self._clock()
        if (game := self._game()) and not self._waits(game, passed):
            self.at = min(self.at + passed, self._script.length)
            while self._taps and self._taps[0].at <= self.at:
                if isinstance(event := self._taps.popleft().event, ev.Event) and not game.over:
                    self._tap(event, None)
        return self._renderer.frame(self.at)

    def _waits(self, game: Game, passed: float) -> bool:
        waiting = [hand for hand in game.undecided if hand.over]
        hand = next(iter([*waiting, *(game.guesses if game.reached_end else ())]), None)
        self._waited = self._waited + passed if hand else 0
        if hand and self._waited > PATIENCE:
            self._waited = 0
            if renege := hand.accusation:
                self._tap(ev.Ruling(renege.seat, renege.trick, upheld=True), hand.number)
            elif question := hand.question or hand.guess:
                self._tap(question.answers[0], hand.number)
        return hand is not None
