"""Which font has a name's letters. Kivy writes a line in one font, and a box for each that it lacks."""

import os
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from companion.ui.paint.theme import Font

_ROBOTO = (range(0x250), range(0x370, 0x500), range(0x1EA0, 0x1EFA), range(0x2010, 0x2027), (0x2212,))
_DEJAVU = "data/fonts/DejaVuSans.ttf"

# Fonts for Chinese, Japanese and Korean are too large to bring along, so these are the system's own.
_FOR_ALL_THREE = (
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/system/fonts/NotoSansCJK-Regular.ttc",
)
_WINDOWS = Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
_KOREAN = (*_FOR_ALL_THREE, _WINDOWS / "malgun.ttf", "/usr/share/fonts/truetype/nanum/NanumGothicBold.ttf")
_HAN_AND_KANA = (*_FOR_ALL_THREE, _WINDOWS / "msyh.ttc")


def file_for(text: str, font: Font) -> str:
    """`font`'s own, if that will do."""
    strange = [letter for letter in text if not any(ord(letter) in known for known in _ROBOTO)]
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in strange}
    if "HANGUL" in scripts:
        return _installed(_KOREAN)
    if scripts & {"CJK", "HIRAGANA", "KATAKANA"}:
        return _installed(_HAN_AND_KANA)
    return _DEJAVU if strange else font.value


@cache
def _installed(files: Sequence[str | Path]) -> str:
    return next((str(file) for file in files if os.path.isfile(file)), _DEJAVU)
