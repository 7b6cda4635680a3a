"""A deal that is packed into base-64 text, in any of the three layouts that EGN numbers."""

import base64
from collections.abc import Sequence
from typing import Any

from companion.errors import InputError
from companion.records.egn.notation import BIDDING, PLAY, fold

# The order that EGN's own packer uses. Its documentation gives another.
_SUITS = "shcd"
_RANKS = "789TJQKA"
_DAMAGED = "the condensed deal is damaged, or older than its layout 1; expand it with EGN's own tools"


class _Bits:
    def __init__(self, text: str) -> None:
        try:
            data = base64.b64decode(
                text.rstrip("=") + "=" * (-len(text.rstrip("=")) % 4), "-_", validate=True
            )
        except ValueError:
            raise InputError(_DAMAGED) from None
        self._bits = "".join(f"{byte:08b}" for byte in data)
        self._at = 0

    def take(self, width: int) -> int:
        self._at += width
        if self._at > len(self._bits):
            raise InputError(_DAMAGED)
        return int(self._bits[self._at - width : self._at] or "0", 2)

    def pick(self, choices: Sequence[str]) -> str:
        if (index := self.take((len(choices) - 1).bit_length())) >= len(choices):
            raise InputError(_DAMAGED)
        return choices[index]

    def comments(self) -> dict[str, list[str]]:
        places = range(self.take(1) and self.take(8))
        return {str(self.take(8)): [self._text() for _ in range(self.take(8))] for _ in places}

    def _text(self) -> str:
        length = self.take(16)
        return self.take(8 * length).to_bytes(length).decode(errors="replace")


def expand(text: str) -> dict[str, Any]:
    """The deal as it would be written out, less its alternative lines."""
    bits = _Bits(text)
    if (layout := bits.take(4)) not in (1, 2, 3):
        raise InputError(_DAMAGED)
    dealer = bits.take(2 if layout == 1 else 3)
    players, lowest = (bits.take(3) + 1, 9 - bits.take(2)) if layout > 1 else (4, 9)
    if lowest < 7:
        raise InputError(f"a deck that begins at {lowest} cannot be played")
    if players != 4:
        raise InputError(
            f"a condensed deal for {players} players cannot be read; expand it with EGN's own tools"
        )
    deck = [rank + suit for rank in _RANKS[lowest - 7 :] for suit in _SUITS]
    upcard = bits.pick(deck)
    held = []
    if layout == 3 and bits.take(1):
        held = [[bits.pick(deck) for _ in range(bits.take(4))] for _ in range(4)]
    phases: list[dict[str, Any]] = []
    playing = 4
    for _ in range(bits.take(3)):
        if bits.take(1):
            tricks = _tricks(bits, deck, playing)
            phases.append({"type": PLAY, "tricks": tricks, fold("playAnnotations"): bits.comments()})
        else:
            phases.append(bidding := _bidding(bits, deck, layout, upcard))
            playing = 4 - bidding[fold("isAlone")] - (bidding[fold("aloneDefender")] >= 0)
    if not bits.take(1) and bits.take(4) != 0b1010:
        raise InputError(_DAMAGED)
    state = {"dealer": dealer, fold("upCard"): upcard, fold("playerCards"): held}
    return {fold("initialState"): state, "phases": phases}


def _bidding(bits: _Bits, deck: list[str], layout: int, upcard: str) -> dict[str, Any]:
    rounds = ["Pass", "Order"], ["Pass", *_SUITS.replace(upcard[1], "")]
    calls: list[str] = []
    while len(calls) < 8 and set(calls) <= {"Pass"}:
        calls.append(bits.pick(rounds[len(calls) // 4]))
    alone = bool(bits.take(1))
    return {
        "type": BIDDING,
        "calls": calls,
        fold("isAlone"): alone,
        fold("aloneDefender"): bits.take(3) if layout > 1 and alone and bits.take(1) else -1,
        "discard": bits.pick(deck) if layout == 3 and bits.take(1) else None,
        fold("callAnnotations"): bits.comments(),
    }


def _tricks(bits: _Bits, deck: list[str], playing: int) -> list[list[str]]:
    if (count := bits.take(3)) > 5:
        raise InputError(_DAMAGED)
    left, played = list(deck), []
    for _ in range(count * playing):
        played.append(card := bits.pick(left))
        left.remove(card)
    return [played[start : start + playing] for start in range(0, len(played), playing)]
