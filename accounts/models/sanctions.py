from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User

REASON_LENGTH = 500


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> Self:
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()), lifted_at=None)

    def bans(self) -> Self:
        return self.in_force().filter(kind=Sanction.Kind.BAN)


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        NAME_RESET = "name_reset", _("Name reset")
        MUTE = "mute", _("Mute")
        SUSPENSION = "timeout", _("Suspension from rated play")
        BAR = "bar", _("Bar from play")
        BAN = "ban", _("Ban")

    ONLY_TO_READ = (Kind.WARNING, Kind.NAME_RESET)
    # The banner of any other kind can be put away: its bearer still plays, and needs the room.
    ALWAYS_SHOWN = (Kind.BAR, Kind.BAN)

    user = models.ForeignKey(User, models.CASCADE, "sanctions", verbose_name=_("player"))
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH)
    created_at = models.DateTimeField(_("given"), default=timezone.now)
    ends_at = models.DateTimeField(_("ends"), null=True, blank=True)
    lifted_at = models.DateTimeField(_("lifted"), null=True, blank=True)
    read_at = models.DateTimeField(_("read"), null=True, blank=True)

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ("-created_at", "-id")
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.user}"

    @property
    def restricts(self) -> bool:
        return self.kind not in self.ONLY_TO_READ

    @property
    def is_in_force(self) -> bool:
        return self.lifted_at is None and (self.ends_at is None or self.ends_at > timezone.now())


class AppealQuerySet(models.QuerySet["Appeal"]):
    def waiting(self) -> Self:
        """A sanction that has run out leaves nothing to decide."""
        return self.filter(status=Appeal.Status.OPEN, sanction__in=Sanction.objects.in_force())


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for a moderator")
        GRANTED = "granted", _("Granted")
        REFUSED = "refused", _("Turned down")

    sanction = models.OneToOneField(Sanction, models.CASCADE, verbose_name=_("sanction"))
    text = models.TextField(_("appeal"), max_length=2000)
    created_at = models.DateTimeField(_("sent"), default=timezone.now)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.OPEN)
    answer = models.CharField(_("answer"), max_length=REASON_LENGTH, blank=True)

    objects = AppealQuerySet.as_manager()

    class Meta:
        verbose_name = _("appeal")
        verbose_name_plural = _("appeals")

    def __str__(self) -> str:
        return str(self.sanction)

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.OPEN and self.sanction.is_in_force

    @property
    def outcome(self) -> str:
        if self.status == self.Status.OPEN and not self.is_waiting:
            return str(_("The sanction ended first"))
        return self.get_status_display()


class Note(models.Model):
    """News from the moderators, shown in the reader's language until they put it away."""

    class Kind(models.TextChoices):
        REPORT_UPHELD = "report_upheld", _("Thank you. A moderator has acted on your report.")
        REPORT_DISMISSED = (
            "report_dismissed",
            _("A moderator has read your report and found no breach of the rules."),
        )
        APPEAL_GRANTED = "appeal_granted", _("Your appeal was granted. The sanction is lifted.")
        APPEAL_REFUSED = "appeal_refused", _("Your appeal was turned down.")

    user = models.ForeignKey(User, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=20, choices=Kind)
    detail = models.CharField(max_length=REASON_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.get_kind_display()
