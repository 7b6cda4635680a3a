"""The game: a pure fold over its log."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.hand import Hand
from companion.euchre.rules import Defence, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.euchre.testimony import Testimony

_SILENCE = Testimony()
_OPENING = ev.Deal | ev.Upcard | ev.Show | ev.Call | ev.Played | ev.PassOut | ev.Misdeal


@dataclass(frozen=True)
class Game:
    """Begin with `Game()` or `Game.of(entries)`, and go on with `then`. No game is ever changed."""

    entries: tuple[ev.Entry, ...] = ()
    start: ev.Start = field(default_factory=ev.Start)
    camera_side: Seat = Seat.SOUTH
    hands: tuple[Hand, ...] = (Hand(1, Seat.NORTH, Rules()),)
    """Up to the one being played, or the last of a finished game."""
    scores: tuple[Score, ...] = field(default=(Score(),))
    """The score after each of `hands`."""
    score: Score = field(default_factory=Score)
    reached_end: bool = False
    """The target or the last hand is reached, though a ruling or an answer may yet change that."""
    _said: Mapping[int, Testimony] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, entries: Iterable[ev.Entry]) -> Game:
        game = cls(tuple(entries))
        for entry in game.standing():
            game = game._hear(entry)
        return game._tally()

    def after(self, entry: ev.Entry) -> Game:
        if isinstance(entry.event, ev.Undo):
            return Game.of((*self.entries, entry))
        return replace(self._hear(entry), entries=(*self.entries, entry))._tally()

    def then(self, event: ev.Event, hand: int | None = None, *, at: float = 0, tapped: bool = True) -> Game:
        """The game after one more event, in the current hand unless another is named.

        Raises InputError for an event that makes no sense here. An illegal card is not one of those.
        """
        if event == ev.Undo():
            if not (step := self.last_step):
                raise InputError("there is nothing to undo")
            # The camera's ending is reopened by an entry that the next undo passes over.
            hand, event, tapped = step.hand, ev.Undo(step.id) if step.tapped else ev.Reopen(), step.tapped
        elif hand is None:
            hand = self.hand.number + self._is_for_next_hand(event)
        if tapped:
            self._check(event, hand)
        return self.after(ev.Entry(len(self.entries) + 1, hand, event, at, tapped))

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def hand(self) -> Hand:
        return self.hands[-1]

    def name(self, seat: Seat) -> str:
        return self.start.names[list(Seat).index(seat)] or seat.name.title()

    def said(self, hand: int) -> Testimony:
        """What was said of a hand, even of one that the game has not reached."""
        return self._said.get(hand, _SILENCE)

    @property
    def undecided(self) -> tuple[Hand, ...]:
        """The hands that await a ruling or an answer."""
        return tuple(hand for hand in self.hands if hand.accusation or hand.question)

    @property
    def over(self) -> bool:
        return self.reached_end and not self.undecided

    @property
    def winner(self) -> Team | None:
        """None for an unfinished or tied game."""
        return self.score.leader if self.over else None

    @cached_property
    def last_step(self) -> ev.Entry | None:
        """What undo would reverse: a tap, or the camera's entry that ended a hand."""
        step, ended = None, set()
        for entry in self.standing():
            if isinstance(entry.event, ev.Watched):
                if entry.event.stage is ev.Stage.OPEN:
                    ended.discard(entry.hand)
                elif entry.hand not in ended:
                    ended.add(entry.hand)
                    step = entry if self._ended_by_camera(entry.hand) else step
            elif entry.tapped and not isinstance(entry.event, ev.Start | ev.CameraSide):
                first_dealer = isinstance(entry.event, ev.Deal) and entry.hand == 1 and step is None
                step = step if first_dealer else entry
        return step

    def _is_for_next_hand(self, event: ev.Event) -> bool:
        """Play after the end is set aside in a hand of its own, which a correction may yet let count."""
        if isinstance(event, ev.SetScore):
            return self.hand.over
        played_on = self.said(self.hand.number + 1).begun is not None and not isinstance(event, ev.Ruling)
        scored = self.over and self.hand.over and self.hand.call is not None
        return scored and (played_on or isinstance(event, _OPENING))

    def _ended_by_camera(self, number: int) -> bool:
        if number > len(self.hands):
            return False
        hand, following = self.hands[number - 1], self.said(number + 1)
        return hand.over and not (hand.said.ending or hand.guilty) and following.begun is None

    def standing(self) -> list[ev.Entry]:
        """The entries that were not undone."""
        undone = {entry.event.target for entry in self.entries if isinstance(entry.event, ev.Undo)}
        return [
            each for each in self.entries if each.id not in undone and not isinstance(each.event, ev.Undo)
        ]

    def _hear(self, entry: ev.Entry) -> Game:
        match entry.event:
            case ev.Start():
                return replace(self, start=entry.event)
            case ev.CameraSide(seat):
                return replace(self, camera_side=seat)
        return replace(self, _said={**self._said, entry.hand: self.said(entry.hand).after(entry)})

    def _tally(self) -> Game:
        """Go through the hands, passing the deal and adding up, until one is open or the game ends."""
        rules, dealer, score, played = self.rules, Seat.NORTH, Score(), 0
        last_begun = max((number for number, said in self._said.items() if said.begun is not None), default=0)
        hands: list[Hand] = []
        scores: list[Score] = []
        while True:
            said = self.said(number := len(hands) + 1)
            score = said.score or score
            on_target = rules.target is not None and max(score.ns, score.ew) >= rules.target
            if (reached_end := on_target or played == rules.hands) and hands:
                break
            hands.append(hand := self._hand(number, said.dealer or dealer, said))
            scores.append(score := score.plus(hand.points))
            if not hand.over and number >= last_begun:
                break
            dealer, played = hand.next_dealer, played + (not hand.undealt)
        return replace(self, hands=tuple(hands), scores=tuple(scores), score=score, reached_end=reached_end)

    def _hand(self, number: int, dealer: Seat, said: Testimony) -> Hand:
        """The hand we have, with all it has worked out, unless something about it changed."""
        for old in self.hands[number - 1 : number]:
            if old.said is said and old.dealer is dealer and old.rules is self.rules:
                return old
        return Hand(number, dealer, self.rules, said)

    def _check(self, event: ev.Event, number: int) -> None:
        if not 1 <= number <= len(self.hands) + 1:
            raise InputError(f"there is no hand {number}")
        hand = self.hands[number - 1] if number <= len(self.hands) else None
        match event:
            case ev.Undo(target) if all(entry.id != target for entry in self.standing()):
                raise InputError(f"there is no entry {target} to undo")
            case ev.PassOut() if self.rules.stick_the_dealer:
                raise InputError("a hand cannot be passed out when the rules stick the dealer")
            case ev.Challenge(Seat()) if self.rules.challenge is Defence.OFF:
                raise InputError("these rules have no challenge")
            case ev.Challenge(Seat() as seat) if not (hand and hand.may_challenge(seat)):
                raise InputError("only an opponent of a loner can challenge")
            case ev.Claim() if hand and hand.winners:
                pass  # The call was forgotten, and will be asked for.
            case ev.Claim() | ev.Result() | ev.ThrowIn() | ev.Spotted() if not self.said(number).call:
                raise InputError("the hand has no call yet")
            case ev.Played(_, seat) if hand and seat in hand.out:
                raise InputError(f"{self.name(seat)} is sitting this hand out")
            case ev.Played(trick, seat, card) if card:
                for slot, other in self.said(number).cards.items():
                    if other == card and slot != (trick, seat):
                        raise InputError(f"{self.name(slot[1])} played the {card.name} in trick {slot[0]}")
