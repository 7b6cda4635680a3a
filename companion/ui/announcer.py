"""Notices what is new in the game on the screen, and tells the table: by a chime, a voice or a message."""

from companion.device.game_lights import lights_of, shortfall
from companion.euchre import events as ev
from companion.euchre.cards import Trump
from companion.euchre.hand import Hand
from companion.euchre.seats import Seat
from companion.ui import words
from companion.ui.navigator import Navigator

MOMENT = 4.0
"""The seconds for which the end of a hand is shown."""


class Announcer:
    def __init__(self, nav: Navigator) -> None:
        self._nav = nav
        self._scored = self._settled()
        self._moment: tuple[int, float] | None = None
        self._standing = words.spoken_score(nav.game)
        self._trump = self._trump_now()
        self._showing: Seat | None = None
        self._shortfalls = {""}

    @property
    def just_scored(self) -> Hand | None:
        """The hand that ended a moment ago, if one did."""
        return self._scored.get(self._moment[0]) if self._moment else None

    def watch(self) -> None:
        nav, scored = self._nav, self._settled()
        news, self._scored = scored.keys() - self._scored.keys(), scored
        if news:
            self._moment = max(news), nav.clock() + MOMENT
            if moment := lights_of(nav.game).moment:
                nav.chime(moment.kind)
        elif self._moment and nav.clock() > self._moment[1]:
            self._moment = None
        self._speak(scored[max(news)] if news else None)
        self._tell_of_showing()
        if (note := shortfall(nav.state.lights, nav.game)) not in self._shortfalls:
            self._shortfalls.add(note)
            nav.say(note)

    def _speak(self, ended: Hand | None) -> None:
        """A correction changes the score too, so the last thing that the table heard is always true."""
        game = self._nav.game
        standing, trump = words.spoken_score(game), self._trump_now()
        lines = [words.spoken_ending(game, ended)] if ended else []
        if standing != self._standing and not game.undecided:
            lines.append(standing)
            self._standing = standing
        if trump != self._trump and game.hand.trump and not game.hand.over:
            lines.append(f"{words.trump_is(game.hand)}.")
        self._trump = trump
        if said := " ".join(filter(None, lines)):
            self._nav.speak(said)

    def _tell_of_showing(self) -> None:
        """The player cannot see whether the camera has read the cards, or has given up."""
        nav, game = self._nav, self._nav.game
        seat, self._showing = self._showing, nav.view.showing
        if not seat or self._showing:
            return
        if game.hand.said.showing is seat:
            nav.say(f"{game.name(seat)}'s cards could not be read")
        elif isinstance(game.entries[-1].event, ev.Show | ev.Watched) and seat in game.hand.dealt:
            nav.say(f"{game.name(seat)}'s cards are read")

    def _settled(self) -> dict[int, Hand]:
        return {
            hand.number: hand
            for hand in self._nav.game.hands
            if hand.over and not (hand.question or hand.accusation)
        }

    def _trump_now(self) -> tuple[int, Trump | None]:
        return self._nav.game.hand.number, self._nav.game.hand.trump
