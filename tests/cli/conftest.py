import json

import pytest

from companion.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words, status=0):
        assert main([*map(str, words), "--data-dir", str(tmp_path / "data")]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in words else printed

    return run
