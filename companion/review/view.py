"""What one player can know. Advice is given nothing else, so it cannot use hindsight."""

from typing import NamedTuple

from companion.euchre.cards import Card, Trump
from companion.euchre.contract import Contract
from companion.euchre.position import Position
from companion.euchre.seats import Seat


class SeatView(NamedTuple):
    contract: Contract
    position: Position
    seat: Seat
    held: frozenset[Card]


def played(position: Position) -> dict[Seat, list[Card]]:
    """The cards that each seat was seen to play."""
    plays = [play for trick in position.told for play in trick.plays]
    return {seat: [card for player, card in plays if card and player is seat] for seat in Seat}


def shown_out(position: Position) -> dict[Seat, set[Trump]]:
    """The suits that each seat did not follow."""
    trump, out = position.trump, {seat: set[Trump]() for seat in Seat}
    assert trump
    for trick in position.told:
        if trick.plays and (lead := trick.plays[0].card):
            for seat, card in trick.plays:
                if card and card.suit_under(trump) is not lead.suit_under(trump):
                    out[seat].add(lead.suit_under(trump))
    return out
