"""The game: a pure fold over its log."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre import log, meaning
from companion.euchre.hand import Hand
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Seat, Side, Team
from companion.euchre.testimony import Testimony

_SILENCE = Testimony()
_OPENING = (
    ev.Deal | ev.Upcard | ev.Show | ev.Call | ev.Trumps | ev.Played | ev.PassOut | ev.Misdeal | ev.Points
)
_OF_A_HAND = _OPENING | ev.Makers | ev.Challenge | ev.Exchange | ev.Ending | ev.Spotted
_BETWEEN_HANDS = ev.SetScore | ev.Adjust | ev.Finish | ev.Substitute


class Adjustment(NamedTuple):
    """A line of the score sheet where the table set the score by hand."""

    points: Score
    score: Score


@dataclass(frozen=True)
class Game:
    """Begin with `Game()` or `Game.of(entries)`, and go on with `tap` or `then`. No game is ever changed."""

    entries: tuple[ev.Entry, ...] = ()
    start: ev.Start = field(default_factory=ev.Start)
    camera_side: Seat = Seat.SOUTH
    hands: tuple[Hand, ...] = (Hand(1, Seat.NORTH, Rules()),)
    """Up to the one being played, or the last of a finished game."""
    scores: tuple[Score, ...] = field(default=(Score(),))
    """The score after each of `hands`."""
    adjustments: Mapping[int, Adjustment] = field(default_factory=dict)
    """By the number of the hand that each comes before."""
    score: Score = field(default_factory=Score)
    reached_end: bool = False
    """The target or the last hand is reached, though a ruling or an answer may yet change that."""
    _said: Mapping[int, Testimony] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, entries: Iterable[ev.Entry]) -> Game:
        game = cls(tuple(entries))
        return game._hear(game.standing())._tally()

    def after(self, entry: ev.Entry) -> Game:
        if isinstance(entry.event, ev.Undo | ev.Redo):
            return Game.of((*self.entries, entry))
        return replace(self._hear([entry]), entries=(*self.entries, entry))._tally()

    def tap(
        self,
        event: ev.Event,
        hand: int | None = None,
        *,
        at: float = 0,
        stamp: ev.Stamp | None = None,
        watching: bool = True,
        tapped: bool = True,
    ) -> Game:
        """The game after a tap, which is written as what it means just then. May raise InputError.

        A tap whose stamp is already in the log changes nothing. `watching` is false while the camera is not
        seeing the table, and `tapped` for an answer that is given on the table's behalf.
        """
        if stamp and self.entry_of(stamp):
            return self
        number = hand if hand is not None else self.hand_for(event)
        about = self._numbered(number)
        before = (self.starting_score, *self.scores)[number - 1]
        meant = meaning.meant(event, about, before, watching=watching)
        return self.then(meant, number, at=at, stamp=stamp, tapped=tapped)

    def then(
        self,
        event: ev.Event,
        hand: int | None = None,
        *,
        at: float = 0,
        stamp: ev.Stamp | None = None,
        tapped: bool = True,
    ) -> Game:
        """The game after one more event, taken at its word, in the current hand unless another is named.

        Raises InputError for an event that makes no sense here. An illegal card is not one of those.
        """
        if event == ev.Undo():
            if not (step := self.last_step):
                raise InputError("there is nothing to undo")
            # The camera's ending is reopened by an entry that the next undo passes over.
            hand, event, tapped = step.hand, ev.Undo(step.id) if step.tapped else ev.Reopen(), step.tapped
        elif event == ev.Redo():
            if not (undo := log.last_undo(self.entries)):
                raise InputError("there is nothing to redo")
            hand, event = undo.hand, ev.Redo(undo.id)
        elif hand is None:
            hand = self.hand_for(event)
        if tapped:
            self._check(event, hand)
        return self.after(ev.Entry(len(self.entries) + 1, hand, event, at, tapped, stamp))

    def entry_of(self, stamp: ev.Stamp) -> ev.Entry | None:
        """The entry that a tap became, even if it has since been undone."""
        return next((entry for entry in self.entries if entry.stamp == stamp), None)

    def hand_for(self, event: ev.Event) -> int:
        """The current hand. But play after the end is set aside in the next, which may yet come to count."""
        number = self.hand.number
        if isinstance(event, _BETWEEN_HANDS):
            return number + self.hand.over
        played_on = self.said(number + 1).begun is not None or not self.hand.over
        return number + (self.over and isinstance(event, _OF_A_HAND if played_on else _OPENING))

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def seating(self) -> Seating:
        return self.rules.seating

    @property
    def starting_score(self) -> Score:
        return self.said(1).score or Score()

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    def name(self, seat: Seat) -> str:
        """Names whoever has the seat now."""
        return self.hand.name(seat)

    def side_name(self, side: Side, joined: str = " and ") -> str:
        """A team's own name, or else the names of whoever plays for the side now."""
        own = self.start.teams[side is Team.EW] if isinstance(side, Team) else ""
        return own or joined.join(map(self.name, side.seats))

    def said(self, hand: int) -> Testimony:
        """What was said of a hand, even of one that the game has not reached."""
        return self._said.get(hand, _SILENCE)

    @property
    def undecided(self) -> tuple[Hand, ...]:
        """The hands that await a ruling or an answer."""
        return tuple(hand for hand in self.hands if hand.accusation or hand.question)

    @property
    def guesses(self) -> tuple[Hand, ...]:
        """The hands whose points rest on a guess at who called, which the table has yet to confirm."""
        return tuple(hand for hand in self.hands if hand.guess)

    @property
    def over(self) -> bool:
        return self.reached_end and not any(hand.holds_back_win for hand in self.hands)

    @property
    def leader(self) -> Side | None:
        return self.seating.leader(self.score)

    @property
    def winner(self) -> Side | None:
        """Gives the side that won, or None for an unfinished or tied game."""
        return self.leader if self.over else None

    @cached_property
    def last_step(self) -> ev.Entry | None:
        """What undo would reverse: a tap, or the camera's entry that ended a hand."""
        step, ended = None, set()
        for entry in self.standing():
            if isinstance(entry.event, ev.Watched):
                if entry.event.stage is ev.Seen.OPEN:
                    ended.discard(entry.hand)
                elif entry.hand not in ended:
                    ended.add(entry.hand)
                    step = entry if self._ended_by_camera(entry.hand) else step
            elif entry.tapped and not isinstance(entry.event, ev.Start | ev.CameraSide):
                first_dealer = isinstance(entry.event, ev.Deal) and entry.hand == 1 and step is None
                step = step if first_dealer else entry
        return step

    @property
    def last_undone(self) -> ev.Entry | None:
        """What redo would bring back: a tap, or the reopening of a hand that the camera had ended."""
        undo = log.last_undo(self.entries)
        if undo and isinstance(undo.event, ev.Undo):
            return next((entry for entry in self.entries if entry.id == undo.event.target), None)
        return undo

    def standing(self) -> list[ev.Entry]:
        return log.standing(self.entries)

    def _ended_by_camera(self, number: int) -> bool:
        if number > len(self.hands) or self.said(number + 1).begun is not None:
            return False
        hand = self.hands[number - 1]
        return hand.over and not (hand.guilty or hand.said.ending)

    def _hear(self, entries: Iterable[ev.Entry]) -> Game:
        start, camera_side, said = self.start, self.camera_side, dict(self._said)
        for entry in entries:
            match entry.event:
                case ev.Start():
                    start = entry.event
                case ev.CameraSide(seat):
                    camera_side = seat
                case _:
                    said[entry.hand] = said.get(entry.hand, _SILENCE).after(entry)
        return replace(self, start=start, camera_side=camera_side, _said=said)

    def _tally(self) -> Game:
        """Go through the hands, passing the deal and adding up, until one is open or the game ends."""
        rules, dealer, score, redeals = self.rules, Seat.NORTH, self.starting_score, 0
        players = dict(zip(Seat, self.start.players, strict=True))
        last_begun = max((number for number, said in self._said.items() if said.under_way), default=0)
        hands: list[Hand] = []
        scores: list[Score] = []
        adjustments: dict[int, Adjustment] = {}
        while True:
            said = self.said(number := len(hands) + 1)
            before, score = score, (said.score or score).plus(said.adjustment)
            if score != before:
                adjustments[number] = Adjustment(score - before, score)
            reached_end = rules.is_won(score) or len(hands) - redeals == rules.hands or said.finish
            if reached_end and hands:
                break
            players = {**players, **said.substitutes} if said.substitutes else players
            dealer = rules.seating.starting_with(said.dealer or dealer)[0]
            hand = self._kept(Hand(number, dealer, rules, said, players, redeals, number < last_begun))
            hands.append(hand)
            scores.append(score := score.plus(hand.points) if rules.stops_at_zero else score + hand.points)
            if not hand.over and number >= last_begun:
                break
            dealer, redeals = hand.next_dealer, redeals + bool(hand.undealt)
        return replace(
            self,
            hands=tuple(hands),
            scores=tuple(scores),
            adjustments=adjustments,
            score=score,
            reached_end=reached_end,
        )

    def _kept(self, hand: Hand) -> Hand:
        """The one that we have, with all it has worked out, unless something about it changed."""
        for old in self.hands[hand.number - 1 : hand.number]:
            if old.said is hand.said and old == hand:
                return old
        return hand

    def _numbered(self, number: int) -> Hand:
        """Gives the hand with this number, which is one of those so far, or the next."""
        if not 1 <= number <= len(self.hands) + 1:
            raise InputError(f"there is no hand {number}")
        if number <= len(self.hands):
            return self.hands[number - 1]
        said = self.said(number)
        return Hand(number, said.dealer or self.hand.next_dealer, self.rules, said, self.hand.players)

    def _check(self, event: ev.Event, number: int) -> None:
        hand = self._numbered(number)
        if isinstance(event, ev.Undo) and all(entry.id != event.target for entry in self.standing()):
            raise InputError(f"there is no entry {event.target} to undo")
        meaning.check_rules(event, self.rules)
        if not self.over or number <= len(self.hands):  # Play after the end is judged if it comes to count.
            meaning.check_hand(event, hand)
