from enum import IntEnum

CELL, PATCH = 8, 4
USUAL_SIZE = 14


class Kind(IntEnum):
    TABLE = 0
    FACE = 1
    HELD = 2
    BACK = 3
    HAND = 4
