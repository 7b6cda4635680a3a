"""A table's video and taps, saved in the form that `watch` replays."""

import errno
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.records.recorded_taps import so_far
from companion.records.tap_words import CameraOff, UseDeck
from companion.records.taps import format_tap
from companion.vision.arrays import MatLike
from companion.vision.sources.film import Film, Frame

FPS = 15
LONGEST_STALL = 3.0
"""Up to so many seconds without a frame are filled with the last one. A longer gap is cut out."""
SPARE_BYTES = 500_000_000
"""A recording stops while this much of the disk is still free, so that the score can be stored."""

# Unlike MP4, both still play after a flat battery. Only the second is in an OpenCV without FFmpeg.
_FORMATS = ((".mkv", "mp4v"), (".avi", "MJPG"))


class Stretch(NamedTuple):
    """Where an unbroken part of a film begins, in the film's seconds and on the table's clock."""

    film: float
    clock: float


class Recording:
    """Writes `stem`.taps and a video beside it. It raises OSError when the disk will take no more."""

    def __init__(self, stem: Path, game: Game, decks: Sequence[str] = ()) -> None:
        """The taps begin with the game so far, so that any of it can still be corrected or undone."""
        stem.parent.mkdir(parents=True, exist_ok=True)
        self.taps = stem.with_suffix(".taps")
        self.video: Path | None = None
        self._file = self.taps.open("x", encoding="utf-8", buffering=1)
        self._writer: cv2.VideoWriter | None = None
        self._last: MatLike | None = None
        self._frames = 0
        self._origin: float | None = None
        """The clock's time of the film's first frame, as if no gap had been cut. None during a gap."""
        self.stretches: list[Stretch] = []
        self._written = 0.0
        for deck in decks:
            self._write(0, UseDeck(deck))
        for event, hand in so_far(game):
            self._write(0, event, hand)

    def frame(self, at: float, image: MatLike) -> None:
        """Put a frame at its true time, repeating the one before it or leaving it out as that needs."""
        if self._origin is not None and at - self._origin - self._frames / FPS > LONGEST_STALL:
            self.lose_sight()
        if self._origin is None:
            self._origin = at - self._frames / FPS
            self.stretches.append(Stretch(self._frames / FPS, at))
        if self._last is not None and image.shape != self._last.shape:
            image = _fitted(image, self._last)
        writer, place = self._writer or self._open(image), round((at - self._origin) * FPS)
        while self._frames <= place:
            if self._frames % (10 * FPS) == 0 and shutil.disk_usage(self.taps.parent).free < SPARE_BYTES:
                raise OSError(errno.ENOSPC, "the disk is nearly full")
            writer.write(image if self._frames == place or self._last is None else self._last)
            self._frames += 1
        self._last = image

    def tap(self, at: float, event: ev.Event | UseDeck, hand: int | None = None) -> None:
        self._write(self._film_time(at), event, hand)

    def lose_sight(self) -> None:
        if self._origin is not None:
            self._origin = None
            self._write(self._film_time(0), CameraOff())

    def close(self) -> None:
        if self._writer:
            self._writer.release()
        self._file.close()

    def _film_time(self, at: float) -> float:
        """In a gap the film's time stands still, between its two frames."""
        end = max(0, self._frames - 0.5) / FPS
        return end if self._origin is None else min(at - self._origin, end + LONGEST_STALL)

    def _write(self, at: float, event: ev.Event | CameraOff | UseDeck, hand: int | None = None) -> None:
        self._written = max(self._written, at)
        print(format_tap(self._written, event, hand), file=self._file)

    def _open(self, image: MatLike) -> cv2.VideoWriter:
        for suffix, codec in _FORMATS:
            path = self.taps.with_suffix(suffix)
            writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), FPS, image.shape[1::-1])
            if writer.isOpened():
                self._writer, self.video = writer, path
                return writer
        raise OSError(errno.EIO, "no video can be written there")


def filmed(video: Path, stretches: Sequence[Stretch], since: float, until: float) -> Iterator[Frame]:
    """A recording's frames between two times on the table's clock. It may still be being written."""

    def clock(at: float) -> float:
        stretch = max(each for each in stretches if each.film <= at + 0.5 / FPS)
        return stretch.clock + at - stretch.film

    try:
        film = Film(video)
    except InputError:  # The first second of a recording has yet to reach the disk.
        return
    for at, image in film.frames(lambda at: clock(at) >= since):
        if clock(at) > until:
            return
        yield clock(at), image


def _fitted(image: MatLike, like: MatLike) -> MatLike:
    """Another camera's picture at this one's size, without stretching its cards."""
    height, width = like.shape[:2]
    scale = min(height / image.shape[0], width / image.shape[1])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)[:height, :width]
    return cv2.copyMakeBorder(small, 0, height - len(small), 0, width - small.shape[1], cv2.BORDER_CONSTANT)
