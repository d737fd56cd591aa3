"""Read settings from the environment. A wrong value raises a sentence that names it."""

import ipaddress
import os
import re
from difflib import get_close_matches
from urllib.parse import SplitResult, urlsplit

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

NAMES = (
    "DATABASE_URL",
    "REDIS_URL",
    "NIMMT_ALLOWED_HOSTS",
    "NIMMT_BOT_PAUSE",
    "NIMMT_BOT_THREADS",
    "NIMMT_BOTS_IN_WEB",
    "NIMMT_CACHE",
    "NIMMT_DATA",
    "NIMMT_DATABASE_POOL",
    "NIMMT_DATABASE_TIMEOUT",
    "NIMMT_DEBUG",
    "NIMMT_LOG_LEVEL",
    "NIMMT_MAIL_FROM",
    "NIMMT_MAIL_URL",
    "NIMMT_MAX_TABLES",
    "NIMMT_METRICS_HOST",
    "NIMMT_METRICS_PORT",
    "NIMMT_PUBLIC_URL",
    "NIMMT_PUSH_SERVICES",
    "NIMMT_REDIS_PREFIX",
    "NIMMT_SECRET_KEY",
    "NIMMT_THROTTLE_SCALE",
    "NIMMT_TRUSTED_PROXIES",
)
SWITCH_WORDS = dict.fromkeys(["1", "on", "true", "yes"], True) | dict.fromkeys(
    ["0", "off", "false", "no"], False
)
HOST_NAME = re.compile(r"\.?[a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:.]+\]")


class CannotRun(Exception):
    """Why a command stops, in words for the operator. It is printed without a traceback."""


def refuse_misspelled_names() -> None:
    """Only near misses: Kubernetes, for one, sets NIMMT_PORT and others by itself."""
    by_stem = {name.removeprefix("NIMMT_"): name for name in NAMES}
    for name in os.environ:
        if name.startswith("NIMMT_") and name not in NAMES:
            stem = name.removeprefix("NIMMT_").upper().removesuffix("_DIR")
            if meant := get_close_matches(stem, by_stem, n=1, cutoff=0.85):
                raise CannotRun(f"There is no setting {name}. Did you mean {by_stem[meant[0]]}?")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def switch(name: str, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in SWITCH_WORDS:
        raise CannotRun(f"{name} must be on or off, not {value!r}.")
    return SWITCH_WORDS.get(value.lower(), default)


def choice(name: str, default: str, choices: list[str]) -> str:
    value = text(name, default)
    if value.lower() not in choices:
        raise CannotRun(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value.lower()


def whole_number(name: str, default: int, low: int, high: int) -> int:
    value = text(name, str(default))
    if not (re.fullmatch("[0-9]{1,12}", value) and low <= int(value) <= high):
        raise CannotRun(f"{name} must be a whole number from {low} to {high}, not {value!r}.")
    return int(value)


def number(name: str, default: float, low: float, high: float) -> float:
    value = text(name, str(default))
    if not (re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", value) and low <= float(value) <= high):
        raise CannotRun(f"{name} must be a number from {low} to {high}, like 1.5, not {value!r}.")
    return float(value)


def url(name: str, schemes: list[str], example: str) -> SplitResult | None:
    """The error never repeats the value, which may hold a password."""
    if not text(name):
        return None
    wrong = CannotRun(f"{name} must be an address like {example}.")
    try:
        parts = urlsplit(text(name))
        _ = parts.port
    except ValueError:
        raise wrong from None
    if parts.scheme not in schemes:
        raise wrong
    return parts


def origin(name: str) -> str:
    """A scheme, host and port, spelled as a browser spells its Origin header."""
    example = "https://nimmt.example.org"
    parts = url(name, ["http", "https"], example)
    if parts is None:
        return ""
    host = bracketed(parts.hostname or "")
    if not HOST_NAME.fullmatch(host) or parts.path.strip("/") or parts.query or parts.username:
        raise CannotRun(f"{name} must be an address like {example}, in ASCII and with no path.")
    usual_port = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if usual_port else f":{parts.port}")


def origins(name: str) -> list[str]:
    addresses = [word.lower().rstrip("/") for word in words(name)]
    for address in addresses:
        if not re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", address):
            raise CannotRun(f"{name} must list addresses like https://example.org, with no path.")
    return addresses


def host_names(name: str) -> list[str]:
    hosts = [word.lower() for word in words(name)]
    for host in hosts:
        if not HOST_NAME.fullmatch(host):
            raise CannotRun(f"{name} must list host names without scheme or port, not {host!r}.")
    return hosts


def networks(name: str, default: str) -> list[Network]:
    try:
        return [ipaddress.ip_network(word, strict=False) for word in words(name, default)]
    except ValueError as error:
        raise CannotRun(f"{name} must list addresses or networks: {error}.") from None


def bracketed(host: str) -> str:
    """A host as it stands in a URL."""
    return f"[{host}]" if ":" in host else host
