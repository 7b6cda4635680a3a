"""Who takes the rest, when a player lays their cards down before the hand is played out."""

from collections import Counter
from collections.abc import Collection
from itertools import islice

from companion.euchre.cards import Card
from companion.euchre.contract import Contract
from companion.euchre.position import TRICKS, Position
from companion.euchre.seats import Seat
from companion.review.sampling import Sampler
from companion.review.solver import Solver, ranked
from companion.review.view import SeatView, played, shown_out

_DEALS = 24


def are_sure_winners(contract: Contract, position: Position, seat: Seat, cards: Collection[Card]) -> bool:
    """Whether these, the seat's last cards, take every trick from the top down, however the others lie.

    `position` is between tricks.
    """
    if position.laid or len(set(cards)) != TRICKS - len(position.tricks):
        return False
    gone = {card for each in played(position).values() for card in each}
    if not contract.ordered_up and contract.upcard:
        gone.add(contract.upcard)
    out, live = shown_out(position), set(contract.rules.pack) - gone
    rivals = [each for each in contract.opponents(seat) if each not in position.out]
    trumps, *plain = (
        [
            card
            for card in suit
            if card in cards
            or (card in live and any(card.suit_under(contract.trump) not in out[each] for each in rivals))
        ]
        for suit in ranked(contract.trump)
    )
    own = sum(card in cards for card in trumps)
    on_top = all(set(suit[: sum(card in cards for card in suit)]) <= set(cards) for suit in (trumps, *plain))
    draws_trumps = position.leader is seat and len(trumps) - own <= own
    return on_top and (own == len(cards) or draws_trumps)


def tricks_of_the_rest(
    contract: Contract, position: Position, seat: Seat, cards: Collection[Card], solver: Solver | None = None
) -> dict[int, float]:
    """The chance that the seat's side takes so many of the tricks left with best play, likeliest first.

    The other hands are drawn to fit the bidding and the play. It is empty if no deal fits, if these are not
    all of the seat's cards, or if nobody knows whose turn it is.
    """
    whole = len(set(cards)) == TRICKS - len(position.tricks) - (seat in dict(position.laid))
    if not (whole and position.turn and all(card for _, card in position.laid)):
        return {}
    position, side = position._replace(trump=contract.trump), contract.allies(seat)
    if not (sampler := Sampler(SeatView(contract, position, seat, frozenset(cards)))).possible:
        return {}
    solver = solver or Solver()
    counts = Counter(
        solver.tricks(position, held, side) - position.taken(side) for held in islice(sampler, _DEALS)
    )
    return {tricks: count / _DEALS for tricks, count in counts.most_common()}
