"""Small EGN documents. North deals, and unless told otherwise orders up the king of hearts."""

from tests.euchre.playing import CLEAN

ORDERED = ("Pass", "Pass", "Pass", "Order")

# Packed bit by bit from the published layouts, not by EGN's own tools.
CONDENSED = (
    "EugASAgACAATe17YTSxAIrAIUxhIEUA",  # layout 1: hearts named in round two, with a comment
    "IMig5bYUSsQ87gUA",  # layout 2: alone, and euchred by a lone defender
    "MMjUyV1uAAgt22E0sQCKwCFMYSBFAA",  # layout 3: the dealer's cards and discard
)


def deal(cards=CLEAN, calls=ORDERED, upcard="Kh", held=None, **bidding):
    """Two spaces end a trick."""
    return {
        "dealNumber": 0,
        "initialState": {"dealer": 0, "upCard": upcard, "playerCards": held or []},
        "phases": [
            {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": list(calls), **bidding},
            {
                "phaseNumber": 1,
                "type": "TRICK_PLAY",
                "tricks": [trick.split() for trick in cards.split("  ")],
            },
        ],
    }


def document(*deals, version="1.4", ruleset=None, **metadata):
    table = {"players": ["Ann", "Bo", "Cy", "Di"], "initialScore": [0, 0], "ruleset": ruleset or {}}
    return {
        "fileType": "Euchre Game Notation",
        "version": version,
        "metadata": table | metadata,
        "deals": deals,
    }


def match(*tables, names="ABCD", version="1.2", key="playersOverride", game=None, **metadata):
    """The players' ids are the letters from a, and each table is four of them."""
    players = [{"id": id, "name": name} for id, name in zip("abcdefgh", names, strict=False)]
    games = [
        {"gameIndex": index, key: list(table), "gameData": game or document(deal())}
        for index, table in enumerate(tables)
    ]
    table = {"players": players} | metadata
    return {"fileType": "Euchre Match Notation", "version": version, "metadata": table, "games": games}
