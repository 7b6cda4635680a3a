"""The thread that runs the recognizer, on whichever frame is newest when it is free."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import cv2

from companion.live.faults import Faults
from companion.live.scorer import Scorer
from companion.live.state import Preview
from companion.vision.advice import Adviser
from companion.vision.arrays import MatLike
from companion.vision.camera import Shot
from companion.vision.decks import TaughtDeck
from companion.vision.eye import Eye
from companion.vision.recognizer import Recognizer
from companion.vision.sighting import Point, Sighting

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
        self._asked = self._held_up = -math.inf
        self._advise = False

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
        return self._preview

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
            # A new game, or one that lost sight, must be told of all that lies there.
            if self._eye is None or self._looked != (table, shot.image.shape):
                self._eye, self._looked = Eye(self._recognizer), (table, shot.image.shape)
            eye, self._eye = self._eye, None  # One that fails is not used again.
            looks = eye.look(shot.image, shot.at, held_up=self._scorer.holding_up)
            self._eye = eye
            # Waiting keeps the eye on this frame while the table takes its pictures.
            self._scorer.see(table, shot.at, looks, eye.snapshot).result()
            if self._scorer.holding_up:
                self._held_up, self._preview = shot.at, None
            if wanted and shot.at - self._held_up > LOWERING:
                self._preview = self._shrink(shot, tuple(eye.in_view))

    def _shrink(self, shot: Shot, sightings: Sequence[Sighting]) -> Preview:
        scale = min(1, PREVIEW_WIDTH / max(shot.image.shape))

        def small(point: Point) -> Point:
            return point[0] * scale, point[1] * scale

        image: MatLike = cv2.resize(shot.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        scaled = (replace(s, at=small(s.at), down=small(s.down), across=small(s.across)) for s in sightings)
        advice = (
            self._adviser.advise(shot.image, sightings, shot.at) if self._advise and self._adviser else ()
        )
        return Preview(image, tuple(scaled), advice)
