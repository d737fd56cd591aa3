"""Asking for a review, and sharing the work out among processes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games.bots.review.child import Job
from games.bots.review.results import METHOD
from games.engine import Rules
from games.history.records import STAND_INS
from games.models import Match, Review
from games.runtime.claims import claim

# A process renews its claim while it works. If it dies, another takes over after this long.
CLAIM = timedelta(seconds=15)
MOST_ATTEMPTS = 3

review_stored = Signal()  # review; inside the transaction


@transaction.atomic
def request_review(match: Match, seat: int) -> Review:
    """Queue a review, unless it is made or queued already. One that failed starts afresh."""
    assert match.status != Match.Status.RUNNING
    reviews = Review.objects.filter(match=match, seat=seat)
    reviews.filter(method__lt=METHOD).delete()
    reviews.filter(due_at=None, result="").delete()
    return Review.objects.get_or_create(match=match, seat=seat, method=METHOD)[0]


def claim_review() -> Review | None:
    """The review that has waited longest. Its `attempts` tell this claim from any other."""
    queue, spent = Review.objects.filter(method=METHOD), Q(attempts__gte=MOST_ATTEMPTS)
    for review in claim(queue, "due_at", CLAIM, 1, spent, attempts=F("attempts") + 1, progress=0):
        review.attempts += 1
        return review
    return None


def renew_claim(review: Review, progress: int) -> bool:
    """Whether the claim still stands."""
    return bool(_claimed(review).update(progress=progress, due_at=timezone.now() + CLAIM))


@transaction.atomic
def store_review(review: Review, result: str) -> None:
    if _claimed(review).update(result=result, progress=100, due_at=None):
        review.result = result
        review_stored.send(None, review=review)


def _claimed(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, attempts=review.attempts, result="")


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
        first_deal=match.players.get(seat=review.seat).first_deal,
        moves=[(kind, data) for kind, data, _source in log],
        covered=frozenset(at for at, entry in enumerate(log) if entry[2] in STAND_INS),
    )
