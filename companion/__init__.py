"""Euchre Companion: watches a game of Euchre, keeps the score and catches reneges.

The names in `__all__` are the whole public API. Every module below this one may change in any release.
"""

from companion.api import recognize, score, watch
from companion.errors import InputError

__all__ = ["InputError", "recognize", "score", "watch"]
__version__ = "0.3.0"
