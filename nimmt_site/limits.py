"""How large a request may be. The server and the middleware ask the same question."""

from django.conf import settings

# Room for the other fields of a form with a file, and for the boundaries between them.
FORM_OVERHEAD_BYTES = 16 * 1024


def is_upload(content_type: str) -> bool:
    return content_type.strip().lower().startswith("multipart/form-data")


def is_too_large(length: int, content_type: str) -> bool:
    if is_upload(content_type):
        return bool(length > settings.MAX_UPLOAD_BYTES + FORM_OVERHEAD_BYTES)
    return bool(length > settings.MAX_BODY_BYTES)
