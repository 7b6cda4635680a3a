import pytest

from companion.euchre.cards import BENNY, Rank, pack
from companion.euchre.rules import Benny, Rules
from companion.records.settings import Settings
from companion.vision.reading.decks import load_deck
from tests.ui.evening import in_rows
from tests.ui.looking import SIZES, faults

pytestmark = pytest.mark.opengl


def teach_a_joker(tablet):
    tablet.tap("Camera", "Teach a deck", "Teach a new deck", "Done")
    yield "pack"
    assert {card.name for card in pack(Rank.SEVEN, benny=True)} <= set(tablet.buttons)
    tablet.turn((720, 360))
    tablet.tap("Choose a card")
    yield "which card"
    tablet.tap(BENNY.name)
    tablet.show(in_rows([BENNY]))
    tablet.tap("Take the picture")
    assert tablet.reads("The joker is learned")
    yield "joker"
    tablet.tap("Save")


def test_the_rules_pack_is_offered_and_its_joker_can_be_taught_alone(switch_on, tmp_path):
    Settings(rules=Rules(lowest=7, benny=Benny.JOKER)).save(tmp_path)
    tablet = switch_on()
    assert faults(tablet, teach_a_joker(tablet), SIZES) == []
    assert list(load_deck(tablet.live.data_dir, "Deck 1").patches) == [BENNY]
