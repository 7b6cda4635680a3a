"""Files that 0.1.0 wrote, each beside the summary that it gave of them. Never make them again."""

import json
from pathlib import Path

from companion.records.summary import summarize

RELEASED = Path(__file__).parent


def assert_as_released(game, name):
    """A hand's summary may have gained keys."""
    now, then = json.loads(json.dumps(summarize(game))), json.loads((RELEASED / f"{name}.json").read_text())
    hands = [{key: hand[key] for key in old} for hand, old in zip(now["hands"], then["hands"], strict=True)]
    assert now | {"hands": hands} == then
