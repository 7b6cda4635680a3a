"""What one game adds to each player's record."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.rules import Outcome
from companion.euchre.seats import Player, Seat
from companion.records.summary import begun_hands

Lineup = tuple[Player, ...]
"""Those in the seats that are taken, clockwise from North."""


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
    hands: int = 0
    """Hands that were called and finished."""
    defended: int = 0
    """Those that the opponents called."""
    euchres: int = 0
    """Those in which the opponents were euchred."""
    ordered: int = 0
    """Calls that took the upcard. One whose upcard was not seen is neither ordered nor named."""
    ordered_made: int = 0
    named: int = 0
    named_made: int = 0
    lone_euchred: int = 0
    points: int = 0
    """Their side's final scores, over the finished games."""


class Rate(NamedTuple):
    part: int
    whole: int

    @property
    def share(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def percent(self) -> str:
        """It is 0% or 100% only when that is exactly so."""
        rounded = min(max(round(100 * self.share), int(self.part > 0)), 100 - (self.part < self.whole))
        return f"{rounded}%" if self.whole else "-"

    @property
    def counts(self) -> str:
        return f"{self.part:,} of {self.whole:,}" if self.whole else ""

    def __str__(self) -> str:
        return f"{self.percent} ({self.counts})" if self.whole else "-"


def rates(tally: Tally) -> dict[str, Rate]:
    """What people argue over, by what they call it."""
    return {
        "Won": Rate(tally.wins, tally.games),
        "Calls made": Rate(tally.made, tally.calls),
        "Euchred": Rate(tally.euchred, tally.calls),
        "Loners made": Rate(tally.lone_marches, tally.loners),
        "Ordered up and made": Rate(tally.ordered_made, tally.ordered),
        "Named and made": Rate(tally.named_made, tally.named),
        "Took all five": Rate(tally.marches, tally.calls),
        "Loners euchred": Rate(tally.lone_euchred, tally.loners),
        "Hands called": Rate(tally.calls, tally.hands),
        "Euchred them": Rate(tally.euchres, tally.defended),
    }


HEADLINES = ("Won", "Calls made", "Euchred", "Loners made")
"""The rates that a table of players has room for."""

SHARED = ("games", "wins", "hands", "defended", "euchres", "points")
"""The counts that go to both partners at once."""


def tallies(game: Game) -> dict[Lineup, dict[Seat, Tally]]:
    """For each group who sat together. The first played most of it, and the game is theirs."""
    hands, seats = begun_hands(game) or game.hands, game.seating.seats
    # Counter puts the earlier of two equals first, so a game that was shared evenly is its starter's.
    most = tuple(Counter(hand.players[seat] for hand in hands).most_common(1)[0][0] for seat in seats)
    played: dict[Lineup, list[Hand]] = defaultdict(list, {most: []})
    for hand in hands:
        played[tuple(hand.players[seat] for seat in seats)].append(hand)
    counts = {lineup: {seat: _tally(theirs, seat) for seat in seats} for lineup, theirs in played.items()}
    for seat, tally in counts[most].items() if game.over else ():
        won = game.winner is game.seating.side_of(seat)
        counts[most][seat] = tally._replace(games=1, wins=int(won), points=game.score[seat])
    return counts


def _tally(hands: Sequence[Hand], seat: Seat) -> Tally:
    finished = [(hand, hand.call.maker) for hand in hands if hand.over and hand.call]
    called = [hand for hand, maker in finished if maker is seat]
    against = [hand for hand, maker in finished if maker not in hand.seating.side_of(seat).seats]
    alone = [hand for hand in called if hand.loner]
    ordered = [hand for hand in called if hand.ordered_up]
    named = [hand for hand in called if hand.upcard and not hand.ordered_up]
    return Tally(
        calls=len(called),
        made=_count(called, Outcome.MADE, Outcome.MARCH),
        euchred=_count(called, Outcome.EUCHRED),
        marches=_count(called, Outcome.MARCH),
        loners=len(alone),
        lone_marches=_count(alone, Outcome.MARCH),
        reneges=sum(hand.guilty is seat for hand in hands),
        hands=len(finished),
        defended=len(against),
        euchres=_count(against, Outcome.EUCHRED),
        ordered=len(ordered),
        ordered_made=_count(ordered, Outcome.MADE, Outcome.MARCH),
        named=len(named),
        named_made=_count(named, Outcome.MADE, Outcome.MARCH),
        lone_euchred=_count(alone, Outcome.EUCHRED),
    )


def _count(hands: Iterable[Hand], *outcomes: Outcome) -> int:
    return sum(hand.outcome in outcomes for hand in hands)
