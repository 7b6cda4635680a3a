"""In place of Kivy's own hook, which opens windows and cameras to find every provider. We use SDL's alone."""

from pathlib import Path

from PyInstaller.utils.hooks import get_package_paths

_BASE, _KIVY = map(Path, get_package_paths("kivy"))
# Providers are imported by name, and compiled modules import others out of PyInstaller's sight.
_UNSEEN = (
    "*",
    "graphics/**/*",
    "core/*/*sdl2*",
    "core/*/*dummy*",
    "core/*/*_winctypes*",
    "core/*/text_layout*",
    "core/*/window_info*",
)

datas = [(str(_KIVY / "data"), "kivy_install/data")]  # where PyInstaller tells Kivy to look
hiddenimports = [
    ".".join(path.relative_to(_BASE).parts[:-1]) + "." + path.name.partition(".")[0]
    for pattern in _UNSEEN
    for path in _KIVY.glob(pattern)
    if path.suffix in (".py", ".so", ".pyd") and path.stem != "__init__"
]
