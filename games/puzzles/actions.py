"""Answering a shipped puzzle, and runs."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.bots.puzzles import shipped
from games.models import PuzzleAnswer, PuzzleRating, Solver
from games.puzzles.choosing import aim_for_run
from games.puzzles.queries import next_puzzle
from games.ratings.queries import Strength, strengths_after

MISSES_IN_A_RUN = 3
PUZZLES_FIRST_DEVIATION = 150.0


def locked_solver(user: User) -> Solver:
    return Solver.objects.select_for_update().get_or_create(user=user)[0]


@transaction.atomic
def answer(user: User, puzzle_id: str, choice: int) -> None:
    """Only the first answer is rated. A run moves on with its puzzle, so a repeat is lost on it."""
    solver, right = locked_solver(user), shipped()[puzzle_id].is_right(choice)
    earlier = PuzzleAnswer.objects.filter(user=user, puzzle=puzzle_id)
    if not earlier.update(answered_at=timezone.now(), rating_change=None):
        change = _rate(solver, puzzle_id, right)
        user.puzzle_answers.create(
            puzzle=puzzle_id, choice=choice, right=right, rating_change=change
        )
    if solver.run_puzzle == puzzle_id:
        solver.run_solved += right
        solver.run_misses += not right
        solver.best_run = max(solver.best_run, solver.run_solved)
        solver.run_puzzle = _next_of_run(solver)
    solver.save()


@transaction.atomic
def start_run(user: User) -> None:
    """Unless one is under way."""
    solver = locked_solver(user)
    if solver.run_puzzle not in shipped():
        solver.run_solved = solver.run_misses = 0
        solver.run_puzzle = _next_of_run(solver)
        solver.save()


def _next_of_run(solver: Solver) -> str:
    if solver.run_misses >= MISSES_IN_A_RUN:
        return ""
    return next_puzzle(solver, aim=aim_for_run(solver.run_solved))


def _rate(solver: Solver, puzzle_id: str, right: bool) -> int:
    """An answer is a match of two. Returns the change in the solver's rating, as it is shown."""
    first = {"value": shipped()[puzzle_id].rating, "deviation": PUZZLES_FIRST_DEVIATION}
    rating = PuzzleRating.objects.select_for_update().get_or_create(first, puzzle=puzzle_id)[0]
    before = [Strength(solver.value, solver.deviation), Strength(rating.value, rating.deviation)]
    own, puzzles = strengths_after(before, [not right, right])
    solver.value, solver.deviation = own
    solver.answered += 1
    rating.value, rating.deviation = puzzles
    rating.save()
    return round(own.value) - round(before[0].value)
