"""Whole cards, drawn from a seed with nothing but NumPy and OpenCV."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from companion.euchre.cards import BENNY, CARDS, Card, Rank, Suit
from companion.simulation.jokers import Mark, draw_jester, draw_mark
from companion.simulation.lettering import Lettering, Mask
from companion.simulation.pips import draw_pip
from companion.vision.arrays import MatLike

Colour = tuple[float, float, float]
COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)

# Pips as (column, row), each from -1 to 1. Those of the top half are drawn again, turned, in the bottom.
_PAIR = [(-1.0, -1.0), (1.0, -1.0)]
_SIDES = [(-1.0, 0.0), (1.0, 0.0)]
_FOUR = [*_PAIR, (-1, -1 / 3), (1, -1 / 3)]
_PIPS: dict[Rank, tuple[list[tuple[float, float]], list[tuple[float, float]]]] = {
    Rank.TWO: ([(0, -1)], []),
    Rank.THREE: ([(0, -1)], [(0, 0)]),
    Rank.FOUR: (_PAIR, []),
    Rank.FIVE: (_PAIR, [(0, 0)]),
    Rank.SIX: (_PAIR, _SIDES),
    Rank.SEVEN: (_PAIR, [*_SIDES, (0, -0.5)]),
    Rank.EIGHT: ([*_PAIR, (0, -0.5)], _SIDES),
    Rank.NINE: (_FOUR, [(0, 0)]),
    Rank.TEN: ([*_FOUR, (0, -2 / 3)], []),
}


@dataclass(frozen=True)
class Design:
    """What the cards of one deck have in common. Lengths are fractions of the card's height."""

    letters: Callable[[str], Mask]
    pips: Mapping[Suit, Mask]
    inks: Mapping[Suit, Colour]
    paper: Colour
    width: float
    margin: tuple[float, float]
    """From the card's left and top edges to the index."""
    rank_height: float
    rank_width: float
    """Wider letters are squeezed to this."""
    gap: float
    pip_height: float
    clearance: float
    """From the index to the body's pips and the court's frame."""
    body_pip: float
    four_indices: bool
    framed: bool
    """Whether number cards have a frame too, as on most jumbo decks."""
    framed_courts: bool = True
    court_pip: int = -1
    """The side of a court's head that has a large pip: -1 for the left, 1 for the right, 0 for neither."""

    @classmethod
    def random(cls, rng: np.random.Generator, jumbo: bool = False, four_indices: bool = False) -> "Design":
        rank_height = rng.uniform(0.15, 0.22) if jumbo else rng.uniform(0.085, 0.135)
        rank_width = rank_height * rng.uniform(0.55, 0.85)
        red = (rng.uniform(15, 65), rng.uniform(10, 55), rng.uniform(175, 235))
        black = (rng.uniform(20, 45), rng.uniform(18, 35), rng.uniform(18, 35))
        return cls(
            letters=Lettering.random(rng),
            pips={suit: draw_pip(suit, rng) for suit in Suit},
            inks={suit: red if suit.red else black for suit in Suit},
            paper=(rng.uniform(232, 250), rng.uniform(242, 250), 250),
            width=rng.uniform(0.65, 0.72),
            margin=(rng.uniform(0.012, 0.04), rng.uniform(0.03, 0.06)),
            rank_height=rank_height,
            rank_width=rank_width,
            gap=rank_height * rng.uniform(0.05, 0.25),
            pip_height=rank_width * rng.uniform(0.75, 1.1),
            clearance=rng.uniform(0.003, 0.03),
            body_pip=rng.uniform(0.09, 0.13) if jumbo else rng.uniform(0.15, 0.2),
            four_indices=four_indices,
            framed=jumbo and rng.random() < 0.6,
        )

    @property
    def index_height(self) -> float:
        return self.rank_height + self.gap + self.pip_height


class PrintedFace(NamedTuple):
    image: MatLike
    """BGRA."""
    indices: list[tuple[float, float, float]]
    """The middle of each index in pixels, and its height: negative where it is upside down."""


def draw_deck(seed: int, height: int = 350) -> dict[Card, MatLike]:
    """The BGRA faces of an ordinary deck with two standard indices: the 52, then a joker."""
    rng = np.random.default_rng(seed)
    design = Design.random(rng)
    faces = {card: draw_face(design, card, height, draw_court(rng)).image for card in CARDS}
    return faces | {BENNY: draw_joker(design, draw_mark(rng), height, draw_jester(rng)).image}


def draw_back(seed: int, height: int = 350) -> MatLike:
    """The BGRA back of the same seed's deck: a lattice and rosettes inside a white border."""
    rng = np.random.default_rng(seed)
    width = round(Design.random(rng).width * height)
    ink = [(150, 70, 30), (45, 35, 175), (60, 100, 30), (50, 40, 40)][rng.integers(4)]
    y, x = np.mgrid[-1 : 1 : height * 1j, -0.7 : 0.7 : width * 1j]
    pitch, y = rng.uniform(20, 60), np.abs(y)
    lattice = np.sin(pitch * (x + y)) * np.sin(pitch * (y - x))
    reach = np.hypot(x, y - 0.42)
    rosette = np.sin(50 * reach + 2 * np.cos(2 * rng.integers(2, 8) * np.arctan2(x, y - 0.42)))
    pattern = np.where(reach < rng.uniform(0.1, 0.4), rosette, lattice) < rng.uniform(0.2, 0.6)
    inked = pattern & (np.abs(x) < 0.61) & (y < 0.91)
    return cut_out(cv2.blur(np.where(inked[..., None], ink, 246).astype(np.uint8), (2, 2)))


def draw_court(rng: np.random.Generator) -> MatLike:
    """A two-headed figure in patterned robes."""
    art = np.full((240, 140, 3), 255, np.uint8)
    colours = [(40, 35, 205), (50, 195, 240), (140, 70, 35), (30, 30, 30), (255, 255, 255)]
    for _ in range(45):
        patch = (rng.uniform((10, 70), (130, 125)) + rng.normal(0, 16, (4, 2))).astype(np.int32)
        cv2.fillPoly(art, [patch], colours[rng.integers(5)], cv2.LINE_AA)
        cv2.polylines(art, [patch], True, colours[rng.integers(2, 5)], 1, cv2.LINE_AA)
    x = int(rng.integers(68, 88))
    cv2.ellipse(art, (x, 45), (24, 27), 0, 0, 360, colours[rng.integers(1, 3)], -1, cv2.LINE_AA)
    cv2.ellipse(art, (x, 45), (15, 21), 0, 0, 360, colours[4], -1, cv2.LINE_AA)
    crown = np.array([(-20, 26), (-26, 3), (-11, 14), (0, 2), (11, 14), (26, 3), (20, 26)]) + np.array([x, 0])
    cv2.fillPoly(art, [crown], colours[rng.integers(2)], cv2.LINE_AA)
    features = np.array(
        [[(-11, 39), (-4, 39)], [(4, 39), (11, 39)], [(0, 40), (-2, 50)], [(-5, 57), (5, 57)]]
    )
    cv2.polylines(art, [crown, *(features + np.array([x, 0]))], True, colours[2], 1, cv2.LINE_AA)
    art[120:] = art[119::-1, ::-1]
    return art


def draw_face(
    design: Design, card: Card, height: int, court: MatLike, label: str | None = None
) -> PrintedFace:
    """Draw one of the 52. `court` is its picture if it needs one, and `label` replaces the English rank."""
    assert card.rank
    assert card.suit
    d, width = design, round(design.width * height)
    ink = np.zeros((height, width), np.uint8)
    pip = d.pips[card.suit]

    def stamp(mask: Mask, x: float, y: float, tall: float, widest: float = 1) -> None:
        wide = min(tall * mask.shape[1] / mask.shape[0], widest)
        w, h = max(1, round(wide * height)), max(1, round(tall * height))
        left, top = max(0, round(x * height - w / 2)), max(0, round(y * height - h / 2))
        place = ink[top : top + h, left : left + w]
        np.maximum(place, cv2.resize(mask, place.shape[::-1], interpolation=cv2.INTER_AREA), out=place)

    label = label or card.rank.label
    x, top = d.margin[0] + d.rank_width / 2, d.margin[1]
    letter, indices = d.letters(label), []
    for column in (x, d.width - x)[: 1 + d.four_indices]:
        stamp(
            letter, column, top + d.rank_height / 2, d.rank_height, d.rank_width * (1.2 if label[1:] else 1)
        )
        stamp(pip, column, top + d.index_height - d.pip_height / 2, d.pip_height)
        at_x, at_y, tall = column * height, (top + d.index_height / 2) * height, d.index_height * height
        indices += [(at_x - 0.5, at_y - 0.5, tall), (width - at_x - 0.5, height - at_y - 0.5, -tall)]

    inset = d.margin[0] + d.rank_width * 1.05 + d.clearance
    head = top + d.rank_height * 0.4
    size = min(d.body_pip, (d.width - 2 * inset) / 2.5)
    reach = (d.width / 2 - inset - size * 0.45 - 0.015 * d.framed, 0.5 - head - size / 2 - 0.015 * d.framed)
    twice, once = _PIPS.get(card.rank, ([], []))
    for column, row in twice:
        stamp(pip, d.width / 2 + column * reach[0], 0.5 + row * reach[1], size)
    if card.rank in COURTS and d.court_pip:
        aside = d.width / 2 - inset - size * 0.45 - 0.01
        stamp(pip, d.width / 2 + d.court_pip * aside, head + size * 0.45 + 0.015, size * 0.85)
    np.maximum(ink, cv2.flip(ink, -1), out=ink)
    for column, row in once:
        stamp(pip, d.width / 2 + column * reach[0], 0.5 + row * reach[1], size)
    if card.rank is Rank.ACE:
        stamp(pip, d.width / 2, 0.5, size * (2 if card.suit is Suit.SPADES else 1.1))

    shades = np.linspace(d.paper, d.inks[card.suit], 256).astype(np.uint8)
    image = cv2.applyColorMap(ink, shades[:, None])
    left, top = round(inset * height), round(head * height)
    if card.rank in COURTS:
        body = image[top:-top, left:-left]
        np.minimum(body, cv2.resize(court, body.shape[1::-1], interpolation=cv2.INTER_AREA), out=body)
    if d.framed or (card.rank in COURTS and d.framed_courts):
        far = (width - 1 - left, height - 1 - top)
        cv2.rectangle(image, (left, top), far, (110, 65, 45), max(1, height // 250))
    return PrintedFace(cut_out(image), indices)


def draw_joker(design: Design, mark: Mark, height: int, picture: MatLike, red: bool = False) -> PrintedFace:
    """Draw a joker, with `mark` in two corners."""
    width, index = round(design.width * height), design.index_height * height
    scale = index / mark.tall / len(mark.ink)
    corner = cv2.resize(mark.ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    (tall, wide), top = corner.shape, round(design.margin[1] * height)
    left = round((design.margin[0] + 0.01) * height)
    ink = np.zeros((height, width), np.uint8)
    ink[top : top + tall, left : left + wide] = corner
    shades = np.linspace(design.paper, design.inks[Suit.HEARTS if red else Suit.SPADES], 256).astype(np.uint8)
    image = cv2.applyColorMap(cv2.max(ink, cv2.flip(ink, -1)), shades[:, None])
    inset = min(left + wide + height // 60, width // 3)
    body = image[height // 8 : -height // 8, inset:-inset]
    np.minimum(body, cv2.resize(picture, body.shape[1::-1], interpolation=cv2.INTER_AREA), out=body)
    x, y = left + wide / 2, top + tall * mark.middle
    return PrintedFace(
        cut_out(image), [(x - 0.5, y - 0.5, index), (width - x - 0.5, height - y - 0.5, -index)]
    )


def cut_out(image: MatLike) -> MatLike:
    """Round the corners of a BGR picture, making it a BGRA card."""
    card = cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
    radius = max(2, len(card) // 24)
    steps = np.arange(radius, 0, -1) - 0.5
    corner = np.clip(radius + 0.5 - np.hypot(steps, steps[:, None]), 0, 1) * 255
    for view in (card, card[::-1], card[:, ::-1], card[::-1, ::-1]):
        view[:radius, :radius, 3] = corner
    return card
