"""All that a table was told, in order. Told the same again, a table does exactly the same."""

from dataclasses import dataclass

from companion.euchre import events as ev
from companion.records import codec
from companion.tracking.landing import Landing
from companion.tracking.sight import Sight


@dataclass(frozen=True)
class Tapped:
    event: ev.Event
    at: float
    hand: int | None = None
    stamp: ev.Stamp | None = None


@dataclass(frozen=True)
class Noted:
    at: float
    landings: tuple[Landing, ...] = ()
    sight: Sight | None = None


@dataclass(frozen=True)
class Blinded:
    at: float


@dataclass(frozen=True)
class Thought:
    """The search took one step. Where these fall among the taps depends on the machine's speed."""


Cue = Tapped | Noted | Blinded | Thought
codec.tag(Cue, {Tapped: "tap", Noted: "note", Blinded: "blind", Thought: "think"})


@dataclass(frozen=True)
class Transcript:
    entries: tuple[ev.Entry, ...]
    landings: tuple[Landing, ...]
    """These two are what the journal held when the table began."""
    cues: tuple[Cue, ...]


def add(cues: list[Cue], cue: Cue) -> None:
    """Of frames in a row that showed nothing new, only the last needs to be kept."""
    if cues and _is_idle(cue) and _is_idle(cues[-1]):
        cues.pop()
    cues.append(cue)


def _is_idle(cue: Cue) -> bool:
    return isinstance(cue, Noted) and not (cue.landings or cue.sight)
