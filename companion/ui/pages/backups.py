"""Backing up, restoring and importing."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from companion.errors import InputError
from companion.evening import importing
from companion.evening.importing import Imported
from companion.records import backup
from companion.records import restore as restoring
from companion.records.progress import Progress
from companion.records.settings import Settings
from companion.ui import words
from companion.ui.navigator import Navigator
from companion.ui.pages import files
from companion.ui.pages.evening.words import day
from companion.ui.pages.waiting import Report, wait_for
from companion.ui.paint.controls import Choice

T = TypeVar("T")


def back_up(nav: Navigator) -> None:
    def write(path: Path, progress: Progress) -> list[str]:
        contents = backup.back_up(nav.live.store, path, progress)
        return [f"It holds {contents}.", *contents.notes]

    files.share_slowly(nav, f"euchre-backup-{time.strftime('%Y-%m-%d')}{backup.SUFFIX}", write)


def restore(nav: Navigator) -> None:
    """It only adds, so there is nothing to be sure of first."""

    def job(path: Path, progress: Progress) -> tuple[backup.Contents, Settings]:
        return restoring.restore(nav.live.store, path, progress), Settings.load(nav.live.data_dir)

    def done(result: tuple[backup.Contents, Settings]) -> None:
        added, settings = result
        nav.change(**{key: getattr(settings, key) for key in backup.PREFERENCES})
        nav.live.use_decks(settings.decks)
        nav.host.refresh()
        nothing = added == backup.Contents(notes=added.notes)
        said = (
            ["Nothing was added: all that it holds is here already.", *added.notes] if nothing else added.said
        )
        nav.open(Report(nav, "Restored", said))

    def picked(path: Path) -> None:
        wait_for(nav, "Restoring", partial(_naming, job, path), done, "Not restored")

    files.pick(nav, "Restore a backup", [backup.SUFFIX], picked)


def import_file(nav: Navigator, show: Callable[[int], object] | None = None) -> None:
    """Takes in a game or some evenings. With `show`, the report of one evening offers to open it."""
    store = nav.live.store

    def job(path: Path, progress: Progress) -> tuple[list[Imported], list[str]]:
        imported = importing.take_in(store, [importing.read(path)], progress)
        stored = [store.evening(each.number) if each.number else None for each in imported]
        days = [day(each.started) if each and each.dated else "" for each in stored]
        return imported, list(_told(imported, days))

    def done(result: tuple[list[Imported], list[str]]) -> None:
        imported, said = result
        nav.host.refresh()
        number = imported[0].number if len(imported) == 1 else None
        see = [Choice("See it", partial(show, number))] if show and number else []
        nav.open(Report(nav, "Imported", said, *see))

    def picked(path: Path) -> None:
        wait_for(nav, "Importing", partial(_naming, job, path), done, "Not imported")

    files.pick(nav, "Import a file", [".egn", *importing.SUFFIXES], picked)


def _naming(job: Callable[[Path, Progress], T], path: Path, progress: Progress) -> T:
    """A refusal names the file as people know it, without its folder."""
    try:
        return job(path, progress)
    except InputError as error:
        raise InputError(str(error).replace(str(path), f"“{path.name}”")) from error


def _told(imported: Sequence[Imported], days: Sequence[str]) -> Iterator[str]:
    for each, date in zip(imported, days, strict=True):
        what = "game" if each.number is None else f"evening of {date}" if date else "evening"
        if each.new:
            games = sum(stored.new for stored, _ in each.games) if each.number else 0
            whole = f", with {words.count(games, 'game')} hand by hand" if games else ""
            yield f"Added the {what}{whole}."
        else:
            yield f"The {what} was here already{'' if each.changes else ', and nothing in it changed'}."
        yield from each.changes
        yield from (note[:1].upper() + note[1:] for note in each.notes)
