"""One seat's review of an ended match, from the request to the result."""

import msgspec
from django.db import models
from django.utils import timezone

from games.bots.review import SeatReview


class Review(models.Model):
    # The unique constraint's index serves look-ups by match.
    match = models.ForeignKey("Match", models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    method = models.PositiveSmallIntegerField(help_text="The version of the review's method.")
    # When a process may take the work on. A claim moves it ahead; it is empty once there is none.
    due_at = models.DateTimeField(null=True, blank=True, default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    progress = models.PositiveSmallIntegerField(default=0, help_text="In per cent.")
    result = models.TextField(blank=True, editable=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "seat", "method"], name="one_review_a_seat"),
        )

    def __str__(self) -> str:
        return f"Review of seat {self.seat + 1}"

    @property
    def failed(self) -> bool:
        return self.due_at is None and not self.result

    @property
    def findings(self) -> SeatReview:
        return msgspec.json.decode(self.result, type=SeatReview)

    def has_decision_at(self, step: int) -> bool:
        return bool(self.result) and any(d.step == step for d in self.findings.decisions)
