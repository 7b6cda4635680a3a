"""A table whose cards are laid by the test, and seen by a perfect eye unless the test says otherwise."""

from companion.euchre import events as ev
from companion.euchre.cards import Card, Suit
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seats import Seat
from companion.table.table import Table
from companion.vision.sighting import Look, Region, Sighting

PICTURE = Region(0, 0, 1280, 720)
SIDES = {"S": (0, 1), "W": (-1, 0), "N": (0, -1), "E": (1, 0)}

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


def reading(card, odds):
    return {Card.parse(name): chance for name, chance in (odds or {card: 0.9999}).items()}


def spelt(hand):
    return tuple(" ".join(f"{seat}:{card or '??'}" for seat, card in trick.plays) for trick in hand.tricks)


def swapped(tricks, one, other):
    """The same hand with two cards played in each other's place."""
    return tuple(trick.replace(one, "@").replace(other, one).replace("@", other) for trick in tricks)


class MimedTable:
    def __init__(self, rules=None, dealer="N", journal=None, turned=1, **options):
        self.table = Table(journal, **options)
        self.time, self.lying, self.turned = 0.0, {}, turned
        self.tap(ev.Start(rules or Rules()))
        self.tap(ev.Deal(Seat(dealer)))
        self.wait(1)

    @property
    def game(self):
        return self.table.game

    def tap(self, event, hand=None):
        self.table.tap(event, self.time, hand)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            self.table.see(self.time)

    def look(self, seat=None, area=PICTURE, unread=()):
        bearing = complex(*SIDES.get(seat, (0, 0))) * 0.95 * self.turned
        look = Look(self.time, tuple(self.lying.values()), area, (bearing.real, bearing.imag), unread=unread)
        self.table.see(self.time, [look], lambda corners: str(corners[0].card).encode())

    def lay(self, seat, card, odds=None, at=None, size=20, wait=1.2, unread=()):
        """`odds` is what the eye makes of it."""
        x, y = SIDES.get(seat, (0.5, 0.5))
        at = at or (600 + 70 * x + 13 * (len(self.lying) % 6), 400 + 70 * y)
        down = complex(-x, -y) / abs(complex(x, y)) * size * (1 + 0.5j) ** len(self.lying)
        down *= size / abs(down)
        self.lying[card] = Sighting(reading(card, odds), at, (down.real, down.imag), (down.imag, -down.real))
        self.look(seat, unread=unread)
        self.wait(wait)

    def take(self, seat, *cards, wait=1.3):
        for card in cards or list(self.lying):
            self.lying.pop(card, None)
        self.look(seat)
        self.wait(wait)

    def lose_camera(self, seconds):
        self.table.lose_sight(self.time)
        self.time += seconds

    def deal(self, upcard="9H"):
        self.wait(9)
        self.lay(None, upcard, wait=3)
        self.take(None, upcard)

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

    def show(self, seat, cards, misread=None):
        self.tap(ev.Show(Seat(seat)))
        fan = tuple(
            Sighting(reading(card, (misread or {}).get(card)), (300 + 60 * n, 200), (0, 60), (60, 0))
            for n, card in enumerate(cards.split())
        )
        for _ in range(4):
            self.wait(0.3)
            self.table.see(self.time, [Look(self.time, fan, held_up=True)])
        self.wait(2)


def called(words="E S", **options):
    table = MimedTable(**options)
    table.deal()
    table.tap(call(words))
    return table


def assert_followed(table, tricks=HAND, number=1):
    table.wait(2)
    hand = table.game.hands[number - 1]
    assert spelt(hand) == tricks
    assert (hand.points, hand.question, hand.reneges) == (Score(ew=1), None, ())
    assert table.game.hand.number == number + 1
