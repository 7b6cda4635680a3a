"""Which hand a tap is about. The camera may have moved on before the table did, or not yet."""

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.tracking.follower import Follower, start_of
from companion.tracking.landing import in_play, left
from companion.tracking.pace import LULL

_BIDDING = 4.0  # seconds: an upcard newer than this has not been passed twice
_HAND = 45.0  # seconds: a call this long after the last is no correction of it


def hand_meant(game: Game, event: ev.Event, at: float, follower: Follower) -> tuple[int | None, float]:
    """The hand, or None for the one being played, and the time from which the tap holds."""
    hand, before = game.hand, game.hands[-2] if len(game.hands) > 1 else None
    match event:
        case ev.Call() if not hand.over and _has_moved_on(game, at, follower):
            return hand.number + 1, at
        case ev.Claim() | ev.Result() | ev.ThrowIn() | ev.Spotted() | ev.Ruling():
            if not hand.call and not hand.winners and before and before.call:
                return before.number, at
        case ev.PassOut() | ev.Misdeal() if before and before.undealt and not before.said.ending:
            upcards = follower.between(start_of(game, hand.number))
            if not hand.call and upcards and at - upcards[0].arrived < _BIDDING:
                return before.number, upcards[0].arrived - 0.1
    return None, at


def _has_moved_on(game: Game, at: float, follower: Follower) -> bool:
    """Whether a call is for a new deal, though the hand before it seems unfinished."""
    hand = game.hand
    stale = hand.said.begun is not None and at - hand.said.begun > _HAND
    if hand.call and (len(hand.winners) >= 3 or (stale and not hand.tricks)):
        return True
    cards = [each for each in follower.between(start_of(game, hand.number)) if in_play(each)]
    return bool(hand.winners) and len(cards) > 1 and cards[-1].arrived - left(cards[-2]) > LULL
