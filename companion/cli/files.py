"""The files that a command line names."""

import glob
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from companion.errors import InputError

PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif")


def named_files(names: Iterable[str | Path], suffixes: Collection[str]) -> list[Path]:
    """Each name's files, in order. A folder gives those directly in it that have one of the `suffixes`.

    So does a pattern with `*` or `?`, which Windows' shell leaves unexpanded. Any other name is kept as it
    is, for its reader to open or refuse.
    """
    files = []
    for name in map(str, names):
        if os.path.isdir(name):
            pattern = os.path.join(glob.escape(name), "*")
        elif {"*", "?"} & set(name) and not os.path.exists(name):
            pattern = name.replace("[", "[[]")  # To Windows a bracket is only part of a name.
        else:
            files.append(Path(name))
            continue
        matches = map(Path, sorted(glob.glob(pattern), key=str.casefold))
        found = [path for path in matches if path.suffix.lower() in suffixes and path.is_file()]
        found = [
            path for path in found if not path.name.startswith("~$")
        ]  # Excel keeps one for an open file.
        if not found:
            raise InputError(f"{name}: no file there ends in {', '.join(suffixes)}")
        files += found
    return files
