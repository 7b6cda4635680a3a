"""Where the app opens."""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from companion.errors import InputError
from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.seats import Team
from companion.evening.evening import Evening
from companion.evening.ledger import Ledger, plans
from companion.records.settings import Settings
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import welcome
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.evening import past
from companion.ui.pages.evening import words as evening_words
from companion.ui.pages.evening.rounds import RoundPage
from companion.ui.pages.guide import GuidePage
from companion.ui.pages.history import HistoryPage
from companion.ui.pages.new_game import NewGamePage, rematch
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


class _Found(NamedTuple):
    """What the store holds of the last time."""

    game: tuple[int, Game] | None
    evening: tuple[Ledger, Evening] | None
    notice: str | None
    damaged_settings: Path | None


class HomePage(Page):
    def __init__(self, nav: Navigator, launched: bool = False) -> None:
        super().__init__(nav)
        self._launched = launched
        self._last: tuple[int, Game] | None = None

    def enter(self) -> None:
        if self.nav.host.trouble:
            self.nav.host.refresh()
        self.nav.work(self._find_last, self._found)

    def _find_last(self) -> _Found:
        store, last, evening = self.nav.live.store, None, None
        with suppress(InputError):  # The list of evenings tells of one that is damaged.
            recent = plans(store, 10)
            going_on = (number for number, plan in recent.items() if plan and self.nav.host.goes_on(plan))
            if chosen := next(chain(going_on, recent), None):
                evening = (ledger := Ledger(store, chosen)), ledger.read()
        # An unfinished game is read whole, so that any damage to it is found, and told of, before play.
        if (journal := store.resume()) and journal.id:
            last = journal.id, Game.of(journal.entries)
        elif number := next((each.id for each in store.games(20) if each.over and not each.imported), None):
            last = number, store.game(number)
        return _Found(last, evening, store.notice, Settings.damaged(store.folder))

    def _found(self, found: _Found) -> None:
        self._last, launched, self._launched = found.game, self._launched, False
        if self.nav.front is not self:
            return
        if not self.nav.host.trouble:
            self.nav.host.open(*found.evening or (Ledger(self.nav.live.store), None))
        if not launched:
            return
        go_on = [Choice("Go on", lambda: None)]
        if found.notice:
            self.nav.open(Ask(self.nav, "About your stored games", go_on, found.notice))
        if kept := found.damaged_settings:
            said = (
                "They start over, without your saved rules. History, Restore brings those back from a backup."
                f"\nThe damaged file is kept as {kept.name}."
            )
            self.nav.open(Ask(self.nav, "The settings could not be read", go_on, said))
            self.nav.change()  # Stores new ones, so that this is said once.
        if self.nav.front is not self:
            return
        if self._in_play() and self._last:
            self.nav.resume(self._last[0])
        elif self.nav.host.tonight:
            self.nav.open(RoundPage(self.nav))

    def _in_play(self) -> bool:
        """An evening that has gone on without its last game has left that game behind."""
        if not self._last or (game := self._last[1]).over:
            return False
        tonight, place = self.nav.host.tonight, self.nav.host.place_of(game, self._last[0])
        left_behind = tonight and not place and game.entries[-1].at < (tonight.started or 0)
        return not left_behind and time.time() - game.entries[-1].at < STILL_SITTING

    def draw(self, pen: Pen) -> None:
        pen.fill(pen.page.inset(10), theme.ACCENT.faded(0.4), 22, line=1.5)
        title, menu = pen.page.inset(24).split(0.47, 14)
        if self.nav.settings.welcomed or self._last or self.nav.host.evening:
            self._title(pen, title.middle(title.w, 330))
        else:
            welcome.invite(self, pen, title.middle(420, 320))
        choices = self._choices()
        tools, keys = menu.middle(420, 92 + 94 * len(choices)).bottom(76, 18)
        controls.buttons(pen, keys.rows(len(choices), 12), choices, 28)
        places = (
            (Icon.CAMERA, "Camera", CameraPage),
            (Icon.HISTORY, "History", HistoryPage),
            (Icon.MENU, "Evenings", past.EveningsPage),
            (Icon.BOOK, "Rules", GuidePage),
            (Icon.SETTINGS, "Settings", SettingsPage),
        )
        for cell, (icon, label, page) in zip(tools.columns(len(places), 4), places, strict=True):
            controls.tool(pen, cell, icon, label, self.opens(page))

    def _title(self, pen: Pen, box: Box) -> None:
        hand, box = box.top(box.h - 150, 14)
        cards.fan(pen, hand.middle(hand.w, 160), _LONER)
        name, box = box.top(88, 0)
        pen.text("Euchre", name, 84, font=Font.DISPLAY)
        pen.text("C O M P A N I O N", box, 25, theme.ACCENT, Font.DISPLAY)

    def _choices(self) -> list[Choice]:
        """The likeliest comes first."""
        choices = [*self._carrying_on(), Choice("New game", self.opens(NewGamePage))]
        if tonight := self.nav.host.tonight:
            note = evening_words.which(tonight, tonight.current)
            choices.insert(0, Choice("Back to the evening", self.opens(RoundPage), note=note))
        else:
            note = "Several games, with standings"
            choices.append(Choice("New evening", past.safely(self, partial(past.start, self.nav)), note=note))
        return [each._replace(style=controls.QUIET if n else controls.MAIN) for n, each in enumerate(choices)]

    def _carrying_on(self) -> list[Choice]:
        if not self._last:
            return []
        number, game = self._last
        if self.nav.host.place_of(game, number) and (self.nav.host.tonight or game.over):
            return []
        if game.over:
            players = " against ".join(words.team(game, team) for team in Team)
            return [Choice("Rematch", rematch(self.nav, game), note=players)]
        standing = ", ".join(f"{words.team(game, team)} {game.score[team]}" for team in Team)
        return [Choice("Resume", partial(self.nav.resume, number), note=standing)]
