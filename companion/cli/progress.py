"""A progress bar for long work. It shows only on a terminal, and only once the work has taken a while."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.records.progress import Progress


@contextmanager
def bar(doing: str) -> Iterator[Progress]:
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {remaining}"
    with tqdm(desc=doing, total=1000, bar_format=layout, leave=False, disable=None, delay=0.5) as shown:
        yield lambda share: shown.update(round(1000 * share) - shown.n)
