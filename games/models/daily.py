"""The deal that a whole site plays on one day, and each person's attempts at it."""

import secrets

from django.conf import settings
from django.db import models


def new_seed() -> str:
    return secrets.token_hex(32)


class DailyDeal(models.Model):
    """Made when somebody first plays it."""

    day = models.DateField(unique=True)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)
    expert_heads = models.PositiveSmallIntegerField(null=True, blank=True)
    embargoed = models.BooleanField(default=True, help_text="Its matches still are.")

    def __str__(self) -> str:
        return self.day.isoformat()


class DailyAttempt(models.Model):
    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="attempts")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_attempts"
    )
    match = models.OneToOneField("Match", models.CASCADE, related_name="daily_attempt")
    counts = models.BooleanField(default=True, help_text="Otherwise it is practice.")
    # Both stay empty unless the deal is played to its end.
    heads = models.PositiveSmallIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["deal", "user"], condition=models.Q(counts=True), name="one_score_a_day"
            ),
        )

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
