"""A match, who played it, and every move made in it."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Move
from games.engine.record.reader import MAX_NAME_LENGTH
from games.models import codec

# Stands in for a level, so that a program is marked wherever a bot is.
PROGRAM = "program"


def new_slug() -> str:
    """Unguessable, because an unlisted match is open to whoever has its link."""
    return secrets.token_hex(8)


class Match(models.Model):
    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")

    class Origin(models.TextChoices):
        """Only a match whose cards nobody could have known counts for statistics."""

        TABLE = "table", _("Played here")
        EVENT = "event", _("Tournament")
        QUEUE = "queue", _("Matchmaking")
        DAILY = "daily", _("Daily deal")
        LADDER = "ladder", _("Ladder")
        RETRY = "retry", _("Retried position")
        UPLOAD = "upload", _("Uploaded record")

    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    table = models.ForeignKey(
        "Table", models.SET_NULL, null=True, blank=True, related_name="matches"
    )
    status = models.CharField(max_length=9, choices=Status, default=Status.RUNNING)
    origin = models.CharField(max_length=6, choices=Origin, default=Origin.TABLE)
    rules = models.JSONField(default=dict, blank=True)
    listed = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    voided = models.BooleanField(default=False, editable=False)
    # Other tables are dealt from the same seed, so no page shows the cards while it is embargoed.
    seed = models.CharField(max_length=64, blank=True, db_default="", default="", editable=False)
    embargoed = models.BooleanField(default=False, db_default=False, editable=False)
    uploader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="uploads"
    )
    # The engine's state after `step` moves. It holds every hand.
    state = models.TextField(editable=False)
    step = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.slug])

    @property
    def is_private(self) -> bool:
        """Embargoed, but open to its one player, who has no more use for the secret."""
        return self.embargoed and self.origin in PLAYED_ALONE

    @property
    def hides_cards(self) -> bool:
        """Even from its players."""
        return self.embargoed and not self.is_private

    @property
    def counts(self) -> bool:
        """Whether it belongs in its players' statistics."""
        dealt_here = self.origin not in (*PLAYED_ALONE, self.Origin.UPLOAD)
        return dealt_here and self.status == self.Status.FINISHED and not self.voided


PLAYED_ALONE = (Match.Origin.DAILY, Match.Origin.RETRY)


class Player(models.Model):
    """One seat of a match. With no user, bot or name, its player has deleted their account."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="played"
    )
    bot = models.CharField(max_length=16, blank=True, help_text="A level, or “buffalo”.")
    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="From an event or an uploaded record."
    )
    first_deal = models.PositiveSmallIntegerField(
        default=1, db_default=1, help_text="A bot had the seat before. A practice deal counts."
    )

    # Set when the match ends.
    heads = models.PositiveSmallIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    abandoned = models.BooleanField(default=False, help_text="A bot covered the seat at the end.")
    margin = models.SmallIntegerField(
        null=True, blank=True, help_text="The buffalo's heads less the team's."
    )
    rating_before = models.FloatField(null=True, blank=True)
    rating_change = models.FloatField(null=True, blank=True)
    # Facts of the match, copied so that a history and a profile need no other table.
    ended_at = models.DateTimeField(null=True, blank=True)
    counts = models.BooleanField(default=False)
    table_size = models.PositiveSmallIntegerField(default=0, help_text="Without the buffalo.")
    turns = models.PositiveSmallIntegerField(default=0, help_text="Without a practice deal.")

    class Meta:
        ordering = ("seat",)
        constraints = (models.UniqueConstraint(fields=["match", "seat"], name="one_player_a_seat"),)
        indexes = (
            models.Index(fields=["user", "-ended_at"], name="player_history"),
            # A profile's totals are read from this index alone.
            models.Index(
                fields=["user", "table_size", "margin", "place", "heads", "turns", "counts"],
                name="player_statistics",
                condition=models.Q(counts=True, user__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"Seat {self.seat + 1}"

    @property
    def is_program(self) -> bool:
        return self.bot == PROGRAM or (self.user is not None and self.user.is_program)

    @property
    def came_late(self) -> bool:
        """Then the seat's result is partly a bot's, and stays out of the statistics."""
        return self.first_deal > 1


class LoggedMove(models.Model):
    """The append-only log from which a match is replayed. Secret while the match runs."""

    class Source(models.TextChoices):
        DEALER = "dealer"
        PERSON = "person"
        BOT = "bot"
        TIMEOUT = "timeout"
        COVER = "cover"

    # The unique constraint's index serves look-ups by match.
    match = models.ForeignKey(Match, models.CASCADE, related_name="log", db_index=False)
    sequence = models.PositiveIntegerField(help_text="From 1.")
    decision = models.PositiveIntegerField()
    source = models.CharField(max_length=7, choices=Source)
    kind = models.CharField(max_length=16)
    data = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "sequence"], name="one_move_a_step"),
        )

    def __str__(self) -> str:
        return f"Move {self.sequence}"

    @property
    def move(self) -> Move:
        return codec.decode_move(self.kind, self.data)


class HintUse(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="hints_used", db_index=False)
    decision = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "decision", "seat"], name="one_hint_a_move"),
        )

    def __str__(self) -> str:
        return f"Hint for seat {self.seat + 1}"
