"""How the lights are, in words for people."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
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
    State.OFF: ("The lights are off", ""),
    State.SEARCHING: ("No lights found", "Plug the board in, with a USB cable that carries data"),
    State.CONNECTED: ("Lights connected", ""),
    State.SILENT: ("The board on {} stopped answering", "Unplug it and plug it in again"),
    State.BUSY: ("{} is in use", "Close the other program that has it, such as Thonny or a running game"),
    State.DENIED: ("No permission to open {}", "Run: sudo usermod -aG dialout $USER, then log in again"),
    State.BAD_PORT: ("{} is not a serial port", "Find the board with: euchre-companion device list"),
    State.NO_FIRMWARE: ("The board on {} is not running the lights' firmware", _FLASH),
    State.OLD_FIRMWARE: ("The board on {} has old firmware", _FLASH),
    State.NEW_FIRMWARE: ("The board on {} is from a newer release", "Upgrade Euchre Companion"),
    State.BAD_SETTINGS: ("The board on {} cannot read its settings", f"{_FLASH} --defaults"),
}


@dataclass(frozen=True)
class Status:
    state: State
    message: str
    remedy: str = ""
    """Empty when there is nothing to mend."""
    port: str | None = None

    @classmethod
    def of(cls, state: State, port: str | None = None) -> "Status":
        message, remedy = _WORDS[state]
        return cls(state, message.format(port), remedy, port)

    def __str__(self) -> str:
        return f"{self.message}. {self.remedy}" if self.remedy else self.message
