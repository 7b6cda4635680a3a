"""Undo and redo: which entries of a game's log still stand."""

from collections.abc import Sequence

from companion.euchre import events as ev


def standing(entries: Sequence[ev.Entry]) -> list[ev.Entry]:
    """The entries that were not undone."""
    cancelled = _cancelled(entries)
    return [
        each for each in entries if each.id not in cancelled and not isinstance(each.event, ev.Undo | ev.Redo)
    ]


def last_undo(entries: Sequence[ev.Entry]) -> ev.Entry | None:
    """The undo that a redo would take back. There is none once the table has said something else."""
    cancelled = _cancelled(entries)
    for entry in reversed(entries):
        if entry.id in cancelled or isinstance(entry.event, ev.Redo):
            continue
        if isinstance(entry.event, ev.Undo) or (isinstance(entry.event, ev.Reopen) and not entry.tapped):
            return entry
        if entry.tapped:
            break
    return None


def _cancelled(entries: Sequence[ev.Entry]) -> set[int | None]:
    cancelled: set[int | None] = set()
    for entry in reversed(entries):
        if isinstance(entry.event, ev.Undo | ev.Redo) and entry.id not in cancelled:
            cancelled.add(entry.event.target)
    return cancelled
