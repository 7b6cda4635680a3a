"""The table screen: a player at each edge, the wheels, the die, the trick, and a word on the hand."""

from __future__ import annotations

from companion.device.game_lights import lights_of
from companion.device.mock import Pixels
from companion.device.status import LinkState
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.referee import Renege
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.live import Preview
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import finale, seats, side_panel
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.corrections import CardSheet, UpcardSheet
from companion.ui.pages.evening.round_clock import RoundClock
from companion.ui.pages.hand import HandPage
from companion.ui.pages.lights import LightsPage
from companion.ui.pages.menu import Menu, ScoreSetter
from companion.ui.pages.page import Page
from companion.ui.pages.ruling import RulingSheet
from companion.ui.paint import cards, controls, lights, theme
from companion.ui.paint.box import Box
from companion.ui.paint.pen import Pen
from companion.ui.paint.shapes import Emblem, Icon
from companion.ui.paint.theme import Font

MOMENT = 4.0
"""Seconds for which the end of a hand is shown."""

_EDGE, _LENGTH, _MARGIN = 64, 424, 6
_TOWARDS = {Seat.NORTH: (0, -1), Seat.EAST: (1, 0), Seat.SOUTH: (0, 1), Seat.WEST: (-1, 0)}


class TablePage(Page):
    takes_repeats = False

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._scored = self._settled()
        self._moment: tuple[int, float] | None = None
        self._picture: Preview | None = None
        self._raised: set[tuple[int, Renege]] = set()
        self._showing: Seat | None = None
        self._round_clock = RoundClock(self)

    def watch(self) -> object:
        scored = self._settled()
        if news := scored.keys() - self._scored.keys():
            self._moment = max(news), self.nav.clock() + MOMENT
            if moment := lights_of(self.game).moment:
                self.nav.chime(moment.kind)
        self._scored = scored
        if self._moment and (self._moment[0] not in scored or self.nav.clock() > self._moment[1]):
            self._moment = None
        accused = {(hand.number, hand.accusation) for hand in self.game.undecided if hand.accusation}
        if self.nav.front is self:
            if fresh := accused - self._raised:
                number, renege = min(fresh, key=lambda each: each[0])
                self.nav.open(RulingSheet(self.nav, number), lights.quarters(renege.seat))
            self._raised = accused
        self._tell_of_showing()
        self._picture = self.nav.live.picture if self._shows_picture() else None
        return self._moment, self._pixels(), self._picture, self._round_clock.watch()

    def draw(self, pen: Pen) -> None:
        if self.game.over:
            finale.draw(self, pen, self._pixels())
            return
        page = pen.page.inset(_MARGIN)
        edges = {
            Seat.NORTH: page.top(_EDGE)[0].middle(_LENGTH, _EDGE),
            Seat.SOUTH: page.bottom(_EDGE)[0].middle(_LENGTH, _EDGE),
            Seat.WEST: page.left(_EDGE)[0].middle(_EDGE, _LENGTH),
            Seat.EAST: page.right(_EDGE)[0].middle(_EDGE, _LENGTH),
        }
        for seat, box in edges.items():
            upright = seat is Seat.NORTH and not self.nav.settings.face_seats
            with pen.turned(0 if upright else lights.quarters(seat), box) as edge:
                seats.edge(self, pen, edge, seat)
        self._tools(pen, page)
        middle = page.inset(_EDGE + 8)
        if middle.wide:
            wheels, middle = middle.left(middle.w * 0.245, 4)
            word, middle = middle.right(max(186, middle.w - 270), 4)
        else:
            wheels, middle = middle.top(middle.h * 0.245, 4)
            word, middle = middle.bottom(max(176, middle.h - 310), 4)
        self._wheels(pen, wheels)
        side_panel.draw(self, pen, word, self._picture)
        if self._moment and not (self.game.hand.call or self.game.hand.tricks):
            self._celebrate(pen, middle, self._scored[self._moment[0]])
        elif poor := self.nav.poor_sight:
            self._cannot_see(pen, middle, *poor)
        else:
            self._trick(pen, middle)

    def _tell_of_showing(self) -> None:
        """The player cannot see whether the camera has read the cards, or has given up."""
        seat, self._showing = self._showing, self.nav.view.showing
        if not seat or self._showing:
            return
        if self.game.hand.said.showing is seat:
            self.nav.say(f"{self.game.name(seat)}'s cards could not be read")
        elif isinstance(self.game.entries[-1].event, ev.Show | ev.Watched) and seat in self.game.hand.dealt:
            self.nav.say(f"{self.game.name(seat)}'s cards are read")

    def _settled(self) -> dict[int, Hand]:
        waiting = self.game.undecided
        return {hand.number: hand for hand in self.game.hands if hand.over and hand not in waiting}

    def _pixels(self) -> Pixels | None:
        mock = self.nav.live.link.mock
        return mock.pixels() if mock else None

    def _shows_picture(self) -> bool:
        return self.nav.settings.live_picture and self.nav.watching and not self.nav.view.showing

    def _tools(self, pen: Pen, page: Box) -> None:
        """In the room that the edges leave, beside the corners."""
        if page.wide:
            w = min(88, (page.w - _LENGTH) / 2 - _EDGE - 14)
            rows = page.inset(_EDGE + 8, 0).top(_EDGE - 6)[0], page.inset(_EDGE + 8, 0).bottom(_EDGE - 6)[0]
            cells = [cell for row in rows for cell in (row.left(w)[0], row.right(w)[0])]
        else:
            rows = page.inset(0, _EDGE + 8).top(60)[0], page.inset(0, _EDGE + 8).bottom(60)[0]
            cells = [cell for row in rows for cell in (row.left(_EDGE)[0], row.right(_EDGE)[0])]
        link = self.nav.state.lights
        controls.tool(pen, cells[0], Icon.CAMERA, "Camera", self.opens(CameraPage))
        controls.tool(pen, cells[1], Icon.LIGHTS, "Lights", self.opens(LightsPage))
        controls.tool(pen, cells[2], Icon.UNDO, "Undo", self.nav.undo if self.game.last_step else None)
        controls.tool(pen, cells[3], Icon.MENU, "Menu", self.opens(Menu))
        lit = link.state is LinkState.CONNECTED
        _badge(pen, cells[0], self.nav.watching, bool(self.nav.camera_trouble or self.nav.poor_sight))
        _badge(pen, cells[1], lit, bool(link.remedy) and link.state is not LinkState.SEARCHING)

    def _wheels(self, pen: Pen, box: Box) -> None:
        mock = self._pixels()
        for cell, team in zip(box.columns(2) if box.wide else box.rows(2, 4), Team, strict=True):
            name, face = cell.middle(cell.w, cell.w + 22).bottom(22, 0)
            colour = theme.TEAMS[team]
            lights.wheel(pen, face, lights.ring(self.game, team, mock), str(self.game.score[team]), colour)
            pen.text(words.team(self.game, team), name, 17, colour)
            if any(hand.points[team] for hand in self.game.undecided):
                _mark(pen, face)
            elif _in_the_barn(self.game, team):
                _barn(pen, face)
            pen.target(f"Score of {team}", face, self.opens(ScoreSetter))

    def _die(self, pen: Pen, box: Box) -> None:
        if mock := self._pixels():
            lights.matrix(pen, box, mock.die)
        else:
            lights.die(pen, box, self.game.hand)

    def _cannot_see(self, pen: Pen, box: Box, cause: str, remedy: str) -> None:
        """In place of the trick, whose cards would be guesses."""
        notice, die = box.inset(6, 0).bottom(132 if box.w > 300 else 190)
        self._die(pen, die.middle(150))
        pen.fill(notice, theme.WARNING, 16)
        upper, lower = notice.inset(10, 6).top(notice.h * 0.44, 0)
        pen.text(cause, upper, 25, theme.REVERSE, Font.DISPLAY, wrap=True)
        pen.prose(remedy, lower, 20, theme.REVERSE)
        pen.target("The camera's trouble", notice, self.opens(CameraPage))

    def _trick(self, pen: Pen, box: Box) -> None:
        hand = self.game.hand
        seen = any(each.upcard or each.tricks for each in self.game.hands[-2:])
        laid = bool(hand.tricks) or (self.nav.watching and seen)
        tall = min((box.h - 20) / 2.92, (box.w - 24) / 2.36)
        die = box.middle(tall * 0.92 if laid else min(box.w, box.h) * 0.72)
        self._die(pen, die)
        if not laid:
            return
        trick = hand.tricks[-1] if hand.tricks else None
        plays = dict(trick.plays) if trick else {}
        winner = hand.winners[-1] if trick and len(hand.winners) == len(hand.tricks) else None
        for seat, (across, down) in _TOWARDS.items():
            w = tall * cards.ASPECT
            x, y = across * (die.w + w + 16) / 2, down * (die.h + tall + 16) / 2
            place = box.middle(w, tall).moved(x, y)
            if seat in plays:
                with pen.arriving((hand.number, len(hand.tricks), seat), across * 36, down * 36):
                    cards.card(pen, place, plays[seat], hand.trump, winning=seat is winner)
                correct = self.opens(CardSheet, hand.number, len(hand.tricks), seat)
                pen.target(f"{seat.name.title()}'s card", place, correct)
            elif seat is hand.dealer and hand.upcard and not hand.call and not trick:
                cards.card(pen, place, hand.upcard)
                pen.target("The upcard", place, self.opens(UpcardSheet, hand.number))
            elif seat not in hand.out:
                cards.place(pen, place, theme.TEAMS[seat.team] if seat is hand.turn else None)

    def _celebrate(self, pen: Pen, box: Box, hand: Hand) -> None:
        """Said once to each long side of the table."""
        team = words.scorer(hand.points)
        colour = theme.TEAMS[team] if team else theme.TEXT
        box = box.inset(6).middle(300).fitting(1)
        with pen.arriving(("moment", hand.number), down=24):
            pen.disc(box.inset(-10), colour.faded(0.5), blur=20)
            pen.disc(box, colour)
            pen.disc(box.inset(8), theme.REVERSE, line=2)
            points = words.signed(hand.points[team]) if team else "0"
            pen.text(points, box.middle(box.w * 0.7, box.h * 0.4), box.h * 0.38, theme.REVERSE, Font.DISPLAY)
            line = box.middle(box.w * 0.68, 32).moved(0, box.h * 0.26)
            for quarters in (0, 2) if self.nav.settings.face_seats else (0,):
                with pen.turned(quarters, box):
                    pen.text(words.ending(self.game, hand), line, 26, theme.REVERSE, Font.DISPLAY)
        pen.target("The last hand", box, self.opens(HandPage, hand.number))


def _in_the_barn(game: Game, team: Team) -> bool:
    """One point would win."""
    return game.rules.is_won(score := game.score + Score.to(team, 1)) and score.leader is team


def _barn(pen: Pen, wheel: Box) -> None:
    wheel = wheel.fitting(1)
    tag = wheel.bottom(26)[0].middle(128, 26)
    pen.fill(tag, theme.CLARET, 8)
    sign, said = tag.inset(5, 3).left(20, 3)
    pen.sign(Emblem.BARN, sign, theme.WHITE)
    pen.text("In the barn", said, 17, theme.WHITE)


def _mark(pen: Pen, wheel: Box) -> None:
    """The score counts a hand that is still in doubt."""
    wheel = wheel.fitting(1)
    pen.disc(spot := Box.around(wheel.x + wheel.w - 18, wheel.y + 18, 36), theme.WARNING)
    pen.text("?", spot, 28, theme.REVERSE)


def _badge(pen: Pen, box: Box, well: bool, troubled: bool) -> None:
    if well or troubled:
        spot = Box.around(box.x + box.w - 9, box.y + 9, 20)
        pen.disc(spot, theme.WARNING if troubled else theme.FAINT)
        if troubled:
            pen.text("!", spot, 16, theme.REVERSE)
        else:
            pen.sign(Icon.TICK, spot.inset(4), theme.REVERSE)
