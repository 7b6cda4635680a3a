import numpy as np

from companion.euchre.cards import BENNY, CARDS
from companion.simulation.faces import draw_back, draw_deck


def test_a_deck_is_52_different_cards_and_a_joker_with_round_corners_and_a_back_to_match():
    deck, back = draw_deck(1, 120), draw_back(1, 120)
    assert list(deck) == [*CARDS, BENNY]
    assert len({face.tobytes() for face in deck.values()}) == 53
    for face in (*deck.values(), back):
        assert face.shape == (120, back.shape[1], 4)
        assert (face[0, 0, 3], face[60, 0, 3]) == (0, 255)


def test_the_seed_decides_the_deck():
    first, same, other = (draw_deck(seed, 80)[CARDS[10]] for seed in (1, 1, 2))
    assert np.array_equal(first, same)
    assert not np.array_equal(first, other)
