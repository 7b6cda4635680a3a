"""Taps files: what a table tapped on the tablet, one line each. docs/taps.md has the grammar."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from companion.errors import InputError
from companion.euchre import events as ev
from companion.records.files import quoted, read_text, within
from companion.records.tap_reader import hear, whole_number
from companion.records.tap_words import CameraOff, UseDeck, say

LONGEST_LINE = 4000
MOST_TAPS = 10_000


@dataclass(frozen=True)
class Tap:
    at: float
    """Seconds into the film."""
    event: ev.Event | CameraOff
    hand: int | None = None
    """None for the hand being played."""
    line: int = 0


@dataclass(frozen=True)
class TapsFile:
    taps: tuple[Tap, ...] = ()
    decks: tuple[str, ...] = ()


def read_taps(path: Path | str) -> TapsFile:
    """Raises InputError, naming the file and the line."""
    with within(path):
        return parse_taps(read_text(Path(path)))


def parse_taps(text: str, start: ev.Start | None = None) -> TapsFile:
    """Rules and names that the text does not give stay as in `start`."""
    taps: list[Tap] = []
    decks: list[str] = []
    start, latest = start or ev.Start(), 0.0
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        with within(f"line {number}"):
            time, *words = _split(line)
            if (at := _seconds(time)) < latest:
                raise InputError(f"taps must be in order, but {at:g} s comes after {latest:g} s")
            if len(taps) + len(decks) == MOST_TAPS:
                raise InputError(f"a file holds at most {MOST_TAPS:,} taps")
            latest, hand = at, None
            if len(words) > 1 and words[0].lower() == "hand":
                hand, words = whole_number(words[1].rstrip(":")), words[2:]
            event = hear(words, start)
        if isinstance(event, UseDeck):
            decks.append(event.name)
        else:
            start = event if isinstance(event, ev.Start) else start
            taps.append(Tap(at, event, hand, number))
    if not taps and not decks:
        raise InputError("the file has no taps (a first one is like '0.0 dealer N')")
    return TapsFile(tuple(taps), tuple(dict.fromkeys(decks)))


def format_tap(at: float, event: ev.Event | CameraOff | UseDeck, hand: int | None = None) -> str:
    """One line, with no line end."""
    return f"{round(float(at), 3)} {f'hand {hand} ' if hand else ''}{say(event)}"


_WORD = re.compile(r'#.*|(?:"(?:[^"\\]|\\.)*"|[^\s"#])+|"')


def _split(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise InputError(f"the line is longer than {LONGEST_LINE:,} characters")
    line = line if '"' in line else re.sub("[“”]", '"', line)  # as a word processor types them
    words = [word for word in _WORD.findall(line) if not word.startswith("#")]
    if '"' in words:
        raise InputError("a quotation mark is not closed")
    return words


def _seconds(word: str) -> float:
    try:
        if 0 <= (seconds := float(word)) < math.inf:
            return seconds
    except ValueError:
        pass
    raise InputError(f"a tap begins with its time in seconds, such as 10.5, not {quoted(word)}")
