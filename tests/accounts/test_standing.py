from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import blocks, sanctions, standing
from accounts.errors import Refusal
from accounts.models import Appeal, User
from tests.support.people import client_of, log_in, set_policy, sign_up, text, who

SETTINGS = "/accounts/settings/"


def rights(user):
    checks = {
        "play": lambda: standing.require_may_play(user),
        "rated": lambda: standing.require_may_play(user, rated=True),
        "chat": lambda: standing.require_may_chat(user),
    }
    left = set(checks)
    for right, check in checks.items():
        try:
            check()
        except Refusal:
            left.remove(right)
    return left


@pytest.mark.parametrize(
    ("kind", "left"),
    [
        ("warning", {"play", "rated", "chat"}),
        ("mute", {"play", "rated"}),
        ("timeout", {"play", "chat"}),
        ("bar", {"chat"}),
        ("ban", set()),
    ],
)
def test_each_sanction_takes_its_rights_until_it_ends(root, kind, left):
    guest = User.objects.create_guest("Kim")
    sanctions.impose(root, guest, kind, "Rude", timedelta(hours=1))
    assert rights(guest) == left
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert rights(guest) == {"play", "rated", "chat"}


def test_the_policy_takes_rights_from_everyone(ada):
    set_policy(guests=False, chat=False)
    assert rights(ada) == {"play", "rated"}
    assert rights(User.objects.create_guest("Kim")) == set()


def test_every_page_shows_the_notice_and_the_sanction(ada, root):
    set_policy(notice="Closed on <Sunday>")
    sanctions.impose(root, ada, "mute", "<i>Spam</i>", timedelta(days=1))
    response = client_of(ada).get(SETTINGS)
    assert "Closed on <Sunday>" in text(response)
    assert "Time left: 1 day. Reason: <i>Spam</i>" in text(response)
    assert b"<i>Spam" not in response.content


def test_the_banner_of_a_mute_can_be_put_away_and_that_of_a_bar_cannot(ada, root):
    given = [sanctions.impose(root, ada, kind, "Spam").sanction_id for kind in ("mute", "bar")]
    client = client_of(ada)
    client.post("/accounts/read/", {"sanction": [*given, "x", "9" * 5000]})
    page = text(client.get(SETTINGS))
    assert "You are barred" in page
    assert "You are muted" not in page
    assert rights(ada) == set()


def test_a_sanction_can_be_appealed_once_and_only_by_its_bearer(ada, root):
    url = f"/accounts/sanctions/{sanctions.impose(root, ada, 'ban', 'Spam').sanction_id}/appeal/"
    client = client_of(ada)
    assert client_of(root).post(url, {"text": "Not mine"}).status_code == 404
    client.post(url, {"text": "It was my cat"})
    assert "already appealed" in text(client.post(url, {"text": "Please"}))
    sanctions.refuse_appeal(root, Appeal.objects.get(text="It was my cat"), "Cats cannot type")
    assert "turned down. Cats cannot type" in text(client.get(SETTINGS))


def test_a_banned_guest_cannot_sign_up(root):
    guest = User.objects.create_guest("Kim")
    sanctions.impose(root, guest, "ban", "Spam")
    assert sign_up(client_of(guest), "Clean slate").status_code == 403


def test_after_a_name_reset_the_owner_logs_in_and_picks_another(ada, root):
    sanctions.impose(root, ada, "name_reset", "Rude")
    client = Client()
    log_in(client, "Ada")
    assert who(client).name == f"Renamed player {ada.pk}"
    assert "has reset that name" in text(client.post("/accounts/name/", {"username": "ADA"}))
    assert client.post("/accounts/name/?next=/rules/", {"username": "Grace"}).url == "/rules/"
    assert log_in(Client(), "grace").status_code == 302


def test_a_block_holds_both_ways_and_only_its_maker_can_end_it(ada):
    pest = User.objects.create_guest("Pest")
    client_of(ada).post(f"/accounts/block/{pest.pk}/")
    client_of(pest).post(f"/accounts/unblock/{ada.pk}/")
    assert (blocks.blocked_ids(ada), blocks.blocked_ids(pest)) == ({pest.pk}, {ada.pk})
    assert "Pest" in text(client_of(ada).get(SETTINGS))
    client_of(ada).post(f"/accounts/unblock/{pest.pk}/")
    assert blocks.blocked_ids(pest) == set()


def test_blocking_oneself_or_nobody_is_refused(ada):
    assert client_of(ada).post(f"/accounts/block/{ada.pk}/").status_code == 400
    assert client_of(ada).post(f"/accounts/block/{10**30}/").status_code == 404
