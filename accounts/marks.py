"""A cookie by which a browser shows what it has known before, at no cost to the database."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac


@dataclass(frozen=True)
class MarkCookie:
    """A mark for each of the latest few things. It names nothing, and cannot be forged."""

    name: str
    salt: str
    mark_length: int
    most_marks: int
    seconds_kept: int

    def holds(self, request: HttpRequest, thing: str) -> bool:
        own = self._mark(thing)
        return any(constant_time_compare(own, mark) for mark in self._marks(request))

    def add(self, request: HttpRequest, response: HttpResponse, thing: str) -> HttpResponse:
        marks = dict.fromkeys([self._mark(thing), *self._marks(request)])
        response.set_cookie(
            self.name,
            ".".join(list(marks)[: self.most_marks]),
            max_age=self.seconds_kept,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def _marks(self, request: HttpRequest) -> list[str]:
        # No more than it can hold, or one request could try many guesses.
        marks = request.COOKIES.get(self.name, "").split(".")[: self.most_marks]
        return [mark for mark in marks if len(mark) == self.mark_length and mark.isalnum()]

    def _mark(self, thing: str) -> str:
        return salted_hmac(self.salt, thing, algorithm="sha256").hexdigest()[: self.mark_length]
