"""The solver against a search with no shortcuts, and shares none of the product's rules."""

from functools import cache
from random import Random

import pytest

from companion.euchre.rules import Benny, Rules
from companion.euchre.seats import Seat
from companion.records.egn.reader import read_egn
from companion.review.game import GameReview
from companion.review.hand import HandReview
from companion.review.solver import Solver
from tests.review.deals import HOUSE_RULES, random_game, reviewed


def exhaustive(hand):
    """The makers' tricks with perfect play, before the first card and after each."""
    trump, makers = str(hand.trump), "".join(hand.contract.makers)
    bowers = [] if trump == "NT" else ["J" + trump, "J" + {"C": "S", "S": "C", "D": "H", "H": "D"}[trump]]
    tops = ["B", *bowers]
    plays = [(str(seat), str(card)) for trick in hand.tricks for seat, card in trick.plays]
    holder = {card: seat for seat, card in plays}
    seats = [seat for seat in "NESW" if seat in holder.values()]
    left_of = dict(zip(seats, seats[1:] + seats[:1], strict=True))
    suit = {card: trump if card in tops else card[1] for card in holder}
    height = {card: 20 - tops.index(card) if card in tops else "789TJQKA".index(card[0]) for card in holder}

    def step(seat, left, trick, card):
        """Who is next, the cards left, the trick, and whether the makers just took one."""
        trick = (*trick, card)
        if len(trick) < len(seats):
            return left_of[seat], left - {card}, trick, 0
        best = max(trick, key=lambda each: (suit[each] == trump, suit[each] == suit[trick[0]], height[each]))
        return holder[best], left - {card}, (), int(holder[best] in makers)

    @cache
    def can_take(need, seat, left, trick):
        if need <= 0 or not left:
            return need <= 0
        own = sorted(card for card in left if holder[card] == seat)
        legal = [card for card in own if trick and suit[card] == suit[trick[0]]] or own
        steps = (step(seat, left, trick, card) for card in legal)
        return (any if seat in makers else all)(can_take(need - won, *after) for *after, won in steps)

    def search(*state):
        return next(need for need in range(6) if not can_take(need + 1, *state))

    state, taken = (plays[0][0], frozenset(holder), ()), 0
    values = [search(*state)]
    for seat, card in plays:
        assert seat == state[0]
        *state, won = step(*state, card)
        taken += won
        values.append(taken + search(*state))
    return values


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_best_tricks_is_that_of_an_exhaustive_search_under_each_house_rule(name):
    rng = Random(name)
    for lone, challenged in [(False, False)] * 3 + [(True, False)] * 6 + [(True, True)] * 3:
        game = random_game(rng, HOUSE_RULES[name], lone, challenged=challenged)
        assert reviewed(game).best_tricks == exhaustive(game.hands[0])


@pytest.mark.parametrize("empty", ["W", "N", "E", "EW", "SW", "NS"])
def test_best_tricks_is_that_of_an_exhaustive_search_with_three_players_or_two(empty):
    rng, solver = Random(empty), Solver()
    for _ in range(12):
        game = random_game(
            rng, Rules(empty=tuple(map(Seat, empty)), benny=rng.choice(list(Benny))), lone=False
        )
        review = HandReview(game, game.hands[0], solver)
        assert review.best_tricks == exhaustive(game.hands[0])
        assert (
            solver.tricks(*review.evidence.line.moments[0], review.contract.defenders)
            == 5 - review.best_tricks[0]
        )


@pytest.mark.corpus
@pytest.mark.parametrize("number", range(1, 9))
@pytest.mark.slow
def test_best_tricks_is_that_of_an_exhaustive_search_in_real_games(corpus, number):
    reviews = GameReview(read_egn(corpus / "games" / f"real-{number}.egn").game).hands.values()
    assert reviews
    for review in reviews:
        assert review.best_tricks == exhaustive(review.hand)


def test_either_team_and_fewer_goals_get_the_same_answer_from_a_solver_that_has_seen_other_deals():
    rng, solver = Random(1), Solver()
    for rules in HOUSE_RULES.values():
        for lone in (False, False, True):
            review = reviewed(random_game(rng, rules, lone))
            makers = review.contract.makers
            for moment, tricks in zip(review.evidence.line.moments, review.best_tricks, strict=True):
                assert solver.tricks(*moment, review.contract.defenders) == 5 - tricks
                assert solver.tricks(*moment, makers, (3, 5)) == (0, 0, 0, 3, 3, 5)[tricks]
