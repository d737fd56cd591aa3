"""How large a request may be. The server and the middleware ask the same question."""

from django.conf import settings
from django.urls import reverse


def is_upload(path: str) -> bool:
    return path == reverse("uploads")


def is_too_large(length: int, path: str) -> bool:
    if length <= settings.MAX_BODY_BYTES:
        return False
    return not is_upload(path) or length > settings.MAX_UPLOAD_BYTES
