"""The taught decks, and which of them the camera reads."""

from __future__ import annotations

from functools import partial

from companion.ui.navigator import Navigator
from companion.ui.pages.keyboard import Typing
from companion.ui.pages.page import Ask, Page
from companion.ui.pages.teaching import TeachingPage
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.vision.reading import decks

_WHY = (
    "Ordinary decks are read as they are. Teach one whose letters or signs the camera gets wrong. "
    "Two decks that are used in turn can both be on."
)


class DecksPage(Page):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._names: list[str] = []

    def enter(self) -> None:
        self.nav.work(partial(decks.deck_names, self.nav.live.data_dir), partial(setattr, self, "_names"))

    def draw(self, pen: Pen) -> None:
        body, corner = self.heading(pen, "Decks", 120)
        why, body = body.top(76 if body.wide else 110)
        pen.prose(_WHY, why.inset(6, 0), 20, align="left")
        new, body = body.bottom(60)
        unused = next(
            name for n in range(len(self._names) + 1) if (name := f"Deck {n + 1}") not in self._names
        )
        naming = self.opens(Typing, "What is the deck called?", unused, self._teach)
        controls.button(pen, new.middle(320, 60), "Teach a new deck", naming, controls.MAIN, size=22)
        rows = body.stack(64)
        for row, name in zip(rows, self.leaf(pen, corner, self._names, len(rows)), strict=False):
            keys, row = row.right(186)
            on = name.casefold() in map(str.casefold, self.nav.settings.decks)
            controls.switch(pen, row, name, on, partial(self._use, name, not on))
            sure = [
                Choice("Keep it", lambda: None, controls.MAIN),
                Choice("Forget it", partial(self._forget, name), controls.GRAVE),
            ]
            choices = [
                Choice("Teach more", partial(self._teach, name)),
                Choice("Forget", self.opens(Ask, f"Forget {name}?", sure)),
            ]
            controls.buttons(pen, keys.columns(2), choices, 18)
        if not self._names:
            pen.prose("No deck has been taught.", body, 22, theme.FAINT)

    def _teach(self, name: str) -> None:
        self.nav.open(TeachingPage(self.nav, name, lambda taught: self._use(taught, True)))

    def _use(self, name: str, on: bool) -> None:
        others = [each for each in self.nav.settings.decks if each.casefold() != name.casefold()]
        self.nav.change(decks=(*others, name) if on else tuple(others))
        self.nav.live.use_decks(self.nav.settings.decks)

    def _forget(self, name: str) -> None:
        self._use(name, False)
        self.nav.work(partial(decks.delete_deck, self.nav.live.data_dir, name), lambda _: self.enter())
