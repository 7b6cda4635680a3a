"""A table that taps at random."""

import random
from contextlib import suppress

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Accuse, Outcome
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat
from tests.euchre.playing import random_rules

PLAYERS = Player("Eve"), Player("Mike", "m-2"), Player('Zoë "Z" #1', "z")


def random_start(rng, empty=()):
    limits = rng.choice(({"target": 12}, {"target": None, "hands": 6}))
    rules = random_rules(rng, house=True, referee=rng.choice(list(Accuse)), empty=empty, **limits)
    return ev.Start(rules, ("Ann", "Mike", "", "Mike"), ("", "m-1", "", "m-3"))


def random_tap(rng, game):
    """An event, which the game may refuse, and its hand."""
    hand = game.hand if rng.random() < 0.8 else rng.choice(game.hands)
    seat, rules, held = rng.choice(list(Seat)), game.rules, tuple(rng.sample(game.rules.pack, 5))
    call = ev.Call(seat, rng.choice(rules.trumps), alone=rng.random() < 0.3)
    if rng.random() < 0.5:
        if renege := hand.accusation:
            return ev.Ruling(renege.seat, renege.trick, rng.random() < 0.5), hand.number
        if hand.turn and rng.random() < 0.8:
            return ev.Played(len(hand.winners) + 1, hand.turn, held[0]), hand.number
        return ev.Result(rng.choice(list(Outcome))) if hand.call else call, hand.number
    sides = game.seating.sides
    points = Score.of({side: rng.randint(0, 3) for side in sides})
    less = points - Score.to(game.seating.seats, 1)
    tapped = [each.id for each in game.standing()[1:] if each.tapped]
    events = (
        *(call, ev.Deal(seat), ev.Upcard(held[0]), ev.Challenge(seat), ev.Exchange(seat)),
        *(ev.Show(seat, held, held[: rng.randint(0, 1)]), ev.Played(rng.randint(1, 2), seat, held[0])),
        *(
            ev.PassOut(),
            ev.Misdeal(),
            ev.Claim(game.seating.side_of(seat)),
            ev.ThrowIn(),
            ev.Reopen(),
            ev.Spotted(seat),
        ),
        *(ev.SetScore(points), ev.Adjust(less), ev.Substitute(seat, rng.choice(PLAYERS))),
        *(ev.Undo(), ev.Undo(rng.choice(tapped or [None])), ev.Redo()) * 3,
        *[ev.Finish()] * (rng.random() < 0.2),
    )
    return rng.choice(events), hand.number


def random_taps(seed, count=80, empty=()):
    """The game after each tap that it took."""
    rng = random.Random(seed)
    game = Game().then(random_start(rng, empty))
    for _ in range(count):
        event, hand = random_tap(rng, game)
        with suppress(InputError):
            yield (game := game.tap(event, hand))
