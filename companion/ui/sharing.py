"""How a file leaves the app and how one comes in, which differs from system to system.

Pages use `pages/files.py`. Everything here may wait, so none of it runs on the screen's thread.
"""

import itertools
import os
import shutil
import string
import sys
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs

from companion.records.files import write_whole
from companion.ui import dialogs

Outlet = Callable[[Path, Path], Path | None]
"""Takes a finished file, and the data folder. Gives where it was saved, if people need to be told."""


class System(NamedTuple):
    outlets: Mapping[str, Outlet]
    """By the label of each one's button."""
    picker: Callable[[str, Collection[str]], Path | None] | None
    """Takes a title and suffixes, and gives None if it is canceled. Without one, the app shows its own."""


def _save_in_documents(file: Path, data_dir: Path) -> Path:
    """Under a name that nothing has."""
    folder = documents if (documents := platformdirs.user_documents_path()).is_dir() else data_dir
    names = itertools.chain(
        [file], (file.with_stem(f"{file.stem} ({count})") for count in itertools.count(2))
    )
    path = next(path for name in names if not (path := folder / name.name).exists())
    try:
        return shutil.copyfile(file, path)
    except OSError:
        path.unlink(missing_ok=True)
        raise


def _save_where_chosen(dialog: dialogs.Dialog, file: Path, _: Path) -> Path | None:
    if path := dialogs.save_file(dialog, _first_folder() / file.name):
        write_whole(path, file.read_bytes())
    return path


def _first_folder() -> Path:
    return documents if (documents := platformdirs.user_documents_path()).is_dir() else Path.home()


system = System({"Save": _save_in_documents}, None)
"""That of a system with no dialogs. Each entry point puts its own here."""


def use_dialogs() -> None:
    """Open and save files through this computer's own dialogs, if it has any."""
    global system
    if dialog := dialogs.of_this_computer():
        picker = partial(dialogs.open_file, dialog, _first_folder())
        system = System({"Save": partial(_save_where_chosen, dialog)}, picker)


def places(data_dir: Path) -> dict[str, Path]:
    """Where people keep files on a computer, by name."""
    found = {
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Home": Path.home(),
        "This app's folder": data_dir,
    }
    if sys.platform == "win32":
        found |= {f"Drive {letter}": Path(f"{letter}:/") for letter in string.ascii_uppercase}
    else:
        mounted = ("media/*/*", "run/media/*/*", "Volumes/*")
        found |= {drive.name: drive for pattern in mounted for drive in Path("/").glob(pattern)}
    return {name: path for name, path in found.items() if os.path.isdir(path)}
