"""Which index is which card's, in a picture of a deck laid out in four rows."""

import numpy as np

from companion.errors import InputError
from companion.euchre.cards import Card, Rank, Suit, pack
from companion.vision.reading.networks import Reading, softmax
from companion.vision.reading.odds import resemblance
from companion.vision.reading.places import Array, heights

LAYOUT = "lay the cards in four rows (clubs, diamonds, hearts, spades), each from the lowest up to A"


def deal_out(places: Array, reading: Reading) -> dict[Card, int]:
    """The number of each card's top-left index. A card whose index was not found is left out."""
    if len(places) < 12:
        raise InputError(f"too few card corners can be seen ({len(places)}); {LAYOUT}, and come closer")
    pointing = (places[:, 1, 0] + 1j * places[:, 1, 1]) / heights(places)
    axis = np.sqrt(np.sum(pointing**2))
    # The picture may be either way up. The built-in reader usually knows enough of the marks to say which.
    layouts = [
        (layout, len(pack(lowest)))
        for way in (axis, -axis)
        for lowest in (Rank.NINE, Rank.EIGHT, Rank.SEVEN)
        for layout in [_layout(places, reading, np.abs(np.angle(pointing / way)) < 0.6, lowest)]
    ]

    def fit(layout: dict[Card, int], cards: int) -> float:
        known = sum(
            resemblance(reading, card)[n] + 0.3 + 0.1 * pointing[n].imag for card, n in layout.items()
        )
        # A gap counts against longer rows, or two stray marks would make a column of 8s.
        return float(known - 0.6 * (cards - len(layout)))

    best, _ = max(layouts, key=lambda each: fit(*each))
    if len(best) < 12:
        raise InputError(f"the cards do not make four even rows; {LAYOUT}")
    return _in_their_own_suits(best, softmax(reading.suits))


def _layout(places: Array, reading: Reading, upright: Array, lowest: Rank) -> dict[Card, int]:
    numbers = np.flatnonzero(upright)
    if len(numbers) < 12:
        return {}
    size = np.log(heights(places[numbers]))
    numbers = numbers[np.abs(size - np.median(size)) < 0.45]
    down, across = (places[numbers, 0] @ np.linalg.pinv(np.median(places[numbers, 1:], axis=0))).T
    rows = _rows(down, across)
    if len(rows) != 4:
        return {}
    features = reading.features[numbers] - reading.features[numbers].mean(0)
    features /= np.linalg.norm(features, axis=1, keepdims=True) + 1e-6
    # A card with four indices has two along its top.
    each = 2 if np.median([len(row) for row in rows]) > 9 else 1
    ranks = [card.rank for card in pack(lowest) if card.suit is Suit.CLUBS]
    columns = len(ranks) * each
    present = reading.present[numbers]
    whole = [row[np.sort(np.argsort(-present[row])[:columns])] for row in rows if len(row) >= columns]
    if len(whole) < 1 + (lowest is not Rank.NINE):
        return {}
    usual_across, usual_features = np.median(across[whole], axis=0), features[whole].mean(0)
    pitch = np.ptp(usual_across) / (len(ranks) - 1) + 1e-6
    layout = {}
    for suit, row in zip(Suit, rows, strict=True):
        fits = features[row] @ usual_features.T - np.abs(across[row, None] - usual_across) / pitch
        for member, column in _in_order(fits + present[row, None].clip(0, 6) / 12):
            if column % each == 0:
                layout[Card(ranks[column // each], suit)] = int(numbers[row[member]])
    return layout


def _rows(down: Array, across: Array) -> list[Array]:
    """Rows from the top, each from the left. They are parted at the slope that parts them most cleanly."""

    def parted(slope: float) -> tuple[float, list[Array]]:
        level = down - slope * across
        order = np.argsort(level)
        rows = [
            row for row in np.split(order, np.flatnonzero(np.diff(level[order]) > 0.9) + 1) if len(row) > 2
        ]
        untidiness = abs(len(rows) - 4) * 100 + sum(float(level[row].std()) for row in rows)
        return untidiness, [row[np.argsort(across[row])] for row in rows]

    return min(map(parted, np.linspace(-0.3, 0.3, 25)), key=lambda parting: parting[0])[1]


def _in_order(fits: Array) -> list[tuple[int, int]]:
    """The best pairing of a row's members with columns that keeps both in order. Either may go unpaired."""
    best: list[tuple[float, list[tuple[int, int]]]] = [(0, [])] * (fits.shape[1] + 1)
    for member, row in enumerate(fits):
        before, best = best, best[:1]
        for column, fit in enumerate(row):
            total, pairs = before[column]
            best.append(max(best[-1], before[column + 1], (total + fit, [*pairs, (member, column)])))
    return best[-1][1]


def _in_their_own_suits(layout: dict[Card, int], suits: Array) -> dict[Card, int]:
    """Rows laid in another order are taken as they are, where their suits are plain to read."""
    rows = {card.suit: [n for c, n in layout.items() if c.suit is card.suit] for card in layout}
    read = {suit: suits[row].mean(0) for suit, row in rows.items()}
    own = {suit: list(Suit)[odds.argmax()] for suit, odds in read.items() if odds.max() > 0.95}
    if len(set(own.values())) < 4:
        return layout
    return {Card(card.rank, own[card.suit]): n for card, n in layout.items()}
