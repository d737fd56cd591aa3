"""Positions whose best move is beyond doubt, and reviews made without a server."""

import msgspec

from games.bots.review.child import review_for
from games.engine import Pick
from games.models import Match
from games.review.jobs import claim_review, job_for, store_review
from tests.support import tables

# The 56 is the sixth card on 23 heads. After the 11, someone else may well take them first.
ROWS = [[10], [20], [33, 40, 44, 50, 55], [102]]
HANDS = [[11, 56], [90, 91]]


def blundered_match(user, opponent="easy"):
    """A finished match of two turns. Seat 1 blunders in the first."""
    code = tables.match(user, opponent, rows=ROWS, hands=HANDS)
    tables.make(code, Pick(0, 56))
    return tables.play_out(code)


def make_reviews():
    """Do the runner's work, in this process."""
    while review := claim_review():
        store_review(review, msgspec.json.encode(review_for(job_for(review))).decode())


def retried_match():
    return Match.objects.get(origin=Match.Origin.RETRY)
