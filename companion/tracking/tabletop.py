"""Turns looks at the table into landings: which faces are one card, and when it came and went."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations

from companion.euchre.cards import Card
from companion.tracking.arms import Arms
from companion.tracking.held import beyond, is_aside, log_odds_held
from companion.tracking.landing import Landing, held_or_aside, is_held
from companion.tracking.plane import Plane
from companion.tracking.sight import Sight, sight_of
from companion.tracking.throwing_in import ThrowingIn
from companion.tracking.track import State, Track
from companion.vision.sighting import Face, Look

_UNREAD = 0.6  # A face that cannot be read must lie for these seconds, to be a card and not a blur.
_SETTLING = 0.3  # For these seconds after a card comes or goes, more may be seen of the arm that moved it.
_FINGERED = 1.5  # A card that is pushed along may look held, by up to these log odds.
_CARRYING = 1.3  # After these seconds, a card that was taken up has got where it was going.
_SWEEP = 1.0  # The cards of a trick are last seen within these seconds of one another.
_GATHERING = 6.0  # For these seconds after that, they are no new plays wherever they show.
_OF_THE_PACK = 0.2  # What is less likely than this to be of the pack, such as a score card, is ignored.
_PUBLIC, _LIKELY, _IN_HAND = 0.3, 0.5, 0.93
"""With these chances of being held, a card is kept off the screen, counts as held, and gets no landing."""


class Tabletop:
    def __init__(self, last_id: int = 0) -> None:
        self.sight = Sight()
        self.plane: Plane | None = None
        self.last_id = last_id
        self._tracks: list[Track] = []
        self._latest: deque[Track] = deque(maxlen=24)
        """The latest cards that were laid down, which show the plane and how well the camera sees."""
        self._arms, self._throwing_in = Arms(), ThrowingIn()
        self._after_gap = True
        self._news = False
        """The last look changed a landing, and so perhaps the plane."""

    @property
    def lying(self) -> dict[int, Face]:
        """By landing, the cards in view."""
        return {
            each.landing.id: each.face for each in self._tracks if each.landing and each.state is State.LYING
        }

    @property
    def on_table(self) -> dict[int, Face]:
        """Those of them that most likely lie in the play, and so may be wanted for a proof."""
        landings = (each.landing for each in self._tracks if each.landing)
        likely = {each.id for each in landings if not is_held(each)}
        return {number: face for number, face in self.lying.items() if number in likely}

    @property
    def played(self) -> dict[int, Face]:
        """Those that surely do, and were let go. A fan may keep still, and the preview would show it all."""
        landings = (each.landing for each in self._tracks if each.landing and each.is_let_go)
        public = {each.id for each in landings if held_or_aside(each) < _PUBLIC}
        return {number: face for number, face in self.lying.items() if number in public}

    def see(self, look: Look, reads: Mapping[Card, Card], *, held_up: bool = False) -> list[Landing]:
        """The landings that are new or changed. `reads` is the rules' word on what each face stands for."""
        at, last_id = look.time, self.last_id
        if look.afresh:
            self._latest.clear()
            self.plane, self._arms = None, Arms()
        self._arms.see(look)
        # Most cards lie just as they did, and nothing need be worked out for them again.
        resting = [] if self._news else [track for track in self._tracks if track.stays_put(look)]
        faces = [face for face in look.faces if all(face != track.face for track in resting)]
        for face in sorted(faces, key=lambda face: (self._match(face, at)[0], -face.confidence)):
            self._follow(face, look, log_odds_held(face, self.plane, held_up=held_up))
        changed = []
        for track in (track for track in self._tracks if track not in resting):
            if track.seen < at:
                earlier = (each for each in self._tracks if each.arrived < track.arrived - _SETTLING)
                track.miss(look, (each.face for each in earlier if each.seen == at and each.is_settled))
            if track.is_due(at):
                if (landing := self._landing(track, at, reads)) and landing != track.landing:
                    changed.append(landing)
                track.landing, track.told = landing, at
        self._tracks = [track for track in self._tracks if track.is_remembered(at)]
        self._news = bool(changed)
        if changed:
            self._learn()
        if any(each.id > last_id and not is_held(each) for each in changed):
            self._throwing_in.note_card(look)
        elif self._throwing_in.is_seen(look, self.plane):
            self.last_id += 1
            changed.append(Landing(self.last_id, (), at, at, face_down=True))
        return changed

    def _learn(self) -> None:
        """Fits the plane to the cards that look flat and keep still, and if it can to those let go."""
        self._latest.extend(each for each in self._tracks if each.has_lain and each not in self._latest)
        if flat := [track for track in self._latest if track.is_settled and track.at_rest.held < _PUBLIC]:
            free = [track for track in flat if track.is_let_go]
            self.plane = Plane([track.at_rest for track in free or flat])
        played = [
            track
            for track in self._latest
            if track.held < _LIKELY and not is_aside(track.at_rest, self.plane)
        ]
        self.sight = sight_of(played, self.plane)

    def _match(self, face: Face, at: float) -> tuple[float, Track | None]:
        if same := next((each for each in self._tracks if each.is_unchanged(face)), None):
            return -math.inf, same
        costs = [(track.cost(face, at), track) for track in self._tracks]
        return min([*costs, (0.0, None)], key=lambda each: each[0])

    def _follow(self, face: Face, look: Look, odds_held: float) -> None:
        """A card that is nudged, or slid on into the play, is one track. Carried off, it is another."""
        at = look.time
        track = self._match(face, at)[1]
        if track and track.seen == at:
            return  # This is another corner of a card that is already in this look.
        if track and track.is_far_from(face):
            inward = self._is_inward(track.at_rest, face) and (odds_held < _FINGERED or face.moving)
            flying = track.at_rest.moving and not (track.is_settled or is_aside(face, self.plane))
            if look.afresh or (self._is_latest(track) and (flying or (inward and track.held < _LIKELY))):
                track.slide(face)
            else:
                track.end()
                track = None
        if not track:
            self._tracks.append(track := Track(face, at))
        track.see(face, at, odds_held)

    def _was_gathered(self, track: Track) -> bool:
        """Whether this card has just gone with a trick, which may be left face up."""
        played = (each for each in self._latest if each is not track and each.held < _LIKELY)
        gone = [each for each in played if each.seen < track.seen and track.arrived - each.lay < _GATHERING]
        swept = (one for one, other in permutations(gone, 2) if abs(one.lay - other.lay) < _SWEEP)
        return any(track.is_like(each) and not self._is_replay(track, each) for each in swept)

    def _is_replay(self, track: Track, earlier: Track) -> bool:
        """A card that was dropped, or an upcard that was left lying, may yet be brought into the play."""
        if earlier.lay - earlier.arrived > _GATHERING and self._is_inward(earlier.at_rest, track.face):
            return True
        return track.is_let_go and not beyond(track.face, self.plane or Plane([track.face]))

    def _is_inward(self, was: Face, now: Face) -> bool:
        plane = self.plane or Plane([now])
        return abs(plane.place(now.outline.middle)) < abs(plane.place(was.outline.middle))

    def _is_latest(self, track: Track) -> bool:
        later = (each for each in self._latest if each.arrived > track.arrived and each.held < _LIKELY)
        return track.landing is not None and not any(later)

    def _landing(self, track: Track, at: float, reads: Mapping[Card, Card]) -> Landing | None:
        """A track as the stories are to see it now, or None if it is not worth their time."""
        likely = [(reads[face], round(p, 4)) for face, p in track.odds.items() if face in reads and p > 1e-4]
        odds = tuple(sorted(likely, key=lambda each: -each[1])[:5])
        if not (landing := track.landing):
            if not self._has_landed(track, at, sum(p for _, p in odds)):
                return None
            track.state, track.arrived = State.LYING, max(track.arrived, at - 2 * _UNREAD)
            self.last_id += 1
            landing = Landing(
                self.last_id, (), track.arrived, after_gap=self._after_gap, sight=self.sight.quality
            )
            self._after_gap = False
        if track.state is State.GONE:
            going = track.face, track.lay, self.plane
            if landing.left is None or track.told - landing.left < _SETTLING:
                landing = replace(landing, left=track.lay, went=self._arms.bearing(*going))
            if landing.picked_up is None and at - track.lay > _CARRYING:
                landing = replace(landing, picked_up=self._arms.picked_up(*going))
            return landing
        if not track.landing or track.told - track.arrived < _SETTLING:
            came = self._arms.bearing(track.face, track.arrived, self.plane, laid=True)
            landing = replace(landing, came=came)
        landing = replace(landing, odds=odds, unread=not track.odds, left=None, went=(0, 0), picked_up=None)
        return replace(landing, held=round(track.held, 1), aside=is_aside(track.at_rest, self.plane))

    def _has_landed(self, track: Track, at: float, of_the_pack: float) -> bool:
        """What cannot be read must look more like a play than what can."""
        if track.seen < at:
            return False
        if track.odds:
            return of_the_pack > _OF_THE_PACK and track.held < _IN_HAND and not self._was_gathered(track)
        return at - track.arrived >= _UNREAD and track.held < _LIKELY and not is_aside(track.face, self.plane)
