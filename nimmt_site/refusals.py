"""The refusals that no view can give: an unreadable request, and a database out of order."""

import codecs
import sys
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from django_htmx.http import reswap, retarget

from accounts.errors import Refusal
from nimmt_site import limits

# Some other codecs, such as UTF-7, can spell text that no database will store.
SAFE_ENCODINGS = {"utf-8", "ascii", "iso8859-1"}


class RequestLimitsMiddleware:
    """Innermost and synchronous, which makes Django run all middleware in one trip to a thread."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if refusal := _encoding_refusal(request) or _size_refusal(request):
            return _answer(request, refusal, "accounts/refusal.html", request)
        return self.get_response(request)


def _encoding_refusal(request: HttpRequest) -> Refusal | None:
    if codecs.lookup(request.encoding or "utf-8").name in SAFE_ENCODINGS:
        return None
    request.encoding = "utf-8"
    return Refusal(_("A request must be encoded in UTF-8."), 415)


def _size_refusal(request: HttpRequest) -> Refusal | None:
    if "Transfer-Encoding" in request.headers:
        return Refusal(_("A request must state its length in advance."), 411)
    content_type = request.headers.get("Content-Type", "")
    if not limits.is_too_large(int(request.META.get("CONTENT_LENGTH") or 0), content_type):
        return None
    if limits.is_upload(content_type):
        message = _("That file is too large. The limit is %(size)d MB.")
        return Refusal(message % {"size": settings.MAX_UPLOAD_BYTES // 1024**2}, 413)
    message = _("That is too much to send at once. The limit is %(size)d kB.")
    return Refusal(message % {"size": settings.MAX_BODY_BYTES // 1024}, 413)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler for every uncaught error, from a view or from middleware."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    message = _(
        "The site's database is down or full. Every move that was confirmed is safe. "
        "Try again in a moment."
    )
    response = _answer(request, Refusal(message, 503), "503.html", None)
    response["Retry-After"] = "5"
    return response


def _answer(
    request: HttpRequest, refusal: Refusal, page: str, context_from: HttpRequest | None
) -> HttpResponse:
    """Without `context_from`, the page is drawn with no session and no query."""
    context = {"refusal": refusal}
    if request.headers.get("HX-Request") != "true":
        return HttpResponse(render_to_string(page, context, context_from), status=refusal.status)
    toast = render_to_string("accounts/parts/refusal_toast.html", context)
    return reswap(retarget(HttpResponse(toast, status=refusal.status), "#toasts"), "beforeend")
