"""All that one job's page shows, in parts, so that each trick does not send the standings again."""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

from companion.room.codes import Job


class _Part(NamedTuple):
    text: str
    """Its name and its value, as a member of a JSON object."""
    digest: str

    @classmethod
    def of(cls, name: str, value: object) -> "_Part":
        text = json.dumps({name: value}, separators=(",", ":"))[1:-1]
        return cls(text, hashlib.sha256(text.encode()).hexdigest()[:12])


class PageNews(NamedTuple):
    job: Job
    parts: tuple[_Part, ...]

    @property
    def version(self) -> str:
        """It comes from the content, so it still means the same after a restart."""
        return "-".join(part.digest for part in self.parts)

    def since(self, version: str) -> bytes:
        """Gives the parts that a page with that version lacks, as a JSON object."""
        had = version.split("-")
        return f"{{{','.join(part.text for part in self.parts if part.digest not in had)}}}".encode()


def news_for(shared: Mapping[str, object], jobs: Mapping[Job, Mapping[str, object]]) -> list[PageNews]:
    """Each job is told the shared parts, and its own."""
    common = tuple(_Part.of(*each) for each in shared.items())
    return [
        PageNews(job, (*common, *(_Part.of(*each) for each in {"role": job.role, **own}.items())))
        for job, own in jobs.items()
    ]
