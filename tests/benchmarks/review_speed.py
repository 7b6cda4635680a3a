"""What the review costs: `solve` and `hand` in CPU time, `sharing` and `camera` in real time."""

import argparse
import json
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Benny, Outcome, Rules
from companion.euchre.seats import Seat
from companion.review import words
from companion.review.hand import HandReview
from companion.review.solver import Solver
from companion.simulation.bots import plan_hand
from companion.ui.thinking import Thinker

PACKS = {24: Rules(), 33: Rules(lowest=7, benny=Benny.JOKER)}
WAYS = ("no review", "review", "review on a plain thread")


def games(count, rules=PACKS[24]):
    """One hand each, from the simulator's bots. Every tenth is a loner."""
    rng = Random(count)
    for number in range(count):
        plan = plan_hand(rng, Seat.NORTH, rules, alone=number % 10 == 9)
        plays = [ev.Played(n, *play) for n, trick in enumerate(plan.tricks, 1) for play in trick.plays]
        challenge = ev.Challenge(plan.contract.challenger)
        said = [ev.Start(rules), ev.Upcard(plan.upcard), plan.call, challenge, *plays]
        yield Game.of(ev.Entry(n, 1, event) for n, event in enumerate(said, 1))


def spread(seconds):
    ms = sorted(1000 * each for each in seconds)
    middle, high = statistics.median(ms), ms[len(ms) * 95 // 100]
    return {"median_ms": round(middle, 2), "95th_ms": round(high, 2), "most_ms": round(ms[-1], 2)}


def timed(job, *given, clock=time.thread_time):
    began = clock()
    job(*given)
    return clock() - began


def whole(game, solver):
    review = HandReview(game, game.hands[0], solver)
    return review.best_tricks, words.sentence(review), words.call(review), review.mistakes


def on_screen(game, solver):
    review = HandReview(game, game.hands[0], solver)
    return words.sentence(review), words.call(review)


def solve():
    """The exact number of tricks from the first card, with a new solver for each deal."""
    for size, rules in PACKS.items():
        deals = [
            (game.hands[0], HandReview(game, game.hands[0]).evidence.line) for game in games(1000, rules)
        ]
        times = [timed(Solver().tricks, *line.moments[0], hand.call.maker.team) for hand, line in deals]
        yield f"a deal of {size} cards", spread(times)


def hand():
    for job in (whole, on_screen):
        yield job.__name__, spread([timed(job, game, Solver()) for game in games(30)])
    last = [Game.of(game.entries[:-4]).then(ev.ThrowIn()) for game in games(40) if not game.hands[0].loner]
    thrown = [game for game in last if game.hands[0].outcome]
    yield "last trick thrown in", spread([timed(on_screen, game, Solver()) for game in thrown])


@contextmanager
def reviewing(way):
    """Without end, which is far more than a table can ask for. Gives how long each review took."""
    took, over, hands = [], [], list(games(10))

    def job(pause):
        while way != "no review" and not over:
            solver = Solver(pause) if way == "review" else Solver()
            yield took.append(
                timed(on_screen, hands[len(took) % len(hands)], solver, clock=time.perf_counter)
            )

    thinker = Thinker(job, print)
    yield took
    over.append(thinker.stop())
    while not thinker.done:
        time.sleep(0.01)


def sharing():
    """How long the app's other work takes meanwhile. The ways take turns, so a busy machine slows all."""
    import tests.conftest  # noqa: F401
    from companion.simulation.director import write_script
    from companion.simulation.render import Renderer
    from companion.vision.reading.recognizer import Recognizer
    from tests.ui.tablet import Tablet

    script, recognizer = write_script(0, rates={}, hands=1), Recognizer(())
    frame = Renderer(script).frame(max(piece.keys[1][0] for piece in script.episodes[0].plays.values()))
    with tempfile.TemporaryDirectory() as folder, Tablet(Path(folder)) as tablet:
        tablet.tap("New game", "Deal", "North calls hearts")
        live, shell = tablet.live, tablet.app.shell
        jobs = {
            "drawing the table": lambda: (shell.redraw(), tablet.surface.refresh()),
            "storing a tap": lambda: (live.tap(ev.Result(Outcome.MADE), 1), live.settle()),
            "listing the games": lambda: (live.work(live.store.games), live.settle()),
            "reading a frame": lambda: recognizer.sightings(frame),
        }
        times = {(name, way): [] for name in jobs for way in WAYS}
        for way in WAYS * 5:
            with reviewing(way):
                for name, job in [*jobs.items()] * 4:
                    time.sleep(0.02)
                    times[name, way].append(timed(job, clock=time.perf_counter))
    for (name, way), seconds in times.items():
        yield f"{name}, {way}", spread(seconds)


def camera():
    """A filmed hand at 15 frames a second, drawn by this same process."""
    from tests.benchmarks.latency import in_real_time, measure

    for way in WAYS[:2]:
        with reviewing(way) as took:
            delays, _ = measure(0, 1, 15, in_real_time)
        seen = [delay for delay in delays if delay < 1000]
        yield way, {"cards": len(delays), "missed": len(delays) - len(seen), **spread(seen)}
        if took:
            yield f"each of {len(took)} reviews", spread(took)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (solve, hand, sharing, camera)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    for part in parser.parse_args().parts:
        for name, figures in parts[part]():
            print(f"{name}: {json.dumps(figures)}", flush=True)
