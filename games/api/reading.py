"""The routes that read. Each shows what the page of the same thing would."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from accounts.models import User
from accounts.standing import require_may_browse
from games.api import schemas
from games.api.access import READ_LIMIT, Token, user_of
from games.api.schemas import Page, Paging
from games.history.past import PastMatch, past_match
from games.history.queries import history_of, matches_with_ids
from games.history.records import played_by, record_text
from games.models import Rating
from games.ratings.queries import leaders
from games.tournaments.access import find_tournament
from games.tournaments.results import results_of
from games.tournaments.standings import Standing

router = Router(auth=Token(READ_LIMIT, or_anyone=True))


@router.get("/account/", response=schemas.Account)
def account(request: HttpRequest) -> User:
    """Whose token or log-in this is."""
    return user_of(request)


@router.get("/matches/", response=Page[schemas.Match])
def matches(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """Your matches that have ended, the latest first."""
    user = user_of(request)

    def items(ids: Sequence[int], _first: int) -> Iterable[schemas.Match]:
        return (_match(past, user.pk) for past in matches_with_ids(ids))

    return _page(request, paging, history_of(user.pk), items)


@router.get("/matches/{slug:match}/", response=schemas.Match)
def match(request: HttpRequest, match: str) -> schemas.Match:
    """The result of a match that has ended."""
    return _match(past_match(match, request.user.pk, only_scores=True), request.user.pk)


@router.get("/matches/{slug:match}/record/", response=dict[str, Any])
def record(request: HttpRequest, match: str) -> HttpResponse:
    """Its record, in the format nimmt-record/1."""
    text = record_text(past_match(match, request.user.pk))
    return HttpResponse(text, "application/json; charset=utf-8")


@router.get("/leaderboard/", response=Page[schemas.Ranked])
def leaderboard(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The people who have a rank, the best first."""
    require_may_browse(request.user)
    return _page(request, paging, leaders(), _ranked)


@router.get("/ladder/", response=Page[schemas.Ranked])
def ladder(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The programs that have a rank, the best first."""
    require_may_browse(request.user)
    return _page(request, paging, leaders(programs=True), _ranked)


@router.get("/tournaments/{code}/standings/", response=Page[schemas.Standing])
def standings(request: HttpRequest, code: str, paging: Query[Paging]) -> dict[str, Any]:
    """A tournament's standings, after the rounds that are over."""
    results = results_of(find_tournament(request, code))

    def items(rows: Sequence[Standing], _first: int) -> Iterable[schemas.Standing]:
        for row in rows:
            yield schemas.Standing(
                rank=row.rank if results.has_begun else None,
                name=results.names[row.entrant],
                status=results.entrants[row.entrant].status,
                points=float(round(row.points, 2)),
                heads=row.heads,
                rounds_played=len(row.results),
            )

    return _page(request, paging, results.standings, items)


def _page(
    request: HttpRequest,
    paging: Paging,
    rows: Sequence[Any] | QuerySet[Any, Any],
    items: Callable[[Sequence[Any], int], Iterable[object]],
) -> dict[str, Any]:
    """One row too many tells whether a page follows; a count would read them all."""
    skipped = (paging.page - 1) * paging.size
    found = list(rows[skipped : skipped + paging.size + 1])
    following = f"{request.path}?page={paging.page + 1}&size={paging.size}"
    return {
        "items": list(items(found[: paging.size], skipped + 1)),
        "next": following if len(found) > paging.size else None,
    }


def _ranked(ratings: Sequence[Rating], first: int) -> Iterable[schemas.Ranked]:
    for rank, each in enumerate(ratings, first):
        name, value = each.user.name, round(each.value)
        yield schemas.Ranked(rank=rank, id=each.pk, name=name, rating=value, matches=each.matches)


def _match(past: PastMatch, user_id: int | None) -> schemas.Match:
    match, seat = past.match, past.seat_of(user_id)
    players = [
        schemas.Player(
            seat=player.seat + 1,
            name=name,
            played_by=played_by(player),
            heads=player.heads,
            place=player.place,
            abandoned=player.abandoned,
            rating_change=player.rating_change,
        )
        for player, name in zip(past.players, past.names, strict=True)
    ]
    plain = ("status", "origin", "rules", "rated", "voided", "started_at", "ended_at")
    return schemas.Match(
        id=match.slug,
        your_seat=None if seat is None else seat + 1,
        players=players,
        **{name: getattr(match, name) for name in plain},
    )
