"""What a visitor is offered. Nothing here writes."""

from functools import cache

from django.utils import timezone

from games.bots.puzzles import shipped
from games.bots.review import CauseKind
from games.models import PuzzleAnswer, PuzzleRating, Solver
from games.puzzles.choosing import aim_for_solver, choose
from games.review.causes import THEMES


@cache
def themes() -> tuple[CauseKind, ...]:
    """Those that have puzzles."""
    found = {puzzle.theme for puzzle in shipped().values()}
    return tuple(kind for kind in THEMES if kind in found)


def solver_of(user_id: int | None) -> Solver:
    """An unsaved one for a visitor who has answered nothing."""
    return Solver.objects.filter(pk=user_id).first() or Solver(pk=user_id)


def rating_of(puzzle_id: str) -> int:
    rated = PuzzleRating.objects.filter(pk=puzzle_id).first()
    return round(rated.value) if rated else shipped()[puzzle_id].rating


def next_puzzle(solver: Solver, theme: CauseKind | None = None, aim: float | None = None) -> str:
    """Its id. A reload brings the same one."""
    rated = dict(PuzzleRating.objects.values_list("puzzle", "value"))
    ratings = {
        puzzle_id: rated.get(puzzle_id, puzzle.rating)
        for puzzle_id, puzzle in shipped().items()
        if theme in (None, puzzle.theme)
    }
    answers = PuzzleAnswer.objects.filter(user=solver.pk).order_by("answered_at")
    answered = list(answers.values_list("puzzle", flat=True)) if solver.pk else []
    seed = f"{solver.pk or timezone.now().date()} {solver.answered}"
    return choose(ratings, answered, aim or aim_for_solver(solver.value), seed)
