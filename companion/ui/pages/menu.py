"""The table's four tools and its menu: first what is needed in mid-hand, and the rest a tap away."""

from collections.abc import Sequence
from functools import partial

from companion.device.status import LinkState
from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.pages import corrections, unsaved
from companion.ui.pages.camera import CameraPage
from companion.ui.pages.evening import other_tables
from companion.ui.pages.guide import GuidePage
from companion.ui.pages.hand import HandPage, save_offer
from companion.ui.pages.lights import LightsPage
from companion.ui.pages.new_game import SubstituteSheet, names_and_rules
from companion.ui.pages.page import Ask, Page, Sheet
from companion.ui.pages.points import ScoreSetter
from companion.ui.pages.room import RoomPage
from companion.ui.pages.score_sheet import ScoreSheet
from companion.ui.pages.settings import SettingsPage
from companion.ui.paint import controls, theme
from companion.ui.paint.box import Box
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen
from companion.ui.paint.shapes import Icon


def tools(page: Page, pen: Pen, cells: Sequence[Box]) -> None:
    """Draws the four buttons that are always on the table screen."""
    nav, (first, second, undo, menu) = page.nav, cells
    if page.game.rules.scorepad:
        controls.tool(pen, first, Icon.SHEET, "Score sheet", page.opens(ScoreSheet))
    else:
        controls.tool(pen, first, Icon.CAMERA, "Camera", page.opens(CameraPage))
        _badge(pen, first, well=nav.watching, troubled=bool(nav.camera_trouble or nav.poor_sight))
    if tables := other_tables.offer(nav):
        controls.tool(pen, second, Icon.PEOPLE, "Tables", tables.action, tables.style, tables.label)
        _badge(pen, second, well=False, troubled=tables.style is controls.GRAVE)
    else:
        link = nav.state.lights
        controls.tool(pen, second, Icon.LIGHTS, "Lights", page.opens(LightsPage))
        troubled = bool(link.remedy) and link.state is not LinkState.SEARCHING
        _badge(pen, second, well=link.state is LinkState.CONNECTED, troubled=troubled)
    controls.tool(pen, undo, Icon.UNDO, "Undo", nav.undo if page.game.last_step else None)
    controls.tool(pen, menu, Icon.MENU, "Menu", page.opens(Menu))


def _badge(pen: Pen, box: Box, *, well: bool, troubled: bool) -> None:
    if well or troubled:
        spot = Box.around(box.x + box.w - 9, box.y + 9, 20)
        pen.disc(spot, theme.WARNING if troubled else theme.FAINT)
        pen.sign(Icon.ALERT if troubled else Icon.TICK, spot.inset(4), theme.REVERSE)


class Menu(Sheet):
    def draw(self, pen: Pen) -> None:
        nav, hand, wide = self.nav, self.game.hand, pen.page.wide
        foot, body = self.frame(pen, "Menu", 640, 210 if wide else 440).bottom(60 if wide else 180, 14)
        first = [
            Choice("Score sheet", self.opens(ScoreSheet), icon=Icon.SHEET),
            Choice("Fix this hand", self.opens(HandPage, hand.number), icon=Icon.PENCIL),
            Choice("Call a renege", self._renege(), icon=Icon.FLAG),
            Choice("Misdeal", partial(nav.tap, ev.Misdeal(), hand.number), icon=Icon.CARDS),
        ]
        if self.game.rules.scorepad:
            first[1:3] = [
                Choice("Set the score", self.opens(ScoreSetter), icon=Icon.PENCIL),
                Choice("Pass the deal", partial(nav.tap, ev.Deal(hand.dealer.left)), icon=Icon.TURN),
            ]
        controls.buttons(pen, body.columns(4) if wide else body.grid(2, 2), self.closing(first), 22)
        rest = [
            Choice("Redo", nav.redo if self.game.last_undone else None, icon=Icon.REDO),
            Choice("Leave the table", unsaved.leaving(self, nav.home), icon=Icon.HOME),
            Choice("More", self.opens(MoreMenu), icon=Icon.MORE),
        ]
        controls.buttons(pen, foot.columns(3) if wide else foot.rows(3), self.closing(rest))

    def _renege(self) -> Action | None:
        """Until the next hand has a trump, the table means the one that it has just played."""
        called = [hand for hand in self.game.hands[-2:] if hand.trump]
        return corrections.ask_renege(self, called[-1].number) if called else None


class MoreMenu(Sheet):
    def draw(self, pen: Pen) -> None:
        pad = self.game.rules.scorepad
        choices = [
            *([] if pad else self._of_a_refereed_game()),
            Choice("Names and rules", names_and_rules(self), icon=Icon.PEOPLE),
            Choice("Finish now", self._finish(), icon=Icon.TROPHY),
            Choice("Phones", self.opens(RoomPage), icon=Icon.PHONE),
            Choice("Settings", self.opens(SettingsPage), icon=Icon.SETTINGS),
        ]
        across = 3 if pen.page.wide else 1
        rows = -(-len(choices) // across)
        body = self.frame(pen, "More", 700 if pen.page.wide else 400, 68 * rows - 6)
        controls.buttons(pen, body.grid(across, rows, 6), self.closing(choices))

    def _of_a_refereed_game(self) -> list[Choice]:
        hand = self.game.hand
        latest = hand if hand.tricks or hand.call else self.game.hands[-2:][0]
        who = partial(corrections.ask_who, self, number=hand.number)
        return [
            Choice("Set the score", self.opens(ScoreSetter), icon=Icon.PENCIL),
            Choice("Change the dealer", who("Who deals?", ev.Deal), icon=Icon.TURN),
            Choice("Substitute", self.opens(SubstituteSheet), icon=Icon.PERSON),
            *[Choice("Show a hand", who("Who will hold up their cards?", ev.Show), icon=Icon.EYE)]
            * self.nav.watching,
            *[self._exchange()]
            * (hand.rules.go_under or (hand.rules.partners_best and hand.seating.partnered)),
            *(each._replace(icon=Icon.SHARE) for each in save_offer(self, latest)),
            Choice("How to play", self.opens(GuidePage), icon=Icon.BOOK),
        ]

    def _exchange(self) -> Choice:
        """Going under comes before the call, and partner's best after it."""
        hand = self.game.hand
        best = hand.rules.partners_best and (hand.loner or not hand.rules.go_under)
        label, asked = ("Partner's best", "took partner's best") if best else ("Went under", "went under")
        seats = [
            Choice(hand.name(seat), partial(self._exchanged, hand, seat), controls.side(hand, seat))
            for seat in hand.seating.seats
            if not best or seat.partner in hand.out
        ]
        action = (
            self.opens(Ask, f"Who {asked}?", seats) if len(seats) > 1 else seats[0].action if seats else None
        )
        return Choice(label, action, icon=Icon.CARDS)

    def _exchanged(self, hand: Hand, seat: Seat) -> None:
        self.nav.say(words.exchange(hand, seat))
        self.nav.tap(ev.Exchange(seat), hand.number)

    def _finish(self) -> Action:
        said = f"The score stands at {words.standing(self.game)}."
        said += " This hand is not counted." * bool(self.game.hand.trump)
        choices = [
            Choice("Play on", lambda: None, controls.MAIN),
            Choice("Finish", partial(self.nav.tap, ev.Finish()), controls.GRAVE),
        ]
        return self.opens(Ask, "Finish the game now?", choices, said)
