"""Plays simulated hands of noisy landings to the table, and counts what it got wrong.

    python -m tests.benchmarks.hands --hands 10000 --jobs 2
    python -m tests.benchmarks.hands --only buried,nudged=1 --exact     two mishaps, and no misreading
    python -m tests.benchmarks.hands --untapped --players 3             only the first dealer is tapped
    python -m tests.benchmarks.hands --seed 17 --hand 3                 one failure, card by card

A seed is one game of ten deals. Legal games come first; then, for a fifth as many hands, games with a renege
in every other hand. Nobody is at the table, so each question gets the tracker's own best answer, except
that one about who dealt gets the true answer. A renege that came with a question about a card does not count
as raised.
"""

import argparse
import gc
import json
import multiprocessing
import time
import traceback
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import median

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.cards import spell
from companion.euchre.rules import PRESETS
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.tap_words import CameraOff
from companion.records.taps import format_tap
from companion.simulation.director import write_script
from companion.simulation.mishaps import UNRULY, USUAL, Mishap
from companion.table.stand_in import StandIn
from companion.table.table import Table
from tests.simulation.noisy import NoisyEye

DEALS = 10
FIRST_CHEATING_SEED = 1_000_000
LONGEST_STEPS = [0.0]
FAILURES = ("accused", "wrong", "renege_missed", "other_accused", "crashed", "asked", "hands_invented")


@dataclass(frozen=True)
class Trial:
    rates: dict
    exact: bool = False
    untapped: bool = False
    players: int = 4
    deals: int = DEALS


@dataclass
class Told:
    """What the table made of one true hand."""

    hands: list = field(default_factory=list)
    accounts: list = field(default_factory=list)
    """The entries of the camera, each of which was on the screen."""
    questions: list = field(default_factory=list)
    accused: list = field(default_factory=list)


class Knowing(StandIn):
    """Says truly who dealt when it is asked, as any table would. No camera can know the players' names."""

    def __init__(self, script):
        super().__init__()
        self._script = script

    def next_word(self, game, *, finished):
        for hand in game.hands:
            asked = hand.question and isinstance(hand.question.answers[0], ev.Deal)
            if asked and hand.tricks and len(self.answers.get(hand.number, ())) < 5:
                seen = (each for each in game.entries if each.hand == hand.number and not each.tapped)
                starts = [episode.begins for episode in self._script.episodes]
                true = self._script.truth.hands[max(0, bisect_right(starts, median(e.at for e in seen)) - 1)]
                self.answers.setdefault(hand.number, []).append(answer := ev.Deal(true.dealer))
                return answer, hand.number
        return super().next_word(game, finished=finished)


class Forgiving(Table):
    """As in the app, a tap that is refused is only counted. It also times each step of the search."""

    refused = longest_step = 0

    def __init__(self, script=None):
        super().__init__(unattended=True)
        if script:
            self._stand_in = Knowing(script)

    def think(self):
        began = time.process_time()
        super().think()
        self.longest_step = max(self.longest_step, time.process_time() - began)

    def tap(self, event, at, hand=None):
        try:
            super().tap(event, at, hand)
        except InputError:
            self.refused += 1


def script_of(seed, rates, deals=DEALS, players=4):
    first = tuple(Seat)[seed % 4]
    empty = (first, first.partner)[: 4 - players]
    rules = replace(PRESETS["boxed" if seed % 3 else "stick"], target=999, empty=empty)
    cheating = {number: [Mishap.RENEGE] for number in range(2, DEALS + 1, 2)}
    planted = cheating if seed >= FIRST_CHEATING_SEED else {}
    return write_script(seed, ev.Start(rules), rates=rates, hands=deals, planted=planted)


def first_dealer_only(script):
    """The taps of a table that taps who deals first, rightly, and nothing else."""
    start, deal, *rest = script.taps
    lost = [tap for tap in rest if isinstance(tap.event, CameraOff)]
    return [start, replace(deal, event=ev.Deal(script.truth.hands[0].dealer)), *lost]


def play(script, seed, trial):
    eye, table = NoisyEye(script, seed, exact=trial.exact), Forgiving(script)
    gc.freeze()  # Otherwise the longest step is Python sweeping the simulator's own data.
    for _ in eye.play(table, first_dealer_only(script) if trial.untapped else None):
        pass
    return eye, table


def align(script, table):
    """Gives each of the table's hands to the true hand during which it was told, so one slip counts once."""
    game, entries = table.game, defaultdict(list)
    for entry in game.entries:
        entries[entry.hand].append(entry)
    starts, told = [episode.begins for episode in script.episodes], [Told() for _ in script.episodes]
    for hand in game.hands:
        if times := [e.at for e in entries[hand.number] if isinstance(e.event, ev.Watched) or e.tapped]:
            mine = told[max(0, bisect_right(starts, min(times) if hand.undealt else median(times)) - 1)]
            mine.hands.append(hand)
            mine.accounts += [entry for entry in entries[hand.number] if isinstance(entry.event, ev.Watched)]
            mine.questions += table.questions.get(hand.number, ())
            unattended = (entry.event for entry in entries[hand.number] if not entry.tapped)
            mine.accused += [(each.seat, each.trick) for each in unattended if isinstance(each, ev.Ruling)]
    return told


def judge(truth, episode, told, eye):
    """The words that are true of one hand."""
    points = sum((hand.points for hand in told.hands), Score())
    right, asked = points == truth.points, bool(told.questions)
    if not truth.reneges:
        plays = {(n, play) for hand in told.hands for n, t in enumerate(hand.tricks) for play in t.plays}
        cards = [(n, play) in plays for n, trick in enumerate(truth.tricks) for play in trick.plays]
        return Counter(
            legal=1,
            accused=bool(told.accused),
            right=right,
            asked=asked,
            wrong=not (right or asked),
            upcard_right=any(hand.upcard == truth.upcard for hand in told.hands),
            flashed=len(episode.flashes),
            flash_shown=sum(was_shown(piece, episode, told) for piece in episode.flashes),
            plays=len(cards),
            plays_right=sum(cards),
            plays_invented=max(0, len(plays) - len(cards)),
            hands_invented=max(0, sum(bool(hand.tricks or hand.undealt) for hand in told.hands) - 1),
            **(inference(truth, episode, told) if truth.call else {}),
        )
    doubted = any(isinstance(answer, ev.Played) for answer in told.questions)
    raised = not doubted and any((each.seat, each.trick) in told.accused for each in truth.reneges)
    proofs = ((each.lead, each.card, each.held) for each in truth.reneges)
    provable = any(all(episode.plays[card] in eye.seen for card in proof) for proof in proofs)
    return Counter(
        reneges=1,
        provable=provable,
        raised=provable and raised,
        renege_missed=provable and not raised,
        other_accused=bool({seat for seat, _ in told.accused} - {each.seat for each in truth.reneges}),
    )


def inference(truth, episode, told):
    """What was made of the call, for a trial in which it was not tapped."""
    lit = next((entry for entry in told.accounts if entry.event.trump), None)
    tricks = lit and sum(trick.taker is not None for trick in lit.event.tricks)
    sweep = truth.loner or any(truth.taken(side) == 5 for side in truth.seating.sides)
    return {
        "called": 1,
        "trump_right": any(hand.trump is truth.trump for hand in told.hands),
        "called_right": sum((hand.points for hand in told.hands), Score()) == truth.points,
        "lit_wrongly": any(entry.event.trump not in (None, truth.trump) for entry in told.accounts),
        **{f"lit_by_{number}": bool(lit) and tricks <= number for number in range(4)},
        "sweeps": bool(sweep),
        "sweeps_asked": bool(sweep and told.questions),
    }


def was_shown(flashed, episode, told):
    """Whether a card was on the screen between being flashed and being played."""
    until = (
        episode.plays[flashed.card].keys[0][0] if flashed.card in episode.plays else flashed.keys[-1][0] + 1
    )
    accounts = (entry.event for entry in told.accounts if flashed.keys[0][0] < entry.at < until)
    return any(card == flashed.card for each in accounts for trick in each.tricks for _, card in trick.plays)


def run(seed, trial):
    """One game: for each hand, its number, its mishaps and its verdict."""
    script = script_of(seed, trial.rates, trial.deals, trial.players)
    try:
        eye, table = play(script, seed, trial)
        LONGEST_STEPS.append(table.longest_step)
    except Exception:
        traceback.print_exc(limit=-2)
        return [(seed, 0, set(), Counter(crashed=1))]
    hands = zip(script.truth.hands, script.episodes, align(script, table), strict=False)
    cheating = seed >= FIRST_CHEATING_SEED
    return [
        (seed, truth.number, episode.mishaps, judge(truth, episode, told, eye))
        for truth, episode, told in hands
        if bool(truth.reneges) == cheating
    ]


def figures(count):
    def share(part, whole):
        return round(count[part] / count[whole], 4) if count[whole] else None

    return {
        "legal_hands": count["legal"],
        "accused": count["accused"],
        "right_or_asked": count["legal"] and round(1 - count["wrong"] / count["legal"], 4),
        "with_a_question": share("asked", "legal"),
        "scored_right": share("right", "legal"),
        "upcards_right": share("upcard_right", "legal"),
        "flashes_shown": share("flash_shown", "flashed"),
        "plays_right": share("plays_right", "plays"),
        "reneges_with_proof_seen": count["provable"],
        "raised": share("raised", "provable"),
        "hands_with_a_renege": count["reneges"],
        "another_player_accused": count["other_accused"],
        "plays_invented": count["plays_invented"],
        "hands_invented": count["hands_invented"],
        "games_crashed": count["crashed"],
    }


def inference_figures(count):
    shares = ("trump_right", "called_right", "lit_wrongly", *(f"lit_by_{number}" for number in range(4)))
    figures = {name: round(count[name] / max(1, count["called"]), 3) for name in shares}
    return figures | {"loners_and_sweeps": count["sweeps"], "of_them_asked": count["sweeps_asked"]}


def measure(hands, trial, *, jobs=1, first=0):
    games = -(-hands // DEALS)
    cheating = FIRST_CHEATING_SEED + first
    seeds = [*range(first, first + games), *range(cheating, cheating + -(-2 * games // 5))]
    job = partial(run, trial=trial)
    if jobs == 1:
        return [hand for game in map(job, seeds) for hand in game]
    with multiprocessing.Pool(jobs) as pool:
        return [hand for game in pool.imap(job, seeds) for hand in game]


def report(results, most):
    for kind in FAILURES:
        failed = [(seed, number, mishaps) for seed, number, mishaps, verdict in results if verdict[kind]]
        for seed, number, mishaps in failed[:most]:
            print(f"{kind}: --seed {seed} --hand {number}   {' '.join(sorted(mishaps))}")
    columns = ("legal", "accused", "wrong", "asked", "provable", "renege_missed")
    print(f"{'hands with':16}", *(f"{column:>8}" for column in columns))
    for mishap in (None, *Mishap):
        among = (
            verdict for *_, mishaps, verdict in results if (mishap in mishaps if mishap else not mishaps)
        )
        if count := sum(among, Counter()):
            print(f"{mishap or 'no mishap':16}", *(f"{count[column]:8}" for column in columns))


def tell(seed, number, trial):
    script = script_of(seed, trial.rates, trial.deals, trial.players)
    eye, table = play(script, seed, trial)
    print(script.setting, f"{table.refused} taps refused", sep="\n")
    ends = [episode.begins for episode in script.episodes[1:]] + [script.length]
    hands = zip(script.truth.hands, script.episodes, align(script, table), ends, strict=False)
    for truth, episode, told, end in hands:
        if number not in (None, truth.number):
            continue
        failures = [kind for kind in FAILURES if judge(truth, episode, told, eye)[kind]]
        print(f"\nHand {truth.number}, from {episode.begins:.1f} s:", *sorted(episode.mishaps), failures)
        print(" true", describe(truth), *(f"\n told {describe(hand)}" for hand in told.hands))
        print(" never seen", [card for card, piece in episode.plays.items() if piece not in eye.seen])
        print(" answered", told.questions, "accused", told.accused)
        if number:
            lines = [(tap.at, "tap " + format_tap(tap.at, tap.event)) for tap in script.taps]
            lines += [(each.arrived, landed(each)) for each in eye.landings.values()]
            print(
                *(f"  {at:7.2f} {line}" for at, line in sorted(lines) if episode.begins <= at < end), sep="\n"
            )


def describe(hand):
    call = hand.contract and f"{hand.contract.maker} {hand.trump}{' alone' * bool(hand.loner)}"
    tricks = " | ".join(" ".join(f"{seat}:{spell(card)}" for seat, card in t.plays) for t in hand.tricks)
    bidding = f"dealer {hand.dealer} up {spell(hand.upcard)} call {call} challenger {hand.challenger}"
    return f"#{hand.number} {bidding} {hand.points.by_seat}\n      {tricks}"


def landed(landing):
    odds = " ".join(f"{card}:{chance:.2g}" for card, chance in landing.odds[:3])
    left = landing.left and f"{landing.left:.2f}"
    return f"#{landing.id} {odds:26} left {left} came {landing.came} went {landing.went} held {landing.held}"


def rates_of(text):
    pairs = (word.partition("=") for word in text.replace("-", "_").split(",") if word not in ("", "none"))
    return {Mishap(name): float(rate) if rate else UNRULY.get(Mishap(name), 1) for name, _, rate in pairs}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--hands", type=int, default=10_000, help="how many legal ones")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--only", type=rates_of, default=USUAL, help=f"MISHAP[=RATE],...: {', '.join(Mishap)}"
    )
    parser.add_argument(
        "--unruly", dest="only", action="store_const", const=UNRULY, help="with bad manners too"
    )
    parser.add_argument("--rates", type=rates_of, default={}, help="MISHAP=RATE,... with the rest as usual")
    parser.add_argument("--exact", action="store_true", help="no misreadings, phantoms or wrong bearings")
    parser.add_argument("--untapped", action="store_true", help="with no tap but the first dealer")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--list", type=int, default=12, help="how many failures of each kind to name")
    parser.add_argument("--seed", type=int, help="tell this game hand by hand")
    parser.add_argument("--hand", type=int, help="and only this hand, with its landings and taps")
    args = parser.parse_args()
    trial = Trial({**args.only, **args.rates}, args.exact, args.untapped, args.players)
    if args.seed is not None:
        return tell(args.seed, args.hand, trial)
    results = measure(args.hands, trial, jobs=args.jobs, first=args.first)
    report(results, args.list)
    total = sum((verdict for *_, verdict in results), Counter())
    cost = {"cpu_s": round(time.process_time()), "longest_step_s": round(max(LONGEST_STEPS), 3)}
    inferred = inference_figures(total) if args.untapped else {}
    return print(json.dumps(figures(total) | inferred | (cost if args.jobs == 1 else {})))


if __name__ == "__main__":
    main()
