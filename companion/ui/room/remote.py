"""The buttons on the phone at the host's own table.

A phone can do only what one of these does. Each one's key stands for the game as it was when the button was
offered, so a tap that was held up by the Wi-Fi can never land on a later hand.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import Trump
from companion.euchre.hand import Hand
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.evening.evening import Place
from companion.room.posts import Post
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import questions, rematch
from companion.ui.pages.evening import rounds
from companion.ui.room.scoreboard import Json, color

_USUAL_POINTS = range(1, 7)
_POINTS = (*range(1, 25), *range(-1, -25, -1))
"""A scorepad's hand that is worth any other number is entered in the app."""


@dataclass(frozen=True)
class PhoneTap(Post):
    key: str


class Says(NamedTuple):
    event: ev.Event
    hand: int


Deed = Says | Callable[[], object]


class Remote:
    """The buttons for the game as it stands."""

    def __init__(self, nav: Navigator) -> None:
        self._nav, self._game = nav, nav.game
        self.deeds: dict[str, Deed] = {}
        """By key."""
        self.groups = [*(self._at_the_table() if nav.state.view else self._between_games())]

    def _between_games(self) -> Iterator[Json]:
        nav, evening = self._nav, self._nav.host.tonight
        if not evening:
            yield _group("", [], "Start a game in the app, and its buttons show here.")
        elif evening.result(ours := Place(evening.current)) or ours in evening.disputes:
            yield _group("", [], "The host starts the next round in the app.")
        elif number := evening.numbers.get(ours):
            yield _group("", [self._button("Resume", partial(nav.resume, number), "main")])
        else:
            yield _group("", [self._button("Deal", partial(rounds.deal, nav), "main")])

    def _at_the_table(self) -> Iterator[Json]:
        game, hand = self._game, self._game.hand
        yield from (
            self._question(each) if each.question else self._ruling(each) for each in game.undecided[:1]
        )
        yield from map(self._question, game.guesses[-1:])
        if game.over:
            yield from self._after_the_game()
        elif not game.reached_end and hand not in game.undecided:
            yield from self._time_up()
            yield from (
                self._points() if game.rules.scorepad else self._result() if hand.call else self._calls()
            )
        yield from map(self._question, game.guesses[:-1])
        if step := game.last_step:
            undo = Says(ev.Undo(step.id if step.tapped else None), step.hand)
            yield _group("", [self._button("Undo", undo, "quiet", words.step(game, step))])

    # A hand

    def _calls(self) -> Iterator[Json]:
        game, hand = self._game, self._game.hand
        for seat in game.seating.seats:
            buttons = []
            for trump in game.rules.trumps:
                plain, alone = (Says(ev.Call(seat, trump, each), hand.number) for each in (False, True))
                button = self._suit(f"{hand.name(seat)} calls {words.suit(trump)}", plain, trump)
                buttons.append(button | {"alone": self._key(alone)} if game.seating.partnered else button)
            yield _group(hand.name(seat), buttons, color=color(game.rules, seat))
        if hand.may_pass_out:
            yield _group("", [self._says("All passed", ev.PassOut(), hand)])
        if hand.number == 1 and not hand.tricks:
            others = [seat for seat in game.seating.seats if seat is not hand.dealer]
            yield _group(
                "Does someone else deal?",
                [self._says(hand.name(each), ev.Deal(each), hand, "quiet") for each in others],
            )

    def _result(self) -> Iterator[Json]:
        hand = self._game.hand
        yield _group(
            f"How did {words.makers(hand)} do?", [self._outcome(hand, each) for each in hand.results]
        )
        seats = [] if hand.challenger else [each for each in hand.seating.seats if hand.may_challenge(each)]
        if seats:
            yield _group(
                "",
                [
                    self._says(f"{hand.name(each)} challenges", ev.Challenge(each), hand, "quiet")
                    for each in seats
                ],
            )

    def _outcome(self, hand: Hand, outcome: Outcome) -> Json:
        worth = hand.worth(outcome)
        scorers = [side for side in hand.seating.sides if worth[side]]
        note = words.count(worth[scorers[0]], "point") + " each" * (len(scorers) > 1)
        style = color(hand.rules, scorers[0]) if len(scorers) == 1 else ""
        return self._says(words.OUTCOMES[outcome], ev.Result(outcome), hand, style, note)

    def _points(self) -> Iterator[Json]:
        game, hand = self._game, self._game.hand
        dice = [
            self._suit(words.suit(trump).capitalize(), Says(ev.Trumps(trump), hand.number), trump)
            for trump in game.rules.trumps
        ]
        yield _group("Trump", dice)
        for side in game.seating.sides:
            style = color(game.rules, side)
            keys = {
                each: self._says(words.signed(each), ev.Points(Score.to(side, each)), hand, f"{style}.number")
                for each in _POINTS
            }
            usual = [keys.pop(each) for each in _USUAL_POINTS]
            yield _group(words.side(game, side), usual, color=style, more=[*keys.values()])

    # What the table is asked

    def _question(self, hand: Hand) -> Json:
        """Puts a hand's question, or else its guess, with every other answer that needs no cards shown."""
        asked, answers = questions.put(hand)
        offered = {answer: label for label, answer in answers if answer}
        guessed = hand.guess.answers[0] if hand.guess else None
        buttons = [
            self._says(label, each, hand, note="as scored" * (each == guessed))
            for each, label in offered.items()
        ]
        others = _other_answers(hand, next(iter(offered)))
        more = [self._says(words.answer(hand, each), each, hand) for each in others if each not in offered]
        in_the_app = not more and len(offered) < len(answers)
        detail = f"{words.which_hand(self._game, hand)}.{' Give any other answer in the app.' * in_the_app}"
        return _group(asked, buttons, detail, more=more)

    def _ruling(self, hand: Hand) -> Json:
        renege = hand.accusation
        assert renege
        name = hand.name(renege.seat)
        uphold, dismiss = (ev.Ruling(renege.seat, renege.trick, each) for each in (True, False))
        buttons = [
            self._says("Yes, a renege", uphold, hand, note=f"It costs {hand.penalty} points"),
            self._says("No, let it go", dismiss, hand, note="No penalty"),
        ]
        failure = f"{name} did not follow {words.suit(renege.suit)} in trick {renege.trick}."
        return _group(f"Did {name} renege?", buttons, f"{failure} See the proof in the app.")

    def _time_up(self) -> Iterator[Json]:
        nav, number = self._nav, self._game.hand.number
        ours = nav.host.place_of(self._game, nav.state.game_id)
        if ours and time_is_up(nav) and not self._game.said(number + 1).finish:
            ends = {"Play out this hand": number + 1, "Stop now": number}
            yield _group(
                "Time is up", [self._button(label, Says(ev.Finish(), at)) for label, at in ends.items()]
            )

    def _after_the_game(self) -> Iterator[Json]:
        nav, evening = self._nav, self._nav.host.tonight
        if not (place := nav.host.place_of(self._game, nav.state.game_id)):
            yield _group("", [self._button("Rematch", rematch.deal(nav, self._game), "main")])
        elif evening and place.round == evening.current and len(evening.rounds[place.round].tables) == 1:
            way_on = rounds.after_game(nav, place)
            yield _group("", [self._button(way_on.label, way_on.action, "main")] if way_on.action else [])

    # Buttons

    def _says(self, label: str, event: ev.Event, hand: Hand, style: str = "", note: str = "") -> Json:
        return self._button(label, Says(event, hand.number), style, note)

    def _suit(self, label: str, says: Says, trump: Trump) -> Json:
        return self._button(label, says) | {"suit": str(trump)}

    def _button(self, label: str, deed: Deed, style: str = "", note: str = "") -> Json:
        return {"key": self._key(deed, label), "label": label, "style": style, "note": note}

    def _key(self, deed: Deed, label: str = "") -> str:
        game, evening = self._game, self._nav.host.tonight
        taps = sum(entry.tapped for entry in game.entries)
        moment = game.entries[0].at if game.entries else evening and (evening.started, evening.current)
        stands_for = repr((moment, taps, deed if isinstance(deed, Says) else label))
        self.deeds[key := hashlib.sha256(stands_for.encode()).hexdigest()[:12]] = deed
        return key


def time_is_up(nav: Navigator) -> bool:
    left = nav.host.seconds_left
    return left is not None and left <= 0


def _other_answers(hand: Hand, like: ev.Answer) -> list[ev.Answer]:
    match like:
        case ev.Trumps():
            return [*map(ev.Trumps, hand.rules.trumps)]
        case ev.Deal():
            return [*map(ev.Deal, hand.seating.seats)]
        case ev.Claim() | ev.Result():
            return [*map(ev.Result, hand.results)]
    return []


def _group(
    title: str, buttons: list[Json], detail: str = "", color: str = "", more: Sequence[Json] = ()
) -> Json:
    """The page keeps `more` folded away."""
    return {"title": title, "detail": detail, "color": color, "buttons": buttons, "more": more}
