from collections import deque

from companion.euchre import events as ev


def play_in_step(live, clock, script, frames):
    """Starts the script's game, and gives the table every frame and tap at its own time."""
    began, taps = clock.now, deque(tap for tap in script.taps[2:] if isinstance(tap.event, ev.Event))
    live.new_game(script.truth.start, script.truth.hands[0].dealer)
    for at, frame in frames:
        while taps and taps[0].at <= at:
            clock.now = began + taps[0].at
            live.tap(taps.popleft().event)
        clock.now = began + at
        live.step(frame)
    live.settle()
