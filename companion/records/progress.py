"""How long work says how far it has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], object]
"""It is told the share that is done, from 0 to 1, on the thread that does the work."""


def unseen(share: float) -> None:
    """Stands in where nobody is watching."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Gives the progress of one step, which takes the whole from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


def counted(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        progress(done / len(items))
