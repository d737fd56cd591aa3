"""Let only the site's own pages open a socket. Channels' own check ignores the port."""

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from nimmt_site.asgi_types import Application, Receive, Scope, Send, header


def same_origin_only(application: Application) -> Application:
    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        allowed = is_own_origin(header(scope, b"origin"), header(scope, b"host"))
        await (application if allowed else refuse_socket)(scope, receive, send)

    return checked


def is_own_origin(origin: str, host: str) -> bool:
    origin, host = origin.lower(), host.lower()
    if origin and origin == settings.PUBLIC_URL:
        return True
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    # Browsers always name their origin. A program that names none holds nobody else's cookie.
    return origin in ("", f"{'https' if settings.HTTPS else 'http'}://{host}")


async def refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
