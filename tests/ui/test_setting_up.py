import sys
from dataclasses import replace
from unittest import mock

import pytest

from companion.device.lights import Pattern
from companion.euchre.cards import pack
from companion.euchre.rules import PRESETS, Rules
from companion.records.settings import Settings
from companion.vision.reading.decks import deck_names, load_deck
from companion.vision.sources.source import CameraState, Status
from tests.ui.evening import in_rows
from tests.ui.looking import PHONE, SIZES, TABLETS, faults, laid_out
from tests.ui.tour import NAMES, deal, name_seats

pytestmark = pytest.mark.opengl


def test_names_and_rules_are_remembered(switch_on):
    tablet = switch_on()
    tablet.tap("New game", "Name East", "Z", "o", "123", "àé", "ë", "Done", "House rules", "Club")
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


def test_two_mikes_are_two_people_and_a_substitute_is_not_a_correction(tablet):
    deal(tablet, Rules(), {"North": "Mike", "East": "Ann", "South": "", "West": ""})
    tablet.tap("All passed", "Menu", "Leave the table", "New game", "Name North", "Mike")
    tablet.tap("Name South", "Someone new")
    tablet.type("Mike")
    tablet.tap("Another Mike", "Deal", "North calls hearts", "Made it")
    tablet.menu("Substitute", "East", "Ann")
    tablet.menu("Names and rules", "Name West")
    tablet.type("Bo")
    tablet.tap("Done")
    first, second = ([hand.name(seat) for seat in hand.players] for hand in tablet.game.hands)
    assert first == ["Mike (North)", "East", "Mike (South)", "Bo"]
    assert second == ["Mike (North)", "Ann", "Mike (South)", "Bo"]
    assert sorted(each.player.name for each in tablet.live.store.people()) == ["Ann", "Bo", "Mike", "Mike"]


def test_the_tables_own_preset_is_the_default(switch_on, tmp_path):
    Settings(presets={"Ours": (ours := Rules(target=11, win_by_two=True))}, preset="Ours").save(tmp_path)
    tablet = switch_on()
    tablet.tap("New game", "House rules", "Club", "Done", "Deal")
    assert tablet.game.rules.hands == 8
    tablet.tap("Menu", "Leave the table", "New game", "Deal")
    assert tablet.game.rules == ours


def test_the_first_run_leads_to_the_camera_once(tablet, switch_on):
    tablet.tap("Place the camera", "Next", "Next", "See what it sees")
    assert "Choose a camera" in tablet.buttons
    assert "Place the camera" not in switch_on().buttons


def test_escape_goes_back_and_never_quits(table):
    table.tap("Menu")
    table.key(27)
    table.key(27)
    assert "North calls hearts" in table.buttons


def test_a_camera_that_fails_is_a_quiet_status_with_a_remedy(table, tmp_path):
    table.tap("North calls hearts", "Camera", "Choose a camera", "A network camera", "Clear")
    table.type(str(tmp_path / "no-such-film.mp4"))
    table.soon(lambda: table.reads("Choose another camera"))
    table.tap("Back")
    assert table.reads("The camera has no picture")
    assert "Made it" in table.buttons


def test_a_camera_whose_certificate_has_changed_is_trusted_only_when_the_table_says_so(tablet):
    denied = Status(
        CameraState.DENIED, "The camera has changed", "Trust it if it is new", trust := mock.Mock()
    )
    state = replace(tablet.live.state, camera=denied)
    with mock.patch.object(type(tablet.live), "state", state):
        tablet.tap("Camera", "Trust this camera", "Cancel")
        trust.assert_not_called()
        tablet.tap("Trust this camera")
        assert faults(tablet, ["trust"], SIZES) == []
        tablet.tap("Trust it")
    trust.assert_called_once()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folders private by itself")
def test_the_settings_lie_in_a_folder_that_other_users_cannot_read(tmp_path):
    Settings(camera="http://me:secret@127.0.0.1/video").save(folder := tmp_path / "new")
    assert folder.stat().st_mode & 0o077 == 0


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
    table.tap("Menu", "More", "Settings", "Chimes", "Back", "East calls clubs", "Euchred")
    assert [0.5 < length < 2 for length in lengths] == [True]


def test_a_cameras_password_is_never_on_the_screen(switch_on, tmp_path):
    Settings(camera="http://me:hun/ter2@127.0.0.1/video?pwd=hunter2").save(tmp_path)
    tablet = switch_on()
    tablet.tap("Camera", "Choose a camera", "A network camera")
    assert tablet.reads("127.0.0.1/video?pwd=•••••••")
    assert not any(map(tablet.reads, ("hun", "ter2")))


@pytest.mark.parametrize(("typed", "name"), [(" 李明 ", "李明"), (None, "")])
def test_the_systems_own_text_box_is_used_where_there_is_one(tablet, monkeypatch, typed, name):
    monkeypatch.setattr("companion.ui.system_keyboard.ask", ask := mock.Mock())
    tablet.tap("New game", "Name North")
    assert "Space" not in tablet.buttons
    (title, *_, answer) = ask.call_args.args
    assert title == "Who sits across from you?"
    answer(typed)
    tablet.settle()
    tablet.tap("Deal")
    assert tablet.game.start.names[0] == name


def test_the_keys_keep_their_order_and_nothing_that_erases_lies_beside_the_way_out(tablet):
    tablet.tap("New game", "Name North")
    for size in TABLETS + PHONE[:1]:
        boxes = {name: box for name, box, _ in laid_out(tablet, size).targets}
        assert "".join(sorted("PYOQIWUETR", key=lambda key: boxes[key][:2])) == "QWERTYUIOP"
        assert "Cancel" not in boxes
        assert not boxes["Erase"].inset(-48).overlaps(boxes["Close"])


def test_a_tap_on_the_text_or_an_arrow_key_moves_the_cursor(tablet):
    tablet.tap("New game", "Name North", "W", "l", "t", "x", "Erase")
    text = next(each.box for each in tablet.surface.pen.written if each.text == "Wlt")
    tablet.swipe(0, 0, (text.x + tablet.surface.pen.width("W", 26), text.centre[1]))
    tablet.tap("a")
    tablet.key(275)
    tablet.key(275)
    tablet.type("er")
    assert "Walter" in tablet.words
