"""Take the visitor's address and scheme from a trusted proxy, and notice one set up wrongly."""

import ipaddress
import logging
import time

from django.conf import settings

from nimmt_site.asgi_types import Application, Receive, Scope, Send, header, respond

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_WARNINGS = 3600
UNTRUSTED_PROXY = (
    "A request came with X-Forwarded-For from an address that is not in NIMMT_TRUSTED_PROXIES. "
    "If that is your proxy, add it: until then all its visitors count as one address."
)
UPGRADE_DROPPED = (
    "A WebSocket request arrived without its Upgrade header, so tables fall back to polling. "
    "Have the proxy pass on the Upgrade and Connection headers, as deploy/nginx.conf does."
)


class BehindProxy:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.warned_at: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The site is at the root of its host, whatever a header has told the server.
        scope = {**scope, "root_path": ""}
        if scope.get("client") and _is_trusted(scope["client"][0]):
            scope = {**scope, "client": [_visitor_address(scope), 0], "scheme": _scheme(scope)}
        elif header(scope, b"x-forwarded-for"):
            self.warn(UNTRUSTED_PROXY)
        if scope["type"] == "http" and header(scope, b"sec-websocket-key"):
            self.warn(UPGRADE_DROPPED)
            await respond(send, 400, UPGRADE_DROPPED)
        else:
            await self.application(scope, receive, send)

    def warn(self, message: str) -> None:
        now = time.monotonic()
        if now - self.warned_at.get(message, float("-inf")) > SECONDS_BETWEEN_WARNINGS:
            self.warned_at[message] = now
            logger.warning(message)


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(text: str) -> bool:
    address = _parsed(text) if settings.TRUSTED_PROXIES else None
    return address is not None and any(address in net for net in settings.TRUSTED_PROXIES)


def _visitor_address(scope: Scope) -> str:
    """The last hop that is not ours. Whatever stands before it, the visitor could have typed."""
    address = str(scope["client"][0])
    for hop in reversed(header(scope, b"x-forwarded-for").split(",")):
        if not _is_trusted(address) or (parsed := _parsed(hop)) is None:
            break
        address = str(parsed)
    return address


def _scheme(scope: Scope) -> str:
    stated = header(scope, b"x-forwarded-proto").rpartition(",")[2].strip().lower()
    secure = stated in ("https", "wss") if stated else settings.HTTPS
    return ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
