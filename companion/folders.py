"""Where a user's games, settings and taught decks are kept."""

from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("euchre-companion", appauthor=False)
