"""Teaching the camera a deck: all of it in four rows, then any card that must be shown again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from companion.euchre.cards import BENNY, Card, Suit
from companion.live import Preview
from companion.ui.navigator import Navigator
from companion.ui.pages import corrections
from companion.ui.pages.page import Page, Sheet
from companion.ui.paint import cards, controls, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen
from companion.ui.paint.viewfinder import viewfinder
from companion.vision.arrays import MatLike
from companion.vision.reading import decks
from companion.vision.reading.teaching import Teacher, cards_to_teach


class _WhichCard(Sheet):
    def __init__(self, nav: Navigator, pack: Sequence[Card], picked: Callable[[Card], object]) -> None:
        super().__init__(nav)
        self._pack, self._picked = pack, picked

    def draw(self, pen: Pen) -> None:
        places, cancel = corrections.deck(self, pen, "Which card will you show?", self._pack)
        for card, cell in places.items():
            cards.chip(pen, cell, card, partial(self._close_and, partial(self._picked, card)))
        controls.button(pen, cancel, "Cancel", self.nav.back)


class TeachingPage(Page):
    """Only the worker's thread touches the teacher. The page draws from a copy of what it has learned."""

    def __init__(self, nav: Navigator, name: str, saved: Callable[[str], object]) -> None:
        super().__init__(nav)
        self._name, self._saved = name, saved
        self._teacher: Teacher | None = None
        self._learned: dict[Card, MatLike] = {}
        self._wanted: Card | None = None
        self._preview: Preview | None = None
        self._busy = False
        self._trouble = ""
        # A game is put by meanwhile, or these cards would be taken for its next hand.
        self._put_by = nav.state.game_id
        nav.live.leave()
        self._do(self._begin)

    def leave(self) -> None:
        if self._put_by:
            self.nav.live.resume(self._put_by)

    def watch(self) -> object:
        self._preview = (self.nav.live.picture or self._preview) if self.nav.watching else None
        return self._preview

    def draw(self, pen: Pen) -> None:
        body, _ = self.heading(pen, f"Teach {self._name}")
        keys, body = body.bottom(54)
        step, body = body.bottom(72 if body.wide else 96)
        pack = self._cards
        ranks = [*dict.fromkeys(card.rank for card in pack)]
        beside = body.w > 55 * len(ranks) + 150
        deck, view = body.right(55 * len(ranks), 12) if beside else body.bottom(240, 12)
        viewfinder(pen, view, self._preview, named=False)
        cells = deck.middle(67 * len(ranks), 300).grid(len(ranks), 4, 5 if len(ranks) < 9 else 2)
        for card in pack:
            row = list(Suit).index(card.suit) if card.suit else 0
            self._tile(pen, cells[row * len(ranks) + ranks.index(card.rank)], card)
        if pen.small:  # Its tiles are too small to tap.
            pen.target("Choose a card", deck, self.opens(_WhichCard, pack, self._want))
        controls.panel(pen, step)
        controls.caption(
            pen, step.inset(14, 4), *self._step(), theme.WARNING if self._trouble else theme.ACCENT
        )
        ready = self._teacher and not self._busy
        rows = Choice("All in four rows", partial(self._want, None))
        single = Choice("One card at a time", partial(self._want, self._missing() or pack[0]))
        done = bool(self._learned) and not self._missing() and not self._wanted
        take = self._take if ready and self.nav.watching else None
        choices = [
            rows if self._wanted else single,
            Choice("Take the picture", take, controls.PLAIN if done else controls.MAIN),
            Choice(
                "Save",
                self._save if ready and self._learned else None,
                controls.MAIN if done else controls.PLAIN,
            ),
        ]
        controls.buttons(pen, keys.columns(3), choices)

    def _tile(self, pen: Pen, box: Box, card: Card) -> None:
        if card in self._learned:
            pen.fill(box, theme.PANEL, 8)
            pen.picture(textures.frame(self._learned[card]), box.inset(4))
        else:
            cards.card(pen, box, card)
        if card == self._wanted:
            pen.fill(box.inset(-3), theme.ACCENT, 10, line=4)
        if not pen.small:
            pen.target(card.name, box, partial(self._want, card))

    def _step(self) -> tuple[str, str]:
        count = f"{len(self._learned)} of {len(self._cards)} learned."
        if self._busy:
            return "Looking closely…", "This takes a few seconds."
        if self._trouble:
            return "That did not work", f"{self._trouble[0].upper()}{self._trouble[1:]}."
        if not self.nav.watching:
            return (
                self.nav.state.camera.message,
                "Go back and choose a camera.",
            )
        if self._wanted:
            name = "joker" if self._wanted == BENNY else self._wanted.name
            return f"Show the {name} alone", f"Lay it flat, near the camera. {count}"
        if list(self._learned) == [BENNY]:
            return "The joker is learned", "Save it, or teach the other cards too."
        if not self._missing():
            return (
                f"All {len(self._learned)} are learned",
                "Check that each is in its place. Tap any to show it again.",
            )
        return (
            "Lay the whole deck out in four rows",
            f"Clubs, diamonds, hearts, spades; {self._cards[0].rank} to ace in each. Then take the picture.",
        )

    @property
    def _cards(self) -> tuple[Card, ...]:
        """The faces that the table's rules play with, and any more that this deck has been taught."""
        played = [card for card in self.nav.settings.rules.pack if card in self.nav.settings.rules.reads]
        return cards_to_teach({*played, *self._learned})

    def _missing(self) -> Card | None:
        """Gives the next card to ask for. A joker that was taught first is taken to be all that is wanted."""
        wanted = [] if list(self._learned) == [BENNY] else self._cards
        return next((card for card in wanted if card not in self._learned), None)

    def _want(self, card: Card | None) -> None:
        self._wanted, self._trouble = card, ""

    def _begin(self) -> Teacher:
        folder = self.nav.live.data_dir
        known = decks.load_deck(folder, self._name) if decks.is_taught(folder, self._name) else None
        return Teacher(self._name, known)

    def _take(self) -> None:
        teacher, card, frame = self._teacher, self._wanted, self.nav.live.latest_frame()
        if not teacher or frame is None:
            return

        again = card in self._learned

        def learn() -> Teacher:
            if not card:
                teacher.show_rows(frame)
                return teacher
            teacher.show_card(card, frame)
            if again:  # The old picture may be of another card. It goes only once the new one has served.
                teacher.forget(card)
                teacher.show_card(card, frame)
            return teacher

        self._do(learn)

    def _do(self, job: Callable[[], Teacher]) -> None:
        def attempt() -> tuple[Teacher, dict[Card, MatLike]]:
            return (teacher := job()), teacher.learned

        self._busy = True
        self.nav.work(attempt, self._done, self._refused)

    def _done(self, outcome: tuple[Teacher, dict[Card, MatLike]]) -> None:
        (self._teacher, self._learned), self._busy = outcome, False
        self._want(self._missing() if self._learned else None)

    def _refused(self, why: str) -> None:
        self._trouble, self._busy = why, False

    def _save(self) -> None:
        def saved(_: None) -> None:
            self._saved(teacher.name)
            self.nav.say(f"{teacher.name} is saved, and in use")
            if self.nav.front is self:
                self.nav.back()

        assert self._teacher
        teacher = self._teacher
        self.nav.work(lambda: decks.save_deck(self.nav.live.data_dir, teacher.deck()), saved)
