"""A person's tap is never lost to a fault of the tracker's."""

import pytest

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.score import Score
from companion.records.journal import Journal
from companion.table import table as table_module
from companion.table.proof import Album
from companion.tracking.follower import Follower
from companion.tracking.search import Search
from companion.tracking.showing import Showings
from tests.tracking.mimed_table import HAND, MimedTable, assert_followed, call, called, spelt, turned

STAGES = [
    (table_module, "hand_meant"),
    (Showings, "hear"),
    (Follower, "note"),
    (Follower, "horizon"),
    (Follower, "follow"),
    (Search, "tell"),
    (Album, "proofs"),
]


def fail(*_, **__):
    raise ZeroDivisionError


@pytest.mark.parametrize(("owner", "stage"), STAGES, ids=lambda each: getattr(each, "__name__", each))
def test_the_game_goes_on_by_taps_and_the_next_hand_is_followed(monkeypatch, owner, stage):
    faults, journal = [], Journal()
    table = MimedTable(dealer="W", journal=journal, report=faults.append)
    table.deal("KD")
    with monkeypatch.context() as broken:
        broken.setattr(owner, stage, fail)
        table.tap(call("N S"))
        table.play(turned(HAND[:2], 3), "NN")
        table.tap(ev.Result(Outcome.MARCH))
    assert {type(fault) for fault in faults} == {ZeroDivisionError}
    assert Game.of(journal.entries).score == Score(ns=2)
    table.hand()
    assert_followed(table, number=2)


def test_a_tracker_that_keeps_failing_is_given_up_and_says_so(monkeypatch):
    faults = []
    table = called(report=faults.append)
    table.play(HAND[:1])
    monkeypatch.setattr(Search, "tell", fail)
    table.play(HAND[1:])
    assert (len(faults), table.table.view.untracked, spelt(table.game.hand)) == (3, True, ())


def test_with_nobody_to_tell_the_fault_is_raised_once_the_tap_is_written(monkeypatch):
    table = called(journal=(journal := Journal()))
    monkeypatch.setattr(Follower, "follow", fail)
    with pytest.raises(ZeroDivisionError):
        table.tap(ev.Result(Outcome.MADE))
    assert Game.of(journal.entries).score == Score(ew=1)
