"""How unlikely each mishap is, as minus the natural log of its chance: 2.3 is one in ten, 4.6 one in 100.

A negative cost is evidence in favour. All are estimates, set against the simulator: after changing one, run
`python -m tests.benchmarks.hands`.
"""

# The camera
UNSEEN = 5.3  # a card was played and never seen
UNSEEN_IN_GAP = 1.0  # the same, while the camera was off
MISREAD = 10.0  # a clear reading is some other card altogether
CORRECTED = 3.0  # at most, for a landing to be the card that a person says it was
NO_UPCARD = 2.5
STRAY = 7.0  # a card lay among the trick and was no play
ASIDE = 1.6  # the same, away from the trick or above it
PLAYED_ASIDE = 1.5  # or it was a play all the same
LONE_PHANTOM = 1.6  # a doubtful sighting that came by itself is no card at all
ECHO = 0.7  # a card was seen anew: the upcard, one set aside, or several moved together
NUDGED = 1.5  # the same for one card of this trick
OLD_ECHO = 4.0  # and for one of an earlier trick
SPLIT_TRICK = 5.0  # the table was seen clear in the middle of a trick
TRUST = 3.5  # a bearing as long as 1 is this unlikely to mean nothing

# The players
FOLLOWS = -0.7  # a card of the led suit is likelier than any one card taken at random
OFF_SUIT = 0.6  # a seat turns out to have none of a suit
RENEGE = 2.5  # on top of OFF_SUIT, and of the FOLLOWS forgone
TAKEN_BACK = 1.5  # a card that went while the rest of its trick stayed was no play
WITHDRAWN = 3.0  # or it was a play all the same, and lies hidden
LEAD_TAKEN_BACK = 4.0
OUT_OF_TURN = 0.9  # for each seat that played first, on top of the UNSEEN paid for passing one over
JOSTLED = 0.7  # in all, for two cards that landed together the wrong way round
WRONG_LEAD = 6.5
UNSWEPT = 2.0  # a trick was led while the last still lay there
LONG_PAUSE = 3.6  # play went on after a lull
LOOSE = 1.6  # each card face up before the first trick, as in dealing for first jack
AFTERWARDS = 2.1  # each card face up after the last trick, laid down or shown
TOSSED = 0.5  # the same, hard on the heels of another
RUSHED = 0.7  # a play came so soon after the last
LAID_DOWN = 2.0  # and in a hand that was claimed, where such cards are mostly the claim
THROWN_IN = 2.0  # a hand stopped once its points were settled
ABANDONED = 7.0  # a hand stopped before that, with no tap
UPCARD_AMONG_OTHERS = 0.8
UNFOLLOWED = 2.5  # with no call yet, a card that lies alone for a while is a lead and no upcard
FALSE_START = 3.0  # what looked like the first trick, before any call, was not
UNTAPPED_PASS_OUT = 1.0
NOT_THEIRS = 7.0  # a seat played the upcard without taking it, or a card that its shown hand lacks
THEIRS = -1.0  # a seat played a card that it was known to hold

# The bidding, and the taps
ORDERED_UP = -1.0  # trump is the upcard's suit more often than any one other
MAKERS_TRUMP = -0.7  # for each trump that the maker plays
BEFORE_CALL = 0.4  # each card played before the call was tapped
AFTER_CALL = 3.0  # an upcard, or a loose card, came after it
WRONG_TRUMP = 7.5
WRONG_DEALER = 5.5
WRONG_ALONE = 5.0  # "alone" or a challenge was left out, or tapped by mistake
WRONG_LONER = 8.0
TURNED = 3.0  # the camera is not on the side that the table said
UNTAPPED_ALONE = 3.0  # with no call tapped at all

# Shares and weights
UNLISTED = 0.002  # of a reading's doubt, the share that is for cards it does not list
AIM = 3.5  # how tightly bearings gather around their seat (a von Mises concentration)
SWEEP_WEIGHT = 0.6  # of a sweep's bearing: a trick is only mostly gathered by its winner or their partner

# The margins
NARROW = 6.0  # stories further than this behind the best are dropped, while the best is a plain one
WIDE = 11.0  # and further than this, when it is not
WIDTH = 60  # and so are all but this many
SURE = 1.2  # a renege is raised only if every story without it is this far behind
GUESSED = 0.4  # and further by this, times the square of the cards unseen, out of turn or unexplained
HURRIED = 1.5  # and this much if its proof landed in a flurry
CLOSE = 3.8  # a story within this of the best, with other points, brings a question
