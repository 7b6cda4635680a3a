"""The house rules, chosen and played by touch."""

from dataclasses import fields, replace

import pytest

from companion.euchre import events as ev
from companion.euchre.cards import BENNY, NO_TRUMP, Card
from companion.euchre.rules import PRESETS, Benny, Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.records.settings import Settings
from tests.ui.house_tour import EVERYTHING
from tests.ui.tour import deal, play, watched

pytestmark = pytest.mark.opengl


def test_every_rule_can_be_changed_in_the_settings(tablet):
    def try_each():
        for name in [
            each for each in tablet.buttons if (": " in each or each == "Hands") and "Type" not in each
        ]:
            tablet.tap(name)
            rules = tablet.app.shell.settings.default_rules
            changed.update(name for name, usual in vars(Rules()).items() if getattr(rules, name) != usual)

    changed = set()
    tablet.tap("Settings", "House rules")
    try_each()
    while "Next" in tablet.buttons:
        tablet.tap("Next")
        try_each()
    assert changed == {each.name for each in fields(Rules)} - {"empty", "scorepad"}


def test_a_tables_own_rules_are_saved_by_name_and_become_the_default(switch_on, tmp_path):
    tablet = switch_on()
    tablet.tap("Settings", "House rules", "The deck: 32 cards", "Next", "Calling no trump: Allowed")
    tablet.tap("Previous", "Save as ours", "Done", "The deck: 28 cards", "Save as ours", "Clear")
    tablet.type("club")
    assert tablet.reads("built in")
    tablet.tap("Save as ours", "Clear")
    tablet.type("")
    assert tablet.reads("need a name")
    tablet.tap("Save as ours", "Clear")
    tablet.type("Cottage")
    ours = Rules(lowest=7, no_trump=True)
    assert Settings.load(tmp_path).presets == {"Our rules": ours, "Cottage": replace(ours, lowest=8)}
    tablet = switch_on()
    tablet.tap("Settings", "House rules", "Saved rules", "Delete Cottage", "Delete them", "Use Our rules")
    stored = Settings.load(tmp_path)
    assert (stored.presets, stored.preset, stored.default_rules) == ({"Our rules": ours}, "Our rules", ours)


def test_an_unusual_number_of_points_from_a_file_is_shown_and_kept(tablet):
    deal(tablet, Rules(lone_march=6))
    tablet.tap("Menu", "More", "Names and rules", "House rules")
    tablet.find("A loner takes all five: 6 points")
    tablet.tap("Back", "Done")
    assert tablet.game.rules.lone_march == 6


def test_no_trump_has_a_key_only_where_it_is_allowed_and_a_face_on_the_die(switch_on):
    tablet = switch_on(port="mock")
    deal(tablet, Rules())
    assert "West calls no trump" not in tablet.buttons
    deal(tablet, Rules(no_trump=True))
    tablet.tap("West calls no trump")
    assert tablet.reads("West called no trump")
    assert tablet.live.link.settled(10)
    assert tablet.live.link.mock.lights.trump is NO_TRUMP


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
@pytest.mark.parametrize("rules", [Rules(), Rules(lowest=8), Rules(benny=Benny.TWO_OF_SPADES), EVERYTHING])
def test_the_picker_has_the_pack_of_the_rules(tablet, rules, size):
    deal(tablet, rules)
    tablet.turn(size)
    tablet.tap("Menu", "Fix this hand", "West in trick 1")
    assert set(tablet.buttons) == {"Close", "Not sure", *(card.name for card in rules.pack)}
    tablet.tap(rules.pack[-1].name)
    assert tablet.game.hand.tricks[0].card_of(Seat.WEST) == rules.pack[-1]


def test_a_dealer_who_turns_up_the_benny_is_told_to_name_trump(tablet):
    deal(tablet, Rules(benny=Benny.JOKER))
    watched(tablet, upcard=BENNY)
    assert tablet.reads("South names trump before looking")
    assert "All passed" not in tablet.buttons


@pytest.mark.parametrize(("answer", "points"), [("Yes", 4), ("No", 2)])
def test_the_canadian_loner_is_asked_about_with_no_camera(tablet, answer, points):
    deal(tablet, Rules(canadian_loner=True))
    tablet.tap("North calls hearts")
    assert tablet.reads("Did North order it up?")
    tablet.tap(answer, "All five")
    assert tablet.game.score == Score(points, 0)


@pytest.mark.parametrize(
    ("rules", "taps", "said"),
    [
        (
            Rules(go_under=True),
            ["Menu", "More", "Went under", "East", "East calls hearts"],
            "East went under",
        ),
        (
            EVERYTHING,
            ["East calls hearts", "Go alone", "Menu", "More", "Partner's best"],
            "East took partner's best",
        ),
    ],
)
def test_an_exchange_sets_aside_the_hand_that_was_shown(tablet, rules, taps, said):
    deal(tablet, rules)
    tablet.live.tap(ev.Show(Seat.EAST, tuple(map(Card.parse, ("9S", "TS", "9D", "TD", "9C")))))
    tablet.tap(*taps)
    tablet.wait(10)
    assert tablet.reads(said)
    play(tablet, 1, "N:AS E:AH")
    assert not tablet.game.hand.said.shown
    assert not tablet.reads("must follow")


def test_a_score_set_by_hand_has_a_line_and_a_mark_on_the_chart(table):
    table.tap(
        "North calls hearts",
        "Made it",
        "Menu",
        "More",
        "Set the score",
        "EW: Type",
        "3",
        "Done",
        "Done",
        "Menu",
        "Score sheet",
    )
    assert table.words.count("Score adjusted") == 2
    assert table.reads("+3 for East & West")


def test_a_club_games_screens_agree_on_the_hands_number_after_a_misdeal(tablet):
    deal(tablet, PRESETS["club"])
    tablet.tap("North calls hearts", "Made it", "Menu", "Misdeal", "East calls clubs")
    assert tablet.reads("Hand 2 of 8")
    tablet.tap("Menu")
    for name in ("Fix this hand", "East, clubs"):
        tablet.tap(name)
        assert [text for text in tablet.words if "and 2" in text], name
    tablet.tap("Close", "Back", "Made it", "Menu", "Score sheet")
    assert tablet.words.count("3") == 1, "only the chart's scale of points"


def test_a_past_hand_keeps_the_names_of_those_who_played_it(tablet):
    deal(tablet, Rules(), {"North": "Ann", "East": "", "South": "", "West": ""})
    tablet.tap("North calls hearts", "Made it")
    tablet.live.tap(ev.Substitute(Seat.NORTH, ev.Player("Bea")))
    tablet.settle()
    assert tablet.reads("+1 for Ann & South")
    tablet.tap("Menu", "Score sheet")
    assert tablet.reads("Ann called hearts")
    for name in ("Hand 1", "Ann, hearts"):
        tablet.tap(name)
        assert tablet.reads("Ann")
        assert not tablet.reads("Bea")


@pytest.mark.parametrize("rules", [Rules(), EVERYTHING])
def test_the_guide_covers_the_rules_in_force_and_no_others(tablet, rules):
    deal(tablet, rules)
    tablet.tap("Menu", "More", "How to play")
    read = tablet.words
    while "Next" in tablet.buttons:
        tablet.tap("Next")
        read += tablet.words
    for words in (
        "Benny",
        "no trump",
        "Going under",
        "Partner's best",
        "or 5 alone",
        "7 is low",
        "Win by two",
    ):
        assert (words in " ".join(read)) == (rules is EVERYTHING), words
