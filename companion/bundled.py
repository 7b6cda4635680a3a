"""Where the networks and the firmware lie: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

FIRMWARE = _ROOT / "firmware"
NETWORKS = _ROOT / "models" / "networks"
