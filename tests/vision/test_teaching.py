import cv2
import numpy as np
import pytest

from companion.errors import InputError
from companion.euchre.cards import BENNY, Card, Rank, Suit, pack
from companion.simulation.faces import draw_deck
from companion.vision.reading.recognizer import Recognizer
from companion.vision.reading.teaching import Teacher
from tests.vision.staging import GERMAN, RUNES, emblem_joker, emblems, four_rows, lettered, scatter

JH, QH, TD = map(Card.parse, ("JH", "QH", "TD"))


@pytest.fixture(scope="module")
def german():
    return lettered(21, GERMAN, four_indices=True)


@pytest.fixture(scope="module")
def runic():
    return lettered(22, RUNES, pips=emblems())


def taught(photo):
    teacher = Teacher("ours")
    teacher.show_rows(photo)
    return teacher


def reads(recognizer, faces, cards=None):
    photo, laid = scatter(faces, 9, cards, height=170, elevation=60)
    return sorted(seen.card for seen in recognizer.cards(photo)) == sorted(laid)


def test_two_taught_decks_and_an_ordinary_one_are_read_in_turn(german, runic):
    assert not reads(Recognizer(), runic)
    recognizer = Recognizer([taught(four_rows(faces, 1)).deck() for faces in (german, runic)])
    assert reads(recognizer, german)
    assert reads(recognizer, runic)
    assert reads(recognizer, draw_deck(7))
    assert reads(
        recognizer, german, [Card(rank, suit) for rank in (Rank.FOUR, Rank.SIX, Rank.EIGHT) for suit in Suit]
    )


def alike(one, other):
    """Whether two teachers learned the same mark for each card."""

    def marks(teacher):
        return [cv2.blur(crop, (5, 5))[24:72, 28:52].ravel() for crop in teacher.learned.values()]

    likeness = np.corrcoef(marks(one), marks(other))[:24, 24:]
    return (likeness.diagonal() > 0.85).all()


def test_the_photo_may_be_any_way_up_and_the_rows_in_any_order():
    faces = lettered(23, GERMAN)
    photo = four_rows(faces, 2, height=160)
    upright = taught(photo)
    assert upright.again == []
    assert alike(taught(cv2.rotate(photo, cv2.ROTATE_180)), upright)
    assert alike(taught(cv2.rotate(photo, cv2.ROTATE_90_CLOCKWISE)), upright)
    assert alike(taught(four_rows(faces, 2, pack()[12:] + pack()[:12], height=160)), upright)


def test_asks_again_for_cards_that_are_missing_or_swapped(german):
    cards = [{JH: QH, QH: JH, TD: None}.get(card, card) for card in pack()]
    teacher = taught(four_rows(german, 3, cards))
    assert teacher.again == [TD, JH, QH]
    for card in teacher.again:
        teacher.show_card(card, scatter(german, 4, [card], height=220)[0])
    assert teacher.again == []
    assert list(teacher.learned) == list(pack())
    teacher.forget(JH)
    assert teacher.again == [JH]


def test_a_card_never_shown_is_known_by_its_fellows():
    faces = lettered(24, RUNES)
    teacher = Teacher("ours")
    for card in map(Card.parse, ("JH", "QS", "JC", "QD")):
        teacher.show_card(card, scatter(faces, 5, [card], height=220)[0])
    assert reads(Recognizer([teacher.deck()]), faces, [card for card in pack() if card.rank in "JQ"])


def test_a_picture_that_cannot_teach_says_why_and_changes_nothing(german):
    teacher, bare, jumble = Teacher("ours"), np.full((300, 400, 3), 90, np.uint8), scatter(german, 6)[0]
    for show, cause in (
        (lambda: teacher.show_rows(bare), "too few card corners"),
        (lambda: teacher.show_rows(jumble), "four even rows"),
        (lambda: teacher.show_card(JH, bare), "no card's corner"),
        (lambda: teacher.show_card(JH, jumble), "several cards"),
        (lambda: teacher.show_card(Card.parse("6H"), bare), "in no Euchre pack"),
        (teacher.deck, "no card has been learned"),
    ):
        with pytest.raises(InputError, match=cause):
            show()
    assert teacher.again == list(pack())


@pytest.mark.parametrize("lowest", [Rank.SEVEN, Rank.EIGHT])
def test_longer_rows_teach_sevens_and_eights(lowest):
    faces = lettered(25, RUNES | {"7": "0,0 1,.3 0,.6 1,1", "8": "0,0 1,1 1,0 0,1 0,0"})
    teacher = taught(four_rows(faces, 1, pack(lowest)))
    assert (list(teacher.learned), teacher.again) == (list(pack(lowest)), [])
    assert reads(Recognizer([teacher.deck()]), faces, [c for c in pack(lowest) if c.rank in "789"])


def test_a_joker_is_taught_from_one_picture_and_the_rest_are_read_as_before():
    faces = lettered(26) | {BENNY: emblem_joker(26)}
    photo, laid = scatter(faces, 3, [BENNY, *pack()[::3]], height=150, elevation=55)
    assert {seen.card for seen in Recognizer().cards(photo)} == set(laid) - {BENNY}
    teacher = Teacher("ours")
    teacher.show_card(BENNY, scatter(faces, 1, [BENNY], height=240)[0])
    assert (list(teacher.learned), teacher.again) == ([BENNY], [])
    assert {seen.card for seen in Recognizer([teacher.deck()]).cards(photo)} == set(laid)


def test_a_mirror_neither_spoils_teaching_nor_hides_a_taught_deck(runic):
    faces = lettered(23, GERMAN)
    photo = four_rows(faces, 2, height=160)
    assert alike(taught(cv2.flip(photo, 1)), taught(photo))
    photo, laid = scatter(runic, 9, height=170)
    read = Recognizer([taught(four_rows(runic, 1)).deck()]).cards(cv2.flip(photo, 1))
    assert sorted(seen.card for seen in read) == sorted(laid)
