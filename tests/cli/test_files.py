import pytest

from companion.cli.files import named_files
from companion.errors import InputError


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "photos [2]"
    (folder / "inner.jpg").mkdir(parents=True)
    for name in ("b.JPG", "a.jpg", "C.png", "notes.txt", "._a.jpg", "inner.jpg/d.jpg"):
        (folder / name).touch()
    return folder


@pytest.mark.parametrize("ending", ["", "/", "/*", "/?.*"])
def test_a_folder_or_a_pattern_gives_its_files_of_the_kind_in_order(folder, ending):
    found = named_files([f"{folder}{ending}"], (".jpg", ".png"))
    assert found == [folder / name for name in ("a.jpg", "b.JPG", "C.png")]


def test_a_plain_name_is_kept_whatever_it_is(folder):
    names = [folder / "notes.txt", folder / "missing.jpg", folder / "a.jpg"]
    assert named_files(names, (".jpg",)) == names


@pytest.mark.parametrize("ending", ["", "/*.egn"])
def test_finding_nothing_is_said(folder, ending):
    with pytest.raises(InputError, match=r"photos \[2\].*no file there ends in .egn, .emn"):
        named_files([f"{folder}{ending}"], (".egn", ".emn"))
