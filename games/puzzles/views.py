"""A question posts to its puzzle's address, which then shows the verdict on `?chose=`."""

from typing import Any

from django.db.models import Min
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.models import User
from accounts.standing import require_may_play
from accounts.throttle import MINUTE, Limit
from accounts.views.helpers import page_with_form
from games.bots.puzzles import Puzzle, shipped
from games.bots.review import CauseKind
from games.models import OwnPuzzle, PuzzleAnswer, Solver
from games.puzzles import actions, own
from games.puzzles.pages import Question, Verdict
from games.puzzles.queries import next_puzzle, rating_of, solver_of, themes
from games.review.causes import THEMES

PUZZLE_LIMIT = Limit(
    "puzzle",
    gettext_lazy("Too many answers to puzzles."),
    10 * MINUTE,
    200,
    per_address=3000,
    daily_reserve=30_000,
)


@require_safe
@never_cache
def puzzles(request: HttpRequest) -> HttpResponse:
    solver = solver_of(request.user.pk)
    return _shipped_page(request, solver, next_puzzle(solver, _theme(request)))


@page_with_form
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if puzzle_id not in shipped():
        raise Refusal(_("There is no such puzzle."), 404)
    found, is_run = shipped()[puzzle_id], "run" in request.GET
    if request.method == "POST":
        choice = _choice(request.POST, found)
        actions.answer(_player(request), puzzle_id, choice)
        return redirect(_address(request, puzzle_id, is_run, chose=choice))
    solver = solver_of(request.user.pk)
    answers = PuzzleAnswer.objects.filter(user=solver.pk, puzzle=puzzle_id)
    verdict = _verdict(request, found)
    # A run's puzzle may be one that was answered long ago.
    if not (verdict and solver.run_puzzle != puzzle_id and (answer := answers.first())):
        return _shipped_page(request, solver, puzzle_id)
    change = answer.rating_change if answer.choice == verdict.chosen else None
    more = {"verdict": verdict, "change": change, "rating": rating_of(puzzle_id)}
    return _shipped_page(request, solver, puzzle_id, is_run, **more)


@page_with_form
@never_cache
def run(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        actions.start_run(_player(request))
        return redirect("puzzle_run")
    solver = solver_of(request.user.pk)
    if solver.run_puzzle in shipped():
        return _shipped_page(request, solver, solver.run_puzzle, is_run=True)
    return _page(request, "puzzles/run.html", "run", solver=solver)


@require_safe
@never_cache
def own_puzzles(request: HttpRequest) -> HttpResponse:
    if due := own.next_due(request.user.pk):
        return _own_page(request, due)
    stored = own.puzzles_of(request.user.pk)
    return _page(
        request,
        "puzzles/none_due.html",
        "own",
        next_at=stored.aggregate(first=Min("due_at"))["first"],
        has_embargoed=own.has_embargoed(request.user.pk),
        learnt=stored.filter(due_at=None).count(),
    )


@page_with_form
@never_cache
def own_puzzle(request: HttpRequest, pk: int) -> HttpResponse:
    found = own.puzzles_of(request.user.pk).exclude(puzzle="").filter(pk=pk).first()
    if found is None:
        raise Refusal(_("There is no such puzzle."), 404)
    if request.method == "POST":
        choice = _choice(request.POST, own.puzzle_in(found))
        _player(request)
        own.answer(found, choice)
        return redirect(reverse("own_puzzle", args=[pk], query={"chose": choice}))
    is_due = found.due_at and found.due_at <= timezone.now()
    return _own_page(request, found, None if is_due else _verdict(request, own.puzzle_in(found)))


def _shipped_page(
    request: HttpRequest, solver: Solver, puzzle_id: str, is_run: bool = False, **context: Any
) -> HttpResponse:
    theme = _theme(request)
    following = reverse("puzzles", query={"theme": theme} if theme else None)
    return _page(
        request,
        "puzzles/puzzle.html",
        "run" if is_run else "rated",
        question=Question(shipped()[puzzle_id].position),
        action=_address(request, puzzle_id, is_run),
        following=reverse("puzzle_run") if is_run else following,
        solver=solver,
        theme=theme and THEMES[theme],
        themes=[(kind, THEMES[kind]) for kind in themes()],
        **context,
    )


def _own_page(
    request: HttpRequest, found: OwnPuzzle, verdict: Verdict | None = None
) -> HttpResponse:
    return _page(
        request,
        "puzzles/puzzle.html",
        "own",
        question=Question(own.puzzle_in(found).position),
        action=reverse("own_puzzle", args=[found.pk]),
        following=reverse("own_puzzles"),
        own=found,
        days=found.due_at and own.PAUSES[found.streak],
        verdict=verdict,
    )


def _page(request: HttpRequest, template: str, tab: str, **context: Any) -> HttpResponse:
    due = own.due_for(request.user.pk).count()
    most_misses = actions.MISSES_IN_A_RUN
    return render(request, template, {"tab": tab, "due": due, "most_misses": most_misses} | context)


def _address(request: HttpRequest, puzzle_id: str, is_run: bool, chose: int = 0) -> str:
    query = {"chose": chose, "run": int(is_run), "theme": _theme(request) or ""}
    return reverse("puzzle", args=[puzzle_id], query={k: v for k, v in query.items() if v})


def _player(request: HttpRequest) -> User:
    PUZZLE_LIMIT.spend(request)
    user = ensure_user(request)
    require_may_play(user)
    return user


def _theme(request: HttpRequest) -> CauseKind | None:
    asked = request.GET.get("theme", "").strip().lower()
    return next((kind for kind in themes() if kind == asked), None)


def _choice(fields: QueryDict, puzzle: Puzzle) -> int:
    is_row = bool(puzzle.position.waiting)
    if choice := _read(fields.get("row" if is_row else "card", ""), puzzle):
        return choice
    raise Refusal(_("Choose one of the rows.") if is_row else _("Choose a card from your hand."))


def _verdict(request: HttpRequest, puzzle: Puzzle) -> Verdict | None:
    chosen = _read(request.GET.get("chose", ""), puzzle)
    return Verdict(puzzle, chosen) if chosen else None


def _read(text: str, puzzle: Puzzle) -> int | None:
    return next((choice for choice in puzzle.costs if str(choice) == text.strip()), None)
