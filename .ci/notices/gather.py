"""Writes the notices of a download or an APK, from what it really bundles."""

import re
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from companion import notices
from companion.notices import Notice

HERE = Path(__file__).resolve().parent
PARTS = tomllib.loads((HERE / "parts.toml").read_text("utf-8"))
SHARED_LIBRARY = re.compile(r"(?i)\.(so[.\d]*|dll|dylib)$")
OURS = (
    "Euchre Companion is made with the works that follow, each under its own license, with the way to its "
    "source. Where that is the LGPL, you may replace the library: our own source, which is published with "
    "each release, builds the app with any version of it, as docs/tablets.md describes.\n\n"
)


def of_files(files: Iterable[Path]) -> str:
    """For the bundled files, by where they lie on the builder."""
    owners = {
        Path(file.locate()).resolve(): each for each in metadata.distributions() for file in each.files or ()
    }
    found = {file: owners.get(file.resolve()) for file in files}
    # Python's own extension modules are covered by its license.
    strays = [file for file, owner in found.items() if not owner and "lib-dynload" not in file.parts]
    unknown = [file.name for file in strays if SHARED_LIBRARY.search(file.name)]
    return gather(set(filter(None, found.values())), [file.name for file in found], unknown)


def gather(libraries: Iterable[metadata.Distribution], names: list[str], unknown: Iterable[str]) -> str:
    """`names` are of all that is bundled, and `unknown` of that which came with none of the `libraries`."""
    if nameless := [name for name in unknown if not any(_holds(part, [name]) for part in PARTS.values())]:
        raise SystemExit(f"Add these to {HERE / 'parts.toml'}, or leave them out: {', '.join(nameless)}")
    theirs = [notices.notice_of(each) for each in libraries if each.name != "euchre-companion"]
    theirs += [_notice(title, part) for title, part in PARTS.items() if _holds(part, names)]
    ours = Notice("Euchre Companion", OURS + (HERE.parents[1] / "LICENSE").read_text("utf-8"))
    return notices.dumps([ours, *sorted([notices.typeface(), *theirs], key=notices.by_title)])


def _holds(part: dict, names: list[str]) -> bool:
    return any(re.search(part["named"], name, re.IGNORECASE) for name in names)


def _notice(title: str, part: dict) -> Notice:
    texts = [_license(name).read_text("utf-8").strip() for name in part.get("licenses", ())]
    return Notice(title, "\n\n".join(filter(None, [f"Source: {part['source']}", part.get("says"), *texts])))


def _license(name: str) -> Path:
    if name != "Python":
        return HERE / "licenses" / name
    library = Path(sysconfig.get_path("stdlib"))  # On Windows it is one folder up.
    return next(path for folder in (library, library.parent) for path in folder.glob("LICENSE*.txt"))
