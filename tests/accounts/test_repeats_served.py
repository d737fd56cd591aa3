"""Repeats that overlap, on real servers and in a real browser."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from accounts import recovery
from accounts.models import Counter, User
from games.models import Seat, Table
from tests.support.people import PASSWORD
from tests.support.server import Server, shared_with_test, wait_until

TOKEN = "t" * 32
COOKIES = {"csrftoken": TOKEN}
SIGN_UP = {"csrfmiddlewaretoken": TOKEN, "username": "Newt", "password": PASSWORD}


@pytest.mark.redis
@pytest.mark.django_db(transaction=True)
def test_copies_sent_at_once_to_two_processes_make_one_guest_and_one_table(redis, tmp_path):
    def play(server):
        fields = {"csrfmiddlewaretoken": TOKEN}
        answer = httpx.post(f"{server.url}/play/", data=fields, cookies=COOKIES, timeout=60)
        return answer.headers["Location"], answer.cookies["csrftoken"]

    options = shared_with_test() | {"REDIS_URL": redis.url}
    with (
        Server(tmp_path, **options) as first,
        Server(tmp_path, **options) as second,
        ThreadPoolExecutor(6) as pool,
    ):
        assert len(set(pool.map(play, [first, second] * 3))) == 1
    assert (User.objects.count(), Table.objects.count()) == (1, 1)


def test_a_sign_up_that_the_browser_gave_up_on_logs_its_repeat_in(site):
    address, body = urlsplit(site.url), urlencode(SIGN_UP)
    request = (
        f"POST /accounts/signup/ HTTP/1.1\r\nHost: {address.netloc}\r\n"
        f"Cookie: csrftoken={TOKEN}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall((request + body).encode())
        # The sign-up is counted just before the slow hashing of its password.
        wait_until_quickly(Counter.objects.exists)
    with httpx.Client(base_url=site.url, cookies=COOKIES, timeout=60) as client:
        assert client.post("/accounts/signup/", data=SIGN_UP).status_code == 302
        assert "Newt" in client.get("/accounts/settings/").text
    assert User.objects.count() == 1


def wait_until_quickly(condition):
    wait_until(lambda: any(condition() for _ in range(2000)))


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions | {"latency": 300})


def double_click(page, name):
    box = page.get_by_role("button", name=name, exact=True).last.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)


@pytest.mark.browser
def test_double_clicks_on_a_slow_line(site, visitor):
    page = visitor()
    page.goto(f"{site.url}/accounts/signup/?next=/accounts/recovery-code/")
    slow_down(page)
    page.get_by_label("Name").fill("Newt")
    page.get_by_label("Password").fill(PASSWORD)
    double_click(page, "Sign up")
    page.get_by_label("Your current password").fill(PASSWORD)
    page.wait_for_load_state()
    double_click(page, "Get a code")
    code = page.locator("#recovery-code").inner_text()
    page.reload()
    expect(page.locator("#recovery-code")).to_have_text(code)
    assert recovery.owner_of_code("Newt", code) == User.objects.get()

    page.goto(f"{site.url}/tables/new/")
    page.locator("#create-table").evaluate("form => form.requestSubmit()")
    page.wait_for_url("**/t/*/")
    expect(page.locator("body")).to_have_attribute("data-connection", "live")
    answers = []
    page.on("response", lambda r: "/bots/" in r.url and answers.append(r.status))
    with page.expect_response(lambda r: "/bots/" in r.url and len(answers) == 2):
        double_click(page, "Add a bot")
    assert (answers, Seat.objects.count()) == ([204, 204], 2)
    page.wait_for_function("() => !document.querySelector('.htmx-request')")
    with page.expect_response("**/bots/"):
        page.get_by_role("button", name="Add a bot").click()
    assert Seat.objects.count() == 3
