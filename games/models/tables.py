"""A table is where people meet. It outlives a match, so a rematch keeps everyone in place."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import NAME_LENGTH

# No vowels, so a code spells no word, and nothing that looks like another character.
CODE_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 6
# Seconds a decision. At a slow table, people come and go between their moves.
LIVE_CLOCKS = range(15, 5 * 60 + 1)
SLOW_CLOCKS = range(12 * 3600, 72 * 3600 + 1, 3600)


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


class Table(models.Model):
    """Its row is the lock for its seats, its chat and its running match."""

    class Status(models.TextChoices):
        LOBBY = "lobby", _("Waiting for players")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        CLOSED = "closed", _("Closed")

    class Chat(models.TextChoices):
        FREE = "free", _("Free text")
        PHRASES = "phrases", _("Preset phrases only")
        OFF = "off", _("Off")

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    status = models.CharField(max_length=8, choices=Status, default=Status.LOBBY, db_index=True)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    match = models.ForeignKey(
        "Match", models.SET_NULL, null=True, blank=True, related_name="+", help_text="The latest."
    )
    removed = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    # Who lost their seat at the latest start, so that they and the others can be told.
    unseated = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")

    rules = models.JSONField(default=dict, blank=True)
    size = models.PositiveSmallIntegerField(help_text="Seats for people and bots.")
    listed = models.BooleanField(default=False)
    clock = models.PositiveIntegerField(null=True, blank=True, help_text="Seconds a move.")
    hints = models.BooleanField(default=True)
    tracker = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    spectators = models.BooleanField(default=True)
    chat = models.CharField(max_length=8, choices=Chat, default=Chat.FREE)
    takeovers = models.BooleanField(
        default=False, db_default=False, help_text="A spectator may take a bot's seat."
    )
    # Only at an arranged table, which has no host: where its results lead, and what its bar shows.
    home = models.CharField(max_length=100, blank=True, db_default="", default="")
    topic = models.CharField(max_length=50, blank=True, db_default="", default="")

    locked = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    # Counts every change that a viewer could notice.
    version = models.PositiveBigIntegerField(default=0)
    # Counts those that changed nothing but the match's state, so that a process can read just that.
    move_count = models.PositiveBigIntegerField(default=0, db_default=0)
    deadline = models.DateTimeField(null=True, blank=True)
    bots_due_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = (
            models.Index(
                fields=["deadline"],
                name="table_deadline",
                condition=models.Q(deadline__isnull=False),
            ),
            models.Index(
                fields=["bots_due_at"],
                name="table_bots_due",
                condition=models.Q(bots_due_at__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])


class Seat(models.Model):
    """A person or a bot at a table. From the start of a match, `position` is the engine's seat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    bot = models.CharField(max_length=16, blank=True, help_text="The level, if a bot sits here.")
    name = models.CharField(
        max_length=NAME_LENGTH,
        blank=True,
        db_default="",
        default="",
        help_text="From an event.",
    )
    claimant = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="claimed_seats",
        help_text="Takes over from the bot at the next deal.",
    )

    online = models.BooleanField(default=False)
    present_until = models.DateTimeField(default=timezone.now)
    timeouts = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    covered = models.BooleanField(default=False, help_text="A bot plays for the person.")
    left = models.BooleanField(default=False, help_text="Not part of a rematch.")
    cheapest_row = models.BooleanField(
        default=False, db_default=False, help_text="Taken without asking, at a slow table."
    )
    agreed_after = models.PositiveIntegerField(
        default=0, db_default=0, help_text="`matches`, when they last agreed to play."
    )

    # The evening's standings.
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    heads = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=["table", "position"], name="one_sitter_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_a_user"),
        )
        indexes = (
            models.Index(
                fields=["present_until"], name="seat_online", condition=models.Q(online=True)
            ),
        )

    def __str__(self) -> str:
        return f"Seat {self.position + 1}"
