# PyInstaller's description of the download. build.py runs it.
import os
import re
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import companion

NAME = "Euchre Companion"
PACKAGE = Path(companion.__file__).parent
WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"

modules = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if not {"_bundled", "android"} & set(path.relative_to(PACKAGE).parts)
]
# The firmware stays as source, which is what `device flash` sends.
files = [
    *collect_data_files("companion"),
    *collect_data_files("fpdf"),
    *collect_data_files("companion", subdir="_bundled/firmware", include_py_files=True),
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
if sys.platform == "linux":
    # The graphics driver and the C library are the user's, and need the user's own copies of these.
    theirs = re.compile(r"lib(stdc\+\+|gcc_s|z|expat|X\w*|xcb[\w-]*|bsd|md|mvec)\.so")
    found.binaries = [entry for entry in found.binaries if not theirs.match(entry[0])]

gather = runpy.run_path(os.path.join(SPECPATH, "..", "notices", "gather.py"))
bundled = [*found.pure, *found.binaries, *found.datas]
sources = [Path(source) for _, source, kind in bundled if source and kind != "SYMLINK"]
notices = Path(DISTPATH, "NOTICES.txt")
notices.write_text(gather["of_files"]([*sources, Path("python"), Path("pyiboot")]), encoding="utf-8")
found.datas.append((os.path.join("companion", notices.name), str(notices), "DATA"))

code, icon = PYZ(found.pure), str(PACKAGE / "ui" / "icon.png")
if WINDOWS:
    EXE(code, found.scripts, found.binaries, found.datas, name=NAME, icon=icon, console=False, upx=False)
else:
    program = EXE(code, found.scripts, name=NAME, exclude_binaries=True, console=not MAC, upx=False)
    folder = COLLECT(program, found.binaries, found.datas, name=NAME)
if MAC:
    # macOS ends an app that opens a camera without saying why.
    reasons = {
        "NSCameraUsageDescription": "It watches the cards on the table, to keep the score.",
        "NSLocalNetworkUsageDescription": "A phone can be its camera, or show the scoreboard.",
    }
    identifier, version = "org.euchrecompanion.euchrecompanion", companion.__version__
    BUNDLE(folder, name=f"{NAME}.app", icon=icon, bundle_identifier=identifier, version=version, info_plist=reasons)
