"""How unlikely each mishap is, as minus the natural log of its chance: 2.3 is one in ten, 4.6 one in 100.

Each comment names what happened. A negative cost is evidence in favor. After changing one, run
`python -m tests.benchmarks.hands`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Costs:
    # `python -m tests.benchmarks.fit_costs --write` counts these in simulated hands.
    unseen: float = 3.9  # A card was played and never seen.
    out_of_turn: float = 4.8  # A card came after one that should have waited for it.
    laid_together: float = 4.4  # A leader laid another winner beside the lead.
    unswept: float = 3.9  # A trick was led while the last still lay there.
    wrong_trump: float = 5.6  # The wrong suit was tapped.
    untapped_alone: float = 4.0  # A given seat went alone, with no call tapped.

    # All that follow are judgment: the simulator cannot count them, or would count them too kindly.

    # The camera
    unseen_in_gap: float = 1.0  # A card was played while the camera was off.
    unread: float = 1.5  # A face that could not be read was played.
    unread_stray: float = 1.0  # It was no card of the pack.
    twin: float = 7.5  # A clear reading is really the same rank in the other suit of its color.
    twin_again: float = 2.5  # So is another of that suit, since this deck's pips have fooled the reader.
    misread: float = 10.0  # It is some other card altogether.
    corrected: float = 3.0  # A landing is the card that a person says, however it was read.
    no_upcard: float = 2.5  # No upcard was seen.
    lone_phantom: float = 1.6  # A doubtful sighting that came by itself is no card at all.
    nudged: float = 1.5  # A card that has only just gone from view was seen anew.
    uncovered: float = 3.0  # It was seen anew after some seconds.
    shown_again: float = 1.5  # A card of an earlier trick showed, as those that are left face up do.
    split_trick: float = 6.5  # The table was seen clear in the middle of a trick.
    moved: float = 7.5  # The camera was turned or carried to another side.
    moved_in_gap: float = 2.5  # It was moved while it was off.
    moved_if_confirmed: float = 5.0  # It was moved, and the table insists on a dealer who fits that.

    # The log odds that a card was played, by how it left. Those that apply are added up.
    stray: float = 7.0  # They are never above this, as for a card that still lies there or was swept.
    buried: float = 3.6  # It went in the very look that saw a later card land.
    maybe_buried: float = 0.8  # It went about then.
    outlasted: float = -0.6  # A card beside it stayed.
    went_home: float = -2.0  # It went the way it came. Another way counts as much in favor.
    lay_briefly: float = -0.7
    lay_long: float = 2.5
    found_lying: float = 1.5  # They are never above this for cards found lying when the camera came on.
    lay_as_upcard: float = 4.0  # They are never below this for a card that lay as an upcard does.

    # The log odds that a card was in a hand
    held_weight: float = 2.0  # The eye's own are multiplied by this.
    held_bias: float = 0.7  # This is added, since showing a held card is worse than missing a play.
    swept: float = 4.0  # This is taken off for a card that went with a trick.
    held_at_most: float = 3.5  # They are never above this, so such a card can fill a gap in a trick.

    # The call. The simulator's bots bid in their own way, and counts of them brought needless questions.
    ordered_up: float = -1.1  # Trump is the upcard's suit, and not any one other.
    makers_trump: float = -1.1  # The maker played a trump.
    makers_plain: float = 0.8  # The maker played any other card.

    # The play
    follows: float = -0.7  # A seat followed suit. This is multiplied by the log of its cards in hand.
    renege: float = 3.0  # A seat reneged, which also forgoes `follows`.
    jumped: float = 0.9  # One more card did not wait for a card out of turn.
    jostled: float = 0.5  # Cards that landed together were out of turn.
    rushed: float = 0.7  # A play landed together with the one before.
    apart: float = 0.6  # One more second passed between cards that a player laid together.
    reversed: float = 1.1  # A seat laid such cards in another order than their tricks'.
    wasteful: float = 1.8  # A leader meant the worse of them first, or a seat that followed the better.
    wrong_lead: float = 6.5  # The wrong seat led.
    not_theirs: float = 7.0  # A seat played the upcard without taking it, or a card that it did not show.
    theirs: float = -1.0  # A seat played a card that it was known to hold.
    upcard_discarded: float = 3.5  # A dealer took the upcard and never played it.
    partner_sweeps: float = 0.7  # The winner's partner gathered a trick.

    # The end of a hand
    afterwards: float = 2.1  # A card was turned face up after the hand.
    tossed: float = 0.5  # It came hard on the heels of another, or from the same hand.
    onto_last_trick: float = 2.5  # It came while the last trick still lay there.
    laid_down: float = 3.0  # The seat on lead laid down the rest of its cards.
    laid_down_off_lead: float = 6.0  # Another seat did.
    laid_down_if_claimed: float = 0.5  # A seat did, and the table tapped its claim.
    down_unseen: float = 1.2  # One of those cards was not seen.
    long_pause: float = 3.6  # Play went on after a lull.
    thrown_in: float = 2.0  # A hand stopped once its points were settled.
    abandoned: float = 7.0  # A hand stopped before that, with no tap.
    hasty_deal: float = 3.5  # It stopped, and there was hardly time to gather the hands and deal again.
    short: float = 2.5  # It stopped short of tricks that the camera may have missed.

    # The deal
    loose: float = 1.6  # A card showed before the first trick.
    after_upcard: float = 0.5  # It came after the upcard.
    dealt_round: float = -0.4  # It went on with a deal for first jack.
    no_jack: float = 4.5  # That deal stopped with no jack seen.
    no_time_to_deal: float = 2.5  # A hand's first card came hard after the last hand's cards.
    not_dealers: float = 2.0  # An upcard plainly came from another seat than the dealer's.
    upcard_held: float = 0.5  # An upcard seemed to be in a hand, or away from the play.
    upcard_glimpsed: float = 2.0  # An upcard was soon gone.
    upcard_among_others: float = 0.8  # An upcard did not lie by itself.
    upcard_onto_trick: float = 2.5  # It joined cards that lay there, and was swept with them.
    unbid: float = 1.7  # The next card left no time to bid.
    unfollowed: float = 2.5  # With no call yet, a card that lies alone for a while is a lead.
    false_start: float = 3.0  # What looked like a first trick was none.
    untapped_pass_out: float = 1.0  # All passed, and nobody tapped that.
    untapped_misdeal: float = 2.5  # The cards were dealt again where all cannot pass, and nobody tapped that.
    passed_unbid: float = 4.0  # An upcard that all passed lay too briefly to be bid on.
    passed_held: float = 0.3  # It seemed to be in a hand.
    passed_picked_up: float = 0.7  # It was carried off face up.
    passed_quickly: float = 0.35  # The next came one second sooner than bidding and dealing usually allow.
    two_dealers: float = 3.0  # Two cards lay as upcards do and came from two seats, yet the deal stayed.

    # The taps
    before_call: float = 0.4  # A card was played before the call was tapped.
    after_call: float = 3.0  # An upcard, or a loose card, came after it.
    called_after_next: float = 5.0  # A hand's call was tapped only after the next hand had begun.
    wrong_dealer: float = 5.5  # Another seat dealt than the one that was tapped, or due.
    wrong_first_dealer: float = 7.0  # The same, before the seats are known, when little can show it.
    missed_pass_out: float = 5.0  # The next seat dealt, and the upcard was of a hand that all passed.
    wrong_alone: float = 5.0  # "Alone" or a challenge was left out, or tapped by mistake.
    wrong_loner: float = 9.0  # Another seat than the tapped maker went alone.
    untapped_challenge: float = 3.0  # A loner with no call tapped was challenged.

    # Shares
    unlisted: float = 0.002  # This share of a reading's doubt is for cards that it does not list.
    held_as_upcard: float = 0.2  # Of the cards that seem held yet lie as an upcard does, this share is.
    crossed: float = 0.7  # The bearings of cards that fly in together count for this much.
    sweep_weight: float = 0.6  # A sweep's counts for this much, since anyone may gather a trick.

    # The margins, as costs behind the best story
    narrow: float = 6.0  # Stories beyond this are dropped, while the best is a plain one.
    wide: float = 11.0  # Stories beyond this are dropped when it is not.
    width: int = 60  # No more than this many are ever kept.
    sure: float = 2.0  # A renege is raised only if the stories without it, all together, are beyond this.
    guessed: float = 1.0  # That bar rises by this for each poor reading in its proof, and for guesses.
    dim: float = 4.0  # It rises by up to this as the camera saw less of the hand.
    poor_reading: float = 0.4  # A reading is poor if it costs more than this.
    suspected: float = 1.2  # A story within this, with a renege, brings a question.
    close: float = 4.5  # So does one within this that has other points.
    closer: float = 2.5  # It must be within this if it differs on a tapped trump, or on a claim.


FITTED = Costs()
