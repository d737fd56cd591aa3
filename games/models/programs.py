"""What a program's account has beyond a person's."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone


class ProgramQuerySet(models.QuerySet["Program"]):
    def online(self) -> Self:
        return self.filter(online_until__gt=timezone.now())


class Program(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="program"
    )
    token_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    # Names the one event stream that counts. Being online is a lease, which that stream renews.
    connection = models.CharField(max_length=32, blank=True, editable=False)
    online_until = models.DateTimeField(default=timezone.now)
    ladder_due_at = models.DateTimeField(default=timezone.now)

    objects = ProgramQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_online(self) -> bool:
        return self.online_until > timezone.now()
