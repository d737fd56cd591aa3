"""A player's blunders as private puzzles, which come back after ever longer pauses."""

from datetime import timedelta
from heapq import nlargest
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.bots import warm_up
from games.bots.puzzles import Position, Puzzle
from games.bots.puzzles.position import MARGIN
from games.engine import Rules
from games.history.past import PastMatch
from games.models import Match, OwnPuzzle, Review
from games.review.jobs import review_stored

MOST_OF_A_MATCH = 5
# Days until the next time, by the right answers in a row. After one more, it is learnt.
PAUSES = (1, 3, 7, 21)
SLACK = timedelta(hours=4)  # Whoever comes a little earlier in the day need not wait.


@receiver(review_stored)
def collect_blunders(review: Review, **_: Any) -> None:
    match, rules = review.match, Rules.of(review.match.rules)
    user_id = match.players.get(seat=review.seat).user_id
    if not user_id or match.origin == Match.Origin.RETRY or rules.coop or rules.fan_card == "flip":
        return
    blunders = (
        each
        for each in review.findings.counted_decisions
        if each.is_mistake and each.judgement.verdict == "blunder" and each.kind != "draft"
    )
    puzzles = [
        OwnPuzzle(
            user_id=user_id,
            match=match,
            seat=review.seat,
            deal=each.deal,
            step=each.step,
            played=each.judgement.played.card or (each.judgement.played.row or 0) + 1,
        )
        for each in nlargest(MOST_OF_A_MATCH, blunders, key=lambda each: each.judgement.cost)
    ]
    OwnPuzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


def puzzles_of(user_id: int | None) -> QuerySet[OwnPuzzle]:
    """Every way to a private puzzle starts here."""
    if user_id is None:
        return OwnPuzzle.objects.none()
    return OwnPuzzle.objects.filter(user=user_id, match__embargoed=False)


def has_embargoed(user_id: int | None) -> bool:
    return OwnPuzzle.objects.filter(user=user_id or 0, match__embargoed=True).exists()


def due_for(user_id: int | None) -> QuerySet[OwnPuzzle]:
    return puzzles_of(user_id).filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def next_due(user_id: int | None) -> OwnPuzzle | None:
    for own in due_for(user_id)[:MOST_OF_A_MATCH]:
        if own.puzzle or _make(own):
            return own
    return None


def puzzle_in(own: OwnPuzzle) -> Puzzle:
    return msgspec.json.decode(own.puzzle, type=Puzzle)


def answer(own: OwnPuzzle, choice: int) -> None:
    """It counts only while the puzzle is due, and so once."""
    now = timezone.now()
    streak = own.streak + 1 if puzzle_in(own).is_right(choice) else 0
    due_at = now + timedelta(days=PAUSES[streak]) - SLACK if streak < len(PAUSES) else None
    OwnPuzzle.objects.filter(pk=own.pk, due_at__lte=now).update(streak=streak, due_at=due_at)


def _make(own: OwnPuzzle) -> bool:
    """Search the position anew. The review also knew earlier turns, which a puzzle does not show.

    If the move was wrong only in the light of those, there is no puzzle.
    """
    warm_up()
    from games.bots.puzzles.labelling import label
    from games.bots.puzzles.measuring import CONFIRMING, measure

    position = Position.of(PastMatch(own.match).view_at(own.deal, own.step, own.seat))
    costs = measure(position, CONFIRMING, "confirm").costs
    stored = OwnPuzzle.objects.filter(pk=own.pk)
    if costs[own.played] < MARGIN:
        stored.delete()
        return False
    own.puzzle = msgspec.json.encode(label(position, costs, own.played)).decode()
    return bool(stored.update(puzzle=own.puzzle))
