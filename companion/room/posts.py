"""Reading what a page posts, and answering it."""

import json
import re
from dataclasses import dataclass
from typing import TypeVar

import cattrs

from companion.web.server import Reply

T = TypeVar("T")

TAKEN = Reply.of_json({"taken": True})


def refused(why: str) -> Reply:
    """The page shows the reason, and does not send it again."""
    return Reply.of_json({"refused": why})


@dataclass(frozen=True)
class Post:
    """Something that may be sent any number of times, and must act once."""

    id: str
    phone: str

    def __post_init__(self) -> None:
        if not all(re.fullmatch("[0-9a-f]{24}", each) for each in (self.id, self.phone)):
            raise ValueError("an id is 24 hexadecimal digits")

    @property
    def author(self) -> str:
        return f"Phone {self.phone[:4].upper()}"


def read(body: bytes, kind: type[T]) -> T | None:
    """Gives None for what no page of ours would send."""
    try:
        return cattrs.structure(json.loads(body), kind)
    except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError):
        return None
