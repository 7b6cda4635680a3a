"""Any hand, laid out trick by trick, where a tap on any part of it fixes that part."""

from __future__ import annotations

from functools import partial

from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.position import TRICKS
from companion.euchre.seats import Seat
from companion.table.saved_hand import SUFFIX
from companion.ui import words
from companion.ui.pages import files, review
from companion.ui.pages.corrections import (
    CallSheet,
    CardSheet,
    UpcardSheet,
    ask_result,
    ask_shown,
    ask_who,
    query,
)
from companion.ui.pages.page import AboutHand, Ask, Page
from companion.ui.paint import cards, controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Pen


def save_offer(page: Page, hand: Hand) -> list[Choice]:
    """Gives a button that saves the hand's film, if there is one. People are first told what it shows."""
    if not page.nav.live.can_save_hand(hand.number):
        return []
    write = partial(page.nav.live.save_hand, hand.number)
    save = partial(files.share, page.nav, f"euchre-hand-{hand.shown_number}{SUFFIX}", write)
    warning = "The file shows the camera's whole picture, with any faces and cards in people's hands."
    choices = [Choice("Cancel", lambda: None), Choice("Save it", save, controls.MAIN)]
    return [Choice("Save this hand", page.opens(Ask, f"Save hand {hand.shown_number}?", choices, warning))]


class HandPage(AboutHand):
    def draw(self, pen: Pen) -> None:
        game, hand = self.game, self.hand
        offer = review.of_hand(self, hand)
        body, corner = self.heading(pen, f"Hand {hand.shown_number}: tap what is wrong", 96 * len(offer))
        controls.buttons(pen, [corner], offer)
        facts, play = body.left(200) if body.wide else body.top(176)
        points = words.gains(hand, hand.points) * (hand not in game.undecided)
        upcard = hand.upcard.name.capitalize() if hand.upcard else "Not seen"
        choices = [
            Choice(hand.name(hand.dealer), ask_who(self, "Who dealt?", ev.Deal, self.number), note="Dealer"),
            Choice(upcard, self.opens(UpcardSheet, self.number), note=words.upcard(hand) or "Upcard"),
            Choice(self._call(), self.opens(CallSheet, self.number), note="Call"),
            Choice(words.ending(game, hand), ask_result(self, self.number), note=points or "Result"),
        ]
        choices += save_offer(self, hand)
        cells = facts.rows(len(choices), 6) if body.wide else facts.grid(2, -(-len(choices) // 2), 6)
        controls.buttons(pen, cells, choices)
        if hand.said.exchanged:
            said, play = play.bottom(22, 2)
            pen.prose(
                ". ".join(words.exchange(hand, seat) for seat in Seat if seat in hand.said.exchanged), said
            )
        controls.panel(pen, play)
        self._tricks(pen, play.inset(6).middle(play.w, 420))

    def _call(self) -> str:
        hand = self.hand
        if hand.call:
            return words.answer(hand, hand.call) + "?" * words.guessed(self.game, hand, ev.Call)
        return hand.trump.word.capitalize() + "?" * hand.trump_inferred if hand.trump else "None"

    def _name(self, pen: Pen, box: Box, seat: Seat) -> None:
        name = self.hand.name(seat)
        if seat not in self.hand.said.shown:
            pen.text(name, box, 20, theme.side(self.hand, seat), align="left")
            return
        box = box.middle(box.w, 72)
        controls.key(pen, box, f"{seat.name.title()}'s shown hand", ask_shown(self, self.number, seat))
        upper, lower = box.inset(2).top(box.h * 0.4, 0)
        pen.text(name, upper, 20, theme.side(self.hand, seat))
        pen.prose("Shown", lower, 16)

    def _tricks(self, pen: Pen, box: Box) -> None:
        hand = self.hand
        answers = hand.question.answers if hand.question else ()
        asked = {(each.trick, each.seat) for each in answers if isinstance(each, ev.Played)}
        heads, box = box.top(24, 2)
        for trick, head in enumerate(heads.left(heads.w * 0.2, 4)[1].columns(TRICKS, 3), 1):
            pen.text(f"Trick {trick}", head, 16, theme.FAINT)
        for row, seat in zip(box.rows(len(hand.seating.seats), 4), hand.seating.seats, strict=True):
            name, row = row.left(row.w * 0.2, 4)
            self._name(pen, name, seat)
            if seat in hand.out:
                pen.prose("Sits out", row, 18, theme.FAINT)
                continue
            for trick, cell in enumerate(row.columns(TRICKS, 3), 1):
                plays = dict(hand.tricks[trick - 1].plays) if trick <= len(hand.tricks) else {}
                if seat in plays:
                    won = hand.winners[trick - 1 : trick] == (seat,)
                    cards.card(pen, cell.inset(3), plays[seat], hand.trump, winning=won)
                else:
                    cards.place(pen, cell.inset(3))
                if trick <= len(hand.tricks) + 1:
                    if seat not in plays:
                        pen.text("+", cell, 26, theme.FAINT)
                    if (trick, seat) in asked:
                        query(pen, cell.inset(3).fitting(cards.ASPECT))
                    pick = self.opens(CardSheet, self.number, trick, seat)
                    pen.target(f"{seat.name.title()} in trick {trick}", cell, pick)
