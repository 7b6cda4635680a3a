"""Trying another card: a deal played out, as it was up to some card and perfectly from there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.position import Position
from companion.euchre.seats import Seats
from companion.review.evidence import Line
from companion.review.habits import obvious
from companion.review.solver import Solver, without


class Move(NamedTuple):
    position: Position
    card: Card
    tricks: Mapping[Card, int]
    """For each legal card, how many the makers take with perfect play after it."""


def play_out(line: Line, first: Sequence[Card], makers: Seats, solver: Solver) -> tuple[Move, ...]:
    """Plays the `first` cards and then best ones: those really played if it can, else the most obvious."""
    (position, held), moves = line.moments[0], list[Move]()
    really = {(len(at.position.tricks), card) for at, card in zip(line.moments, line.cards, strict=False)}
    while seat := position.turn:
        tricks = solver.after_each(position, held, makers)
        if len(moves) < len(first):
            card = first[len(moves)]
        else:
            most = (max if seat in makers else min)(tricks.values())
            best = [each for each in tricks if tricks[each] == most]
            same = [each for each in best if (len(position.tricks), each) in really]
            card = obvious(position, same or best, makers)
        moves.append(Move(position, card, tricks))
        position, held = position.play(card), without(held, seat, card)
    return tuple(moves)
