"""How unlikely each mishap is, as minus the natural log of its chance: 2.3 is one in ten, 4.6 one in 100.

A negative cost is evidence in favour. All are estimates, set against the simulator: after changing one, run
`python -m tests.benchmarks.hands`.
"""

# The camera
UNSEEN = 5.3  # a card was played and never seen
UNSEEN_IN_GAP = 1.0  # the same, while the camera was off
TWIN = 7.5  # a clear reading is the same rank in the other suit of its colour
MISREAD = 10.0  # or some other card altogether
CORRECTED = 3.0  # at most, for a landing to be the card that a person says it was
NO_UPCARD = 2.5
LONE_PHANTOM = 1.6  # a doubtful sighting that came by itself is no card at all
NUDGED = 1.5  # a card that has only just gone from view was seen anew
UNCOVERED = 3.0  # the same, after some seconds
SPLIT_TRICK = 6.5  # the table was seen clear in the middle of a trick

# A card having been no play, by how it left. What applies is added up.
STRAY = 7.0  # at most, as for one that is still there or was swept with others
BURIED = 3.6  # it went in the very look that saw a later card land
MAYBE_BURIED = 0.8  # or about then
OUTLASTED = -0.6  # a card beside it stayed
WENT_HOME = -2.0  # it went the way it came; another way counts as much against
LAY_BRIEFLY = -0.7
LAY_LONG = 2.5
ASIDE = 2.0  # taken off, for one away from the trick or above it
FOUND_LYING = 1.5  # at most, for one among others that the camera found as it came on
LAY_AS_UPCARD = 4.0  # at least, for one that lay alone on a table with time for a deal

# The players
FOLLOWS = -0.7  # times the log of the cards in hand: the more there are, the likelier one of the led suit
RENEGE = 3.0  # on top of the FOLLOWS forgone
OUT_OF_TURN = 4.8  # a card came after one that should have waited for it
JUMPED = 0.9  # and this for each that did not wait
JOSTLED = 0.5  # in all, if they landed together
WRONG_LEAD = 6.5
UNSWEPT = 2.0  # a trick was led while the last still lay there
LONG_PAUSE = 3.6  # play went on after a lull
LOOSE = 1.6  # each card face up before the first trick
DEALT_ROUND = -0.5  # the same, hard after another from the same hand
AFTERWARDS = 2.1  # each card face up after the last trick, laid down or shown
TOSSED = 0.5  # the same, hard on the heels of another
RUSHED = 0.7  # a play came so soon after the last
LAID_DOWN = 2.0  # and in a hand that was claimed, where such cards are mostly the claim
THROWN_IN = 2.0  # a hand stopped once its points were settled
ABANDONED = 7.0  # a hand stopped before that, with no tap
HASTY_DEAL = 3.5  # and this, if there was hardly time to gather the hands and deal again
SHORT = 2.5  # and this, for one that stops short of tricks that the camera may have missed
UPCARD_ASIDE = 0.5
UPCARD_GLIMPSED = 2.0  # and this, if it was soon gone
UPCARD_AMONG_OTHERS = 0.8
UNBID = 1.7  # and this, if the next card left no time to bid
UNFOLLOWED = 2.5  # with no call yet, a card that lies alone for a while is a lead and no upcard
FALSE_START = 3.0  # what looked like the first trick, before any call, was not, and ended in no first jack
UNTAPPED_PASS_OUT = 1.0
NOT_THEIRS = 7.0  # a seat played the upcard without taking it, or a card that its shown hand lacks
THEIRS = -1.0  # a seat played a card that it was known to hold

# The bidding, and the taps
ORDERED_UP = -1.0  # trump is the upcard's suit more often than any one other
MAKERS_TRUMP = -0.65  # for each trump that the maker plays
MAKERS_PLAIN = 0.55  # and for each other card
BEFORE_CALL = 0.4  # each card played before the call was tapped
AFTER_CALL = 3.0  # an upcard, or a loose card, came after it
WRONG_TRUMP = 6.5
WRONG_DEALER = 5.5
WRONG_ALONE = 5.0  # "alone" or a challenge was left out, or tapped by mistake
WRONG_LONER = 8.0
TURNED = 3.0  # the camera is not on the side that the table said
UNTAPPED_ALONE = 3.0  # with no call tapped at all
UNTAPPED_CHALLENGE = 2.0  # on top of that

# Shares and weights
UNLISTED = 0.002  # of a reading's doubt, the share that is for cards it does not list
TRUST = 3.5  # a bearing as long as 1 is this unlikely to mean nothing
CROSSED = 0.5  # of that, for cards that fly in together
AIM = 3.5  # how tightly bearings gather around their seat (a von Mises concentration)
SWEEP_WEIGHT = 0.6  # of a sweep's bearing: a trick is only mostly gathered by its winner or their partner

# The margins
NARROW = 6.0  # stories further than this behind the best are dropped, while the best is a plain one
WIDE = 11.0  # and further than this, when it is not
WIDTH = 60  # and so are all but this many
SURE = 2.0  # a renege is raised only if the stories without it, all together, are this far behind
GUESSED = 1.0  # and this much further for each guess of the best story but its first
SUSPECTED = 1.2  # a story within this of the best, with a renege, brings a question
CLOSE = 3.8  # and so does one within this, with other points
