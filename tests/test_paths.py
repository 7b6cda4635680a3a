import os
import stat
from pathlib import Path

import pytest

from companion.cli import main
from companion.live import LiveTable
from companion.paths import make_private
from companion.records.settings import Settings

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")


@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_a_data_folder_is_closed_to_others_unless_it_is_everyones(tmp_path, before, after):
    folder = tmp_path / "share" / "data"
    if before:
        folder.mkdir(parents=True)
        folder.chmod(before)
    make_private(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == after


def test_any_command_closes_a_folder_that_an_earlier_release_left_open(tmp_path):
    tmp_path.chmod(0o755)
    assert main(["history", "--data-dir", str(tmp_path)]) == 0
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: Settings(camera="https://me:secret@camera/video").save(folder),
        lambda folder: LiveTable(folder, port="none", camera=None).close(),
        lambda folder: main(
            ["import", str(Path(__file__).parent / "cli/world-names.egn"), f"--data-dir={folder}"]
        ),
    ],
    ids=["settings", "app", "import"],
)
def test_whatever_makes_the_folder_makes_it_private(tmp_path, make):
    make(folder := tmp_path / "data")
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
