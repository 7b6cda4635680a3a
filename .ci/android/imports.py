"""Imports each module of the staged app, and looks up each name that it takes from OpenCV."""

import importlib
import re
import sys
from functools import reduce
from pathlib import Path
from unittest.mock import MagicMock

import cv2

from companion.ui.app import configure_kivy

configure_kivy()
if hasattr(cv2, "typing"):
    sys.exit("this is not the bare module")
# Java is only on the tablet, and the other two are the command line's.
JAVA = ("android", "android.runnable", "jnius")
for name in (*JAVA, "mpremote", "mpremote.transport", "mpremote.transport_serial", "tqdm"):
    sys.modules[name] = MagicMock(PythonJavaClass=object)
for path in sorted(Path("companion").rglob("*.pyc")):
    importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))

for source in (Path(__file__).parents[2] / "companion").rglob("*.py"):
    for name in re.findall(r"(?<![`\w])(?<!from )cv2\.([\w.]*\w)", source.read_text(encoding="utf-8")):
        reduce(getattr, name.split("."), cv2)
