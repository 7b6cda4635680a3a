import pytest

from companion.errors import InputError
from companion.euchre.cards import CARDS, Card, Suit, pack, parse_played
from companion.euchre.position import Position
from companion.euchre.seats import Seat, Team
from tests.euchre.playing import HEARTS, SPADES, E, N, S, W, cards, trick


def test_the_deck_is_nine_to_ace_in_four_suits():
    assert {str(card) for card in pack()} == {rank + suit for rank in "9TJQKA" for suit in "CDHS"}
    assert len(set(CARDS)) == 52


@pytest.mark.parametrize(
    ("trump", "order"),
    [("H", "JH JD AH KH QH TH 9H"), ("D", "JD JH AD KD QD TD 9D"), ("S", "JS JC AS KS QS TS 9S")],
)
def test_trumps_rank_right_bower_left_bower_then_ace_to_nine(trump, order):
    ranked = sorted(pack(), key=lambda card: card.power(Suit(trump), Suit(trump)), reverse=True)
    assert tuple(ranked[:7]) == cards(order)


def test_other_suits_rank_ace_down_to_nine():
    ranked = sorted(pack(), key=lambda card: card.power(HEARTS, SPADES), reverse=True)
    assert tuple(ranked[7:13]) == cards("AS KS QS JS TS 9S")


@pytest.mark.parametrize(
    ("plays", "winner"),
    [
        pytest.param("N 9C, E AD, S TC, W AS", S, id="highest of the led suit"),
        pytest.param("N AC, E 9H, S KC, W AS", E, id="any trump beats it"),
        pytest.param("N AD, E JD, S AH, W KD", E, id="the left bower trumps its printed suit"),
        pytest.param("N JD, E AD, S AH, W JH", W, id="the right bower beats the left"),
        pytest.param("N JD, E AD, S AH, W KD", N, id="the left bower leads trump"),
        pytest.param("N AC, E ??, S 9H, W KC", None, id="an unseen card hides the winner"),
        pytest.param("N AC, E ??, S JH, W KC", S, id="unless the right bower was seen"),
    ],
)
def test_who_wins_a_trick_in_hearts(plays, winner):
    position = Position(HEARTS, Seat(plays[0]), laid=trick(plays).plays)
    assert position.winning is winner


@pytest.mark.parametrize(
    ("held", "lead", "legal"),
    [
        pytest.param("9C AC AS", "KC", "9C AC", id="follow if able"),
        pytest.param("9C AH AS", "KD", "9C AH AS", id="else anything"),
        pytest.param("JD AD AS", "9H", "JD", id="the left bower follows trump"),
        pytest.param("JD AS", "9D", "JD AS", id="and not its printed suit"),
        pytest.param("9H AD", "JD", "9H", id="led, it calls for trump"),
    ],
)
def test_what_may_be_played_in_hearts(held, lead, legal):
    assert Position(HEARTS, Seat.NORTH).play(Card.parse(lead)).legal(cards(held)) == list(cards(legal))


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10 hearts ", "T♥"])
def test_a_card_is_read_however_it_is_typed(text):
    assert str(Card.parse(text)) == "TH"


@pytest.mark.parametrize("text", ["", "H", "1H", "TX", "100H", "6H"])
def test_what_is_no_euchre_card_is_refused(text):
    with pytest.raises(InputError):
        parse_played(text)


def test_seats_go_clockwise_and_partners_face():
    assert W.clockwise() == (W, N, E, S)
    assert [seat.team for seat in Seat] == [Team.NS, Team.EW, Team.NS, Team.EW]
    assert (Seat.parse("west"), Team.parse("south/north")) == (W, Team.NS)
