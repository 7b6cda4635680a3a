"""Short chimes for the end of a hand and of a game, made on the spot."""

from __future__ import annotations

import tempfile
import wave
from pathlib import Path
from typing import Any

import numpy as np

from companion.device.lights import Cheer

_RATE = 22050
_BEAT = 0.13
_TUNES = {  # in semitones above middle C
    Cheer.POINTS: (7, 12),
    Cheer.EUCHRE: (12, 7, 3),
    Cheer.RENEGE: (1, 0),
    Cheer.WIN: (0, 4, 7, 12, 7, 12, 16),
}


class Sounds:
    def __init__(self) -> None:
        self._loaded: dict[Cheer, Any] = {}

    def load(self, cheer: Cheer) -> Any:
        """Gives a tune, or None if there is nothing to play it on. It waits for the disk."""
        from kivy.core.audio import SoundLoader  # Importing it wakes the sound system.

        if cheer not in self._loaded:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                with wave.open(path := str(Path(folder) / "chime.wav"), "wb") as file:
                    file.setparams((1, 2, _RATE, 0, "NONE", ""))
                    file.writeframes(_ring(_TUNES[cheer]))
                self._loaded[cheer] = SoundLoader.load(path)
        return self._loaded[cheer]


def _ring(tune: tuple[int, ...]) -> bytes:
    seconds = np.arange(int(_RATE * (len(tune) * _BEAT + 0.8))) / _RATE
    sound = np.zeros_like(seconds)
    for beat, note in enumerate(tune):
        since = np.maximum(seconds - beat * _BEAT, 0)
        turn = 2 * np.pi * 523.25 * 2 ** (note / 12) * since
        sound += (np.sin(turn) + 0.25 * np.sin(2 * turn)) * np.exp(-6 * since)
    return bytes((sound / np.abs(sound).max() * 14000).astype("<i2").tobytes())
