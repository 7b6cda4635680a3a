"""The latest word on each thing in one hand, before anything is judged."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.euchre import events as ev
from companion.euchre.cards import Card, Trump
from companion.euchre.score import Score
from companion.euchre.seats import Player, Seat, Side


@dataclass(frozen=True)
class Testimony:
    score: Score | None = None
    adjustment: Score = field(default_factory=Score)
    finish: bool = False
    substitutes: Mapping[Seat, Player] = field(default_factory=dict)
    dealer: Seat | None = None
    upcard: ev.Upcard | None = None
    call: ev.Call | None = None
    trump: Trump | None = None
    makers: Side | None = None
    """With `trump`, what people said of a hand whose call they did not tap."""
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
    ending: ev.Ending | None = None
    reopened: bool = False
    """People said that the hand is not over, so the cards that are down may not end it."""
    confirmed: frozenset[type] = frozenset()
    """The kinds of event that were said again or in answer to a question, and so are not to be doubted."""
    begun: float | None = None
    """When it was first called or ended by a tap."""
    ended: float | None = None
    """When it was first ended by a tap."""

    @property
    def under_way(self) -> bool:
        """Whether the hand was begun by a tap, or has cards enough for the camera to guess its call."""
        return self.begun is not None or bool(self.watched and self.watched.calls and self.watched.tricks)

    def after(self, entry: ev.Entry) -> Testimony:
        event = entry.event
        said = self._hear(event)
        if isinstance(event, ev.Ending):
            said = replace(said, ending=event, ended=self.ended if self.ending else entry.at, reopened=False)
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
                return replace(
                    self, watched=event, reopened=self.reopened and not _has_more(event, self.watched)
                )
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
                said = replace(self, call=event, reopened=False)
                return said._unended() if isinstance(self.ending, ev.PassOut | ev.Misdeal) else said
            case ev.Trumps(trump):
                return replace(self, trump=trump)
            case ev.Makers(side):
                return replace(self, makers=side)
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
                return replace(self, cards={**self.cards, (trick, seat): card}, reopened=False)
            case ev.Ruling(seat, trick, upheld):
                return replace(self, rulings={**self.rulings, (trick, seat): upheld})
            case ev.Spotted(seat):
                return replace(self, spotted=seat)
            case ev.Reopen():
                dismissed = {renege: upheld for renege, upheld in self.rulings.items() if not upheld}
                return replace(self._unended(), spotted=None, rulings=dismissed, reopened=True)
            case ev.Result() | ev.Points():
                return replace(self, spotted=None, rulings=dict.fromkeys(self.rulings, False))
            case ev.PassOut() | ev.Misdeal():
                return replace(self, spotted=None)
        return self

    def _unended(self) -> Testimony:
        return replace(self, ending=None, ended=None)


def _has_more(account: ev.Watched, before: ev.Watched | None) -> bool:
    """Whether the camera has seen another card."""
    now, then = (sum(len(trick.plays) for trick in each.tricks) for each in (account, before or ev.Watched()))
    return now > then
