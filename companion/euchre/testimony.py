"""The latest word on each thing in one hand, before anything is judged."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.euchre import events as ev
from companion.euchre.cards import Card
from companion.euchre.score import Score
from companion.euchre.seats import Seat


@dataclass(frozen=True)
class Testimony:
    score: Score | None = None
    dealer: Seat | None = None
    upcard: ev.Upcard | None = None
    call: ev.Call | None = None
    challenger: Seat | None = None
    shown: Mapping[Seat, tuple[Card, ...]] = field(default_factory=dict)
    doubtful: Mapping[Seat, tuple[Card, ...]] = field(default_factory=dict)
    """The shown cards that may have been misread."""
    showing: Seat | None = None
    """Who is about to hold their cards up."""
    cards: Mapping[tuple[int, Seat], Card | None] = field(default_factory=dict)
    rulings: Mapping[tuple[int, Seat], bool] = field(default_factory=dict)
    spotted: Seat | None = None
    ending: ev.Ending | None = None
    watched: ev.Watched | None = None
    reopened: bool = False
    """People said that it is not over, so the camera may not end it on the same cards."""
    confirmed: frozenset[type] = frozenset()
    """The kinds of event that were said again or in answer to a question, and so are not to be doubted."""
    begun: float | None = None
    """When it was first called or ended by a tap."""
    ended: float | None = None
    """When it was first ended by a tap."""

    def after(self, entry: ev.Entry) -> Testimony:
        said = self._hear(entry.event)
        if isinstance(entry.event, ev.Answer):
            asked = self.watched is not None and self.watched.question is not None
            if asked or (self.call and self.watched and self.watched.tricks):
                said = replace(said, confirmed=said.confirmed | {type(entry.event)})
        if isinstance(entry.event, ev.Call | ev.Ending) and said.begun is None:
            said = replace(said, begun=entry.at)
        if isinstance(entry.event, ev.Ending) and self.ending is None:
            said = replace(said, ended=entry.at)
        return said

    def _hear(self, event: ev.Event) -> Testimony:
        match event:
            case ev.Watched():
                more = _count(event) > _count(self.watched)
                return replace(self, watched=event, reopened=self.reopened and not more)
            case ev.SetScore(score):
                return replace(self, score=score)
            case ev.Deal(dealer):
                return replace(self, dealer=dealer)
            case ev.Upcard():
                return replace(self, upcard=event)
            case ev.Call() if isinstance(self.ending, ev.PassOut | ev.Misdeal):
                return replace(self, call=event, ending=None, ended=None)
            case ev.Call():
                return replace(self, call=event, reopened=False)
            case ev.Challenge(seat):
                return replace(self, challenger=seat)
            case ev.Show(seat, ()):
                return replace(self, showing=seat)
            case ev.Show(seat, cards, doubtful):
                shown, doubts = {**self.shown, seat: cards}, {**self.doubtful, seat: doubtful}
                return replace(self, shown=shown, doubtful=doubts, showing=None)
            case ev.Played(trick, seat, card):
                return replace(self, cards={**self.cards, (trick, seat): card}, reopened=False)
            case ev.Ruling(seat, trick, upheld):
                return replace(self, rulings={**self.rulings, (trick, seat): upheld})
            case ev.Spotted(seat):
                return replace(self, spotted=seat)
            case ev.Reopen():
                dismissed = {renege: upheld for renege, upheld in self.rulings.items() if not upheld}
                return replace(self, ending=None, ended=None, spotted=None, rulings=dismissed, reopened=True)
            case ev.Result():
                overruled = dict.fromkeys(self.rulings, False)
                return replace(self, ending=event, spotted=None, rulings=overruled, reopened=False)
            case ev.PassOut() | ev.Misdeal():
                return replace(self, ending=event, spotted=None, reopened=False)
            case ev.Claim() | ev.ThrowIn():
                return replace(self, ending=event, reopened=False)
        return self


def _count(watched: ev.Watched | None) -> int:
    return sum(len(trick.plays) for trick in watched.tricks) if watched else 0
