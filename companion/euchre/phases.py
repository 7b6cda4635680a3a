"""A hand's states, and all that moves it from one to another. Nothing else decides whether it is over."""

from enum import Enum, auto


class Phase(Enum):
    OPEN = auto()
    """It is being bid or played."""
    REOPENED = auto()
    """People said that it is not over, so the cards that are down may not end it."""
    UNPLAYED = auto()
    """Passed out or misdealt."""
    STOPPED = auto()
    """By a claim, a throw-in or a result."""
    PLAYED_OUT = auto()
    PENALISED = auto()

    @property
    def over(self) -> bool:
        return self not in (Phase.OPEN, Phase.REOPENED)

    def after(self, cue: "Cue") -> "Phase":
        return _TRANSITIONS[cue].get(self, self)


class Cue(Enum):
    # What is said, in the order that it is said.
    CALL = auto()
    CARD = auto()
    REOPEN = auto()
    REDEAL = auto()
    STOP = auto()
    # Then what follows from all that was said, in this order. A correction can take any of these away.
    NO_CALL = auto()
    SECOND_UPCARD = auto()
    LAST_CARD = auto()
    RENEGE_UPHELD = auto()


_TRANSITIONS: dict[Cue, dict[Phase, Phase]] = {
    Cue.CALL: {Phase.UNPLAYED: Phase.OPEN, Phase.REOPENED: Phase.OPEN},
    Cue.CARD: {Phase.REOPENED: Phase.OPEN},
    Cue.REOPEN: dict.fromkeys(Phase, Phase.REOPENED),
    Cue.REDEAL: dict.fromkeys(Phase, Phase.UNPLAYED),
    Cue.STOP: dict.fromkeys(Phase, Phase.STOPPED),
    Cue.NO_CALL: {Phase.STOPPED: Phase.OPEN},
    Cue.SECOND_UPCARD: {Phase.OPEN: Phase.UNPLAYED},
    Cue.LAST_CARD: {Phase.OPEN: Phase.PLAYED_OUT},
    Cue.RENEGE_UPHELD: dict.fromkeys(Phase, Phase.PENALISED),
}
