"""Find why one move is worse than another, from where the roll-outs' heads came from.

Each suspect reads the position and the ledger, and says how many of the extra heads it accounts
for. The largest is named, if it accounts for enough. docs/review.md lists the causes.
"""

from games.bots.review.causes import cards, rows, variants
from games.bots.review.causes.comparison import Comparison
from games.bots.review.results import Cause, CauseKind
from games.engine import SeatMove, SeatView

LEAST_SHARE = 0.5  # Of the cost.

# The suspects of a later line say less, and are heard only if none before them will do.
SUSPECTS = {
    "card": (
        (variants.flip,),
        (
            cards.spends_the_only_safe_card,
            cards.pays_now,
            cards.misses_a_row,
            cards.traps_own_cards,
            cards.keeps_too_long,
        ),
        (cards.spends_a_safe_card, cards.pays_sooner),
        (cards.leaves_worse_rows, variants.harms_the_team),
    ),
    "row": (
        (rows.costs_more,),
        (rows.gives_up_a_place, rows.leaves_a_threat, rows.uses_up_the_cheap_row),
        (rows.leaves_worse_rows, variants.harms_the_team),
    ),
    "draft": ((variants.drafts_a_dear_card,),),
}


def find_cause(view: SeatView, played: SeatMove, better: SeatMove) -> Cause:
    compared = Comparison(view, played, better)
    for suspects in SUSPECTS[view.phase] if compared.cost > 0 else ():
        findings = (finding for suspect in suspects for finding in suspect(compared))
        largest = max(findings, key=lambda finding: finding.heads, default=None)
        if largest and largest.heads >= LEAST_SHARE * compared.cost:
            return largest.cause
    return compared.finding(0, CauseKind.MIXED, "mixed").cause
