"""What makes two requests the same one."""

import base64
import hashlib
import re
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

# static/js/site/once.js fills these. A form whose field stays empty is named by its CSRF token,
# which Django masks anew in each rendering of a page.
KEY_FIELD = "form_key"
KEY_HEADER = "X-Form-Key"
TOKEN_FIELD = "csrfmiddlewaretoken"

BRIEFLY = timedelta(seconds=20)
LONG = timedelta(minutes=10)


@dataclass(frozen=True)
class Submission:
    key: str
    cipher: Fernet = field(repr=False)
    browser: str
    # It comes from one of today's pages, which give each deliberate press a name of its own.
    is_named: bool
    # Whether the same request is still a repeat when its sender may have seen the answer.
    outlasts_answer: bool
    kept_for: timedelta

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None for a request that needs no receipt, or that cannot pass the CSRF check."""
        if request.method != "POST" or re.search(settings.REPEATS_HARMLESS, request.path_info):
            return None
        form_token = request.POST.get(TOKEN_FIELD, "")
        token = form_token or request.headers.get("X-CSRFToken")
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (token and browser):
            return None
        own_key = request.POST.get(KEY_FIELD) or request.headers.get(KEY_HEADER)
        is_from_page = len(form_token) == CSRF_TOKEN_LENGTH
        is_named = bool(own_key) or (is_from_page and KEY_FIELD in request.POST)
        may_be_meant = re.search(settings.REPEATS_MAY_BE_MEANT, request.path_info)
        content = ascii((own_key or token, request.get_full_path(), _fields(request)))
        return cls(
            key=_digest("key", content).hex(),
            cipher=Fernet(base64.urlsafe_b64encode(_digest("cipher", content))),
            browser=_digest("browser", ascii(browser)).hex(),
            is_named=is_named,
            outlasts_answer=is_named or (is_from_page and not may_be_meant),
            kept_for=LONG if is_named and not may_be_meant else BRIEFLY,
        )


def _fields(request: HttpRequest) -> list[tuple[str, list[str]]]:
    """Parsed, because a browser draws a new boundary each time that it sends a file."""
    fields = [(name, values) for name, values in request.POST.lists() if name != TOKEN_FIELD]
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            fields.append((name, [hashlib.sha256(upload.read()).hexdigest()]))
            upload.seek(0)
    return sorted(fields)


def _digest(purpose: str, content: str) -> bytes:
    return salted_hmac(f"{__name__}.{purpose}", content, algorithm="sha256").digest()
