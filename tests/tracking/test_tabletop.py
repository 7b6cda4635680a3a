"""From looks to landings: what is one card, what is held, and where the play is."""

import cmath

import pytest

from companion.euchre.cards import Card
from companion.euchre.rules import Rules
from companion.tracking.tabletop import Tabletop
from companion.vision.sighting import Arm, Face, Look, Outline, Sighting

LENGTH, MIDDLE = 100, 600 + 400j
SEATS = (1j, -1, -1j, 1)
BARE, COVERED = ((0.0,) * 60,), ((1.0,) * 60,)


def face(card, at, facing=1j, larger=1.0, held=0.03, touched=False):
    """`at` is in card lengths from the middle of the table. With no card, it cannot be read."""
    down, across = (20 * larger * facing * way for way in (1, -1j))
    outline = Outline(MIDDLE + at * LENGTH, 1.75 * across, 2.45 * down)
    if not card:
        return Face(outline, {})
    odds, corner = {Card.parse(card): 0.999}, outline.middle - 1.8 * down - 1.4 * across
    index = Sighting(odds, *((z.real, z.imag) for z in (corner, down, across)))
    return Face(outline, odds, (index,), held, touched=touched)


def backs(*places):
    """The cells of backs at some places, in card lengths from the middle."""
    return tuple(
        MIDDLE + at * LENGTH + 25 * complex(x - 1, y - 1.5)
        for at in places
        for x in range(3)
        for y in range(4)
    )


def arm(seat):
    return (Arm(MIDDLE + seat * LENGTH, seat, 20_000),)


class Seen:
    """A table on which two tricks have been played."""

    def __init__(self):
        self.tabletop, self.time, self.landings = Tabletop(), 0.0, {}
        self.trick("9S TS JS QS")
        self.trick("9C TC JC QC")
        self.landings.clear()

    def see(self, *faces, arms=(), backs=(), cover=BARE, after=1.0, held_up=False):
        self.time += after
        look = Look(self.time, faces, arms, backs=backs, cover=cover * 40, cell=25)
        self.landings |= {each.id: each for each in self.tabletop.see(look, Rules().reads, held_up=held_up)}
        return list(self.landings.values())

    def trick(self, cards, around=0j, sweep=True):
        lying = []
        for card, seat in zip(cards.split(), SEATS, strict=True):
            self.see(*(lying := [*lying, face(card, around + 0.6 * seat, seat)]), arms=arm(seat))
        self.see(*lying)
        if sweep:
            self.see(after=0.2)
            self.see(after=4)
        return list(self.landings.values())


def test_each_card_comes_from_the_arm_that_brought_it():
    landings = Seen().trick("9H TH JH QH")
    assert [complex(*each.came) for each in landings] == pytest.approx(SEATS, abs=0.2)


@pytest.mark.parametrize(("to", "hidden"), [(0.5j, 6.0), (-0.7j, 0.3)], ids=["nudged", "slid"])
def test_a_card_that_is_moved_under_a_hand_stays_one_card(to, hidden):
    seen = Seen()
    seen.see(face("AH", 0.9j))
    seen.see(cover=COVERED, after=0.1)
    (landing,) = seen.see(face("AH", to, cmath.rect(1, 1.9)), after=hidden)
    assert landing.left is None


def test_a_buried_card_leaves_with_the_card_that_buried_it():
    seen = Seen()
    seen.see(face("AH", 0.1))
    for _ in range(20):
        seen.see(face("KH", 0.1), cover=COVERED)
    buried, top = seen.see(after=0.2)
    assert buried.left == top.left == pytest.approx(seen.time - 0.2)


def test_a_trick_that_is_left_face_up_has_left_and_does_not_land_again():
    seen = Seen()
    seen.trick("9H TH JH QH", sweep=False)
    won = [face(card, 3.5 + 0.1j * n) for n, card in enumerate(("9H", "TH", "JH", "QH"))]
    seen.see(*won, after=0.5)
    assert [each.left for each in seen.see(*won, after=5)] == pytest.approx([seen.time - 5.5] * 4)


@pytest.mark.parametrize("how", [{"held": 0.97}, {"larger": 1.5}], ids=["by its look", "by its size"])
def test_a_held_card_gives_no_landing_until_it_is_played(how):
    seen = Seen()
    assert seen.see(face("KH", 2.6j, touched=True, **how)) == []
    seen.see(face("KH", 0.6j), after=2)
    (played,) = seen.see(face("KH", 0.6j), after=1)
    assert (str(played.odds[0][0]), played.arrived, played.held < 0.2) == ("KH", seen.time - 1, True)


def test_a_card_that_looks_flat_is_weighed_but_not_shown_until_it_is_let_go():
    seen = Seen()
    for _ in range(5):
        (fingered,) = seen.see(face("AH", 0.5j, touched=True), after=0.3)
        assert (fingered.held, seen.tabletop.played) == (0.4, {})
    for _ in range(3):
        (played,) = seen.see(face("AH", 0.5j), after=0.3)
    assert (played.held, list(seen.tabletop.played)) == (0, [played.id])


def test_a_card_beside_a_resting_hand_may_be_named_once_it_has_lain_a_while_but_stays_hazy():
    seen = Seen()
    for _ in range(12):
        (played,) = seen.see(face("AH", 0.5j, touched=True), after=0.3)
    assert (played.held, seen.tabletop.played) == (0, {})


def test_a_card_that_is_played_while_a_hand_is_awaited_is_not_taken_for_that_hand():
    seen = Seen()
    for _ in range(3):
        landings = seen.see(face("AH", 0.6j), face("KH", -0.6j, larger=1.6), after=0.6, held_up=True)
    assert [(str(each.odds[0][0]), each.held) for each in landings] == [("AH", 0)]


def test_neither_of_two_players_heaps_is_aside():
    seen = Seen()
    for number, card in enumerate(rank + suit for suit in "HD" for rank in "9TJQKA"):
        for _ in range(3):
            seen.see(face(card, (1.7, -1.7)[number % 2]), after=0.6)
        seen.see(after=4)
    assert [each.aside for each in seen.landings.values()] == [False] * 12


def test_cards_that_are_thrown_at_once_each_come_from_their_own_side():
    seen = Seen()
    for cards in ("9H TH JH QH", "KH AH KS AS", "9D TD JD QD"):
        seen.landings.clear()
        thrown = [face(card, 1.1 * seat, seat) for card, seat in zip(cards.split(), SEATS, strict=True)]
        arms = tuple(Arm(MIDDLE - 0.2 * seat * LENGTH, seat, 20_000) for seat in SEATS)
        for _ in range(3):
            landings = seen.see(*thrown, arms=arms, after=0.6)
        seen.see(after=0.2)
        seen.see(after=7)
    assert [complex(*each.came) for each in landings] == pytest.approx(SEATS, abs=0.3)


def test_a_card_that_was_dropped_among_a_trick_lands_again_when_it_is_played():
    seen = Seen()
    for _ in range(3):
        seen.see(face("9H", -0.6j), face("AH", 1.9j), after=0.6)
    seen.see(after=0.2)
    for _ in range(3):
        landings = seen.see(face("AH", 0.5j), after=0.4)
    assert [(str(each.odds[0][0]), each.left is None) for each in landings[1:]] == [("AH", True)]


def test_the_middle_of_the_play_follows_the_play():
    seen = Seen()
    for cards in ("9H TH JH QH", "KH AH KS AS"):
        seen.trick(cards, around=3)
    seen.landings.clear()
    assert [each.aside for each in seen.trick("9D TD JD QD", around=3)] == [False] * 4


def test_what_is_read_late_keeps_its_place_and_its_bearing():
    seen = Seen()
    assert seen.see(face(None, 0.6j), arms=arm(1j)) == []
    (blank,) = seen.see(face(None, 0.6j), after=0.7)
    assert (blank.unread, blank.odds, seen.tabletop.sight.quality) == (True, (), 0.83)
    (card,) = seen.see(face("AH", 0.6j), after=0.5)
    assert (card.id, card.came, card.unread, str(card.odds[0][0])) == (blank.id, blank.came, False, "AH")
    assert seen.tabletop.sight.quality == 1


def test_a_blur_that_passes_is_no_card():
    seen = Seen()
    seen.see(face(None, 0.6j))
    assert (seen.see(after=0.2), seen.see(), seen.tabletop.sight.quality) == ([], [], 1)


@pytest.mark.parametrize(("places", "thrown_in"), [((0.5,), 0), ((3, 3j, -3), 0), ((0.8, 0.8j, -0.8), 1)])
def test_only_several_backs_in_the_play_are_a_throw_in(places, thrown_in):
    seen = Seen()
    for _ in range(3):
        landings = seen.see(backs=backs(*places), after=0.3)
    assert [each.face_down for each in landings] == [True] * thrown_in
