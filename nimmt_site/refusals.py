"""The refusals that no view can give: an unreadable or foreign request, a database out of order."""

import codecs
import logging
import sys

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import csrf, defaults

from accounts.errors import Refusal
from accounts.htmx import HtmxRequest
from accounts.middleware import API, as_json, toast
from accounts.redirects import public_address
from games.engine.record.text import TOO_LARGE

logger = logging.getLogger(__name__)

# Some other codecs, such as UTF-7, can spell text that no database will store.
SAFE_ENCODINGS = {"utf-8", "ascii", "iso8859-1"}


class RequestLimitsMiddleware(MiddlewareMixin):
    def process_request(self, request: HtmxRequest) -> HttpResponse | None:
        refusal = _encoding_refusal(request) or _size_refusal(request)
        return _answer(request, refusal, "accounts/refusal.html", request) if refusal else None


def is_too_large(length: int, path: str) -> bool:
    """The server asks too, before it reads the body."""
    if length <= settings.MAX_BODY_BYTES:
        return False
    return path != reverse("uploads") or length > settings.MAX_UPLOAD_BYTES


def _encoding_refusal(request: HttpRequest) -> Refusal | None:
    if codecs.lookup(request.encoding or "utf-8").name in SAFE_ENCODINGS:
        return None
    request.encoding = "utf-8"
    return Refusal(_("A request must be encoded in UTF-8."), 415)


def _size_refusal(request: HttpRequest) -> Refusal | None:
    if "Transfer-Encoding" in request.headers:
        return Refusal(_("A request must state its length in advance."), 411)
    if not is_too_large(int(request.META.get("CONTENT_LENGTH") or 0), request.path):
        return None
    if request.path == reverse("uploads"):
        return Refusal(_(TOO_LARGE), 413)
    message = _("That is too much to send at once. The limit is %(size)d kB.")
    return Refusal(message % {"size": settings.MAX_BODY_BYTES // 1024}, 413)


def csrf_failure(request: HtmxRequest, reason: str = "") -> HttpResponse:
    """Behind a proxy that hides the site's address every form fails, and reloading is no cure."""
    if not reason.startswith("Origin checking failed") or not _may_be_own_page(request):
        return csrf.csrf_failure(request, reason)
    logger.warning(
        "A form came from an address that the site does not know as its own. If that is your "
        "proxy's, set NIMMT_PUBLIC_URL to it: see docs/hosting.md."
    )
    message = _(
        "Nothing was changed: this form came from %(origin)s, but the site takes its own address "
        "to be %(own)s. If it is behind a proxy, whoever runs it must set NIMMT_PUBLIC_URL to the "
        "address that visitors use."
    ) % {"origin": request.headers["Origin"], "own": public_address(request, "/").rstrip("/")}
    return _answer(request, Refusal(message, 403), "accounts/refusal.html", request)


def _may_be_own_page(request: HttpRequest) -> bool:
    """Over plain HTTP, browsers do not say whether a form is another site's."""
    source = request.headers.get("Sec-Fetch-Site", "same-origin")
    return source == "same-origin" and request.headers["Origin"] != "null"


def server_error(request: HtmxRequest) -> HttpResponse:
    """Django's handler for every uncaught error, from a view or from middleware."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    message = _(
        "The site's database is down or full. Every move that was confirmed is safe. "
        "Try again in a moment."
    )
    response = _answer(request, Refusal(message, 503), "503.html", None)
    response["Retry-After"] = "5"
    response["X-Database"] = "down"  # A table's page then shows why, and holds its clock.
    return response


def _answer(
    request: HtmxRequest, refusal: Refusal, page: str, context_from: HttpRequest | None
) -> HttpResponse:
    """Without `context_from`, the page is drawn with no session and no query."""
    if request.path.startswith(API):
        return as_json(refusal)
    if request.htmx:
        return toast(refusal)
    text = render_to_string(page, {"refusal": refusal}, context_from)
    return HttpResponse(text, status=refusal.status)
