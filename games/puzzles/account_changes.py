"""A guest's progress follows them into an account, and into an export."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_merged
from games.models import Solver
from games.puzzles.actions import locked_solver


@receiver(guest_merged)
def hand_over_puzzles(guest: User, user: User, **_: Any) -> None:
    """Where both have something, the account's stays."""
    if guests := Solver.objects.select_for_update().filter(user=guest).first():
        _merge(guests, locked_solver(user))
        guests.delete()
    guest.puzzle_answers.filter(puzzle__in=user.puzzle_answers.values("puzzle")).delete()
    guest.puzzle_answers.update(user=user)
    same = user.own_puzzles.filter(match=OuterRef("match"), step=OuterRef("step"))
    guest.own_puzzles.filter(Exists(same)).delete()
    guest.own_puzzles.update(user=user)


def _merge(guests: Solver, solver: Solver) -> None:
    """The rating that rests on more answers stays."""
    if guests.answered > solver.answered:
        solver.value, solver.deviation = guests.value, guests.deviation
    if not solver.run_puzzle:
        solver.run_puzzle = guests.run_puzzle
        solver.run_solved, solver.run_misses = guests.run_solved, guests.run_misses
    solver.answered += guests.answered
    solver.best_run = max(solver.best_run, guests.best_run)
    solver.save()


def puzzle_data(user: User) -> dict[str, Any]:
    answers = user.puzzle_answers.order_by("pk")
    own = user.own_puzzles.filter(match__embargoed=False).order_by("pk")
    solver = Solver.objects.filter(user=user)
    return {
        "rating": solver.values("value", "deviation", "answered", "best_run").first(),
        "answers": list(answers.values("puzzle", "choice", "right", "answered_at")),
        "own": list(own.values("deal", "played", "streak", "due_at", of_match=F("match__slug"))),
    }
