"""Scores that a game cannot end on."""

from dataclasses import replace
from random import Random

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.rules import PRESETS, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.evening.scoring import doubt

BOXED, CLUB, THREE = Rules(), PRESETS["club"], Rules(empty=(Seat.WEST,))


@pytest.mark.parametrize(
    ("rules", "points", "timed", "why"),
    [
        (BOXED, (10, 10), False, "as soon as it reaches 10"),
        (BOXED, (10, 10), True, "as soon as it reaches 10"),
        (BOXED, (14, 3), False, "as soon as it reaches 10"),
        (BOXED, (100, 70), False, "as soon as it reaches 10"),
        (BOXED, (9, 7), False, "nobody has that many"),
        (BOXED, (10, -2), False, "below zero"),
        (replace(BOXED, win_by_two=True), (11, 10), False, "by two"),
        (CLUB, (1, 2), False, "too few points for 8 hands"),
        (CLUB, (20, 14), False, "more points than 8 hands"),
        (CLUB, (20, 14), True, "more points than 8 hands"),
        (replace(CLUB, hands=1), (3, 0), False, "more points than 1 hand"),
        (THREE, (10, 10, 4), False, "level"),
        (THREE, (13, 2, 4), False, "as soon as"),
    ],
)
def test_a_score_that_the_rules_cannot_give_is_doubted(rules, points, timed, why):
    score = Score.of(dict(zip(rules.seating.sides, points, strict=True)))
    assert why in doubt(rules, score, timed=timed)


@pytest.mark.parametrize(
    "rules",
    [
        BOXED,
        CLUB,
        THREE,
        replace(THREE, target=None, hands=6),
        Rules(target=7, hands=5),
        Rules(target=5, win_by_two=True, lone_march=5),
    ],
)
def test_no_score_that_is_really_played_is_doubted(rules):
    rng = Random(1)
    for _ in range(12):
        game = Game().then(ev.Start(rules))
        while not game.over:
            alone = rules.seating.partnered and rng.random() < 0.3
            game = game.then(ev.Call(rng.choice(rules.seating.seats), Suit.HEARTS, alone))
            game = game.then(ev.Result(rng.choice(list(Outcome))))
            assert doubt(rules, game.score, timed=not game.over) is None
