"""All that the table says less often."""

from functools import partial

from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.rules import MOST_POINTS
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.ui import words
from companion.ui.pages import corrections, unsaved
from companion.ui.pages.guide import GuidePage
from companion.ui.pages.hand import HandPage
from companion.ui.pages.new_game import SubstituteSheet, ThisGamePage
from companion.ui.pages.page import Ask, Sheet
from companion.ui.pages.score_sheet import ScoreSheet
from companion.ui.pages.settings import SettingsPage
from companion.ui.paint import controls, theme
from companion.ui.paint.controls import Choice
from companion.ui.paint.pen import Action, Pen


class Menu(Sheet):
    def draw(self, pen: Pen) -> None:
        body = self.frame(pen, f"Hand {self.game.hand.shown_number}", 720, 380 if pen.page.wide else 620)
        groups = {"End the hand": self._endings(), "Fix": self._corrections(), "More": self._places()}
        rows = [2, 2, 1] if pen.page.wide else [3, 3, 3]
        height = (body.h - 3 * 22 - 6 * (sum(rows) - 1)) / sum(rows)
        for (title, choices), count in zip(groups.items(), rows, strict=True):
            label, body = body.top(22, 0)
            pen.text(title, label.inset(4, 0), 16, theme.FAINT, align="left")
            keys, body = body.top(count * (height + 6) - 6, 6)
            controls.buttons(pen, keys.grid(-(-len(choices) // count), count, 6), self.closing(choices), 19)

    def _endings(self) -> list[Choice]:
        hand, before = self.game.hand, self.game.hands[-2:][0]
        # The call may have been forgotten, or the camera may have closed the hand on the cards laid down.
        closed = before.call and before.tricks and not before.said.ending
        claimed = hand if hand.call or hand.winners else before if closed else None

        def tap(event: ev.Event, allowed: object, about: Hand | None = hand) -> Action | None:
            return partial(self.nav.tap, event, about.number) if about and allowed else None

        claims = [
            Choice(
                words.team(self.game, team),
                tap(ev.Claim(team), True, claimed),
                controls.TEAMS[team],
                "claim the rest",
            )
            for team in Team
        ]
        return [
            *claims,
            Choice("Enter the result", corrections.ask_result(self, hand.number) if hand.call else None),
            Choice("Throw in", tap(ev.ThrowIn(), hand.call), note="the points are settled"),
            Choice("All passed", tap(ev.PassOut(), hand.may_pass_out)),
            Choice("Misdeal", tap(ev.Misdeal(), True)),
        ]

    def _corrections(self) -> list[Choice]:
        hand, rules = self.game.hand, self.game.rules
        who = partial(corrections.ask_who, self, hand=hand.number)
        return [
            Choice("The cards played", self.opens(HandPage, hand.number)),
            Choice("The call or challenge", self.opens(corrections.CallSheet, hand.number)),
            Choice("Call a renege", self._renege()),
            Choice("Change the dealer", who("Who deals?", ev.Deal)),
            Choice("Set the score", self.opens(ScoreSetter)),
            Choice(
                "Show a hand", who("Who will hold up their cards?", ev.Show) if self.nav.watching else None
            ),
            Choice("Redo", self.nav.redo if self.game.last_undone else None),
            *[self._exchange()] * (rules.go_under or rules.partners_best),
        ]

    def _exchange(self) -> Choice:
        """Going under comes before the call, and partner's best after it."""
        hand = self.game.hand
        best = hand.rules.partners_best and (hand.loner or not hand.rules.go_under)
        label, asked = ("Partner's best", "took partner's best") if best else ("Went under", "went under")
        seats = [
            Choice(hand.name(seat), partial(self._exchanged, hand, seat), controls.TEAMS[seat.team])
            for seat in Seat
            if not best or seat.partner in hand.out
        ]
        if len(seats) < 2:
            return Choice(label, seats[0].action if seats else None)
        return Choice(label, self.opens(Ask, f"Who {asked}?", seats))

    def _exchanged(self, hand: Hand, seat: Seat) -> None:
        self.nav.say(words.exchange(hand, seat))
        self.nav.tap(ev.Exchange(seat), hand.number)

    def _finish(self) -> Action:
        game, leader = self.game, self.game.score.leader
        high, low = sorted((game.score.ns, game.score.ew), reverse=True)
        said = f"{words.team(game, leader)} win, {high} to {low}." if leader else f"It is a tie at {high}."
        said += " This hand is not counted." * bool(game.hand.call)
        choices = [
            Choice("Play on", lambda: None, controls.MAIN),
            Choice("Finish", partial(self.nav.tap, ev.Finish()), controls.GRAVE),
        ]
        return self.opens(Ask, "Finish the game now?", choices, said)

    def _renege(self) -> Action | None:
        """Until the next call, the table means the hand that it has just played."""
        called = [hand for hand in self.game.hands[-2:] if hand.call]
        if not called:
            return None
        return corrections.ask_who(
            self, f"Who reneged in hand {called[-1].shown_number}?", ev.Spotted, called[-1].number
        )

    def _places(self) -> list[Choice]:
        return [
            Choice("Score sheet", self.opens(ScoreSheet), controls.MAIN),
            Choice("How to play", self.opens(GuidePage)),
            Choice("Names and rules", self.opens(ThisGamePage)),
            Choice("Substitute", self.opens(SubstituteSheet)),
            Choice("Settings", self.opens(SettingsPage)),
            Choice("Finish now", self._finish()),
            Choice("Leave the table", unsaved.leaving(self, self.nav.home)),
        ]


class ScoreSetter(Sheet):
    """Each tap takes effect at once."""

    def draw(self, pen: Pen) -> None:
        body = self.frame(pen, "Set the score", 680, 252 if pen.page.wide else 360)
        for box, team in zip(body.rows(2, 20), Team, strict=True):
            points, pick = self.game.score[team], partial(self._set, team)
            top, numbers = box.top(52)
            stepper, name = top.right(190)
            pen.text(words.team(self.game, team), name.inset(4, 0), 24, theme.TEAMS[team], align="left")
            controls.stepper(pen, stepper, team, points, range(MOST_POINTS + 1), pick)
            cells = numbers.grid(10, 1, 6) if pen.page.wide else numbers.grid(5, 2, 6)
            controls.numbers(pen, cells, team, points, pick, controls.TEAMS[team])

    def _set(self, team: Team, points: int) -> None:
        now = self.game.score
        self.nav.tap(ev.SetScore(Score(points, now.ew) if team is Team.NS else Score(now.ns, points)))
