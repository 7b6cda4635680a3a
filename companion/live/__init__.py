"""A table in real time: the threads between the camera, the screen, the store and the lights."""

from companion.live.live_table import LiveTable
from companion.live.state import LiveState, Preview

__all__ = ["LiveState", "LiveTable", "Preview"]
