"""The thread that runs the recognizer, on whichever frame is newest when it is free."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np

from companion.euchre.seats import Seat
from companion.live.faults import Faults
from companion.live.scorer import Scorer
from companion.live.state import Preview
from companion.tracking.layout import Layout
from companion.tracking.rehearsal import Rehearsal
from companion.vision.advice import Adviser
from companion.vision.arrays import MatLike
from companion.vision.eye import Eye
from companion.vision.reading.decks import TaughtDeck
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sighting import PlayArea, Point, Region, Sighting
from companion.vision.sources.camera import Shot

PREVIEW_WIDTH = 640
PREVIEW_LASTS = 3.0
"""Previews are made for this many seconds after one was asked for."""
LOWERING = 5.0
"""Seconds that a shown hand may stay in view after it has been read. No preview is made of it."""


class Watcher:
    def __init__(self, scorer: Scorer, faults: Faults) -> None:
        self._scorer, self._faults = scorer, faults
        self._thread = ThreadPoolExecutor(1, "watcher")
        self._lock = threading.Lock()
        self._waiting: Shot | None = None
        self._done: Future[None] = Future()
        self._done.set_result(None)
        self._recognizer: Recognizer | None = None
        self._eye: Eye | None = None
        self._looked: tuple[object, ...] = ()
        self._adviser: Adviser | None = None
        self._preview: Preview | None = None
        self._previewed: object = None
        self._asked = self._held_up = -math.inf
        self._advise = False
        self._layout = Layout()
        """What is known of the table outlasts a game, and a rehearsal teaches it to the next."""
        self._rehearsal: Rehearsal | None = None
        self._scale = 1.0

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
        return self._preview if self._previewed is self._scorer.sitting else None

    def mark(self, area: PlayArea | None) -> None:
        """Says where the play area is, in a preview's pixels. With None the cards say so again."""
        self._layout.marked = area and area.scaled(1 / self._scale)

    def rehearse(self, camera_side: Seat | None) -> None:
        """Begins a rehearsal, which the previews tell of while no game is open. None ends it."""
        self._rehearsal = Rehearsal(camera_side, self._layout) if camera_side else None
        self._preview = None

    def close(self) -> None:
        self._thread.shutdown()

    def _load(self, load: Callable[[], Sequence[TaughtDeck]]) -> None:
        decks: Sequence[TaughtDeck] = ()
        with self._faults.caught("loading the decks"):  # Ordinary cards are still read.
            decks = load()
        with self._faults.caught("loading the recognizer"):
            self._recognizer = Recognizer(decks)
            self._adviser, self._eye = Adviser(self._recognizer), None

    def _look(self) -> None:
        with self._lock:
            shot, self._waiting = self._waiting, None
        table, wanted = self._scorer.sitting, time.monotonic() - self._asked < PREVIEW_LASTS
        if not (shot and self._recognizer and (table or wanted)):
            return
        with self._faults.caught("reading the cards"):
            eye, self._eye = self._eye or Eye(self._recognizer), None  # One that fails is not used again.
            rehearsal = None if table else self._rehearsal
            # A new game, or one that lost sight, must be told of all that lies there.
            if self._looked != (table, rehearsal):
                self._looked = table, rehearsal
                eye.forget()
            if tabletop := self._scorer.tabletop:
                tabletop.layout = self._layout
            eye.play_area = self._layout.play_area
            looks = eye.look(shot.image, shot.at, held_up=self._scorer.holding_up)
            self._eye = eye
            # Waiting keeps the eye on this frame while the table takes its pictures.
            self._scorer.see(table, shot.at, looks, eye.snapshot).result()
            if rehearsal:
                rehearsal.see(shot.at, looks, Region(0, 0, *shot.image.shape[1::-1]))
            if self._scorer.holding_up:
                self._held_up, self._preview = shot.at, None
            if wanted and shot.at - self._held_up > LOWERING:
                preview = self._shrink(eye, shot.at, (tabletop.played if tabletop else []) if table else None)
                self._preview = replace(preview, rehearsal=rehearsal.progress if rehearsal else None)
                self._previewed = table

    def _shrink(self, eye: Eye, at: float, played: list[list[Sighting]] | None) -> Preview:
        """During a game, only the cards that were `played` are shown or named."""
        picture, corner = eye.picture.crop()
        self._scale = scale = min(1, PREVIEW_WIDTH / max(picture.shape))

        def small(point: Point) -> Point:
            return point[0] * scale, point[1] * scale

        image: MatLike = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if corner:
            back = np.array([(1, 0, corner.real * scale), (0, 1, corner.imag * scale)])
            image = cv2.warpAffine(image, back, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        shown = eye.in_view if played is None else [index for card in played for index in card]
        return Preview(
            image if played is None else eye.veil(image, played, scale),
            tuple(replace(s, at=small(s.at), down=small(s.down), across=small(s.across)) for s in shown),
            self._adviser.advise(picture, eye.in_view, at) if self._advise and self._adviser else (),
            (area := self._layout.play_area) and area.scaled(scale),
            marked=self._layout.marked is not None,
        )
