"""Builds the download for the system that it runs on, from the installed package.

    pip install ".[download]" && python .ci/download/build.py dist

Windows gets one .exe. Linux gets a folder in a .tar.gz, since a downloaded file would not be executable.
"""

import platform
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import PyInstaller.__main__

from companion import __version__


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    name = f"euchre-companion-{__version__}-{platform.system()}-{platform.machine()}".lower()
    with tempfile.TemporaryDirectory() as work:
        built, spec = Path(work, "dist"), Path(__file__).with_name("download.spec")
        PyInstaller.__main__.run([str(spec), "--log-level=WARN", f"--workpath={work}", f"--distpath={built}"])
        if sys.platform == "win32":
            print(shutil.move(built / "Euchre Companion.exe", folder / f"{name}.exe"))
        else:
            with tarfile.open(folder / f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
                archive.add(built / "Euchre Companion", "Euchre Companion")
            print(archive.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
