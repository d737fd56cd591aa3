"""A session cookie for each site. Browsers send a host's cookies to all of its ports.

To the browser it is `sessionid_SITE_PORT`, and to Django and the sockets plain `sessionid`.
SITE comes from the secret key, which moves with a backup; PORT keeps a copy from its original.
"""

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

from nimmt_site.asgi_types import Application, Message, Receive, Scope, Send, header


def own_session_cookie(application: Application) -> Application:
    plain = settings.SESSION_COOKIE_NAME
    site = f"{plain}_{salted_hmac('session cookie', '', algorithm='sha256').hexdigest()[:8]}_"

    async def renamed(scope: Scope, receive: Receive, send: Send) -> None:
        own = site + split_domain_port(header(scope, b"host"))[1]
        line = b"; ".join(value for key, value in scope["headers"] if key == b"cookie")
        cookies = parse_cookie(line.decode("latin-1"))
        # Failing its own: the newest from another port of this site, or release 1.0's plain one.
        names = [own] if own in cookies else [name for name in cookies if name.startswith(site)]
        if names and (key := cookies[names[-1]]).isalnum():
            line += f"; {plain}={key}".encode("latin-1", "replace")  # The last of a name counts.
        headers = [pair for pair in scope["headers"] if pair[0] != b"cookie"]

        async def send_renamed(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = _renamed(message["headers"], plain, own, may_delete=own in cookies)
                message = {**message, "headers": answer}
            await send(message)

        scope = {**scope, "headers": [*headers, (b"cookie", line)]}
        await application(scope, receive, send_renamed if scope["type"] == "http" else send)

    return renamed


def _renamed(
    headers: list[tuple[bytes, bytes]], plain: str, own: str, may_delete: bool
) -> list[tuple[bytes, bytes]]:
    """Django deletes a session cookie that it does not know, though it may be another site's."""
    result = []
    for key, value in headers:
        name, _, rest = value.strip().partition(b"=")
        if key.lower() != b"set-cookie" or name != plain.encode():
            result.append((key, value))
        elif may_delete or not rest.startswith(b'""'):
            result.append((key, own.encode() + b"=" + rest))
    return result
