"""What people are told, where it is sent, and who is here to see it."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone


class Notice(models.Model):
    """A closed one is kept for a while, so that its key stops the event from being told again."""

    class Kind(models.TextChoices):
        MOVE = "move"
        CLOCK = "clock"
        INVITATION = "invitation"
        FULL = "full"
        READY = "ready"
        ROUND = "round"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(max_length=64, help_text="Names the event.")
    path = models.CharField(max_length=100, help_text="The page that it leads to.")
    table = models.ForeignKey("Table", models.CASCADE, null=True, blank=True, related_name="+")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    details = models.JSONField(default=dict, blank=True, help_text="For its words.")
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    is_open = models.BooleanField(default=True, help_text="Neither seen nor overtaken.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="To queue pushes and mail.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["key", "user"], name="one_notice_an_event"),)
        indexes = (
            models.Index(fields=["user"], name="notice_open", condition=models.Q(is_open=True)),
            models.Index(
                fields=["due_at"], name="notice_due", condition=models.Q(due_at__isnull=False)
            ),
        )

    def __str__(self) -> str:
        return self.key


class Recipient(models.Model):
    """Someone who has asked for pushes or mail."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="recipient")
    language = models.CharField(max_length=16, help_text="That of their latest page.")
    wants_mail = models.BooleanField(default=False)
    origin = models.CharField(max_length=300, blank=True, help_text="For links in mail.")

    def __str__(self) -> str:
        return f"Recipient {self.user_id}"


class Device(models.Model):
    """A browser's push subscription. It ends with the log-in that made it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    session = models.OneToOneField(Session, models.CASCADE, related_name="+")
    auth_hash = models.CharField(max_length=64, help_text="Changes with the password.")
    endpoint = models.CharField(max_length=2000, unique=True)
    public_key = models.CharField(max_length=88)
    secret = models.CharField(max_length=24)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Delivery(models.Model):
    """A place in a queue. It is deleted once it is sent or given up."""

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Push(Delivery):
    device = models.ForeignKey(Device, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Push {self.pk}"


class Mail(Delivery):
    def __str__(self) -> str:
        return f"Mail {self.pk}"


class Attendance(models.Model):
    """Whose pages one web process holds. It is a lease, so it ends when the process dies."""

    process = models.CharField(max_length=16, unique=True)
    until = models.DateTimeField()
    strangers = models.PositiveIntegerField(help_text="Pages of nobody who is logged in.")
    users = models.JSONField(help_text="Each id, with the paths that the user is looking at.")

    def __str__(self) -> str:
        return self.process
