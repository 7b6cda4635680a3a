"""A game in brief: as JSON for scripts, and as text for people."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.euchre import events as ev
from companion.euchre.cards import spell
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team

Questions = Mapping[int, Sequence[ev.Answer | None]]
"""By hand: the guess that stood in for each answer, where nobody was there to give one."""

_GUESSED = {
    ev.Call: "call",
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
        "score": by_team(game.score),
        "winner": game.winner,
        "questions": sum(hand["questions"] for hand in hands),
        "hands": hands,
    }


def by_team(score: Score) -> dict[str, int]:
    return {team.value: score[team] for team in Team}


def _guessed(guesses: Sequence[ev.Answer | None]) -> list[str]:
    return list(dict.fromkeys(_GUESSED[type(guess)] for guess in guesses if guess))


def _summarize_hand(hand: Hand, guesses: Sequence[ev.Answer | None]) -> dict[str, Any]:
    occasional = {
        "challenger": hand.challenger,
        "dealt": {seat: list(map(str, cards)) for seat, cards in hand.dealt.items()},
        "misdeal": isinstance(hand.undealt, ev.Misdeal),
        "penalised": hand.guilty,
        "guessed": _guessed(guesses),
    }
    return {
        "dealer": hand.dealer,
        "upcard": spell(hand.upcard),
        "maker": hand.call.maker if hand.call else None,
        "trump": hand.trump,
        "alone": hand.loner is not None,
        "tricks": [[[seat, spell(card)] for seat, card in trick.plays] for trick in hand.tricks],
        "reneges": [
            {"seat": each.seat, "trick": each.trick, "card": str(each.card)} for each in hand.reneges
        ],
        "points": by_team(hand.points),
        "questions": len(guesses),
        **{key: value for key, value in occasional.items() if value},
    }


@dataclass(frozen=True)
class SheetLine:
    """One line of a score sheet: a hand, or a score set by hand. The scores in turn chart the race."""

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
            words = _with_points("set by hand", adjustment.points)
            lines.append(SheetLine(None, "", "", "", words, *adjustment))
        for hand, score in zip(hands[number - 1 : number], game.scores[number - 1 :], strict=False):
            counted = "" if hand.undealt and hand.rules.hands else hand.shown_number
            told = hand.name(hand.dealer), call_words(hand), result_words(hand)
            lines.append(SheetLine(hand, counted, *told, hand.points, score))
    return tuple(lines)


def describe(game: Game, questions: Questions | None = None) -> str:
    """The score sheet, each renege's proof, and how the game stands."""
    hands = begun_hands(game)
    rows = []
    for line in score_sheet(game):
        guessed = _guessed((questions or {}).get(line.hand.number, ())) if line.hand else []
        result = f"{line.result} (the {' and '.join(guessed)} guessed)" if guessed else line.result
        rows.append((line.number, line.dealer, line.call, result, line.score.ns, line.score.ew))
    sheet = columns([("Hand", "Dealer", "Call", "Result", *Team), *rows]) if rows else ""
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
        f"{team_name(game, end.team)} claimed the rest."
        if isinstance(end := hand.said.ending, ev.Claim)
        else "",
        *(renege.explain(hand.name(renege.seat)) for renege in hand.reneges),
        f"Result: {result_words(hand)}.",
    )
    return "\n".join(filter(None, lines))


def team_name(game: Game, team: Team) -> str:
    return " and ".join(map(game.name, team.seats))


def call_words(hand: Hand) -> str:
    """`Ann called hearts alone`, or nothing."""
    if not hand.call:
        return ""
    call = f"{hand.name(hand.call.maker)} called {hand.call.trump.word}{' alone' * hand.call.alone}"
    return f"{call}, {hand.name(hand.challenger)} challenged" if hand.challenger else call


def result_words(hand: Hand) -> str:
    """`euchred, NS +2`, `passed out` and the like."""
    if hand.undealt:
        return "misdeal" if isinstance(hand.undealt, ev.Misdeal) else "passed out"
    how = f"{hand.name(hand.guilty)} reneged" if hand.guilty else hand.outcome or "not scored"
    return _with_points(how, hand.points)


def _with_points(words: str, points: Score) -> str:
    return ", ".join((words, *(f"{team} {points[team]:+}" for team in Team if points[team])))


def standing(game: Game) -> str:
    """One sentence: who won, or who leads."""
    low, high = sorted((game.score.ns, game.score.ew))
    if not (leader := game.score.leader):
        return f"A tie, {high} all." if game.over else f"Unfinished: {high} all."
    if game.over:
        return f"{team_name(game, leader)} win, {high} to {low}."
    return f"Unfinished: {team_name(game, leader)} lead, {high} to {low}."


def columns(rows: Iterable[Sequence[object]]) -> str:
    """A plain table, with its columns of numbers to the right."""
    laid = []
    for column in zip(*rows, strict=True):
        width = max(len(str(cell)) for cell in column)
        align = str.rjust if any(isinstance(cell, int) for cell in column) else str.ljust
        laid.append([align(str(cell), width) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*laid, strict=True))
