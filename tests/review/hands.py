"""Hands from the simulator's bots, as `game_of` takes them: dealer, upcard, call and tricks."""

# North, with three trumps, lets a trick go by that a small trump would have taken.
BLUNDER = (
    "N", "KS", "N S",
    "E:AH S:QH W:TH N:QC", "E:9D S:JD W:KD N:TS", "N:AS E:JC S:QS W:9C", "E:9H S:TC W:JH N:KS",
    "N:AC E:JS S:KC W:AD",
)  # fmt: skip
# West must keep one of two cards for the last trick of a loner.
GUESS = (
    "N", "TD", "N C alone",
    "E:AS W:QS N:KC", "N:JC E:TC W:9H", "N:JS E:KS W:TH", "N:AC E:TS W:KD", "N:QD E:QH W:AH",
)  # fmt: skip
# West holds four trumps behind the maker. It is euchred after four tricks.
HOPELESS = (
    "N", "QH", "S S",
    "E:AD S:QD W:JH N:9D", "E:KH S:TH W:KC N:TC", "E:9C S:QS W:KS N:QC", "W:JS N:JD E:9S S:JC",
    "W:TS N:AC E:9H S:AS",
)  # fmt: skip
# East leads the left bower, and only a low heart would have taken all five.
UNLUCKY = (
    "N", "JC", "E D",
    "E:JH S:9D W:KD N:9H", "E:AD S:9S W:TS N:TC", "E:QH S:KH W:9C N:TH", "S:AH W:JS N:QS E:TD",
    "E:AC S:QC W:KC N:KS",
)  # fmt: skip
# North leads the king of trump from under the right bower, and loses the march.
MARCH_MISSED = (
    "N", "9C", "N C",
    "E:KS S:TS W:9H N:9C", "N:KC E:9D S:QC W:JS", "W:KH N:TC E:TD S:JH", "N:JC E:QS S:QH W:TH",
    "N:AC E:QD S:AD W:JD",
)  # fmt: skip
# East leads a heart for the partner to trump, where drawing trump would lose the march.
FINE_LEAD = (
    "N", "TD", "E S",
    "E:JS S:9S W:TS N:9D", "E:QH S:KH W:QS N:9H", "W:KS N:QD E:AS S:JH", "E:JC S:KC W:JD N:9C",
    "E:TH S:AC W:QC N:KD",
)  # fmt: skip
# As BLUNDER, but South throws the ten of clubs on the trump lead, and plays the queen of spades after it.
RENEGE = (*BLUNDER[:5], "N:AS E:JC S:TC W:9C", "E:9H S:QS W:JH N:KS", BLUNDER[7])
# Three play, with nobody in the West. North lets the first trick go, and is euchred.
CUTTHROAT = (
    "N", "KS", "N S",
    "E:AH S:QH N:QC", "E:9D S:JD N:TS", "N:AS E:JC S:QS", "E:9H S:TC N:KS", "N:AC E:JS S:KC",
)  # fmt: skip
