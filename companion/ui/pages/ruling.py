"""A renege, with its proof, for the table to rule on."""

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.pages.corrections import CardSheet, ask_shown
from companion.ui.pages.hand import HandPage
from companion.ui.pages.page import AboutHand, Sheet
from companion.ui.paint import cards, controls, textures, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


class RulingSheet(AboutHand, Sheet):
    takes_repeats = False

    @property
    def spent(self) -> bool:
        return super().spent or not self.hand.accusation

    def draw(self, pen: Pen) -> None:
        renege = self.hand.accusation
        assert renege
        name, led, trump = self.hand.name(renege.seat), renege.suit.word, f"{words.trump_is(self.hand)}."
        title = f"Hand {self.hand.shown_number}: Did {name} renege?"
        body = self.frame(pen, title, 720, 380 if pen.page.wide else 500, turns=True)
        keys, body = body.bottom(56 if pen.small else 64, 4)
        sentence, body = body.bottom((56 if pen.small else 72) if pen.page.wide else 150, 4)
        lead, failed, held = body.columns(3, 6)
        self._exhibit(
            pen, lead, f"{self.hand.name(renege.leader)} led", renege.lead, renege.trick, renege.leader
        )
        self._exhibit(pen, failed, f"{name} played", renege.card, renege.trick, renege.seat)
        if renege.held_until or self.hand.over:
            verb = "Later played" if renege.held_until else "But was holding"
            self._exhibit(pen, held, verb, renege.held, renege.held_until, renege.seat)
            pen.prose(f"{trump} {renege.explain(name)}", sentence, 20)
        else:  # That card is still in the player's hand.
            self._exhibit(pen, held, "But is holding", None, None, renege.seat)
            failure = f"{name} did not follow {led} in trick {renege.trick}, but showed one."
            pen.prose(f"{trump} {failure}", sentence, 20)
        uphold, dismiss = (
            self.says(ev.Ruling(renege.seat, renege.trick, to), self.number) for to in (True, False)
        )
        choices = [
            Choice("Yes, a renege", uphold, controls.GRAVE, f"Costs {self.hand.penalty} points"),
            Choice("No, let it go", dismiss, controls.MAIN, "No penalty"),
            Choice("Fix a card", self.opens(HandPage, self.number), note="Or the call"),
        ]
        controls.buttons(pen, keys.columns(3, 4), choices, 22)

    def _exhibit(
        self, pen: Pen, box: Box, caption: str, card: Card | None, trick: int | None, seat: Seat
    ) -> None:
        """Draws the camera's picture of a card, beside what it was read as."""
        pen.fill(box, theme.FELT_EDGE)
        top, rest = box.inset(4).top(26 if pen.page.wide else 44, 0)
        pen.text(caption, top, 20, theme.side(self.hand, seat), wrap=True)
        when, rest = rest.top(20, 6)
        pen.text(f"in trick {trick}" if trick else "as shown", when, 16, theme.FAINT)
        jpeg = self.nav.view.pictures.get((self.number, trick, seat)) if trick else None
        if card and jpeg and (photograph := textures.photograph(jpeg)):
            read, rest = rest.right(64, 6) if rest.wide else rest.bottom(40, 6)
            pen.picture(photograph, rest)
            cards.chip(pen, read.middle(76, 40), card, trump=self.hand.trump)
        else:
            cards.card(pen, rest.inset(4), card, self.hand.trump)
        fix = self.opens(CardSheet, self.number, trick, seat) if trick else ask_shown(self, self.number, seat)
        pen.target(f"Fix: {caption}", box, fix)
