"""A request on a connection of its own. With hundreds at once, httpx is slower than the site."""

import asyncio
import secrets

import httpx


async def status_of(url, path, files=None, **form):
    """A new visitor's GET, or with fields or files a POST."""
    token, method = secrets.token_hex(16), "POST" if form or files else "GET"
    headers = {
        "Connection": "close",
        "Accept-Encoding": "gzip",
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
    }
    request = httpx.Request(method, url + path, headers=headers, data=form, files=files)
    lines = [f"{method} {path} HTTP/1.1", *map(": ".join, request.headers.items()), "", ""]
    reader, writer = await asyncio.open_connection(request.url.host, request.url.port)
    try:
        writer.write("\r\n".join(lines).encode() + request.read())
        if not (answer := await reader.read()):
            raise ConnectionResetError
        return int(answer.split(maxsplit=2)[1])
    finally:
        writer.close()
