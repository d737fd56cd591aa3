"""Pushes, to a mock on loopback that decrypts them."""

import base64
import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from py_vapid import Vapid

from accounts.models import Sanction, User
from games.models import Device, Push
from games.notifications import here, push
from games.notifications.here import Here
from games.notifications.notices import open_notices, withdraw
from games.notifications.queues import PAUSES
from tests.notifications.steps import send_what_is_due, tell
from tests.support.people import PASSWORD, client_of, log_in, text
from tests.support.push_service import PushService

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return User.objects.create_user("Ada", password=PASSWORD)


@pytest.fixture
def phone(ada, service):
    phone = client_of(ada, headers={"Accept-Language": "de"})
    assert phone.post("/notices/push/on/", service.subscription()).status_code == 204
    return phone


def claims_of(headers):
    claims = headers["Authorization"].split(".")[1]
    return json.loads(base64.urlsafe_b64decode(claims + "=="))


def test_one_event_is_one_push_signed_for_each_service(ada, phone, service, settings):
    settings.PUBLIC_URL = "https://nimmt.example:8443"
    with PushService() as other:
        settings.PUSH_SERVICES.append(other.url)
        client_of(ada).post("/notices/push/on/", other.subscription())
        for _twice in range(2):
            tell(ada)
            send_what_is_due()
    for each in (service, other):
        (message,), (headers,) = each.messages, each.headers
        assert (message["title"], message["path"]) == ("Your table is ready", "/rules/")
        assert Vapid.verify(headers["Authorization"])
        assert headers["Authorization"].endswith(f"k={push.public_key()}")
        assert claims_of(headers)["aud"] == each.url
        assert claims_of(headers)["sub"] == "https://nimmt.example"
        assert int(headers["TTL"]) > 80_000


def test_it_is_in_the_users_language(ada, phone, service):
    tell(ada, kind="move")
    send_what_is_due()
    assert (service.messages[0]["title"], service.messages[0]["language"]) == ("Du bist dran", "de")


@pytest.mark.parametrize(
    ("paths", "pushes", "on_site"), [((), 1, 1), (("/",), 0, 1), (("/rules/",), 0, 0)]
)
def test_none_for_someone_who_is_looking(ada, phone, service, paths, pushes, on_site):
    here.record("web", Here({ada.pk: frozenset(paths)}))
    tell(ada)
    send_what_is_due()
    assert (len(service.messages), open_notices().count()) == (pushes, on_site)


def change_password(ada, _phone):
    fields = {"password": PASSWORD, "new_password": "another long secret"}
    assert client_of(ada).post("/accounts/password/", fields).status_code == 302


@pytest.mark.parametrize("is_queued", [False, True])
@pytest.mark.parametrize(
    "leave",
    [
        lambda ada, phone: phone.post("/accounts/logout/"),
        lambda ada, phone: phone.post("/accounts/delete/", {"password": PASSWORD}),
        lambda ada, phone: None,
        change_password,
    ],
    ids=["log out", "delete", "just log in", "new password"],
)
def test_no_push_reaches_whoever_has_the_device_next(ada, phone, service, leave, is_queued):
    tell(ada)
    if is_queued:
        service.status = 503
        send_what_is_due()
        service.messages.clear()
    leave(ada, phone)
    with time_machine.travel(timezone.now() + PAUSES[0]):
        if leave is change_password:
            send_what_is_due()  # while the device still has its old cookie
        ben = User.objects.create_user("Ben", password=PASSWORD)
        log_in(phone, "Ben")
        send_what_is_due()
        assert not service.messages
        phone.post("/notices/push/on/", service.subscription())
    assert Device.objects.get().user == ben


@pytest.mark.parametrize(
    ("status", "tries", "devices"),
    [(410, 1, 0), (404, 1, 0), (400, 1, 1), (429, 5, 1), (500, 5, 1)],
)
def test_what_follows_each_answer(ada, phone, service, status, tries, devices, caplog):
    service.status = status
    tell(ada)
    for hours in (0, 0, 2, 4, 6, 8, 10):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            send_what_is_due()
    assert (len(service.messages), Device.objects.count()) == (tries, devices)
    assert not Push.objects.exists()
    assert service.url not in caplog.text


@pytest.mark.parametrize(
    "overtake",
    [lambda ada: withdraw("ready"), lambda ada: Sanction.objects.create(user=ada, kind="ban")],
)
def test_a_silent_service_is_left_and_not_retried_with_old_news(
    ada, phone, service, monkeypatch, overtake
):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.05)
    service.answering.clear()
    tell(ada)
    send_what_is_due()
    assert Push.objects.get().tries == 1
    overtake(ada)
    with time_machine.travel(timezone.now() + PAUSES[0]):
        send_what_is_due()
    assert not Push.objects.exists()


def test_no_unknown_service_is_taken_and_no_redirect_followed(ada, phone, service):
    with PushService() as other:
        refusal = phone.post("/notices/push/on/", other.subscription())
        assert refusal.status_code == 400
        service.status, service.location = 307, other.url
        tell(ada)
        send_what_is_due()
    assert (len(service.messages), other.messages, Push.objects.count()) == (1, [], 0)


def test_a_known_service_is_known_by_its_whole_name(monkeypatch):
    monkeypatch.setattr(push, "SERVICES", ["push.invalid"])
    assert push.is_known_service("https://push.invalid/a")
    assert push.is_known_service("https://eu-1.push.invalid/w/?token=a")
    hosts = ["xpush.invalid", "push.invalid.test", "push.invalid:1", "a.test@push.invalid"]
    hosts += [f"a.test{mark}.push.invalid" for mark in "/\\?#"]
    assert not any(push.is_known_service(f"https://{host}/a") for host in hosts)
    assert not push.is_known_service("http://push.invalid/a")


@pytest.mark.parametrize("wrong", [{"secret": "AAAA"}, {"public_key": "B" * 87}, {"secret": "ä"}])
def test_unusable_keys_are_refused(ada, service, wrong):
    response = client_of(ada).post("/notices/push/on/", service.subscription() | wrong)
    assert (response.status_code, "keys that cannot be used" in text(response)) == (400, True)


def test_devices_are_capped_exported_without_secrets_and_turned_off(ada, service):
    for number in range(12):
        client = client_of(ada)
        client.post("/notices/push/on/", service.subscription(number))
    assert "9 other devices" in text(client.get("/notices/settings/"))
    export = client.post("/accounts/export/").content.decode()
    assert not any(value in export for value in service.subscription(11).values())
    client.post("/notices/push/off/", {"others": ""})
    assert Device.objects.get().endpoint.endswith("/11")
    client.post("/notices/push/off/")
    assert not Device.objects.exists()
