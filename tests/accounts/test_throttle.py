import gc
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client, RequestFactory
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.middleware import HtmxDetails

from accounts import throttle
from accounts.errors import Refusal, TooFast
from accounts.middleware import RefusalMiddleware
from accounts.models import Counter
from games.moderation.views import REPORT_LIMIT
from tests.support.people import log_in, text, who


def request_from(address, **headers):
    request = RequestFactory().get("/", REMOTE_ADDR=address, headers=headers)
    request.user, request.htmx = AnonymousUser(), HtmxDetails(request)
    return request


def allowed(limit, who):
    try:
        limit.spend(who)
    except TooFast:
        return False
    return True


def test_a_limit_explains_itself_and_ends(ada):
    assert [allowed(REPORT_LIMIT, ada) for _ in range(11)] == [True] * 10 + [False]
    with pytest.raises(TooFast, match=r"Too many reports\. Try again in 60 minutes\."):
        REPORT_LIMIT.require_room(ada)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert [allowed(REPORT_LIMIT, ada) for _ in range(11)] == [True] * 10 + [False]


@pytest.mark.django_db(transaction=True)
def test_a_limit_is_exact_across_connections(ada):
    def attempt(_):
        try:
            return allowed(REPORT_LIMIT, ada)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(attempt, range(30))) == 10


def test_an_ipv6_network_is_one_address():
    limit = throttle.MAIL_FAILURE
    assert sum(allowed(limit, request_from(f"2001:db8::{n:x}")) for n in range(70)) == 60
    assert allowed(limit, request_from("2001:db8:0:1::1"))


def test_guessing_a_password_is_stopped_without_locking_its_owner_out(ada):
    guesser, owner = Client(REMOTE_ADDR="192.0.2.1"), Client(REMOTE_ADDR="192.0.2.2")
    for attempt in range(10):
        assert log_in(guesser, "aDa" if attempt % 2 else "Ada", "guess").status_code == 200
    response = log_in(guesser, "Ada")
    assert (response.status_code, who(guesser)) == (429, None)
    assert "Try again in 10 minutes" in text(response)
    log_in(owner, "Ada")
    assert who(owner) == ada


def test_a_refusal_is_a_page_or_for_htmx_a_toast():
    answer = RefusalMiddleware(lambda request: None).process_exception
    page = answer(request_from("192.0.2.1"), TooFast("<Wait>", retry_after=7))
    assert (page.status_code, page["Retry-After"]) == (429, "7")
    assert b"&lt;Wait&gt;" in page.content
    toast = answer(request_from("192.0.2.1", hx_request="true"), Refusal("No", status=409))
    assert (toast.status_code, toast["HX-Retarget"]) == (409, "#toasts")


def test_a_stored_count_still_counts(ada):
    key = salted_hmac("accounts.throttle", f"('report', 'user', {ada.pk})", algorithm="sha256")
    Counter.objects.create(
        key=key.hexdigest(), count=10, resets_at=timezone.now() + timedelta(hours=1)
    )
    assert not allowed(REPORT_LIMIT, ada)


def test_the_security_page_states_every_limit(settings):
    for wiring in (settings.ROOT_URLCONF, "games.routing"):
        import_module(wiring)
    limits = [thing for thing in gc.get_objects() if type(thing) is throttle.Limit]
    page = (settings.ASSETS_DIR / "docs" / "security.md").read_text()
    section = page.partition("## Rate limits")[2].partition("\n## ")[0]
    stated = [
        (name, [float(number) for number in re.findall(r"[\d.]+", row)])
        for name, row in re.findall(r"\(`(\w+)`\)(.*)", section)
    ]
    declared = [
        (limit.name, [limit.seconds / 60, *filter(None, astuple(limit)[3:])]) for limit in limits
    ]
    assert sorted(stated) == sorted(declared)
