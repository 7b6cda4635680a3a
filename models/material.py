"""The freely licensed fonts, card art and photographs that scenes are made from, found through dpkg."""

import gzip
import pickle
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from companion.euchre.cards import Card, Rank, Suit
from companion.simulation.faces import COURTS
from companion.simulation.lettering import Mask, trim
from companion.vision.arrays import MatLike
from companion.vision.reading.networks import LABELS

FONTS = """adf-accanthis adf-baskervald adf-berenis adf-gillius adf-romande adf-tribun adf-universalis b612
    bebas-neue cabin cardo century-catalogue clear-sans cmu comfortaa comic-neue courier-prime
    crosextra-carlito dejavu-core dejavu-extra dosis ebgaramond freefont-ttf go ipafont-gothic ipafont-mincho
    jura lato league-spartan liberation2 linuxlibertine nanum national-park oldstandard open-sans osifont
    paratype play quicksand roadgeek roboto-slab routed-gothic sil-charis stix symbola texgyre
    tlwg-typist-ttf vlgothic yanone-kaffeesatz"""
ICONS = "fonts-materialdesignicons-webfont"
CARDS = "gnome-cards-data"
PHOTOGRAPHS = ("mate-backgrounds", "lomiri-wallpapers-16.04", "lomiri-wallpapers-20.04", "ukui-wallpapers")
PACKAGES = (*(f"fonts-{name}" for name in FONTS.split()), ICONS, CARDS, *PHOTOGRAPHS)

# The decks of the standard English pattern come first, and are drawn from most.
ART = (
    *("anglo", "anglo_modern", "anglo_poker", "atlasnye", "bellot", "dondorf", "paris", "guyenne-classic"),
    *("lattmann", "orell", "rheinland", "tarocco"),
)
FOREIGN_ART = ("berlin", "ancient_french", "slavic_costumes")
UNSEEN_ART = ("neoclassical", "tigullio", "plastic", "ornamental")
UNSEEN_FONTS = ("fonts-crosextra-caladea", "fonts-karla", "fonts-uralic", "fonts-yrsa-rasa")
"""Kept out of training, to measure on."""

Alphabet = dict[str, Mask]


@dataclass
class Material:
    families: list[list[Alphabet]]
    pips: dict[Suit, list[Mask]]
    icons: list[Mask]
    courts: list[dict[Card, MatLike]]
    """Each with its large pip, if it has one, on the left."""
    jesters: list[MatLike]
    oddments: list[MatLike]
    """Backs, and the ornaments of aces."""
    photographs: list[MatLike]


def gather(cache: Path) -> Material:
    if not cache.exists():
        cache.write_bytes(pickle.dumps(vars(_gather())))
    return Material(**pickle.loads(cache.read_bytes()))


def _gather() -> Material:
    families = [found for name in FONTS.split() if (found := alphabets(f"fonts-{name}"))]
    sheets = [sheet(name) for name in ART]
    pips = {}
    for row, suit in enumerate(Suit):
        signs = {a[suit.sign].tobytes(): a[suit.sign] for f in families for a in f if suit.sign in a}
        solid = [sign for sign in signs.values() if sign.mean() > 105 and len(sign) > 25]
        pips[suit] = solid + [_middle_pip(cells[row][2]) for cells in sheets] * 3
    pips = _true_to_suit(pips)
    icon_font = ImageFont.truetype(files(ICONS, ".ttf")[0], 64)
    icons = [_glyph(icon_font, chr(code)) for code in range(0xF001, 0xF600, 2)]
    courts = [
        {
            Card(rank, suit): _within(cells[row][10 + n], 0.21, 0.09)[
                :, :: -1 if name == "anglo" else 1
            ].copy()
            for row, suit in enumerate(Suit)
            for n, rank in enumerate(COURTS)
        }
        for name, cells in zip(ART, sheets, strict=True)
    ]
    jesters = [_within(cells[4][n], 0.19, 0.15) for cells in sheets for n in (0, 1)]
    oddments = [_within(cells[4][2], 0.03, 0.03) for cells in sheets] * 2
    oddments += [_within(cells[3][0], 0.2, 0.2) for cells in sheets]
    paths = [path for package in PHOTOGRAPHS for path in files(package, ".jpg")]
    read = (cv2.imread(str(path), cv2.IMREAD_REDUCED_COLOR_2) for path in paths)
    photographs = [cv2.resize(p, (1024, 640), interpolation=cv2.INTER_AREA) for p in read if p is not None]
    return Material(families, pips, [i for i in icons if i.size], courts, jesters, oddments, photographs)


def _true_to_suit(pips: dict[Suit, list[Mask]]) -> dict[Suit, list[Mask]]:
    """Drop the signs that look more like another suit's: one font has its club and spade swapped."""

    def small(pip: Mask) -> MatLike:
        return cv2.resize(pip, (24, 24), interpolation=cv2.INTER_AREA).astype(float)

    usual = {suit: np.mean([small(pip) for pip in shapes], axis=0) for suit, shapes in pips.items()}
    return {
        suit: [pip for pip in shapes if min(Suit, key=lambda s: np.abs(small(pip) - usual[s]).sum()) is suit]
        for suit, shapes in pips.items()
    }


def files(package: str, *endings: str) -> list[Path]:
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True)
    if listing.returncode:
        raise SystemExit(f"{package} is missing. Run: apt-get install $(python -m models.train packages)")
    return sorted({Path(line).resolve() for line in listing.stdout.splitlines() if line.endswith(endings)})


def alphabets(package: str) -> list[Alphabet]:
    """The upright faces in a package, each with those of the reader's labels and the suits that it has."""
    found = []
    for path in files(package, ".ttf", ".otf"):
        font = ImageFont.truetype(path, 88)
        name = f"{path.stem} {font.getname()[1]}".lower()
        odd = (
            "ital",
            "obli",
            "slant",
            "hair",
            "thin",
            "math",
            "init",
            "key",
            "size",
            "integ",
            "arrow",
            "icon",
        )
        if any(word in name for word in (*odd, "nonuni", "variants", "symbols")):
            continue
        known = TTFont(path, lazy=True).getBestCmap() or {}
        wanted = [*filter(str.isalnum, LABELS), *(suit.sign for suit in Suit), *"Oaeghnrst"]
        drawn = {label: _glyph(font, label) for label in wanted if all(ord(c) in known for c in label)}
        alphabet = {label: mask for label, mask in drawn.items() if mask.size}
        # Old-style figures, whose 10 is short, are not found on cards.
        if all(rank.label in alphabet for rank in Rank) and len(alphabet["10"]) > 0.88 * len(alphabet["K"]):
            found.append(alphabet)
    return found


def _glyph(font: ImageFont.FreeTypeFont, text: str) -> Mask:
    canvas = Image.new("L", (220, 200))
    ImageDraw.Draw(canvas).text((30, 30), text, 255, font)
    return trim(np.array(canvas)).copy()


def sheet(name: str, width: int = 240) -> list[list[MatLike]]:
    """A deck's BGR cards: a row of A to K for each suit, then a row with two jokers and the back."""
    (path,) = files(CARDS, f"/{name}.svgz")
    svg = gzip.decompress(path.read_bytes()).decode()
    png = resvg_py.svg_to_bytes(svg_string=svg, width=13 * width, background="white")
    image = np.asarray(cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_COLOR))
    return [list(np.array_split(row, 13, axis=1)) for row in np.array_split(image, 5)]


def _within(card: MatLike, side: float, end: float) -> MatLike:
    x, y = round(card.shape[1] * side), round(len(card) * end)
    return card[y:-y, x:-x].copy()


def _middle_pip(three: MatLike) -> Mask:
    return trim(np.where(_within(three, 0.25, 0.36)[..., 1] < 150, 255, 0).astype(np.uint8))
