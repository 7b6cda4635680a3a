"""The latest word on each thing in one hand, before anything is judged."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.phases import Cue, Phase
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat

_CUES = {
    ev.Call: Cue.CALL,
    ev.Played: Cue.CARD,
    ev.Reopen: Cue.REOPEN,
    ev.PassOut: Cue.REDEAL,
    ev.Misdeal: Cue.REDEAL,
    ev.Claim: Cue.STOP,
    ev.ThrowIn: Cue.STOP,
    ev.Result: Cue.STOP,
}


@dataclass(frozen=True)
class Testimony:
    score: Score | None = None
    adjustment: Score = field(default_factory=Score)
    finish: bool = False
    substitutes: Mapping[Seat, Player] = field(default_factory=dict)
    dealer: Seat | None = None
    upcard: ev.Upcard | None = None
    call: ev.Call | None = None
    challenger: Seat | None = None
    shown: Mapping[Seat, tuple[Card, ...]] = field(default_factory=dict)
    doubtful: Mapping[Seat, tuple[Card, ...]] = field(default_factory=dict)
    """The shown cards that may have been misread."""
    showing: Seat | None = None
    """Who is about to hold their cards up."""
    exchanged: frozenset[Seat] = frozenset()
    cards: Mapping[tuple[int, Seat], Card | None] = field(default_factory=dict)
    rulings: Mapping[tuple[int, Seat], bool] = field(default_factory=dict)
    spotted: Seat | None = None
    watched: ev.Watched | None = None
    phase: Phase = Phase.OPEN
    """As far as what was said moves it."""
    ending: ev.Ending | None = None
    confirmed: frozenset[type] = frozenset()
    """The kinds of event that were said again or in answer to a question, and so are not to be doubted."""
    begun: float | None = None
    """When it was first called or ended by a tap."""
    ended: float | None = None
    """When it was first ended by a tap."""

    def after(self, entry: ev.Entry) -> Testimony:
        event = entry.event
        said = self._hear(event)
        more = isinstance(event, ev.Watched) and _count(event) > _count(self.watched)
        if cue := Cue.CARD if more else _CUES.get(type(event)):
            said = replace(said, phase=self.phase.after(cue))
        if isinstance(event, ev.Ending):
            said = replace(said, ending=event, ended=self.ended if self.ending else entry.at)
        elif self.ending and not said.phase.over:
            said = replace(said, ending=None, ended=None)
        if isinstance(event, ev.Answer):
            asked = self.watched is not None and self.watched.question is not None
            if asked or (self.call and self.watched and self.watched.tricks):
                said = replace(said, confirmed=said.confirmed | {type(event)})
        if isinstance(event, ev.Call | ev.Ending) and said.begun is None:
            said = replace(said, begun=entry.at)
        return said

    def _hear(self, event: ev.Event) -> Testimony:
        match event:
            case ev.Watched():
                return replace(self, watched=event)
            case ev.SetScore(score):
                return replace(self, score=score, adjustment=Score())
            case ev.Adjust(points):
                return replace(self, adjustment=self.adjustment + points)
            case ev.Finish():
                return replace(self, finish=True)
            case ev.Substitute(seat, player):
                return replace(self, substitutes={**self.substitutes, seat: player})
            case ev.Deal(dealer):
                return replace(self, dealer=dealer)
            case ev.Upcard():
                return replace(self, upcard=event)
            case ev.Call():
                return replace(self, call=event)
            case ev.Challenge(seat):
                return replace(self, challenger=seat)
            case ev.Show(seat, ()):
                return replace(self, showing=seat)
            case ev.Show(seat, cards, doubtful):
                shown, doubts = {**self.shown, seat: cards}, {**self.doubtful, seat: doubtful}
                return replace(self, shown=shown, doubtful=doubts, showing=None)
            case ev.Exchange(seat):
                others = {each: cards for each, cards in self.shown.items() if each is not seat}
                return replace(self, shown=others, exchanged=self.exchanged | {seat})
            case ev.Played(trick, seat, card):
                return replace(self, cards={**self.cards, (trick, seat): card})
            case ev.Ruling(seat, trick, upheld):
                return replace(self, rulings={**self.rulings, (trick, seat): upheld})
            case ev.Spotted(seat):
                return replace(self, spotted=seat)
            case ev.Reopen():
                dismissed = {renege: upheld for renege, upheld in self.rulings.items() if not upheld}
                return replace(self, spotted=None, rulings=dismissed)
            case ev.Result():
                return replace(self, spotted=None, rulings=dict.fromkeys(self.rulings, False))
            case ev.PassOut() | ev.Misdeal():
                return replace(self, spotted=None)
        return self


def _count(watched: ev.Watched | None) -> int:
    return sum(len(trick.plays) for trick in watched.tricks) if watched else 0
