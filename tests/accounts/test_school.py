"""Many people on one address, at the default limits."""

import logging
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import throttle
from accounts.errors import TooFast
from accounts.models import Counter
from games.live.aids import HINT_LIMIT
from games.live.views import CHAT_LIMIT
from games.review.views import REVIEW_LIMIT
from games.tables.codes import CODE_GUESS_LIMIT
from games.tables.hosting import TABLE_LIMIT
from tests.support import tables
from tests.support.people import client_of, log_in, sign_up, who

PUPILS = 500
WRONG = "/t/BBBBBB/"


def browser(cookie=""):
    request = RequestFactory().get("/", headers={"cookie": f"csrftoken={cookie}"})
    request.user = AnonymousUser()
    return request


def allowed(limit, times, cookie=""):
    """How many of so many uses get through."""
    request = browser(cookie)
    for used in range(times):
        try:
            limit.spend(request)
        except TooFast:
            return used
    return times


def already_used(limit, times):
    """By others at this address, without the wait for so many."""
    before = list(Counter.objects.values_list("key", flat=True))
    limit.spend(browser())
    Counter.objects.exclude(key__in=before).update(count=times)


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.mark.parametrize(
    ("limit", "each"),
    [
        (throttle.GUEST, 2),
        (throttle.SIGNUP, 2),
        (throttle.LOGIN, 4),
        (throttle.MAIL, 1),
        (CODE_GUESS_LIMIT, 4),
        (TABLE_LIMIT, 3),
        (CHAT_LIMIT, 4),
        (HINT_LIMIT, 6),
        (REVIEW_LIMIT, 3),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_school_fits_at_once_beside_a_pupil_who_never_stops(limit, each, clock):
    already_used(limit, each * (PUPILS - 20))
    if limit.per_user:
        assert sum(allowed(limit, 1, "pest") for _ in range(200)) == limit.per_user
    assert sum(allowed(limit, each, f"pupil{n}") for n in range(20)) == each * 20


def test_the_last_of_a_school_gets_in_through_the_pages(ada):
    for limit in (throttle.GUEST, throttle.SIGNUP, throttle.LOGIN, CODE_GUESS_LIMIT):
        already_used(limit, 2 * PUPILS)
    code, pupil, at_home = tables.lobby(ada), Client(), Client()
    assert pupil.get(WRONG).status_code == 404
    assert pupil.post(f"/t/{code}/join/", {"name": "Ben"}).status_code == 302
    sign_up(pupil, "Ben")
    assert log_in(at_home, "Ben", "mistyped").status_code == 200
    log_in(at_home, "Ben")
    assert who(at_home) == who(pupil) and not who(pupil).is_guest


def test_clearing_cookies_does_not_lift_the_bound_on_guesses(clock):
    already_used(CODE_GUESS_LIMIT, 2900)
    assert sum(allowed(CODE_GUESS_LIMIT, 15, f"new{n}") for n in range(20)) == 100
    rows = Counter.objects.count()
    assert allowed(CODE_GUESS_LIMIT, 1, "newer") == 0
    assert Counter.objects.count() == rows
    clock.shift(timedelta(minutes=10))
    assert allowed(CODE_GUESS_LIMIT, 100) == 60
    clock.shift(timedelta(days=1))
    assert allowed(CODE_GUESS_LIMIT, 100) == 100


def test_past_the_bound_a_table_opens_only_for_those_who_have_its_code(ada, settings):
    settings.THROTTLE_SCALE = 0.1
    code, other = tables.lobby(ada), tables.lobby(ada)
    public, screen, guesser = tables.lobby(ada, listed=True), Client(), Client()
    assert screen.get(f"/t/{code}/screen/").status_code == 200
    assert code not in screen.cookies["tables"].value
    assert allowed(CODE_GUESS_LIMIT, 400) == 300
    for path in ("screen/", "frame/?screen", "qr.svg"):
        assert screen.get(f"/t/{code}/{path}").status_code == 200
    assert client_of(ada).get(f"/t/{code}/").status_code == 200
    assert guesser.get(f"/t/{public}/").status_code == 200
    right, wrong = guesser.get(f"/t/{code}/"), guesser.get(WRONG)
    assert right.status_code == wrong.status_code == screen.get(f"/t/{other}/").status_code == 429


def test_one_browsers_typos_shut_only_that_browser_out(ada):
    code, clumsy = tables.lobby(ada), Client()
    clumsy.get("/")
    assert [clumsy.get(WRONG).status_code for _ in range(17)] == [404] * 15 + [429] * 2
    assert Client().get(f"/t/{code}/").status_code == 200


def test_a_limit_with_five_counters_is_one_statement():
    for act in (throttle.LOGIN.spend, throttle.LOGIN.require_room, throttle.LOGIN.refund):
        with CaptureQueriesContext(connection) as queries:
            act(browser("pupil"), "ada")
        assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) == 1
    assert list(Counter.objects.values_list("count", flat=True)) == [0] * 5


def test_the_log_says_once_that_a_limit_refuses_many(caplog, clock, monkeypatch):
    monkeypatch.setattr(throttle, "refusals", throttle.RefusalLog())
    monkeypatch.setattr(logging.getLogger("accounts.throttle"), "handlers", [caplog.handler])
    monkeypatch.setattr(logging.getLogger("accounts.throttle"), "propagate", False)
    for tries, lines in [(60 + 19, 0), (1, 1), (100, 1)]:
        for _ in range(tries):
            allowed(throttle.MAIL_FAILURE, 1)
        assert len(caplog.messages) == lines
    assert "'mail_failure'" in caplog.text and "NIMMT_THROTTLE_SCALE" in caplog.text
    assert "127.0.0.1" not in caplog.text
    clock.shift(timedelta(minutes=10))
    for _ in range(60 + 20):
        allowed(throttle.MAIL_FAILURE, 1)
    assert len(caplog.messages) == 2
