"""Stored reviews, and what is needed to make one."""

from games.bots.review.child import Job
from games.bots.review.results import METHOD
from games.engine import Rules
from games.models import LoggedMove, Match, Review

MADE_FOR_THE_PLAYER = (LoggedMove.Source.COVER, LoggedMove.Source.TIMEOUT)


def find_review(match: Match, seat: int) -> Review | None:
    return Review.objects.filter(match=match, seat=seat, method=METHOD).first()


def reviews_ahead_of(review: Review) -> int:
    if review.attempts or review.due_at is None:
        return 0
    return Review.objects.filter(due_at__lt=review.due_at, method=METHOD).count()


def job_for(review: Review) -> Job:
    match = review.match
    log = list(match.log.order_by("sequence").values_list("kind", "data", "source"))
    return Job(
        rules=Rules.of(match.rules),
        seats=match.players.count(),
        seat=review.seat,
        moves=[(kind, data) for kind, data, _source in log],
        covered=frozenset(at for at, entry in enumerate(log) if entry[2] in MADE_FOR_THE_PLAYER),
    )
