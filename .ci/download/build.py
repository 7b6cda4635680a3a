"""Builds the download for the system that it runs on, from the installed package.

    pip install ".[download]" && python .ci/download/build.py dist

Windows gets one .exe. macOS gets an app in a .zip, and Linux a folder in a .tar.gz, since a downloaded file
would not be executable. Beside each lies a copy of its notices.
"""

import platform
import shutil
import subprocess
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
        shutil.copy(built / "NOTICES.txt", folder / f"{name}-NOTICES.txt")
        if sys.platform == "win32":
            print(shutil.move(built / "Euchre Companion.exe", folder / f"{name}.exe"))
        elif sys.platform == "darwin":  # Python's zipfile would lose the links inside the app.
            app, archive = built / "Euchre Companion.app", folder / f"{name}.zip"
            subprocess.run(["ditto", "-c", "-k", "--keepParent", app, archive], check=True)
            print(archive)
        else:
            with tarfile.open(folder / f"{name}.tar.gz", "w:gz", compresslevel=4) as archive:
                archive.add(built / "Euchre Companion", "Euchre Companion")
                archive.add(built / "NOTICES.txt", "Euchre Companion/NOTICES.txt")
            print(archive.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
