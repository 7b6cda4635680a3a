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
from companion.tracking import bearings
from companion.tracking.clues import Clue, clue
from companion.tracking.costs import FITTED, Costs
from companion.tracking.endings import Quiet
from companion.tracking.facts import Facts, FactsOf
from companion.tracking.landing import Landing, in_play, left
from companion.tracking.pace import GLIMPSE, HELD, LULL, Pace
from companion.tracking.search import Search, ranked
from companion.tracking.story import Story
from companion.tracking.verdict import account

_GONE = 0.8  # seconds out of view, with no new card on top, before a card counts as gone
_SWEPT = 1.2  # and before a trick does
_RESTING = 2.5  # seconds after which a card that still lies there is not about to be taken back
_MOST_LANDINGS = 400  # in one search: a table littered for an hour must not slow the next deal
_ID = attrgetter("id")


class Horizon(NamedTuple):
    until: int
    """The id of the last landing that may be told."""
    gone: bool = True
    """Whether that card has gone."""
    quiet: Quiet = Quiet.LULL


class Follower:
    def __init__(self, landings: Iterable[Landing] = (), costs: Costs = FITTED) -> None:
        self.landings = sorted(landings, key=_ID)
        self._costs, self._turn = costs, 0.0
        self._narrow = Search(costs, costs.narrow)
        self._wide, self._defence = Search(costs, costs.wide), Search(costs, costs.wide)

    def note(self, landing: Landing) -> None:
        place = bisect_right(self.landings, landing.id - 1, key=_ID)
        self.landings[place : place + 1] = [landing]

    def between(self, after: int, until: float = math.inf) -> list[Landing]:
        """By id."""
        start, stop = (bisect_right(self.landings, bound, key=_ID) for bound in (after, until))
        return self.landings[start:stop][-_MOST_LANDINGS:]

    def horizon(self, now: float) -> Horizon:
        """All that time alone can change. While it and the landings stay the same, so does the story."""
        told = self.landings[-8:]
        while told and now - told[-1].arrived < _probation(told[-1]):
            told.pop()
        if not told:
            return Horizon(max(0, len(self.landings) - 8), False, Quiet.BUSY)
        cards = [each for each in told if in_play(each)] or told
        # What has outlasted a sweep, such as an upcard left on the kitty, is no part of the trick.
        trick = [each for each in cards[-3:] if cards[-1].arrived - each.arrived < 8]
        clear = now - max(map(left, trick))
        if clear >= _SWEPT:
            quiet = Quiet.LULL if clear >= LULL else Quiet.CLEAR
        else:
            quiet = Quiet.RESTING if now - cards[-1].arrived >= _RESTING else Quiet.BUSY
        return Horizon(told[-1].id, now - left(told[-1]) >= _GONE, quiet)

    def follow(self, game: Game, first: int, now: float) -> Iterator[tuple[int, ev.Watched]]:
        """The account of each hand from `first` on, as seen `now`."""
        horizon, facts_of = self.horizon(now), self._facts(game)
        stories = self._tell(game, first, horizon, game.camera_side, facts_of)
        for number in range(first, stories[0].course.number + 1):
            yield number, account(stories, number, facts_of(number))
        # The story may have taken back a hand that it had begun.
        number = stories[0].course.number + 1
        while game.said(number).watched:
            yield number, ev.Watched()
            number += 1

    def retell(self, game: Game, number: int) -> ev.Watched | None:
        """The account of a past hand, after a correction to it."""
        if not (watched := game.said(number).watched) or number > len(game.hands) or _is_hearsay(watched):
            return None
        stories = self._tell(
            game, number, Horizon(watched.until), game.camera_side, facts_of := self._facts(game)
        )
        stories = [story for story in stories if story.course.number == number] or stories
        return replace(account(stories, number, facts_of(number)), until=watched.until)

    def likeliest_side(self, game: Game, number: int) -> Seat:
        """Which side the camera looks from, given a hand whose dealer is certain."""
        horizon = Horizon(watched.until if (watched := game.said(number).watched) else 0)
        cost = {side: self._tell(game, number, horizon, side, self._facts(game))[0].cost for side in Seat}
        return min(Seat, key=lambda side: cost[side] + self._costs.turned * (side is not game.camera_side))

    def _tell(self, game: Game, first: int, horizon: Horizon, side: Seat, facts_of: FactsOf) -> list[Story]:
        start = Story.dealt(0.0, first, game.hands[first - 1].dealer, start_of(game, first))
        found = list(self._clues(start.belief.until, horizon, side))
        stories = self._narrow.tell(start, found, horizon.quiet, facts_of)
        if stories[0].is_plain:
            return stories
        stories = self._wide.tell(start, found, horizon.quiet, facts_of)
        if not (accused := stories[0].latest_renege) or game.said(accused).rulings:
            return stories
        # The ways of reneging can crowd out the one way of being honest, so it gets a search of its own.
        honest = functools.cache(lambda number: replace(facts_of(number), honest=number == accused))
        return ranked([*stories, *self._defence.tell(start, found, horizon.quiet, honest)])

    def _clues(self, after_id: int, horizon: Horizon, side: Seat) -> Iterator[Clue]:
        turn = bearings.turn(self.between(horizon.until - 60, horizon.until))
        # Each change of it begins the search anew, so a small one is not worth making.
        self._turn = turn if abs(turn - self._turn) > 12 else self._turn
        south = bearings.south(self._turn, side)
        earlier = self.between(after_id - 6, after_id)
        landings = earlier + self.between(after_id, horizon.until)
        for index, landing in enumerate(landings[len(earlier) :], len(earlier)):
            before, after = landings[max(0, index - 6) : index], landings[index + 1 : index + 4]
            yield _clue(
                Pace(tuple(before), landing, tuple(after), horizon.gone or bool(after)), south, self._costs
            )

    def _facts(self, game: Game) -> FactsOf:
        return functools.cache(functools.partial(Facts.of, game, self._costs))


_clue = functools.lru_cache(maxsize=256)(clue)


def first_live_hand(game: Game) -> int:
    """A hand's end is certain once the next has been called."""
    begun = [hand.number for hand in game.hands if hand.said.begun is not None]
    number = max(*begun, len(game.hands) - 2, 1)
    before = game.said(number - 1).watched
    number -= bool(before and before.stage is ev.Seen.OPEN)
    while number < len(game.hands) and _is_hearsay(game.said(number).watched):
        number += 1
    return number


def _is_hearsay(watched: ev.Watched | None) -> bool:
    """An account from before a recording began, which has no landings to be told again from."""
    return bool(watched and (watched.upcard or watched.tricks) and not watched.until)


def is_in_play(game: Game) -> bool:
    """Whether cards may yet land. They do in a last hand that a ruling or a tap scored early."""
    watched = game.hand.said.watched
    return not game.over or (watched is not None and watched.stage is ev.Seen.OPEN)


def start_of(game: Game, number: int) -> int:
    """The id of the last landing before a hand."""
    earlier: Sequence[ev.Watched | None] = [game.said(each).watched for each in range(number - 1, 0, -1)]
    return next((watched.until for watched in earlier if watched and watched.until), 0)


def _probation(landing: Landing) -> float:
    """For how long it is kept off the screen, in case it is only a glimpse."""
    if landing.aside:
        return HELD
    return GLIMPSE if not landing.odds or landing.odds[0][1] < 0.6 else 0
