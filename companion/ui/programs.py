"""Runs the computer's own programs, which speak and show file dialogs for the app."""

import os
import subprocess
from collections.abc import Sequence


def powershell(script: str) -> list[str]:
    """People's text never goes into the script, which reads it from the environment."""
    return ["powershell", "-NoProfile", "-NonInteractive", "-Sta", "-Command", script]


def run(
    command: Sequence[str], text: str = "", timeout: float | None = None, **variables: str
) -> subprocess.CompletedProcess[bytes]:
    """Waits for it to end. `text` is its input, and `variables` are added to its environment."""
    return subprocess.run(
        command,
        input=text.encode(),
        capture_output=True,
        env=os.environ | variables,
        timeout=timeout,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
