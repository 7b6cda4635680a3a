"""Fits the model of bidding by self-play, and writes companion/review/weights.py. `--check` only tests it.

Each deal is solved once for each call that could be made. The players then bid those deals again and again,
and each time the weights move toward the choices that would have scored more.
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from companion.euchre import events as ev
from companion.euchre.cards import BENNY
from companion.euchre.contract import Contract
from companion.euchre.rules import Benny, Rules
from companion.euchre.seating import USUALLY_EMPTY
from companion.euchre.seats import Seat
from companion.records.egn.reader import read_egn
from companion.review import bidding
from companion.review.solver import Solver
from companion.review.view import played
from companion.simulation.bots import plan_hand

ROUNDS = 10
HEADING = '"""The weights of the model of bidding, written by `python -m tests.benchmarks.fit_bidding`."""'


def margins(contract, tricks):
    """For each seat, its side's points less the mean of the other sides'."""
    seating, points = contract.rules.seating, contract.worth(contract.outcome(tricks))
    sides = [seating.side_of(seat) for seat in seating.seats]
    return np.array([points[own] - fmean(points[each] for each in sides if each is not own) for own in sides])


def solved_deal(rng, players, solver):
    """Whether the dealer is stuck, and each turn's seat and calls: their traits, and margins both ways."""
    house = {"benny": Benny.JOKER, "no_trump": True} if rng.random() < 0.15 else {}
    rules, upcard = Rules(empty=USUALLY_EMPTY[players], **house), BENNY
    while upcard == BENNY:
        *cards, upcard = rng.sample(rules.pack, len(rules.pack))
    seats, solved, turns = rules.seating.seats, {}, []
    dealt = {seat: cards[5 * n : 5 * n + 5] for n, seat in enumerate(seats)}
    table = bidding.Bidding(rules, Seat.NORTH, upcard)

    def result(call, held):
        contract = Contract(rules, Seat.NORTH, upcard, call)
        key = call.trump, contract.makers, contract.loner
        if key not in solved:
            solved[key] = margins(contract, solver.tricks(contract.opening, held, contract.makers, (3, 5)))
        return solved[key]

    for seat, trumps in table.turns:
        calls = []
        for trump in trumps:
            held = {each: table.kept(each, dealt[each], trump) for each in seats}
            traits = table.traits(seat, held[seat], trump)
            promising = (
                sum(each.endswith(("bower", " A", "Benny")) or "trump " in each[:6] for each in traits[:5])
                > 2
            )
            lone = result(ev.Call(seat, trump, True), held) if promising and players == 4 else None
            calls.append((traits, result(ev.Call(seat, trump), held), lone))
        turns.append((seats.index(seat), calls))
    return rng.random() < 0.5, turns


def matrix(rows):
    names = sorted({trait for traits in rows for trait in traits})
    counts, column = np.zeros((len(rows), len(names))), {name: n for n, name in enumerate(names)}
    for row, traits in enumerate(rows):
        for trait in traits:
            counts[row, column[trait]] += 1
    return names, counts


def regress(counts, gains):
    """Logistic regression weighted by the stake, so that even odds fall where nothing is gained."""
    weights, ridge = np.zeros(counts.shape[1]), np.eye(counts.shape[1])
    for _ in range(8):
        chance = 1 / (1 + np.exp(-counts @ weights))
        slope = counts.T @ (abs(gains) * ((gains > 0) - chance)) - weights
        curve = (counts.T * abs(gains) * chance * (1 - chance)) @ counts + ridge
        weights += np.linalg.solve(curve, slope)
    return weights


def fit_alone(deals):
    tried = [
        (seat, *call) for _, turns in deals for seat, calls in turns for call in calls if call[2] is not None
    ]
    names, counts = matrix([traits for _, traits, _, _ in tried])
    gains = np.array([lone[seat] - together[seat] for seat, _, together, lone in tried])
    return dict(zip(names, regress(counts, gains), strict=True))


def fit_calling(deals, alone):
    """The arrays have a place for each deal, turn and call. A turn with fewer calls leaves some unused."""
    seats = [seat for seat, _ in deals[0][1]]
    shape = len(deals), len(seats), 4
    used, scores, rows = np.zeros(shape, bool), np.zeros((*shape, len(seats) // 2)), []
    for deal, (_, turns) in enumerate(deals):
        for turn, (_, calls) in enumerate(turns):
            for call, (traits, together, lone) in enumerate(calls):
                goes = lone is not None and sum(alone.get(each, 0) for each in traits) > 0
                used[deal, turn, call], scores[deal, turn, call] = True, lone if goes else together
                rows.append(traits)
    names, counts = matrix(rows)
    stuck, weights = np.array([each for each, _ in deals]), np.zeros(len(names))
    for round_ in range(ROUNDS):
        odds, gains = np.zeros(shape), np.zeros(shape)
        odds[used] = np.exp(bidding.FIRMNESS * counts @ weights)
        may_pass = np.ones(shape[:2])
        may_pass[:, -1] = ~stuck
        chances = odds / (may_pass + odds.sum(2))[..., None]
        passes, after = 1 - chances.sum(2), np.zeros((len(deals), len(seats) // 2))
        for turn, seat in reversed(list(enumerate(seats))):
            reached = passes[:, :turn].prod(1) * may_pass[:, turn]
            # Ordinary players do not lie in wait: they take a pass to be worth what it is on a doubtful hand.
            passing = np.average(after[:, seat], weights=reached * passes[:, turn] * (1 - passes[:, turn]))
            gains[:, turn] = (scores[:, turn, :, seat] - passing) * reached[:, None]
            after = (chances[:, turn, :, None] * scores[:, turn]).sum(1) + passes[:, turn, None] * after
        weights += (regress(counts, gains[used]) - weights) / (2 if round_ else 1)
    return dict(zip(names, weights, strict=True))


def fit(count):
    rng, solver, calling, alone = Random(0), Solver(), {}, {}
    for players in USUALLY_EMPTY:
        deals = [solved_deal(rng, players, solver) for _ in range(count if players == 4 else count // 2)]
        alone = alone or fit_alone(deals)
        calling[players] = fit_calling(deals, alone)

    def lines(weights, indent):
        return "".join(f'{indent}"{name}": {weight:.2f},\n' for name, weight in weights.items())

    tables = "".join(
        f"    {players}: {{\n{lines(each, ' ' * 8)}    }},\n" for players, each in calling.items()
    )
    Path(bidding.__file__).with_name("weights.py").write_text(
        f"{HEADING}\n\nCALLING: dict[int, dict[str, float]] = {{\n{tables}}}\n"
        f'"""By the number of players."""\n\nALONE: dict[str, float] = {{\n{lines(alone, " " * 4)}}}\n'
    )


def check(name, hands):
    """Each hand is its contract and the cards that each seat played, in order."""
    for tricks in (5, 3):
        counts = defaultdict(list)
        for contract, cards in hands:
            held = {seat: each[:tricks] for seat, each in cards.items()}
            rules, call = contract.rules, contract.call
            chances = bidding.makers(rules, contract.dealer, contract.upcard, call.trump, held)
            sides = {side: sum(chances[seat] for seat in side.seats) for side in rules.seating.sides}
            side = rules.seating.side_of(call.maker)
            counts["seat right"].append(max(chances, key=chances.get) is call.maker)
            counts["side right"].append(max(sides, key=sides.get) is side)
            counts["side expected"].append(max(sides.values()))
            counts["log loss"].append(-math.log(sides[side]))
        figures = ", ".join(f"{key} {fmean(each):.3f}" for key, each in counts.items())
        print(f"{name}, {len(hands)} hands with no loner, {tricks} tricks seen: {figures}")


def real_hands(corpus):
    games = (read_egn(path).game for path in sorted(corpus.glob("games/real-*.egn")))
    hands = (hand for game in games for hand in game.hands if hand.call and not hand.loner)
    return [(hand.contract, played(hand.position)) for hand in hands]


def simulated_hands(players, count=500):
    rng, rules = Random(1), Rules(empty=USUALLY_EMPTY[players])
    plans = (plan_hand(rng, Seat.NORTH, rules) for _ in range(count))
    return [(plan.contract, played(plan.contract.opening._replace(tricks=plan.tricks))) for plan in plans]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=6000)
    parser.add_argument("--check", action="store_true", help="say how often the model finds the maker")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"))
    args = parser.parse_args()
    if not args.check:
        fit(args.deals)
    else:
        for players in USUALLY_EMPTY:
            check(f"{players} bots", simulated_hands(players))
        if real := real_hands(args.corpus):
            check("People", real)
