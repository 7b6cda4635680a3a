"""EGN's ruleset, as our rules and back."""

from dataclasses import replace
from typing import Any

from companion.errors import InputError
from companion.euchre.rules import Benny, Defence, Rules
from companion.euchre.seating import USUALLY_EMPTY
from companion.records.egn.notation import field, fold
from companion.records.files import quoted

_ALIKE: dict[str, tuple[str, int | bool]] = {
    "std": ("stick_the_dealer", True),
    "canadian": ("canadian_loner", False),
    "min_rank": ("lowest", 9),
    "allow_no_trump": ("no_trump", False),
    "loner_march_score": ("lone_march", 4),
    "loner_euchred_score": ("lone_euchred", 2),
    "partners_best": ("partners_best", False),
    "go_under": ("go_under", False),
}
"""The rules that differ only in name, each with EGN's default."""

_ALWAYS_WRITTEN = ("std", "canadian")
_NOT_PLAYED = {"fast_break": "the fast break", "four_trick_tokens": "four-trick tokens"}
_OTHERS = "winning_score num_deals max_deals num_players loner_lead defend_alone joker farmers"
_KNOWN = set(map(fold, (*_ALIKE, *_NOT_PLAYED, *_OTHERS.split())))


def read_ruleset(ruleset: dict[str, Any], *, scored_otherwise: bool = False) -> Rules:
    """A way of scoring that we do not play is refused, unless the game is to be `scored_otherwise`."""
    if (players := field(ruleset, "num_players", int, 4)) not in USUALLY_EMPTY:
        raise InputError(f"{quoted(players)} players (num_players) cannot be played")
    if (lowest := field(ruleset, "min_rank", int, 9)) not in (7, 8, 9):
        raise InputError(f"a deck that begins at {quoted(lowest)} (min_rank) cannot be played")
    for key, rule in _NOT_PLAYED.items():
        if not scored_otherwise and field(ruleset, key, bool, False):
            raise InputError(f"{rule} ({key}) cannot be played; --rules scores the game without it")
    lead = field(ruleset, "loner_lead", str, "LEFT_OF_DEALER").strip().upper()
    if lead not in ("LEFT_OF_DEALER", "LEFT_OF_LONER"):
        raise InputError(f"loner_lead must be LEFT_OF_DEALER or LEFT_OF_LONER, not {quoted(lead)}")
    hands = field(ruleset, "num_deals", int, field(ruleset, "max_deals", int, 0))
    alike: dict[str, Any] = {
        rule: field(ruleset, key, type(usual), usual) for key, (rule, usual) in _ALIKE.items()
    }
    alike["go_under"] |= field(ruleset, "farmers", bool, False)
    if scored_otherwise:
        del alike["lone_march"], alike["lone_euchred"]
    return Rules(
        target=field(ruleset, "winning_score", int, 0 if hands else 10) or None,
        hands=hands or None,
        challenge=Defence.ALONE if field(ruleset, "defend_alone", bool, False) else Defence.OFF,
        lead_left_of_loner=lead == "LEFT_OF_LONER",
        benny=Benny.JOKER if field(ruleset, "joker", bool, False) else Benny.OFF,
        empty=USUALLY_EMPTY[players],
        **alike,
    )


def unknown_rules(ruleset: dict[str, Any]) -> list[str]:
    return [key for key in ruleset if key not in _KNOWN]


def write_ruleset(rules: Rules) -> dict[str, Any]:
    """Writes the ruleset that comes nearest to these rules."""
    alike = {key: getattr(rules, rule) for key, (rule, _) in _ALIKE.items()}
    return {
        **{key: value for key, value in alike.items() if key in _ALWAYS_WRITTEN or value != _ALIKE[key][1]},
        **({"winning_score": rules.target} if rules.target else {"num_deals": rules.hands}),
        "loner_lead": "LEFT_OF_LONER" if rules.lead_left_of_loner else "LEFT_OF_DEALER",
        "defend_alone": rules.challenge is Defence.ALONE,
        **({} if rules.benny is Benny.OFF else {"joker": True}),
        **({} if rules.seating.partnered else {"num_players": len(rules.seating.seats)}),
    }


def allowing(rules: Rules, other: Rules) -> Rules:
    """The rules, with every card, call and exchange that the other rules have."""
    return replace(
        rules,
        lowest=min(rules.lowest, other.lowest),
        benny=other.benny if rules.benny is Benny.OFF else rules.benny,
        no_trump=rules.no_trump or other.no_trump,
        partners_best=rules.partners_best or other.partners_best,
        go_under=rules.go_under or other.go_under,
    )
