"""Three commands as functions. Each returns what its `--json` prints, and raises InputError for bad input.

They import what they need when called, so that `import companion` does not wait for OpenCV.
"""

import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

File = str | PathLike[str]


def score(file: File, *, rules: str | None = None, data_dir: File | None = None) -> dict[str, Any]:
    """The summary of a game in Euchre Game Notation.

    `rules` names a preset to replace the file's own. A table's own presets are kept in `data_dir`.
    """
    from companion.records.egn.reader import read_egn
    from companion.records.presets import chosen_rules
    from companion.records.summary import summarize

    chosen = chosen_rules(rules, _folder(data_dir)) if rules else None
    return _plain(summarize(read_egn(Path(file), chosen).game))


def recognize(image: File, *, decks: Sequence[str] = (), data_dir: File | None = None) -> dict[str, Any]:
    """The cards in a photo, surest first. `decks` names taught decks, which are kept in `data_dir`."""
    from companion.vision.reading.decks import load_deck
    from companion.vision.reading.listing import list_cards
    from companion.vision.reading.recognizer import Recognizer
    from companion.vision.sources.pictures import read_picture

    recognizer = Recognizer([load_deck(_folder(data_dir), name) for name in decks])
    return list_cards(str(image), recognizer.cards(read_picture(Path(image))))


def watch(
    video: File,
    *,
    taps: File | None = None,
    rules: str | None = None,
    decks: Sequence[str] = (),
    data_dir: File | None = None,
) -> dict[str, Any]:
    """The summary of a filmed game. `taps` is the file of what the table tapped."""
    from companion.device.link import Link
    from companion.records.summary import summarize
    from companion.table.watching import watch_file

    with Link("none") as link:
        table = watch_file(Path(video), Path(taps) if taps else None, rules, decks, _folder(data_dir), link)
    return _plain(summarize(table.game, table.questions))


def _folder(data_dir: File | None) -> Path:
    from companion.paths import data_folder

    return Path(data_dir) if data_dir else data_folder()


def _plain(summary: dict[str, Any]) -> dict[str, Any]:
    """Without our own types, which are no part of the promise."""
    return dict(json.loads(json.dumps(summary)))
