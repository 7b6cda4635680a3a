"""Turns looks at the table into landings: which corners are one card, and when it came and went."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.euchre.cards import DECK, Card
from companion.sighting import Look, Sighting
from companion.tracking.landing import Landing
from companion.tracking.layout import Layout

_EUCHRE = frozenset(DECK)
_COVERED = 2.5  # seconds for which any hidden card is known again when it shows
_UNLISTED = 3e-4  # the chance of a card that a reading does not list
_FAINT = 0.2  # a lower chance of being a Euchre card is not worth a story's time
_CLEAR = 0.7


@dataclass(eq=False)
class _Corner:
    sighting: Sighting
    in_view: bool = True
    votes: Counter[Card | None] = field(default_factory=Counter)

    def see(self, sighting: Sighting) -> None:
        """Frames of a card at rest repeat their errors, so they are averaged, the clear ones most."""
        weight = sighting.confidence**2
        self.votes.update({card: weight * chance for card, chance in sighting.odds.items()})
        self.votes.update({None: weight * max(0.0, 1 - sum(sighting.odds.values()))})
        self.sighting, self.in_view = sighting, True


@dataclass(eq=False)
class _Lying:
    landing: Landing
    corners: list[_Corner]
    odds: Mapping[Card, float] = field(default_factory=dict)
    """Over all 52, unlike the landing's."""

    def pool(self) -> None:
        """Opposite corners err apart. A third and fourth add less: all share lettering and light."""
        trust = min(1, 2 / len(self.corners)) ** 0.3
        readings = [(corner.votes, corner.votes.total()) for corner in self.corners]
        weights = {
            card: math.prod(max(votes[card] / total, _UNLISTED) for votes, total in readings) ** trust
            for card in dict.fromkeys(card for votes, _ in readings for card in votes)
        }
        total = sum(weights.values())
        self.odds = {card: weight / total for card, weight in weights.items() if card}
        likely = [(card, round(p, 5)) for card, p in self.odds.items() if card in _EUCHRE and p > 1e-4]
        self.landing = replace(self.landing, odds=tuple(sorted(likely, key=lambda each: -each[1])[:5]))


class Tabletop:
    def __init__(self, last_id: int = 0) -> None:
        self._last_id = last_id
        self._lying: list[_Lying] = []
        self._layout = Layout()
        self._after_gap = True

    def see(self, look: Look, *, held_up: bool = False) -> list[Landing]:
        """The landings that are new or changed."""
        self._lying = [card for card in self._lying if self._may_show(card.landing, look.time)]
        before = {card: card.landing for card in self._lying}
        missing = [
            corner
            for card in self._lying
            for corner in card.corners
            if corner.in_view and look.area.holds(corner.sighting.at)
        ]
        for corner in missing:
            corner.in_view = False
        strangers = [
            sighting for sighting in look.sightings if not self._know_again(sighting, look.time, missing)
        ]
        for sighting in sorted(strangers, key=lambda each: -each.confidence):
            self._place(sighting, look, missing, held_up)
        for card in self._lying:
            self._note_presence(card, look)
        return self._worth_telling(
            [card for card in self._lying if card.landing != before.get(card)], look.time
        )

    def regain_sight(self, at: float, landings: Iterable[Landing]) -> list[Landing]:
        """After a gap or a restart, what lay there is taken for gone. What is still there lands anew."""
        self._after_gap, self._lying = True, []
        return [replace(each, left=at) for each in landings if each.left is None]

    def corners(self, landing: Landing) -> list[Sighting]:
        """Those of a landing that are in view."""
        cards = (card for card in self._lying if card.landing.id == landing.id)
        return [corner.sighting for card in cards for corner in card.corners if corner.in_view]

    def _may_show(self, landing: Landing, at: float) -> bool:
        """A hidden card is known again if an arm lifts, or the card that buried it is taken back."""
        if landing.left is None or at - landing.left < _COVERED:
            return True
        lying = (card.landing for card in self._lying if card.landing.left is None and card.landing.id)
        return any(landing.arrived < other.arrived < landing.left + 0.25 for other in lying) or (
            at - landing.left < 2 * _COVERED and self._last_id == landing.id
        )

    def _worth_telling(self, cards: list[_Lying], at: float) -> list[Landing]:
        """Score cards and shadows are followed so as not to be read anew, but get no id."""
        told, alone = [], sum(not card.landing.id and _chance(card) >= _CLEAR for card in cards) == 1
        for card in cards:
            if not card.landing.id and _chance(card) >= (_CLEAR if card.landing.aside else _FAINT):
                self._last_id += 1
                corners, came = [corner.sighting for corner in card.corners], card.landing.came
                if alone and _chance(card) >= _CLEAR:  # Several at once are a trick set down, not plays.
                    came = self._layout.learn(corners, came)
                card.landing = replace(
                    card.landing, id=self._last_id, arrived=at, came=came, after_gap=self._after_gap
                )
            if card.landing.id:
                told.append(card.landing)
        self._after_gap = self._after_gap and not told
        return told

    def _know_again(self, sighting: Sighting, at: float, just_seen: list[_Corner]) -> bool:
        for card in reversed(self._lying):
            for corner in card.corners:
                if corner.sighting is sighting:
                    corner.in_view = True
                    return True
                if _same_place(corner.sighting, sighting):
                    unsure = min(corner.sighting.confidence, sighting.confidence) < 0.9
                    alike = _agreement(card.odds, sighting.odds) > 0.3
                    if (alike or unsure) if corner in just_seen else alike and self._may_grow(card, at):
                        corner.see(sighting)
                        card.pool()
                        return True
        return False

    def _may_grow(self, card: _Lying, at: float) -> bool:
        """Once play has moved on, what seems more of a doubtful card may be the card it was taken for."""
        latest = card.landing.id in (0, self._last_id) or at - card.landing.arrived < 1
        return latest or max(card.odds.values()) > 0.999

    def _place(self, sighting: Sighting, look: Look, just_seen: list[_Corner], held_up: bool) -> None:
        """A new corner is of a card that was nudged, of one that shows more of itself, or of a new card."""
        corner = _Corner(sighting)
        corner.see(sighting)
        for card in reversed(self._lying):
            if not self._may_grow(card, look.time):
                continue
            agreement = _agreement(card.odds, sighting.odds)
            shown = [each.sighting for each in card.corners if each.in_view]
            fits = bool(shown) and all(_one_card(other, sighting) for other in shown[:2])
            # Corners that land together need less in common, since one of them may be misread.
            together = bool(shown) and look.time - card.landing.arrived < 0.4
            akin = agreement > 1e-4 or min(sighting.confidence, max(card.odds.values())) < 0.8
            if (agreement > 0.3 and (fits or together)) or (together and fits and akin):
                card.corners.append(corner)
                return card.pool()
            for old in card.corners if agreement > 0.3 else ():
                if old in just_seen and not old.in_view and _apart(old.sighting, sighting) < 4:
                    old.see(sighting)
                    return card.pool()
        aside = self._layout.is_aside(sighting)
        if held_up and (aside or not self._layout.is_known):
            return None
        landing = Landing(0, (), look.time, came=self._layout.on_table(look.bearing, sighting), aside=aside)
        self._lying.append(card := _Lying(landing, [corner]))
        return card.pool()

    def _note_presence(self, card: _Lying, look: Look) -> None:
        in_view = any(corner.in_view for corner in card.corners)
        if in_view and card.landing.left is not None:
            card.landing = replace(card.landing, left=None, went=(0.0, 0.0))
        elif not in_view and card.landing.left is None:
            went = self._layout.on_table(look.bearing, card.corners[0].sighting)
            card.landing = replace(card.landing, left=look.time, went=went)


def _chance(card: _Lying) -> float:
    return sum(chance for _, chance in card.landing.odds)


def _agreement(one: Mapping[Card, float], other: Mapping[Card, float]) -> float:
    return sum(chance * one.get(card, 0) for card, chance in other.items())


def _apart(one: Sighting, other: Sighting) -> float:
    return math.dist(one.at, other.at) / one.size


def _alignment(one: Sighting, other: Sighting) -> float:
    """The cosine between their directions."""
    (a, b), (c, d) = one.down, other.down
    return (a * c + b * d) / (math.hypot(a, b) * math.hypot(c, d))


def _same_place(one: Sighting, other: Sighting) -> bool:
    return _apart(one, other) < 0.45 and _alignment(one, other) > 0.85


def _one_card(one: Sighting, other: Sighting) -> bool:
    """Whether two indices lie as corners of one card do."""
    alignment = _alignment(one, other)
    if abs(alignment) < 0.93 or not 1.2 < _apart(one, other) < 9:
        return False
    x, y = other.at[0] - one.at[0], other.at[1] - one.at[1]
    (a, b), (c, d) = one.across, one.down
    area = (a * d - b * c) or 1
    across, along = abs((d * x - c * y) / area), (a * y - b * x) / area
    if alignment > 0:  # The other top corner of a four-index card.
        return abs(along) < 0.8 and across < 5
    return along > 1 and (across < 0.8 or 0.35 < across / along < 1.2)
