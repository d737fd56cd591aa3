"""Downloads: one record, all of a player's records, and their results for a spreadsheet."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.contrib.auth.decorators import login_required
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.errors import Refusal
from accounts.redirects import public_address
from accounts.throttle import HOUR, Limit
from games.history import exports
from games.history.forms import FilterForm
from games.history.past import past_match
from games.history.queries import Filter, history_of, uploads_of
from games.history.records import record_file_name, record_text

EXPORT_LIMIT = Limit("export", gettext_lazy("Too many exports."), HOUR, 10)


@require_safe
@never_cache
def record(request: HttpRequest, slug: str) -> HttpResponse:
    past = past_match(slug, request.user.pk)
    headers = _attachment(record_file_name(past.match))
    return HttpResponse(record_text(past), "application/json; charset=utf-8", headers=headers)


@require_safe
@never_cache
@login_required
def all_records(request: HttpRequest) -> StreamingHttpResponse:
    user_id, wanted = _asked_for(request)
    EXPORT_LIMIT.spend(request)
    uploads = uploads_of(user_id) if wanted == Filter() else ()
    pieces = exports.records_zip([*history_of(user_id, wanted), *uploads])
    return _stream(request, pieces, "application/zip", "nimmt-records.zip")


@require_safe
@never_cache
@login_required
def all_results(request: HttpRequest) -> StreamingHttpResponse:
    user_id, wanted = _asked_for(request)
    separator = exports.SEPARATORS.get(request.GET.get("separator", "comma"))
    if separator is None:
        raise Refusal(_("The separator must be “comma” or “semicolon”."))
    site_url = public_address(request, "/").rstrip("/")
    pieces = exports.results_csv(list(history_of(user_id, wanted)), user_id, site_url, separator)
    return _stream(request, pieces, "text/csv; charset=utf-8", "nimmt-results.csv")


def _asked_for(request: HttpRequest) -> tuple[int, Filter]:
    assert request.user.pk is not None
    form = FilterForm(request.GET)
    if not form.is_valid():
        cause = next(iter(form.errors.values()))[0]
        raise Refusal(_("The filter is not valid. %(cause)s") % {"cause": cause})
    return request.user.pk, form.wanted


def _attachment(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}


def _stream(
    request: HttpRequest, pieces: Iterator[bytes], content_type: str, name: str
) -> StreamingHttpResponse:
    # Under ASGI, Django would read a plain iterator to its end before sending a byte.
    content = _off_the_loop(pieces) if isinstance(request, ASGIRequest) else pieces
    return StreamingHttpResponse(content, content_type, headers=_attachment(name))


async def _off_the_loop(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    next_piece = sync_to_async(lambda: next(pieces, None))
    while (piece := await next_piece()) is not None:
        yield piece
