"""Pairs off those who have met least: players as partners, or couples as opponents."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from companion.evening.lineup import P


def pair_off(
    line: Mapping[P, tuple[int, bool]], met: Counter[frozenset[P]], resting: int, rng: Random
) -> list[tuple[P, P]]:
    """Pairs all but the `resting` who are lowest in the `line`.

    To rest is to be paired with an empty chair. A pair that has met before trades with other pairs, which
    passes the trouble along until it is gone.
    """
    here, turns, size = list(line), list(line.values()), len(line)
    order = sorted(rng.sample(range(size), size), key=turns.__getitem__)
    costs = _costs(here, met)
    chairs = [[0 if turn == turns[out] else math.inf for turn in turns] for out in order[:resting]]
    costs = [[*row, *(chair[one] for chair in chairs)] for one, row in enumerate(costs)]
    costs += [[*chair, *[math.inf] * resting] for chair in chairs]
    playing = rng.sample(order[resting:], size - resting)
    pairs = [*zip(playing[::2], playing[1::2], strict=True), *enumerate(order[:resting], size)]
    for _ in range(4 * size**2):
        if not (repeats := [at for at, (one, other) in enumerate(pairs) if costs[one][other]]):
            break
        ours, theirs = rng.choice(repeats), rng.randrange(len(pairs))
        (a, b), (c, d) = pairs[ours], pairs[theirs][:: rng.choice((1, -1))]
        if ours != theirs and costs[a][c] + costs[b][d] <= costs[a][b] + costs[c][d]:
            pairs[ours], pairs[theirs] = (a, c), (b, d)
    return [(here[one], here[other]) for one, other in pairs if max(one, other) < size]


def _costs(here: Sequence[P], met: Counter[frozenset[P]]) -> list[list[float]]:
    """A pair costs nothing if no other has met less often."""
    times = [[met[frozenset((one, other))] for other in here] for one in here]
    fewest = min(times[one][other] for one in range(len(here)) for other in range(one))
    return [[each - fewest for each in row] for row in times]
