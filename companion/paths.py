"""Where our own files lie, and where a user's games, settings and taught decks are kept."""

import stat
from contextlib import suppress
from pathlib import Path

import platformdirs

# The networks and the firmware are inside the package in a wheel, and beside it in a checkout.
_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

FIRMWARE = _ROOT / "firmware"
NETWORKS = _ROOT / "models" / "networks"


def data_folder() -> Path:
    return platformdirs.user_data_path("euchre-companion", appauthor=False)


def make_private(folder: Path) -> None:
    """Make a data folder if it is missing, and close it to the machine's other users.

    It holds a camera's password, people's names and recordings. Windows keeps a user's folders private by
    itself, and a memory stick may keep no permissions at all.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    mode = folder.stat().st_mode
    with suppress(OSError):
        if mode & 0o077 and not mode & stat.S_ISVTX:  # One that is everyone's, as /tmp is, must stay open.
            folder.chmod(stat.S_IMODE(mode) & ~0o077)
