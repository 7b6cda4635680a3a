"""The licenses of all that the app is made of.

A download or an APK carries them in one file, which `.ci/notices` writes from what was bundled. An install by
pip bundles nothing but our own files, so there they are read from the libraries that pip installed.
"""

import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

BUNDLED = Path(__file__).with_name("NOTICES.txt")

_RULE = "\n\n" + "=" * 100 + " #\n"
_LICENSE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")


class Notice(NamedTuple):
    title: str
    text: str


def notices() -> list[Notice]:
    if BUNDLED.exists():
        return [Notice(*part.split("\n\n", 1)) for part in BUNDLED.read_text("utf-8").split(_RULE)]
    return [typeface(), *sorted(map(notice_of, _installed("euchre-companion", {})), key=by_title)]


def dumps(every: Iterable[Notice]) -> str:
    return _RULE.join(f"{title}\n\n{text}" for title, text in every)


def by_title(notice: Notice) -> str:
    return notice.title.lower()


def typeface() -> Notice:
    return Notice("Roboto Slab", (Path(__file__).parent / "ui" / "fonts" / "LICENSE").read_text("utf-8"))


def notice_of(library: metadata.Distribution) -> Notice:
    """Where its source is, and each license that came with it."""
    about = library.metadata
    links = about.get_all("Project-URL") or about.get_all("Home-page") or []
    files = [file for file in library.files or () if file.parts[0].endswith(".dist-info")]
    texts = [file.locate() for file in files if _LICENSE_FILE.search("/".join(file.parts[1:]))]
    said = [Path(text).read_text("utf-8", "replace").strip() for text in texts]
    said = said or about.get_all("License", [])  # pyserial, for one, only names its license.
    return Notice(f"{library.name} {library.version}", "\n\n".join(filter(None, ["\n".join(links), *said])))


def _installed(name: str, found: dict[str, metadata.Distribution]) -> Iterable[metadata.Distribution]:
    """A library and all that it needs here. What only another system needs is not installed."""
    for library in metadata.distributions(name=name):
        if found.setdefault(library.name, library) is library:
            for need in library.requires or ():
                if "extra ==" not in need:
                    _installed(re.split(r"[^\w.-]", need)[0], found)
    return found.values()
