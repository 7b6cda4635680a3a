"""A game under every house rule, stopping at each screen that they bring."""

from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

from companion.euchre.cards import BENNY
from companion.euchre.rules import Benny, Rules
from companion.tracking.sight import Sight
from companion.vision.sighting import Advice
from tests.ui.tour import NAMES, NINE_TO_NONE, deal, throw_in, watched

EVERYTHING = Rules(
    lowest=7,
    benny=Benny.JOKER,
    no_trump=True,
    canadian_loner=True,
    go_under=True,
    partners_best=True,
    win_by_two=True,
    loner_needs_all=True,
    lone_march=5,
    lone_euchred=3,
    lone_renege=4,
    renege_deducts=True,
)


def house_evening(tablet, names=NAMES):
    """Gives each screen's name while it shows."""
    tap = tablet.tap
    deal(tablet, EVERYTHING, names)
    tap("Menu", "More", "Names and rules")
    yield "every-rule"
    tap("House rules", "Save as ours", "Done")
    yield "house-rules"
    tap("Saved rules")
    yield "saved-rules"
    tap("Back", "Back", "Back", "Menu", "More", "How to play")
    for leaf in range(10):
        yield f"guide-{leaf}"
        tablet.swipe(-200, 0)
    tap("Back")
    yield "five-keys"
    tap("North calls hearts")
    yield "canadian"
    tap("Yes", "Menu", "More")
    yield "full-menu"
    tap("Partner's best")
    tablet.wait(9)
    yield "partners-best"
    tap("All five", "East calls no trump")
    yield "no-trump"
    tap("Change the call")
    yield "call-no-trump"
    tap("Close")
    throw_in(tablet)
    yield "what-was-taken"
    tap(
        "Made it",
        *NINE_TO_NONE,
    )
    tablet.wait(9)
    watched(tablet, upcard=BENNY)
    yield "benny-up"
    tap("The upcard")
    yield "picker-33"
    tap("Close", "East calls clubs")
    watched(tablet, "W:7C N:8C E:JS S:B", upcard=BENNY)
    yield "benny-played"
    tap("Menu", "Score sheet")
    yield "adjusted"
    tap("Back")
    with seen_as(tablet, untracked=True):
        yield "untracked"
    for advice in Advice:
        with seen_as(tablet, sight=Sight(0.3, advice.message, advice.remedy)):
            yield f"poor-{advice.name.lower()}"
    tap("Menu", "More", "Finish now")
    yield "finish-now"


@contextmanager
def seen_as(tablet, **changes):
    """The table's view, as it would be with such trouble."""
    usual = type(tablet.live).state
    troubled = property(lambda live: replace(state := usual.fget(live), view=replace(state.view, **changes)))
    with mock.patch.object(type(tablet.live), "state", troubled):
        tablet.settle()
        yield
    tablet.settle()
