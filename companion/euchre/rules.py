"""House rules, and what a hand is worth under them."""

from dataclasses import dataclass
from enum import StrEnum

from companion.errors import InputError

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


class Outcome(StrEnum):
    """How the makers did."""

    MADE = "made"
    MARCH = "march"
    EUCHRED = "euchred"

    @classmethod
    def of(cls, makers_tricks: int) -> "Outcome":
        return cls.MARCH if makers_tricks == 5 else cls.MADE if makers_tricks >= 3 else cls.EUCHRED


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the boxed rules. With both a target and a number of hands, either ends the game."""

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

    def __post_init__(self) -> None:
        if self.target is None and self.hands is None:
            raise InputError("a game needs a target score or a number of hands")
        if self.target is not None and not 1 <= self.target <= MOST_POINTS:
            raise InputError(f"the target must be from 1 to {MOST_POINTS}, not {self.target}")
        if self.hands is not None and not 1 <= self.hands <= MOST_HANDS:
            raise InputError(f"the number of hands must be from 1 to {MOST_HANDS}, not {self.hands}")
        if self.lone_renege not in (2, 4):
            raise InputError(f"a renege in a lone hand costs 2 or 4, not {self.lone_renege}")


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


def worth(outcome: Outcome, *, alone: bool, challenged: bool) -> int:
    """The points: the defenders' for a euchre, else the makers'."""
    if outcome is Outcome.MADE:
        return 1
    doubled = alone if outcome is Outcome.MARCH else challenged
    return 4 if doubled else 2
