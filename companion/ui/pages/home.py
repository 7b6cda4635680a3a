"""Where the app opens."""

from __future__ import annotations

import time
from functools import partial

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.seats import Team
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.guide import GuidePage
from companion.ui.pages.history import HistoryPage
from companion.ui.pages.new_game import NewGamePage
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.settings import SettingsPage
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

STILL_SITTING = 3600
"""A game that was in play so few seconds before a launch was cut off, and opens again by itself."""

_LONER = [Card.parse(card) for card in ("QH", "KH", "AH", "JD", "JH")]


class HomePage(Page):
    def __init__(self, nav: Navigator, launched: bool = False) -> None:
        super().__init__(nav)
        self._launched = launched
        self._last: tuple[int, Game] | None = None

    def enter(self) -> None:
        self.nav.work(self._find_last, self._found)

    def _find_last(self) -> tuple[tuple[int, Game] | None, str | None]:
        store = self.nav.live.store
        # An unfinished game is read whole, so that any damage to it is found, and told of, before play.
        if (journal := store.resume()) and journal.id:
            return (journal.id, Game.of(journal.entries)), store.notice
        number = next((each.id for each in store.games(20) if each.over and not each.imported), None)
        return (number, store.game(number)) if number else None, store.notice

    def _found(self, found: tuple[tuple[int, Game] | None, str | None]) -> None:
        (self._last, notice), launched, self._launched = found, self._launched, False
        if not launched or self.nav.front is not self:
            return
        if notice:
            self.nav.open(Ask(self.nav, "About your stored games", [Choice("Go on", lambda: None)], notice))
        elif (
            self._last
            and not (game := self._last[1]).over
            and time.time() - game.entries[-1].at < STILL_SITTING
        ):
            self.nav.resume(self._last[0])

    def draw(self, pen: Pen) -> None:
        pen.fill(pen.page.inset(10), theme.BRASS.faded(0.4), 22, line=1.5)
        title, menu = pen.page.inset(30).split(0.5, 20)
        self._title(pen, title.middle(title.w, 330))
        choices = self._choices()
        tools, keys = menu.middle(400, 92 + 94 * len(choices)).bottom(76, 18)
        controls.buttons(pen, keys.rows(len(choices), 12), choices, 28)
        places = (
            (Icon.CAMERA, "Camera", CameraPage),
            (Icon.HISTORY, "History", HistoryPage),
            (Icon.BOOK, "Rules", GuidePage),
            (Icon.SETTINGS, "Settings", SettingsPage),
        )
        for cell, (icon, label, page) in zip(tools.columns(4), places, strict=True):
            controls.tool(pen, cell, icon, label, self.opens(page))

    def _title(self, pen: Pen, box: Box) -> None:
        hand, box = box.top(box.h - 150, 14)
        cards.fan(pen, hand.middle(hand.w, 160), _LONER)
        name, box = box.top(88, 0)
        pen.text("Euchre", name, 84, font=Font.DISPLAY)
        pen.text("C O M P A N I O N", box, 25, theme.BRASS, Font.DISPLAY)

    def _choices(self) -> list[Choice]:
        new = Choice("New game", self.opens(NewGamePage), controls.MAIN)
        if not self._last:
            return [new]
        number, game = self._last
        if game.over:
            players = " against ".join(words.team(game, team) for team in Team)
            first = Choice(
                "Rematch", partial(self.nav.start, game.start, game.hand.next_dealer), note=players
            )
        else:
            standing = ", ".join(f"{words.team(game, team)} {game.score[team]}" for team in Team)
            first = Choice("Resume", partial(self.nav.resume, number), note=standing)
        return [first._replace(style=controls.MAIN), new._replace(style=controls.QUIET)]
