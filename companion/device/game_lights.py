"""What the lights show of a game."""

from companion.device.lights import Cheer, Lights, Moment
from companion.euchre.game import Game
from companion.euchre.rules import MOST_POINTS, Outcome
from companion.euchre.seats import Team


def lights_of(game: Game) -> Lights:
    call = None if game.hand.over else game.hand.call
    return Lights(
        ns=min(game.score.ns, MOST_POINTS),
        ew=min(game.score.ew, MOST_POINTS),
        target=game.rules.target,
        trump=call.trump if call else None,
        maker=call.maker if call else None,
        alone=bool(call and call.alone),
        moment=_moment(game),
    )


def _moment(game: Game) -> Moment | None:
    """A hand has up to three, in this order: its points, an upheld renege and the win."""
    if game.winner:
        return Moment(Cheer.WIN, game.winner, 3 * game.hand.number + 2)
    for hand in reversed(game.hands):
        if hand.guilty:
            return Moment(Cheer.RENEGE, hand.guilty.team.other, 3 * hand.number + 1)
        if hand.outcome:
            cheer = Cheer.EUCHRE if hand.outcome is Outcome.EUCHRED else Cheer.POINTS
            return Moment(cheer, max(Team, key=hand.points.__getitem__), 3 * hand.number)
    return None
