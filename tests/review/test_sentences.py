from pathlib import Path
from random import Random

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.game import Game
from companion.euchre.position import Play, Trick
from companion.euchre.rules import Accuse, Outcome, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Team
from companion.records.egn.reader import read_egn
from companion.review import words
from companion.review.game import GameReview
from companion.review.reasons import Because
from companion.review.solver import Solver
from companion.review.trying import play_out
from tests.review.deals import HOUSE_RULES, cards, events, game_of, random_game, reviewed, shown
from tests.review.hands import BLUNDER, CUTTHROAT, FINE_LEAD, GUESS, HOPELESS, MARCH_MISSED, RENEGE, UNLUCKY

CASES = Path(__file__).with_name("cases")


def sentence(*hand, **more):
    return words.sentence(reviewed(game_of(*hand, **more)))


def without(hand, *unseen):
    for card in unseen:
        hand = [each.replace(f":{card}", ":??") for each in hand]
    return hand


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        (
            BLUNDER,
            "It could have been made by trumping with the ten of spades at trick 1: "
            "that would have won the trick.",
        ),
        (HOPELESS, "Against best play, it could not have been made."),
        (
            MARCH_MISSED,
            "All five could have been taken by leading the right bower at trick 2: "
            "that would have won the trick.",
        ),
        (
            GUESS,
            "The march could have been stopped by throwing the ace of hearts and keeping the king of "
            "diamonds at trick 4: the king of diamonds would then have won trick 5. "
            "At the time, the card played was the better bet.",
        ),
        (
            UNLUCKY,
            "All five could have been taken by leading the queen of hearts at trick 1: "
            "that would have saved the left bower to win trick 3. That was hard to know at the time.",
        ),
    ],
)
def test_the_sentence(hand, said):
    assert sentence(*hand) == said


def test_nobody_is_blamed_for_a_march_that_the_game_did_not_need():
    assert sentence(*MARCH_MISSED, score=(9, 0)) == "Against best play, it could not have been stopped."
    assert sentence(*MARCH_MISSED, score=(9, 9), rules=Rules(win_by_two=True)).startswith("All five")


def test_a_player_is_named_only_when_someone_asks_and_then_whoever_played_that_hand():
    game = game_of(*BLUNDER).then(ev.Start(Rules(), ("Rose", "", "", "")))
    game = game.then(ev.Substitute(Seat.NORTH, Player("Eve")))
    assert "Rose" not in words.sentence(reviewed(game))
    assert words.who(reviewed(game)) == "Rose threw the queen of clubs at trick 1."


def test_an_upheld_renege_settles_the_hand_and_no_card_is_judged():
    review = reviewed(game_of(*RENEGE, then=[ev.Ruling(Seat.SOUTH, 3, upheld=True)]))
    assert words.sentence(review) == "A renege settled it; with best play it would have been made."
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
    assert (
        words.sentence(review)
        == "However the unseen cards lay, against best play, it could not have been made."
    )
    assert (review.best_tricks, review.call) == (None, None)
    said = sentence(*MARCH_MISSED[:-1], then=[ev.ThrowIn()])
    assert said.startswith("It depends on the 4 cards that went unseen: all five could have been taken in ")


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
        assert whole.evidence.line.cards in [line.cards for line in part.evidence.lines]
        assert part.best_play.par in (None, whole.best_play.par)
        real = {swing.number: set(swing.saving) for swing in whole.best_play.swings}
        assert all(set(swing.saving) <= real[swing.number] for swing in part.best_play.swings)
        certain += bool(part.best_play.par)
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
        review.advice(len(review.evidence.seen) - 1 if review.evidence.seen else 0)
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
            (swing, better, _), line, turned = review.turning, review.evidence.line, turned + 1
            makers = review.contract.makers
            last = play_out(line, [*line.cards[: swing.number], better], makers, Solver())[-1]
            tricks = last.position.play(last.card).taken(makers)
            assert review.contract.outcome(tricks) is swing.missed is not review.hand.outcome
    assert turned > 3


def test_the_call_in_words():
    assert words.call(reviewed(game_of(*BLUNDER))) == (
        "A fair call: that hand makes it 85% of the time with a partner, and 70% alone."
    )
    weak = ("N", "QH", "N S", *HOPELESS[3:])
    assert words.call(reviewed(game_of(*weak))).startswith("A long shot: ")
    stuck = game_of(*weak, rules=Rules(stick_the_dealer=True))
    assert words.call(reviewed(stuck)).startswith("The dealer was stuck: ")


def test_a_game_sets_the_deal_apart_from_the_play():
    game = game_of(*BLUNDER)
    for number, hand in enumerate((GUESS, FINE_LEAD, HOPELESS[:3]), 2):
        for event in events(*hand):
            game = game.then(event, number)
    review = GameReview(game.then(ev.Result(Outcome.MADE)))
    assert review.luck == (3, Score(2, 2), Score(4, 4), Score(1, 1), Score(1, 1), Score(), Score(1, 0))
    assert (
        words.luck(review)
        == "The cards favored nobody, and the play favored nobody. That is over 3 of 4 hands."
    )
    assert words.play_of_the_game(review.play_of_the_game) == (
        "East led the queen of hearts at trick 2 of hand 3; the left bower would have lost the march."
    )
    assert words.luck(GameReview(game_of(*BLUNDER))) == (
        "The cards favored North & South by 1 point, and the play favored East & West by 3 points."
    )


def test_a_loner_who_led_a_loser_early_is_not_told_that_there_was_no_march_in_it():
    assert words.sentence(reviewed(read_egn(CASES / "loser-led-early.egn").game)) == (
        "Against best play, neither side could have done better. "
        "But leading the ten of clubs last might have made a defender throw the wrong card."
    )


def test_going_alone_is_judged_by_the_game_and_not_only_by_points():
    game = read_egn(CASES / "alone-at-eight.egn").game
    assert words.call(reviewed(game)).startswith(
        "Better with a partner, since a march together wins the game"
    )
    assert words.call(reviewed(game.then(ev.SetScore(Score()), 1))).startswith("A fair call")


def test_a_games_figures_add_up_to_its_score_sheet():
    game = (
        game_of(*HOPELESS, score=(1, 1)).then(ev.Call(Seat.EAST, Suit.HEARTS)).then(ev.Result(Outcome.MARCH))
    )
    rows = words.luck_rows(GameReview(game).luck)
    assert rows["The score"] == game.score == Score(1, 5)
    assert (rows["Scored in these hands"], rows["Points not reviewed"]) == (Score(0, 2), Score(1, 3))
    assert "Points not reviewed" not in words.luck_rows(GameReview(game_of(*HOPELESS)).luck)


@pytest.mark.parametrize("empty", [(), (Seat.WEST,), (Seat.NORTH, Seat.EAST)])
def test_each_reason_is_borne_out_by_the_cards(empty):
    rng, reasons = Random(6), set()
    while len(reasons) < 3:
        review = reviewed(random_game(rng, Rules(empty=empty), lone=False))
        if not (reason := review.reason):
            continue
        (swing, better, _), line, contract = review.turning, review.evidence.line, review.contract
        last = play_out(line, [*line.cards[: swing.number], better], contract.makers, Solver())[-1]
        tricks, allies = last.position.play(last.card).tricks, contract.allies(swing.seat)
        trick = tricks[reason.trick - 1]
        if reason.because is Because.DRAWS_LAST_TRUMP:
            theirs = [
                {
                    card.suit_under(contract.trump)
                    for each in part
                    for seat, card in each.plays
                    if seat not in allies
                }
                for part in ([trick], tricks[reason.trick :])
            ]
            assert [contract.trump in suits for suits in theirs] == [True, False]
        else:
            assert (trick.taker in allies, trick.card_of(trick.taker)) == (True, reason.card)
        assert not any(review.hand.name(seat) in words.sentence(review) for seat in Seat)
        reasons.add(reason.because)


@pytest.mark.parametrize("empty", [(Seat.WEST,), (Seat.EAST, Seat.WEST)])
def test_the_review_of_three_or_two_speaks_of_no_partner(empty):
    rng = Random(7)
    for _ in range(4):
        review = GameReview(random_game(rng, Rules(empty=empty), lone=False))
        said = words.sentence(review.hands[1]), words.call(review.hands[1]), words.luck(review)
        assert all(said)
        assert not any(word in " ".join(said) for word in ("partner", "alone", "&"))


def test_the_cards_can_favor_two_of_three_players():
    review = GameReview(game_of(*CUTTHROAT, rules=Rules(empty=(Seat.WEST,))))
    assert words.luck(review) == "The cards favored East and South by 2 points, and the play favored nobody."
