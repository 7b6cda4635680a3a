"""Which hand a line of a taps file is about, when it does not say. The screen always says."""

from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.tracking.follower import Follower, start_of
from companion.tracking.landing import in_play, left
from companion.tracking.pace import LULL
from companion.tracking.sight import POOR

_BIDDING = 4.0  # An upcard that has lain fewer seconds than this has not been passed twice.
_HAND = 30.0  # In this many seconds a hand can be played and the next dealt.


def hand_meant(game: Game, event: ev.Event, at: float, follower: Follower) -> tuple[int, float]:
    """The hand, and the time from which the tap holds. The camera may have moved on, or not yet."""
    hand, before = game.hand, game.hands[-2] if len(game.hands) > 1 else None
    match event:
        case ev.Call() if not hand.over and _was_dealt_again(game, at, follower):
            return hand.number + 1, at
        case ev.Call() if before and _was_just_played_uncalled(game, at, follower):
            return before.number, at
        case ev.Claim() | ev.Result() | ev.ThrowIn() | ev.Spotted() | ev.Ruling():
            if not hand.call and not hand.winners and before and before.contract:
                return before.number, at
        case ev.PassOut() | ev.Misdeal() if before and before.undealt and not before.said.ending:
            upcards = follower.between(start_of(game, hand.number))
            if not hand.call and upcards and at - upcards[0].arrived < _BIDDING:
                return before.number, upcards[0].arrived - 0.1
    return game.hand_for(event), at


def _was_just_played_uncalled(game: Game, at: float, follower: Follower) -> bool:
    """Whether the last hand had no call, and there has been no time to deal and bid since."""
    before, landings = game.hands[-2], follower.between(start_of(game, game.hand.number - 1))
    if before.call or not before.tricks or game.hand.upcard or game.hand.tricks or game.hand.call:
        return False
    return any(at - each.arrived < LULL for each in landings if in_play(each))


def _was_dealt_again(game: Game, at: float, follower: Follower) -> bool:
    """Whether cards were played, and there has been time for a deal. If not, a call is a correction."""
    hand, landings = game.hand, follower.between(start_of(game, game.hand.number))
    cards = [each for each in landings if in_play(each)]
    if hand.winners and len(cards) > 1 and cards[-1].arrived - left(cards[-2]) > LULL:
        return True
    unwatched = sum(each.sight < POOR for each in landings) >= len(game.seating.seats)
    if unwatched and hand.said.begun is not None and at - hand.said.begun > _HAND:
        return True
    played = {card for trick in hand.tricks for _, card in trick.plays}
    first_seen = {
        each.odds[0][0]: each for each in reversed(cards) if each.odds and each.odds[0][0] in played
    }
    swept = max(map(left, first_seen.values()), default=at)
    return bool(hand.call and hand.winners) and at - swept > LULL
