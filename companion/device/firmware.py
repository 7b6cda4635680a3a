"""The firmware's own modules, imported as children of this one so that none becomes top-level."""

from typing import TYPE_CHECKING

from companion.paths import FIRMWARE

__all__ = ["board", "picture", "protocol", "settings", "state", "strips"]
__path__ = [str(FIRMWARE / "euchre_lights")]

if TYPE_CHECKING:
    from firmware.euchre_lights import board, picture, protocol, settings, state, strips
else:
    from companion.device.firmware import board, picture, protocol, settings, state, strips
