"""What a file says besides the play: its title, other programs' ids, commentary.

It is kept as plain JSON, under the schema's own keys, and goes out again in an export.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from companion.records.egn.notation import OURS, fold

About = Mapping[str, Any]

_LONGEST_DESCRIPTION = 1024

# A shape is a type, a pattern for text, a list of one shape, or an object of shapes.
_CARD = re.compile(r"[78N9TJQKAX][SHCDshcdxtng]|[LRB]")
_COMMENTS = {re.compile(r"[0-9]+"): [str]}
_PLAYER = {"id": str, "name": str, "playerIds": [{"id": str, "source": str}]}
_HEADING = {"title": str, "description": str, "date": str}
_BESIDE_PLAY = {
    "discard": _CARD,
    "cardExchanges": [{"sender": int, "receiver": int, "cards": [_CARD]}],
    "callAnnotations": _COMMENTS,
    "playAnnotations": _COMMENTS,
}
_PHASE = {
    "phaseNumber": int,
    "type": str,
    "calls": [str],
    "isAlone": bool,
    "aloneDefender": int,
    "tricks": [[_CARD]],
    **_BESIDE_PLAY,
}
_DEAL = {
    "playerCards": [[_CARD]],
    "alternativeLines": [{"branchIndex": int, "phases": [_PHASE]}],
    **_BESIDE_PLAY,
}
_GAME = {
    "gameId": str,
    **_HEADING,
    "players": [_PLAYER],
    "teamNames": [str],
    "ruleset": {"farmers": bool, "go_under": bool},
}
_MATCH = {
    "matchId": str,
    **_HEADING,
    "players": [_PLAYER],
    "teams": [{"id": str, "name": str, "playerIds": [str], "color": str}],
}


def of_game(metadata: dict[str, Any]) -> dict[str, Any]:
    older = {fold("gameId"): metadata.get(fold("matchId"))}  # its name until 1.2
    return dict(_kept(older | metadata, _GAME))


def of_deal(parts: dict[str, Any]) -> dict[str, Any]:
    return dict(_kept(parts, _DEAL))


def of_match(metadata: dict[str, Any]) -> dict[str, Any]:
    return dict(_kept(metadata, _MATCH))


def described(about: About, comments: Sequence[str]) -> dict[str, str]:
    """The description, with a line for each of our comments."""
    if not comments:
        return {"description": about["description"]} if "description" in about else {}
    ours = "\n".join(OURS + comment for comment in comments)
    theirs = about.get("description", "")[: max(0, _LONGEST_DESCRIPTION - len(ours) - 1)]
    return {"description": f"{theirs}\n{ours}" if theirs else ours}


def _kept(value: Any, shape: Any) -> Any:
    """Keeps as much of a value as has the shape, less our own comments, which an export writes anew."""
    if isinstance(shape, dict):
        held = value if type(value) is dict else {}
        pairs = (
            (name, _kept(held.get(fold(name)), inner))
            for key, inner in shape.items()
            for name in ([key] if isinstance(key, str) else filter(key.fullmatch, held))
        )
        return {name: each for name, each in pairs if not _is_empty(each)}
    if isinstance(shape, list):
        items = (_kept(each, shape[0]) for each in (value if type(value) is list else ()))
        return [each for each in items if each is not None]
    if isinstance(shape, re.Pattern):
        return value if type(value) is str and shape.fullmatch(value) else None
    if type(value) is str and shape is str:
        theirs = [line for line in value.split("\n") if not line.strip().startswith(OURS)]
        return "\n".join(theirs).encode(errors="replace").decode() if theirs else None
    return value if type(value) is shape else None


def _is_empty(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_empty, value))
    return value is None or value in ("", {})
