"""The committed networks on seeded scenes. CI runs these on the oldest and the newest OpenCV."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.euchre.cards import BENNY, CARDS, Card, Rank, Suit, pack
from companion.paths import NETWORKS
from companion.simulation.faces import draw_back, draw_deck
from companion.vision.reading.pooling import pool
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Region, Sighting
from companion.vision.sources.pictures import read_picture
from tests.vision.staging import DUTCH, FRENCH, GERMAN, cheapen, lay, lettered, scatter, shoot

JH, NINE_SPADES, ACE_CLUBS = map(Card.parse, ("JH", "9S", "AC"))


@pytest.fixture(scope="module")
def recognizer():
    return Recognizer()


@pytest.fixture(scope="module")
def faces():
    return draw_deck(7)


def names(sightings):
    return sorted(sighting.card for sighting in sightings)


def test_the_networks_total_under_six_megabytes():
    assert 0 < sum(path.stat().st_size for path in NETWORKS.iterdir()) < 6_000_000


@pytest.mark.parametrize("first", range(0, 52, 12))
def test_reads_every_card_of_the_pack_once(recognizer, faces, first):
    photo, laid = scatter(faces, first, CARDS[first : first + 12])
    assert names(recognizer.cards(photo)) == sorted(laid)


@pytest.mark.parametrize(
    ("design", "camera"),
    [
        ({"jumbo": True}, {"height": 110}),
        ({"four_indices": True}, {}),
        ({}, {"elevation": 30, "height": 190}),
        ({}, {"light": 0.3}),
    ],
    ids=["jumbo", "four indices", "from 30 degrees", "dim"],
)
def test_reads_other_decks_and_kitchens(recognizer, design, camera):
    photo, laid = scatter(lettered(11, **design), 3, **camera)
    assert names(recognizer.cards(photo)) == sorted(laid)


def test_a_six_is_never_a_nine(recognizer, faces):
    sixes = [Card(Rank.SIX, suit) for suit in Suit] * 3
    seen = recognizer.sightings(scatter(faces, 5, sixes, height=120)[0])
    assert sum(sighting.card.rank is Rank.SIX for sighting in seen) == 24
    assert not [card for s in seen for card, odds in s.odds.items() if card.rank is Rank.NINE and odds > 0.1]


def test_reads_a_tight_fan(recognizer, faces):
    hand = pack()[::5]
    spots = [(card, 200 + 22 * n, 220 + n * n, 12 - 5 * n, 240) for n, card in enumerate(hand)]
    assert names(recognizer.cards(shoot(lay(faces, spots, (500, 440)), 0))) == sorted(hand)


def test_reads_a_card_that_fills_the_frame(recognizer, faces):
    photo = shoot(lay(faces, [(JH, 500, 650, 3, 1220)], (1000, 1300)), 0)
    assert names(recognizer.cards(photo)) == [JH]


def test_two_copies_of_a_card_are_two_entries(recognizer, faces):
    spots = [(JH, 120, 150, 0, 200), (JH, 275, 150, 0, 200)]
    assert names(recognizer.cards(shoot(lay(faces, spots, (400, 300)), 0))) == [JH, JH]


def test_backs_and_print_are_not_cards(recognizer):
    photo, _ = scatter({card: draw_back(n) for n, card in enumerate(pack())}, 1)
    page = np.full((300, photo.shape[1], 3), 240, np.uint8)
    for line in range(8):
        cv2.putText(
            page, "JACK 10 QUEEN 9 A KING 96 ACE Q K J"[line:], (10, 35 + 33 * line), 0, 1, (20, 20, 20), 2
        )
    assert recognizer.cards(np.vstack([photo, page])) == []


@pytest.mark.parametrize("letters", [GERMAN, DUTCH, FRENCH], ids=["German", "Dutch", "French"])
def test_other_languages_letters_need_no_teaching(recognizer, letters):
    cards = [card for card in pack(Rank.EIGHT) if card.rank in "8JQKA" and card.suit in "CH"]
    photo, laid = scatter(lettered(4, letters), 0, cards, height=190)
    assert names(recognizer.cards(photo)) == sorted(laid)


def test_a_v_with_no_other_letter_to_tell_the_language_is_not_sure(recognizer):
    photo, _ = scatter(lettered(3, DUTCH), 0, [Card.parse("QH")], height=190)
    seen = recognizer.sightings(photo)
    seen = [each for each in seen if each.confidence > 0.3]
    assert len(seen) == 2
    assert all(each.odds[Card.parse("QH")] > 0.1 and each.odds[JH] > 0.1 for each in seen)


@pytest.mark.parametrize("deck", range(4))
def test_a_joker_is_the_benny(recognizer, deck):
    photo, _ = scatter(draw_deck(deck), deck, [BENNY, JH, NINE_SPADES], elevation=50)
    assert sorted(str(seen.card) for seen in recognizer.cards(photo)) == ["9S", "B", "JH"]


def test_the_pips_tell_the_suit_where_the_index_is_too_blurred(recognizer, faces):
    cards, smudged = [card for card in pack() if card.rank in "9TA"], {}
    for card in cards:
        face = smudged[card] = faces[card].copy()
        for corner in (face[45:95, 2:42, :3], face[-95:-45, -42:-2, :3]):
            corner[:] = cv2.GaussianBlur(corner, (0, 0), 5)
    photo, laid = scatter(smudged, 1, cards, height=120)
    assert names(recognizer.cards(photo)) == sorted(laid)


def test_a_card_on_top_does_not_lend_its_pips_to_the_one_beneath(recognizer, faces):
    under, over = map(Card.parse, ("9C", "TS"))
    photo = shoot(lay(faces, [(under, 100, 100, 0, 110), (over, 116, 104, -4, 110)], (220, 220)), 0, 50)
    first = min(recognizer.sightings(cheapen(photo, 0)), key=lambda seen: seen.at)
    assert first.odds[under] > 0.1
    assert first.odds.get(over, 0) < 0.1


def test_a_mirrored_photo_gives_the_same_cards_where_they_lie_in_it(recognizer, faces):
    photo, laid = scatter(faces, 6, elevation=60)
    plain, mirrored = recognizer.cards(photo), recognizer.cards(cv2.flip(photo, 1))
    assert names(mirrored) == sorted(laid)
    assert [(seen.card, *seen.at) for seen in mirrored] == [
        (seen.card, pytest.approx(photo.shape[1] - 1 - seen.at[0]), seen.at[1]) for seen in plain
    ]


def test_a_mirrored_index_is_never_a_sure_wrong_card(recognizer, faces):
    photo, laid = scatter(faces, 7, CARDS[:12], height=130)
    sure = [seen for seen in recognizer.sightings(cv2.flip(photo, 1)) if seen.confidence > 0.9]
    assert len(sure) > 12
    for seen in sure:
        assert np.hypot(*laid[seen.card] - (photo.shape[1] - seen.at[0], seen.at[1])) < 75


def test_a_sighting_says_where_its_index_is_and_how_it_lies(recognizer, faces):
    photo = shoot(lay(faces, [(ACE_CLUBS, 150, 150, 90, 200)], (300, 300)), 0)
    first, second = sorted(recognizer.sightings(photo, (20, 50)), key=lambda sighting: sighting.at)
    assert np.add(first.at, second.at) / 2 == pytest.approx((150, 150), abs=3)
    assert first.down == pytest.approx((np.hypot(*first.down), 0), abs=4)
    assert first.across == pytest.approx((0, -np.hypot(*first.down)), abs=8)
    assert second.down == pytest.approx(np.negative(first.down), abs=4)


def test_a_blurred_index_comes_with_its_alternatives(recognizer, faces):
    photo, _ = scatter(faces, 2, height=110)
    doubtful = [s for s in recognizer.sightings(cv2.GaussianBlur(photo, (0, 0), 2.6)) if s.confidence < 0.9]
    assert doubtful
    for sighting in doubtful:
        assert 0.1 < sum(sighting.odds.values()) <= 1.000001
    assert max(len(sighting.odds) for sighting in doubtful) > 2


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (7, 900), (5000, 2), (33, 31)])
def test_a_sliver_of_a_picture_holds_no_cards(recognizer, shape):
    picture = np.full((*shape, 3), 200, np.uint8)
    assert recognizer.cards(picture) == recognizer.sightings(picture, (8, 60)) == []


@pytest.mark.corpus
def test_reads_real_photographs(recognizer, corpus):
    folder = corpus / "photos" / "edje-webcam"
    for name, cards in list(json.loads((folder / "labels.json").read_text()).items())[:5]:
        assert {str(card) for card in names(recognizer.cards(read_picture(folder / name)))} == set(cards)


def test_a_mirror_is_told_from_the_indices(recognizer, faces):
    photo, _ = scatter(faces, 4, height=120, elevation=45)
    plain, mirrored = (
        recognizer.mirror_odds(p, recognizer.sightings(p)) for p in (photo, cv2.flip(photo, 1))
    )
    assert plain < -5 < 5 < mirrored
    assert recognizer.mirror_odds(photo, []) == 0


def test_a_search_can_be_kept_to_a_part(recognizer, faces):
    photo = shoot(lay(faces, [(JH, 120, 150, 0, 200), (ACE_CLUBS, 320, 150, 0, 200)], (440, 300)), 0)
    seen = recognizer.sightings(photo, within=Region(220, -50, 900, 900))
    assert names(seen) == [ACE_CLUBS] * 2
    assert np.mean([each.at for each in seen], axis=0) == pytest.approx((320, 150), abs=3)


def test_a_doubtful_index_at_a_sure_cards_far_corner_is_not_another_card():
    sure = Sighting({Card.parse("8H"): 0.98}, (0, 0), (0, 20), (20, 0))
    doubtful = Sighting({Card.parse("9H"): 0.75}, (58, 70), (0, -20), (-20, 0))
    assert pool([sure, doubtful]) == [sure]
    assert len(pool([sure, replace(doubtful, at=(200, 70))])) == 2
