"""Turns looks at the table into landings: which corners are one card, and when it came and went."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import itemgetter

from companion.euchre.cards import Card
from companion.tracking.landing import Landing
from companion.tracking.layout import Layout
from companion.tracking.track import Corner, Track, nudged, same_place
from companion.vision.sighting import EVERYWHERE, Look, Sighting

_COVERED = 2.5  # seconds for which any hidden card is known again when it shows
_CARRIED = 1.2  # seconds in which a won trick is moved and set down again
_TOGETHER = 0.4  # seconds within which a card's corners come into view
_FAINT = 0.2  # a lower chance of being a Euchre card is not worth a story's time
_CLEAR = 0.7
# How far two readings must agree to be of one card. The less their places say, the further.
_AKIN, _ALIKE, _SAME = 0.01, 0.3, 0.9


class Tabletop:
    def __init__(self, last_id: int = 0) -> None:
        self._last_id = last_id
        self._tracks: list[Track] = []
        self._layout = Layout()
        self._after_gap = True

    def see(self, look: Look, reads: Mapping[Card, Card], *, held_up: bool = False) -> list[Landing]:
        """The landings that are new or changed. `reads` is the rules' word on what each face stands for."""
        if look.area == EVERYWHERE:
            self._layout.unsettle()
        self._tracks = [card for card in self._tracks if self._may_show(card.landing, look.time)]
        before = {card: card.landing for card in self._tracks}
        missing = [
            corner
            for card in self._tracks
            for corner in card.corners
            if corner.in_view and look.area.holds(corner.sighting.at)
        ]
        for corner in missing:
            corner.in_view = False
        strangers = [
            sighting for sighting in look.sightings if not self._know_again(sighting, look.time, missing)
        ]
        for sighting in sorted(strangers, key=lambda each: -each.confidence):
            self._place(sighting, look, reads, missing, held_up)
        for card in self._tracks:
            self._note_presence(card, look)
        self._note_won_trick(look.time)
        changed = [card for card in self._tracks if card.landing != before.get(card) and not card.set_aside]
        return self._worth_telling(changed, look.time)

    def regain_sight(self, at: float, landings: Iterable[Landing]) -> list[Landing]:
        """After a gap or a restart, what lay there is taken for gone. What is still there lands anew."""
        self._after_gap, self._tracks = True, []
        return [replace(each, left=at) for each in landings if each.left is None]

    def corners(self, landing: Landing) -> list[Sighting]:
        """Those of a landing that are in view."""
        cards = (card for card in self._tracks if card.landing.id == landing.id)
        return [corner for card in cards for corner in card.in_view]

    def _may_show(self, landing: Landing, at: float) -> bool:
        """A hidden card is known again if an arm lifts, or the card that buried it is taken back."""
        if landing.left is None or at - landing.left < _COVERED:
            return True
        lying = (card.landing for card in self._tracks if card.landing.left is None and card.landing.id)
        return any(landing.arrived < other.arrived < landing.left + 0.25 for other in lying) or (
            at - landing.left < 2 * _COVERED and self._last_id == landing.id
        )

    def _worth_telling(self, cards: list[Track], at: float) -> list[Landing]:
        """Score cards and shadows are followed so as not to be read anew, but get no id."""
        told, alone = [], sum(not card.landing.id and card.chance >= _CLEAR for card in cards) == 1
        for card in cards:
            if not card.landing.id and card.chance >= (_CLEAR if card.landing.aside else _FAINT):
                self._last_id += 1
                corners, came = [corner.sighting for corner in card.corners], card.landing.came
                if alone and card.chance >= _CLEAR:  # Several at once are a trick set down, not plays.
                    came = self._layout.learn(corners, came)
                card.landing = replace(
                    card.landing, id=self._last_id, arrived=at, came=came, after_gap=self._after_gap
                )
            if card.landing.id:
                told.append(card.landing)
        self._after_gap = self._after_gap and not told
        return told

    def _know_again(self, sighting: Sighting, at: float, just_seen: list[Corner]) -> bool:
        for card in reversed(self._tracks):
            for corner in card.corners:
                if corner.sighting is sighting:
                    corner.in_view = True
                    return True
                if same_place(corner.sighting, sighting):
                    if corner not in just_seen:
                        least = self._least_agreement(card, at)
                    else:  # A clear reading that differs, of a card long at rest, is of another laid on it.
                        least = _ALIKE if sighting.confidence > _SAME and not _is_new(card, at) else _AKIN
                    if card.agreement(sighting.odds) > least:
                        card.see(sighting, corner)
                        return True
        return False

    def _least_agreement(self, card: Track, at: float) -> float:
        """Once play has moved on, what seems more of a doubtful card may be the card it was taken for."""
        latest = card.landing.id in (0, self._last_id) or _is_new(card, at)
        return _ALIKE if latest or max(card.odds.values()) > 0.999 else 1

    def _place(
        self,
        sighting: Sighting,
        look: Look,
        reads: Mapping[Card, Card],
        just_seen: list[Corner],
        held_up: bool,
    ) -> None:
        """A new corner is of a card that was nudged, of one that shows more of itself, or of a new card."""
        if owner := max(self._owners(sighting, look.time, just_seen), key=itemgetter(0), default=None):
            _, card, corner = owner
            return card.see(sighting, corner)
        aside = self._layout.is_aside(sighting)
        if held_up and (aside or not self._layout.is_known):
            return None
        landing = Landing(0, (), look.time, came=self._layout.on_table(look.bearing, sighting), aside=aside)
        self._tracks.append(card := Track(landing, reads))
        return card.see(sighting)

    def _owners(
        self, sighting: Sighting, at: float, just_seen: list[Corner]
    ) -> Iterator[tuple[float, Track, Corner | None]]:
        """Each card that a new index may be of: how well they agree, and which corner moved, if one did."""
        for card in reversed(self._tracks):
            agreement, least = card.agreement(sighting.odds), self._least_agreement(card, at)
            together = bool(card.in_view) and at - card.landing.arrived < _TOGETHER
            if card.has_room_for(sighting) and agreement > (_AKIN if together else least):
                yield agreement + 0.5, card, None
            elif together and agreement > _SAME:
                yield agreement, card, None
            elif agreement > least:
                moved = (old for old in card.corners if old in just_seen and not old.in_view)
                yield from ((agreement, card, old) for old in moved if nudged(old.sighting, sighting))

    def _note_presence(self, card: Track, look: Look) -> None:
        if card.in_view and card.landing.left is not None:
            card.landing = replace(card.landing, left=None, went=(0.0, 0.0))
        elif not card.in_view and card.landing.left is None:
            went = self._layout.on_table(look.bearing, card.corners[0].sighting)
            card.landing = replace(card.landing, left=look.time, went=went)

    def _note_won_trick(self, at: float) -> None:
        """Cards that have just been swept, and show again in another place, were carried there."""
        played = (card for card in self._tracks if card.landing.id and not card.landing.aside)
        swept = [card for card in played if (left := card.landing.left) and at - left < _CARRIED]
        if len(swept) < 2:
            return
        new = [card for card in self._tracks if card.in_view and not card.landing.id and _is_new(card, at)]
        for card in new:
            least = _ALIKE if len(new) > 1 or card.landing.aside else _SAME
            card.set_aside |= any(card.agreement(old.odds) > least for old in swept)


def _is_new(card: Track, at: float) -> bool:
    return at - card.landing.arrived < 1
