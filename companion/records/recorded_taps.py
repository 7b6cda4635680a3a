"""A game's log as taps that replay to the same game, though the camera will write other entries then."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from companion.errors import InputError
from companion.euchre import events as ev
from companion.euchre.game import Game
from companion.records.tap_words import Reversal, say


def recorded(event: ev.Event, earlier: Sequence[ev.Entry]) -> ev.Event:
    """The tap to record for an event that was written after these entries."""
    if not isinstance(event, ev.Undo | ev.Redo):
        return event
    by_id = {entry.id: entry for entry in earlier}
    target = by_id[event.target or 0]
    if redo := isinstance(target.event, ev.Undo):
        target = by_id[target.event.target or 0]
    verb = _verb(target.event)
    back = 1 + sum(each.id > target.id for each in _alike(earlier, target.hand, verb))
    return Reversal(hand=target.hand, verb=verb, back=back, redo=redo)


def replayed(event: ev.Event, earlier: Sequence[ev.Entry]) -> ev.Event:
    """The event that a recorded tap is, after these entries."""
    if not isinstance(event, Reversal):
        return event
    alike = _alike(earlier, event.hand, event.verb)
    if not 1 <= event.back <= len(alike):
        raise InputError(f"hand {event.hand} has no such '{event.verb}' tap")
    undo = ev.Undo(alike[-event.back].id)
    if not event.redo:
        return undo
    if not (undos := [entry.id for entry in earlier if entry.event == undo]):
        raise InputError("there is nothing to redo")
    return ev.Redo(undos[-1])


def so_far(game: Game) -> Iterator[tuple[ev.Event, int]]:
    """The taps, each with its hand, that bring a new table to this game."""
    replay = Game()
    for event, hand in _history(game):
        with suppress(InputError):  # The camera is not held to what a tap is, and may name a hand too far on.
            replay = replay.then(replayed(event, replay.entries), hand)
            yield event, hand


def _history(game: Game) -> Iterator[tuple[ev.Event, int]]:
    """All that people said, and between their taps the camera's latest account of each hand."""
    accounts: dict[int, ev.Watched] = {}
    unfilmed = list(_unfilmed(game))
    for index, entry in enumerate(game.entries):
        if isinstance(entry.event, ev.Watched):
            accounts[entry.hand] = entry.event
            if entry.hand == game.hand.number and unfilmed:
                yield from _in_order(accounts)
                yield from ((event, entry.hand) for event in unfilmed)
                unfilmed = []
        else:
            yield from _in_order(accounts)
            yield recorded(entry.event, game.entries[:index]), entry.hand
    yield from _in_order(accounts)


def _in_order(accounts: dict[int, ev.Watched]) -> Iterator[tuple[ev.Event, int]]:
    for hand in sorted(accounts):
        yield accounts.pop(hand), hand


def _unfilmed(game: Game) -> Iterator[ev.Event]:
    """The cards so far of the hand in play, as taps, since the film will not show them."""
    hand = game.hand
    if hand.over:
        return
    if hand.upcard and not hand.said.upcard:
        yield ev.Upcard(hand.upcard)
    for number, trick in enumerate(hand.tricks, 1):
        yield from (
            ev.Played(number, *play) for play in trick.plays if (number, play.seat) not in hand.said.cards
        )


def _alike(entries: Sequence[ev.Entry], hand: int, verb: str) -> list[ev.Entry]:
    """A hand's entries with this verb, but not the answers and rulings that a replay gives unattended."""
    return [
        entry
        for entry in entries
        if entry.hand == hand
        and (entry.tapped or not isinstance(entry.event, ev.Answer | ev.Ruling))
        and _verb(entry.event) == verb
    ]


def _verb(event: ev.Event) -> str:
    return say(event).split()[0]
