"""What the app holds: one object that it tells of taps and asks for the state."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from companion.device.lights import Lights
from companion.device.link import Link
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.euchre.seats import Seat
from companion.live.clock import Clock
from companion.live.faults import Faults
from companion.live.recorder import Recorder
from companion.live.scorer import Scorer
from companion.live.state import LiveState, Preview
from companion.live.watcher import Watcher
from companion.paths import make_private
from companion.phone.camera import PhoneCamera, is_phone
from companion.records.recorded_taps import recorded
from companion.records.store import Store
from companion.records.tap_words import UseDeck
from companion.room.room import Room
from companion.table import saved_hand
from companion.table.transcript import Transcript
from companion.vision.arrays import MatLike
from companion.vision.reading.decks import load_deck
from companion.vision.sighting import Advice
from companion.vision.sources import camera as cameras
from companion.vision.sources.camera import Camera, Choice, Shot
from companion.vision.sources.source import OFF, STALL, WATCHING, Source

T = TypeVar("T")


class LiveTable:
    """Runs from when it is made until `close`. Only `step`, `settle`, `save_hand` and `close` wait."""

    def __init__(
        self,
        data_dir: Path,
        *,
        port: str | Link | None = None,
        camera: Choice = cameras.AUTO,
        decks: Sequence[str] = (),
        recording: bool = False,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`port` is a link or what `Link` takes, and `camera` is what `use_camera` takes.

        Raises InputError if another copy of the app has this folder, or a newer release wrote it.
        """
        self.data_dir = data_dir
        with suppress(OSError):  # The store says what is wrong with a folder that cannot be made.
            make_private(data_dir)
        self.store = Store(data_dir)
        """It waits for the disk, so a screen uses it only inside `work`."""
        self.store.claim()
        self.link = port if isinstance(port, Link) else Link(port)
        self._clock = Clock(clock)
        self.faults = Faults(data_dir / "faults.log", self._clock)
        self._scorer = Scorer(self.link, self._clock, self.faults)
        self._watcher = Watcher(self._scorer, self.faults)
        self._worker = ThreadPoolExecutor(1, "worker")
        self._recorder = Recorder(data_dir / "recordings", self.faults)
        self._recording, self._decks = recording, tuple(decks)
        self._lock = threading.RLock()  # guards what follows
        self._source: Source | None = None
        self._camera: Camera | None = None
        self._on = self._stepping = self._closed = False
        self._shot: Shot | None = None
        self.phone = PhoneCamera(data_dir / "phone", self._advice)
        """It listens only while it is the camera."""
        self.room = Room(data_dir / "room", self._clock)
        """It listens only once it is opened."""
        self.use_decks(decks)
        self.use_camera(camera)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def state(self) -> LiveState:
        """Gives the latest state, cheaply enough to read for every frame of the screen."""
        view, game_id, refusal = self._scorer.published
        camera = self._camera.status if self._camera and self._on else OFF
        camera = WATCHING if self._stepping else camera
        fault = self.faults.message
        return LiveState(view, game_id, camera, self.link.status, refusal, fault, self._recorder.running)

    @property
    def now(self) -> float:
        """The time on the clock that stamps the game's entries."""
        return self._clock()

    # The game

    def new_game(self, start: ev.Start, dealer: Seat, camera_side: Seat | None = None) -> None:
        """The seats are learned from the play, so `camera_side` is only a hint."""
        at = self._clock()

        def job() -> None:
            self._scorer.sit(self.store.new_game())
            self._scorer.hear(start, at)
            if camera_side:
                self._scorer.hear(ev.CameraSide(camera_side), at)
            self._scorer.hear(ev.Deal(dealer), at)
            self._begin()

        self._scorer.do(job, "starting the game")

    def resume(self, game_id: int) -> None:
        def job() -> None:
            self._scorer.sit(self.store.open_game(game_id))
            self._begin()

        self._scorer.do(job, "opening the game")

    def leave(self) -> None:
        """Close the game. It stays in the store, and the lights stay as they are."""
        self._scorer.do(lambda: self._scorer.sit(None))
        self._scorer.do(self._recorder.stop)

    def tap(self, event: ev.Event, hand: int | None = None, stamp: ev.Stamp | None = None) -> Future[None]:
        """Takes what a person says, once for each stamp. If it makes no sense, `state.refusal` says why."""
        at = self._clock()

        def job() -> None:
            before = self._scorer.game
            self._scorer.hear(event, at, hand, stamp)
            if before and (game := self._scorer.game) and game is not before:
                entry = game.entries[len(before.entries)]
                self._recorder.tap(at, recorded(entry.event, before.entries), entry.hand)

        return self._scorer.do(job)

    def show_lights(self, lights: Lights | None) -> None:
        """Show these in place of the game's. None goes back to the game's."""
        self._scorer.show(lights)

    def record(self, on: bool) -> None:
        """Save the video and taps of this game and later ones, in the data folder's `recordings`."""

        def job() -> None:
            if on != self._recording:
                self._recording = on
                self._record()

        self._scorer.do(job)

    def can_save_hand(self, number: int) -> bool:
        """Whether the present recording has any of this hand."""
        view = self.state.view
        return bool(view and self._recorder.has_filmed(saved_hand.span(view.game, number)[1]))

    def save_hand(self, number: int, path: Path) -> None:
        """Writes a hand's film, taps and transcript to one file. It waits, so call it inside `work`."""
        told: list[tuple[Transcript | None, Game | None]] = []
        self._scorer.settle()
        self._scorer.do(lambda: told.append((self._scorer.transcript, self._scorer.game))).result()
        transcript, game = told[0]
        if not (transcript and game and self.can_save_hand(number)):
            raise InputError(f"hand {number} was not recorded")
        frames = self._recorder.frames(*saved_hand.span(game, number))
        try:
            saved_hand.save_hand(path, transcript, game, number, frames, self._decks)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None

    def _begin(self) -> None:
        self._record()
        if source := self._source:
            source.begin()

    def _record(self) -> None:
        if self._recording and (game := self._scorer.game):
            self._recorder.start(game, self._decks)
        else:
            self._recorder.stop()

    # The camera

    def use_camera(self, choice: Choice) -> None:
        """Takes an index, a URL, a film's path, a `Source`, "phone" or "auto". None or "none" is off."""
        with self._lock:
            self.pause()
            self._source = self.phone if is_phone(choice) else cameras.source_of(choice, self.data_dir)
            if self._source and self._scorer.viewing:
                self._source.begin()
            self.resume_camera()

    def pause(self) -> None:
        """Let go of the camera, as when the app leaves the screen."""
        with self._lock:
            if self._camera:
                self._camera.stop()
            self._on, self._stepping, self._shot = False, False, None
            self._lose_sight()

    def resume_camera(self) -> None:
        with self._lock:
            if self._source and not self._on and not self._closed:
                before, self._on = self._camera, True
                self._camera = Camera(self._source, self._clock, self._take, self._lose_sight)
                self._camera.start(after=before)

    def use_decks(self, names: Sequence[str]) -> None:
        """Read these taught decks too. Say it again after teaching one anew."""
        self._decks = decks = tuple(names)
        self._watcher.read_with(lambda: [load_deck(self.data_dir, name) for name in decks])
        for name in decks:
            self._recorder.tap(self._clock(), UseDeck(name))

    @property
    def preview(self) -> Preview | None:
        """The latest picture, with advice. They are made only while this is read, so the first is None."""
        preview = self._watcher.preview(advise=True)
        return preview if self.state.watching else None

    @property
    def picture(self) -> Preview | None:
        """The latest picture without the advice, which costs too much during play."""
        preview = self._watcher.preview(advise=False)
        return preview if self.state.watching else None

    def rehearse(self, players: Mapping[Seat, str] | None) -> None:
        """Begin a rehearsal, which the previews tell of while no game is open. None ends it."""
        self._watcher.rehearse(players)

    def _advice(self) -> Sequence[Advice]:
        return preview.advice if (preview := self.preview) else ()

    def latest_frame(self) -> MatLike | None:
        """Gives the camera's latest picture at full size, to teach a deck from."""
        shot = self._shot
        return shot.image if shot and self.state.watching else None

    def _take(self, shot: Shot) -> Future[None]:
        self._shot = shot
        self._recorder.frame(shot)
        return self._watcher.offer(shot)

    def _lose_sight(self) -> None:
        self._scorer.lose_sight()
        self._recorder.lose_sight()

    # Slow jobs

    def work(
        self,
        function: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Call `function` on the worker's thread once earlier taps are stored, then `done` or `failed` there.

        Without `failed`, an error shows as `state.fault`.
        """
        stored = self._scorer.do(lambda: None)

        def job() -> None:
            stored.result()
            with self.faults.caught("working in the background"):
                try:
                    result = function()
                except Exception as error:
                    if not failed:
                        raise
                    failed(error)
                else:
                    if done:
                        done(result)

        self._worker.submit(job)

    # In lock-step, for a film that should run faster than real time and lose no frame

    def step(self, frame: MatLike) -> None:
        """Take this frame as the camera's, at the clock's time, and wait until `state` shows what it held."""
        self._stepping = True
        self._scorer.settle().result()
        self._recorder.settle()
        self._take(Shot(self._clock(), frame)).result()
        self._scorer.settle().result()

    def settle(self) -> None:
        """Wait until all that was asked for so far is done."""
        self._worker.submit(lambda: None).result()
        self._scorer.settle().result()
        self._recorder.settle()

    def close(self) -> None:
        """Store every tap, and stop."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self.pause()
        if self._camera:
            self._camera.join(STALL)
        self._watcher.close()
        self._worker.shutdown()
        self.room.close()
        self._scorer.close()
        self._recorder.close()
        self.store.close()
        self.link.close()
