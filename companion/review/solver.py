"""Perfect play with all cards face up.

Only the order of the cards that are left matters, so the search knows a suit as the seats that hold it,
highest first: "NNE" is North with the top two and East with the third. Touching cards are then one move,
and different deals come down to the same endings, which are solved once. The search always asks about North
and South, so the seats are renamed to put the side in question there.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from companion.euchre.cards import LARGEST_PACK, Card, Suit, Trump
from companion.euchre.position import TRICKS, Position
from companion.euchre.seats import Seat, Seats

Hands = Mapping[Seat, Collection[Card]]
"""The cards that each seat still holds. Those of a seat that sits out are passed over."""

EVERY_TRICK = (1, 2, 3, 4, 5)

_MOST_ENDINGS = 100_000  # about 12 MB
_MOST_SUITS = 1 << 15

# A card's place is how many of its suit are above it, counted from 0 in trumps and from _PLAIN in the suit
# that was led. The bar is the place of the card that is winning, so a card takes the lead from under it.
_PLAIN = 16
_NO_BAR = 2 * _PLAIN


class Solver:
    """Keeps the endings that it has solved, so use one for related deals, and on one thread."""

    def __init__(self, pause: Callable[[], object] = lambda: None) -> None:
        """`pause` is called before each search, to let other threads run, or to raise and stop the work."""
        self.pause = pause
        self._endings: dict[str, bool] = {}
        self._suits: list[str] = []
        """Trumps first. The search changes it, and puts it back."""
        self._after: Mapping[str, str] = {}

    def tricks(
        self, position: Position, held: Hands, side: Seats, goals: tuple[int, ...] = EVERY_TRICK
    ) -> int:
        """How many tricks a side ends with. Fewer `goals` are quicker: it gives the highest reached, or 0."""
        if position.played_out:
            return max((goal for goal in goals if goal <= position.taken(side)), default=0)
        trick = _trick(position, tuple(seat for seat in Seat if seat in side))
        self.pause()
        if len(self._endings) > _MOST_ENDINGS:
            self._endings.clear()
        holders = {card: letter for seat, letter in trick.playing for card in held[seat]}
        self._suits = ["".join([holders[card] for card in suit if card in holders]) for suit in trick.suits]
        self._after = trick.after
        bar = trick.bar + sum(card in holders for card in trick.above)

        def reaches(goal: int) -> bool:
            need = goal - trick.taken
            if position.laid:
                return self._follow(trick.waiting, trick.led, bar, trick.winning, need, trick.left)
            return self._lead(trick.waiting[0], need, trick.left)

        reached = 0
        while goals:
            middle = (len(goals) - 1) // 2
            if reaches(goals[middle]):
                reached, goals = goals[middle], goals[middle + 1 :]
            else:
                goals = goals[:middle]
        return reached

    def after_each(self, position: Position, held: Hands, side: Seats) -> dict[Card, int]:
        """How many tricks a side ends with, after each card that may be played next."""
        seat = position.turn
        assert seat
        return {
            card: self.tricks(position.play(card), without(held, seat, card), side)
            for card in position.legal(held[seat])
        }

    def _lead(self, seat: str, need: int, left: int) -> bool:
        """Whether North and South take `need` of the tricks that are `left`, with this seat on lead."""
        suits = self._suits
        ns_sure, ew_sure = _sure_tricks(suits[0])
        if need <= ns_sure:
            return True
        if need > left - ew_sure:
            return False
        ending = f"{need}{seat}{suits[0]} {' '.join(sorted(suits[1:]))}"
        known = self._endings.get(ending)
        if known is not None:
            return known
        wish, waiting = seat in "NS", self._after[seat]
        leads = [
            (promise, led, place, rest)
            for led, suit in enumerate(suits)
            if seat in suit
            for promise, place, rest in _leads(suit, seat, not led)
        ]
        leads.sort()
        result = not wish
        for _, led, place, rest in leads:
            suit, suits[led] = suits[led], rest
            result = self._follow(waiting, led, place, seat, need, left)
            suits[led] = suit
            if result is wish:
                break
        self._endings[ending] = result
        return result

    def _follow(self, waiting: str, led: int, bar: int, winning: str, need: int, left: int) -> bool:
        """Does as `_lead` does within a trick, which the `waiting` seats have yet to play to."""
        suits, seat, later = self._suits, waiting[0], waiting[1:]
        wish = seat in "NS"
        ours = (winning in "NS") is wish
        if seat in suits[led]:
            options: tuple[int, ...] = (led,)
        else:
            options = (1, 2, 3, 4, 0) if ours else (0, 1, 2, 3, 4)
        for index in options:
            suit = suits[index]
            if seat not in suit:
                continue
            top = 0 if not index else _PLAIN if index == led else _NO_BAR
            for place, rest in _plays(suit, waiting, bar - top if bar > top else 0, ours):
                suits[index] = rest
                winner = winning if place < 0 else seat
                if later:
                    result = self._follow(later, led, bar if place < 0 else top + place, winner, need, left)
                else:
                    result = self._lead(winner, need - (winner in "NS"), left - 1)
                if result is wish:
                    suits[index] = suit
                    return wish
            suits[index] = suit
        return not wish


def without(held: Hands, seat: Seat, card: Card) -> Hands:
    return {**held, seat: [each for each in held[seat] if each != card]}


@cache
def ranked(trump: Trump) -> tuple[tuple[Card, ...], ...]:
    """Trumps and then the four plain suits, each highest first. One of the five may be empty."""
    downwards = sorted(LARGEST_PACK, key=lambda card: -card.power(trump, card.suit))
    plain = [card for card in downwards if card.suit_under(trump) is not trump]
    trumps = tuple(card for card in downwards if card not in plain)
    return trumps, *(tuple(card for card in plain if card.suit is suit) for suit in Suit)


class _Trick(NamedTuple):
    """What the search needs of a position, whatever the deal."""

    suits: tuple[tuple[Card, ...], ...]
    playing: tuple[tuple[Seat, str], ...]
    after: Mapping[str, str]
    """Who follows each leader."""
    waiting: str
    taken: int
    left: int
    led: int = 0
    winning: str = ""
    bar: int = 0
    """With none of the cards `above` the winning one still held."""
    above: tuple[Card, ...] = ()


@lru_cache(256)
def _trick(position: Position, side: tuple[Seat, ...]) -> _Trick:
    assert position.trump
    suits, seats = ranked(position.trump), position.seats
    letters = _renamed(position.led_by(Seat.NORTH).seats, side)
    trick = _Trick(
        suits,
        tuple(letters.items()),
        {
            letters[seat]: "".join([letters[each] for each in position.led_by(seat).seats[1:]])
            for seat in seats
        },
        "".join([letters[seat] for seat in position.waiting]),
        position.taken(side),
        TRICKS - len(position.tricks),
    )
    if not (winning := position.winning):
        return trick
    where = {
        card: (index, suit[:place]) for index, suit in enumerate(suits) for place, card in enumerate(suit)
    }
    cards = {seat: card for seat, card in position.laid if card}
    (led, _), (index, above) = where[cards[seats[0]]], where[cards[winning]]
    return trick._replace(led=led, winning=letters[winning], bar=_PLAIN if index else 0, above=above)


@cache
def _renamed(seats: tuple[Seat, ...], side: tuple[Seat, ...]) -> Mapping[Seat, str]:
    """A letter for each seat that plays, in the same clockwise order, with N and S for those of the side."""
    namings = (
        dict(zip(seats, letters[turn:] + letters[:turn], strict=True))
        for letters in combinations("NESW", len(seats))
        for turn in range(len(seats))
    )
    return next(each for each in namings if all((each[seat] in "NS") == (seat in side) for seat in seats))


@lru_cache(_MOST_SUITS)
def _plays(suit: str, waiting: str, bar: int, ours: bool) -> tuple[tuple[int, str], ...]:
    """The next seat's different cards, the likeliest best first: each one's place (-1 if it loses), and the
    suit without it. The trick is `ours` if the partner is winning it.
    """
    seat = waiting[0]
    rivals = [later for later in waiting if (later in "NS") != (seat in "NS")]
    threat = next((place for place, holder in enumerate(suit) if holder in rivals), _NO_BAR)
    plays = {}
    for place in reversed(range(len(suit))):
        if suit[place] == seat:
            rest = suit[:place] + suit[place + 1 :]
            if place >= bar:
                plays[1, rest] = -1
            elif place > threat or (ours and bar <= threat):
                plays[2, rest] = place
            else:
                plays[0, rest] = place
    return tuple((plays[key], key[1]) for key in sorted(plays, key=lambda key: key[0]))


@lru_cache(_MOST_SUITS)
def _leads(suit: str, seat: str, trumps: bool) -> tuple[tuple[int, int, str], ...]:
    """Ranks a suit's leads for trying: winners first, then leads to a partner's winner."""
    team = "NS" if seat in "NS" else "EW"
    leads = []
    for place, rest in _plays(suit, seat, _NO_BAR, False):
        rank = 0 if not place else 1 if suit[0] in team and suit[0] != seat else 2
        leads.append((2 * rank + trumps, place + _PLAIN * (not trumps), rest))
    return tuple(leads)


@lru_cache(_MOST_SUITS)
def _sure_tricks(trumps: str) -> tuple[int, int]:
    """Counts each side's sure trump tricks. A seat plays one a trick, and each higher one beats only one."""
    sure = {}
    for seat, others in zip("NESW", ("EW", "NS") * 2, strict=True):
        sure[seat] = higher = 0
        for holder in trumps:
            if holder in others:
                higher += 1
            elif holder == seat:
                sure[seat] += not higher
                higher = max(0, higher - 1)
    return max(sure["N"], sure["S"]), max(sure["E"], sure["W"])
