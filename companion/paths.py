"""Where our own files lie, and where a user's games, settings and taught decks are kept."""

from pathlib import Path

import platformdirs

# The networks and the firmware are inside the package in a wheel, and beside it in a checkout.
_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

FIRMWARE = _ROOT / "firmware"
NETWORKS = _ROOT / "models" / "networks"


def data_folder() -> Path:
    return platformdirs.user_data_path("euchre-companion", appauthor=False)
