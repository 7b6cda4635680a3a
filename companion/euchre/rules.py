"""House rules, and what a hand is worth under them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property

from companion.errors import InputError
from companion.euchre.cards import BENNY, NO_TRUMP, Card, Rank, Suit, Trump, pack
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Seat

MOST_POINTS = 999
MOST_HANDS = 999


class Defence(StrEnum):
    """What challenging a loner means."""

    OFF = "off"
    ALONE = "alone"
    WITH_PARTNER = "with-partner"


class Accuse(StrEnum):
    """When a renege is put to the table."""

    AT_END = "at-end"
    AT_ONCE = "at-once"
    NEVER = "never"


class Benny(StrEnum):
    """Which card is added to the pack as the highest trump."""

    OFF = "off"
    JOKER = "joker"
    TWO_OF_SPADES = "two-of-spades"


class GameKind(StrEnum):
    """The games whose records are kept apart."""

    FOUR = "four-handed"
    THREE = "three-handed"
    TWO = "two-handed"
    SCOREPAD = "scorepad"


class Outcome(StrEnum):
    """How the makers did."""

    MADE = "made"
    MARCH = "march"
    EUCHRED = "euchred"

    @property
    def tricks(self) -> int:
        """Gives a number of tricks with which the makers have this outcome."""
        return {Outcome.MADE: 3, Outcome.MARCH: 5, Outcome.EUCHRED: 2}[self]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the boxed rules. With both a target and a number of hands, either ends the game.

    Stored games leave out a rule that is at its default, so no name or default may ever change.
    """

    target: int | None = 10
    hands: int | None = None
    stick_the_dealer: bool = False
    challenge: Defence = Defence.ALONE
    lead_left_of_loner: bool = False
    canadian_loner: bool = False
    lone_renege: int = 2
    renege_deducts: bool = False
    redeal_moves_on: bool = False
    referee: Accuse = Accuse.AT_END
    lowest: int = 9
    benny: Benny = Benny.OFF
    no_trump: bool = False
    lone_march: int = 4
    lone_euchred: int = 2
    loner_needs_all: bool = False
    win_by_two: bool = False
    partners_best: bool = False
    go_under: bool = False
    empty: tuple[Seat, ...] = ()
    cutthroat_march: int = 3
    scorepad: bool = False
    """Two teams play a game that we do not referee, and only their points are kept."""
    stops_at_zero: bool = False
    """Points that a hand takes away leave a score at zero, and never below."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "empty", tuple(seat for seat in Seat if seat in self.empty))
        if not self.seating.partnered and self.scorepad:
            raise InputError("a scorepad is for two teams, so no seat can be empty")
        if self.target is None and self.hands is None:
            raise InputError("a game needs a target score or a number of hands")
        if self.target is not None and not 1 <= self.target <= MOST_POINTS:
            raise InputError(f"the target must be from 1 to {MOST_POINTS}, not {self.target}")
        if self.hands is not None and not 1 <= self.hands <= MOST_HANDS:
            raise InputError(f"the number of hands must be from 1 to {MOST_HANDS}, not {self.hands}")
        if self.lone_renege not in (2, 4):
            raise InputError(f"a renege in a lone hand costs 2 or 4, not {self.lone_renege}")
        if self.lowest not in (7, 8, 9):
            raise InputError(f"the lowest card is a 7, 8 or 9, not {self.lowest}")
        for hand, points in (
            ("a lone march", self.lone_march),
            ("a euchred loner", self.lone_euchred),
            ("a three-handed march", self.cutthroat_march),
        ):
            if not 1 <= points <= MOST_POINTS:
                raise InputError(f"{hand} is worth from 1 to {MOST_POINTS} points, not {points}")

    @cached_property
    def seating(self) -> Seating:
        return Seating(self.empty)

    @property
    def kind(self) -> GameKind:
        return (
            GameKind.SCOREPAD
            if self.scorepad
            else (GameKind.FOUR, GameKind.THREE, GameKind.TWO)[len(self.empty)]
        )

    @property
    def pack(self) -> tuple[Card, ...]:
        return pack(Rank(str(self.lowest)), benny=self.benny is not Benny.OFF)

    @property
    def trumps(self) -> tuple[Trump, ...]:
        """What may be called."""
        return (*Suit, *[NO_TRUMP] * (self.no_trump or self.scorepad))

    def printed(self, card: Card) -> Card:
        """The face that a card of the pack has on the table."""
        return Card(Rank.TWO, Suit.SPADES) if card == BENNY and self.benny is Benny.TWO_OF_SPADES else card

    @property
    def reads(self) -> Mapping[Card, Card]:
        """The card of the pack that each face stands for. Any other face, as on a score card, is no card."""
        return _reads(self)

    def may_pass_out(self, upcard: Card | None) -> bool:
        """A dealer who turns up the Benny must name trump."""
        return self.scorepad or (not self.stick_the_dealer and upcard != BENNY)

    def orders_alone(self, seat: Seat, dealer: Seat) -> bool:
        """Whether this seat must go alone if it orders up the upcard: the Canadian loner."""
        return self.canadian_loner and seat is self.seating.partner(dealer)

    def next_dealer(self, dealer: Seat, *, misdealt: bool) -> Seat:
        return dealer if misdealt and not self.redeal_moves_on else self.seating.left(dealer)

    def outcome(self, tricks: int, *, alone: bool) -> Outcome:
        """Says how makers do who take this many tricks."""
        if tricks == 5:
            return Outcome.MARCH
        return Outcome.MADE if tricks >= 3 and not (alone and self.loner_needs_all) else Outcome.EUCHRED

    def outcomes(self, tricks: Iterable[int], *, alone: bool) -> tuple[Outcome, ...]:
        return tuple(dict.fromkeys(self.outcome(each, alone=alone) for each in tricks))

    def worth(self, outcome: Outcome, *, alone: bool, challenged: bool) -> int:
        """The points: the defenders' for a euchre, else the makers'."""
        match outcome:
            case Outcome.MADE:
                return 1
            case Outcome.MARCH:
                return (
                    self.lone_march if alone else self.cutthroat_march if self.kind is GameKind.THREE else 2
                )
            case Outcome.EUCHRED:
                return max(self.lone_euchred if alone else 2, 4 * challenged)

    def is_won(self, score: Score) -> bool:
        """Says whether this score ends the game. Two who reach the target level with each other play on."""
        margin = 2 if self.win_by_two else 0 if self.kind is GameKind.FOUR else 1
        reached = self.target is not None and max(score.by_seat) >= self.target
        return reached and self.seating.lead(score) >= margin


@cache
def _reads(rules: Rules) -> Mapping[Card, Card]:
    return {rules.printed(card): card for card in rules.pack}


PRESETS = {
    "boxed": Rules(),
    "stick": Rules(stick_the_dealer=True, challenge=Defence.OFF),
    "club": Rules(stick_the_dealer=True, challenge=Defence.OFF, lone_renege=4, target=None, hands=8),
}


def preset(name: str) -> Rules:
    try:
        return PRESETS[name.strip().lower()]
    except KeyError:
        raise InputError(f"{name!r} is not a rules preset ({', '.join(PRESETS)})") from None
