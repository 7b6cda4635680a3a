"""A past hand, trick by trick."""

from __future__ import annotations

from functools import partial

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.records.summary import call_words
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import review
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

_HANDS = 0
"""Stands in place of a trick's number, for the hands that were shown."""


class ReplayPage(Page):
    def __init__(self, nav: Navigator, game: Game, hand: Hand) -> None:
        super().__init__(nav)
        self._game, self._hand, self._trick = game, hand, 1 if hand.tricks else _HANDS

    @property
    def game(self) -> Game:
        return self._game

    def draw(self, pen: Pen) -> None:
        hand, offer = self._hand, review.of_hand(self, self._hand)
        title = f"Hand {hand.shown_number}: {words.ending(self.game, hand)}"
        body, corner = self.heading(pen, title, 110 * len(offer))
        controls.buttons(pen, [corner], offer)
        side, table = body.right(330, 12) if body.wide else body.bottom(250, 12)
        views = {_HANDS: "Held"} if hand.over and hand.dealt else {}
        views |= {number: str(number) for number in range(1, len(hand.tricks) + 1)}
        if hand.tricks:
            keys, side = side.bottom(54)
            controls.choose(pen, keys, views, self._trick, partial(setattr, self, "_trick"), 24)
        if not views:
            pen.prose("No cards were recorded in this hand.", table, 22, theme.FAINT)
        elif self._trick == _HANDS:
            self._hands(pen, table)
        else:
            self._table(pen, table)
        controls.panel(pen, side)
        pen.prose("\n".join(self._story()), side.inset(12), 22)

    def _story(self) -> list[str]:
        hand = self._hand
        upcard = f" and turned up {words.card(hand.upcard)}" if hand.upcard else ""
        story = [f"{hand.name(hand.dealer)} dealt{upcard}."]
        if hand.call and hand.upcard:
            story.append("It was taken." if hand.ordered_up else "It was turned down.")
        if called := call_words(hand):
            story.append(f"{called if hand.contract else called.capitalize()}.")
        if winner := self._winner():
            story.append(f"\n{hand.name(winner)} took trick {self._trick}.")
        elif 1 <= self._trick <= len(hand.winners):
            story.append(f"\nIt is not known who took trick {self._trick}.")
        return story

    def _hands(self, pen: Pen, box: Box) -> None:
        hand = self._hand
        rows = box.middle(440, 80 * len(hand.dealt)).rows(len(hand.dealt))
        for row, (seat, held) in zip(rows, hand.dealt.items(), strict=True):
            name, row = row.left(72, 4)
            pen.text(hand.name(seat), name, 19, theme.side(hand, seat), align="left", wrap=True)
            for cell, card in zip(row.columns(len(held), 5), held, strict=True):
                cards.chip(pen, cell, card, trump=hand.trump)

    def _winner(self) -> Seat | None:
        return dict(enumerate(self._hand.winners, 1)).get(self._trick)

    def _table(self, pen: Pen, box: Box) -> None:
        hand, cells = self._hand, box.middle(420, 420).grid(3, 3, 6)
        plays = hand.tricks[self._trick - 1].plays
        reneges = {
            each.seat: " reneged" if hand.said.rulings.get((each.trick, each.seat)) else " reneged?"
            for each in hand.reneges
            if each.trick == self._trick and hand.over
        }
        lights.die(pen, cells[4].middle(72), hand)
        places = dict(zip(Seat, (cells[1], cells[5], cells[7], cells[3]), strict=True))
        # After a trick that nobody is known to have taken, only a card that was seen tells who led.
        lead_known = any(card for _, card in plays) or (hand.dealer, *hand.winners)[self._trick - 1]
        for order, (seat, card) in enumerate(plays):
            name, place = places[seat].bottom(24, 4)
            with pen.arriving(("replay", self._trick, seat), down=-12):
                cards.card(pen, place, card, hand.trump, winning=seat is self._winner())
            did = reneges.get(seat, " led" if lead_known and not order else "")
            pen.text(hand.name(seat) + did, name, 18, theme.side(hand, seat), Font.BOLD)
