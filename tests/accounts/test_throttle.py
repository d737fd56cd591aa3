import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts import throttle
from accounts.errors import Refusal, TooFast
from accounts.middleware import RefusalMiddleware
from accounts.models import User
from tests.support.people import log_in, sign_up, text, who


def request_from(address, **headers):
    request = RequestFactory().get("/", REMOTE_ADDR=address, headers=headers)
    request.user = AnonymousUser()
    return request


def allowed(limit, who):
    try:
        throttle.spend(limit, who)
    except TooFast:
        return False
    return True


def test_a_limit_explains_itself_and_ends(ada):
    assert [allowed("report", ada) for _ in range(11)] == [True] * 10 + [False]
    with pytest.raises(TooFast, match=r"Too many reports\. Try again in 60 minutes\."):
        throttle.require_room("report", ada)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert [allowed("report", ada) for _ in range(11)] == [True] * 10 + [False]


@pytest.mark.django_db(transaction=True)
def test_a_limit_is_exact_across_connections(ada):
    def attempt(_):
        try:
            return allowed("report", ada)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(attempt, range(30))) == 10


def test_an_ipv6_network_is_one_address():
    assert sum(allowed("signup", request_from(f"2001:db8::{n:x}")) for n in range(70)) == 60
    assert allowed("signup", request_from("2001:db8:0:1::1"))


def test_guessing_a_password_is_stopped_without_locking_its_owner_out(ada):
    guesser, owner = Client(REMOTE_ADDR="192.0.2.1"), Client(REMOTE_ADDR="192.0.2.2")
    for attempt in range(10):
        assert log_in(guesser, "aDa" if attempt % 2 else "Ada", "guess").status_code == 200
    response = log_in(guesser, "Ada")
    assert (response.status_code, who(guesser)) == (429, None)
    assert "Try again in 10 minutes" in text(response)
    log_in(owner, "Ada")
    assert who(owner) == ada


def test_a_class_behind_one_address_all_get_in():
    for number in range(30):
        name, pupil = f"Pupil {number}", Client()
        sign_up(Client(), name)
        throttle.spend("guest", request_from("127.0.0.1"))
        for _typo in range(3 if number < 5 else 0):
            log_in(pupil, name, "mistyped")
            throttle.spend("code_guess", request_from("127.0.0.1"))
        log_in(pupil, name)
        throttle.require_room("code_guess", request_from("127.0.0.1"))
        assert who(pupil) == User.objects.get(name=name)


def test_a_refusal_is_a_page_or_for_htmx_a_toast():
    answer = RefusalMiddleware(lambda request: None).process_exception
    page = answer(request_from("192.0.2.1"), TooFast("<Wait>", retry_after=7))
    assert (page.status_code, page["Retry-After"]) == (429, "7")
    assert b"&lt;Wait&gt;" in page.content
    toast = answer(request_from("192.0.2.1", hx_request="true"), Refusal("No", status=409))
    assert (toast.status_code, toast["HX-Retarget"]) == (409, "#toasts")


def test_the_security_page_states_every_limit(settings):
    page = (settings.ASSETS_DIR / "docs" / "security.md").read_text()
    for name, limit in throttle.LIMITS.items():
        stated = re.search(rf"\(`{name}`\)(.*)", page)[1]
        seconds, *allowances = astuple(limit)[1:]
        expected = [seconds / 60, *filter(None, allowances)]
        assert [float(number) for number in re.findall(r"[\d.]+", stated)] == expected, name
