"""Backing up and restoring."""

import time
from functools import partial
from pathlib import Path

from companion.records import backup
from companion.records import restore as restoring
from companion.records.settings import Settings
from companion.ui.navigator import Navigator
from companion.ui.pages import files
from companion.ui.pages.page import Ask
from companion.ui.paint import controls
from companion.ui.paint.controls import Choice


def back_up(nav: Navigator) -> None:
    def write(path: Path) -> list[str]:
        contents = backup.back_up(nav.live.store, path)
        return [f"It holds {contents}.", *contents.notes[:2]]

    files.share(nav, f"euchre-backup-{time.strftime('%Y-%m-%d')}{backup.SUFFIX}", write)


def restore(nav: Navigator) -> None:
    """It only adds, so there is nothing to be sure of first."""
    files.pick(nav, "Restore a backup", [backup.SUFFIX], partial(_restore, nav))


def _restore(nav: Navigator, path: Path) -> None:
    def job() -> tuple[backup.Contents, Settings]:
        return restoring.restore(nav.live.store, path), Settings.load(nav.live.data_dir)

    def done(result: tuple[backup.Contents, Settings]) -> None:
        added, settings = result
        nav.change(**{key: getattr(settings, key) for key in backup.PREFERENCES})
        nav.live.use_decks(settings.decks)
        nothing = added == backup.Contents(notes=added.notes)
        said = "Nothing was added: all that it holds is here already." if nothing else f"Added {added}."
        tell("Restored", "\n".join([said, *added.notes[:2]]))

    def tell(title: str, detail: str) -> None:
        nav.hush()
        nav.open(Ask(nav, title, [Choice("Done", lambda: None, controls.MAIN)], detail))

    nav.say("Restoring. A long history takes a while")
    nav.work(job, done, lambda why: tell("Not restored", why.replace(str(path), path.name)))
