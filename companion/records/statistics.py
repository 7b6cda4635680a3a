"""How players and partnerships have done."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.seats import Seat


class Tally(NamedTuple):
    """Counts for one player or one partnership."""

    games: int = 0
    """Finished games. The hands of an unfinished one count in all but this and `wins`."""
    wins: int = 0
    calls: int = 0
    made: int = 0
    """Calls that took three tricks or more. A call that a renege settled is neither made nor euchred."""
    euchred: int = 0
    marches: int = 0
    loners: int = 0
    lone_marches: int = 0
    reneges: int = 0
    """Hands lost to a renege that the table upheld."""


@dataclass(frozen=True)
class Standing:
    names: tuple[str, ...]
    """One player's, or two partners'."""
    tally: Tally


@dataclass(frozen=True)
class Statistics:
    """Each list has the most wins first."""

    players: tuple[Standing, ...] = ()
    partnerships: tuple[Standing, ...] = ()


def tally(game: Game, seat: Seat) -> Tally:
    called = [hand for hand in game.hands if hand.over and hand.call and hand.call.maker is seat]
    outcomes = [hand.outcome for hand in called]
    alone = [hand.outcome for hand in called if hand.loner]
    return Tally(
        games=int(game.over),
        wins=int(game.winner is seat.team),
        calls=len(called),
        made=outcomes.count(Outcome.MADE) + outcomes.count(Outcome.MARCH),
        euchred=outcomes.count(Outcome.EUCHRED),
        marches=outcomes.count(Outcome.MARCH),
        loners=len(alone),
        lone_marches=alone.count(Outcome.MARCH),
        reneges=sum(hand.guilty is seat for hand in game.hands),
    )
