"""How the lights are, in words for people."""

from dataclasses import dataclass
from enum import StrEnum


class LinkState(StrEnum):
    OFF = "off"
    SEARCHING = "searching"
    CONNECTED = "connected"
    SILENT = "silent"
    BUSY = "busy"
    DENIED = "denied"
    BAD_PORT = "bad-port"
    NO_FIRMWARE = "no-firmware"
    OLD_FIRMWARE = "old-firmware"
    NEW_FIRMWARE = "new-firmware"
    BAD_SETTINGS = "bad-settings"


_FLASH = "Run: euchre-companion device flash"
_WORDS = {
    LinkState.OFF: ("The lights are off", ""),
    LinkState.SEARCHING: ("No lights found", "Plug the board in, with a USB cable that carries data"),
    LinkState.CONNECTED: ("Lights connected", ""),
    LinkState.SILENT: ("The board on {} stopped answering", "Unplug it and plug it in again"),
    LinkState.BUSY: ("{} is in use", "Close the other program that has it, such as Thonny or a running game"),
    LinkState.DENIED: ("No permission to open {}", "Run: sudo usermod -aG dialout $USER, then log in again"),
    LinkState.BAD_PORT: ("{} is not a serial port", "Find the board with: euchre-companion device list"),
    LinkState.NO_FIRMWARE: ("The board on {} is not running the lights' firmware", _FLASH),
    LinkState.OLD_FIRMWARE: ("The board on {} has old firmware", _FLASH),
    LinkState.NEW_FIRMWARE: ("The board on {} is from a newer release", "Upgrade Euchre Companion"),
    LinkState.BAD_SETTINGS: ("The board on {} cannot read its settings", f"{_FLASH} --defaults"),
}
_ADDED = {
    2: "a face for no trump, a choice of brightness",
    3: "a third player's score, scores below zero and a trump read from the cards",
}
"""By each release of the firmware."""


@dataclass(frozen=True)
class LinkStatus:
    state: LinkState
    message: str
    remedy: str = ""
    """Empty when there is nothing to mend."""
    port: str | None = None
    firmware: int | None = None
    """The release number of a board that we can drive."""
    wheels: int = 2

    @classmethod
    def of(cls, state: LinkState, port: str | None = None) -> "LinkStatus":
        message, remedy = _WORDS[state]
        return cls(state, message.format(port), remedy, port)

    @property
    def lacks(self) -> str:
        """What an update would add. That is no fault, since the board does all that it ever did."""
        added = ", ".join(what for release, what in _ADDED.items() if release > (self.firmware or release))
        return added and f"An update would add {added}. {_FLASH}"

    def __str__(self) -> str:
        return f"{self.message}. {self.remedy}" if self.remedy else self.message
