"""Every link that leaves the browser leads to this site, and says so if others cannot use it."""

import re

import httpx
import pytest
from django.core import mail
from django.test import Client

from accounts.models import User
from accounts.redirects import is_local_only
from tests.history.staging import win
from tests.support.people import PASSWORD, client_of, text
from tests.support.tables import people, session_cookie

pytestmark = pytest.mark.django_db
LOCAL_ONLY = "works only on the computer that runs the site"
STEERING = {
    "Daphne-Root-Path": "@elsewhere.invalid",
    "Daphne_Root_Path": "@elsewhere.invalid",
    "Script-Name": "/elsewhere",
    "Forwarded": "host=elsewhere.invalid;proto=https",
    "X-Forwarded-Host": "elsewhere.invalid",
    "X-Forwarded-Port": "1",
    "X-Forwarded-Prefix": "/elsewhere",
    "X-Forwarded-Proto": "https",
}


def test_no_header_changes_a_link(site):
    ada, ben = people(2)
    path = win(ada, ben).get_absolute_url()
    cookies = dict([session_cookie(ada)])
    for headers in (STEERING, {"Daphne-Root-Path": b"\xff"}):
        page = httpx.get(site.url + path, headers=headers, cookies=cookies).text
        assert f'value="{site.url}{path}"' in page
        assert "elsewhere" not in page


@pytest.mark.parametrize(
    ("public_url", "host", "origin"),
    [
        ("https://nimmt.example.org", "localhost:1", "https://nimmt.example.org"),
        ("", "nimmt.example.org", "http://nimmt.example.org"),
        ("", "nimmt.example.org:1", "http://nimmt.example.org:8000"),
        ("", "pupil.example.org", "http://192.0.2.1:8000"),
    ],
)
def test_the_sender_cannot_steer_a_mailed_link(client, settings, public_url, host, origin):
    settings.MAIL_ENABLED, settings.PUBLIC_URL = True, public_url
    settings.ALLOWED_HOSTS = ["localhost", "nimmt.example.org", ".example.org"]
    User.objects.create_user("Ada", "ada@example.org", PASSWORD)
    server = {"HTTP_HOST": host, "SERVER_NAME": "192.0.2.1", "SERVER_PORT": "8000"}
    client.post("/accounts/forgot/", {"email": "ada@example.org"}, **server)
    assert re.search(r"(\S+)/accounts/reset/", mail.outbox[0].body)[1] == origin


def test_links_to_a_match_use_the_public_address(settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    ada, ben = people(2)
    path, client = win(ada, ben).get_absolute_url(), client_of(ada)
    assert LOCAL_ONLY in text(client.get(path, HTTP_HOST="localhost"))

    settings.PUBLIC_URL = "https://nimmt.example.org"
    page = client.get(path, HTTP_HOST="localhost")
    assert f'value="https://nimmt.example.org{path}"' in page.text
    assert LOCAL_ONLY not in text(page)
    results = client.get("/matches/results.csv", HTTP_HOST="localhost").getvalue().decode()
    assert f"\nhttps://nimmt.example.org{path}," in results


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "[::1]", "0.0.0.0", "localhost", "a.localhost"])
def test_a_link_to_the_device_itself_is_known(host):
    assert is_local_only(f"http://{host}/")
    assert not is_local_only(f"http://192.168.1.20:8000/{host}")


def test_a_form_behind_a_bare_proxy_names_the_cause(settings, caplog):
    """A bare proxy_pass puts its own target in Host."""

    def play(**headers):
        client = Client(enforce_csrf_checks=True, headers={"Host": "127.0.0.1:8000"})
        token = client.get("/").cookies["csrftoken"].value
        headers = {"Origin": "http://nimmt.example.org", "X-CSRFToken": token, **headers}
        return client.post("/play/", headers=headers)

    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    assert "NIMMT_PUBLIC_URL" not in text(play(**{"Sec-Fetch-Site": "cross-site"})) + caplog.text
    for refused in (play(), play(**{"HX-Request": "true"})):
        assert refused.status_code == 403
        assert "came from http://nimmt.example.org" in text(refused)
        assert "NIMMT_PUBLIC_URL" in text(refused)
    assert "set NIMMT_PUBLIC_URL" in caplog.text

    settings.CSRF_TRUSTED_ORIGINS = ["http://nimmt.example.org"]
    assert play().status_code == 302
