"""Log lines that hold no card and no secret, whatever the code that wrote them put in."""

import logging
import re
import traceback
from collections.abc import Iterator
from typing import Any

CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
PASSWORD_IN_URL = re.compile(r"(://[^\s:/@]*:)[^\s@]+@")
# Daphne and Twisted quote a connection with its path, and Django's CSRF check the page before.
QUOTED_ADDRESS = re.compile(r"\b(uri=|path=|Referer checking failed - \w+://[^\s/]+/)\S+")


def configuration(level: str, secrets: list[str]) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": DiscreetFormatter, "secrets": secrets}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "ERROR" else "WARNING"},
        "loggers": {
            **{name: {"level": level} for name in ("nimmt", "nimmt_site", "games", "accounts")},
            "django": {"handlers": [], "level": "WARNING"},
            # Every 404 and every refusal would be a warning.
            "django.request": {"level": "ERROR"},
        },
    }


class DiscreetFormatter(logging.Formatter):
    def __init__(self, secrets: list[str]) -> None:
        super().__init__()
        self.secrets = [secret for secret in secrets if len(secret) >= 8]

    def format(self, record: logging.LogRecord) -> str:
        message = _escaped(_without_address(record))
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"]
        error = record.exc_info[1] if record.exc_info else None
        if error and not record.name.startswith("django.security."):
            lines += _traceback(error)
        text = PASSWORD_IN_URL.sub(r"\1***@", "\n".join(lines))
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text


def _without_address(record: logging.LogRecord) -> str:
    """Name the route in place of the path, which can hold a table's code or a reset link."""
    message = QUOTED_ADDRESS.sub(r"\1...", record.getMessage())
    if record.name == "django.security.DisallowedHost":
        return message.replace("ALLOWED_HOSTS", "NIMMT_ALLOWED_HOSTS")
    request = getattr(record, "request", None)
    path = getattr(request, "path", "/")
    if path == "/":
        return message
    route = getattr(getattr(request, "resolver_match", None), "route", "...")
    for spelling in (path, path.encode("unicode_escape").decode()):
        message = message.replace(spelling, f"/{route}")
    return message


def _traceback(error: BaseException) -> Iterator[str]:
    """Cards are numbers, so the text of an error loses its digits. Its frames keep theirs."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    for link in reversed(chain):
        yield "Traceback (most recent call last):"
        yield from (frame.rstrip() for frame in traceback.format_tb(link.__traceback__))
        # After its first line, an error from PostgreSQL quotes the whole row.
        text = _escaped(str(link).partition("\n")[0])
        yield f"{type(link).__name__}: {re.sub(r'[0-9]+', '#', text)}"


def _escaped(text: str) -> str:
    return CONTROL_CHARACTER.sub(lambda found: repr(found[0])[1:-1], text)
