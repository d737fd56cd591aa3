import logging

import pytest
from django.urls import resolve
from twisted.web.http import Request
from twisted.web.test.requesthelper import DummyChannel

from nimmt_site.logs import DiscreetFormatter


def logged(message, error=None, **extra):
    exc_info = error and (type(error), error, error.__traceback__)
    record = logging.makeLogRecord({"name": "games", "msg": message, "exc_info": exc_info, **extra})
    return DiscreetFormatter(secrets=["the-secret-key"]).format(record)


def test_an_error_and_its_cause_lose_their_cards():
    error = ValueError("44 is not in (9, 26, 50)")
    error.__cause__ = RuntimeError("constraint failed\nDETAIL: Failing row contains (Ada)")
    lines = logged("A move failed", error).splitlines()
    assert lines[2] == "RuntimeError: constraint failed"
    assert lines[-1] == "ValueError: # is not in (#, #, #)"


def test_keys_and_passwords_are_masked():
    line = logged("the-secret-key redis://:hunter2@localhost postgres://ada:hunter2@localhost")
    assert line.endswith("*** redis://:***@localhost postgres://ada:***@localhost")


def test_a_path_gives_way_to_its_route(rf):
    request = rf.get("/admin/r/1/secret-token/")
    request.resolver_match = resolve(request.path)
    line = logged(f"Internal Server Error: {request.path}", request=request)
    assert line.endswith("Error: /admin/r/<path:content_type_id>/<path:object_id>/")


def test_a_visitors_text_cannot_forge_a_line():
    assert logged("Ada\nERROR \x1b[2J").endswith(r"Ada\nERROR \x1b[2J")


def twisted_request(path):
    request = Request(DummyChannel())
    request.method, request.uri, request.clientproto = b"GET", path.encode(), b"HTTP/1.1"
    return repr(request)


@pytest.mark.parametrize(
    "quoted",
    [
        twisted_request("/accounts/reset/MQ/the-token/"),
        twisted_request("/accounts/signup/?invitation=the-token"),
        "<WebSocketProtocol client=None path=b'/t/the-token/socket/'>",
        "Referer checking failed - https://example.org/t/the-token/ does not match",
    ],
    ids=["link", "query", "socket", "referrer"],
)
def test_an_address_that_a_library_quotes_is_left_out(quoted):
    assert "the-token" in quoted
    assert "the-token" not in logged(f"The connection {quoted} took too long")
