import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from django_otp.oath import totp

from accounts import hashers, recovery, second_factor
from tests.support.people import PASSWORD, client_of, log_in, text, who

NEW = "a herd of buffalo"


def follow_link(client, link):
    return client.post(client.get(link).url, {"new_password": NEW})


def test_changing_the_password_ends_the_other_sessions(ada):
    here, elsewhere = client_of(ada), client_of(ada)
    wrong = here.post("/accounts/password/", {"password": "guess", "new_password": NEW})
    assert "not your current password" in text(wrong)
    assert who(elsewhere) == ada
    here.post("/accounts/password/", {"password": PASSWORD, "new_password": NEW})
    assert (who(here), who(elsewhere)) == (ada, None)
    assert log_in(Client(), "Ada", NEW).status_code == 302


def test_changing_the_email_address_takes_the_password(ada):
    for password, expected in (("guess", "ada@example.org"), (PASSWORD, "new@example.org")):
        client_of(ada).post("/accounts/email/", {"email": "new@example.org", "password": password})
        ada.refresh_from_db()
        assert ada.email == expected


def test_a_mailed_link_sets_a_password(client, ada, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    for address in ("nobody@example.org", " ADA@example.org "):
        assert "on its way" in text(client.post("/accounts/forgot/", {"email": address}))
    (mail,) = mailoutbox
    follow_link(client, re.search(r"http://testserver(/\S+)", mail.body)[1])
    assert who(client).check_password(NEW)


def test_an_inbox_cannot_be_flooded(client, ada, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    for _ in range(5):
        response = client.post("/accounts/forgot/", {"email": ada.email})
    assert (response.status_code, len(mailoutbox)) == (429, 3)


def test_without_mail_a_recovery_code_works_once(client, ada):
    old_session = client_of(ada)
    code = old_session.post("/accounts/recovery-code/", {"password": PASSWORD}).context["code"]
    page = client.get("/accounts/forgot/").url
    typed = {"username": "ada", "code": code.lower().replace("-", " "), "new_password": NEW}
    assert "do not match" in text(client.post(page, typed | {"code": "AAAAA"}))
    client.post(page, typed)
    assert (who(client), who(old_session)) == (ada, None)
    assert "do not match" in text(Client().post(page, typed))


def test_an_account_without_a_code_matches_none(ada):
    assert recovery.owner_of_code("Ada", "-") is None


def test_a_link_works_once(client, ada):
    link = recovery.password_link(ada)
    follow_link(client, link)
    assert who(client) == ada
    assert "This link is used" in text(Client().get(link))


def test_a_link_lasts_a_day(client, ada):
    link = recovery.password_link(ada)
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert "out of date" in text(client.get(link))


def test_a_crowd_of_log_ins_hashes_two_at_a_time(monkeypatch):
    running, seen = set(), []

    def slow_verify(*_):
        running.add(threading.get_ident())
        time.sleep(0.02)
        seen.append(len(running))
        running.remove(threading.get_ident())

    hasher = hashers.BoundedArgon2Hasher()
    assert hasher.verify(NEW, hasher.encode(NEW, hasher.salt()))
    monkeypatch.setattr(Argon2PasswordHasher, "verify", slow_verify)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(hasher.verify, "abcdefgh", "abcdefgh"))
    assert max(seen) <= hashers.HASHES_AT_ONCE


def app_code(user, steps_on=0):
    return f"{totp(second_factor.devices(user).get().bin_key, drift=steps_on):06}"


@pytest.fixture
def guarded(root):
    client = client_of(root)
    assert "<svg" in text(client.get("/accounts/second-factor/"))
    client.post("/accounts/second-factor/", {"password": PASSWORD, "code": app_code(root)})
    assert second_factor.is_on(root)
    return root


def test_with_a_second_factor_the_password_is_not_enough(client, guarded):
    page = log_in(client, "Wilma", next="/admin/").url
    assert who(client) is None
    assert client.post(page, {"code": app_code(guarded, steps_on=1)}).url == "/admin/"
    assert who(client) == guarded


def test_a_wrong_code_costs_a_wait(client, guarded):
    page = log_in(client, "Wilma").url
    with time_machine.travel(timezone.now(), tick=False):
        assert "code is wrong" in text(client.post(page, {"code": "abcdef"}))
        assert client.post(page, {"code": app_code(guarded, steps_on=1)}).status_code == 429
    assert who(client) is None


def test_a_password_link_does_not_get_past_the_second_factor(client, guarded):
    guarded.refresh_from_db()
    assert "/login/code/" in follow_link(client, recovery.password_link(guarded)).url
    assert who(client) is None


def test_a_lost_app_is_mended_on_the_command_line(client, guarded):
    call_command("remove_second_factor", "wilma")
    log_in(client, "Wilma")
    assert who(client) == guarded
