"""From looks to landings: what is one card, what is held, and where the play is."""

import cmath

import pytest

from companion.euchre.cards import Card
from companion.euchre.rules import Rules
from companion.tracking.tabletop import Tabletop
from companion.vision.sighting import Look, Region, Sighting

LENGTH, MIDDLE = 100, 600 + 400j
SEATS = (1j, -1, -1j, 1)


def corners(card, at, facing=1j, larger=1.0):
    """A card's two indices. `at` is in card lengths from the middle of the table."""
    down, across = (20 * larger * facing * way for way in (1, -1j))
    places = ((MIDDLE + at * LENGTH - side * (1.8 * down + 1.4 * across), side) for side in (1, -1))
    return [
        Sighting({Card.parse(card): 0.999}, *((z.real, z.imag) for z in (place, side * down, side * across)))
        for place, side in places
    ]


class Seen:
    """A table on which two tricks have been played."""

    def __init__(self):
        self.tabletop, self.time, self.landings = Tabletop(), 0.0, {}
        self.trick("9S TS JS QS")
        self.trick("9C TC JC QC")
        self.landings.clear()

    def see(self, sightings=(), came=0j, after=1.0, **more):
        self.time += after
        look = Look(self.time, tuple(sightings), Region(0, 0, 1280, 800), (came.real, came.imag), **more)
        self.landings |= {each.id: each for each in self.tabletop.see(look, Rules().reads)}
        return list(self.landings.values())

    def trick(self, cards, around=0j):
        lying = []
        for card, seat in zip(cards.split(), SEATS, strict=True):
            self.see(lying := lying + corners(card, around + 0.6 * seat, seat), 0.9 * seat)
        self.see(after=2)
        return self.see(after=3)


@pytest.mark.parametrize(("to", "hidden"), [(0.2j, 2.0), (-0.7j, 0.3)], ids=["nudged", "slid"])
def test_a_card_that_is_moved_under_a_hand_stays_one_card(to, hidden):
    seen = Seen()
    seen.see(corners("AH", 0.9j), 0.9j)
    seen.see()
    (landing,) = seen.see(corners("AH", to, cmath.rect(1, 1.9)), 0.9j, after=hidden)
    assert landing.left is None


def test_a_fan_beside_the_play_gives_no_landing_nor_does_its_last_card():
    seen = Seen()
    assert seen.see([corners(card, 2.2j + 0.2 * n)[0] for n, card in enumerate(("AH", "KH", "QH"))]) == []
    assert seen.see(corners("9D", 2.3j)) == []


def test_a_hand_that_trembles_over_the_play_is_remembered_and_its_holder_can_still_play():
    seen = Seen()
    fan = [corners(card, 0.9j + 0.25 * n, larger=1.25)[0] for n, card in enumerate(("AH", "KH", "QH"))]
    seen.see(unsteady=tuple(fan))
    assert seen.see(fan[:1], 0.9j, after=10) == []
    (played,) = seen.see(corners("KH", 0.7j), 0.9j)
    assert (str(played.odds[0][0]), played.aside) == ("KH", False)


def test_a_trick_that_is_picked_up_as_a_fan_was_still_played():
    seen, cards = Seen(), ("AH", "KH", "QH", "JH")
    for count in range(1, 5):
        seen.see(
            [each for card, at in zip(cards[:count], SEATS, strict=False) for each in corners(card, at, at)]
        )
    fan = [corners(card, 0.2 * n, larger=1.12)[0] for n, card in enumerate(cards)]
    assert tuple(str(each.odds[0][0]) for each in seen.see(unsteady=tuple(fan))) == cards


def test_a_card_flashed_over_the_play_is_kept_aside_and_then_withdrawn():
    seen = Seen()
    (flashed,) = seen.see(corners("AH", 0.5j, larger=1.2), 0.9j)
    assert flashed.aside
    assert seen.tabletop.played == []
    assert seen.see(came=0.9j)[0].odds == ()


def test_the_play_area_follows_the_play_within_a_trick():
    seen = Seen()
    seen.trick("9H TH JH QH", around=3)
    seen.landings.clear()
    assert [each.aside for each in seen.trick("9D TD JD QD", around=3)] == [False] * 4


def test_what_is_read_late_keeps_its_place_and_its_bearing():
    seen = Seen()
    (blank,) = seen.see(came=0.9j, unread=((600, 460),))
    assert (blank.unread, blank.odds, seen.tabletop.sight.quality) == (True, (), 0.83)
    (card,) = seen.see(corners("AH", 0.6j), again=True)
    assert (card.id, card.came, card.unread, str(card.odds[0][0])) == (blank.id, blank.came, False, "AH")
    assert seen.tabletop.sight.quality == 1


def test_a_pale_hand_that_brings_each_card_does_not_make_the_sight_poor():
    seen = Seen()
    for card, seat in zip(("9H", "TH", "JH", "QH"), SEATS, strict=True):
        hand = MIDDLE + 1.5 * LENGTH * seat
        seen.see(came=0.9 * seat, unread=((hand.real, hand.imag),), after=2)
        seen.see(corners(card, 0.6 * seat, seat), 0.9 * seat, after=0.2)
    assert seen.tabletop.sight.quality == 1
