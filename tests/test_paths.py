import os
import stat

import pytest

from companion.paths import make_private

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")


@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_a_data_folder_is_closed_to_others_unless_it_is_everyones(tmp_path, before, after):
    folder = tmp_path / "share" / "data"
    if before:
        folder.mkdir(parents=True)
        folder.chmod(before)
    make_private(folder)
    assert stat.S_IMODE(folder.stat().st_mode) == after
