"""Names in any script, for the screen, a picture or a PDF, which draw left to right in one font at a time."""

import os
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]
from bidi.algorithm import get_display  # type: ignore[import-untyped]

_ROBOTO = (range(0x250), range(0x370, 0x500), range(0x1EA0, 0x1EFA), range(0x2010, 0x2027), (0x2212,))
_NO_ORDER = {"", "LRI", "RLI", "FSI", "PDI"}  # which python-bidi refuses
_JOINER = ArabicReshaper({"ARABIC LIGATURE ALLAH": False})  # DejaVu Sans lacks it.

# Fonts for the scripts of Asia are too large to bring along, so these are the system's own.
_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_NOTO = ("/usr/share/fonts/opentype/noto", "/usr/share/fonts/truetype/noto", "/usr/share/fonts/noto-cjk")
_MAC = ("/System/Library/Fonts", "/System/Library/Fonts/Supplemental", "/Library/Fonts", "~/Library/Fonts")
_FOLDERS = (
    *(Path(os.path.expanduser(folder)) for folder in (*_NOTO, "/system/fonts", *_MAC)),
    _WINDOWS,
    Path("/usr/share/fonts/truetype"),
)
_HAN_AND_KANA = (
    "NotoSansCJK-Regular.ttc",
    "msyh.ttc",
    "Hiragino Sans GB.ttc",
    "droid/DroidSansFallbackFull.ttf",
)
_FONTS = {
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"), _HAN_AND_KANA),
    "HANGUL": ("NotoSansCJK-Regular.ttc", "malgun.ttf", "AppleSDGothicNeo.ttc", "nanum/NanumGothicBold.ttf"),
}
_SHAPED = {  # by the first word of a letter's Unicode name: its ISO 15924 code, and Windows' font for it
    "DEVANAGARI": ("Deva", "Nirmala"),
    "BENGALI": ("Beng", "Nirmala"),
    "GURMUKHI": ("Guru", "Nirmala"),
    "GUJARATI": ("Gujr", "Nirmala"),
    "TAMIL": ("Taml", "Nirmala"),
    "TELUGU": ("Telu", "Nirmala"),
    "KANNADA": ("Knda", "Nirmala"),
    "MALAYALAM": ("Mlym", "Nirmala"),
    "SINHALA": ("Sinh", "Nirmala"),
    "THAI": ("Thai", "LeelawUI"),
    "KHMER": ("Khmr", "LeelawUI"),
    "ETHIOPIC": ("Ethi", "ebrima"),
}


class Run(NamedTuple):
    """A stretch of a line that one font can draw."""

    text: str
    font: str | None = None
    """The font's file. It is None for Latin, Greek and Cyrillic, which any of our fonts has."""
    script: str = "Latn"
    """For a renderer that shapes letters. Arabic is joined already, and must not be shaped again."""


def as_drawn(line: str) -> str:
    """Gives one line's letters in their order from left to right, with Arabic's joined."""
    kinds = set(map(unicodedata.bidirectional, line))
    if not kinds & {"R", "AL"}:
        return line
    line = "".join(letter for letter in line if unicodedata.bidirectional(letter) not in _NO_ORDER)
    # Our sentences are English, even one that begins with a name. Only a name by itself reads from the right.
    return str(get_display(_JOINER.reshape(line), base_dir="L" if "L" in kinds else "R"))


@lru_cache(maxsize=2048)
def runs(line: str) -> tuple[Run, ...]:
    """Gives the line `as_drawn`, cut wherever the font must change."""
    if line.isascii():
        return (Run(line),)
    letters: list[Run] = []
    for letter in as_drawn(unicodedata.normalize("NFC", line)):
        clings = letters and unicodedata.category(letter) in ("Mn", "Cf") and letters[-1].font
        letters.append(letters[-1]._replace(text=letter) if clings else _alone(letter))
    return tuple(
        Run("".join(each.text for each in same), *style)
        for style, same in groupby(letters, lambda each: (each.font, each.script))
    )


def bundled(name: str) -> str:
    """Finds a font that comes with Kivy, such as Roboto-Bold.ttf, without importing Kivy."""
    kivy = find_spec("kivy")
    assert kivy
    return str(Path(kivy.origin or "").parent / "data" / "fonts" / name)


def _alone(letter: str) -> Run:
    if any(ord(letter) in known for known in _ROBOTO):
        return Run(letter)
    script = unicodedata.name(letter, "").partition(" ")[0]
    return Run(letter, _font(script), _SHAPED[script][0] if script in _SHAPED else "Latn")


@cache
def _font(script: str) -> str:
    names: tuple[str, ...] = _FONTS.get(script, ())
    if script in _SHAPED:
        noto, windows = f"NotoSans{script.title()}", _SHAPED[script][1]
        names = f"{noto}-Regular.ttf", f"{noto}-VF.ttf", f"{windows}.ttf", f"{windows}.ttc"
        names += (f"{script.title()} Sangam MN.ttc", "freefont/FreeSerif.ttf")
    names += ("Arial Unicode.ttf",) * bool(names)  # A Mac has it, and it holds most of these scripts.
    files = (folder / name for name in names for folder in _FOLDERS)
    return next((str(file) for file in files if os.path.isfile(file)), bundled("DejaVuSans.ttf"))
