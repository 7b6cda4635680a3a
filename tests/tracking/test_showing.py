"""Reading the five cards that a player holds up."""

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.seats import Seat
from companion.table.lookout import News
from companion.vision.sighting import Sighting
from tests.tracking.mimed_table import MimedTable


def hold_up(mimed, seat, *readings):
    """Each reading is a card's name, or the odds of each name. A smaller card lies on the table below."""
    odds = [{each: 1.0} if isinstance(each, str) else each for each in readings]
    indices = [
        Sighting({Card.parse(name): p for name, p in each.items()}, (40 * n, 0), (0, size), (size, 0))
        for n, (each, size) in enumerate([*((each, 60) for each in odds), ({"AS": 1.0}, 20)])
    ]
    mimed.table.tap(ev.Show(seat), mimed.time)
    for step in range(1, 4):
        mimed.table.see(mimed.time + 0.3 * step, News(held_up=tuple(indices)))
    shown = (
        each.event for each in mimed.game.entries if isinstance(each.event, ev.Show) and each.event.cards
    )
    return next(shown, None)


def test_a_doubtful_card_is_marked_so():
    shown = hold_up(MimedTable(), Seat.SOUTH, "9S", "9C", "TH", "AD", {"KS": 0.8, "KC": 0.2})
    assert shown == ev.Show(Seat.SOUTH, shown.cards, (Card.parse("KS"),))
    assert sorted(map(str, shown.cards)) == ["9C", "9S", "AD", "KS", "TH"]


def test_a_dealer_may_show_six_cards_before_the_discard():
    mimed = MimedTable()
    mimed.deal("QS")
    shown = hold_up(mimed, mimed.game.hand.dealer, "QS", "TC", "KH", "QD", "AC", "JH")
    assert sorted(map(str, shown.cards)) == ["AC", "JH", "KH", "QD", "TC"]


def test_four_cards_are_no_hand():
    assert hold_up(MimedTable(), Seat.SOUTH, "9S", "9C", "TH", "AD") is None
