# PyInstaller's description of the download. build.py runs it.
import os
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

import companion

NAME = "Euchre Companion"
PACKAGE = Path(companion.__file__).parent
WINDOWS = sys.platform == "win32"

modules = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if not {"_bundled", "android"} & set(path.relative_to(PACKAGE).parts)
]
# The firmware stays as source, which is what `device flash` sends. The metadata holds each library's license.
files = [
    *collect_data_files("companion"),
    *collect_data_files("companion", subdir="_bundled/firmware", include_py_files=True),
    *copy_metadata("euchre-companion", recursive=True),
]
# PyInstaller imports each package, and on a builder with no OpenGL Kivy's window would wait at a message.
os.environ.update(KIVY_WINDOW="none", KIVY_NO_CONSOLELOG="1", KIVY_NO_FILELOG="1")
libraries = []
if WINDOWS:
    from kivy_deps import angle, glew, sdl2

    folders = [*angle.dep_bins, *glew.dep_bins, *sdl2.dep_bins]
    libraries = [(str(path), ".") for folder in folders for path in Path(folder).glob("*.dll")]

found = Analysis(
    [os.path.join(SPECPATH, "start.py")],
    binaries=libraries,
    datas=files,
    hiddenimports=[*modules, *collect_submodules("serial.urlhandler")],
    hookspath=[SPECPATH],
    excludes=["tkinter", "readline", "docutils", "pygments", "setuptools", "torch"],
)
code = PYZ(found.pure)
if WINDOWS:
    icon = str(PACKAGE / "ui" / "icon.png")
    EXE(code, found.scripts, found.binaries, found.datas, name=NAME, icon=icon, console=False, upx=False)
else:
    # The graphics driver is the user's, and needs the user's own copies of these.
    theirs = re.compile(r"lib(stdc\+\+|gcc_s|z|expat|X\w*|xcb[\w-]*|bsd|md)\.so")
    ours = [entry for entry in found.binaries if not theirs.match(entry[0])]
    COLLECT(EXE(code, found.scripts, name=NAME, exclude_binaries=True, upx=False), ours, found.datas, name=NAME)
