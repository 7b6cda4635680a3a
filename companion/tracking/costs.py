"""How unlikely each mishap is, as minus the natural log of its chance: 2.3 is one in ten, 4.6 one in 100.

A negative cost is evidence in favour. After changing one, run `python -m tests.benchmarks.hands`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Costs:
    # Counted in simulated hands, and written here by `python -m tests.benchmarks.fit_costs --write`
    unseen: float = 3.8  # a card was played and never seen
    out_of_turn: float = 4.9  # a card came after one that should have waited for it
    laid_together: float = 3.7  # a leader laid another winner beside the lead
    unswept: float = 3.7  # a trick was led while the last still lay there
    ordered_up: float = -1.1  # trump is the upcard's suit more often than any one other
    makers_trump: float = -1.1  # for each trump that the maker plays
    makers_plain: float = 0.8  # and for each other card
    wrong_trump: float = 5.6
    untapped_alone: float = 4.0  # with no call tapped at all

    # All that follow are judgement: what the simulator cannot count, or would count too kindly.

    # The camera
    unseen_in_gap: float = 1.0  # a card was played and never seen, while the camera was off
    unread: float = 2.5  # something that lay as a card does, and could not be read, was played
    unread_stray: float = 0.3  # or was not
    twin: float = 7.5  # a clear reading is the same rank in the other suit of its colour
    misread: float = 10.0  # or some other card altogether
    corrected: float = 3.0  # at most, for a landing to be the card that a person says it was
    no_upcard: float = 2.5
    lone_phantom: float = 1.6  # a doubtful sighting that came by itself is no card at all
    nudged: float = 1.5  # a card that has only just gone from view was seen anew
    uncovered: float = 3.0  # the same, after some seconds
    split_trick: float = 6.5  # the table was seen clear in the middle of a trick

    # A card having been no play, by how it left. What applies is added up.
    stray: float = 7.0  # at most, as for one that is still there or was swept with others
    buried: float = 3.6  # it went in the very look that saw a later card land
    maybe_buried: float = 0.8  # or about then
    outlasted: float = -0.6  # a card beside it stayed
    went_home: float = -2.0  # it went the way it came; another way counts as much against
    lay_briefly: float = -0.7
    lay_long: float = 2.5
    aside: float = 2.0  # taken off, for one away from the trick or above it
    found_lying: float = 1.5  # at most, for one among others that the camera found as it came on
    lay_as_upcard: float = 4.0  # at least, for one that lay alone on a table with time for a deal

    # The players
    follows: float = (
        -0.7
    )  # times the log of the cards in hand: the more there are, the likelier one of the led suit
    renege: float = 3.0  # on top of the `follows` forgone
    jumped: float = 0.9  # on top of `out_of_turn`, for each card that did not wait
    jostled: float = 0.5  # in all, if they landed together
    apart: float = 0.6  # on top of `laid_together`, for each second between them but the first
    reversed: float = 1.1  # a seat laid such cards in another order than their tricks'
    wasteful: float = 0.3  # a leader laid the worse of them first, or another seat the better
    wrong_lead: float = 6.5
    loose: float = 1.6  # each card face up before the first trick
    dealt_round: float = -0.5  # the same, hard after another from the same hand
    afterwards: float = 2.1  # each card face up after the last trick, laid down or shown
    tossed: float = 0.5  # the same, hard on the heels of another
    rushed: float = 0.7  # a play came so soon after the last
    laid_down: float = 2.5  # and just before a claim, when such cards are mostly the claim
    long_pause: float = 3.6  # play went on after a lull
    thrown_in: float = 2.0  # a hand stopped once its points were settled. Less, and a long talk would end it.
    abandoned: float = 7.0  # a hand stopped before that, with no tap
    hasty_deal: float = 3.5  # and this, if there was hardly time to gather the hands and deal again
    short: float = 2.5  # and this, for one that stops short of tricks that the camera may have missed
    no_time_to_deal: float = 2.5  # a hand's first card came hard after the last hand's cards
    not_dealers: float = 2.0  # an upcard plainly came from another seat than the dealer's
    upcard_aside: float = 0.5
    upcard_glimpsed: float = 2.0  # and this, if it was soon gone
    upcard_among_others: float = 0.8
    unbid: float = 1.7  # and this, if the next card left no time to bid
    unfollowed: float = 2.5  # with no call yet, a card that lies alone for a while is a lead and no upcard
    false_start: float = (
        3.0  # what looked like the first trick, before any call, was not, and ended in no first jack
    )
    untapped_pass_out: float = 1.0
    not_theirs: float = 7.0  # a seat played the upcard without taking it, or a card that its shown hand lacks
    theirs: float = -1.0  # a seat played a card that it was known to hold

    # The bidding, and the taps
    before_call: float = 0.4  # each card played before the call was tapped
    after_call: float = 3.0  # an upcard, or a loose card, came after it
    wrong_dealer: float = 5.5
    wrong_alone: float = 5.0  # "alone" or a challenge was left out, or tapped by mistake
    wrong_loner: float = 8.0
    turned: float = 3.0  # the camera is not on the side that the table said
    untapped_challenge: float = 2.0  # on top of `untapped_alone`

    # Shares and weights
    unlisted: float = 0.002  # of a reading's doubt, the share that is for cards it does not list
    trust: float = 3.5  # a bearing as long as 1 is this unlikely to mean nothing
    crossed: float = 0.5  # of that, for cards that fly in together
    aim: float = 3.5  # how tightly bearings gather around their seat (a von Mises concentration)
    partner_sweeps: float = 0.7  # the cost of a trick being gathered by the winner's partner
    sweep_weight: float = (
        0.6  # of a sweep's bearing: a trick is only mostly gathered by its winner or their partner
    )

    # The margins
    narrow: float = (
        6.0  # stories further than this behind the best are dropped, while the best is a plain one
    )
    wide: float = 11.0  # and further than this, when it is not
    width: int = 60  # and so are all but this many
    sure: float = 2.0  # a renege is raised only if the stories without it, all together, are this far behind
    guessed: float = (
        1.0  # and this much further for each poor reading in its proof, and for guesses (squared)
    )
    dim: float = 4.0  # and up to this much, as the camera saw less of the hand
    poor_reading: float = 0.4  # one that costs more than this
    suspected: float = 1.2  # a story within this of the best, with a renege, brings a question
    close: float = 3.8  # and so does one within this, with other points


FITTED = Costs()
