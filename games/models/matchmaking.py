"""Those who have pressed Play people."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Waiter(models.Model):
    """One for a user at most, so no number of tabs or processes gives them two tables."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        HELD = "held"  # there is company, but the site is full
        ASKED = "asked"
        AGREED = "agreed"
        SEATED = "seated"
        MISSED = "missed"

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="waiter")
    rated = models.BooleanField(default=False)
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    since = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When this status ends.")
    heard_at = models.DateTimeField(default=timezone.now, help_text="Their latest request.")
    away_since = models.DateTimeField(null=True, blank=True, help_text="With no page open.")
    party = models.CharField(max_length=16, blank=True, help_text="Shared by those asked together.")
    is_free = models.BooleanField(default=False, help_text="Their page may answer for them.")
    table = models.ForeignKey("Table", models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Waiter {self.user_id}"
