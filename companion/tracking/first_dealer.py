"""Checks the first dealer, from whom every seat takes its name.

The camera sees who sits on whose left, but not who is called North. If the wrong dealer was tapped, all the
names are turned and the play looks the same. Only what else people tap can show it: the makers whom they name
hold poor trumps, or they set the dealer right in a later hand.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.hand import Hand
from companion.euchre.referee import find_reneges
from companion.euchre.seats import Seat
from companion.euchre.testimony import Testimony
from companion.tracking.bearings import TOWARD_CAMERA
from companion.tracking.calls import maker_fits
from companion.tracking.follower import Follower

# These are log odds that the names are turned.
_LIKELIER = 6.2  # This outweighs the rarity of a wrong tap, so another dealer is the first answer.
_LIKELY = 3.8  # With this much, the table is asked.
_POSSIBLE = 2.0  # With this much, the table is asked before anybody is accused, or the game ends.
_SET_RIGHT = 6.5  # A later dealer was tapped who would have been due if they were turned.

_ODD_CALL = 0.05  # Any seat has this chance of being named as the maker, whatever it holds.
_ODD_SIDE = 0.2  # Any side has this, so that one guess which the table turns casts no doubt.
_HANDS = 12  # So many hands are weighed. After them, a dealer who is set right has only been skipped.


class DealerDoubt(NamedTuple):
    hand: int
    question: ev.Question | None
    """None while the hand that may settle the doubt is still being played."""

    def amend(self, watched: ev.Watched, said: Testimony, number: int) -> ev.Watched:
        """An account that carries the question, and accuses nobody anew while the names are in doubt."""
        asks = number == self.hand and watched.stage is ev.Seen.OVER
        question = watched.question or (self.question if asks else None)
        return replace(watched, question=question, proven=watched.proven if said.rulings else ())


def dealer_doubt(game: Game, follower: Follower, *, finished: bool) -> DealerDoubt | None:
    """What to ask about the first hand that the camera followed, if its dealer is in doubt."""
    first = next((hand for hand in game.hands if hand.said.watched and hand.said.watched.tricks), None)
    if not first or ev.Deal in first.said.confirmed:
        return None
    hands, order = game.hands[first.number - 1 :][:_HANDS], first.seating.starting_with(first.dealer)
    odds = dict.fromkeys(range(1, len(order)), 0.0)
    for named, fits in _evidence(game, hands, follower):
        # If the names are turned by so many places, the seat that people named is that many to our right.
        seats = first.seating.starting_with(named)
        odds = {turn: odds[turn] + fits[seats[-turn]] - fits[named] for turn in odds}
    turn = max(odds, key=odds.__getitem__)
    accusing = [hand for hand in hands if _has_renege(hand) and not hand.said.rulings]
    if odds[turn] <= (_POSSIBLE if accusing or finished or game.reached_end else _LIKELY):
        return None
    if not (finished or all(hand.over for hand in accusing)):
        return DealerDoubt(first.number, None)
    answers = ev.Deal(first.dealer), ev.Deal(order[turn])
    return DealerDoubt(first.number, ev.Question(answers[::-1] if odds[turn] > _LIKELIER else answers))


def _evidence(
    game: Game, hands: tuple[Hand, ...], follower: Follower
) -> Iterator[tuple[Seat, Mapping[Seat, float]]]:
    """Each seat that people named, with the log likelihood that they meant each of our seats."""
    hinted = any(isinstance(each.event, ev.CameraSide) for each in game.entries)
    if hinted and game.camera_side in game.seating.seats and hands[0].over:
        bearings = follower.bearings(game, hands[0].number + 1)
        yield game.camera_side, {seat: -cost for seat, cost in bearings.costs(TOWARD_CAMERA).items()}
    for before, hand in zip((None, *hands), hands, strict=False):
        if before and hand.dealer is not before.next_dealer:
            yield (
                hand.dealer,
                {seat: _SET_RIGHT * (seat is before.next_dealer) for seat in game.seating.seats},
            )
            return
        asked = hand.said.watched and hand.said.watched.question
        if asked and isinstance(asked.answers[0], ev.Call):
            continue
        # The search itself sees whether the right player sat out for a loner.
        if hand.trump and hand.tricks and not hand.loner and (hand.over or _has_renege(hand)):
            plays = (play for trick in hand.position.tricks for play in trick.plays)
            fits = maker_fits(hand.rules, hand.dealer, hand.upcard, hand.trump, plays)
            shares = {seat: fit / sum(fits.values()) for seat, fit in fits.items()}
            if hand.call:
                yield hand.call.maker, {seat: math.log(share + _ODD_CALL) for seat, share in shares.items()}
            elif makers := hand.said.makers:
                side_of = hand.seating.side_of
                sides = {seat: sum(shares[each] for each in side_of(seat).seats) for seat in shares}
                yield makers.seats[0], {seat: math.log(share + _ODD_SIDE) for seat, share in sides.items()}


def _has_renege(hand: Hand) -> bool:
    return bool(hand.trump and find_reneges(hand.tricks, hand.trump, hand.shown.sound))
