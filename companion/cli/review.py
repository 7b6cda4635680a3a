"""`review`: could it have been made?"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import Any

from companion.cli.options import Commands, rules_of, share
from companion.cli.score import warn
from companion.euchre.hand import Hand
from companion.euchre.position import Position
from companion.records.egn.reader import read_egn
from companion.records.summary import begun_hands, by_side, columns
from companion.review import words
from companion.review.advice import Odds
from companion.review.game import GameReview
from companion.review.hand import HandReview


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "review",
        help="review the play of an EGN game",
        description="Say of each hand whether it could have gone otherwise, and judge the call and the "
        "turning card by what their players could know.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--every-card", action="store_true", help="also find the mistakes that cost nothing; it takes longer"
    )
    share(parser, "--rules", "--json")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    reading = read_egn(args.file, rules_of(args))
    warn(args.file, reading.notes)
    review = GameReview(reading.game)
    if args.json:
        print(json.dumps(_game_json(review, args.every_card)))
    else:
        for line in _describe(review, args.every_card):
            print(line, flush=True)


def _hands(review: GameReview) -> Iterator[tuple[Hand, HandReview | None]]:
    """Gives each hand that `score` lists, with its review if it has a tapped call."""
    for hand in begun_hands(review.game):
        yield hand, review.hands.get(hand.number)


def _describe(review: GameReview, every_card: bool) -> Iterator[str]:
    for hand, each in _hands(review):
        if not each:
            yield f"Hand {hand.shown_number}: {words.uncalled(hand)}\n"
            continue
        call = each.contract.call
        called = f"{hand.name(call.maker)} called {call.trump.word}{' alone' * call.alone}"
        yield f"Hand {hand.shown_number}: {called}{f', {hand.outcome}' if hand.outcome else ''}"
        yield f"  {words.sentence(each)}"
        if odds := words.call(each):
            yield f"  {odds}"
        for mistake in each.mistakes if every_card else ():
            yield f"  {words.mistake(each, mistake)}"
        yield ""
    yield f"Play of the game: {words.play_of_the_game(review.play_of_the_game)}"
    yield words.luck(review)
    if review.luck.hands:
        sides, rows = review.game.seating.sides, words.luck_rows(review.luck).items()
        table = [("", *sides), *((label, *(counts[side] for side in sides)) for label, counts in rows)]
        yield indent(columns(table), "  ")


def _game_json(review: GameReview, every_card: bool) -> dict[str, Any]:
    play, luck = review.play_of_the_game, review.luck._asdict()
    return {
        "hands": [_hand_json(hand, each, every_card) for hand, each in _hands(review)],
        "play_of_the_game": play
        and {
            "hand": play.review.hand.number,
            **_where(play.position),
            "card": str(play.card),
            "sentence": words.play_of_the_game(play),
        },
        "luck": {
            "hands": luck.pop("hands"),
            **{name: by_side(counts, review.game.seating) for name, counts in luck.items()},
            "sentence": words.luck(review),
        },
    }


def _hand_json(hand: Hand, review: HandReview | None, every_card: bool) -> dict[str, Any]:
    turning, call = (review.turning, review.call) if review else (None, None)
    entry = {
        "best_tricks": review.best_tricks if review else None,
        "sentence": words.sentence(review) if review else words.uncalled(hand),
        "turning_card": turning
        and {
            **_where(turning.swing.position),
            "card": str(turning.swing.card),
            "better": str(turning.better),
            "verdict": turning.verdict,
        },
        "call": review
        and call
        and {
            "with_partner": _odds_json(call.with_partner),
            "alone": _odds_json(call.alone),
            "sentence": words.call(review),
        },
    }
    if not every_card:
        return entry
    mistakes = [
        {
            **_where(each.position),
            "card": str(each.card),
            "better": str(each.better),
            "points": round(each.margin, 2),
        }
        for each in (review.mistakes if review else ())
    ]
    return {**entry, "mistakes": mistakes}


def _where(position: Position) -> dict[str, Any]:
    return {"trick": len(position.tricks) + 1, "seat": position.turn}


def _odds_json(odds: Odds) -> dict[str, float]:
    return {
        "makes": round(odds.makes, 2),
        "marches": round(odds.marches, 2),
        "points": round(odds.expected, 2),
    }
