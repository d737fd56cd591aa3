import asyncio
from ipaddress import ip_network

import pytest

from nimmt_site.origin import is_own_origin
from nimmt_site.proxy import BehindProxy


def scope_after_proxy(peer, **headers):
    seen = {}

    async def application(scope, receive, send):
        seen.update(scope)

    async def send(message):
        seen.setdefault("status", message.get("status"))

    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1], "headers": pairs}
    asyncio.run(BehindProxy(application)(scope, None, send))
    return seen


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("10.0.0.1", "192.0.2.7", "192.0.2.7"),
        ("::ffff:10.0.0.1", "2001:DB8::1", "2001:db8::1"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.7, 10.0.0.2", "192.0.2.7"),
        ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.9", "192.0.2.7", "192.0.2.9"),
    ],
)
def test_only_trusted_proxies_name_the_visitor(settings, peer, forwarded, visitor):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert scope_after_proxy(peer, x_forwarded_for=forwarded)["client"][0] == visitor


def test_only_trusted_proxies_name_the_scheme(settings):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.1")]
    assert scope_after_proxy("10.0.0.1", x_forwarded_proto="https")["scheme"] == "https"
    assert scope_after_proxy("10.0.0.2", x_forwarded_proto="https")["scheme"] == "http"


def test_the_operator_is_told_of_a_proxy_that_is_not_trusted(caplog):
    scope_after_proxy("10.0.0.1", x_forwarded_for="192.0.2.7")
    assert "NIMMT_TRUSTED_PROXIES" in caplog.text


def test_the_operator_is_told_of_a_proxy_that_drops_upgrades(caplog):
    assert scope_after_proxy("10.0.0.1", sec_websocket_key="abc") == {"status": 400}
    assert "pass on the Upgrade and Connection headers" in caplog.text


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("https://nimmt.example.org", "127.0.0.1:8000", True),
        ("https://localhost:8443", "localhost:8443", True),
        ("", "nimmt.example.org", True),
        ("http://nimmt.example.org", "nimmt.example.org", False),
        ("https://nimmt.example.org:8443", "nimmt.example.org", False),
        ("https://other.example.org", "other.example.org", False),
    ],
)
def test_origins_under_https(settings, origin, host, allowed):
    settings.PUBLIC_URL, settings.HTTPS = "https://nimmt.example.org", True
    settings.ALLOWED_HOSTS = ["localhost", "nimmt.example.org"]
    assert is_own_origin(origin, host) == allowed
