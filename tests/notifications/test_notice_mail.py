"""Notices by mail."""

from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPServerDisconnected
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
import time_machine
from django.core.mail import EmailMessage
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Mail
from games.notifications.notices import withdraw
from tests.notifications.steps import send_what_is_due, tell
from tests.support.people import client_of, text
from tests.support.tables import person

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(settings):
    settings.MAIL_ENABLED, settings.PUBLIC_URL = True, "https://nimmt.example"
    ada = User.objects.create_user("Ada O'Neil", email="ada@nimmt.example")
    client_of(ada).post("/notices/mail/", {"mail": "on"})
    return ada


def later(minutes):
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        send_what_is_due()


def test_mail_is_stopped_from_the_mail_but_not_by_opening_its_link(ada, mailoutbox):
    tell(ada)
    send_what_is_due()
    (mail,) = mailoutbox
    assert (mail.subject, mail.to) == ("Nimmt: Your table is ready", [ada.email])
    assert "Ada O'Neil" in mail.body and "https://nimmt.example/rules/" in mail.body
    link = mail.extra_headers["List-Unsubscribe"].strip("<>")
    assert link in mail.body
    assert f" <{link}>\n".encode() in mail.message().as_bytes()  # neither broken nor encoded
    program, path = Client(enforce_csrf_checks=True), urlsplit(link).path
    assert "Mail is off" not in text(program.get(path))
    assert program.post(path[:-3] + "/").status_code == 404
    assert "Mail is off" in text(program.post(path, {"List-Unsubscribe": "One-Click"}))
    tell(ada, "again")
    send_what_is_due()
    assert len(mailoutbox) == 1


def test_mail_about_a_move_waits_and_is_dropped_once_it_is_made(ada, mailoutbox):
    client_of(ada).post("/notices/mail/", {"mail": "on"}, headers={"Accept-Language": "de"})
    for key in ("made", "not made"):
        tell(ada, key, "move")
    send_what_is_due()
    withdraw("made")
    assert not mailoutbox
    later(10)
    assert [mail.subject for mail in mailoutbox] == ["Nimmt: Du bist dran"]


@pytest.mark.parametrize(
    ("error", "sent"),
    [
        (SMTPServerDisconnected(), 1),
        (SMTPRecipientsRefused({"ada@nimmt.example": (450, b"later")}), 1),
        (SMTPRecipientsRefused({"ada@nimmt.example": (550, b"unknown")}), 0),
    ],
)
def test_only_a_passing_failure_is_retried(ada, mailoutbox, caplog, error, sent):
    tell(ada)
    with patch.object(EmailMessage, "send", side_effect=error):
        send_what_is_due()
    later(1)
    assert (len(mailoutbox), Mail.objects.count()) == (sent, 0)
    assert ada.email not in caplog.text


def test_a_mailbox_gets_only_so_many(ada, mailoutbox, settings):
    settings.THROTTLE_SCALE = 0.1
    for key in "abcde":
        tell(ada, key)
    send_what_is_due()
    assert len(mailoutbox) == 3


def test_the_settings_say_why_there_is_no_mail(settings):
    client = client_of(person("Ben"))
    for settings.MAIL_ENABLED, cause in [(False, "sends no mail"), (True, "email address first")]:
        assert cause in text(client.get("/notices/settings/"))
        assert cause in text(client.post("/notices/mail/", {"mail": "on"}))
