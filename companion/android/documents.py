"""Android's share sheet and document picker, which need no storage permission."""

import mimetypes
import queue
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from android import activity
from jnius import JavaException, autoclass, cast

from companion.android.activity import ACTIVITY
from companion.errors import InputError
from companion.ui.sharing import System

_File = autoclass("java.io.File")
_FileProvider = autoclass("androidx.core.content.FileProvider")
_Intent = autoclass("android.content.Intent")
_String = autoclass("java.lang.String")

_REQUEST, _OK = 24, -1
_answers: queue.SimpleQueue[Any] = queue.SimpleQueue()


def _on_result(request: int, result: int, intent: Any) -> None:
    if request == _REQUEST:
        _answers.put(intent.getData() if result == _OK and intent else None)


activity.bind(on_activity_result=_on_result)


def _share(file: Path, _: Path) -> None:
    # The other app reads it later, so it is kept until the next, in the one folder that the manifest offers.
    kept = shutil.copyfile(file, _emptied("shared") / file.name)
    with _in_words(file.name):
        uri = _FileProvider.getUriForFile(ACTIVITY, f"{ACTIVITY.getPackageName()}.files", _File(str(kept)))
        intent = _Intent(_Intent.ACTION_SEND)
        intent.setType(_kind(file))
        intent.putExtra(_Intent.EXTRA_STREAM, cast("android.os.Parcelable", uri))
        intent.addFlags(_Intent.FLAG_GRANT_READ_URI_PERMISSION)
        ACTIVITY.startActivity(_Intent.createChooser(intent, None))


def _save(file: Path, _: Path) -> None:
    with _in_words(file.name):
        intent = _Intent(_Intent.ACTION_CREATE_DOCUMENT)
        intent.putExtra(_Intent.EXTRA_TITLE, _String(file.name))  # pyjnius would send a str as a char[].
        if (uri := _ask(intent, _kind(file))) is not None:
            # Since Android 10, "w" may leave the tail of a longer file, and "wt" fails on some storage.
            with file.open("rb") as ours, open(_descriptor(uri, "rwt"), "wb") as theirs:
                shutil.copyfileobj(ours, theirs)


def _pick(*_: object) -> Path | None:
    """A copy under the same name, which lasts until the next. Android knows no kind for most of our files."""
    with _in_words("That file"):
        if (uri := _ask(_Intent(_Intent.ACTION_OPEN_DOCUMENT), "*/*")) is None:
            return None
        row = ACTIVITY.getContentResolver().query(uri, ["_display_name"], None, None, None)
        name = row.getString(0) if row.moveToFirst() else None
        row.close()
        copy = _emptied("picked") / (Path(name or "").name.lstrip(".") or "file")
        with open(_descriptor(uri, "r"), "rb") as theirs, copy.open("wb") as ours:
            shutil.copyfileobj(theirs, ours)
        return copy


def _ask(intent: Any, kind: str) -> Any:
    """Waits for people to choose a document. None if they back out."""
    intent.setType(kind)
    intent.addCategory(_Intent.CATEGORY_OPENABLE)
    ACTIVITY.startActivityForResult(intent, _REQUEST)
    return _answers.get()


def _descriptor(uri: Any, mode: str) -> int:
    return int(ACTIVITY.getContentResolver().openFileDescriptor(uri, mode).detachFd())


def _kind(file: Path) -> str:
    return mimetypes.guess_type(file.name)[0] or "application/octet-stream"


def _emptied(name: str) -> Path:
    shutil.rmtree(folder := Path(ACTIVITY.getCacheDir().getAbsolutePath()) / name, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def _in_words(subject: str) -> Iterator[None]:
    try:
        yield
    except JavaException as error:
        raise InputError(f"{subject}: Android refused it ({error.innermessage})") from None


SYSTEM = System({"Send it to an app": _share, "Save it in a folder": _save}, _pick)
