import os
import threading

import pytest

from companion.errors import InputError
from companion.ui import sharing
from tests.ui.club import NAMES, find
from tests.ui.club_walks import stored_night

pytestmark = pytest.mark.opengl


@pytest.fixture
def files(tablet):
    from companion.ui.pages import files

    return files


def test_a_computer_saves_in_documents_and_writes_over_nothing(tablet, files, documents):
    for text in ("first", "second"):
        files.share(
            tablet.app.shell, "game.egn", lambda path, text=text: path.write_text(text) and ["A note."]
        )
        tablet.settle()
        assert tablet.reads("A note.")
        tablet.tap("Done")
    saved = {path.name: path.read_text() for path in documents.iterdir()}
    assert saved == {"game.egn": "first", "game (2).egn": "second"}


def test_a_file_that_cannot_be_made_is_said_and_leaves_nothing(tablet, files, documents):
    def write(path):
        path.write_text("half")
        raise InputError("it has no hands")

    files.share(tablet.app.shell, "game.egn", write)
    tablet.settle()
    assert tablet.reads("It has no hands")
    assert not list(documents.iterdir())


def test_a_system_with_its_own_ways_is_asked(tablet, files, monkeypatch, tmp_path):
    got, answers = [], [None, tmp_path]
    outlets = {"Send": lambda file, _: got.append(file.read_text()), "Keep": None}
    monkeypatch.setattr(sharing, "system", sharing.System(outlets, lambda *_: answers.pop()))
    files.share(tablet.app.shell, "game.egn", lambda path: path.write_text("score") and None)
    tablet.settle()
    tablet.tap("Send")
    tablet.soon(lambda: got)
    for _ in range(2):
        files.pick(tablet.app.shell, "Open", [".egn"], got.append)
    tablet.soon(lambda: not answers and len(got) > 1)
    assert got == ["score", tmp_path]


def test_an_open_dialog_holds_up_no_save_and_backing_out_of_it_is_said(tablet, files, monkeypatch):
    closed = threading.Event()
    monkeypatch.setattr(
        sharing, "system", sharing.System({"Save": lambda *_: closed.wait(20) and None}, print)
    )
    files.share(tablet.app.shell, "games.euchre", lambda path: path.write_text("x") and ["It holds 1 game."])
    tablet.settle()
    stored_night(tablet, NAMES[:8], played=0)
    tablet.tap("Evenings", "Evening 1", "Table 2", "NS: 10", "EW: 7")
    assert tablet.app.shell.host.ledger.read().begun(0)
    tablet.wait(10)
    closed.set()
    tablet.soon(lambda: tablet.reads("Nothing was saved"))


def test_a_file_is_found_by_walking_through_folders(tablet, files, documents):
    (documents / "Cards").mkdir()
    for age, name in enumerate(["new.EGN", "a.egn", "letter.txt", ".hidden.egn"]):
        (path := documents / "Cards" / name).touch()
        os.utime(path, (0, 1000 - age))
    got = []
    files.pick(tablet.app.shell, "Open a game", [".egn"], got.append)
    tablet.settle()
    tablet.tap("Other places", "Documents", "Cards/")
    assert tablet.buttons == ["Back", "Up", "new.EGN", "a.egn"]
    tablet.tap("a.egn")
    assert got == [documents / "Cards" / "a.egn"]
    assert "New game" in tablet.buttons


def test_a_folder_opens_at_its_top_however_far_the_last_was_scrolled(tablet, files, documents):
    for number in range(10, 30):
        (documents / "99" / f"{number}").mkdir(parents=True)
        (documents / f"{number}").mkdir()
    files.pick(tablet.app.shell, "Open a game", [".egn"], print)
    tablet.settle()
    find(tablet, "99/")
    assert "10/" in tablet.buttons
