"""Follows rendered games through the whole pipeline, each with its own deck, camera, pace and mishaps.

    python -m tests.benchmarks.filmed --games 20
    python -m tests.benchmarks.filmed --games 150 --unruly     with bad manners, and a mixture of faults

Each film is seen once, by two tables: one is told every call, and the other only who deals first. It also
counts the held cards that reached the screen or the preview. The figures so far are printed after each game.
"""

import argparse
import json
from collections import Counter, deque
from types import SimpleNamespace

import cv2

from companion.simulation.conditions import PERFECT, Conditions
from companion.simulation.mishaps import UNRULY, USUAL
from companion.simulation.players import Players
from companion.simulation.render import FPS, Renderer
from companion.table.lookout import Lookout
from companion.table.watching import play_film
from companion.vision.reading.recognizer import Recognizer
from tests.benchmarks import hands

DEALS = 2


class Noting(Lookout):
    """Keeps what it made of each frame, so that other tables can be told the same without the pixels."""

    def __init__(self):
        super().__init__(Recognizer())
        self.news = {}

    def see(self, frame, at, briefing):
        self.news[at] = super().see(frame, at, briefing)
        return self.news[at]


def retold(news, taps, script=None):
    """A table that is told a film's news, with other taps."""
    lookout = SimpleNamespace(see=lambda _, at, __: news[at], forget=lambda: None)
    table = hands.Forgiving(script)
    deque(play_film(((at, None) for at in news), taps, table, lookout), 0)
    return table


def follow(script, conditions, fps):
    """The lookout, the table, and the held cards that the screen or the preview gave away."""
    lookout, table, players = Noting(), hands.Forgiving(script), Players(script, conditions)
    upcards, shown, in_hand = {each.upcard for each in script.truth.hands}, set(), set()
    named, lain = set(), set()
    for at in play_film(
        Renderer(script, conditions).frames(fps, lookout.eye.wants), script.taps, table, lookout
    ):
        view, fans, hand = script.scene(at).viewpoint, list(players.fans(at)), table.game.hand
        width = lookout.eye.frame.shape[1]

        def held(faces, fans=fans, view=view, width=width):
            for index in (index for face in faces for index in face.indices):
                places = complex(*index.at), complex(width - index.at[0], index.at[1])  # It may be mirrored.
                near = (
                    f for f in fans if any(abs(f.seen(view, -0.6j) - each) < view.scale for each in places)
                )
                if any(index.card in fan.cards for fan in near):
                    yield index.card

        # Only a card that landed can be named, and any other that is named has the same name by chance.
        in_hand = {*in_hand, *held(lookout.tabletop.lying.values())} & {c for fan in fans for c in fan.cards}
        # A card that was named as it lay on the table, and is now in a hand, gives nothing away.
        before, named = named, {hand.upcard, *(card for trick in hand.tricks for _, card in trick.plays)}
        lain = lain & named | {card for card in named - before if has_just_lain(script, card, at)}
        public = {*(in_hand & named - lain), *held(lookout.tabletop.played.values())}
        shown |= {(hand.number, card) for card in public - upcards}
    return lookout, table, shown


def has_just_lain(script, card, at):
    """Whether the table has just seen this card, or its twin, which may be misread as it."""
    pieces = (
        each for each in script.pieces if card and each.card in (card, card.twin) and not each.keys[1][1].lift
    )
    return any(each.keys[0][0] <= at <= each.keys[-1][0] + 5 for each in pieces)


def seen(script, news):
    """The played cards that were read at all while they were on the table."""
    read = {(each.odds[0][0], each.arrived) for told in news.values() for each in told.landings if each.odds}
    pieces = (piece for episode in script.episodes for piece in episode.plays.values())
    return {p for p in pieces if any(c == p.card and p.keys[0][0] <= at <= p.keys[-1][0] for c, at in read)}


def judged(script, table, eye, label):
    total = Counter()
    for truth, episode, told in zip(
        script.truth.hands, script.episodes, hands.align(script, table), strict=False
    ):
        total += (verdict := hands.judge(truth, episode, told, eye))
        if label and any(verdict[kind] for kind in (*hands.FAILURES, "flash_shown")):
            print(f"  {label} {truth.number}:", *sorted(episode.mishaps), +verdict)
            print("  true", hands.describe(truth))
            print(*(f"  told {hands.describe(hand)}" for hand in told.hands), sep="\n")
    return total


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=20, help="of two deals; every other has a renege")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--fps", type=float, default=FPS)
    parser.add_argument("--unruly", action="store_true")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    tapped, untapped = Counter(), Counter()
    for game in range(args.first, args.first + args.games):
        rates, conditions = (UNRULY, Conditions.random(game)) if args.unruly else (USUAL, PERFECT)
        script = hands.script_of(game + hands.FIRST_CHEATING_SEED * (game % 2), rates, DEALS, args.players)
        lookout, table, shown = follow(script, conditions, args.fps)
        print(f"game {game}: {conditions}", *(f"\n  held {card} was shown in hand {n}" for n, card in shown))
        eye = SimpleNamespace(seen=seen(script, lookout.news))
        tapped += judged(script, table, eye, "hand") + Counter(held_shown=len(shown))
        untapped += judged(script, retold(lookout.news, hands.first_dealer_only(script), script), eye, None)
        print(json.dumps(hands.figures(tapped) | {"held_cards_shown": tapped["held_shown"]}))
        print("untapped", json.dumps(hands.figures(untapped) | hands.inference_figures(untapped)), flush=True)


if __name__ == "__main__":
    main()
