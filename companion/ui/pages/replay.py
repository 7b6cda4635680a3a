"""A past hand, trick by trick."""

from __future__ import annotations

from functools import partial

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import review
from companion.ui.pages.page import Page
from companion.ui.paint import cards, controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font


class ReplayPage(Page):
    def __init__(self, nav: Navigator, game: Game, hand: Hand) -> None:
        super().__init__(nav)
        self._game, self._hand, self._trick = game, hand, 1

    @property
    def game(self) -> Game:
        return self._game

    def draw(self, pen: Pen) -> None:
        hand, offer = self._hand, review.of_hand(self, self._hand)
        title = f"Hand {hand.shown_number}: {words.ending(self.game, hand)}"
        body, corner = self.heading(pen, title, 110 * len(offer))
        controls.buttons(pen, [corner], offer)
        side, table = body.right(300, 12) if body.wide else body.bottom(270, 12)
        if hand.tricks:
            keys, side = side.bottom(54)
            numbers = {number: str(number) for number in range(1, len(hand.tricks) + 1)}
            controls.choose(pen, keys, numbers, self._trick, partial(setattr, self, "_trick"), 24)
            self._table(pen, table)
        else:
            pen.prose("No cards were recorded in this hand.", table, 22, theme.FAINT)
        controls.panel(pen, side)
        side = side.inset(12)
        if hand.over and hand.dealt:
            shown, side = side.bottom(32 * len(hand.dealt))
            for row, (seat, held) in zip(shown.rows(len(hand.dealt), 4), hand.dealt.items(), strict=True):
                name, row = row.left(56, 4)
                pen.text(hand.name(seat), name, 16, theme.TEAMS[seat.team], align="left")
                for cell, card in zip(row.columns(len(held), 3), held, strict=True):
                    cards.chip(pen, cell, card)
        pen.prose("\n".join(self._story()), side, 22)

    def _story(self) -> list[str]:
        hand = self._hand
        upcard = f" and turned up {words.card(hand.upcard)}" if hand.upcard else ""
        story = [f"{hand.name(hand.dealer)} dealt{upcard}."]
        if hand.call:
            if hand.upcard:
                story.append("It was taken." if hand.ordered_up else "It was turned down.")
            story.append(f"{words.call(hand, hand.call)}.")
        if hand.challenger:
            story.append(f"{hand.name(hand.challenger)} challenged.")
        if winner := self._winner():
            story.append(f"\n{hand.name(winner)} took trick {self._trick}.")
        elif self._trick <= len(hand.winners):
            story.append(f"\nIt is not known who took trick {self._trick}.")
        return story

    def _winner(self) -> Seat | None:
        return next(iter(self._hand.winners[self._trick - 1 :]), None)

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
            pen.text(hand.name(seat) + did, name, 18, theme.TEAMS[seat.team], Font.BOLD)
