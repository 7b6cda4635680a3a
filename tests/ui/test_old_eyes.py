"""What a player must be able to see, hear and find."""

import json
import re
from pathlib import Path

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import Suit
from companion.euchre.rules import Rules
from companion.records.settings import Settings
from companion.ui.paint import marks
from companion.ui.paint.shapes import Emblem, Icon
from tests.ui.looking import SIZES, laid_out
from tests.ui.tour import NAMES, deal, name_seats, play, untapped

pytestmark = pytest.mark.opengl


def marks_in(tablet, name):
    """Gives what is drawn inside a button."""
    pen = tablet.surface.pen
    box = next(target.box for target in pen.targets if target.name == name)
    return [mark for mark in pen.marks if hasattr(mark, "box") and box.holds(*mark.box.centre)], box


@pytest.mark.parametrize("target", [5, 10, 11])
def test_a_wheel_has_a_dot_for_each_point_of_the_game_and_no_other(switch_on, target):
    deal(tablet := switch_on(port="mock"), Rules(target=target))
    tablet.tap("North calls hearts", "All five")
    dots = [each.shape for each in marks_in(tablet, "Score of NS")[0] if isinstance(each, marks.Sign)]
    assert dots == [Emblem.DOT] * 2 + [Icon.RING] * (target - 2)


def test_six_and_nine_are_underlined_and_each_edge_has_the_score_its_own_way_up(table):
    table.set_score(NS=6, EW=9)
    drawn, _ = marks_in(table, "Score of NS")
    six = next(each.box for each in drawn if isinstance(each, marks.Letters))
    lines = [each.box for each in drawn if isinstance(each, marks.Patch) and each.box.w > 4 * each.box.h]
    assert [line.y > six.centre[1] for line in lines] == [True]
    assert table.words.count("Us 6  Them 9") == table.words.count("Us 9  Them 6") == 2


@pytest.mark.parametrize(("trump", "marked"), [("hearts", True), ("diamonds", False)])
def test_a_court_card_has_a_figure_and_the_left_bower_says_what_it_is(table, trump, marked):
    table.tap(f"North calls {trump}")
    play(table, 1, "W:JD N:QS")
    drawn, _ = marks_in(table, "West's card")
    assert (
        any("Left" in each.lettering.lines[0] for each in drawn if isinstance(each, marks.Letters)) == marked
    )
    x, y, w, h = map(
        round,
        next(each.box for each in marks_in(table, "North's card")[0] if isinstance(each, marks.CardArt)),
    )
    blue, _, red = table.picture()[y : y + h, x : x + w].astype(int).transpose(2, 0, 1)
    assert (red - blue > 100).mean() > 0.02, "a black queen has gold on her, which no pip has"


def test_large_text_and_the_light_screen_reach_the_glass_and_are_remembered(switch_on):
    def height():
        return next(each.box.h for each in tablet.surface.pen.written if each.text == "New game")

    tablet = switch_on()
    usual, dark = height(), tablet.picture().mean()
    tablet.tap("Settings", "Large text", "Light screen")
    tablet = switch_on()
    assert height() > usual * 1.25
    assert dark < 100 < 180 < tablet.picture().mean()


def test_the_score_and_trump_are_said_aloud_only_once_that_is_asked_for(tablet, monkeypatch):
    said = []
    monkeypatch.setattr("companion.ui.voice.say", said.append)
    monkeypatch.setattr("companion.ui.voice.available", lambda: True)
    deal(tablet, Rules(target=4), NAMES)
    tablet.tap("North calls hearts", "Made it")
    assert said == []
    tablet.menu("Settings", "Say the score aloud", "Back")
    said.clear()
    tablet.tap("East calls clubs", "Euchred", "Undo", "All five")
    untapped(tablet, ev.Seat.EAST, ev.Seat.NORTH)
    assert said == [
        "Clubs are trump.",
        "Euchred. Rose and June 3, Walt and Émile 0.",
        "Rose and June 1, Walt and Émile 0. Clubs are trump.",
        "All five. Rose and June 1, Walt and Émile 2.",
        "Probably euchred. Rose and June 3, Walt and Émile 2.",
    ]


def test_a_device_with_no_voice_says_so(tablet, monkeypatch):
    monkeypatch.setattr("companion.ui.voice.available", lambda: False)
    tablet.tap("Settings", "Say the score aloud")
    assert tablet.reads("has no voice")
    assert not tablet.app.shell.settings.speech


def test_the_menu_opens_on_the_few_things_needed_in_mid_hand(table):
    table.tap("North calls hearts", "Menu")
    assert table.buttons == [
        "Close",
        "Score sheet",
        "Fix this hand",
        "Call a renege",
        "Misdeal",
        "Leave the table",
        "More",
    ]
    for name in table.buttons:
        assert any(isinstance(each, marks.Sign) for each in marks_in(table, name)[0]), name


@pytest.mark.parametrize("size", SIZES)
def test_undos_message_hides_neither_trump_nor_a_button(table, size):
    table.tap("North calls hearts", "Made it", "Undo")
    pen = laid_out(table, size, large=True)
    message = pen.targets[-1].box
    assert any(
        each.text == "Undid the result of hand 1" and message.holds(*each.box.centre) for each in pen.written
    )
    die = max(
        (each.box for each in pen.marks if getattr(each, "shape", None) is Suit.HEARTS), key=lambda box: box.w
    )
    assert not any(map(message.overlaps, [die, *(each.box for each in pen.targets if each.name)]))


def test_a_ruling_waits_beside_the_table_while_the_next_hand_begins(table):
    table.tap("South calls hearts")
    tricks = ("S:JH W:9H N:QH E:9C", "S:AS W:TS N:JD E:KS", "N:AH E:KH S:TH W:9D", "N:AC E:TC S:QC W:KC")
    for number, trick in enumerate((*tricks, "N:AD E:QD S:TD W:KD"), 1):
        play(table, number, trick)
    table.tap("West calls clubs")
    assert table.game.hand.trump is Suit.CLUBS
    assert table.reads("Did East renege?")


def test_the_score_sheet_opens_at_the_latest_hand(table):
    table.tap(*["All passed"] * 12, "Menu", "Score sheet")
    assert ("Hand 12" in table.buttons, "Hand 1" in table.buttons) == (True, False)


def test_new_game_says_where_each_chair_is_and_named_players_never_meet_the_compass(tablet):
    tablet.tap("New game")
    assert tablet.words[tablet.words.index("North") + 1] == "Across from you"
    tablet.tap("Name East")
    assert tablet.reads("Who sits on your right?")
    tablet.tap("Close")
    name_seats(tablet, NAMES)
    assert not re.search("North|East|South|West", " ".join(tablet.words))


def test_settings_with_a_cameras_side_still_open(tmp_path):
    old = Path(__file__).parents[1] / "records" / "samples" / "2" / "settings.json"
    assert "camera_side" in json.loads(old.read_text())
    (tmp_path / "settings.json").write_bytes(old.read_bytes())
    assert Settings.load(tmp_path).names == tuple(json.loads(old.read_text())["names"])


def test_the_open_app_keeps_rules_that_a_command_restored(tablet, tmp_path):
    tablet.tap("Settings", "House rules", "Save as ours", "Done")
    restored = Settings.load(tmp_path)
    Settings(presets={**restored.presets, "Cottage": Rules(lowest=7)}).save(tmp_path)
    tablet.tap("Saved rules", "Delete Our rules", "Delete them")
    assert list(Settings.load(tmp_path).presets) == list(tablet.app.shell.settings.presets) == ["Cottage"]
