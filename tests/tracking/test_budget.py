"""The search works in bounded steps, and never stands between a tap and the screen."""

import random

from companion.euchre import events as ev
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.records.journal import Journal
from tests.tracking.mimed_table import HAND, WINNERS, MimedTable, call, spelt, turned


def think(table):
    steps = 0
    while table.table.behind:
        table.table.think()
        steps += 1
    return steps


def test_a_tap_is_stored_and_shown_before_the_search_has_caught_up():
    table = MimedTable(journal=(journal := Journal()), stepwise=True)
    table.deal()
    table.play()
    table.table.think()
    table.tap(call("E S"), 1)
    assert (journal.entries[-1].event, table.table.view.game.hand.call) == (call("E S"), call("E S"))
    assert think(table) > 1
    assert (spelt(table.game.hands[0]), table.game.score) == (HAND, Score(ew=1))


def test_a_hand_that_cannot_be_told_is_asked_about_and_does_not_spoil_the_next():
    rng, table = random.Random(0), MimedTable(stepwise=True)
    table.deal(by="N")
    table.tap(call("E S"), 1)
    for _ in range(15):
        for card in map(str, rng.sample(table.game.rules.pack, 4)):
            table.lay(
                rng.choice("NESW"), card, {card: 0.5, str(rng.choice(table.game.rules.pack)): 0.4}, wait=0.6
            )
        table.take(None)
    think(table)
    table.deal(by="E")
    think(table)
    table.tap(call("S S"), 2)
    table.play(turned(HAND), ["ESWN"["NESW".index(each)] for each in WINNERS])
    think(table)
    first, second, _ = table.game.hands
    assert (bool(first.question), first.accusation) == (True, None)
    assert (spelt(second), second.points, second.question) == (turned(HAND), Score(ns=1), None)
    table.tap(ev.Result(Outcome.MADE), 1)
    think(table)
    assert (table.game.score, table.game.undecided) == (Score(1, 1), ())


def test_a_correction_is_not_forgotten_when_the_next_call_comes_before_the_search_is_done():
    table = MimedTable(stepwise=True)
    table.deal(by="N")
    table.tap(call("E H"), 1)
    table.play()
    think(table)
    assert table.game.hands[0].question
    table.tap(call("E S"), 1)
    table.table.think()
    assert table.table.behind
    table.tap(call("S C"), 2)
    think(table)
    assert (table.game.undecided, table.game.score) == ((), Score(ew=1))
