"""A table in real time: the threads between the camera, the screen, the store and the lights."""

from companion.live.runtime import Live
from companion.live.state import Preview, State

__all__ = ["Live", "Preview", "State"]
