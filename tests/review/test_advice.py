from collections import Counter
from itertools import islice
from random import Random

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.contract import Contract
from companion.euchre.rules import Benny, Rules
from companion.euchre.seats import Seat
from companion.review.advice import CardAdvice, advise_call, advise_card, choices
from companion.review.bidding import worth
from companion.review.sampling import Sampler
from companion.review.solver import Solver
from companion.review.view import SeatView, played, shown_out
from tests.review.deals import HOUSE_RULES, cards, game_of, random_game, reviewed
from tests.review.hands import BLUNDER


def view_of(dealer, upcard, call, laid, held, rules=None):
    """That of the seat whose turn it is after the `laid` cards."""
    maker, trump, *alone = call.split()
    said = ev.Call(Seat(maker), Suit(trump), bool(alone))
    contract = Contract(rules or Rules(), Seat(dealer), Card.parse(upcard), said)
    position = contract.opening
    for card in cards(laid):
        position = position.play(card)
    return SeatView(contract, position, position.turn, frozenset(cards(held)))


def test_advice_does_not_change_when_the_cards_that_a_seat_could_not_see_are_swapped():
    # North has the same cards and sees the same first trick. Every other card has moved, two into the kitty.
    swapped = (
        *BLUNDER[:4],
        *("E:AD S:9D W:TD N:TS", "N:AS E:9S S:JS W:JC", "S:KD W:JD N:KS E:9C", "N:AC E:KH S:TC W:KC"),
    )
    one, other = reviewed(game_of(*BLUNDER)), reviewed(game_of(*swapped))
    assert other.best_tricks != one.best_tricks, "hindsight differs"
    assert one.advice(3).choices == 4
    assert other.advice(3) == one.advice(3)
    assert other.call == one.call
    assert other.advice(0) != one.advice(0), "East's own cards did change"


@pytest.mark.slow
def test_nor_when_the_hidden_cards_of_random_hands_are_dealt_again():
    rng = Random(2)
    for rules in HOUSE_RULES.values():
        review = reviewed(random_game(rng, rules, lone=False))
        hand, number = review.hand, next(n for n in range(4, 20) if review.advice(n))
        position, held = review.evidence.line.moments[number]
        view = SeatView(review.contract, position, position.turn, frozenset(held[position.turn]))
        held = next(islice(Sampler(view), 200, None))
        game = game_of(hand.dealer, str(hand.upcard), f"{hand.call.maker} {hand.trump}", rules=rules)
        while seat := position.turn:
            position = position.play(card := position.legal(held[seat])[0])
            held[seat].remove(card)
        for trick, (plays, _) in enumerate(position.tricks, 1):
            for play in plays:
                game = game.then(ev.Played(trick, *play), 1)
        assert game.hands[0].tricks != hand.tricks
        assert reviewed(game).advice(number) == review.advice(number)


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_every_sampled_deal_fits_what_was_seen(name):
    rng, rules = Random(name), HOUSE_RULES[name]
    for lone in (False, False, True):
        review = reviewed(random_game(rng, rules, lone, challenged=True))
        hand = review.hand
        for position, held in review.evidence.line.moments[:-1]:
            view = SeatView(review.contract, position, position.turn, frozenset(held[position.turn]))
            gone, out = played(position), shown_out(position)
            for deal in islice(Sampler(view), 4):
                hands = {seat: [*deal[seat], *gone[seat]] for seat in Seat}
                assert [len(each) for each in hands.values()] == [5] * 4
                assert len(set().union(*hands.values()) & set(rules.pack)) == 20
                assert set(deal[view.seat]) == view.held
                assert not any(
                    card.suit_under(hand.trump) in out[seat] for seat in Seat for card in deal[seat]
                )
                holders = {seat for seat in Seat if hand.upcard in hands[seat]}
                assert holders <= ({hand.dealer} if hand.ordered_up else set()) or rules.partners_best


def test_deals_come_as_often_as_they_would_when_the_bidding_tells_nothing():
    # South dealt and called blind. North showed out of clubs, so the three unseen clubs lie with West (four
    # cards), with East (four) or in the kitty (four, and South's discard).
    view = view_of("S", "B", "S H", "9C 9D TC JC", "B JH JD AH", Rules(benny=Benny.JOKER))
    assert view.seat is Seat.SOUTH
    deals = list(islice(Sampler(view), 4000))
    ace = Counter(next((seat for seat in Seat if Card.parse("AC") in deal[seat]), None) for deal in deals)
    assert {seat: count / 4000 for seat, count in ace.items()} == pytest.approx(
        {Seat.WEST: 4 / 13, Seat.EAST: 4 / 13, None: 5 / 13}, abs=0.025
    )


def test_the_maker_is_given_the_cards_to_call_on_and_a_loner_better_ones():
    def strengths(call):
        deals = list(islice(Sampler(view_of("N", "9S", call, "", "AS KC QC 9D TD")), 300))
        hearts = worth(Suit.HEARTS)
        return {seat: sum(hearts[card] for deal in deals for card in deal[seat]) / 300 for seat in Seat}

    called, alone = strengths("W H"), strengths("W H alone")
    assert called[Seat.SOUTH] < called[Seat.NORTH], "South passed hearts, and North was never asked"
    assert called[Seat.NORTH] + 0.7 < called[Seat.WEST] < alone[Seat.WEST] - 0.4


def test_the_dealer_holds_the_upcard_and_is_short_of_a_suit_more_often():
    deals = list(islice(Sampler(view_of("N", "9H", "E H", "", "JH JD AH AS KC")), 500))
    assert all(Card.parse("9H") in deal[Seat.NORTH] for deal in deals)
    suits = {seat: sum(len({card.suit for card in deal[seat]}) for deal in deals) for seat in Seat}
    assert suits[Seat.NORTH] < suits[Seat.SOUTH] - 100


def test_trumping_the_partners_winner_from_the_last_seat_is_a_mistake():
    advice = advise_card(view_of("N", "9D", "S H", "KS AS 9S", "JH 9C TC QD KD"), Solver())
    assert advice.better_than(Card.parse("JH")) in cards("9C TC QD KD")
    assert advice.better_than(advice.best) is None


def test_touching_cards_are_one_choice():
    view = view_of("N", "9D", "E H", "", "JH JD AH QH 9S")
    assert list(choices(view).values()) == cards("9S QH AH AH AH")


def advice_with(gains, others=0):
    """One card gains this on each deal against a second, and the others are as the second."""
    first, *rest = cards("9S TS JS QS KS")[: 2 + others]
    return CardAdvice({first: gains, **dict.fromkeys(rest, (0,) * len(gains))}, 2 + others), first, rest[0]


def test_a_mistake_needs_a_clear_margin_beyond_sampling_error():
    for gains, clear in [
        ((1,) * 8 + (0,) * 152, False),  # sure, but small
        ((3,) * 40 + (-3,) * 28 + (0,) * 92, False),  # large, but within the noise
        ((3,) * 40 + (0,) * 120, True),
    ]:
        advice, better, played = advice_with(gains)
        assert advice.prefers(better, played) is clear


def test_the_best_of_more_choices_needs_more():
    for others, clear in ((0, True), (3, False)):
        advice, better, played = advice_with((1,) * 28 + (0,) * 132, others)
        assert advice.prefers(better, played) is clear


def test_the_call_is_judged_with_a_partner_and_alone():
    def advice(held, rules=None):
        view = view_of("N", "9S", "E H", "", held, rules)
        return advise_call(view.contract, view.held, Solver())

    sure, weak = advice("JH JD AH KH QH"), advice("9H TS 9C TC QD")
    assert (sure.with_partner.marches, sure.alone.marches, sure.alone.expected) == (1, 1, 4)
    assert sure.alone.beats(sure.with_partner)
    assert weak.alone.makes < weak.with_partner.makes < 0.3
    assert (weak.with_partner.long_shot, sure.with_partner.long_shot) == (True, False)
    assert (advice("JH TH 9H 9C TD").needs_partner, sure.needs_partner) == (True, False)
    helped = advice("JH JD AH KH 9C", Rules(partners_best=True))
    assert helped.alone.marches > advice("JH JD AH KH 9C").alone.marches + 0.3
