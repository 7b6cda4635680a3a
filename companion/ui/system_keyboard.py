"""The system's own way to type a line, where a touch screen has one."""

from collections.abc import Callable
from typing import Protocol


class TextPrompt(Protocol):
    def __call__(
        self, title: str, text: str, longest: int, names: bool, done: Callable[[str | None], object]
    ) -> None:
        """Returns at once, and later calls `done` on the screen's thread, with None if people backed out.

        With `names` each word begins with a capital, and without it the keys are those for an address.
        """


ask: TextPrompt | None = None
"""Android's entry point puts its own here. A computer's keys reach the app's own sheet."""
