import contextlib

import platformdirs
import pytest


@pytest.fixture
def switch_on(tmp_path):
    """Gives a tablet. One that is switched on again has the same data folder."""
    from tests.ui.tablet import Tablet  # Importing it opens the window.

    with contextlib.ExitStack() as running:

        def switch_on(**options):
            running.close()
            return running.enter_context(Tablet(tmp_path, **options))

        yield switch_on


@pytest.fixture
def tablet(switch_on):
    return switch_on()


@pytest.fixture
def table(tablet):
    """At the first hand of a boxed game, with South dealing and no camera."""
    tablet.tap("New game", "Deal")
    tablet.taps = 0
    return tablet


@pytest.fixture
def documents(tmp_path, monkeypatch):
    """The folder that files are saved in, and picked from."""
    (folder := tmp_path / "Documents").mkdir()
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: folder)
    return folder
