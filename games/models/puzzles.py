"""Who has solved what. The shipped puzzles themselves are a file, and are named by their ids."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.ratings import FIRST_VALUE

SOLVERS_FIRST_DEVIATION = 250.0
PROVISIONAL_ANSWERS = 10


class Solver(models.Model):
    """A player's puzzle rating and their run. Its row is the lock for all their answers."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="solver"
    )
    value = models.FloatField(default=FIRST_VALUE)
    deviation = models.FloatField(default=SOLVERS_FIRST_DEVIATION)
    answered = models.PositiveIntegerField(default=0)
    run_puzzle = models.CharField(max_length=8, blank=True, help_text="Empty between runs.")
    run_solved = models.PositiveIntegerField(default=0)
    run_misses = models.PositiveSmallIntegerField(default=0)
    best_run = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' * (self.answered < PROVISIONAL_ANSWERS)}"


class PuzzleRating(models.Model):
    """Of a shipped puzzle that somebody here has answered."""

    puzzle = models.CharField(max_length=8, primary_key=True)
    value = models.FloatField()
    deviation = models.FloatField()

    def __str__(self) -> str:
        return f"{self.value:.0f}"


class PuzzleAnswer(models.Model):
    """A player's first answer to a shipped puzzle, which alone is rated."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_answers", db_index=False
    )
    puzzle = models.CharField(max_length=8)
    choice = models.PositiveSmallIntegerField(help_text="A card, or a row from 1.")
    right = models.BooleanField()
    # Emptied when the puzzle is answered again.
    rating_change = models.SmallIntegerField(null=True, blank=True)
    answered_at = models.DateTimeField(default=timezone.now, help_text="The latest time.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "puzzle"], name="one_answer_a_puzzle"),
        )

    def __str__(self) -> str:
        return f"Answer to {self.puzzle}"


class OwnPuzzle(models.Model):
    """A blunder that comes back to the player who made it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="own_puzzles", db_index=False
    )
    match = models.ForeignKey("Match", models.CASCADE, related_name="+")
    seat = models.PositiveSmallIntegerField()
    deal = models.PositiveSmallIntegerField()
    step = models.PositiveIntegerField(help_text="How many moves of the match led to it.")
    played = models.PositiveSmallIntegerField(help_text="A card, or a row from 1.")
    puzzle = models.TextField(blank=True, editable=False, help_text="Made when it is first shown.")
    streak = models.PositiveSmallIntegerField(default=0, help_text="Right answers in a row.")
    due_at = models.DateTimeField(
        null=True, blank=True, default=timezone.now, help_text="Empty once it is learnt."
    )

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "match", "step"], name="one_puzzle_a_blunder"),
        )

    def __str__(self) -> str:
        return f"Own puzzle {self.pk}"
