"""Who stands on the podium at the end of an evening, and who takes the side prizes."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.euchre.seats import Player
from companion.evening.evening import Evening
from companion.evening.movements import Movement
from companion.evening.standings import Standing, TallyCard, standings, winners

_STEPS = 3


class PodiumStep(NamedTuple):
    place: int
    lines: tuple[Standing, ...]
    """The standings of all who share the place."""


class Prize(NamedTuple):
    title: str
    times: int
    players: tuple[Player, ...]


def podium(evening: Evening) -> list[PodiumStep]:
    """It is empty until the evening has a winner. Partners who stay together take one place between them."""
    if not winners(evening):
        return []
    played = [line for line in standings(evening) if line.card.games]
    level = [tuple(lines) for _, lines in groupby(played, lambda line: line.rank)]
    together = 2 if evening.best_of or evening.movement is Movement.COUPLES else 1
    steps = (PodiumStep(1 + -(-(lines[0].rank - 1) // together), lines) for lines in level)
    return [step for step in steps if step.place <= _STEPS][:_STEPS]


def side_prizes(evening: Evening) -> list[Prize]:
    """Gives those that the scores can decide, once the evening has a winner.

    Loners and euchres have no prize if only the tablet's table counted them. The lowest total is among those
    who played the most games, or it would go to whoever arrived last. What most players share is no prize.
    """
    if not winners(evening):
        return []
    played = [line for line in standings(evening) if line.card.games]
    most = max(line.card.games for line in played)
    typed = [evening.result(place) for place in evening.places() if place not in evening.games]
    counted = played if not typed or any(result and result.counted for result in typed) else []
    prizes = [
        _prize("Most loners", [each for each in counted if each.card.loners], lambda card: card.loners),
        _prize("Most euchres", [each for each in counted if each.card.euchres], lambda card: card.euchres),
        _prize("Highest game", played, lambda card: card.best),
        _prize("Lowest total", [each for each in played if each.card.games == most], _points, min),
    ]
    return [prize for prize in prizes if 0 < len(prize.players) <= len(played) / 2]


def _points(card: TallyCard) -> int:
    return card.points


def _prize(
    title: str,
    among: Sequence[Standing],
    count: Callable[[TallyCard], int],
    best: Callable[[list[int]], int] = max,
) -> Prize:
    winning = best([count(line.card) for line in among] or [0])
    return Prize(title, winning, tuple(line.player for line in among if count(line.card) == winning))
