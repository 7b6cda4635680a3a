"""Watches a table: spends the networks only where the picture has changed and may hold a card."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from companion.vision import privacy
from companion.vision.arrays import MatLike
from companion.vision.background import Background, Paper
from companion.vision.doubts import Doubt, Doubts
from companion.vision.gate import Change, Gate
from companion.vision.mirror import MirroredError
from companion.vision.outline import (
    around,
    bounds,
    card_outline,
    clear_cards,
    clearest_middle,
    encloses,
    joined,
)
from companion.vision.reading.recognizer import Recognizer
from companion.vision.scanner import SURE, Scanner
from companion.vision.sighting import EDGE, EVERYWHERE, NOWHERE, Look, PlayArea, Point, Region, Sighting
from companion.vision.steady import Steadier
from companion.vision.tremor import Tremor

_FRAME = 0.11, 0.045  # the least seconds between frames, at a quiet table and a busy one
_PAUSES = 0.25, 0.6  # seconds before a second and a third look at what is in doubt
_WATCHED = 0.7  # seconds for which a card away from the play must keep perfectly still
_GLANCES = 8.0  # seconds between glances at what trembles in one place
_FOCUSING = 1.5  # seconds to wait for a sharp frame
_HELD_UP = 0.3  # seconds between looks at cards that are held up
_WIDEST = 20  # index heights; a larger part is too dear to search again for a doubt
_CARD = 16  # a card's area, in squares of an index's height


class Eye:
    def __init__(self, recognizer: Recognizer) -> None:
        self._scanner = Scanner(recognizer)
        self.play_area: PlayArea | None = None
        """Cards are read at once there. Set it as the table learns it."""
        self.in_view: list[Sighting] = []
        self._unread: list[Point] = []
        self._reported: set[Point] = set()
        self._doubts = Doubts()
        self._unsteady: list[Sighting] = []
        self._glances: deque[tuple[float, Region]] = deque(maxlen=8)
        self.picture = Steadier(np.zeros((1, 1, 3), np.uint8))
        self._looked = self._held_up = -math.inf
        self.forget()

    def forget(self) -> None:
        """The next frame is read whole, as after the camera was off."""
        self._afresh = True

    def wants(self, at: float) -> bool:
        """Whether a frame at this time would be looked at."""
        return self._afresh or not 0 <= at - self._looked < _FRAME[self._gate.is_busy or bool(self._doubts)]

    def look(self, frame: MatLike, at: float, *, held_up: bool = False) -> list[Look]:
        """What is new in this frame, which is mostly nothing. `held_up` also reads cards in a hand."""
        if self._afresh or frame.shape != self.picture.shape:
            self.picture = Steadier(frame, mirrored=self.picture.mirrored)
            self.in_view, self._unread, self._afresh = [], [], False
            return [self._begin(at)]
        self._scanner.learning = not held_up
        if not self.wants(at):
            return []
        self._looked = at
        if self.picture.take(frame, at, self.play_area) or (self._gate.is_upset and not held_up):
            return [self._begin(at)]
        self._gate.attend(self.play_area)
        changes = self._gate.watch(self.picture.small, at, self.picture.slack)
        self._background.watch(self.picture.small, self._gate, at, self.in_view)
        try:
            looks = [self._follow(change, at) for change in changes]
            looks += [self._look_again(doubt, at) for doubt in list(self._doubts) if at >= doubt.due]
            looks.append(self._drop_held(at))
        except MirroredError:
            self.picture.flip()
            self.in_view, self._unread = [], []
            return [self._begin(at)]
        if self._unsteady:  # First, since it tells what the others are.
            looks.insert(0, Look(at, area=NOWHERE, unsteady=tuple(self._unsteady), again=True))
            self._unsteady.clear()
        if held_up and at - self._held_up >= _HELD_UP:
            self._held_up = at
            looks.append(Look(at, tuple(self._scanner.held_up(self.picture)), held_up=True))
        return [look for look in looks if look]

    def veil(self, image: MatLike, played: Iterable[Sequence[Sighting]], scale: float = 1) -> MatLike:
        """A copy of the picture at some scale, hazy but for the cards with these corners."""
        return privacy.veil(image, played, self._gate, scale)

    def snapshot(self, corners: Sequence[Sighting]) -> bytes:
        """A JPEG of the card with these corners and nothing else, from the latest frame."""
        return privacy.proof(self.picture, corners, self._gate)

    def _begin(self, at: float) -> Look:
        """Every part of the picture will be read once it is at rest."""
        self._gate = Gate(self.picture.small, self.picture.cell, at)
        self._background = Background(self.picture.small, self.picture.cell)
        self._doubts.clear()
        self._looked = at
        self._reported = {*self._unread, *(each.at for each in self.in_view)}
        return Look(at, tuple(self.in_view), EVERYWHERE, unread=tuple(self._unread))

    def _follow(self, change: Change, at: float) -> Look | None:
        paper = self._background.paper(self.picture.small, self._gate, change)
        touched = [each for each in self.in_view if self._touches(change, each.at)]
        covered = [each for each in self._unread if self._touches(change, each)]
        if paper and not (touched or self._is_card_sized(paper)) and self._is_of_a_known_card(paper.box):
            paper = None
        if paper and self._may_be_held(paper, bearing := self._gate.bearing(paper.middle, at)):
            self._watch(paper.box, 2 * self._size, at, bearing)
            paper = None
        if not (paper or touched or covered):
            return None
        box = paper.box.grown(0.5 * self._size) if paper else change.box
        arrived = paper is not None and self._is_card_sized(paper)
        soft = self._is_soft(box)
        found = self._search(box, at, soft=soft, card_like=arrived) if paper else []
        news, gone = self._update(found, touched, soft=soft)
        place = clearest_middle(news) or (
            paper.middle if paper else clearest_middle(gone) or next(iter(covered), None)
        )
        bearing = self._gate.bearing(place, at) if place else (0.0, 0.0)
        if arrived or not paper:
            self._unread = [each for each in self._unread if each not in covered]
        self._explain(news)
        if unread := paper and arrived and self._is_unread(paper, gone):
            self._unread.append(paper.middle)
        doubtful = 0.2 < max((each.confidence for each in news), default=0) < SURE
        in_play = self._gate.reach(box.middle) < 1.25
        if troubled := in_play and (unread or doubtful or (soft and (paper or len(gone) < len(touched)))):
            self._doubts.add(Doubt(box, at + (0 if soft else _PAUSES[0]), bearing=bearing))
        if not (found or gone or unread or covered):
            return None
        return self._report(
            joined([box, change.box]), at, bearing, again=not arrived, troubled=box if troubled else None
        )

    def _drop_held(self, at: float) -> Look | None:
        """Towards the players the picture may never rest. An index there that goes or trembles is lost."""
        gate = self._gate
        held = [
            each
            for each in self.in_view
            if not gate.is_still(each.at)
            and (reach := gate.reach(each.at)) > EDGE
            and ((reach > 1 and gate.is_restless(each.at)) or self._background.is_bare(gate, each.at))
        ]
        if not held:
            return None
        self.in_view = [each for each in self.in_view if each not in held]
        return self._report(around(held, 1), at, (0.0, 0.0), again=True, troubled=None)

    def _may_be_held(self, paper: Paper, bearing: Point) -> bool:
        """It is outside the play area, or has no trail and is near its edge or where things keep moving."""
        trailed, restless = math.hypot(*bearing) > 0.6, self._gate.is_restless(paper.middle)
        reach = self._gate.reach(paper.middle)
        return reach > (1.25 if trailed and not restless else EDGE) or (restless and not trailed)

    def _lying(self, found: list[Sighting], at: float, kept_still: Tremor | None = None) -> list[Sighting]:
        """A hand may hang over the play. A new index where things keep moving must first keep still."""
        lying = []
        for index in found:
            known = any(_overlap(index, old) for old in self.in_view)
            if (
                known
                or not self._gate.is_restless(index.at)
                or (kept_still and kept_still.box.holds(index.at))
            ):
                lying.append(index)
            elif index.confidence > SURE and not kept_still:
                self._watch(around([index], 0.1), index.size, at, self._gate.bearing(index.at, at))
        return lying

    def _watch(self, box: Region, margin: float, at: float, bearing: Point) -> None:
        tremor = Tremor(self.picture, box.grown(0.5 * self._size))
        self._doubts.add(Doubt(box.grown(margin), at + _WATCHED, 0, bearing, tremor))

    def _is_card_sized(self, paper: Paper) -> bool:
        return 0.25 < paper.area / (_CARD * self._size**2) < 5

    def _is_of_a_known_card(self, box: Region) -> bool:
        """As when an arm lifts from the rest of it."""
        wholes = (
            bounds(card_outline(card, 1.2)) for card in clear_cards(self.in_view, SURE) if len(card) > 1
        )
        return any(whole.holds(box[:2]) and whole.holds(box[2:]) for whole in wholes)

    def _is_unread(self, paper: Paper, gone: list[Sighting]) -> bool:
        """Whether something the size of a card is no part of a known one, nor a trick being gathered."""
        if self.play_area and self._gate.reach(paper.middle) > 1:
            return False
        known = any(encloses(card_outline(card, 1), paper.middle) for card in clear_cards(self.in_view))
        noted = any(math.dist(each, paper.middle) < 3.5 * self._size for each in self._unread)
        return not (known or noted) and len({each.card for each in gone}) < 3

    def _is_soft(self, box: Region) -> bool:
        return self.picture.is_soft(box.grown(self._size))

    def _look_again(self, doubt: Doubt, at: float) -> Look | None:
        """In a sharp frame, and magnified, so that it errs differently."""
        box = doubt.box
        if at < doubt.due + _FOCUSING and (not self._gate.is_still(box.middle) or self._is_soft(box)):
            return None
        self._doubts.remove(doubt)
        if doubt.tremor and doubt.tremor.has_moved(self.picture):
            self._glance(box, at, _GLANCES)
            return None
        found = self._search(box, at, closely=not doubt.tremor, kept_still=doubt.tremor)
        news, _ = self._update(found, [each for each in self.in_view if box.holds(each.at)], soft=False)
        self._explain(news)
        if doubt.tremor and news:
            self._glance(around(news, 1), at, 0)
        troubled = (
            any(map(box.holds, self._unread))
            or 0.2 < max((each.confidence for each in found), default=0) < 0.7
        )
        small = math.dist(box[:2], box[2:]) < _WIDEST * self._size
        if troubled and small and doubt.looks < len(_PAUSES):
            self._doubts.append(
                replace(doubt, due=at + _PAUSES[doubt.looks], looks=doubt.looks + 1, tremor=None)
            )
        return self._report(box, at, doubt.bearing, again=True, troubled=box if troubled else None)

    def _glance(self, box: Region, at: float, pause: float) -> None:
        """Looks for a fan around a part near the play, unless that was done lately."""
        lately = any(at - when < pause and each.holds(box.middle) for when, each in self._glances)
        if not lately and self._gate.reach(box.middle) < 1.7:
            self._glances.append((at, box := box.grown(3 * self._size)))
            self._unsteady += self._scanner.glance(self.picture, box)

    @property
    def _size(self) -> float:
        return self._scanner.size(self.picture)

    def _search(
        self,
        box: Region,
        at: float,
        *,
        soft: bool = False,
        closely: bool = False,
        card_like: bool = False,
        kept_still: Tremor | None = None,
    ) -> list[Sighting]:
        """The indices at rest in a part of the picture. Of a soft one, only the sure ones are believed."""
        seen = self._scanner.search(self.picture, box, at, closely=closely, card_like=card_like and not soft)
        # What peeps in at the picture's edge is the top of someone's hand.
        whole = Region(0, 0, self.picture.shape[1], self.picture.shape[0]).grown(-self._size)
        still = [each for each in seen if self._gate.is_still(each.at) and whole.holds(each.at)]
        still = self._lying(still, at, kept_still)
        if len(still) < len(seen):
            self._unsteady += seen
        found = [each for each in still if each.confidence > SURE or not soft]
        sure = [] if card_like else [each for each in self.in_view if each.confidence > SURE]
        # Unless a card has come, a faint reading of an index that was clear is only a worse look at it.
        return [
            each for each in found if each.confidence > 0.5 or not any(_overlap(each, old) for old in sure)
        ]

    def _update(
        self, found: list[Sighting], touched: list[Sighting], *, soft: bool
    ) -> tuple[list[Sighting], list[Sighting]]:
        """The indices that are new, and those that are gone, not merely passed by the finder."""
        news = [
            each
            for each in found
            if not any(_overlap(each, old) and each.card == old.card for old in self.in_view)
        ]
        for each in news:
            if self._scanner.is_typical(each) and (pixels := self.picture.crop(around([each], 0.4))[0]).size:
                self._background.learn_paper(pixels, self.picture.gains)
        kept = [old for old in self.in_view if not any(_overlap(old, each) for each in found)]
        # A card that shows in a new place may have been slid from under the arm that still moves there.
        slid = {each.card for each in news if each.confidence > SURE}
        suspects = [
            each for each in kept if (each in touched if self._gate.is_still(each.at) else each.card in slid)
        ]
        gone = [each for each in suspects if self._is_gone(each, soft=soft)]
        self.in_view = [*(each for each in kept if each not in gone), *found]
        return news, gone

    def _is_gone(self, index: Sighting, *, soft: bool) -> bool:
        """Not for being out of focus."""
        if self._background.has_no_card(self.picture.small, self._gate, index.at):
            return True
        return not soft and not self._scanner.is_there(self.picture, index)

    def _explain(self, news: list[Sighting]) -> None:
        """What could not be read is the card that has now been read there."""
        for card in {each.card for each in news if each.confidence > 0.5}:
            if middle := clearest_middle([each for each in self.in_view if each.card == card]):
                self._unread = [each for each in self._unread if math.dist(each, middle) > 2.5 * self._size]

    def _report(
        self, box: Region, at: float, bearing: Point, *, again: bool, troubled: Region | None
    ) -> Look:
        """Its area takes in all that has gone since the last."""
        present = {*self._unread, *(each.at for each in self.in_view)}
        box = joined([box, *(Region(*each, *each).grown(1) for each in self._reported - present)])
        self._reported = present
        sightings = tuple(each for each in self.in_view if box.holds(each.at))
        unread, fault = tuple(filter(box.holds, self._unread)), troubled and self.picture.fault(troubled)
        return Look(at, sightings, box, bearing, unread=unread, again=again, fault=fault or None)

    def _touches(self, change: Change, point: Point) -> bool:
        if not change.box.holds(point):
            return False
        row, column = (
            cell - part.start for cell, part in zip(self._gate.cell_at(point), change.part, strict=True)
        )
        return bool(change.cells[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2].any())


def _overlap(one: Sighting, other: Sighting) -> bool:
    return math.dist(one.at, other.at) < 0.45 * one.size
