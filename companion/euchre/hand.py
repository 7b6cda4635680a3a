"""One hand: what was said of it, and what follows from that."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card, Rank, Trump, pack
from companion.euchre.phases import Cue, Phase
from companion.euchre.position import TRICKS, Position, Trick
from companion.euchre.referee import Holding, Renege, find_reneges
from companion.euchre.rules import Accuse, Defence, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.euchre.testimony import Testimony


@dataclass(frozen=True)
class Hand:
    """Whatever was said that does not fit (a challenge with no loner) is set aside, not lost."""

    number: int
    """Its place in the log, where pass-outs and misdeals count."""
    dealer: Seat
    rules: Rules
    said: Testimony = field(default_factory=Testimony)
    players: Mapping[Seat, Player] = field(default_factory=lambda: dict.fromkeys(Seat, Player()))
    redeals: int = 0
    """How many of the hands before it were not played."""

    @property
    def shown_number(self) -> int:
        """As the table counts. In a game of so many hands, only those that are played have a number."""
        return self.number - self.redeals if self.rules.hands else self.number

    def own_name(self, seat: Seat) -> str:
        """As a file holds it."""
        return self.players[seat].name or seat.name.title()

    def name(self, seat: Seat) -> str:
        """As the table hears it: namesakes are told apart by their seats."""
        name = self.own_name(seat)
        namesakes = sum(self.own_name(each).casefold() == name.casefold() for each in Seat)
        return f"{name} ({seat.name.title()})" if namesakes > 1 else name

    # The bidding

    @property
    def upcard(self) -> Card | None:
        return self.said.upcard.card if self.said.upcard else self._watched.upcard

    @cached_property
    def call(self) -> ev.Call | None:
        call = self.said.call
        if call is None or self.said.phase is Phase.UNPLAYED:
            return None
        forced = self._may_be_canadian(call) and self.upcard and self.upcard.suit is call.trump
        return replace(call, alone=True) if forced else call

    @property
    def trump(self) -> Trump | None:
        return self.call.trump if self.call else None

    @property
    def ordered_up(self) -> bool:
        """The upcard was taken, not turned down. A Benny always is."""
        return bool(self.upcard and self.trump and (self.upcard == BENNY or self.upcard.suit is self.trump))

    @property
    def may_pass_out(self) -> bool:
        return self.rules.may_pass_out(self.upcard)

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

    @property
    def undealt(self) -> ev.PassOut | ev.Misdeal | None:
        """Why nobody played, if nobody did."""
        if self._bidden is not Phase.UNPLAYED:
            return None
        if isinstance(self.said.ending, ev.PassOut | ev.Misdeal):
            return self.said.ending
        return ev.PassOut() if self.may_pass_out else ev.Misdeal()

    @property
    def next_dealer(self) -> Seat:
        return self.rules.next_dealer(self.dealer, misdealt=isinstance(self.undealt, ev.Misdeal))

    # The play

    @property
    def opening(self) -> Position:
        return Position.opening(self.rules, self.dealer, self.trump, self.loner, self.challenger)

    @cached_property
    def position(self) -> Position:
        """After the camera's cards, with people's laid over them. A claim discards the trick in play."""
        position, seen = self.opening, self._watched.tricks
        cards = {number: dict(trick.plays) for number, trick in enumerate(seen, 1)}
        for (number, seat), card in self.said.cards.items():
            cards.setdefault(number, {})[seat] = card
        while not self.undealt and not position.laid and (number := len(position.tricks) + 1) in cards:
            for seat, card in cards[number].items():
                if seat not in position.out:
                    position = (position if position.laid else position.led_by(seat)).lay(seat, card)
            following = cards.get(number + 1)
            if position.waiting and following is None:
                break
            next_leader = next(iter(following or ()), None)
            position = position.gather(seen[number - 1].taker if number <= len(seen) else next_leader)
        return position._replace(laid=()) if isinstance(self.said.ending, ev.Claim) else position

    @property
    def out(self) -> frozenset[Seat]:
        return self.position.out

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The last may be unfinished."""
        return self.position.told

    @cached_property
    def winners(self) -> tuple[Seat | None, ...]:
        """Of each finished trick; None where that is not known."""
        return tuple(trick.taker for trick in self.position.tricks)

    def taken(self, team: Team) -> int:
        """Tricks won or claimed."""
        return self._final.taken(team)

    @property
    def turn(self) -> Seat | None:
        """Who plays next, if that is known."""
        return self.position.turn if self.call and not self.over else None

    # Shown hands

    @cached_property
    def dealt(self) -> Mapping[Seat, tuple[Card, ...]]:
        """The shown hands, as the play bears them out: after any discard, and with no doubt left."""
        dealt = dict(self.said.shown)
        for seat, (cards, discards) in self.holdings.items():
            played = tuple(filter(None, (trick.card_of(seat) for trick in self.tricks)))
            unproven = not set(dealt[seat]) <= {*cards, *played}
            if len(played) == TRICKS and (unproven or discards):
                dealt[seat] = played
        return dealt

    @property
    def holdings(self) -> Mapping[Seat, Holding]:
        """What each shown hand proves. One that sits out may have given its best card away."""
        gone = self.out if self.rules.partners_best else frozenset()
        return {seat: self._holding(seat) for seat in self.said.shown if seat not in gone}

    @cached_property
    def sound_holdings(self) -> Mapping[Seat, Holding]:
        """The shown hands that fit the play, a dealer's with the upcard. Any other was misread."""
        plays = [play for trick in self.tricks for play in trick.plays if play.card]
        sound = {}
        for seat, (cards, discards) in self.holdings.items():
            held = (*cards, self.upcard) if self.upcard and self._yet_to_discard(seat) else cards
            own = {card for player, card in plays if player is seat}
            others = {card for player, card in plays if player is not seat}
            if len(own.union(held)) <= TRICKS + discards and others.isdisjoint(held):
                sound[seat] = Holding(held, discards)
        return sound

    def _holding(self, seat: Seat) -> Holding:
        """An exchange is face down, so one that the rules allow is allowed for, said or not."""
        shown, unsure = self.said.shown[seat], set(self.said.doubtful[seat])
        may_exchange = seat not in self.said.exchanged
        low = {card for card in shown if card not in pack(Rank.JACK, benny=True)}
        if may_exchange and self.rules.go_under and len(low) + len(unsure - low) >= 3:
            unsure |= low
        takes_best = may_exchange and self.rules.partners_best and seat.partner in self.out
        sure = tuple(card for card in shown if card not in unsure)
        return Holding(sure, self._yet_to_discard(seat) + takes_best)

    def _yet_to_discard(self, seat: Seat) -> bool:
        """Whether a seat's shown cards may be from before it took the upcard."""
        if seat is not self.dealer:
            return False
        return self.upcard is None or (self.ordered_up and self.upcard not in self.said.shown[seat])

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
    def phase(self) -> Phase:
        phase = self._bidden
        by_hand = any(trick == TRICKS for trick, _ in self.said.cards) or not self.said.watched
        if self._watched.stage is ev.Seen.OVER or (self.call and self.position.played_out and by_hand):
            phase = phase.after(Cue.LAST_CARD)
        return phase.after(Cue.RENEGE_UPHELD) if self.guilty else phase

    @property
    def over(self) -> bool:
        return self.phase.over

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Those that are still possible."""
        if not self.call:
            return ()
        ending, makers = self.said.ending, self.call.maker.team
        tricks = [ending.outcome.tricks] if isinstance(ending, ev.Result) else self._final.reach(makers)
        return self.rules.outcomes(tricks, alone=self.call.alone)

    @property
    def results(self) -> tuple[Outcome, ...]:
        """Those that the table can enter for this call, always in one order."""
        possible = self.rules.outcomes(range(TRICKS + 1), alone=bool(self.loner))
        return tuple(each for each in Outcome if self.call and each in possible)

    @property
    def outcome(self) -> Outcome | None:
        """How the makers did, once the hand is over and unless a renege settled it."""
        return self.outcomes[0] if self.over and len(self.outcomes) == 1 and not self.guilty else None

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
        return self.worth(self.outcome)

    def worth(self, outcome: Outcome) -> Score:
        assert self.call
        makers = self.call.maker.team
        points = self.rules.worth(outcome, alone=self.call.alone, challenged=self.challenger is not None)
        return Score.to(makers.other if outcome is Outcome.EUCHRED else makers, points)

    @cached_property
    def question(self) -> ev.Question | None:
        """What the table must say before this hand's points can be trusted."""
        if self.phase in (Phase.UNPLAYED, Phase.PENALISED):
            return None
        if self._watched.question and self.phase is not Phase.REOPENED:
            return self._watched.question
        if self.over:
            return ev.Question(tuple(map(ev.Result, self.outcomes))) if len(self.outcomes) > 1 else None
        if (call := self.call) and self._may_be_canadian(call) and not (self.upcard or self.tricks):
            return ev.Question((replace(call, alone=True), call))
        return None

    @property
    def out_of_turn(self) -> Seat | None:
        """Who played out of turn in the latest trick."""
        return next((seat for trick, seat in self._watched.out_of_turn if trick == len(self.tricks)), None)

    @property
    def _watched(self) -> ev.Watched:
        return self.said.watched or _UNWATCHED

    @property
    def _bidden(self) -> Phase:
        """The phase as far as the bidding tells it."""
        phase = self.said.phase
        if not self.call:
            phase = phase.after(Cue.NO_CALL)
            if self._watched.stage is ev.Seen.REDEALT:
                phase = phase.after(Cue.SECOND_UPCARD)
        return phase

    @property
    def _final(self) -> Position:
        ending = self.said.ending
        return self.position.claimed(ending.team) if isinstance(ending, ev.Claim) else self.position

    def _may_be_canadian(self, call: ev.Call) -> bool:
        """Whether the maker must go alone if they ordered it up."""
        by_partner = self.rules.canadian_loner and call.maker is self.dealer.partner
        return by_partner and call.trump is not NO_TRUMP and not (call.alone or call.insisted)

    def _ruling(self, renege: Renege) -> bool | None:
        return self.said.rulings.get((renege.trick, renege.seat))

    def _is_proven(self, renege: Renege) -> bool:
        return not self._watched.tricks or (renege.trick, renege.seat) in self._watched.proven


_UNWATCHED = ev.Watched()
