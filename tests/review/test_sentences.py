from random import Random

import pytest

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Accuse, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.review import words
from companion.review.game import GameReview
from companion.review.solver import Solver
from companion.review.trying import play_out
from tests.review.deals import HOUSE_RULES, cards, events, game_of, random_game, reviewed
from tests.review.hands import BLUNDER, FINE_LEAD, GUESS, HOPELESS, MARCH_MISSED, RENEGE, UNLUCKY


def sentence(*hand, **more):
    return words.sentence(reviewed(game_of(*hand, **more)))


def shown(hand):
    plays = [event for event in events(*hand) if isinstance(event, ev.Played)]
    return [ev.Show(seat, tuple(play.card for play in plays if play.seat is seat)) for seat in Seat]


def without(hand, *unseen):
    for card in unseen:
        hand = [each.replace(f":{card}", ":??") for each in hand]
    return hand


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        (BLUNDER, "It could have been made: North should have trumped with the ten of spades at trick 1."),
        (HOPELESS, "Nothing would have saved it."),
        (MARCH_MISSED, "All five were there: North should have led the right bower at trick 2."),
        (
            GUESS,
            "The march could have been stopped if West had thrown the ace of hearts and kept the king of "
            "diamonds at trick 4, but it was a guess that went wrong.",
        ),
        (
            UNLUCKY,
            "All five were there if East had led the queen of hearts at trick 1, "
            "but the card played was the better bet.",
        ),
    ],
)
def test_the_sentence(hand, said):
    assert sentence(*hand) == said


def test_nobody_is_blamed_for_a_march_that_the_game_did_not_need():
    assert sentence(*MARCH_MISSED, score=(9, 0)) == "Nothing would have stopped it."
    assert sentence(*MARCH_MISSED, score=(9, 9), rules=Rules(win_by_two=True)).startswith("All five")


def test_a_past_hand_names_whoever_played_it():
    game = game_of(*BLUNDER).then(ev.Start(Rules(), ("Rose", "", "", "")))
    game = game.then(ev.Substitute(Seat.NORTH, Player("Eve")))
    assert "Rose should have" in words.sentence(reviewed(game))


def test_an_upheld_renege_settles_the_hand_and_no_card_is_judged():
    review = reviewed(game_of(*RENEGE, then=[ev.Ruling(Seat.SOUTH, 3, upheld=True)]))
    assert words.sentence(review) == "South's renege settled it; with best play it would have been made."
    assert (review.best_tricks, review.turning, review.mistakes) == (None, None, ())


def test_the_review_never_accuses_anyone_of_a_renege():
    assert sentence(*RENEGE) == "The table has yet to rule on this hand."
    for game in (
        game_of(*RENEGE, then=[ev.Ruling(Seat.SOUTH, 3, upheld=False)]),
        game_of(*RENEGE, rules=Rules(referee=Accuse.NEVER)),
    ):
        review = reviewed(game)
        assert words.sentence(review) == "The cards on record don't add up, so there is no telling."
        assert (review.best_tricks, review.call, review.mistakes) == (None, None, ())


def test_cards_that_belie_the_result_or_a_lead_out_of_turn_are_not_reviewed():
    assert "don't add up" in sentence(*BLUNDER, then=[ev.Result(Outcome.MADE)])
    assert "don't add up" in sentence(*HOPELESS[:-1], "N:AC E:9H S:AS W:TS")


def test_a_throw_in_gets_only_what_is_true_however_the_last_cards_lay():
    review = reviewed(game_of(*HOPELESS[:-1], then=[ev.ThrowIn()]))
    assert words.sentence(review) == "However the unseen cards lay, nothing would have saved it."
    assert (review.best_tricks, review.call) == (None, None)
    said = sentence(*MARCH_MISSED[:-1], then=[ev.ThrowIn()])
    assert said.startswith("It depends on the 4 cards that went unseen: all five were there in ")


def test_a_throw_in_with_the_hands_shown_is_reviewed_in_full():
    review = reviewed(game_of(*MARCH_MISSED[:-1], then=[*shown(MARCH_MISSED), ev.ThrowIn()]))
    assert words.sentence(review) == sentence(*MARCH_MISSED)
    assert review.best_tricks is None


def test_a_claim_that_the_cards_do_not_bear_out():
    said = sentence(*BLUNDER[:5], then=[*shown(BLUNDER), ev.Claim(Team.NS)])
    assert said == "Play stopped too soon: with best play from there it would have been euchred."


def test_too_many_unseen_cards_or_none_seen():
    early = sentence(*FINE_LEAD[:5], then=[ev.Claim(Team.EW)])
    assert early == "There is no telling without the 12 cards that went unseen."
    assert sentence(*BLUNDER[:3], then=[ev.Result(Outcome.MADE)]).startswith("No cards were recorded")


def test_an_unseen_card_of_anothers_leaves_a_mistake_a_mistake():
    review = reviewed(game_of(*without(BLUNDER, "9C"), then=[ev.Result(Outcome.EUCHRED)]))
    assert review.best_tricks is None
    assert review.call == reviewed(game_of(*BLUNDER)).call
    assert [each.card for each in review.mistakes][:1] == cards("QC")


def test_what_is_said_with_cards_unseen_is_true_of_the_real_deal():
    rng, certain = Random(4), 0
    for rules in [*HOUSE_RULES.values()] * 3:
        game = random_game(rng, rules, lone=rng.random() < 0.3)
        whole, hand = reviewed(game), game.hands[0]
        for _ in range(2):
            game = game.then(ev.Played(rng.randint(2, 5), rng.choice(hand.position.seats), None), 1)
        part = reviewed(game.then(ev.Result(hand.outcome), 1))
        assert part.adds_up
        assert whole.record.line.cards in [line.cards for line in part.record.lines]
        assert part.course.par in (None, whole.course.par)
        real = {turn.number: set(turn.saving) for turn in whole.course.turns}
        assert all(set(turn.saving) <= real[turn.number] for turn in part.course.turns)
        certain += bool(part.course.par)
    assert certain > 10


def test_whatever_the_camera_made_of_a_hand_gets_a_sentence():
    rng, said = Random(5), set()
    for rules in [*HOUSE_RULES.values()] * 5:
        hand = random_game(rng, rules, lone=rng.random() < 0.3).hands[0]
        tricks = [list(trick.plays) for trick in hand.tricks[: rng.choice([1, 3, 5, 5, 5])]]
        for _ in range(rng.randint(1, 3)):
            if plays := rng.choice(tricks):
                seat, card = plays.pop(at := rng.randrange(len(plays)))
                misread = Play(seat, rng.choice([None, rng.choice(rules.pack)]))
                plays[at:at] = rng.choice([[], [misread], [misread]])
                plays += [Play(seat, card)] * (seat not in dict(plays) and rng.random() < 0.5)
        watched = tuple(
            Trick(tuple(plays), rng.choice([None, real.taker]))
            for plays, real in zip(tricks, hand.tricks, strict=False)
        )
        upcard = rng.choice([hand.upcard, None, rng.choice(rules.pack)])
        showing = [ev.Show(rng.choice(list(Seat)), tuple(rng.sample(rules.pack, 5)))] * (rng.random() < 0.2)
        told = (
            ev.Start(rules),
            ev.Deal(hand.dealer),
            hand.call,
            *showing,
            ev.Watched(upcard, watched),
            ev.Result(hand.outcome),
        )
        review = reviewed(Game.of(ev.Entry(number, 1, event) for number, event in enumerate(told, 1)))
        said.add(words.sentence(review)[:12])
        review.advice(len(review.record.seen) - 1 if review.record.seen else 0)
        assert "reneg" not in words.sentence(review)
    assert {"The cards on", "There is no ", "However the ", "It depends o"} <= said


def test_no_advice_is_given_when_no_deal_fits():
    # Five spades are unseen, nobody else has one, and the kitty has room for three.
    hand = ("N", "9D", "E H", "E:AS S:9C W:TC N:QC", "E:JH")
    review = reviewed(game_of(*hand, then=[ev.Show(Seat.EAST, tuple(cards("AS JH AC KD 9H")))]))
    assert review.advice(0)
    assert review.advice(4) is None


def test_the_better_card_does_what_the_sentence_says():
    rng, turned = Random(3), 0
    for rules in HOUSE_RULES.values():
        review = reviewed(random_game(rng, rules, lone=False))
        if review.turning:
            (turn, better, _), line, turned = review.turning, review.record.line, turned + 1
            makers = review.contract.makers
            last = play_out(line, [*line.cards[: turn.number], better], makers, Solver())[-1]
            tricks = last.position.play(last.card).taken(makers)
            assert review.contract.outcome(tricks) is turn.missed is not review.hand.outcome
    assert turned > 3


def test_the_call_in_words():
    assert words.call(reviewed(game_of(*BLUNDER))) == (
        "A fair call: that hand makes it 90% of the time with a partner, and 70% alone."
    )
    weak = ("N", "QH", "N S", *HOPELESS[3:])
    assert words.call(reviewed(game_of(*weak))).startswith("A long shot: ")
    stuck = game_of(*weak, rules=Rules(stick_the_dealer=True))
    assert words.call(reviewed(stuck)).startswith("North was stuck: ")


def test_a_game_sets_the_deal_apart_from_the_play():
    game = game_of(*BLUNDER)
    for number, hand in enumerate((GUESS, FINE_LEAD, HOPELESS[:3]), 2):
        for event in events(*hand):
            game = game.then(event, number)
    review = GameReview(game.then(ev.Result(Outcome.MADE)))
    assert review.luck == (3, Score(2, 2), Score(4, 4), Score(1, 1), Score(1, 1), Score())
    assert words.luck(review) == "The cards were even, and the play was even. That is over 3 of 4 hands."
    assert words.play_of_the_game(review.play_of_the_game) == (
        "East led the queen of hearts at trick 2 of hand 3; the left bower would have lost the march."
    )
    assert words.luck(GameReview(game_of(*BLUNDER))) == (
        "The cards favored North & South by 1 point, and the play favored East & West by 3 points."
    )
