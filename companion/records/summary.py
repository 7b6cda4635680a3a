"""A game in brief: as JSON for scripts, and as text for people."""

from collections.abc import Iterable, Sequence
from typing import Any

from companion.euchre import events as ev
from companion.euchre.cards import spell
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.score import Score
from companion.euchre.seats import Seat, Team


def begun_hands(game: Game) -> tuple[Hand, ...]:
    """Every hand but a last one that still waits for its call and its first card."""
    last = game.hand
    return game.hands if last.over or last.call or last.tricks else game.hands[:-1]


def summarize(game: Game, questions: int = 0) -> dict[str, Any]:
    """What `watch`, `score` and `demo` print with `--json`. Keys may be added, never changed."""
    return {
        "score": by_team(game.score),
        "winner": game.winner,
        "questions": questions,
        "hands": [_summarize_hand(hand) for hand in begun_hands(game)],
    }


def by_team(score: Score) -> dict[str, int]:
    return {team.value: score[team] for team in Team}


def _summarize_hand(hand: Hand) -> dict[str, Any]:
    occasional = {
        "challenger": hand.challenger,
        "dealt": {seat: list(map(str, cards)) for seat, cards in hand.dealt.items()},
        "misdeal": isinstance(hand.undealt, ev.Misdeal),
        "penalised": hand.guilty,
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
        **{key: value for key, value in occasional.items() if value},
    }


def describe(game: Game) -> str:
    """The score sheet, each renege's proof, and how the game stands."""
    hands = begun_hands(game)
    rows = [
        (hand.number, game.name(hand.dealer), call_words(game, hand), result_words(game, hand), at.ns, at.ew)
        for hand, at in zip(hands, game.scores, strict=False)
    ]
    sheet = columns([("Hand", "Dealer", "Call", "Result", *Team), *rows]) if rows else ""
    proofs = [
        f"Hand {hand.number}: {renege.explain(game.name(renege.seat))}"
        for hand in hands
        for renege in hand.reneges
    ]
    return "\n\n".join(filter(None, (sheet, "\n".join(proofs), standing(game))))


def describe_hand(game: Game, hand: Hand) -> str:
    """One hand, trick by trick."""
    deal = f"Hand {hand.number}: {game.name(hand.dealer)} dealt, upcard {spell(hand.upcard)}."
    rows = [
        (
            number,
            *(f"{game.name(seat)} {spell(card)}" for seat, card in trick.plays),
            *[""] * (len(Seat) - len(trick.plays)),
            f"won by {game.name(winner)}" if winner else "",
        )
        for number, (trick, winner) in enumerate(zip(hand.tricks, (*hand.winners, None), strict=False), 1)
    ]
    lines = (
        f"{deal} {call_words(game, hand)}." if hand.call else deal,
        *(f"{game.name(seat)} held {' '.join(map(str, cards))}" for seat, cards in hand.dealt.items()),
        columns(rows),
        f"{team_name(game, end.team)} claimed the rest."
        if isinstance(end := hand.said.ending, ev.Claim)
        else "",
        *(renege.explain(game.name(renege.seat)) for renege in hand.reneges),
        f"Result: {result_words(game, hand)}.",
    )
    return "\n".join(filter(None, lines))


def team_name(game: Game, team: Team) -> str:
    return " and ".join(map(game.name, team.seats))


def call_words(game: Game, hand: Hand) -> str:
    """`Ann called hearts alone`, or nothing."""
    if not hand.call:
        return ""
    call = f"{game.name(hand.call.maker)} called {hand.call.trump.name.lower()}{' alone' * hand.call.alone}"
    return f"{call}, {game.name(hand.challenger)} challenged" if hand.challenger else call


def result_words(game: Game, hand: Hand) -> str:
    """`euchred, NS +2`, `passed out` and the like."""
    if hand.undealt:
        return "misdeal" if isinstance(hand.undealt, ev.Misdeal) else "passed out"
    how = f"{game.name(hand.guilty)} reneged" if hand.guilty else hand.outcome or "not scored"
    return ", ".join((how, *(f"{team} {hand.points[team]:+}" for team in Team if hand.points[team])))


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
        align = str.rjust if isinstance(column[-1], int) else str.ljust
        laid.append([align(str(cell), width) for cell in column])
    return "\n".join("  ".join(row).rstrip() for row in zip(*laid, strict=True))
