"""What the bidding settles: the maker, trump, who plays, who defends, and what is at stake."""

from dataclasses import dataclass
from functools import cached_property

from companion.euchre import events as ev
from companion.euchre.cards import Card, Trump, takes_upcard
from companion.euchre.position import TRICKS, Position
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat


@dataclass(frozen=True)
class Contract:
    """All that the table knows before the first card.

    >>> three = Rules(empty=(Seat.WEST,))
    >>> "".join(Contract(three, Seat.NORTH, None, ev.Call(Seat.EAST, three.trumps[0])).defenders)
    'NS'
    """

    rules: Rules
    dealer: Seat
    upcard: Card | None
    call: ev.Call
    challenger: Seat | None = None

    @property
    def maker(self) -> Seat:
        return self.call.maker

    @property
    def trump(self) -> Trump:
        return self.call.trump

    @property
    def loner(self) -> Seat | None:
        return self.maker if self.call.alone else None

    @cached_property
    def makers(self) -> tuple[Seat, ...]:
        """The maker and any partner, even one who sits out."""
        return self.rules.seating.side_of(self.maker).seats

    @cached_property
    def defenders(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.rules.seating.seats if seat not in self.makers)

    def allies(self, seat: Seat) -> tuple[Seat, ...]:
        """The seat and those who win or lose this hand with it."""
        return self.makers if seat in self.makers else self.defenders

    def opponents(self, seat: Seat) -> tuple[Seat, ...]:
        return self.defenders if seat in self.makers else self.makers

    # The bidding

    @cached_property
    def ordered_up(self) -> bool:
        return takes_upcard(self.upcard, self.trump)

    @property
    def stuck(self) -> bool:
        """Whether the dealer had to name a suit."""
        turned_down = self.upcard is not None and not self.ordered_up
        return self.rules.stick_the_dealer and self.maker is self.dealer and turned_down

    @property
    def must_go_alone(self) -> bool:
        return self.rules.orders_alone(self.maker, self.dealer) and self.ordered_up

    # The play

    @cached_property
    def opening(self) -> Position:
        return Position.opening(self.rules, self.dealer, self.trump, self.loner, self.challenger)

    def outcome(self, tricks: int) -> Outcome:
        """How the makers do with so many tricks."""
        return self.rules.outcome(tricks, alone=self.call.alone)

    @cached_property
    def goals(self) -> tuple[int, ...]:
        """The numbers of tricks at which the makers' outcome changes."""
        return tuple(n for n in range(1, TRICKS + 1) if self.outcome(n) is not self.outcome(n - 1))

    # The points

    def worth(self, outcome: Outcome) -> Score:
        points = self.rules.worth(outcome, alone=self.call.alone, challenged=self.challenger is not None)
        return Score.to(self.defenders if outcome is Outcome.EUCHRED else self.makers, points)

    @property
    def renege_cost(self) -> int:
        return self.rules.lone_renege if self.call.alone else 2

    def penalty(self, guilty: Seat) -> Score:
        """The hand's points when this seat reneges."""
        if self.rules.renege_deducts:
            return Score.to(self.allies(guilty), -self.renege_cost)
        return Score.to(self.opponents(guilty), self.renege_cost)
