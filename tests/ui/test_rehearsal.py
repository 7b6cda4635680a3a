"""The rehearsal, on the screen and through rendered pixels."""

from random import Random

import pytest

from companion.euchre.cards import Card
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.simulation.gestures import Gestures
from companion.simulation.render import Renderer
from companion.simulation.script import Scene, Script, Setting
from companion.ui.pages.rehearsal import RehearsalPage
from tests.ui.looking import faults
from tests.vision.trick import VIEW

pytestmark = pytest.mark.opengl

CARDS = dict(zip(Seat, ("KH", "9S", "TD", "AC"), strict=True))


def lay_cards(tablet, view=VIEW, cards=CARDS):
    script = Script(Setting(viewpoint=view), Game(), scenes=[Scene(0, view, 0.9)])
    stage, now = Gestures(script, Random(1)), 0.0
    for seat, card in cards.items():
        now += 1.5 if card else 7.5
        if card:
            piece = stage.lay(Card.parse(card), seat, stage.near(seat, 0.95), now)
            piece.keys.append((60, piece.keys[-1][1]))
    renderer = Renderer(script)
    for number in range(int(10 * now) + 25):
        tablet.now += 0.1
        tablet.live.picture  # noqa: B018 - previews are made only while they are asked for
        tablet.live.step(renderer.frame(number / 10))
    tablet.settle()


def visit(tablet, page):
    tablet.surface.shell.open(page(tablet.surface.shell))
    tablet.settle()


def test_four_cards_from_the_right_seats_are_ready_and_the_game_is_untouched(table):
    entries = table.game.entries
    visit(table, RehearsalPage)
    lay_cards(table)
    assert table.reads("Ready")
    assert faults(table, iter(["rehearsal"])) == []
    table.tap("Done")
    assert table.game.entries == entries


def test_a_card_that_is_not_seen_is_named_with_what_to_move(tablet):
    visit(tablet, RehearsalPage)
    lay_cards(tablet, cards=CARDS | {Seat.SOUTH: None})
    assert tablet.reads("South's card was not seen")
    assert tablet.reads("Turn the camera toward South")
