"""Prints the decks that scenes are laid with, and the things that only look like cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from companion.euchre.cards import Card, Rank, Suit
from companion.simulation.faces import Design, Face, cut_out, draw_back, draw_court, draw_face
from companion.simulation.lettering import Lettering, Mask, trim
from companion.vision.arrays import MatLike
from companion.vision.networks import LABELS
from models.material import Alphabet, Material

Rng = np.random.Generator
T = TypeVar("T")

# Euchre's ranks come most, then those that can be mistaken for them.
_SHARES = np.array([3, 4, 3, 4, 7, 3, 6, 10, 9, 9, 11, 9, 8] + [1.2] * 4 + [0.25] * (len(LABELS) - 18) + [2])


class Print(NamedTuple):
    face: Face
    label: int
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
    for label in rng.choice(len(LABELS), count, p=_SHARES / _SHARES.sum()):
        suit = int(rng.integers(4))
        card = Card(list(Rank)[label if label < 13 else rng.integers(8, 13)], list(Suit)[suit])
        court = art.get(card, material.oddments[0]) if rng.random() < 0.88 else draw_court(rng)
        if rng.random() < 0.3:
            court = cv2.flip(court, 1)
        if rng.random() < (0.3 if design.framed_courts else 0.8):
            court = _restyle(court, rng)
        lettered = design
        if label >= 13:
            mark = _foreign(material, LABELS[label], rng)
            lettered = replace(design, letters={LABELS[label]: mark}.__getitem__)
        face = draw_face(lettered, card, round(52 / design.index_height), court, LABELS[label])
        _decorate(face.image, material, np.random.default_rng(decoration))
        prints.append(Print(face, len(LABELS) - 1, -1) if strange else Print(face, int(label), suit))
    return prints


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
        framed_courts=rng.random() < (0.4 if jumbo else 0.7),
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
    if label == "?":
        if rng.random() < 0.5:
            return pick(rng, material.icons)
        strokes = [[f"{x:.2f},{y:.2f}" for x, y in rng.random((4, 2))] for _ in range(rng.integers(2, 4))]
        return Lettering.random(rng).draw("|".join(f"{a} {b}~ {c}~ {d}" for a, b, c, d in strokes), 1.5)
    while label not in (alphabet := pick(rng, pick(rng, material.families))):
        pass
    return cv2.dilate(alphabet[label], np.ones((rng.integers(1, 4),) * 2, np.uint8))


def print_decoy(material: Material, rng: Rng) -> MatLike:
    """A BGRA back, joker, page, packet, keyboard, chip or card of another game."""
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
