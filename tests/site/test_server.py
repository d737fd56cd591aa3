"""What the server does for every request, seen over real connections."""

import re
import socket
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.support.server import wait_until
from tests.support.tables import match, person


@pytest.fixture
def socket_url(site):
    code = match(person("Ada"), "easy", listed=True)
    return f"{site.socket_url}/t/{code}/socket/"


def answer_to(site, head):
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as connection:
        connection.sendall(f"POST / HTTP/1.1\r\nHost: localhost\r\n{head}\r\n\r\n".encode())
        return connection.recv(100).decode(errors="replace")


def test_health_names_its_three_parts_whatever_the_host(site):
    for _ in range(2):
        response = httpx.get(f"{site.url}/healthz", headers={"Host": "balancer.internal"})
        assert response.status_code == 200
        assert response.json() == {"database": "ok", "channel_layer": "ok", "runner": "ok"}


def test_pages_are_compressed_and_carry_a_strict_policy(site):
    headers = httpx.get(f"{site.url}/rules/").headers
    assert headers["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe-" not in headers["Content-Security-Policy"]


def test_static_files_are_cached_for_good_only_under_their_own_version(site):
    folder = re.search(r"/static/[0-9a-f]{12}/", httpx.get(f"{site.url}/rules/").text)[0]
    current, stale, plain = (
        httpx.get(f"{site.url}{prefix}css/tokens.css")
        for prefix in (folder, "/static/0123456789ab/", "/static/")
    )
    assert current.headers["Content-Encoding"] == "gzip"
    assert "immutable" in current.headers["Cache-Control"]
    assert current.text == stale.text == plain.text
    assert "max-age=0" in stale.headers["Cache-Control"]
    assert "max-age=0" in plain.headers["Cache-Control"]


@pytest.mark.parametrize(
    ("head", "status"),
    [
        ("Content-Length: 262145", 413),
        ("Content-Length: 99999999999999999999\r\nExpect: 100-continue", 413),
        ("Content-Length: 3000000\r\nContent-Type: multipart/form-data; boundary=x", 413),
        ("Transfer-Encoding: chunked", 411),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(site, head, status):
    assert answer_to(site, head).startswith(f"HTTP/1.1 {status}")


def test_a_client_that_sends_it_all_still_reads_the_reason(site):
    response = httpx.post(f"{site.url}/matches/uploads/", files={"file": b"x" * 20_000_000})
    assert response.status_code == 413
    assert "the limit is 1 MiB" in response.text


@pytest.mark.parametrize(("charset", "status"), [("UTF8", 200), ("utf-7", 415), ("hex", 415)])
def test_a_query_in_a_strange_encoding_is_refused(site, charset, status):
    headers = {"Content-Type": f"text/plain; charset={charset}"}
    assert (
        httpx.get(f"{site.url}/accounts/login/?next=%2B2AA-", headers=headers).status_code == status
    )


def test_bodies_at_the_limits_get_through(site):
    url = f"{site.url}/accounts/login/"
    without_token = 403
    record = {"text": "[" * 1024**2}
    assert httpx.post(f"{site.url}/matches/uploads/", data=record).status_code == without_token
    assert httpx.post(url, content=b"x" * 256 * 1024).status_code == without_token


@pytest.mark.parametrize("message", ["x" * 4097, ["x" * 4000] * 2], ids=["whole", "in parts"])
def test_the_socket_limit_holds_for_what_comes_in_alone(site, socket_url, message):
    with connect(socket_url, origin=site.url) as connection:
        assert len(connection.recv(30)) > 4096
        with suppress(ConnectionClosedError):
            connection.send(message)
        with pytest.raises(ConnectionClosedError) as closed:
            list(connection)
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(
    "origin", ["http://127.0.0.1:1", "http://127.0.0.1", "http://example.org", "null"]
)
def test_a_socket_from_another_origin_is_refused(socket_url, origin):
    with pytest.raises(InvalidStatus, match=r"40[03]"):
        connect(socket_url, origin=origin)


def test_a_socket_to_no_route_is_refused(site):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{site.socket_url}/ws/nowhere/", origin=site.url)


def test_the_operator_is_told_of_an_unknown_host(site):
    assert httpx.get(site.url, headers={"Host": "other.example.org"}).status_code == 400
    wait_until(lambda: "'other.example.org' to NIMMT_ALLOWED_HOSTS" in site.log)
