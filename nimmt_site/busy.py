"""The answer to a request that gets no turn. It is drawn once, and costs no thread or query."""

import io
import logging
import math
import time
from collections import Counter
from functools import cache

from csp.utils import build_policy
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.errors import Refusal
from accounts.middleware import API, as_json, toast
from nimmt_site import metrics
from nimmt_site.asgi_types import Scope, header

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5
SECONDS_BETWEEN_WARNINGS = 60

_unreported: Counter[str] = Counter()
_warned_at = -math.inf


def answer(scope: Scope) -> HttpResponse:
    by_script = header(scope, b"hx-request") == "true"
    content, headers = _drawn(_language(scope), by_script, scope["path"].startswith(API))
    response = HttpResponse(content, status=503, headers=headers)
    if scope["method"] == "GET" and not by_script:
        response["Refresh"] = 2 * RETRY_SECONDS  # Nobody is at a big screen to press reload.
    return response


def _language(scope: Scope) -> str:
    headers = [pair for pair in scope["headers"] if pair[0] in (b"cookie", b"accept-language")]
    request = ASGIRequest({"method": "GET", "path": "/", "headers": headers}, io.BytesIO())
    return translation.get_language_from_request(request)


@cache
def _drawn(language: str, by_script: bool, by_program: bool) -> tuple[bytes, dict[str, str]]:
    with translation.override(language):
        refusal = Refusal(_("The site is busy just now. Try again in a moment."), 503)
        if by_program:
            response: HttpResponse = as_json(refusal)
        elif by_script:
            response = toast(refusal)
        else:
            response = HttpResponse(render_to_string("503.html", {"refusal": refusal}))
    return response.content, {
        **response.headers,
        "Content-Length": str(len(response.content)),
        "Content-Security-Policy": build_policy(),
        "Cache-Control": "no-store",
        "Retry-After": str(RETRY_SECONDS),
    }


def report(queue: str) -> None:
    global _warned_at
    metrics.SHED.labels(queue).inc()
    _unreported[queue] += 1
    if time.monotonic() - _warned_at >= SECONDS_BETWEEN_WARNINGS:
        _warned_at = time.monotonic()
        logger.warning(
            "The site is overloaded, and turns requests away with 503 (%s). See docs/hosting.md.",
            ", ".join(f"{name}: {count}" for name, count in _unreported.most_common()),
        )
        _unreported.clear()
