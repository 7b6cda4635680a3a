"""What Euchre Match Notation has no field for, as sentences that people can read too."""

import re

from companion.euchre.score import Score
from companion.evening.plan import Ranking
from companion.records.egn.match import MatchGame
from companion.records.evening_log import GameResult

RANKINGS = {
    Ranking.POINTS: "ranked by points",
    Ranking.WINS: "ranked by wins",
    Ranking.TOTAL: "ranked by total points",
}

_COUNTS = "Loners made: N {}, E {}, S {}, W {}. Euchres: NS {}, EW {}."
_PATTERN = re.compile(re.escape(_COUNTS).replace(r"\{\}", "([0-9]{1,3})"))


def remarks(result: GameResult) -> dict[str, str]:
    """For the `about` of a game that is only a score."""
    counts = (*result.loners, result.euchres.ns, result.euchres.ew)
    return {"description": _COUNTS.format(*counts)} if any(counts) else {}


def result_of(game: MatchGame) -> GameResult:
    if not (found := _PATTERN.search(game.about.get("description", ""))):
        return GameResult(game.score)
    *loners, ns, ew = map(int, found.groups())
    return GameResult(game.score, tuple(loners), Score(ns, ew))
