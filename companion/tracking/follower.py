"""Keeps the camera's account of a game up with its landings and its taps."""

import functools
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.tracking.bearings import Bearings, learned, pointer
from companion.tracking.clues import Clue, clue
from companion.tracking.costs import FITTED, Costs
from companion.tracking.endings import Quiet
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.landing import MAY_BE_HELD, Landing, held_or_aside, in_play, is_held, left
from companion.tracking.pace import GLIMPSE, HELD, LULL, Pace
from companion.tracking.search import Budget, Search, ranked
from companion.tracking.story import Story
from companion.tracking.verdict import account

# These are in seconds.
_GONE = 0.8  # A card counts as gone once it has been out of view this long, with no new card on top.
_SWEPT = 1.2  # A trick does after this long.
_RESTING = 2.5  # A card that has lain this long is not about to be taken back.
_FOUND = 0.5  # All that lands this soon after the camera comes back was lying there already.

_SURELY_HELD = 0.95
_MOST_LANDINGS = 400  # One search takes no more, so a table littered for an hour cannot slow the next deal.
_PLACING_CARDS = 16  # A hand begins with the seats learned from at least this many of the latest cards.
_LATEST = 40  # The horizon is found among so many landings.
_ID = attrgetter("id")


class Horizon(NamedTuple):
    """All that time alone can change. While it and the landings stay the same, so does the story."""

    until: int
    """The id of the last landing that may be told."""
    gone: bool = True
    """Whether that card has gone."""
    quiet: Quiet = Quiet.DEALT


class Follower:
    """Its searches raise OutOfBudgetError after a step's work, and go on once `budget` is renewed."""

    def __init__(self, landings: Iterable[Landing] = (), costs: Costs = FITTED) -> None:
        self.landings = sorted(landings, key=_ID)
        self.budget, self._costs = Budget(), costs
        self._narrow, self._wide, self._defense = (
            Search(costs, beam, self.budget) for beam in (costs.narrow, costs.wide, costs.wide)
        )
        self._latest = self._find_latest()

    def note(self, landing: Landing) -> None:
        start, stop = (bisect_right(self.landings, bound, key=_ID) for bound in (landing.id - 1, landing.id))
        self.landings[start:stop] = [landing]
        self._latest = self._find_latest()

    def _find_latest(self) -> tuple[int, list[Landing]]:
        since = self.landings[-_LATEST].id if len(self.landings) >= _LATEST else 0
        return since, self.between(since)

    def between(self, after: int, until: float = math.inf) -> list[Landing]:
        """The landings with ids in this range that may matter. Cards that are surely in a hand do not."""
        start, stop = (bisect_right(self.landings, bound, key=_ID) for bound in (after, until))
        kept, back, unmarked = [], -math.inf, False
        for landing in self.landings[max(start, stop - _MOST_LANDINGS) : stop]:
            back, unmarked = (landing.arrived, True) if landing.after_gap else (back, unmarked)
            if held_or_aside(landing) < _SURELY_HELD:
                found = unmarked or landing.arrived - back < _FOUND
                kept.append(replace(landing, after_gap=True) if found else landing)
                unmarked = False
        return kept

    def horizon(self, now: float) -> Horizon:
        since, told = self._latest[0], list(self._latest[1])
        while told and now - told[-1].arrived < _probation(told[-1]):
            told.pop()
        if not told:
            return Horizon(since, False, Quiet.BUSY)
        cards = [each for each in told if in_play(each)] or told
        # What has outlasted a sweep, such as an upcard left on the kitty, is no part of the trick.
        trick = [each for each in cards[-3:] if cards[-1].arrived - each.arrived < 8]
        clear = now - max(map(left, trick))
        if any(each.face_down and each.id > cards[-1].id for each in self.landings[-_LATEST:]):
            quiet = Quiet.THROWN_IN
        elif clear >= _SWEPT:
            quiet = Quiet.LULL if clear >= LULL else Quiet.CLEAR
        else:
            quiet = Quiet.RESTING if now - cards[-1].arrived >= _RESTING else Quiet.BUSY
        return Horizon(told[-1].id, now - left(told[-1]) >= _GONE, quiet)

    def follow(self, game: Game, first: int, now: float) -> dict[int, ev.Watched]:
        """The account of each hand from `first` on, as seen `now`."""
        facts_of = self._facts(game)
        stories = self._tell(game, first, self.horizon(now), facts_of)
        self.budget.need_half()
        numbers = range(first, stories[0].course.number + 1)
        accounts = {number: account(stories, number, facts_of(number)) for number in numbers}
        # The story may have taken back a hand that it had begun.
        while game.said(number := first + len(accounts)).watched:
            accounts[number] = ev.Watched()
        return accounts

    def retell(self, game: Game, number: int) -> ev.Watched | None:
        """The account of a past hand, after a correction that bears on it."""
        watched = game.said(number).watched
        if not watched or number > len(game.hands) or _is_hearsay(watched):
            return None
        if watched.stage is ev.Seen.REDEALT:  # Only the next hand's upcard showed that, and it still does.
            return None
        stories = self._tell(game, number, Horizon(watched.until), facts_of := self._facts(game))
        self.budget.need_half()
        stories = [story for story in stories if story.course.number == number] or stories
        return replace(account(stories, number, facts_of(number)), until=watched.until)

    def bearings(self, game: Game, number: int) -> Bearings:
        """Where the seats are as this hand begins, by the latest cards that were played before it."""
        cards: list[tuple[Seat, complex]] = []
        for earlier in range(number - 1, 0, -1):
            if len(cards) < _PLACING_CARDS and (watched := game.said(earlier).watched):
                landings = reversed(self.between(start_of(game, earlier), watched.until))
                came = {each.odds[0][0]: each.came for each in landings if each.odds and in_play(each)}
                plays = (play for trick in watched.tricks for play in trick.plays)
                cards += [(seat, pointer(came[card])) for seat, card in plays if card in came]
        return learned(game.seating.seats, tuple(cards))

    def _tell(self, game: Game, first: int, horizon: Horizon, facts_of: FactsOf) -> list[Story]:
        since = start_of(game, first)
        start = Story.dealt(first, game.hands[first - 1].dealer, since, self.bearings(game, first))
        clues = list(self._clues(since, horizon))
        stories = self._narrow.tell(start, clues, horizon.quiet, facts_of)
        if stories[0].is_plain:
            return stories
        # Among so many more, the wide search may have lost a story that the narrow one kept.
        stories = ranked([*stories, *self._wide.tell(start, clues, horizon.quiet, facts_of)])
        if not (accused := stories[0].latest_renege) or game.said(accused).rulings:
            return stories
        # The ways of reneging can crowd out the one way of being honest, so it gets a search of its own.
        honest = functools.cache(lambda number: replace(facts_of(number), honest=number == accused))
        return ranked([*stories, *self._defense.tell(start, clues, horizon.quiet, honest)])

    def _clues(self, since: int, horizon: Horizon) -> Iterator[Clue]:
        earlier = self.between(since - 20, since)
        landings = earlier + self.between(since, horizon.until)
        for index, landing in enumerate(landings[len(earlier) :], len(earlier)):
            before, after = landings[max(0, index - 6) : index], landings[index + 1 : index + 4]
            yield _clue(Pace(tuple(before), landing, tuple(after), horizon.gone or bool(after)), self._costs)

    def _facts(self, game: Game) -> FactsOf:
        return functools.cache(functools.partial(Facts.of, game, self._costs))


_clue = functools.lru_cache(maxsize=512)(clue)


def first_live_hand(game: Game) -> int:
    """The first hand whose end may yet be revised. It is certain once the next is called, or well begun."""
    # The first hand that is played settles nothing, since a doubtful pass-out before it is asked about.
    played = [hand.number for hand in game.hands if len(hand.tricks) > 1][1:]
    begun = [*played, *(hand.number for hand in game.hands if hand.said.begun is not None)]
    number = max(*begun, len(game.hands) - 2, 1)
    before = game.said(number - 1).watched
    number -= bool(before and before.stage is ev.Seen.OPEN)
    while number < len(game.hands) and _is_hearsay(game.said(number).watched):
        number += 1
    return number


def _is_hearsay(watched: ev.Watched | None) -> bool:
    """Whether an account is from before a recording began, and so has no landings to be told again from."""
    return bool(watched and (watched.upcard or watched.tricks) and not watched.until)


def is_in_play(game: Game) -> bool:
    """Whether cards may yet land. They do in a last hand that a ruling or a tap scored early."""
    watched = game.hand.said.watched
    playing = not game.over or (watched is not None and watched.stage is ev.Seen.OPEN)
    return playing and not game.rules.scorepad


def start_of(game: Game, number: int) -> int:
    """The id of the last landing before a hand."""
    earlier: Sequence[ev.Watched | None] = [game.said(each).watched for each in range(number - 1, 0, -1)]
    return next((watched.until for watched in earlier if watched and watched.until), 0)


def _probation(landing: Landing) -> float:
    """How long a landing is kept off the screen, in case it is only a glimpse."""
    if is_held(landing):
        return HELD
    if landing.held >= MAY_BE_HELD:  # It is waited for until it is let go, or has gone.
        return min(HELD, left(landing) - landing.arrived + _GONE)
    return GLIMPSE if not landing.odds or landing.odds[0][1] < 0.75 else 0
