"""Seeded photos of drawn cards, and decks that the networks were never trained on."""

from dataclasses import replace

import cv2
import numpy as np

from companion.euchre.cards import CARDS, Suit, pack
from companion.simulation.faces import Design, draw_court, draw_face, draw_joker
from companion.simulation.jokers import Mark, draw_jester
from companion.simulation.lettering import Lettering

WIDTH, HEIGHT = 1280, 900

GERMAN = {
    "J": "0,.47 .9,.47~ .9,0~ 0,0 0,1 1,1~ 1,.47~ 0,.47",
    "Q": "0,0 1,0~ 1,1~ 0,1 0,0",
}
DUTCH = {"J": GERMAN["J"], "Q": "0,0 .5,1 1,0", "K": "0,0 0,1|1,0 1,1|0,.5 1,.5"}
FRENCH = {"J": DUTCH["Q"], "Q": GERMAN["Q"], "K": "0,1 0,0 1,0~ 1,.5~ 0,.5|.4,.5 1,1", "A": "0,.25 .5,0 .5,1"}
RUNES = {
    "9": "0,0 0,1|0,.2 1,.5 0,.8",
    "10": ".5,0 .5,1|0,.35 .5,0 1,.35",
    "J": "0,1 0,0 1,.4|1,1 1,0 0,.4",
    "Q": "0,1 1,.35 .5,0 0,.35 1,1",
    "K": ".5,0 .5,1|0,0 .5,.45 1,0",
    "A": "0,0 0,1|0,.35 1,0|0,.65 1,.3",
}


def lettered(seed, letters=None, jumbo=False, **changes):
    """All 52 faces of a deck. `letters` maps a rank's label to its mask, or to strokes for the deck's pen."""
    rng = np.random.default_rng(seed)
    design = Design.random(rng, jumbo)
    pen = replace(Lettering.random(rng), weight=0.13)
    marks = {label: pen.draw(m, 1.2) if isinstance(m, str) else m for label, m in (letters or {}).items()}
    ordinary = design.letters
    design = replace(
        design, letters=lambda label: marks[label] if label in marks else ordinary(label), **changes
    )
    return {card: draw_face(design, card, 350, draw_court(rng)).image for card in CARDS}


def emblems():
    """A star, a moon, a ring and a shield in place of the suits."""
    star, moon, ring, shield = np.zeros((4, 96, 96), np.uint8)
    turn = np.arange(10) * np.pi / 5
    points = 48 + np.column_stack([np.sin(turn), -np.cos(turn)]) * np.tile([[50], [22]], (5, 1))
    cv2.fillPoly(star, [points.astype(np.int32)], 255)
    cv2.circle(cv2.circle(moon, (48, 48), 47, 255, -1), (74, 40), 34, 0, -1)
    cv2.circle(ring, (48, 48), 36, 255, 22)
    cv2.fillPoly(shield, [np.array([(6, 0), (90, 0), (90, 60), (48, 95), (6, 60)])], 255)
    return dict(zip(Suit, (star, moon, ring, shield), strict=True))


def emblem_joker(seed):
    """A joker with its maker's sign in the corner, which only teaching can name."""
    rng = np.random.default_rng(seed)
    design = Design.random(rng)
    sign = replace(design.letters, weight=0.16).draw("0,0 1,0 0,1 1,1 0,0|0,.5 1,.5", 1.8)
    return draw_joker(design, Mark(sign, 0.5, 2), 350, draw_jester(rng)).image


def lay(faces, spots, size=(WIDTH, HEIGHT), cloth=(60, 95, 40)):
    """Cards on a cloth, each spot being (card, x, y, degrees, height)."""
    table = np.full((size[1], size[0], 3), cloth, np.uint8)
    for card, x, y, degrees, height in spots:
        scale = height / len(faces[card])
        face = cv2.resize(faces[card], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        reach = int(height * 0.7)
        left, top = max(0, int(x) - reach), max(0, int(y) - reach)
        under = table[top : int(y) + reach, left : int(x) + reach]
        middle = (face.shape[1] / 2, len(face) / 2)
        turn = cv2.getRotationMatrix2D(middle, degrees, 1)
        turn[:, 2] += np.subtract((x - left, y - top), middle)
        laid = cv2.warpAffine(face, turn, under.shape[1::-1])
        alpha = laid[..., 3:] / np.float32(255)
        under[:] = under * (1 - alpha) + laid[..., :3] * alpha
    return table


def _view(size, elevation):
    squash, taper = np.sin(np.radians(elevation)), 0.12 * np.cos(np.radians(elevation))
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = np.array([(taper, 0), (1 - taper, 0), (1, squash), (0, squash)])
    view = cv2.getPerspectiveTransform(np.float32(corners * size), np.float32(seen * size))
    return view, (size[0], round(size[1] * squash))


def shoot(table, seed, elevation=90, light=1.0):
    """The table from so many degrees above it, through a lens, a noisy sensor and JPEG."""
    rng = np.random.default_rng(seed)
    shot = cv2.warpPerspective(table, *_view(table.shape[1::-1], elevation), borderMode=cv2.BORDER_REPLICATE)
    shot = cv2.GaussianBlur(shot, (0, 0), 0.6) * np.float32([0.85, 0.93, 0.98]) * light
    shot += 2.5 * rng.standard_normal((*shot.shape[:2], 1), np.float32)
    jpeg = cv2.imencode(".jpg", shot.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def cheapen(photo, seed, blur=0.7, exposure=1.0):
    """As a webcam's video has it. It sets its own exposure, to `exposure` times what just whitens cards."""
    shot = cv2.GaussianBlur(photo, (0, 0), blur) * (exposure * 235 / np.percentile(photo, 95))
    quality = int(np.random.default_rng(seed).integers(35, 60))
    jpeg = cv2.imencode(".jpg", shot.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def scatter(faces, seed, cards=None, height=150, elevation=90, light=1.0):
    """A photo of up to twelve cards at any angle, and where the middle of each card is in it."""
    rng = np.random.default_rng(seed)
    cards = cards or [pack()[n] for n in rng.permutation(len(pack()))[:12]]
    pitch = height * 1.2
    middles = rng.normal([(n % 4 + 0.7, n // 4 + 0.7) for n in range(len(cards))], 0.05) * pitch
    spots = [(card, *at, rng.uniform(0, 360), height) for card, at in zip(cards, middles, strict=True)]
    size = (round(4.4 * pitch), round(((len(cards) + 3) // 4 + 0.4) * pitch))
    photo = shoot(lay(faces, spots, size, rng.uniform(30, 170, 3)), seed, elevation, light)
    seen = cv2.perspectiveTransform(middles[None], _view(size, elevation)[0])[0]
    return photo, dict(zip(cards, seen, strict=True))


def four_rows(faces, seed, cards=None, height=190, elevation=75):
    """The photo that teaches a deck, laid by a hand that is not quite steady. None leaves a gap."""
    rng, cards = np.random.default_rng(seed), cards or pack()
    pitch, row = np.array([0.82, 1.12]) * height, max(6, len(cards) // 4)
    spots = [
        (card, *rng.normal((n % row + 0.8, n // row + 0.7), 0.03) * pitch, rng.normal(0, 3), height)
        for n, card in enumerate(cards)
        if card
    ]
    return shoot(lay(faces, spots, (pitch * (row + 0.6, 4.4)).astype(int)), seed, elevation)
