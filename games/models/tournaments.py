"""A tournament, its entrants, and who sat where in each round."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models.users import NAME_LENGTH
from games.models.tables import CODE_LENGTH, new_code

TITLE_LENGTH = 60
NOTICE_LENGTH = 200


def new_key() -> str:
    return secrets.token_hex(16)


class Tournament(models.Model):
    """Its row is the lock for its entrants and rounds. It is taken before any table's."""

    class Status(models.TextChoices):
        OPEN = "open", _("Not started")
        RUNNING = "running", _("Running")
        OVER = "over", _("Finished")

    class Pairing(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        RANDOM = "random", _("Random")

    class Scoring(models.TextChoices):
        POINTS = "points", _("Place points")
        HEADS = "heads", _("Fewest heads")

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(max_length=TITLE_LENGTH)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    key = models.CharField(
        max_length=32, default=new_key, editable=False, help_text="In the organisers' link."
    )

    rules = models.JSONField(default=dict, blank=True)
    clock = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Seconds a move.")
    table_size = models.PositiveSmallIntegerField(default=5, help_text="Preferred.")
    round_count = models.PositiveSmallIntegerField(default=3, help_text="Without the final.")
    pairing = models.CharField(max_length=6, choices=Pairing, default=Pairing.SWISS)
    scoring = models.CharField(max_length=6, choices=Scoring, default=Scoring.POINTS)
    has_final = models.BooleanField(default=False)
    same_cards = models.BooleanField(default=False)
    is_class = models.BooleanField(default=False)
    real_cards = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True, blank=True, help_text="Then it runs by itself.")

    status = models.CharField(max_length=7, choices=Status, default=Status.OPEN, db_index=True)
    paused = models.BooleanField(default=False)
    notice = models.CharField(max_length=NOTICE_LENGTH, blank=True)
    next_round_at = models.DateTimeField(null=True, blank=True)
    # Counts every change that a viewer could notice, but for the play at its tables.
    version = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])


class Entrant(models.Model):
    """A place in a tournament: a person's, a bot's, or a listed name that nobody has taken."""

    class Status(models.TextChoices):
        PLAYING = "playing", pgettext_lazy("entrant", "Playing")
        RESTING = "resting", _("Sitting out")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        REMOVED = "removed", _("Removed")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="Empty for a bot or a deleted account."
    )
    bot = models.CharField(max_length=16, blank=True, help_text="The level, if it is a bot.")
    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    is_vacant = models.BooleanField(
        default=False, help_text="Whoever joins under this name takes the place."
    )
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["tournament", "user"], name="one_place_a_user"),
        )

    def __str__(self) -> str:
        return self.name or self.bot


class Round(models.Model):
    class Status(models.TextChoices):
        PLANNED = "planned"
        RUNNING = "running"
        OVER = "over"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    status = models.CharField(max_length=7, choices=Status, default=Status.PLANNED, db_index=True)
    is_final = models.BooleanField(default=False)
    seed = models.CharField(
        max_length=32, blank=True, editable=False, help_text="The same cards come from it."
    )
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number"),
        )

    def __str__(self) -> str:
        return f"Round {self.number}"


class RoundTable(models.Model):
    """It has a result once each of its seats has heads."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    table = models.ForeignKey("Table", models.SET_NULL, null=True, blank=True, related_name="+")
    match = models.OneToOneField(
        "Match", models.SET_NULL, null=True, blank=True, related_name="round_table"
    )
    pad = models.OneToOneField(
        "Pad", models.SET_NULL, null=True, blank=True, related_name="round_table"
    )
    voided = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (
            models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number"),
        )

    def __str__(self) -> str:
        return f"Table {self.number}"


class RoundSeat(models.Model):
    table = models.ForeignKey(RoundTable, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seats")
    heads = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=["table", "position"], name="one_entrant_a_seat"),
        )

    def __str__(self) -> str:
        return f"Seat {self.position + 1}"


class Correction(models.Model):
    """The log of what organisers did to results. Everyone who sees the standings sees it."""

    class Kind(models.TextChoices):
        HEADS = "heads"
        VOIDED = "voided"
        RESTORED = "restored"

    table = models.ForeignKey(RoundTable, models.CASCADE, related_name="corrections")
    kind = models.CharField(max_length=8, choices=Kind)
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")
    before = models.PositiveSmallIntegerField(null=True, blank=True)
    after = models.PositiveSmallIntegerField(null=True, blank=True)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Correction {self.pk}"
