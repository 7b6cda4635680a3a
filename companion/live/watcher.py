"""The thread that runs the recognizer, on whichever frame is newest when it is free."""

import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import cv2

from companion.euchre.cards import CARDS
from companion.euchre.seats import Seat
from companion.live.faults import Faults
from companion.live.scorer import Scorer
from companion.live.state import Preview
from companion.table.lookout import LOWERING, Briefing, Lookout
from companion.tracking.rehearsal import Rehearsal
from companion.vision.following.advice import Adviser
from companion.vision.reading.decks import TaughtDeck
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import Point, Region
from companion.vision.sources.camera import Shot

PREVIEW_WIDTH = 640
PREVIEW_LASTS = 3.0
"""Previews are made for this many seconds after one was asked for."""
UNSHOWN = LOWERING + 2
"""No preview is made for these seconds after a shown hand is read, since it may still be in view."""
_ANY_CARD = Briefing({card: card for card in CARDS})


class Watcher:
    def __init__(self, scorer: Scorer, faults: Faults) -> None:
        self._scorer, self._faults = scorer, faults
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._lock = threading.Lock()
        self._waiting: Shot | None = None
        self._done: Future[None] = Future()
        self._done.set_result(None)
        self._recognizer: Recognizer | None = None
        self._lookout: Lookout | None = None
        self._looked: tuple[object, ...] = ()
        self._adviser: Adviser | None = None
        self._preview: Preview | None = None
        self._previewed: object = None
        self._asked = self._held_up = -math.inf
        self._advise = False
        self._rehearsal: Rehearsal | None = None

    def offer(self, shot: Shot) -> Future[None]:
        """Never waits. A frame that is still waiting its turn is dropped for this one."""
        with self._lock:
            dropped, self._waiting = self._waiting, shot
            if dropped is None:
                self._done = self._thread.submit(self._look)
            return self._done

    def read_with(self, decks: Callable[[], Sequence[TaughtDeck]]) -> None:
        self._thread.submit(self._load, decks)

    def preview(self, advise: bool) -> Preview | None:
        stale = time.monotonic() - self._asked > PREVIEW_LASTS
        if stale:  # An old picture might give a card away.
            self._preview = None
        self._asked, self._advise = time.monotonic(), advise
        # And so might one that was made before the game began.
        return self._preview if self._previewed is self._scorer.viewing else None

    def rehearse(self, players: Mapping[Seat, str] | None) -> None:
        """Begins a rehearsal, which the previews tell of while no game is open. None ends it."""
        self._rehearsal = Rehearsal(players) if players else None
        self._preview = None

    def close(self) -> None:
        self._thread.shutdown()

    def _load(self, load: Callable[[], Sequence[TaughtDeck]]) -> None:
        decks: Sequence[TaughtDeck] = ()
        with self._faults.caught("loading the decks"):  # Ordinary cards are still read.
            decks = load()
        with self._faults.caught("loading the recognizer"):
            self._recognizer = Recognizer(decks)
            self._adviser, self._lookout = Adviser(self._recognizer), None

    def _look(self) -> None:
        with self._lock:
            shot, self._waiting = self._waiting, None
        table, briefing = self._scorer.viewing, self._scorer.briefing or _ANY_CARD
        wanted = time.monotonic() - self._asked < PREVIEW_LASTS
        if not (shot and self._recognizer and (table or wanted)):
            return
        with self._faults.caught("reading the cards"):
            # A lookout that fails is not used again.
            lookout, self._lookout = self._lookout or Lookout(self._recognizer), None
            rehearsal = None if table else self._rehearsal
            # A new game, or one that lost sight, must be told of all that lies there.
            if self._looked != (table, rehearsal, lookout):
                self._looked = table, rehearsal, lookout
                lookout.forget()
            news = lookout.see(shot.image, shot.at, briefing)
            self._lookout = lookout
            self._scorer.see(table, shot.at, news)
            if rehearsal:
                rehearsal.see(
                    shot.at, news.landings, lookout.tabletop, Region(0, 0, *shot.image.shape[1::-1])
                )
            if briefing.showing:
                self._held_up, self._preview = shot.at, None
            if wanted and shot.at - self._held_up > UNSHOWN:
                preview = self._shrink(lookout, shot.at, veiled=table is not None)
                self._preview = replace(preview, rehearsal=rehearsal.progress if rehearsal else None)
                self._previewed = table

    def _shrink(self, lookout: Lookout, at: float, *, veiled: bool) -> Preview:
        """During a game, only the cards that were played are shown or named."""
        eye = lookout.eye
        scale = min(1, PREVIEW_WIDTH / max(eye.frame.shape))

        def small(point: Point) -> Point:
            return point[0] * scale, point[1] * scale

        image = cv2.resize(eye.frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        faces = tuple(lookout.tabletop.played.values()) if veiled else eye.faces
        indices = [index for face in faces for index in face.indices]
        return Preview(
            eye.veil(image, faces) if veiled else image,
            tuple(replace(s, at=small(s.at), down=small(s.down), across=small(s.across)) for s in indices),
            self._adviser.advise(eye.frame, indices, at) if self._advise and self._adviser else (),
        )
