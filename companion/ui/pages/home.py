"""Where the app opens."""

from __future__ import annotations

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.evening.evening import Evening
from companion.evening.ledger import Ledger
from companion.records.settings import Settings
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import rematch, welcome
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.evening import past
from companion.ui.pages.evening import words as evening_words
from companion.ui.pages.evening.rounds import RoundPage
from companion.ui.pages.guide import GuidePage
from companion.ui.pages.history import HistoryPage
from companion.ui.pages.new_game import NewGamePage, NewScorepadPage
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.room import RoomPage
from companion.ui.pages.settings import SettingsPage
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Icon
from companion.ui.paint.theme import Font

STILL_SITTING = 3600
"""A game opens by itself at launch if it was in play this many seconds ago or fewer."""

_LONER = [Card.parse(card) for card in ("QH", "KH", "AH", "JD", "JH")]


class _Found(NamedTuple):
    """What the store holds of the last time."""

    game: tuple[int, Game] | None
    evening: tuple[Ledger, Evening | None]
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
        store, last, evening = self.nav.live.store, None, self.nav.host.find()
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
            self.nav.host.open(*found.evening)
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
        """Tells whether the last game was cut off just now, and no evening has begun since."""
        if not self._last or (game := self._last[1]).over:
            return False
        tonight, place = self.nav.host.tonight, self.nav.host.place_of(game, self._last[0])
        left_behind = tonight and not place and game.entries[-1].at < (tonight.started or 0)
        return not left_behind and time.time() - game.entries[-1].at < STILL_SITTING

    def draw(self, pen: Pen) -> None:
        if not pen.small:
            pen.fill(pen.page.inset(10), theme.ACCENT.faded(0.4), 22, line=1.5)
        tools, body = pen.page.inset(10 if pen.small else 24).bottom(60 if pen.page.wide else 128, 12)
        title, menu = body.split(0.46, 14)
        if self.nav.settings.welcomed or self._last or self.nav.host.evening:
            self._title(pen, title.middle(title.w, 330))
        else:
            welcome.invite(self, pen, title.middle(420, 340))
        rows = self._choices()
        keys = menu.middle(440, 92 * len(rows))
        for number, (row, choices) in enumerate(zip(keys.rows(len(rows)), rows, strict=True)):
            styled = [each._replace(style=controls.QUIET if number else controls.MAIN) for each in choices]
            controls.buttons(pen, row.columns(len(choices)), styled, 28 if len(choices) == 1 else 24)
        places = (
            (Icon.CAMERA, "Camera", CameraPage),
            (Icon.HISTORY, "History", HistoryPage),
            (Icon.TROPHY, "Evenings", past.EveningsPage),
            (Icon.PHONE, "Phones", RoomPage),
            (Icon.BOOK, "Rules", GuidePage),
            (Icon.SETTINGS, "Settings", SettingsPage),
        )
        for cell, (icon, label, page) in zip(
            tools.columns(6, 6) if pen.page.wide else tools.grid(3, 2, 6), places, strict=True
        ):
            controls.tool(pen, cell, icon, label, self.opens(page))

    def _title(self, pen: Pen, box: Box) -> None:
        hand, box = box.top(box.h - 150, 14)
        cards.fan(pen, hand.middle(hand.w, 160), _LONER)
        name, box = box.top(88, 0)
        pen.text("Euchre", name, 84, font=Font.DISPLAY)
        pen.text("C O M P A N I O N", box, 25, theme.ACCENT, Font.DISPLAY)

    def _choices(self) -> list[list[Choice]]:
        """Gives the rows of buttons, with the likeliest first."""
        new, pad = (
            Choice("New game", self.opens(NewGamePage)),
            Choice("Scorepad", self.opens(NewScorepadPage), note="Just the points"),
        )
        if tonight := self.nav.host.tonight:
            back = Choice(
                "Back to the evening",
                self.opens(RoundPage),
                note=evening_words.which(tonight, tonight.current),
            )
            return [[each] for each in (back, *self._carrying_on())] + [[new, pad]]
        evening = Choice(
            "New evening", past.safely(self, partial(past.start, self.nav)), note="With standings"
        )
        return [[each] for each in (*self._carrying_on(), new)] + [[pad, evening]]

    def _carrying_on(self) -> list[Choice]:
        if not self._last:
            return []
        number, game = self._last
        if self.nav.host.place_of(game, number) and (self.nav.host.tonight or game.over):
            return []
        if game.over:
            players = " against ".join(words.side(game, side) for side in game.seating.sides)
            return [rematch.choice(self, game)._replace(note=players)]
        return [Choice("Resume", partial(self.nav.resume, number), note=words.standing(game))]
