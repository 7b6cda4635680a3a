"""Prints the decks that scenes are laid with, and the things that only look like cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from companion.euchre.cards import Card, Rank, Suit
from companion.simulation.faces import (
    COURTS,
    Design,
    PrintedFace,
    cut_out,
    draw_back,
    draw_court,
    draw_face,
    draw_joker,
)
from companion.simulation.jokers import Mark, draw_jester, draw_star, draw_word
from companion.simulation.lettering import LETTERS, Lettering, Mask, trim
from companion.vision.arrays import MatLike
from companion.vision.reading.networks import JOKER, LABELS, MEANINGS
from models.material import Alphabet, Material

Rng = np.random.Generator
T = TypeVar("T")

# Euchre's ranks come most, then those that can be mistaken for them.
_COMMON = dict(zip(LABELS, [2.5, 3, 2.5, 3.5, 6, 5, 7, 10, 9, 9, 10, 9, 8], strict=False))
_COMMON |= dict.fromkeys("BDVRH1?", 2) | {JOKER: 10}
_SHARES = np.array([_COMMON.get(label, 0.25) for label in LABELS])


class Print(NamedTuple):
    face: PrintedFace
    label: int
    rank: int
    """What the body shows. A joker comes after the ranks."""
    suit: int


def pick(rng: Rng, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def print_deck(material: Material, rng: Rng, count: int) -> list[Print]:
    """Some cards of a new design."""
    design = _design(material, rng)
    art = material.courts[rng.integers(3 if rng.random() < 0.75 else len(material.courts))]
    # Signs that are no suit make an index that only a taught deck can name.
    if strange := rng.random() < 0.035:
        design = replace(
            design, pips={suit: cv2.resize(pick(rng, material.icons), (56, 60)) for suit in Suit}
        )
    prints, decoration = [], rng.integers(2**31)
    for label in rng.choice(LABELS, count, p=_SHARES / _SHARES.sum()).tolist():
        if label == JOKER:
            printed = _joker(material, design, rng)
        else:
            meanings = label.replace("10", "T") if label in LABELS[:13] else MEANINGS.get(label, "TJQKA")
            rank, suit = Rank(pick(rng, meanings)), pick(rng, list(Suit))
            card = Card(rank, suit)
            lettered = design
            if label not in LABELS[:13]:
                lettered = replace(design, letters={label: _foreign(material, label, rng)}.__getitem__)
            court = _court(art, card, design, rng) if card.rank in COURTS else material.oddments[0]
            face = draw_face(lettered, card, round(52 / design.index_height), court, label)
            printed = Print(face, LABELS.index(label), list(Rank).index(rank), list(Suit).index(suit))
            if strange:
                printed = printed._replace(label=LABELS.index("?"), suit=-1)
        _decorate(printed.face.image, material, np.random.default_rng(decoration))
        prints.append(printed)
    return prints


def _court(art: dict[Card, MatLike], card: Card, design: Design, rng: Rng) -> MatLike:
    """Often another card's picture, or the body reader would learn these few decks by heart."""
    like = Card(pick(rng, COURTS) if rng.random() < 0.2 else card.rank, pick(rng, list(Suit)))
    court = art[like].copy() if like in art and rng.random() < 0.88 else draw_court(rng)
    # The picture's own pip gives way to the design's.
    bite = (rng.uniform((0.36, 0.25), (0.44, 0.3)) * court.shape[1::-1]).astype(int).tolist()
    for corner in ((0, 0), court.shape[1::-1]):
        cv2.ellipse(court, corner, bite, 0, 0, 360, (255, 255, 255), -1)
    if design.court_pip > 0:
        court = cv2.flip(court, 1)
    return _restyle(court, rng) if rng.random() < (0.4 if design.framed_courts else 0.8) else court


def _joker(material: Material, design: Design, rng: Rng) -> Print:
    """A few have an emblem of their maker's, which is to be found, so that it can be taught."""
    kind, label = rng.random(), JOKER
    if kind < 0.6:
        letters = Lettering.random(rng) if rng.random() < 0.4 else _font(material, rng)
        mark = draw_word([*map(letters, "JOKER")], rng, sideways=rng.random() < 0.12)
    elif kind < 0.85:
        mark = draw_star(rng)
    else:
        mark, label = Mark(cv2.resize(pick(rng, material.icons), (60, 64)), 0.5, 2), "?"
    picture = pick(rng, material.jesters) if rng.random() < 0.75 else draw_jester(rng)
    if rng.random() < 0.5:
        picture = _restyle(cv2.flip(picture, int(rng.integers(-1, 2))), rng)
    design = replace(
        design, rank_height=min(design.rank_height, 0.13), pip_height=min(design.pip_height, 0.09)
    )
    face = draw_joker(design, mark, round(52 / design.index_height), picture, red=rng.random() < 0.4)
    return Print(face, LABELS.index(label), len(Rank), -1)


def _decorate(card: MatLike, material: Material, rng: Rng) -> None:
    """Give a few decks a coloured edge, a tinted panel or a picture behind the print."""
    kind, (height, width) = rng.random(), card.shape[:2]
    tint = np.full((height, width, 3), 255, np.uint8)
    if kind < 0.05:
        edge = int(height * rng.uniform(0.01, 0.04))
        cv2.rectangle(tint, (0, 0), (width - 1, height - 1), rng.uniform(0, 220, 3).tolist(), edge)
    elif kind < 0.11:
        x, y = int(width * rng.uniform(0.17, 0.26)), int(height * rng.uniform(0.08, 0.2))
        tint[y:-y, x:-x] = rng.uniform((150, 210, 210), 255)
    elif kind < 0.16 and material.photographs:
        picture = cv2.resize(pick(rng, material.photographs), (width, height))
        tint -= ((255 - picture) * rng.uniform(0.15, 0.55)).astype(np.uint8)
    else:
        return
    card[..., :3] = cv2.multiply(card[..., :3], tint, scale=1 / 255)


def _restyle(court: MatLike, rng: Rng) -> MatLike:
    """Paler, in other colours, and with white bitten out of its corners, as a frameless court is."""
    court = cv2.transform(255 - court, rng.uniform(0.6, 1) * np.eye(3) + rng.normal(0, 0.15, (3, 3)))
    for side in (0, court.shape[1]):
        bite = (rng.uniform(0.05, 0.45, 2) * court.shape[1::-1]).astype(int).tolist()
        cv2.ellipse(court, (side, 0), bite, 0, 0, 360, (0, 0, 0), -1)
        cv2.ellipse(court, (court.shape[1] - side, len(court)), bite, 0, 0, 360, (0, 0, 0), -1)
    return cv2.bitwise_not(court)


def _design(material: Material, rng: Rng) -> Design:
    jumbo = rng.random() < 0.25
    design = Design.random(rng, jumbo, four_indices=rng.random() < 0.25)
    red = (rng.uniform(10, 100), rng.uniform(5, 85), rng.uniform(140, 255))
    inks = {suit: red if suit.red else design.inks[suit] for suit in Suit}
    paper = design.paper
    if (chance := rng.random()) < 0.015:
        inks |= {Suit.CLUBS: (50, 120, 20), Suit.DIAMONDS: pick(rng, [(190, 80, 20), (10, 130, 235)])}
    elif chance < 0.03:
        paper, inks = (30, 28, 28), {suit: (60, 60, 235) if suit.red else (225, 225, 225) for suit in Suit}
    elif chance < 0.08:
        paper = (rng.uniform(150, 230), rng.uniform(205, 235), rng.uniform(220, 250))
    pips = {s: pick(rng, material.pips[s]) for s in Suit} if rng.random() < 0.4 else design.pips
    if rng.random() < 0.3:
        spread = rng.uniform(0.02, 0.06)
        pips = {suit: _bleed(pip, spread) for suit, pip in pips.items()}
    slim = rng.uniform(0.72, 1) if rng.random() < 0.35 else 1
    return replace(
        design,
        letters=design.letters if rng.random() < 0.55 else _font(material, rng),
        pips={suit: cv2.resize(pip, None, fx=slim, fy=1) for suit, pip in pips.items()},
        inks=inks,
        paper=paper,
        rank_width=design.rank_width * rng.uniform(0.85, 1.15),
        pip_height=design.pip_height * rng.uniform(0.85, 1.15),
        gap=design.rank_height * rng.uniform(0.02, 0.5 if rng.random() < 0.25 else 0.25),
        clearance=rng.uniform(-0.006, 0.035),
        body_pip=design.body_pip * rng.uniform(0.7, 1.05),
        framed=jumbo and rng.random() < 0.4,
        framed_courts=rng.random() < (0.4 if jumbo else 0.65),
        court_pip=rng.choice([-1, 1, 0], p=[0.76, 0.18, 0.06]),
    )


def _bleed(pip: Mask, spread: float) -> Mask:
    """As ink spreads on cheap card, it fills the notches that tell a club from a spade."""
    blurred = cv2.GaussianBlur(np.pad(pip, 12), (0, 0), spread * len(pip))
    return trim(cv2.threshold(blurred, 85, 255, cv2.THRESH_BINARY)[1])


def _font(material: Material, rng: Rng) -> Callable[[str], Mask]:
    alphabet = pick(rng, pick(rng, material.families))
    bold, narrow = pick(rng, [1, 1, 2, 3, 5]), rng.uniform(0.65, 1.05)
    hollow, slant = rng.random() < 0.03, rng.uniform(0, 0.3) if rng.random() < 0.08 else 0

    def letter(label: str) -> Mask:
        mask = cv2.resize(alphabet[label], None, fx=narrow, fy=1, interpolation=cv2.INTER_AREA)
        lean = np.array([[1, -slant, 36], [0, 1, 6]], float)
        mask = cv2.warpAffine(mask, lean, (mask.shape[1] + 42, len(mask) + 12))
        thick = cv2.dilate(mask, np.ones((7, 7) if hollow else (bold, bold + 1), np.uint8))
        return trim(cv2.subtract(thick, mask) if hollow else thick)

    return letter


def _foreign(material: Material, label: str, rng: Rng) -> Mask:
    if label in LETTERS and rng.random() < 0.4:
        return Lettering.random(rng)(label)
    if label == "?":
        if rng.random() < 0.5:
            return pick(rng, material.icons)
        strokes = [[f"{x:.2f},{y:.2f}" for x, y in rng.random((4, 2))] for _ in range(rng.integers(2, 4))]
        return Lettering.random(rng).draw("|".join(f"{a} {b}~ {c}~ {d}" for a, b, c, d in strokes), 1.5)
    while label not in (alphabet := pick(rng, pick(rng, material.families))):
        pass
    return cv2.dilate(alphabet[label], np.ones((rng.integers(1, 4),) * 2, np.uint8))


def print_decoy(material: Material, rng: Rng) -> MatLike:
    """A BGRA back, page, packet, keyboard, chip or card of another game."""
    alphabet = pick(rng, pick(rng, material.families))
    kind = rng.integers(8)
    if kind == 0:
        return draw_back(int(rng.integers(2**31)), 240)
    if kind == 1:
        return cut_out(cv2.resize(pick(rng, material.oddments), (168, 240)))
    ink = np.zeros((240, 170), np.uint8)
    if kind <= 4:
        _write(ink, [*alphabet.values()] if kind == 2 else _letters(alphabet), rng)
    elif kind <= 6:
        # A number alone in its corner, or over a letter.
        tall = int(rng.integers(20, 40))
        mark = alphabet[pick(rng, LABELS[:13])]
        _stamp(ink, mark, 8, 10, tall)
        if kind == 5:
            _stamp(ink, pick(rng, _letters(alphabet)), 8, 14 + tall, tall - 6)
        ink = np.maximum(ink, ink[::-1, ::-1])
        _stamp(ink, pick(rng, [mark, pick(rng, material.icons)]), 50, 80, 75)
    else:
        for turn in range(0, 360, pick(rng, [30, 45, 60])):
            cv2.ellipse(ink, (85, 120), (72, 72), turn, 0, 14, 255, 14)
        _stamp(ink, alphabet[pick(rng, LABELS[:13])], 65, 100, 40)
    pale, dark = (
        rng.uniform(215, 255, 3),
        pick(rng, [np.full(3, 30.0), np.array([40.0, 30, 200]), rng.uniform(0, 200, 3)]),
    )
    shades = np.linspace(pale, dark, 256).astype(np.uint8)[:: 1 if rng.random() < 0.7 else -1]
    decoy = cut_out(cv2.applyColorMap(ink, shades[:, None]))
    if kind == 7:
        decoy[..., 3] = cv2.circle(np.zeros_like(ink), (85, 120), 80, 255, -1)
    return decoy


def _letters(alphabet: Alphabet) -> list[Mask]:
    return [mask for label, mask in alphabet.items() if label.isalnum()]


def _write(ink: Mask, marks: list[Mask], rng: Rng) -> None:
    y, spacing = 6, pick(rng, [0.15, 0.15, 1.2])
    while y < len(ink) - 20:
        x, tall = int(rng.integers(4, 20)), int(rng.integers(12, 34))
        while x < ink.shape[1] - 20:
            x += _stamp(ink, pick(rng, marks), x, y, tall) + round(tall * (spacing + (rng.random() < 0.2)))
        y += round(tall * rng.uniform(1.15, 1.8))


def _stamp(ink: Mask, mark: Mask, x: int, y: int, tall: int) -> int:
    wide = max(1, round(tall * mark.shape[1] / len(mark)))
    place = ink[y : y + tall, x : x + wide]
    place[:] = cv2.resize(mark, (wide, tall), interpolation=cv2.INTER_AREA)[: len(place), : place.shape[1]]
    return wide
