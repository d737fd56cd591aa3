"""A response in a form that can be kept, and who may have it again."""

import zlib
from typing import Self

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse

# The session's cookie and the CSRF cookie.
Cookies = tuple[str, str]


class Answer(msgspec.Struct, frozen=True):
    status: int
    headers: dict[str, str]
    set_cookies: list[str]
    body: bytes
    cookies_before: Cookies
    cookies_after: Cookies

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> Self:
        new = {name: cookie.value for name, cookie in response.cookies.items()}
        return cls(
            status=response.status_code,
            headers=dict(response.headers),
            set_cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            body=response.content,
            cookies_before=_own(request.COOKIES),
            cookies_after=_own(request.COOKIES | new),
        )

    @classmethod
    def decrypted(cls, stored: str, cipher: Fernet) -> Self:
        return msgspec.msgpack.decode(zlib.decompress(cipher.decrypt(stored)), type=cls)

    def encrypted(self, cipher: Fernet) -> str:
        return cipher.encrypt(zlib.compress(msgspec.msgpack.encode(self))).decode()

    @property
    def changed_session(self) -> bool:
        return self.cookies_before != self.cookies_after

    def is_for(self, request: HttpRequest) -> bool:
        """The same browser, whether the cookies reached it or not, and no log-out since."""
        if _own(request.COOKIES) not in (self.cookies_before, self.cookies_after):
            return False
        session_key = self.cookies_after[0]
        return not session_key or SessionStore().exists(session_key)

    def response(self) -> HttpResponse:
        response = HttpResponse(self.body, status=self.status, headers=self.headers)
        for cookie in self.set_cookies:
            response.cookies.load(cookie)
        return response


def _own(cookies: dict[str, str]) -> Cookies:
    return cookies.get(settings.SESSION_COOKIE_NAME, ""), cookies.get(settings.CSRF_COOKIE_NAME, "")
