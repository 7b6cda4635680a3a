"""Android's own voice. It speaks from another process, so a call returns at once."""

import functools
from collections.abc import Callable
from typing import ClassVar

from jnius import PythonJavaClass, autoclass, java_method

from companion.android.activity import ACTIVITY, chars

_Locale = autoclass("java.util.Locale")
_TextToSpeech = autoclass("android.speech.tts.TextToSpeech")


class _Voice(PythonJavaClass):  # type: ignore[misc]
    """Android wakes its engine in a second or so, and until then it drops what it is given."""

    __javainterfaces__: ClassVar = ["android/speech/tts/TextToSpeech$OnInitListener"]

    def __init__(self) -> None:
        super().__init__()
        self.status: int | None = None
        self._waiting = ""
        self._engine = _TextToSpeech(ACTIVITY, self)

    @java_method("(I)V", name="onInit")  # type: ignore[untyped-decorator]
    def wake(self, status: int) -> None:
        self.status = status
        if self._waiting:
            self.say(self._waiting)

    def say(self, line: str) -> None:
        self._waiting = line
        if self.status == _TextToSpeech.SUCCESS:
            self._engine.setLanguage(_Locale.US)
            self._engine.speak(chars(line), _TextToSpeech.QUEUE_FLUSH, None, "line")


_voice = functools.cache(_Voice)


def speaker() -> Callable[[str], None] | None:
    return None if _voice().status == _TextToSpeech.ERROR else _voice().say
