"""Keeps the camera's account of a game up with its landings and its taps."""

import functools
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.tracking import clues, search
from companion.tracking.clues import Clue
from companion.tracking.landing import Landing
from companion.tracking.search import Quiet
from companion.tracking.story import Facts, Story
from companion.tracking.verdict import account

_GONE = 0.8  # seconds out of view, with no new card on top, before a card counts as gone
_MOST_LANDINGS = 400  # in one search: a table littered for an hour must not slow the next deal
_ID = attrgetter("id")


class Moment(NamedTuple):
    until: int
    """The id of the last landing that may be told."""
    gone: bool = True
    """Whether that card has gone."""
    quiet: Quiet = Quiet.LULL


class Follower:
    def __init__(self, landings: Iterable[Landing] = ()) -> None:
        self.landings = sorted(landings, key=_ID)
        self._grounds: object = None
        self._steps: list[tuple[Clue, list[Story]]] = []

    def note(self, landing: Landing) -> None:
        place = bisect_right(self.landings, landing.id - 1, key=_ID)
        self.landings[place : place + 1] = [landing]

    def between(self, after: int, until: float = math.inf) -> list[Landing]:
        """By id."""
        start, stop = (bisect_right(self.landings, bound, key=_ID) for bound in (after, until))
        return self.landings[start:stop][-_MOST_LANDINGS:]

    def moment(self, now: float) -> Moment:
        """All that time alone can change. While it and the landings stay the same, so does the story."""
        told = self.landings[-8:]
        while told and _may_be_glimpse(told[-1]) and now - told[-1].arrived < clues.GLIMPSE:
            told.pop()
        if not told:
            return Moment(max(0, len(self.landings) - 8), False, Quiet.BUSY)
        cards = [each for each in told if not each.aside and clues.is_solid(each)] or told
        # What has outlasted a sweep, such as an upcard left on the kitty, is no part of the trick.
        trick = [each for each in cards[-3:] if cards[-1].arrived - each.arrived < 8]
        clear = now - max(map(clues.left, trick))
        if clear >= 2 * _GONE:
            quiet = Quiet.LULL if clear >= clues.LULL else Quiet.CLEAR
        else:
            quiet = Quiet.RESTING if clear >= _GONE or now - cards[-1].arrived >= 2.5 else Quiet.BUSY
        return Moment(told[-1].id, now - clues.left(told[-1]) >= _GONE, quiet)

    def in_play(self, game: Game) -> bool:
        """Whether cards may yet land in the game's last hand, which a ruling or a tap scored early."""
        watched = game.hand.said.watched
        return watched is not None and watched.stage is ev.Stage.OPEN

    def follow(self, game: Game, now: float, *, blind: bool = False) -> Iterator[tuple[int, ev.Watched]]:
        """The account of each hand that is still in play, or whose end is not yet certain."""
        first, moment = first_live_hand(game), self.moment(now)
        stories, taps = self._search(game, first, moment, game.camera_side)
        stories = search.conclude(stories, Quiet.BUSY if blind else moment.quiet, taps)
        dealer = game.hands[first - 1].dealer
        for number in range(first, stories[0].hand + 1):
            if number <= len(game.hands):
                dealer = game.hands[number - 1].dealer
            yield number, account(stories, number, dealer, taps(number))
            dealer = dealer.left
        # The story may have taken back a hand that it had begun.
        number = stories[0].hand + 1
        while game.said(number).watched:
            yield number, ev.Watched(until=stories[0].until)
            number += 1

    def retell(self, game: Game, number: int) -> ev.Watched | None:
        """The account of a past hand, after a correction to it."""
        if not (watched := game.said(number).watched) or number > len(game.hands):
            return None
        stories, taps = self._search(game, number, Moment(watched.until), game.camera_side)
        stories = [story for story in stories if story.hand == number] or stories
        return account(
            search.conclude(stories, Quiet.LULL, taps), number, game.hands[number - 1].dealer, taps(number)
        )

    def likeliest_side(self, game: Game, number: int) -> Seat:
        """Which side the camera looks from, given a hand whose dealer is certain."""
        until = watched.until if (watched := game.said(number).watched) else 0
        sides = game.camera_side.clockwise()
        told = [self._search(game, number, Moment(until), side)[0][0].cost for side in sides]
        best = min(told)
        return sides[told.index(best)] if best < told[0] - 3 else sides[0]

    def _search(self, game: Game, first: int, moment: Moment, side: Seat) -> tuple[list[Story], search.Taps]:
        """Goes on from the last search, as far as that had the same clues and the same taps."""
        taps = functools.cache(functools.partial(Facts.of, game))
        after = start_of(game, first)
        stories = [Story(0.0, first, game.hands[first - 1].dealer, after)]
        grounds = stories[0], [taps(number) for number in range(first, first + 4)]
        if grounds != self._grounds:
            self._grounds, self._steps = grounds, []
        landings = self.between(after, moment.until)
        south = clues.heading(self.between(moment.until - 60, moment.until), side)
        for index, landing in enumerate(landings):
            following = math.inf if moment.gone else landing.arrived
            following = landings[index + 1].arrived if index + 1 < len(landings) else following
            clue = _clue(tuple(landings[max(0, index - 3) : index]), landing, following, south)
            if index >= len(self._steps) or self._steps[index][0] != clue:
                self._steps[index:] = [(clue, search.advance(stories, clue, taps) or stories)]
            stories = self._steps[index][1]
        return stories, taps


_clue = functools.lru_cache(maxsize=256)(clues.clue)


def first_live_hand(game: Game) -> int:
    """A hand's end is certain once the next has been called."""
    begun = [hand.number for hand in game.hands if hand.said.begun is not None]
    number = max(*begun, len(game.hands) - 2, 1)
    before = game.said(number - 1).watched
    return number - 1 if before and before.stage is ev.Stage.OPEN else number


def start_of(game: Game, number: int) -> int:
    """The id of the last landing before a hand."""
    earlier: Sequence[ev.Watched | None] = [game.said(each).watched for each in range(number - 1, 0, -1)]
    return next((watched.until for watched in earlier if watched), 0)


def _may_be_glimpse(landing: Landing) -> bool:
    return landing.aside or not landing.odds or landing.odds[0][1] < 0.6
