"""The table screen: a player at each edge, the wheels, the die, the trick, and a word on the hand."""

from __future__ import annotations

from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.live import Preview
from companion.ui import words
from companion.ui.announcer import Announcer
from companion.ui.navigator import Navigator
from companion.ui.pages import edges, finale, menu, scorepad, side_panel
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.corrections import CallSheet, CardSheet, UpcardSheet
from companion.ui.pages.evening.round_clock import RoundClock
from companion.ui.pages.guesses import GuessesSheet
from companion.ui.pages.hand import HandPage
from companion.ui.pages.page import Page
from companion.ui.pages.points import ScoreSetter
from companion.ui.paint import cards, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.theme import Font

_EDGE_LENGTH = 424
_TOWARD = {Seat.NORTH: (0, -1), Seat.EAST: (1, 0), Seat.SOUTH: (0, 1), Seat.WEST: (-1, 0)}


class TablePage(Page):
    """It gives way to the scorepad for a game that has one, and to the finale once the game is over."""

    takes_repeats = False

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._announcer = Announcer(nav)
        self._round_clock = RoundClock(self)
        self._picture: Preview | None = None
        self._offered_at: int | None = None
        """The number of hands in the game when its last guesses were put to the table."""

    def watch(self) -> object:
        nav, game = self.nav, self.game
        self._announcer.watch()
        due = game.reached_end and game.guesses and not game.undecided
        if not due:
            self._offered_at = None
        elif nav.front is self and self._offered_at != len(game.hands):
            self._offered_at = len(game.hands)
            nav.open(GuessesSheet(nav))
        pictured = nav.settings.live_picture and nav.watching and not nav.view.showing
        self._picture = nav.live.picture if pictured else None
        return self._announcer.just_scored, self._picture, self._round_clock.watch()

    def draw(self, pen: Pen) -> None:
        if self.game.over:
            finale.draw(self, pen)
        elif self.game.rules.scorepad:
            scorepad.draw(self, pen)
        else:
            self._middle(pen, self._border(pen))

    def _border(self, pen: Pen) -> Box:
        """Draws the players' edges, with a tool at each end of the long ones, and gives the room inside."""
        page, deep, gap = (pen.page.inset(3), 56, 4) if pen.small else (pen.page.inset(6), 64, 8)
        places = {
            Seat.NORTH: page.top(deep)[0].middle(_EDGE_LENGTH, deep),
            Seat.SOUTH: page.bottom(deep)[0].middle(_EDGE_LENGTH, deep),
            Seat.WEST: page.left(deep)[0].middle(deep, _EDGE_LENGTH),
            Seat.EAST: page.right(deep)[0].middle(deep, _EDGE_LENGTH),
        }
        for seat in self.game.seating.seats:
            upright = seat is Seat.NORTH and not self.nav.settings.face_seats
            with pen.turned(0 if upright else lights.quarters(seat), places[seat]) as box:
                edges.edge(self, pen, box, seat)
        room = min(88, (max(page.w, page.h) - _EDGE_LENGTH) / 2 - deep - 2 * gap)
        if page.wide:
            corners, w, h = page.inset(deep + gap, 0), room, float(deep)
        else:
            corners, w, h = page.inset(0, deep + gap), deep, min(room, 68)
        rows = corners.top(h)[0], corners.bottom(h)[0]
        menu.tools(self, pen, [cell for row in rows for cell in (row.left(w)[0], row.right(w)[0])])
        return page.inset(deep + gap)

    def _middle(self, pen: Pen, box: Box) -> None:
        if box.wide:
            wheels, box = box.left(box.w * (0.19 if pen.small else 0.23), 4)
            word, box = box.right(max(214, box.w - min(box.h, 280)), 4)
        else:
            wheels, box = box.top(box.h * (0.2 if pen.small else 0.23), 4)
            word, box = box.bottom(max(214, box.h - min(box.w, 300)), 4)
        self._wheels(pen, wheels)
        side_panel.draw(self, pen, word, self._picture)
        hand, scored = self.game.hand, self._announcer.just_scored
        if scored and not (hand.trump or hand.tricks):
            self._celebrate(pen, box, scored)
        elif poor := self.nav.poor_sight:
            self._cannot_see(pen, box, *poor)
        else:
            self._trick(pen, box)

    def _wheels(self, pen: Pen, box: Box) -> None:
        game, sides = self.game, self.game.seating.sides
        cells = box.columns(len(sides), 4) if box.wide else box.rows(len(sides), 2)
        for cell, side in zip(cells, sides, strict=True):
            name, face = cell.middle(cell.w, cell.w + 22).bottom(22, 0)
            face = lights.wheel(pen, face, game, side)
            pen.text(words.side(game, side), name, 18, theme.side(game, side))
            pen.target(f"Score of {side}", face, self.opens(GuessesSheet if game.guesses else ScoreSetter))

    def _cannot_see(self, pen: Pen, box: Box, cause: str, remedy: str) -> None:
        """Takes the place of the trick, whose cards would be guesses."""
        notice, die = box.inset(4, 0).bottom(min(190, box.h - 66), 4)
        lights.die(pen, die.middle(150), self.game.hand)
        pen.fill(notice, theme.WARNING, 16)
        upper, lower = notice.inset(10, 6).top(notice.h * 0.36, 0)
        pen.text(cause, upper, 25, theme.REVERSE, Font.DISPLAY, wrap=True)
        pen.prose(remedy, lower, 20, theme.REVERSE)
        pen.target("The camera's trouble", notice, self.opens(CameraPage))

    def _trick(self, pen: Pen, box: Box) -> None:
        hand = self.game.hand
        seen = any(each.upcard or each.tricks for each in self.game.hands[-2:])
        laid = bool(hand.tricks) or (self.nav.watching and seen)
        tall = min((box.h - 20) / 2.92, (box.w - 24) / 2.36)
        die = box.middle(tall * 0.92 if laid else min(box.w, box.h) * 0.72)
        lights.die(pen, die, hand)
        if not hand.over:
            pen.target("The die", die, self.opens(CallSheet, hand.number))
        if not laid:
            return
        trick = hand.tricks[-1] if hand.tricks else None
        plays = dict(trick.plays) if trick else {}
        winner = hand.winners[-1] if trick and len(hand.winners) == len(hand.tricks) else None
        for seat in hand.seating.seats:
            (across, down), w = _TOWARD[seat], tall * cards.ASPECT
            x, y = across * (die.w + w + 16) / 2, down * (die.h + tall + 16) / 2
            place = box.middle(w, tall).moved(x, y)
            if seat in plays:
                with pen.arriving((hand.number, len(hand.tricks), seat), across * 36, down * 36):
                    cards.card(pen, place, plays[seat], hand.trump, winning=seat is winner)
                correct = self.opens(CardSheet, hand.number, len(hand.tricks), seat)
                pen.target(f"{seat.name.title()}'s card", place, correct)
            elif seat is hand.dealer and hand.upcard and not hand.trump and not trick:
                cards.card(pen, place, hand.upcard)
                pen.target("The upcard", place, self.opens(UpcardSheet, hand.number))
            elif seat not in hand.out:
                cards.place(pen, place, theme.side(hand, seat) if seat is hand.turn else None)

    def _celebrate(self, pen: Pen, box: Box, hand: Hand) -> None:
        """Shows how a hand ended, to each long side of the table."""
        scorers = words.scorers(hand)
        colour = theme.side(hand, scorers[0]) if len(scorers) == 1 else theme.TEXT
        box = box.inset(6).middle(300).fitting(1)
        with pen.arriving(("moment", hand.number), down=24):
            pen.disc(box.inset(-10), colour.faded(0.5), blur=20)
            pen.disc(box, colour)
            pen.disc(box.inset(8), theme.REVERSE, line=2)
            points = " ".join(dict.fromkeys(words.signed(hand.points[side]) for side in scorers)) or "0"
            pen.text(points, box.middle(box.w * 0.7, box.h * 0.34), box.h * 0.34, theme.REVERSE, Font.DISPLAY)
            line = box.middle(box.w * 0.68, 32).moved(0, box.h * 0.26)
            for quarters in (0, 2) if self.nav.settings.face_seats else (0,):
                with pen.turned(quarters, box):
                    pen.text(words.ending(self.game, hand), line, 26, theme.REVERSE, Font.DISPLAY)
        pen.target("The last hand", box, self.opens(HandPage, hand.number))
