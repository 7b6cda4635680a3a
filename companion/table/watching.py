"""Plays a film and its taps to a table, as fast as they can be read."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
from tqdm import tqdm

from companion.device.game_lights import lights_of
from companion.device.link import Link
from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.rules import Rules
from companion.records.files import within
from companion.records.presets import chosen_rules
from companion.records.recorded_taps import replayed
from companion.records.tap_words import CameraOff
from companion.records.taps import Tap, TapsFile, read_taps
from companion.table.lookout import Lookout
from companion.table.saved_hand import is_saved_hand, replay_hand
from companion.table.table import Table
from companion.table.transcript import Noted
from companion.tracking.landing import Landing
from companion.vision.reading.decks import load_deck
from companion.vision.reading.recognizer import Recognizer
from companion.vision.sources.film import BREAK, Film, Frame, Wanted

Warn = Callable[[str], None]
Note = Callable[[Iterable[Landing]], object]
"""Is told of the landings that are new or changed, whatever the game makes of them."""


class _CutShortError(Exception):
    """The film stops before its end, so later taps are of hands that it did not show."""


def follow_film(
    frames: Callable[[Wanted], Iterable[Frame]],
    seconds: float,
    taps: Iterable[Tap],
    recognizer: Recognizer,
    link: Link,
    warn: Warn,
    note: Note = list,
) -> Table:
    """Follows a film with nobody at the table, lighting the lights and, on a terminal, a progress bar."""
    cv2.setNumThreads(1)  # The pictures are small: more threads would only wait for one another.
    table = Table(unattended=True, report=partial(_report, warn))
    lookout, lit = Lookout(recognizer), None
    progress = tqdm(total=round(seconds) or None, unit=" s", leave=False, disable=None)
    with progress, suppress(_CutShortError):
        for at in play_film(frames(lookout.eye.wants), taps, table, lookout, note):
            progress.update(int(at) - progress.n)
            if table.game is not lit:
                link.show(lights_of(lit := table.game))
    return table


def watch_file(
    video: Path,
    taps: Path | None,
    rules: str | None,
    decks: Sequence[str],
    data_dir: Path,
    link: Link,
    warn: Warn = warnings.warn,
    note: Note = list,
) -> Table:
    """`rules` and `decks`, where given, replace those in the taps. `warn` is told of a damaged film."""
    if is_saved_hand(video):
        if taps or rules or decks:
            raise InputError(f"{video}: a saved hand is replayed with its own taps, rules and decks")
        table = replay_hand(video, partial(_report, warn))
        note(each for cue in table.transcript.cues if isinstance(cue, Noted) for each in cue.landings)
        return table
    written = read_taps(taps) if taps else TapsFile()
    tapped = list(written.taps)
    if rules:
        chosen = chosen_rules(rules, data_dir)
        tapped = [
            replace(tap, event=_under(chosen, tap.event)) if isinstance(tap.event, ev.Start) else tap
            for tap in (Tap(0.0, ev.Start()), *tapped)
        ]
    film = Film(video)
    recognizer = Recognizer([load_deck(data_dir, name) for name in decks or written.decks])
    with within(taps or video):
        table = follow_film(
            partial(_frames, film), film.count / film.fps, tapped, recognizer, link, warn, note
        )
    if film.damage:
        warn(film.damage)
    return table


def _under(rules: Rules, start: ev.Start) -> ev.Start:
    """House rules say nothing of who is playing, so that stays as it was tapped."""
    return replace(start, rules=replace(rules, empty=start.rules.empty, scorepad=start.rules.scorepad))


def _report(warn: Warn, fault: Exception) -> None:
    warn(f"a hand may be wrong after a fault: {fault!r}")


def _frames(film: Film, wanted: Wanted) -> Iterator[Frame]:
    yield from film.frames(wanted)
    if film.stopped_short:
        raise _CutShortError


def play_film(
    frames: Iterable[Frame], taps: Iterable[Tap], table: Table, lookout: Lookout, note: Note = list
) -> Iterator[float]:
    """Yields the time of each frame once it is seen. Raises InputError for a tap that makes no sense."""
    waiting, at = deque(taps), 0.0
    for now, frame in frames:
        if now - at > 2 * BREAK:
            lookout.forget()
            table.lose_sight(at)
        at = now
        while waiting and waiting[0].at <= at:
            if isinstance(waiting[0].event, CameraOff):
                lookout.forget()
            _tap(table, waiting.popleft())
        table.see(at, news := lookout.see(frame, at, table.briefing))
        note(news.landings)
        yield at
    for tap in waiting:
        table.note(at := max(at, tap.at))
        _tap(table, tap)
    table.finish(at)
    yield at


def _tap(table: Table, tap: Tap) -> None:
    try:
        if isinstance(tap.event, CameraOff):
            table.lose_sight(tap.at)
        else:
            table.tap(replayed(tap.event, table.game.entries), tap.at, tap.hand)
    except InputError as error:
        raise InputError(f"line {tap.line}: {error}") from None
