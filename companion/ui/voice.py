"""Says things aloud with the system's own voice, and never makes anyone wait for it."""

import functools
import logging
import re
import shutil
import subprocess
import threading
from collections.abc import Callable

from companion.ui import programs

_HUNG = 30  # seconds
_PROGRAMS = (
    ["spd-say", "--wait", "--pipe-mode", "--language", "en"],
    ["espeak-ng", "--stdin"],
    ["espeak", "--stdin"],
    ["/usr/bin/say"],
    programs.powershell(
        "Add-Type -AssemblyName System.Speech; "
        "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak($env:EUCHRE_LINE)"
    ),
)
"""Linux's three, macOS's and Windows's."""


class Speaker:
    """Speaks through a program, one line at a time. Of the lines that wait, only the newest is said."""

    def __init__(self, command: list[str]) -> None:
        self._command, self._turn, self._newest = command, threading.Lock(), object()

    def __call__(self, line: str) -> None:
        self._newest = ticket = object()
        threading.Thread(target=self._speak, args=(line, ticket), name="Voice", daemon=True).start()

    def _speak(self, line: str, ticket: object) -> None:
        with self._turn:
            if ticket is self._newest:
                try:
                    programs.run(self._command, f"{line}\n", _HUNG, EUCHRE_LINE=line).check_returncode()
                except (OSError, subprocess.SubprocessError) as error:
                    logging.warning("The voice failed: %s", error)


@functools.cache
def _of_this_computer() -> Callable[[str], None] | None:
    return next((Speaker(command) for command in _PROGRAMS if shutil.which(command[0])), None)


speaker: Callable[[], Callable[[str], None] | None] = _of_this_computer
"""Gives what speaks, if the system has a voice. Android's entry point puts its own here."""


def available() -> bool:
    return speaker() is not None


def say(text: str) -> None:
    if speak := speaker():
        # Voices take these signs for commands, and a player's name may hold any.
        speak(" ".join(re.sub(r"[][<>\\]|!-!", " ", text).split()))
