"""The room's codes. Each holds a token of its own, which allows one job."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import cattrs

from companion.web.tokens import derived_token, new_token, write_secret


class Role(StrEnum):
    GUEST = "guest"
    """Reads the score, the seating and the standings, as every other role may too."""
    TABLE = "table"
    """Hands in the scores of one table."""
    HOST = "host"
    """Taps for the game at the host's own table."""


class Job(NamedTuple):
    role: Role
    table: int = 0
    evening: str = ""
    """A table's code is good for one evening only, so that last week's printout can enter nothing."""

    def __str__(self) -> str:
        return f"{self.role} {self.table} {self.evening}"


GUEST, HOST = Job(Role.GUEST), Job(Role.HOST)


@dataclass(frozen=True)
class Codes:
    """What is kept so that phones and printed codes still work after a restart. It is in no backup."""

    secret: str = field(default_factory=new_token)
    renewals: Mapping[str, int] = field(default_factory=dict)
    port: int = 0
    host: str = ""
    """Which of this machine's addresses was chosen for the codes, if any was."""
    open_for: str = ""
    """The evening for which the room was left open."""

    def __post_init__(self) -> None:
        if len(self.secret) < len(new_token()):
            raise ValueError("the secret is too short")

    @classmethod
    def load(cls, path: Path) -> "Codes":
        with suppress(OSError, TypeError, ValueError, cattrs.BaseValidationError):
            return cattrs.structure(json.loads(path.read_bytes()), cls)
        return cls()

    def save(self, path: Path) -> None:
        write_secret(path, json.dumps(asdict(self)))

    def token(self, job: Job) -> str:
        return derived_token(self.secret, f"{job} {self.renewals.get(str(job), 0)}")

    def renewed(self, job: Job) -> "Codes":
        return replace(self, renewals={**self.renewals, str(job): self.renewals.get(str(job), 0) + 1})
