"""A table whose cards are laid by the test, and seen by a perfect eye unless the test says otherwise."""

import math
from dataclasses import replace

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.table.table import Table
from companion.tracking.landing import Landing
from companion.tracking.sight import Sight

SIDES = {"S": 1j, "W": -1, "N": -1j, "E": 1}

# North deals and turns the 9 of hearts down, and East makes spades. East-West take four tricks, for 1 point.
HAND = (
    "E:JS S:9S W:TS N:QS",
    "E:JC S:9C W:KS N:TC",
    "E:AH S:TH W:QH N:KH",
    "E:9D S:AD W:TD N:QD",
    "S:KC W:QC N:AC E:AS",
)
WINNERS = "EEESE"
LONE = ("E:JS S:9S N:QS", "E:JC S:9C N:TC", "E:AH S:TH N:KH", "E:AS S:KC N:AC", "E:AD S:9D N:QD")


def call(words):
    maker, trump, *alone = words.split()
    return ev.Call(Seat(maker), Suit(trump), bool(alone))


def spelt(hand):
    return tuple(" ".join(f"{seat}:{card or '??'}" for seat, card in trick.plays) for trick in hand.tricks)


def turned(tricks, places=1):
    """The same tricks with every player moved so many seats to the left."""
    seats = dict(zip("NESW", ("NESW" * 2)[places:], strict=False))
    return tuple(" ".join(seats[play[0]] + play[1:] for play in trick.split()) for trick in tricks)


def swapped(tricks, one, other):
    """The same hand with two cards played in each other's place."""
    return tuple(trick.replace(one, "@").replace(other, one).replace("@", other) for trick in tricks)


class MimedTable:
    """`turned` is a complex number that turns every bearing, as a camera on another side would."""

    def __init__(self, rules=None, dealer="N", journal=None, turned=1, **options):
        self.table = Table(journal, **options)
        self.time, self.turned, self.sight = 0.0, turned, Sight()
        self.lying, self._count, self._after_gap = {}, 0, True
        self.tap(ev.Start(rules or Rules()))
        self.tap(ev.Deal(Seat(dealer)))
        self.wait(1)

    @property
    def game(self):
        return self.table.game

    def tap(self, event, hand=None):
        self.table.tap(event, self.time, hand)

    def wait(self, seconds):
        for _ in range(steps := math.ceil(seconds / 0.3)):
            self.time += seconds / steps
            self.table.note(self.time)

    def lay(self, seat, card, odds=None, wait=1.2, **how):
        """`odds` is what the eye makes of it. They are empty for a card that cannot be read."""
        reads = self.game.rules.reads
        read = sorted(({card: 0.9999} if odds is None else odds).items(), key=lambda each: -each[1])
        self._count += 1
        self.lying[card] = landing = Landing(
            self._count,
            tuple((reads[Card.parse(face)], chance) for face, chance in read if Card.parse(face) in reads),
            self.time,
            came=self._bearing(seat),
            after_gap=self._after_gap,
            unread=not read,
            sight=self.sight.quality,
            **how,
        )
        self._after_gap = False
        self.table._album.keep([(landing.id, card.encode())])
        self.table.note(self.time, [landing], self.sight)
        self.wait(wait)

    def take(self, seat, *cards, wait=1.3, picked_up=None):
        taken = [self.lying.pop(card) for card in cards or list(self.lying) if card in self.lying]
        gone = {"left": self.time, "went": self._bearing(seat), "picked_up": picked_up}
        self.table.note(self.time, [replace(each, **gone) for each in taken])
        self.wait(wait)

    def throw_in(self):
        self._count += 1
        self.table.note(self.time, [Landing(self._count, (), self.time, self.time, face_down=True)])

    def _bearing(self, seat):
        bearing = complex(SIDES.get(seat, 0)) * 0.95 * self.turned
        return bearing.real, bearing.imag

    def lose_camera(self, seconds):
        """Gives the cards that lay there, which the eye forgets."""
        self.table.lose_sight(self.time)
        lay, self.lying, self._after_gap = list(self.lying), {}, True
        self.time += seconds
        return lay

    def deal(self, upcard="9H", by=None, picked_up=None):
        """Unless `by` is the dealer's seat, the eye does not see where the upcard came from."""
        self.wait(9)
        self.lay(by, upcard, wait=3)
        self.take(by, upcard, picked_up=picked_up)

    def trick(self, plays, winner=None, unseen=(), misread=None):
        cards = [play.split(":") for play in plays.split()]
        for seat, card in cards:
            if card in unseen:
                self.wait(1.2)
            else:
                self.lay(seat, card, (misread or {}).get(card))
        self.take(winner, *(card for _, card in cards))

    def play(self, tricks=HAND, winners=WINNERS, **mishaps):
        for plays, winner in zip(tricks, winners, strict=False):
            self.trick(plays, winner, **mishaps)

    def hand(self, words="E S", tricks=HAND, winners=WINNERS, **mishaps):
        self.deal()
        self.tap(call(words))
        self.play(tricks, winners, **mishaps)
        self.wait(2)
        return self.game.hands[-2]

    def show(self, seat, cards, doubtful=""):
        self.tap(ev.Show(Seat(seat), *(tuple(map(Card.parse, each.split())) for each in (cards, doubtful))))
        self.wait(2)


def called(words="E S", **options):
    table = MimedTable(**options)
    table.deal(by=table.game.hand.dealer)
    table.tap(call(words))
    return table


def assert_followed(table, tricks=HAND, number=1):
    table.wait(2)
    hand = table.game.hands[number - 1]
    assert spelt(hand) == tricks, spelt(hand)
    assert (hand.points, hand.question, hand.reneges) == (Score(ew=1), None, ()), hand.question
    assert table.game.hand.number == number + 1
