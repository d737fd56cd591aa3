"""A player's strength, on the scale of chess ratings. docs/ratings.md has the method."""

from django.conf import settings
from django.db import models

FIRST_VALUE = 1300.0  # between the easy and the medium bot
FIRST_DEVIATION = 150.0
PROVISIONAL_MATCHES = 10


def shown_change(before: float | None, change: float | None) -> int | None:
    """The step between two ratings as they are shown, so that the whole numbers add up.

    >>> shown_change(1300.4, 10.4)
    11
    """
    if before is None or change is None:
        return None
    return round(before + change) - round(before)


class Rating(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    value = models.FloatField(default=FIRST_VALUE)
    deviation = models.FloatField(default=FIRST_DEVIATION, help_text="How uncertain the value is.")
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = (models.Index(fields=["-value", "user", "matches"], name="leaderboard"),)

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' * self.is_provisional}"

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES
