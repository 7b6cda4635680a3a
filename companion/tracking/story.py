"""One way that a hand may have gone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.game import Game
from companion.euchre.referee import Holding, Renege
from companion.euchre.rules import Defence, Outcome, Rules
from companion.euchre.seats import Seat, Team
from companion.euchre.tricks import TRICKS, Play, Trick, in_turn, sitting_out
from companion.tracking import costs


class Lineup(NamedTuple):
    """Who plays."""

    loner: Seat | None
    challenger: Seat | None
    out: frozenset[Seat]
    turns: Mapping[Seat, tuple[Seat, ...]]
    """The order of play, for each seat that can lead."""

    @classmethod
    def of(cls, loner: Seat | None, challenger: Seat | None, rules: Rules) -> Lineup:
        out = sitting_out(loner, challenger, rules)
        return cls(loner, challenger, out, {seat: in_turn(seat, out) for seat in Seat if seat not in out})


@dataclass(frozen=True)
class Facts:
    """What people have said of a hand. Their cards bind every story; their taps are only very likely."""

    rules: Rules
    dealer: Seat | None
    upcard: ev.Upcard | None
    call: ev.Call | None
    challenger: Seat | None
    cards: Mapping[tuple[int, Seat], Card | None]
    shown: Mapping[Seat, Holding]
    confirmed: frozenset[type]
    ending: ev.Ending | None
    scored: bool
    """A tap has scored it, so play may stop at any card."""
    penalised: bool
    """A renege was upheld, so play may stop once that is proven."""
    begun: float | None
    stopped: float | None
    """When a tap said that no more of it would be played."""

    @classmethod
    def of(cls, game: Game, number: int) -> Facts:
        said = game.said(number)
        hand = game.hands[number - 1] if number <= len(game.hands) else None
        return cls(
            rules=game.rules,
            dealer=said.dealer,
            upcard=said.upcard,
            call=hand.call if hand else said.call,
            challenger=hand.challenger if hand else None,
            cards=said.cards,
            shown=hand.holdings if hand else {},
            confirmed=said.confirmed,
            ending=said.ending,
            scored=bool(said.ending or said.spotted),
            penalised=any(said.rulings.values()),
            begun=said.begun,
            stopped=said.ended if isinstance(said.ending, ev.PassOut | ev.Misdeal | ev.Claim) else None,
        )

    @cached_property
    def lineups(self) -> list[tuple[Lineup, float]]:
        """Each that is worth considering, with its cost."""
        lone: list[tuple[Seat | None, Seat | None]] = [(None, None), *((seat, None) for seat in Seat)]
        if not self.call:
            return [(Lineup.of(*each, self.rules), costs.UNTAPPED_ALONE if each[0] else 0) for each in lone]
        maker = self.call.maker
        tapped = maker if self.call.alone else None
        options = {(tapped, self.challenger): 0.0}
        if ev.Call not in self.confirmed:
            for each in lone:
                options.setdefault(each, costs.WRONG_ALONE if each[0] in (None, maker) else costs.WRONG_LONER)
        if tapped and self.rules.challenge is Defence.ALONE and ev.Challenge not in self.confirmed:
            for challenger in (None, *tapped.team.other.seats):
                options.setdefault((tapped, challenger), costs.WRONG_ALONE)
        elif tapped and self.challenger:
            options.pop((tapped, None), None)
        return [(Lineup.of(*each, self.rules), cost) for each, cost in options.items()]

    @cached_property
    def trumps(self) -> list[tuple[Suit, float]]:
        if self.call and ev.Call in self.confirmed:
            return [(self.call.trump, 0.0)]
        return [
            (suit, costs.WRONG_TRUMP if self.call and suit is not self.call.trump else 0) for suit in Suit
        ]


class Story(NamedTuple):
    cost: float
    """Of this hand and those before it."""
    hand: int
    dealer: Seat
    until: int
    """The id of its last landing."""
    before: Story | None = None
    """The hand before, where the search began earlier than this one."""
    said_dealer: Seat | None = None
    """Who the table takes for the dealer, if the first lead says otherwise."""
    stage: ev.Stage = ev.Stage.OPEN
    upcard: Card | None = None
    upcard_gone: bool = False
    lineup: Lineup | None = None
    """None until the first lead."""
    trump: Suit | None = None
    """None until the first trick is whole."""
    tricks: tuple[Trick, ...] = ()
    leader: Seat | None = None
    laid: tuple[Play, ...] = ()
    """The cards of the unfinished trick, as they landed."""
    used: frozenset[Card] = frozenset()
    voids: frozenset[tuple[Seat, Suit]] = frozenset()
    reneges: tuple[Renege, ...] = ()
    out_of_turn: tuple[tuple[int, Seat], ...] = ()
    rushed: frozenset[int] = frozenset()
    """The tricks in which cards landed all but together."""
    oddities: int = 0
    """How many clear cards among the play it has no place for."""
    shaky: frozenset[Card | None] = frozenset()
    """Cards that were seen twice, seemed to be taken back, or landed while the camera was off."""
    gapped: bool = False
    """The camera was off for part of it."""

    def plus(self, cost: float) -> Story:
        return self._replace(cost=self.cost + cost)

    def of_hand(self, number: int) -> Story | None:
        story: Story | None = self
        while story and story.hand > number:
            story = story.before
        return story if story and story.hand == number else None

    @property
    def gist(self) -> object:
        bidding = (
            self.hand,
            self.dealer,
            self.upcard,
            self.upcard_gone,
            self.lineup and self.lineup.out,
            self.trump,
        )
        return bidding, self.stage, self.tricks, self.leader, self.laid, self.before and self.before.gist

    @property
    def is_plain(self) -> bool:
        """Nothing in it calls for a wider search: no renege, and no finished hand with a gap or a slip."""
        whole = all(card for trick in self.tricks for _, card in trick.plays) and len(self.tricks) == TRICKS
        troubled = self.stage is ev.Stage.OVER and self.lineup and (self.out_of_turn or not whole)
        return not (self.reneges or troubled) and (self.before is None or self.before.is_plain)

    def card_at(self, trick: int, seat: Seat) -> Card | None:
        return self.tricks[trick - 1].card_of(seat) if trick <= len(self.tricks) else None

    def taken(self, team: Team) -> int:
        return sum(trick.taker is not None and trick.taker.team is team for trick in self.tricks)

    def outcomes(self, makers: Team) -> list[Outcome]:
        """Those that are still possible, the likeliest first."""
        won, left = self.taken(makers), TRICKS - len(self.tricks)
        expected = won + left * (won + 1.4) / (len(self.tricks) + 2)
        reach = sorted(range(won, won + left + 1), key=lambda tricks: abs(tricks - expected))
        return list(dict.fromkeys(map(Outcome.of, reach)))
