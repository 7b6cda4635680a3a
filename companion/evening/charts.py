"""Seating charts for a company in which nobody comes or goes. Players are numbered from 0."""

from collections.abc import Iterator

Pair = tuple[int, int]
Four = tuple[int, ...]
"""North, East, South, West."""

# The first round of a whist tournament, four to a table, each found by search. Every later round adds one to
# every number, and in the end each player has been everyone's partner once and everyone's opponent twice.
_FIRST_ROUNDS = {
    4: (3, 0, 1, 2),
    5: (1, 3, 4, 2),
    8: (7, 2, 3, 5, 6, 0, 4, 1),
    9: (8, 5, 4, 7, 3, 1, 6, 2),
    12: (11, 10, 3, 8, 2, 6, 7, 5, 4, 9, 0, 1),
    13: (2, 4, 8, 3, 9, 11, 12, 6, 7, 1, 5, 10),
    16: (15, 11, 13, 7, 14, 9, 1, 2, 4, 5, 10, 6, 3, 12, 8, 0),
    17: (14, 4, 10, 16, 8, 9, 1, 6, 5, 2, 3, 13, 12, 7, 11, 15),
    20: (19, 1, 17, 10, 3, 8, 2, 5, 15, 0, 9, 4, 11, 18, 16, 7, 12, 6, 14, 13),
    21: (2, 14, 6, 5, 13, 17, 19, 20, 10, 3, 18, 8, 11, 15, 4, 16, 9, 1, 7, 12),
    24: (23, 15, 2, 19, 20, 16, 6, 8, 10, 11, 5, 13, 18, 17, 1, 4, 7, 12, 0, 9, 22, 3, 21, 14),
}


def full_turn(size: int) -> int:
    """Gives the most rounds in which nobody need repeat a partner."""
    return size * (size - 1) // 2 // (size // 4 * 2)


def chart(size: int, rounds: int) -> list[list[Four]]:
    """Seats up to so many rounds. Only a whist tournament begins again after its full turn."""
    if first := _FIRST_ROUNDS.get(size):
        seated = [[_moved(each, number, size) for each in first] for number in range(rounds)]
        return [[tuple(seats[at : at + 4]) for at in range(0, len(seats), 4)] for seats in seated]
    pairs, tables = list(every_pair(size)), size // 4
    fours: list[Four] = [(n, e, s, w) for (n, s), (e, w) in zip(pairs[::2], pairs[1::2], strict=False)]
    return [fours[number * tables :][:tables] for number in range(min(rounds, full_turn(size)))]


def _moved(player: int, by: int, size: int) -> int:
    if size == 9:  # Nine have no such tournament in a ring, but have one in a square of three by three.
        return (player + by) % 3 + (player // 3 + by // 3) % 3 * 3
    ring = full_turn(size)
    return player if player == ring else (player + by) % ring


def every_pair(size: int) -> Iterator[Pair]:
    """Gives each pair once, in an order that can be cut into rounds anywhere.

    Nobody comes again before the others have come. One is the hub, and the rest turn round in a ring.
    """
    hub = ring = size - 1
    if size % 2 == 0:  # the circle method
        for turn in range(ring):
            yield hub, turn
            yield from (((turn + step) % ring, (turn - step) % ring) for step in range(1, size // 2))
        return
    for turn in range(ring // 2):  # Walecki's zigzags, each taken at every other step, twice round
        zigzag = [(turn + (step + 1) // 2 * (1 if step % 2 else -1)) % ring for step in range(ring)]
        walk = [hub, *zigzag] * 2
        yield from zip(walk[::2], walk[1::2], strict=True)
