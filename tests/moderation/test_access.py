"""Every route and socket message, tried in every role. The table is in routes.py."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse
from websockets.exceptions import ConnectionClosed

from games.engine import MOVE_TYPES
from games.models import Table
from games.queries.snapshots import forget
from games.routing import websocket_urlpatterns
from tests.moderation.cast import ROLES, Cast
from tests.moderation.routes import ROWS, SOCKET_MESSAGES, SOCKET_ROUTES
from tests.support.sockets import TableSocket
from tests.support.tables import session_cookie

# Django's nameless admin routes: a redirect for each model's old address, and the last resort.
ADMIN_PLUMBING = {"admin:<path:object_id>/", "admin:(?P<url>.*)$"}
WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!accounts_counter)')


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


@contextmanager
def undone(codes):
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    for code in codes:
        forget(code)


def send(client, row, cast):
    values = [cast.value(word) for word in row.path.split()]
    path = f"/{row.route}" if "." in row.route else reverse(row.route, args=values)
    fields = {name: cast.value(word) for name, word in row.fields.items()}
    return getattr(client, row.method)(path, fields)


def answer(response):
    if response.status_code >= 400:
        return str(response.status_code)
    return "login" if "/login/?" in response.get("Location", "") else "ok"


def surprises(cast, role):
    user, codes = getattr(cast, role), list(Table.objects.values_list("code", flat=True))
    cookies = dict([session_cookie(user)]) if user else {}
    client = Client()
    for row in ROWS:
        client.cookies.clear()
        client.cookies.load(cookies)
        with undone(codes), CaptureQueriesContext(connection) as queries:
            got = answer(send(client, row, cast))
        expected = dict(zip(ROLES, row.answers.split(), strict=True))[role]
        request = f"{role}: {row.method} {row.route} {row.path}"
        if got != expected:
            yield f"{request}: {got}, not {expected}"
        elif got != "ok" and (writes := [q["sql"] for q in queries if WRITE.match(q["sql"])]):
            yield f"{request}: refused, but ran {writes[0]}"


def test_every_route_answers_as_its_row_says_and_a_refusal_writes_nothing(cast):
    found = [surprise for role in ROLES for surprise in surprises(cast, role)]
    assert not found, "\n".join(found)


def test_no_post_works_without_a_csrf_token(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast.host)
    for row in ROWS:
        if row.method == "post":
            response = send(client, row, cast)
            assert "403_csrf.html" in [template.name for template in response.templates], row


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
