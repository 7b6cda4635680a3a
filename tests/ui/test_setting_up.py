from unittest import mock

import pytest

from companion.device.lights import Pattern
from companion.euchre.cards import pack
from companion.euchre.rules import PRESETS
from companion.euchre.seats import Seat
from companion.records.settings import Settings
from companion.vision.reading.decks import deck_names, load_deck
from tests.ui.evening import in_rows
from tests.ui.tour import NAMES, name_seats

pytestmark = pytest.mark.opengl


def test_names_and_rules_are_remembered(switch_on):
    tablet = switch_on()
    tablet.tap("New game", "Name East", "Z", "o", "123", "àé", "ë", "Done", "Club")
    tablet = switch_on()
    tablet.tap("New game", "Deal")
    assert tablet.game.start.names == ("", "Zoë", "", "")
    assert tablet.game.rules == PRESETS["club"]
    assert tablet.reads("Hand 1 of 8")
    assert "All passed" not in tablet.buttons


def test_partners_are_changed_without_typing(tablet):
    tablet.tap("New game")
    name_seats(tablet, NAMES)
    tablet.tap("Name North", "Walt", "Deal")
    assert tablet.game.start.names == ("Walt", "Rose", "June", "Émile")


def test_escape_goes_back_and_never_quits(table):
    table.tap("Menu")
    table.key(27)
    table.key(27)
    assert "North calls hearts" in table.buttons


def test_the_seats_are_turned_to_match_the_camera(table):
    table.tap("Camera", "Camera at West")
    assert table.game.camera_side is Seat.WEST
    assert Settings.load(table.live.data_dir).camera_side is Seat.WEST


def test_a_camera_that_fails_is_a_quiet_status_with_a_remedy(table, tmp_path):
    table.tap("North calls hearts", "Camera", "Choose a camera", "A network camera", "Clear")
    table.type(str(tmp_path / "no-such-film.mp4"))
    table.soon(lambda: table.reads("Choose another camera"))
    table.tap("Back")
    assert table.reads("The camera has no picture")
    assert "Made it" in table.buttons


def test_the_light_test_walks_on_and_gives_the_game_its_lights_back(switch_on):
    tablet = switch_on(port="mock")
    link = tablet.live.link
    tablet.tap("New game", "Deal", "North calls hearts", "All five", "Lights")
    tablet.soon(lambda: "Test every light" in tablet.buttons)
    tablet.tap("Test every light")
    tablet.wait(3)
    assert tablet.reads("Every light is green")
    tablet.soon(lambda: link.mock.lights.pattern is Pattern.GREEN)
    tablet.tap("Back")
    tablet.soon(lambda: (link.mock.lights.ns, link.mock.lights.pattern) == (2, None))


def test_a_deck_is_taught_in_mid_game_and_none_of_it_is_taken_for_play(table):
    table.tap("North calls hearts", "Camera", "Teach a deck", "Teach a new deck", "Done")
    table.show(in_rows([]))
    table.tap("Take the picture")
    assert table.reads("That did not work")
    table.show(in_rows(pack()))
    table.tap("Take the picture")
    assert table.reads("All 24 are learned")
    table.tap(pack()[7].name)
    assert table.reads(f"Show the {pack()[7].name} alone")
    table.show(in_rows([pack()[7]]))
    table.tap("Take the picture")
    assert table.reads("All 24 are learned")
    table.show(in_rows([]))
    table.tap("Save")
    folder = table.live.data_dir
    assert set(load_deck(folder, "Deck 1").patches) == set(pack())
    assert Settings.load(folder).decks == ("Deck 1",)

    table.tap("Forget", "Forget it", "Back", "Back")
    assert (deck_names(folder), Settings.load(folder).decks) == ([], ())
    assert table.reads("North called hearts")
    assert table.game.hand.tricks == ()


def test_each_chime_is_a_sound_that_kivy_can_play(table, monkeypatch):
    from kivy.core.audio import Sound

    lengths = []
    monkeypatch.setattr(Sound, "on_play", lambda sound: lengths.append(sound.length))
    table.tap("North calls hearts", "Made it")
    assert not lengths
    table.tap("Menu", "Settings", "Sounds", "Back", "East calls clubs", "Euchred")
    assert [0.5 < length < 2 for length in lengths] == [True]


def test_a_cameras_password_is_never_on_the_screen(switch_on, tmp_path):
    Settings(camera="http://me:hun/ter2@127.0.0.1/video?pwd=hunter2").save(tmp_path)
    tablet = switch_on()
    tablet.tap("Camera", "Choose a camera", "A network camera")
    assert tablet.reads("127.0.0.1/video?pwd=•••••••")
    assert not any(map(tablet.reads, ("hun", "ter2")))


@pytest.mark.parametrize(("system", "asked"), [("linux", [1, 1]), ("android", [0, 1])])
def test_androids_keyboard_rises_only_at_a_tap_on_the_text(tablet, monkeypatch, system, asked):
    from companion.ui import window

    monkeypatch.setattr(window, "platform", system)
    monkeypatch.setattr(window.Window, "request_keyboard", request := mock.Mock())
    tablet.tap("Camera", "Choose a camera", "A network camera")
    assert request.call_count == asked[0]
    tablet.tap("")
    assert request.call_count == asked[1]
    tablet.tap("Cancel")
    request.return_value.release.assert_called_once()
