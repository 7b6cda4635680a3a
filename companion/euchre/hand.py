"""One hand: what was said of it, and what follows from that."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.euchre import events as ev
from companion.euchre.cards import NO_TRUMP, Card, Trump, takes_upcard
from companion.euchre.contract import Contract
from companion.euchre.position import TRICKS, Position, Trick
from companion.euchre.referee import Holding, Renege, find_reneges
from companion.euchre.rules import Accuse, Defence, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Player, Seat, Seats, Side
from companion.euchre.shown import Shown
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
    left_behind: bool = False
    """A later hand has begun."""

    @property
    def seating(self) -> Seating:
        return self.rules.seating

    @property
    def shown_number(self) -> int:
        """Gives its number as the table counts. A game of so many hands counts only those that are played."""
        return self.number - self.redeals if self.rules.hands else self.number

    def own_name(self, seat: Seat) -> str:
        """Gives a player's plain name, as a file holds it."""
        return self.players[seat].name or seat.name.title()

    def name(self, seat: Seat) -> str:
        """Gives a player's name for the table, with the seat where two players have one name."""
        name = self.own_name(seat)
        namesakes = sum(self.own_name(each).casefold() == name.casefold() for each in self.seating.seats)
        return f"{name} ({seat.name.title()})" if namesakes > 1 else name

    # The bidding

    @property
    def upcard(self) -> Card | None:
        return self.said.upcard.card if self.said.upcard else self._watched.upcard

    @cached_property
    def contract(self) -> Contract | None:
        """Gives what the bidding settled, from the tapped call or else from the likeliest guess at it."""
        if self.undealt:
            return None
        call, challenger = self._tapped_call, self.said.challenger
        if not call:
            call, seen_challenger = self._guessed_call()
            challenger = challenger or seen_challenger
        if not call:
            return None
        plain = Contract(self.rules, self.dealer, self.upcard, call)
        alone = self.seating.partnered and (call.alone or (plain.must_go_alone and not call.insisted))
        challenged = alone and self.rules.challenge is not Defence.OFF and challenger in plain.defenders
        return replace(plain, call=replace(call, alone=alone), challenger=challenger if challenged else None)

    @property
    def call(self) -> ev.Call | None:
        """Gives the call only if people tapped it, so that a guess stays out of records and reviews."""
        return self.contract.call if self.contract and self._tapped_call else None

    @property
    def maker_guessed(self) -> bool:
        return bool(self.contract and not self.call)

    @property
    def trump(self) -> Trump | None:
        if self.undealt:
            return None
        return self.contract.trump if self.contract else self.said.trump or self._watched.trump

    @property
    def trump_inferred(self) -> bool:
        """Whether only the cards say what is trump."""
        return bool(self.trump and not (self.call or self.said.trump))

    @property
    def ordered_up(self) -> bool:
        return takes_upcard(self.upcard, self.trump)

    @property
    def may_pass_out(self) -> bool:
        return self.rules.may_pass_out(self.upcard)

    @property
    def loner(self) -> Seat | None:
        return self.contract.loner if self.contract else None

    def may_challenge(self, seat: Seat) -> bool:
        allowed = self.rules.challenge is not Defence.OFF
        return bool(allowed and self.contract and self.loner and seat in self.contract.defenders)

    @property
    def challenger(self) -> Seat | None:
        return self.contract.challenger if self.contract else None

    @property
    def undealt(self) -> ev.PassOut | ev.Misdeal | None:
        """Why nobody played, if nobody did."""
        said = self.said
        if isinstance(said.ending, ev.PassOut | ev.Misdeal):
            return said.ending
        overruled = said.call or said.reopened or isinstance(said.ending, ev.Points)
        if self._watched.stage is ev.Seen.REDEALT and not overruled:
            return ev.PassOut() if self.may_pass_out else ev.Misdeal()
        return None

    @property
    def next_dealer(self) -> Seat:
        return self.rules.next_dealer(self.dealer, misdealt=isinstance(self.undealt, ev.Misdeal))

    # The play

    @property
    def opening(self) -> Position:
        return Position.opening(self.rules, self.dealer, self.trump, self.loner, self.challenger)

    @cached_property
    def position(self) -> Position:
        """Plays the camera's cards, with people's corrections. A claim discards the trick in play."""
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
        return position._replace(laid=()) if self.claimed_by else position

    @property
    def claimed_by(self) -> Side | None:
        """Who takes the tricks that were not played, by the table's word or with sure winners."""
        ending, seen = self.said.ending, self._watched
        if ending or self.said.reopened:
            return ending.team if isinstance(ending, ev.Claim) else None
        return self.seating.side_of(seen.laid_down) if seen.laid_down and seen.takes_rest else None

    @cached_property
    def out(self) -> frozenset[Seat]:
        """The players who sit this hand out."""
        return self.opening.out.difference(self.seating.empty)

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The last may be unfinished."""
        return self.position.told

    @cached_property
    def winners(self) -> tuple[Seat | None, ...]:
        """Gives who took each finished trick, or None where that is not known."""
        return tuple(trick.taker for trick in self.position.tricks)

    def taken(self, who: Seats) -> int:
        """Counts the tricks that these seats won or claimed."""
        return self._final.taken(who)

    @property
    def turn(self) -> Seat | None:
        """Who plays next, if that is known."""
        return self.position.turn if self.contract and not self.over else None

    # Shown hands

    @cached_property
    def shown(self) -> Shown:
        return Shown(self.said, self.rules, self.dealer, self.upcard, self.ordered_up, self.out, self.tricks)

    @property
    def dealt(self) -> Mapping[Seat, tuple[Card, ...]]:
        return self.shown.dealt

    @property
    def holdings(self) -> Mapping[Seat, Holding]:
        return self.shown.holdings

    # Reneges

    @property
    def reneges(self) -> tuple[Renege, ...]:
        """Gives the reneges that are proven and were not dismissed. An inferred trump proves none."""
        return () if self.trump_inferred else self._apparent_reneges

    @cached_property
    def _apparent_reneges(self) -> tuple[Renege, ...]:
        if not self.trump or self.rules.referee is Accuse.NEVER:
            return ()
        found = find_reneges(self.tricks, self.trump, self.shown.sound)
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
        if not self.contract:
            return None
        return self.said.spotted or next((each.seat for each in self.reneges if self._ruling(each)), None)

    @property
    def accusation(self) -> Renege | None:
        """The renege that awaits the table's ruling."""
        due = self._reneges_are_due and self.contract and not self._settled
        return self.reneges[0] if due and self.reneges else None

    @property
    def slip(self) -> Renege | None:
        """A shown hand's failure to follow in this trick, while the card can still be taken back."""
        if self.over:
            return None
        return next((each for each in self.reneges if each.trick == len(self.tricks)), None)

    # The end

    @cached_property
    def over(self) -> bool:
        """Says whether the hand has ended, by a tap or by its last card. A correction can reopen it."""
        said = self.said
        if self.undealt or self._settled or (said.ending and self.contract):
            return True
        by_hand = any(trick == TRICKS for trick, _ in said.cards) or not said.watched
        last_card = self._watched.stage is ev.Seen.OVER or (
            self.contract and self.position.played_out and by_hand
        )
        return bool(last_card) and not said.reopened

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Gives the outcomes that are still possible."""
        if not (contract := self.contract):
            return ()
        match self.said.ending:
            case ev.Points(points):
                return tuple(each for each in self.results if contract.worth(each) == points)
            case ev.Result(outcome):
                return (contract.outcome(outcome.tricks),)
        return self.rules.outcomes(self._final.reach(contract.makers), alone=contract.call.alone)

    @property
    def results(self) -> tuple[Outcome, ...]:
        """Gives the outcomes that the table can enter for this call, always in one order."""
        possible = self.rules.outcomes(range(TRICKS + 1), alone=bool(self.loner))
        return tuple(each for each in Outcome if self.contract and each in possible)

    @property
    def outcome(self) -> Outcome | None:
        """How the makers did, once the hand is over and unless a renege settled it."""
        return self.outcomes[0] if self.over and len(self.outcomes) == 1 and not self.guilty else None

    @property
    def penalty(self) -> int:
        """What a renege costs in this hand."""
        assert self.contract
        return self.contract.renege_cost

    @cached_property
    def points(self) -> Score:
        """Gives the hand's change to the score, which is negative for a penalty that is deducted."""
        if self.contract and self.guilty:
            return self.contract.penalty(self.guilty)
        if isinstance(self.said.ending, ev.Points):
            return self.said.ending.points
        return self.worth(self.outcome) if self.outcome else Score()

    def worth(self, outcome: Outcome) -> Score:
        assert self.contract
        return self.contract.worth(outcome)

    # What is in doubt

    @cached_property
    def question(self) -> ev.Question | None:
        """What the table must say before this hand's points can be trusted."""
        if self.undealt or self._settled:
            return None
        if self._watched.question and not self.said.reopened:
            return self._watched.question
        if self.trump and self.trump_inferred and self._reneges_are_due and self._apparent_reneges:
            return ev.Question(tuple(map(ev.Trumps, dict.fromkeys((self.trump, *self.rules.trumps)))))
        if self.over and not self.contract:
            return self._who_called
        if len(self.outcomes) > 1 if self.over else self.left_behind and self.outcomes:
            return self._who_called or ev.Question(tuple(map(ev.Result, self.outcomes)))
        call = self.call
        if call and self.rules.orders_alone(call.maker, self.dealer) and call.trump is not NO_TRUMP:
            unsaid = not (call.alone or call.insisted or self.upcard or self.tricks or self.over)
            return ev.Question((replace(call, alone=True), replace(call, insisted=True))) if unsaid else None
        return None

    @cached_property
    def guess(self) -> ev.Question | None:
        """Asks who called, where the points rest on a guess at that. Play need not wait for the answer."""
        if not (self.over and self._who_called) or self.question:
            return None
        others = (replace(self, said=replace(self.said, makers=side)) for side in self.seating.sides)
        return self._who_called if any(each.points != self.points for each in others) else None

    @property
    def holds_back_win(self) -> bool:
        """A hand that the table left open and played past is asked about, but the game can end without it.

        Stored games have such hands, and keep their winners.
        """
        passed_over = self.left_behind and not self.over and not self._watched.question
        return bool(self.accusation or self.guess or (self.question and not passed_over))

    @property
    def out_of_turn(self) -> Seat | None:
        """Who played out of turn in the latest trick."""
        return next((seat for trick, seat in self._watched.out_of_turn if trick == len(self.tricks)), None)

    @property
    def _watched(self) -> ev.Watched:
        return self.said.watched or _UNWATCHED

    @property
    def _tapped_call(self) -> ev.Call | None:
        call = self.said.call
        return call if call and call.maker in self.seating.seats else None

    def _guessed_call(self) -> tuple[ev.Call | None, Seat | None]:
        """The camera's likeliest call that fits what people have said, and any challenger that it saw."""
        seen, makers = self._watched, self.said.makers
        trump = self.said.trump or (seen.calls[0].trump if seen.calls else seen.trump)
        if not trump:
            return None, None
        calls = [call for call in seen.calls if call.maker in self.seating.seats]
        calls = [call for call in calls if call.trump is trump] or calls
        if calls and makers and seen.challenger and seen.challenger in makers:
            # When two play alone, the cards cannot tell the loner from the challenger.
            return ev.Call(seen.challenger, trump, alone=True), calls[0].maker
        if makers:
            calls = [call for call in calls if call.maker in makers] or [ev.Call(makers.seats[0], trump)]
        return replace(calls[0], trump=trump) if calls else None, seen.challenger

    @property
    def _who_called(self) -> ev.Question | None:
        """Offers each side as the makers, the likeliest first, unless people or a loner have shown who."""
        if not self.trump or self.call or self.said.makers or (self.loner and not self.challenger):
            return None
        likeliest = [self.contract.maker] if self.contract else []
        makers = (*likeliest, *(call.maker for call in self._watched.calls), *self.seating.seats)
        sides = dict.fromkeys(self.seating.side_of(seat) for seat in makers if seat in self.seating.seats)
        return ev.Question(tuple(map(ev.Makers, sides)))

    @property
    def _reneges_are_due(self) -> bool:
        return self.over or self.rules.referee is Accuse.AT_ONCE

    @property
    def _settled(self) -> bool:
        """Whether the table has fixed the points, by a renege or by naming them."""
        return bool(self.guilty) or isinstance(self.said.ending, ev.Points)

    @property
    def _final(self) -> Position:
        return self.position.claimed(self.claimed_by) if self.claimed_by else self.position

    def _ruling(self, renege: Renege) -> bool | None:
        return self.said.rulings.get((renege.trick, renege.seat))

    def _is_proven(self, renege: Renege) -> bool:
        return not self._watched.tricks or (renege.trick, renege.seat) in self._watched.proven


_UNWATCHED = ev.Watched()
