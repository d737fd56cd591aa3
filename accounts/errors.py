"""The one way in which the site says no."""

from django.utils.functional import Promise

CODES = {
    400: "bad_request",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "wrong_method",
    409: "conflict",
    413: "too_large",
    429: "rate_limited",
    500: "server_error",
    503: "unavailable",
}


class Refusal(Exception):
    """A translated "no" that names its cause and is safe to show to the visitor.

    `code` is for programs, and never changes: docs/api.md lists them.
    """

    def __init__(self, message: str | Promise, status: int = 400, code: str = "") -> None:
        super().__init__(message)
        self.message = str(message)
        self.status = status
        self.code = code or CODES.get(status, CODES[400])


class MembersOnly(Refusal):
    """A page that is refused for this reason leads to the log-in, and back."""

    def __init__(self, message: str) -> None:
        super().__init__(message, status=403)


class TooFast(Refusal):
    """A rate limit is used up for `retry_after` seconds."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message, status=429)
        self.retry_after = retry_after
