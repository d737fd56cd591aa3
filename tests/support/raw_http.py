"""A request on a connection of its own. With hundreds at once, httpx is slower than the site."""

import asyncio
import secrets
from urllib.parse import urlencode, urlsplit


async def status_of(url, path, **form):
    """A new visitor's GET, or with fields a POST."""
    address, token, body = urlsplit(url), secrets.token_hex(16), urlencode(form)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    try:
        writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: {address.netloc}\r\n"
            f"Connection: close\r\nCookie: csrftoken={token}\r\nX-CSRFToken: {token}\r\n"
            "Accept-Encoding: gzip\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        if not (answer := await reader.read()):
            raise ConnectionResetError
        return int(answer.split(maxsplit=2)[1])
    finally:
        writer.close()
