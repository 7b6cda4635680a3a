from contextlib import closing

import pytest

from tests.firmware.pico import Pico


@pytest.fixture
def pico(tmp_path):
    """With nothing in its flash, and not yet started."""
    with closing(Pico(tmp_path)) as board:
        yield board
