"""Every route and socket message, tried in every role on a real server. See routes.py."""

import zlib

import httpx
import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from websockets.exceptions import ConnectionClosed

from games.engine import MOVE_TYPES
from games.routing import websocket_urlpatterns
from tests.moderation.cast import ROLES, Cast
from tests.moderation.routes import ROWS, SOCKET_MESSAGES, SOCKET_ROUTES
from tests.support.server import Server, shared_with_test
from tests.support.sockets import TableSocket
from tests.support.tables import session_cookie

# Django's nameless admin routes: a redirect for each model's old address, and the last resort.
ADMIN_PLUMBING = {"admin:<path:object_id>/", "admin:(?P<url>.*)$"}
TOKEN = "t" * 32
# A browser's, and two that must count for nothing.
HEADERS = {
    "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "de-DE,de;q=0.9,en;q=0.8",
    "Sec-Fetch-Mode": "navigate",
    "Sec-Fetch-Site": "same-origin",
    "Daphne-Root-Path": "@elsewhere.invalid",
    "X-Forwarded-Host": "elsewhere.invalid",
}


@pytest.fixture
def cast(moderator):
    return Cast(moderator)


def routes(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner)
        else:
            yield namespace + (pattern.name or str(pattern.pattern))


def test_every_route_and_every_move_has_a_row():
    assert set(routes(get_resolver().url_patterns)) - ADMIN_PLUMBING == {row.route for row in ROWS}
    assert set(routes(websocket_urlpatterns)) == SOCKET_ROUTES
    assert set(SOCKET_MESSAGES) == {"ping", *MOVE_TYPES} - {"deal"}


def address_and_fields(row, cast):
    values = [cast.value(word) for word in row.path.split()]
    path = f"/{row.route}" if "." in row.route else reverse(row.route, args=values)
    return path, {name: cast.value(word) for name, word in row.fields.items()}


def send(client, row, cast):
    return getattr(client, row.method)(*address_and_fields(row, cast))


def answer(response):
    if response.status_code >= 400:
        return str(response.status_code)
    return "login" if "/login/?" in response.headers.get("Location", "") else "ok"


def body_as_a_browser_reads_it(response):
    body = b"".join(response.iter_raw())
    if response.headers.get("Content-Encoding") != "gzip":
        return body
    first_member = zlib.decompressobj(wbits=31)
    body = first_member.decompress(body)
    assert first_member.eof, response.url
    assert not first_member.unused_data, response.url
    return body


def surprises(browser, cast, role):
    user = getattr(cast, role)
    cookie = f"csrftoken={TOKEN}" + (f"; {'='.join(session_cookie(user))}" if user else "")
    for row in ROWS:
        path, fields = address_and_fields(row, cast)
        form = {"data": {**fields, "csrfmiddlewaretoken": TOKEN}}
        content = form if row.method == "post" else {"params": fields}
        with browser.stream(row.method, path, headers={"Cookie": cookie}, **content) as response:
            got, body = answer(response), body_as_a_browser_reads_it(response)
        expected = dict(zip(ROLES, row.answers.split(), strict=True))[role]
        request = f"{role}: {row.method} {row.route} {row.path}"
        if got != expected:
            yield f"{request}: {got}, not {expected}"
        elif got != "ok" and response.headers["X-Wrote"]:
            yield f"{request}: refused, but ran {response.headers['X-Wrote']}"
        elif "elsewhere.invalid" in f"{body}{response.headers}":
            yield f"{request}: a header has changed a link"


def test_every_route_answers_as_its_row_says_and_a_refusal_writes_nothing(
    transactional_db, cast, tmp_path
):
    options = shared_with_test() | {"DJANGO_SETTINGS_MODULE": "tests.moderation.undoing"}
    with (
        Server(tmp_path, **options) as server,
        httpx.Client(base_url=server.url, headers=HEADERS, timeout=60) as browser,
    ):
        browser.headers.update({"Origin": server.url, "Referer": f"{server.url}/"})
        found = [surprise for role in ROLES for surprise in surprises(browser, cast, role)]
    assert "Traceback" not in server.log, server.log
    assert not found, "\n".join(found)


def test_no_post_works_without_a_csrf_token(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.host)
    for row in ROWS:
        if row.method == "post":
            response = send(client, row, cast)
            assert "403_csrf.html" in [template.name for template in response.templates], row


def test_an_id_that_no_column_could_hold_is_no_server_error(cast):
    """SQLite raises for one, and Django catches that for `pk=` but not for a relation or `__in`."""
    client = Client()
    client.force_login(cast.host)
    for row in ROWS:
        values = [cast.value(word) for word in row.path.split()]
        if values and isinstance(values[-1], int) and not row.route.startswith("admin:"):
            path = reverse(row.route, args=[*values[:-1], 10**25])
            fields = address_and_fields(row, cast)[1]
            assert getattr(client, row.method)(path, fields).status_code < 500, row


def heard(socket, message, decision):
    if message == "ping":
        socket.send(type="ping")
        return socket.answer()["type"]
    reply = socket.move(decision, message, card=31, row=1, special="stop")
    if reply["type"] != "refused":
        return reply["type"]
    return "seat" if "no seat" in reply["message"] else "rules"


def test_every_socket_message_is_answered_as_its_row_says(site, cast):
    for column, role in enumerate(ROLES):
        expected = {message: row.split()[column] for message, row in SOCKET_MESSAGES.items()}
        with TableSocket(site, cast.playing, getattr(cast, role)) as socket:
            if role == "banned":
                assert "You are banned" in socket.answer()["message"]
                with pytest.raises(ConnectionClosed, match="4403"):
                    socket.answer()
                assert socket.frames == []
                got = dict.fromkeys(expected, "shut")
            else:
                got = {message: heard(socket, message, cast.decision) for message in expected}
        assert got == expected, role
