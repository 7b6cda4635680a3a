"""The review of a game: its best play, and the luck of the deal set apart from the play."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.position import Position
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.review.habits import obvious
from companion.review.hand import HandReview, Verdict
from companion.review.solver import Solver


class FinePlay(NamedTuple):
    """A card that was not the obvious one, and kept the hand's result where another would have lost it."""

    review: HandReview
    number: int
    """How many cards were played before it."""
    position: Position
    card: Card
    instead: Card
    otherwise: Outcome
    """What the other card would have led to."""
    merit: tuple[bool, float, int]
    """The obvious card would have failed; the share that fail; the points at stake."""


class Luck(NamedTuple):
    """Sets the cards apart from the play, over the hands whose outcome with perfect play is known."""

    hands: int
    dealt: Score
    """The points that perfect play all round would have scored, with the calls as they were made."""
    scored: Score
    mistakes: Score
    """How many of each side's cards lost points and were mistakes."""
    guesses: Score
    """How many lost points and were not."""
    long_shots: Score
    """How many of its calls were euchred, and clearly worse than a pass."""
    not_reviewed: Score
    """The rest of the game's score: from the other hands, and from any score that was set by hand."""


class GameReview:
    def __init__(self, game: Game, solver: Solver | None = None) -> None:
        self.game, solver = game, solver or Solver()
        self.hands = {hand.number: HandReview(game, hand, solver) for hand in game.hands if hand.call}

    @cached_property
    def luck(self) -> Luck:
        hands, dealt, scored, mistakes, guesses, long_shots = 0, *[Score()] * 5
        for review in self.hands.values():
            hand, contract, side_of = review.hand, review.contract, self.game.seating.side_of
            if not (review.best_play and review.best_play.par):
                continue
            hands, dealt, scored = hands + 1, dealt + hand.worth(review.best_play.par), scored + hand.points
            for swing, _, verdict in review.swings:
                if verdict is Verdict.MISTAKE:
                    mistakes += Score.to(side_of(swing.seat), 1)
                elif verdict:
                    guesses += Score.to(side_of(swing.seat), 1)
            if hand.outcome is Outcome.EUCHRED and review.long_shot:
                long_shots += Score.to(contract.makers, 1)
        return Luck(hands, dealt, scored, mistakes, guesses, long_shots, self.game.score - scored)

    @cached_property
    def play_of_the_game(self) -> FinePlay | None:
        """The finest that was also the better bet, so that it was not mere luck."""
        plays = [play for review in self.hands.values() for play in _fine_plays(review)]
        for play in sorted(plays, key=lambda play: play.merit, reverse=True):
            advice = play.review.advice(play.number)
            if not advice or advice.better_than(play.card):
                continue
            if advice.expected(play.card) > advice.expected(play.instead):
                return play
        return None


def _fine_plays(review: HandReview) -> Iterator[FinePlay]:
    line, contract, result = review.evidence.line, review.contract, review.hand.outcome
    if not (line and result and review.best_play):
        return
    for number, ((position, held), card) in enumerate(zip(line.moments, line.cards, strict=False)):
        seat, trump = position.waiting[0], contract.call.trump
        after = review.solver.after_each(position, held, contract.makers)
        outcomes = {each: contract.outcome(tricks) for each, tricks in after.items()}
        points = {each: review.gain(outcome, seat) for each, outcome in outcomes.items()}
        worse = [each for each in points if points[each] < points[card]]
        usual = obvious(position, held[seat], contract.makers)
        unusual = usual in worse or card.suit_under(trump) is not usual.suit_under(trump)
        if worse and unusual and outcomes[card] is result and points[card] == max(points.values()):
            instead = usual if usual in worse else obvious(position, worse, contract.makers)
            merit = usual in worse, len(worse) / len(points), points[card] - points[instead]
            yield FinePlay(review, number, position, card, instead, outcomes[instead], merit)
