"""Turns looks at the table into landings: which corners are one card, and when it came and went."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import itemgetter

from companion.euchre.cards import Card
from companion.tracking.fans import fan_of, in_one_hand
from companion.tracking.landing import Landing
from companion.tracking.layout import Layout, Where
from companion.tracking.plane import Shape
from companion.tracking.sight import Sight, SightGauge
from companion.tracking.track import Corner, Track, nudged, same_place
from companion.vision.sighting import EVERYWHERE, Advice, Look, PlayArea, Sighting

_COVERED = 2.5  # seconds for which any hidden card is known again when it shows
_CARRIED = 1.2  # seconds in which a card is slid, or a won trick is moved and set down again
_TOGETHER = 0.4  # seconds within which a card's corners come into view
_IN_TRICK = 8.0  # seconds; a card that has lain longer and shows elsewhere was picked up and played
_FLASHED = 2.2  # seconds; an upcard lies longer
_PASSING = 0.7  # seconds; what went unread sooner than this was on its way
_NUDGED, _SLID = 1.0, 3.0  # card lengths that any card may be moved, and the latest
_FAINT = 0.2  # a lower chance of being a Euchre card is not worth a story's time
_CLEAR = 0.7
_THROWN = 0.4  # the length of a bearing that shows a card being put down
# How far two readings must agree to be of one card. The less their places say, the further.
_AKIN, _ALIKE, _SAME = 0.01, 0.3, 0.9


class Tabletop:
    def __init__(self, last_id: int = 0) -> None:
        self.layout = Layout()
        self.sight = Sight()
        self._last_id = last_id
        self._tracks: list[Track] = []
        self._gauge = SightGauge()
        self._after_gap = True

    @property
    def play_area(self) -> PlayArea | None:
        return self.layout.play_area

    @property
    def played(self) -> list[list[Sighting]]:
        """The corners of each card that lies in the play, and so is no secret."""
        cards = (card for card in self._tracks if card.landing.id and not (card.landing.aside or card.held))
        return [card.in_view for card in cards if card.in_view]

    def see(self, look: Look, reads: Mapping[Card, Card], *, held_up: bool = False) -> list[Landing]:
        """The landings that are new or changed. `reads` is the rules' word on what each face stands for."""
        if look.area == EVERYWHERE:
            self.layout.unsettle()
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
        strangers = [each for each in look.sightings if not self._know_again(each, look.time, missing)]
        for sighting in sorted(strangers, key=lambda each: -each.confidence):
            if owner := max(self._owners(sighting, look.time, missing), key=itemgetter(0), default=None):
                self._move(owner[1], sighting, owner[2], look.time)
            else:
                self._tracks.append(card := Track(Landing(0, (), look.time), reads))
                card.see(sighting)
        self._note_fans(look)
        self._admit([card for card in self._tracks if card not in before], look, held_up)
        self._note_unread(look, reads, held_up)
        for card in self._tracks:
            self._note_presence(card, look)
        self._note_won_trick(look.time)
        self._note_flash(look.time)
        changed = [card for card in self._tracks if card.landing != before.get(card)]
        return self._worth_telling(
            [card for card in changed if card.landing.id or not (card.set_aside or card.held)], look
        )

    def regain_sight(self, at: float, landings: Iterable[Landing]) -> list[Landing]:
        """After a gap or a restart, what lay there is taken for gone. What is still there lands anew."""
        self._after_gap, self._tracks = True, []
        return [replace(each, left=at) for each in landings if each.left is None]

    def corners(self, landing: Landing) -> list[Sighting]:
        """Those of a landing that are in view."""
        cards = (card for card in self._tracks if card.landing.id == landing.id)
        return [corner for card in cards for corner in card.in_view]

    # Which card an index is of

    def _may_show(self, landing: Landing, at: float) -> bool:
        """A hidden card is known again if an arm lifts, or the card that buried it is taken back."""
        if landing.left is None or at - landing.left < _COVERED:
            return True
        lying = (card.landing for card in self._tracks if card.landing.left is None and card.landing.id)
        return any(landing.arrived < other.arrived < landing.left + 0.25 for other in lying) or (
            at - landing.left < 2 * _COVERED and self._last_id == landing.id
        )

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
                    if card.agreement(sighting.odds) > least or card.reads_like(sighting.odds):
                        card.see(sighting, corner)
                        return True
        return False

    def _least_agreement(self, card: Track, at: float) -> float:
        """Once play has moved on, what seems more of a doubtful card may be the card it was taken for."""
        latest = card.landing.id in (0, self._last_id) or _is_new(card, at)
        return _ALIKE if latest or max(card.odds.values()) > 0.999 else 1

    def _owners(
        self, sighting: Sighting, at: float, just_seen: list[Corner]
    ) -> Iterator[tuple[float, Track, Corner | None]]:
        """Each card that a new index may be of: how well they agree, and which corner moved, if one did."""
        for card in reversed([card for card in self._tracks if card.corners and not card.held]):
            agreement, least = card.agreement(sighting.odds), self._least_agreement(card, at)
            together = bool(card.in_view) and at - card.landing.arrived < _TOGETHER
            fits = _AKIN if together else least if card.in_view else max(least, _SAME)
            if card.has_room_for(sighting) and agreement > fits and not _was_picked_up(card, at):
                yield agreement + 0.5, card, card.corner_facing(sighting) if len(card.corners) > 3 else None
            elif together and agreement > _SAME and self.layout.apart(card.shape, Shape.of([sighting])) < 1.5:
                yield agreement, card, None
            elif agreement > _SAME and self._may_have_slid(card, sighting, at):
                yield agreement, card, card.corner_facing(sighting)
            elif agreement > least:
                moved = (old for old in card.corners if old in just_seen and not old.in_view)
                yield from ((agreement, card, old) for old in moved if nudged(old.sighting, sighting))

    def _may_have_slid(self, card: Track, sighting: Sighting, at: float) -> bool:
        """A card is pushed a little under a hand, or slid into the play at once."""
        landing, now = card.landing, Shape.of([sighting])
        if card.clearly_in_view or not landing.id or not card.is_parallel_to(sighting):
            return False
        hidden = at - (landing.left or at)
        if hidden > _COVERED or _was_picked_up(card, at):
            return False
        latest = all(other.landing.id <= landing.id or other.chance < _CLEAR for other in self._tracks)
        slid = latest and hidden < _CARRIED and len(self._swept(at)) < 2
        near = self.layout.apart(card.shape, now) < (_SLID if slid else _NUDGED)
        return near and self.layout.where(now, at) is Where.IN_PLAY

    def _move(self, card: Track, sighting: Sighting, corner: Corner | None, at: float) -> None:
        """The latest card may yet turn out to lie in the play."""
        card.see(sighting, corner)
        if card.landing.aside and card.landing.id == self._last_id:
            card.landing = replace(card.landing, aside=self.layout.where(card.shape, at) is not Where.IN_PLAY)

    # What has come and gone

    def _admit(self, cards: list[Track], look: Look, held_up: bool) -> None:
        """Says of each new card whether it lies in the play, and where it came from."""
        thrown = math.hypot(*look.bearing) > _THROWN
        for card in cards:
            fan = max(self._fan_size(index, look) for index in card.in_view)
            where = self.layout.where(card.shape, look.time, fan=fan, thrown=thrown)
            card.held = where is Where.HELD or (held_up and (where is Where.ASIDE or not self.play_area))
            came = self.layout.on_table(look.bearing, card.shape)
            card.landing = replace(card.landing, came=came, aside=where is Where.ASIDE)
            card.fault = look.fault
        self._name_unread([card for card in cards if not card.held and card.chance >= _FAINT], look)

    def _note_fans(self, look: Look) -> None:
        """A card of one that was taken for lying is withdrawn."""
        for index in (*look.sightings, *look.unsteady):
            if (fan := self._fan_size(index, look)) > 1:
                shape = Shape.of([index])
                if self.layout.where(shape, look.time, fan=fan, thrown=True) is Where.HELD:
                    self.layout.hold(shape, look.time)
                    for card in self._landed:
                        if card.agreement(index.odds) > _SAME and in_one_hand(card.shape, shape):
                            card.hold()

    def _fan_size(self, index: Sighting, look: Look) -> int:
        """Cards that have landed do not count: a pile or a gathered trick is no hand."""
        if len(fan := fan_of(index, (*look.sightings, *look.unsteady))) == 1:
            return 1
        return sum(all(card.agreement(each.odds) < _ALIKE for card in self._landed) for each in fan)

    @property
    def _landed(self) -> list[Track]:
        return [card for card in self._tracks if card.landing.id and card.corners and not card.held]

    def _name_unread(self, cards: list[Track], look: Look) -> None:
        """A card that is read at last takes the place, in the order of play, of the thing that lay there."""
        for blank in [card for card in self._tracks if self._has_lost_unread(card, look)]:
            place = complex(*blank.unread_at or (0, 0))
            card = min(cards, key=lambda card: abs(card.shape.middle - place), default=None)
            # Unless something has just come, and so has buried it.
            if (
                card
                and (look.again or len(cards) > 1)
                and abs(card.shape.middle - place) < 5 * card.shape.size
            ):
                cards.remove(card)
                self._tracks.remove(card)
                for sighting in card.in_view:
                    blank.see(sighting)
                blank.landing = replace(blank.landing, aside=card.landing.aside)
                self.layout.learn(card.shape, blank.landing.came)

    def _note_unread(self, look: Look, reads: Mapping[Card, Card], held_up: bool) -> None:
        for place in look.unread:
            if not held_up and all(card.unread_at != place for card in self._tracks):
                landing = Landing(
                    0, (), look.time, came=self.layout.on_table(look.bearing, None), unread=True
                )
                self._tracks.append(Track(landing, reads, unread_at=place, fault=look.fault))

    def _has_lost_unread(self, card: Track, look: Look) -> bool:
        place = card.unread_at
        return bool(
            place and card.landing.left is None and look.area.holds(place) and place not in look.unread
        )

    def _note_presence(self, card: Track, look: Look) -> None:
        if card.in_view and card.landing.left is not None:
            card.landing = replace(card.landing, left=None, went=(0.0, 0.0))
        elif self._has_lost_unread(card, look) or (
            card.corners and not card.in_view and card.landing.left is None
        ):
            card.landing = replace(
                card.landing, left=look.time, went=self.layout.on_table(look.bearing, None)
            )

        if card.landing.unread and card.landing.left == look.time and self._was_no_card(card, look):
            card.landing = replace(card.landing, unread=False)
            self._gauge.discount(card)

    def _was_no_card(self, blank: Track, look: Look) -> bool:
        """It was a known card seen badly, or a trick on its way out. A new one that was read was named."""
        explained = any(
            math.dist(each.at, blank.unread_at or each.at) < 3 * each.size for each in look.sightings
        )
        return look.again and (explained or look.time - blank.landing.arrived < _PASSING)

    def _swept(self, at: float) -> list[Track]:
        played = (
            card for card in self._tracks if card.landing.id and card.corners and not card.landing.aside
        )
        return [card for card in played if not card.in_view and at - (card.landing.left or at) < _CARRIED]

    def _note_won_trick(self, at: float) -> None:
        """Cards that have just been swept, and show again in another place, were carried there."""
        if len(swept := self._swept(at)) < 2:
            return
        new = [card for card in self._tracks if card.in_view and not card.landing.id and _is_new(card, at)]
        for card in new:
            least = _ALIKE if len(new) > 1 or card.landing.aside else _SAME
            card.set_aside |= any(card.agreement(old.odds) > least for old in swept)

    def _note_flash(self, at: float) -> None:
        """A card aside was in a hand if it soon goes by itself, or stands upright as play goes on."""
        clear, plane = [card for card in self._tracks if card.chance >= _CLEAR], self.layout.plane
        for card in clear:
            if not card.landing.aside or at - card.landing.arrived > _FLASHED:
                continue
            others = [other.landing for other in clear if other.agreement(card.odds) < _ALIKE]
            went_alone = card.landing.left == at and not any(
                at in (each.arrived, each.left) for each in others
            )
            played_on = any(each.arrived == at and not each.aside for each in others)
            if went_alone or (played_on and plane and plane.is_upright(card.shape)):
                card.landing = replace(card.landing, odds=())

    def _worth_telling(self, cards: list[Track], look: Look) -> list[Landing]:
        """Score cards and shadows are followed so as not to be read anew, but get no id."""
        new = [
            card
            for card in cards
            if not card.landing.id
            and (card.landing.unread or card.chance >= (_CLEAR if card.landing.aside else _FAINT))
        ]
        sweeping = (
            sum(look.time - (card.landing.left or 0) < _TOGETHER for card in self._swept(look.time)) > 1
        )
        if playing := [
            card for card in new if not (card.landing.aside or (sweeping and card.landing.unread))
        ]:
            self._gauge.count(max(playing, key=lambda card: card.chance))
        elif len(new) == 1 and (marked := self.layout.marked) and marked.reach(new[0].shape.middle) > 1:
            new[0].fault = Advice.OUTSIDE
            self._gauge.count(new[0])
        self.sight = self._gauge.read(self.layout.plane)
        alone = sum(card.chance >= _CLEAR for card in new) == 1  # Several are a trick set down, not plays.
        for card in new:
            self._last_id += 1
            came = card.landing.came
            teaches = (
                alone and card.chance >= _CLEAR and (not card.landing.aside or math.hypot(*came) > _THROWN)
            )
            card.landing = replace(
                card.landing,
                id=self._last_id,
                arrived=look.time,
                came=self.layout.learn(card.shape, came) if teaches else came,
                after_gap=self._after_gap,
                sight=self.sight.quality,
            )
        told = [card.landing for card in cards if card.landing.id]
        self._after_gap = self._after_gap and not told
        return told


def _is_new(card: Track, at: float) -> bool:
    return at - card.landing.arrived < 1


def _was_picked_up(card: Track, at: float) -> bool:
    """It lay for long and then went, as an upcard does that the dealer may now play."""
    return at - card.landing.arrived > _IN_TRICK and at - (card.landing.left or at) > _TOGETHER
