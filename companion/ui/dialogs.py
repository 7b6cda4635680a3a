"""A computer's own dialogs for opening and saving a file.

Each is another program, since a toolkit in this one would want the thread that draws the screen.
"""

import os
import shutil
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from companion.errors import InputError
from companion.ui import programs


class FileRequest(NamedTuple):
    title: str
    start: Path
    """The folder to open in, or for saving, the file to offer."""
    patterns: list[str]
    saving: bool


Dialog = Callable[[FileRequest], list[str]]
"""Gives a command that prints the chosen path, or else nothing. Each asks before a file is replaced."""


def _zenity(request: FileRequest) -> list[str]:
    start = request.start if request.saving else f"{request.start}{os.sep}"
    kinds = [f"--file-filter={' '.join(request.patterns)}", "--file-filter=All files | *"]
    rest = ["--save", "--confirm-overwrite"] if request.saving else kinds
    return ["zenity", "--file-selection", f"--title={request.title}", f"--filename={start}", *rest]


def _kdialog(request: FileRequest) -> list[str]:
    way = "--getsavefilename" if request.saving else "--getopenfilename"
    return ["kdialog", f"--title={request.title}", way, str(request.start), " ".join(request.patterns)]


def _finder(request: FileRequest) -> list[str]:
    # Finder knows no kind for most of our files, so it offers all.
    folder = request.start.parent if request.saving else request.start
    way = "choose file name default name (item 3 of given)" if request.saving else "choose file"
    ask = f"POSIX path of ({way} with prompt (item 1 of given) default location folderGiven)"
    lines = ["on run given", "set folderGiven to POSIX file (item 2 of given)", "activate", ask, "end run"]
    script = [word for line in lines for word in ("-e", line)]
    return ["osascript", *script, "--", request.title, str(folder), request.start.name]


def _explorer(request: FileRequest) -> list[str]:
    folder = "(Split-Path $env:EUCHRE_START)" if request.saving else "$env:EUCHRE_START"
    name = "(Split-Path -Leaf $env:EUCHRE_START)" if request.saving else "''"
    return programs.powershell(
        "Add-Type -AssemblyName System.Windows.Forms; "
        f"$dialog = New-Object Windows.Forms.{'Save' if request.saving else 'Open'}FileDialog -Property "
        f"@{{Title = $env:EUCHRE_TITLE; InitialDirectory = {folder}; FileName = {name}; "
        "Filter = $env:EUCHRE_KINDS + '|' + $env:EUCHRE_KINDS + '|All files|*'}; "
        # Without an owner that stays on top, it would open behind a full screen.
        "if ($dialog.ShowDialog((New-Object Windows.Forms.Form -Property @{TopMost = $true})) -eq 'OK') { "
        "$path = [Text.Encoding]::UTF8.GetBytes($dialog.FileName); "
        "[Console]::OpenStandardOutput().Write($path, 0, $path.Length) }"
    )


def of_this_computer() -> Dialog | None:
    """None on a Linux with no desktop, or with neither GNOME's nor KDE's program."""
    if sys.platform in ("win32", "darwin"):
        return _explorer if sys.platform == "win32" else _finder
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return None
    return _zenity if shutil.which("zenity") else _kdialog if shutil.which("kdialog") else None


def open_file(dialog: Dialog, folder: Path, title: str, suffixes: Collection[str]) -> Path | None:
    patterns = [f"*{spelling}" for suffix in suffixes for spelling in (suffix, suffix.upper())]
    return _ask(dialog, FileRequest(title, folder, patterns, saving=False))


def save_file(dialog: Dialog, offered: Path) -> Path | None:
    return _ask(dialog, FileRequest(f"Save {offered.name}", offered, [f"*{offered.suffix}"], saving=True))


def _ask(dialog: Dialog, request: FileRequest) -> Path | None:
    """Waits for people to choose. None if they back out."""
    answer = programs.run(
        dialog(request),
        EUCHRE_TITLE=request.title,
        EUCHRE_START=str(request.start),
        EUCHRE_KINDS=";".join(request.patterns),
    )
    if answer.returncode not in (0, 1):  # All of them end with 1 when they are canceled.
        raise InputError("The system's file dialog would not open")
    chosen = os.fsdecode(answer.stdout).removesuffix("\n")
    return Path(chosen) if chosen else None
