"""What a hand is worth to the game, which may be less than its points."""

from typing import NamedTuple

from companion.euchre.contract import Contract
from companion.euchre.rules import Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat


class Stakes(NamedTuple):
    """The points that would win the game for the makers, and for the defenders. More count for nothing."""

    makers: int | None = None
    defenders: int | None = None

    def gain(self, contract: Contract, outcome: Outcome, seat: Seat) -> int:
        """What an outcome gains for a seat's side, or costs it."""
        points = max(contract.worth(outcome).by_seat)
        if outcome is Outcome.EUCHRED:
            points = -min(points, self.defenders or points)
        else:
            points = min(points, self.makers or points)
        return points if seat in contract.makers else -points


NO_LIMIT = Stakes()


def stakes_at(contract: Contract, before: Score) -> Stakes:
    """The stakes of a hand that begins at this score."""
    return Stakes(
        *(_needed(contract.rules, before, seats) for seats in (contract.makers, contract.defenders))
    )


def _needed(rules: Rules, before: Score, seats: tuple[Seat, ...]) -> int | None:
    most = max(rules.lone_march, rules.lone_euchred, rules.cutthroat_march, 4)
    after = ((points, before + Score.to(seats, points)) for points in range(1, most))
    return next((points for points, score in after if rules.is_won(score)), None)
