"""One hand: what was said of it, and what follows from that."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.referee import Holding, Renege, find_reneges
from companion.euchre.rules import Accuse, Defence, Outcome, Rules, worth
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team
from companion.euchre.testimony import Testimony
from companion.euchre.tricks import TRICKS, Play, Trick, first_leader, in_turn, sitting_out


@dataclass(frozen=True)
class Hand:
    """Whatever was said that does not fit (a challenge with no loner) is set aside, not lost."""

    number: int
    dealer: Seat
    rules: Rules
    said: Testimony = field(default_factory=Testimony)

    # The bidding

    @property
    def upcard(self) -> Card | None:
        return self.said.upcard.card if self.said.upcard else self._watched.upcard

    @cached_property
    def call(self) -> ev.Call | None:
        call = self.said.call
        if call is None or isinstance(self.said.ending, ev.PassOut | ev.Misdeal):
            return None
        ordered_by_partner = call.maker is self.dealer.partner and self._is_upcard_suit(call.trump)
        return replace(call, alone=True) if self.rules.canadian_loner and ordered_by_partner else call

    @property
    def trump(self) -> Suit | None:
        return self.call.trump if self.call else None

    @property
    def ordered_up(self) -> bool:
        """The upcard was taken, not turned down."""
        return self._is_upcard_suit(self.trump)

    @property
    def loner(self) -> Seat | None:
        return self.call.maker if self.call and self.call.alone else None

    def may_challenge(self, seat: Seat) -> bool:
        allowed = self.rules.challenge is not Defence.OFF
        return allowed and self.loner is not None and seat.team is not self.loner.team

    @property
    def challenger(self) -> Seat | None:
        seat = self.said.challenger
        return seat if seat and self.may_challenge(seat) else None

    @cached_property
    def out(self) -> frozenset[Seat]:
        """Who sits this hand out."""
        return sitting_out(self.loner, self.challenger, self.rules)

    @property
    def undealt(self) -> ev.PassOut | ev.Misdeal | None:
        """Why nobody played, if nobody did."""
        if isinstance(self.said.ending, ev.PassOut | ev.Misdeal):
            return self.said.ending
        if self._watched.stage is ev.Stage.REDEALT and not self.call and not self.said.reopened:
            return ev.Misdeal() if self.rules.stick_the_dealer else ev.PassOut()
        return None

    @property
    def next_dealer(self) -> Seat:
        again = isinstance(self.undealt, ev.Misdeal) and not self.rules.redeal_moves_on
        return self.dealer if again else self.dealer.left

    # The play

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The camera's tricks with people's cards laid over them. The last may be unfinished."""
        if self.undealt:
            return ()
        seen = self._watched.tricks
        cards = {number: dict(trick.plays) for number, trick in enumerate(seen, 1)}
        for (number, seat), card in self.said.cards.items():
            cards.setdefault(number, {})[seat] = card
        tricks: list[Trick] = []
        while (number := len(tricks) + 1) in cards:
            plays = tuple(Play(*play) for play in cards[number].items() if play[0] not in self.out)
            next_leader = next(iter(cards.get(number + 1, ())), None)
            tricks.append(Trick(plays, seen[number - 1].taker if number <= len(seen) else next_leader))
        if isinstance(self.said.ending, ev.Claim) and tricks and not self.is_whole(tricks[-1]):
            tricks.pop()
        return tuple(tricks)

    def is_whole(self, trick: Trick) -> bool:
        return len(trick.plays) == len(Seat) - len(self.out)

    @cached_property
    def winners(self) -> tuple[Seat | None, ...]:
        """Of each finished trick; None where that is not known."""
        unfinished = bool(self.tricks) and not self.is_whole(self.tricks[-1])
        finished = self.tricks[: len(self.tricks) - unfinished]
        return tuple(trick.winner(self.trump) if self.is_whole(trick) else trick.taker for trick in finished)

    def taken(self, team: Team) -> int:
        """Tricks won or claimed."""
        claimed = TRICKS - len(self.winners) if self.said.ending == ev.Claim(team) else 0
        return claimed + sum(seat.team is team for seat in self.winners if seat)

    @property
    def turn(self) -> Seat | None:
        """Who plays next, if that is known."""
        if self.over or not self.call or len(self.winners) == TRICKS:
            return None
        played = [play.seat for trick in self.tricks[len(self.winners) :] for play in trick.plays]
        if not played:
            return (first_leader(self.dealer, self.loner, self.out, self.rules), *self.winners)[-1]
        return next(seat for seat in in_turn(played[0], self.out) if seat not in played)

    @cached_property
    def dealt(self) -> Mapping[Seat, tuple[Card, ...]]:
        """The shown hands, as the play bears them out: after the dealer's discard, and with no doubt left."""
        dealt = dict(self.said.shown)
        for seat in dealt:
            played = tuple(filter(None, (trick.card_of(seat) for trick in self.tricks)))
            misread = not set(self.said.doubtful[seat]) <= set(played)
            if len(played) == TRICKS and (misread or self._yet_to_discard(seat)):
                dealt[seat] = played
        return dealt

    @property
    def holdings(self) -> Mapping[Seat, Holding]:
        """Without the doubtful cards, which prove nothing."""
        return {
            seat: Holding(
                tuple(c for c in cards if c not in self.said.doubtful[seat]), self._yet_to_discard(seat)
            )
            for seat, cards in self.said.shown.items()
        }

    @cached_property
    def sound_holdings(self) -> Mapping[Seat, Holding]:
        """The shown hands that fit the play, a dealer's with the upcard. Any other was misread."""
        plays = [play for trick in self.tricks for play in trick.plays if play.card]
        sound = {}
        for seat, (cards, discards) in self.holdings.items():
            held = (*cards, self.upcard) if discards and self.upcard else cards
            own = {card for player, card in plays if player is seat}
            others = {card for player, card in plays if player is not seat}
            if len(own.union(held)) <= TRICKS + discards and others.isdisjoint(held):
                sound[seat] = Holding(held, discards)
        return sound

    # Reneges

    @cached_property
    def reneges(self) -> tuple[Renege, ...]:
        """Those that are proven beyond doubt and were not dismissed."""
        if not self.trump or self.rules.referee is Accuse.NEVER:
            return ()
        found = find_reneges(self.tricks, self.trump, self.sound_holdings)
        # One card gives away each time that a seat did not follow its suit, so one dismissal clears them all.
        dismissed = {(each.seat, each.suit) for each in found if self._ruling(each) is False}
        return tuple(
            each
            for each in found
            if self._ruling(each) or ((each.seat, each.suit) not in dismissed and self._is_proven(each))
        )

    @property
    def guilty(self) -> Seat | None:
        """Whose renege settles the hand."""
        if not self.call:
            return None
        return self.said.spotted or next((each.seat for each in self.reneges if self._ruling(each)), None)

    @property
    def accusation(self) -> Renege | None:
        """The renege that awaits the table's ruling."""
        due = self.over or self.rules.referee is Accuse.AT_ONCE
        return self.reneges[0] if due and self.reneges and not self.guilty else None

    @property
    def slip(self) -> Renege | None:
        """A shown hand's failure to follow in this trick, while the card can still be taken back."""
        if self.over:
            return None
        return next((each for each in self.reneges if each.trick == len(self.tricks)), None)

    # The end

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Those that are still possible."""
        if not self.call:
            return ()
        if isinstance(self.said.ending, ev.Result):
            return (self.said.ending.outcome,)
        makers = self.call.maker.team
        reach = range(self.taken(makers), TRICKS - self.taken(makers.other) + 1)
        return tuple(dict.fromkeys(map(Outcome.of, reach)))

    @property
    def outcome(self) -> Outcome | None:
        """How the makers did, once the hand is over and unless a renege settled it."""
        return self.outcomes[0] if self.over and len(self.outcomes) == 1 and not self.guilty else None

    @cached_property
    def over(self) -> bool:
        if self.undealt or self.guilty or (self.call and self.said.ending):
            return True
        if self.said.reopened:
            return False
        finished_by_hand = any(trick == TRICKS for trick, _ in self.said.cards) or not self.said.watched
        played_out = self.call is not None and len(self.winners) == TRICKS and finished_by_hand
        return played_out or self._watched.stage is ev.Stage.OVER

    @property
    def penalty(self) -> int:
        """What a renege costs in this hand."""
        return self.rules.lone_renege if self.loner else 2

    @cached_property
    def points(self) -> Score:
        """Negative for a renege that is taken from the guilty team."""
        if self.guilty:
            penalty, team = self.penalty, self.guilty.team
            return Score.to(team, -penalty) if self.rules.renege_deducts else Score.to(team.other, penalty)
        if not (self.call and self.outcome):
            return Score()
        makers = self.call.maker.team
        points = worth(self.outcome, alone=self.call.alone, challenged=self.challenger is not None)
        return Score.to(makers.other if self.outcome is Outcome.EUCHRED else makers, points)

    @cached_property
    def question(self) -> ev.Question | None:
        """What the table must say before this hand's points can be trusted."""
        if self.undealt or self.guilty:
            return None
        if self._watched.question and not self.said.reopened:
            return self._watched.question
        if self.over and len(self.outcomes) > 1:
            return ev.Question(tuple(map(ev.Result, self.outcomes)))
        return None

    @property
    def out_of_turn(self) -> Seat | None:
        """Who played out of turn in the latest trick."""
        return next((seat for trick, seat in self._watched.out_of_turn if trick == len(self.tricks)), None)

    @property
    def _watched(self) -> ev.Watched:
        return self.said.watched or _UNWATCHED

    def _is_upcard_suit(self, suit: Suit | None) -> bool:
        return self.upcard is not None and self.upcard.suit is suit

    def _yet_to_discard(self, seat: Seat) -> bool:
        """Whether a seat's shown cards may be from before it took the upcard."""
        if seat is not self.dealer or seat not in self.said.shown:
            return False
        return self.upcard is None or (self.ordered_up and self.upcard not in self.said.shown[seat])

    def _ruling(self, renege: Renege) -> bool | None:
        return self.said.rulings.get((renege.trick, renege.seat))

    def _is_proven(self, renege: Renege) -> bool:
        return not self._watched.tricks or (renege.trick, renege.seat) in self._watched.proven


_UNWATCHED = ev.Watched()
