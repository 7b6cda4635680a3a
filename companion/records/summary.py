"""A game in brief: as JSON for scripts, and as text for people."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.euchre import events as ev
from companion.euchre.cards import Suit, spell
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Seat

Questions = Mapping[int, Sequence[ev.Answer | None]]
"""By hand: the guess that stood in for each answer, where nobody was there to give one."""

_GUESSED = {
    ev.Call: "call",
    ev.Trumps: "trump",
    ev.Makers: "call",
    ev.Claim: "claim",
    ev.Challenge: "challenge",
    ev.Deal: "dealer",
    ev.Played: "card",
    ev.Result: "result",
}


def begun_hands(game: Game) -> tuple[Hand, ...]:
    """Every hand but a last one that still waits for its call and its first card."""
    last = game.hand
    return game.hands if last.over or last.call or last.tricks else game.hands[:-1]


def summarize(game: Game, questions: Questions | None = None) -> dict[str, Any]:
    """What `watch`, `score` and `demo` print with `--json`. Keys may be added, never changed."""
    questions = questions or {}
    hands = [_summarize_hand(hand, questions.get(hand.number, ())) for hand in begun_hands(game)]
    return {
        "score": by_side(game.score, game.seating),
        "winner": game.winner,
        "questions": sum(hand["questions"] for hand in hands),
        "hands": hands,
    }


def by_side(score: Score, seating: Seating) -> dict[str, int]:
    return {side.value: score[side] for side in seating.sides}


def _guessed(hand: Hand, guesses: Sequence[ev.Answer | None]) -> list[str]:
    answered = (_GUESSED[type(guess)] for guess in guesses if guess)
    return list(dict.fromkeys((*["call"] * hand.maker_guessed, *answered)))


def _summarize_hand(hand: Hand, guesses: Sequence[ev.Answer | None]) -> dict[str, Any]:
    occasional = {
        "challenger": hand.challenger,
        "dealt": {seat: list(map(str, cards)) for seat, cards in hand.dealt.items()},
        "misdeal": isinstance(hand.undealt, ev.Misdeal),
        "penalised": hand.guilty,
        "guessed": _guessed(hand, guesses),
    }
    return {
        "dealer": hand.dealer,
        "upcard": spell(hand.upcard),
        "maker": hand.contract and hand.contract.maker,
        "trump": hand.trump,
        "alone": hand.loner is not None,
        "tricks": [[[seat, spell(card)] for seat, card in trick.plays] for trick in hand.tricks],
        "reneges": [
            {"seat": each.seat, "trick": each.trick, "card": str(each.card)} for each in hand.reneges
        ],
        "points": by_side(hand.points, hand.seating),
        "questions": len(guesses),
        **{key: value for key, value in occasional.items() if value},
    }


@dataclass(frozen=True)
class SheetLine:
    """One line of a score sheet, which is a hand or a score set by hand."""

    hand: Hand | None
    number: int | str
    """As the table counts hands. Empty for a line that is not counted."""
    dealer: str
    call: str
    result: str
    points: Score
    score: Score


def score_sheet(game: Game) -> tuple[SheetLine, ...]:
    hands, lines = begun_hands(game), []
    for number in range(1, len(hands) + 2):
        if adjustment := game.adjustments.get(number):
            words = _with_points("set by hand", adjustment.points, game.seating)
            lines.append(SheetLine(None, "", "", "", words, *adjustment))
        for hand, score in zip(hands[number - 1 : number], game.scores[number - 1 :], strict=False):
            counted = "" if hand.undealt and hand.rules.hands else hand.shown_number
            told = hand.name(hand.dealer), call_words(hand), result_words(hand)
            lines.append(SheetLine(hand, counted, *told, hand.points, score))
    return tuple(lines)


def describe(game: Game, questions: Questions | None = None) -> str:
    """The score sheet, each renege's proof, and how the game stands."""
    hands = begun_hands(game)
    rows, sides = [], game.seating.sides
    for line in score_sheet(game):
        guessed = _guessed(line.hand, (questions or {}).get(line.hand.number, ())) if line.hand else []
        result = f"{line.result} (the {' and '.join(guessed)} guessed)" if guessed else line.result
        rows.append((line.number, line.dealer, line.call, result, *(line.score[side] for side in sides)))
    sheet = columns([("Hand", "Dealer", "Call", "Result", *sides), *rows]) if rows else ""
    proofs = [
        f"Hand {hand.shown_number}: {renege.explain(hand.name(renege.seat))}"
        for hand in hands
        for renege in hand.reneges
    ]
    return "\n\n".join(filter(None, (sheet, "\n".join(proofs), standing(game))))


def describe_hand(game: Game, hand: Hand) -> str:
    """One hand, trick by trick."""
    deal = f"Hand {hand.shown_number}: {hand.name(hand.dealer)} dealt, upcard {spell(hand.upcard)}."
    rows = [
        (
            number,
            *(f"{hand.name(seat)} {spell(card)}" for seat, card in trick.plays),
            *[""] * (len(Seat) - len(trick.plays)),
            f"won by {hand.name(winner)}" if winner else "",
        )
        for number, (trick, winner) in enumerate(zip(hand.tricks, (*hand.winners, None), strict=False), 1)
    ]
    lines = (
        f"{deal} {call_words(hand)}." if hand.call else deal,
        *(f"{hand.name(seat)} held {' '.join(map(str, cards))}" for seat, cards in hand.dealt.items()),
        columns(rows),
        f"{game.side_name(hand.claimed_by)} claimed the rest." if hand.claimed_by else "",
        *(renege.explain(hand.name(renege.seat)) for renege in hand.reneges),
        f"Result: {result_words(hand)}.",
    )
    return "\n".join(filter(None, lines))


def call_words(hand: Hand) -> str:
    """Words the call, as in `Ann called hearts alone`. A guess says `probably`."""
    if not (contract := hand.contract):
        return _trump_words(hand)
    who = hand.name(contract.maker)
    if hand.maker_guessed and not contract.loner:
        who = " or ".join(map(hand.name, contract.makers))
    call = f"{who} {'probably ' * (hand.maker_guessed and not (hand.said.makers or contract.loner))}called"
    call = f"{call} {contract.trump.word}{' alone' * contract.call.alone}"
    return f"{call}, {hand.name(hand.challenger)} challenged" if hand.challenger else call


def _trump_words(hand: Hand) -> str:
    if isinstance(hand.trump, Suit):
        return f"{hand.trump.word} were {'probably ' * hand.trump_inferred}trump"
    return hand.trump.word if hand.trump else ""


def result_words(hand: Hand) -> str:
    """Words how a hand ended, as in `euchred, NS +2` or `passed out`."""
    if hand.undealt:
        return "misdeal" if isinstance(hand.undealt, ev.Misdeal) else "passed out"
    unknown = "scored" if isinstance(hand.said.ending, ev.Points) else "not scored"
    how = f"{hand.name(hand.guilty)} reneged" if hand.guilty else hand.outcome or unknown
    return _with_points(how, hand.points, hand.seating)


def _with_points(words: str, points: Score, seating: Seating) -> str:
    return ", ".join((words, *(f"{side} {points[side]:+}" for side in seating.sides if points[side])))


def standing(game: Game) -> str:
    """One sentence: who won, or who leads."""
    points = sorted((game.score[side] for side in game.seating.sides), reverse=True)
    told = f"{points[0]} all" if len(set(points)) == 1 else " to ".join(map(str, points))
    if not (leader := game.leader):
        return f"A tie, {told}." if game.over else f"Unfinished: {told}."
    name, s = game.side_name(leader), "s" * isinstance(leader, Seat)
    return f"{name} win{s}, {told}." if game.over else f"Unfinished: {name} lead{s}, {told}."


def columns(rows: Iterable[Sequence[object]]) -> str:
    """A plain table, with its columns of numbers to the right."""
    laid = []
    for column in zip(*rows, strict=True):
        width = max(len(str(cell)) for cell in column)
        align = str.rjust if any(isinstance(cell, int) for cell in column) else str.ljust
        laid.append([align(str(cell), width) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*laid, strict=True))
