"""The score pad of one game with real cards."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.rules import Rules
from games.models.tables import CODE_LENGTH, new_code


def new_pad_code() -> str:
    """Too long to guess, so wrong ones need not be counted."""
    return new_code() + new_code()


class Pad(models.Model):
    """Whoever has its link may read it, and its keepers may write. Its row is the lock."""

    code = models.CharField(max_length=2 * CODE_LENGTH, unique=True, default=new_pad_code)
    key = models.CharField(
        max_length=2 * CODE_LENGTH,
        default=new_pad_code,
        editable=False,
        help_text="In the link that makes a keeper.",
    )
    keepers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="pads")
    title = models.CharField(max_length=120, blank=True)
    home = models.CharField(
        max_length=200, blank=True, help_text="The path of the event that it reports to."
    )
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="sequel"
    )

    options = models.JSONField(default=dict, blank=True)
    names = models.JSONField(default=list)
    deals = models.JSONField(default=list, blank=True, help_text="The heads of each, by seat.")
    is_stopped = models.BooleanField(default=False, help_text="Ended early by a keeper.")
    is_closed = models.BooleanField(default=False, help_text="Its event takes no more changes.")

    version = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.code])

    @property
    def pencil_path(self) -> str:
        return reverse("pad_pencil", args=[self.code, self.key])

    @property
    def rules(self) -> Rules:
        return Rules.of(self.options)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(deal[seat] for deal in self.deals) for seat in range(len(self.names)))

    @property
    def is_played_out(self) -> bool:
        rules = self.rules
        if rules.deals and len(self.deals) >= rules.deals:
            return True
        target_counts = rules.deals is None or rules.stop == "at-once"
        return target_counts and max(self.totals) >= rules.target

    @property
    def is_over(self) -> bool:
        return self.is_stopped or self.is_closed or self.is_played_out
