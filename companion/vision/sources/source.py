"""What every kind of camera has in common."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from companion.vision.arrays import MatLike

SIZE = (1280, 720)
"""What a camera is asked for."""
STALL = 3.0
"""Seconds without a frame after which the camera is lost."""


class CameraState(StrEnum):
    OFF = "off"
    OPENING = "opening"
    WATCHING = "watching"
    ABSENT = "absent"
    DENIED = "denied"
    LOST = "lost"
    FROZEN = "frozen"


@dataclass(frozen=True)
class Status:
    state: CameraState
    message: str
    remedy: str = ""
    """Empty when there is nothing to mend."""
    trust: Callable[[], None] | None = field(default=None, compare=False)
    """Accepts the new certificate that a camera shows, once people have said so."""

    def __str__(self) -> str:
        return f"{self.message}. {self.remedy}" if self.remedy else self.message


OFF = Status(CameraState.OFF, "The camera is off")
OPENING = Status(CameraState.OPENING, "Opening the camera")
WATCHING = Status(CameraState.WATCHING, "Watching the table")
LOST = Status(CameraState.LOST, "The camera stopped", "Check its cable or network; it comes back by itself")
FROZEN = Status(
    CameraState.FROZEN, "The picture is not changing", "Uncover the lens, or plug the camera in again"
)


class CameraError(OSError):
    """A source cannot be opened."""

    def __init__(self, status: Status, wait: float | None = None) -> None:
        """`wait` is the seconds until the next try, where the usual will not do."""
        super().__init__(str(status))
        self.status, self.wait = status, wait


class Source:
    """Something that gives pictures. One thread opens, reads and closes it, again after each loss."""

    noisy = True
    """Whether it has a real sensor's noise, so that a picture that stays the very same means it has hung."""

    lockable = False
    """Whether it has a focus or an exposure for `lock` to hold."""

    def open(self) -> None:
        """May raise CameraError."""

    def read(self) -> MatLike | None:
        """Wait for the next BGR picture, which is not changed afterwards. None if the source is lost."""
        raise NotImplementedError

    def close(self) -> None:
        """Let go of the device."""

    def retire(self) -> None:
        """It is no longer wanted, and not merely lost. Let go of what was kept for the next `open`."""

    def lock(self, locked: bool) -> None:
        """Hold the focus and the exposure where they are, or give them back to the camera."""

    def begin(self) -> None:
        """A game begins. Called from any thread."""
