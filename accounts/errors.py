"""The one way in which the site says no."""

from django.utils.functional import Promise


class Refusal(Exception):
    """A translated "no" that names its cause and is safe to show to the visitor."""

    def __init__(self, message: str | Promise, status: int = 400) -> None:
        super().__init__(message)
        self.message = str(message)
        self.status = status


class MembersOnly(Refusal):
    """A page that is refused for this reason leads to the log-in, and back."""

    def __init__(self, message: str) -> None:
        super().__init__(message, status=403)


class TooFast(Refusal):
    """A rate limit is used up for `retry_after` seconds."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message, status=429)
        self.retry_after = retry_after
