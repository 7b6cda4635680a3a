"""An EGN file, as a game."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.rules import Rules
from companion.euchre.score import Score
from companion.euchre.seating import Seating
from companion.euchre.seats import Player, Seat
from companion.records.egn import about, notation
from companion.records.egn.deal import DealReader
from companion.records.egn.notation import checked, field
from companion.records.egn.ruleset import allowing, read_ruleset, unknown_rules
from companion.records.files import quoted, read_bytes, within

_FOUR = Seating()


@dataclass(frozen=True)
class EgnGame:
    game: Game
    started: float | None
    """Seconds since 1970, if the file has a date."""
    notes: tuple[str, ...]
    """What was amiss or left out, for people."""
    about: about.About


def read_egn(path: Path | str, rules: Rules | None = None) -> EgnGame:
    """Each hand's first renege is upheld. Raises InputError, naming the file and the place in it.

    `rules` replace the file's scoring and its starting score. Its cards, and who played each, stay.
    """
    with within(path):
        return parse_egn(read_bytes(Path(path)), rules)


def parse_egn(data: bytes, rules: Rules | None = None) -> EgnGame:
    return read_game(notation.load(data), rules)


def read_game(
    document: dict[str, Any], rules: Rules | None = None, players: tuple[Player, ...] = ()
) -> EgnGame:
    """Reads a game's document. `players` replace those that it names."""
    if notation.file_type(document) != notation.GAME:
        raise InputError("this is a match (EMN), not one game; 'import' stores its games")
    version, notes = notation.read_version(document)
    metadata = field(document, "metadata", dict)
    ruleset = field(metadata, "ruleset", dict, {})
    with within("ruleset"):
        theirs = read_ruleset(ruleset, scored_otherwise=rules is not None)
    notes += [f"the rule {quoted(key)} is unknown, and was ignored" for key in unknown_rules(ruleset)[:9]]
    ours = notation.our_taps([metadata.get("description")], theirs)
    theirs = next((each.rules for each in reversed(ours) if isinstance(each, ev.Start)), theirs)
    rules = rules and replace(rules, empty=theirs.empty, scorepad=False)
    theirs = allowing(theirs, rules or theirs)

    deals = field(document, "deals", list)
    if len(deals) > notation.MOST_DEALS:
        raise InputError(f"EGN holds at most {notation.MOST_DEALS} deals, not {len(deals):,}")
    log: list[tuple[int, ev.Event]] = []
    commentary: dict[str, Any] = {}
    for number, deal in enumerate(deals, 1):
        with within(f"hand {number}"):
            read = DealReader(deal, theirs, last=number == len(deals))
            if read.hand.challenger and rules and rules.challenge is not read.hand.rules.challenge:
                raise InputError("a player defends alone, which the chosen rules do not allow")
        if read.hand.challenger:
            theirs = replace(theirs, challenge=read.hand.rules.challenge)
        log += [(number, event) for event in read.events]
        notes += [f"hand {number}: {note}" for note in read.notes]
        commentary |= {str(number): read.commentary} if read.commentary else {}
    log += [(len(deals) + 1, each) for each in ours if isinstance(each, ev.Adjust | ev.Finish)]

    with within("players"):
        names, ids = zip(
            *((each.name, each.id) for each in players or _players(metadata, theirs)), strict=True
        )
    opening: list[ev.Event] = [ev.Start(allowing(rules, theirs) if rules else theirs, names, ids)]
    if not rules:
        initial = read_score(metadata, "initialScore", theirs.seating) or Score()
        with within("initialScore"):
            opening += [ev.SetScore(initial)] * (initial != Score())
        opening += [each for each in ours if isinstance(each, ev.SetScore)]
    log = [(1, event) for event in opening] + log
    game = Game.of(ev.Entry(count, hand, event) for count, (hand, event) in enumerate(log, 1))
    if len(game.hands) < len(deals) - (len(game.hands) + 1 in game.adjustments):
        notes.append(f"the game ends with hand {len(game.hands)} of {len(deals)}; the rest are not scored")
    if not rules and (final := read_score(metadata, "finalScore", game.seating)) and final != game.score:
        said, found = (
            " to ".join(str(each[side]) for side in game.seating.sides) for each in (final, game.score)
        )
        notes.append(f"finalScore is {said}, but the cards make it {found}")
    started, amiss = notation.read_date(metadata)
    kept = about.of_game(metadata) | ({"deals": commentary} if commentary else {})
    kept |= {"version": version} if version > notation.WRITTEN else {}
    return EgnGame(game, started, (*notes, *amiss), kept)


def read_score(metadata: dict[str, Any], key: str, seating: Seating = _FOUR) -> Score | None:
    """The schema has room for only two scores, so three players may begin at `[0, 0]`."""
    points = [checked(each, int, f"each of {key}") for each in field(metadata, key, list, [])]
    if len(points) == len(seating.sides):
        return Score.of(dict(zip(seating.sides, points, strict=True)))
    if points not in ([], [0, 0]):
        whose = "two teams'" if seating.partnered else f"{len(seating.sides)} players'"
        raise InputError(f"{key} must have {whose} scores, not {len(points)}")
    return None


def _players(metadata: dict[str, Any], rules: Rules) -> tuple[Player, ...]:
    """Gives a player for each of the four seats, taken or not."""
    if len(players := field(metadata, "players", list, [])) > len(rules.seating.seats):
        raise InputError(notation.too_many(players, rules))
    seated = dict(zip(rules.seating.seats, map(notation.read_player, players), strict=False))
    return tuple(seated.get(seat, Player()) for seat in Seat)
