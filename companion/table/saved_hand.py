"""One hand of a recorded game as one file, which a player can send and `watch` replays exactly as it ran.

It is a zip file. A film loses detail in being stored, so the exact replay is from `table.json`, the table's
transcript. Beside that are the hand's film and taps, which unpack to an ordinary recording.
"""

import io
import math
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.records import codec
from companion.records.files import within, write_whole
from companion.records.journal import Journal
from companion.records.recorded_taps import recorded
from companion.records.recording import Recording
from companion.table.table import Table
from companion.table.transcript import Blinded, Noted, Tapped, Thought, Transcript
from companion.vision.sources.film import Frame

SUFFIX = ".euchrehand"
_TRANSCRIPT = "table.json"
_LARGEST_TRANSCRIPT = 20_000_000  # In bytes. That of a long game is under a tenth of this.

# These are in seconds.
_BEFORE, _AFTER = 10.0, 5.0  # The film has this much around the hand's own entries.
_LONGEST = 300.0


def span(game: Game, number: int) -> tuple[float, float]:
    """The times on the table's clock between which a hand was played. They are infinite if it was not."""
    entries = [each for each in game.entries if each.hand == number]
    times = [each.at for each in entries if isinstance(each.event, ev.Watched | ev.Call | ev.Ending)]
    since = min(times, default=math.inf)
    later = (each.at for each in game.entries if each.hand > number and each.at > since)
    until = min(max(times, default=math.inf), *later, since + _LONGEST)
    return since - _BEFORE, until + _AFTER


def save_hand(
    path: Path, transcript: Transcript, game: Game, number: int, frames: Iterable[Frame], decks: Sequence[str]
) -> None:
    """`frames` are those of the hand's span, each with its time on the table's clock. May raise OSError."""
    since, until = span(game, number)
    start = next((index for index, each in enumerate(game.entries) if each.at >= since), len(game.entries))
    taps = [each for each in game.entries[start:] if each.tapped and each.at <= until]
    with TemporaryDirectory(dir=path.parent) as folder:
        clip = Recording(Path(folder, "hand"), Game.of(game.entries[:start]), decks)

        def tap_until(now: float) -> None:
            while taps and taps[0].at <= now:
                entry = taps.pop(0)
                clip.tap(entry.at, recorded(entry.event, game.entries[: entry.id - 1]), entry.hand)

        try:
            for at, image in frames:
                tap_until(at)
                clip.frame(at, image)
            tap_until(until)
        finally:
            clip.close()
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_TRANSCRIPT, codec.dumps(transcript))
            for part in filter(None, (clip.taps, clip.video)):
                archive.write(part, part.name)
    write_whole(path, data.getvalue())


def is_saved_hand(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def replay_hand(path: Path, report: Callable[[Exception], object] | None = None) -> Table:
    """The table as it stood when the hand was saved. Raises InputError, naming the file."""
    with within(path):
        transcript = _read(path)
        (journal := Journal()).write(transcript.entries, transcript.landings)
        table = Table(journal, stepwise=True, report=report)
        for cue in transcript.cues:
            match cue:
                case Tapped(event, at, hand, stamp):
                    table.tap(event, at, hand, stamp)
                case Noted(at, landings, sight):
                    table.note(at, landings, sight)
                case Blinded(at):
                    table.lose_sight(at)
                case Thought():
                    table.think()
        while table.behind:  # Another release may need more steps than the one that saved it.
            table.think()
        return table


def _read(path: Path) -> Transcript:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(_TRANSCRIPT) as file:
            return codec.loads(file.read(_LARGEST_TRANSCRIPT), Transcript)
    except OSError as error:
        raise InputError(error.strerror or "it cannot be read") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, codec.UnreadableError):
        raise InputError("this is not a saved hand, or it is damaged") from None
