"""What players bring to the moderators' attention."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

COMMENT_LENGTH = 500


class Report(models.Model):
    """One thing that was reported, however many people reported it."""

    class Kind(models.TextChoices):
        MESSAGE = "message", _("Message")
        NAME = "name", _("Name")
        CONDUCT = "conduct", _("Conduct")
        TOURNAMENT = "event", _("Tournament")

    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for a moderator")
        UPHELD = "upheld", _("Acted on")
        DISMISSED = "dismissed", _("No breach found")

    kind = models.CharField(_("kind"), max_length=7, choices=Kind)
    accused = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, "reports_against", verbose_name=_("player")
    )
    # Equal for reports of the same thing.
    key = models.CharField(max_length=100, editable=False)
    excerpt = models.TextField(_("what was reported"), blank=True)
    message = models.ForeignKey("ChatMessage", models.SET_NULL, "+", null=True, blank=True)
    table = models.ForeignKey("Table", models.SET_NULL, "+", null=True, blank=True)
    match = models.ForeignKey("Match", models.SET_NULL, "+", null=True, blank=True)
    tournament = models.ForeignKey("Tournament", models.SET_NULL, "+", null=True, blank=True)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("first reported"), default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        constraints = (
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(status="open"), name="one_open_report_a_thing"
            ),
        )

    def __str__(self) -> str:
        if self.kind == self.Kind.TOURNAMENT:
            return _("Tournament by %(name)s") % {"name": self.accused}
        return f"{self.get_kind_display()}: {self.accused}"


class Complaint(models.Model):
    """One person's part in a report."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="complaints")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "complaints")
    comment = models.CharField(max_length=COMMENT_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=["report", "reporter"], name="one_complaint_each"),
        )

    def __str__(self) -> str:
        return self.comment


class QuotedLine(models.Model):
    """A copy of a line of the chat around a report, which outlasts the purge of the chat."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="lines")
    original_id = models.BigIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, "quoted_lines")
    text = models.TextField()
    sent_at = models.DateTimeField()
    is_reported = models.BooleanField(default=False)

    class Meta:
        ordering = ("original_id",)
        constraints = (
            models.UniqueConstraint(fields=["report", "original_id"], name="one_copy_a_line"),
        )

    def __str__(self) -> str:
        return self.text
