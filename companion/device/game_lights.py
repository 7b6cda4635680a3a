"""What the lights show of a game, and what a given board must leave out."""

from companion.device.firmware import picture
from companion.device.lights import Cheer, Lights, Moment, Wheel
from companion.device.status import LinkStatus
from companion.euchre.cards import NO_TRUMP
from companion.euchre.game import Game
from companion.euchre.rules import Outcome
from companion.euchre.seating import Seating
from companion.euchre.seats import Seat, Side, Team

_OWN_WHEEL = {Team.NS: Wheel.NS, Team.EW: Wheel.EW}
_DIALS = {Wheel.NS: "blue", Wheel.EW: "amber"}


def wheels_of(seating: Seating) -> dict[Wheel, Side]:
    """Who has each wheel. A player has the one that is marked with their seat, or else the next free one."""
    wheels: dict[Wheel, Side] = {}
    for side in seating.sides:
        wheels.setdefault(_OWN_WHEEL[side.seats[0].team], side)
    free = [wheel for wheel in Wheel if wheel not in wheels]
    wheels.update(zip(free, [side for side in seating.sides if side not in wheels.values()], strict=False))
    return {wheel: wheels[wheel] for wheel in Wheel if wheel in wheels}


def lights_of(game: Game) -> Lights:
    scores, hand = {wheel: game.score[side] for wheel, side in wheels_of(game.seating).items()}, game.hand
    call, trump = (None, None) if hand.over else (hand.call, hand.trump)
    return Lights(
        ns=scores[Wheel.NS],
        ew=scores[Wheel.EW],
        third=scores.get(Wheel.THIRD),
        target=game.rules.target,
        trump=trump,
        inferred=bool(trump and hand.trump_inferred),
        maker=call.maker if call else None,
        alone=bool(call and call.alone),
        moment=_moment(game),
    )


def shortfall(board: LinkStatus, game: Game) -> str:
    """What people must be told to read this board rightly as the game stands. Usually there is nothing."""
    if board.firmware is None:
        return ""
    lights, wheels, old, notes = lights_of(game), wheels_of(game.seating), board.firmware < 3, []
    for wheel, side in wheels.items():
        name = game.side_name(side)
        if wheel is Wheel.THIRD and board.wheels < 3:
            on_die = not old and game.score[side] in picture.ON_THE_DIE
            where = "shows on the die between hands" if on_die else "is only on this screen"
            notes.append(f"{name} has no wheel: that score {where}.")
        elif old and game.score[side] < 0:
            notes.append(f"The wheel of {name} stays empty below zero.")
        elif wheel in _DIALS and isinstance(side, Seat) and _OWN_WHEEL[side.team] is not wheel:
            notes.append(f"{name} has the {_DIALS[wheel]} wheel.")
    if old and lights.inferred:
        notes.append("The die shows trump once the call is tapped.")
    elif board.firmware < 2 and lights.trump is NO_TRUMP:
        notes.append("The die has no face for no trump.")
    return " ".join(notes)


def _moment(game: Game) -> Moment | None:
    """The latest. A hand has up to three, in this order: its points, an upheld renege and the win."""
    wheels = wheels_of(game.seating)

    def best(points: dict[Wheel, int]) -> Wheel:
        return Wheel(sum(wheel.value for wheel in points if points[wheel] == max(points.values())))

    if game.winner:
        won = next(wheel for wheel, side in wheels.items() if side is game.winner)
        return Moment(Cheer.WIN, won, 3 * game.hand.number + 2)
    for hand in reversed(game.hands):
        points = {wheel: hand.points[side] for wheel, side in wheels.items()}
        if hand.guilty:
            return Moment(Cheer.RENEGE, best(points), 3 * hand.number + 1)
        if len(set(points.values())) > 1:
            cheer = Cheer.EUCHRE if hand.outcome is Outcome.EUCHRED else Cheer.POINTS
            return Moment(cheer, best(points), 3 * hand.number)
    return None
