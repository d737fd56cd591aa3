from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import blocks, membership, recovery, sanctions
from accounts.errors import Refusal
from accounts.guests import ensure_user
from accounts.models import Invitation, User
from accounts.signals import access_changed
from tests.support.people import PASSWORD, client_of, log_in, set_policy, sign_up, text, who


@pytest.fixture
def stranger(rf, client):
    request = rf.get("/")
    request.user, request.session = AnonymousUser(), client.session
    return request


def test_signing_up_logs_in_and_goes_on(client):
    response = sign_up(client, " Ada ", query="?next=/rules/")
    assert response.url == "/rules/"
    assert (who(client).name, who(client).is_guest) == ("Ada", False)


@pytest.mark.parametrize(
    "target", ["//example.org", "https://example.org", "/\\example.org", "/\r\nX: 1", "home"]
)
def test_next_never_leaves_the_site(client, ada, target):
    assert log_in(client, "Ada", next=target).url == "/"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "ADA"}, "belongs to an account"),
        ({"name": "Bo\x00"}, "Null characters"),
        ({"name": "Bo", "password": "short"}, "too short"),
        ({"name": "Bo", "password": "password"}, "too common"),
        ({"name": "Bo", "email": "nope"}, "valid email"),
    ],
)
def test_a_bad_sign_up_names_the_cause(client, ada, fields, cause):
    assert cause in text(sign_up(client, **fields))
    assert User.objects.count() == 1


def test_the_loser_of_a_race_for_a_name_is_told(ada):
    with pytest.raises(Refusal, match="just taken"):
        membership.sign_up(User(), "ADA", PASSWORD, "")


def test_log_in_ignores_case_and_spaces_of_the_name(client, ada):
    assert "do not match" in text(log_in(client, "Ada", "wrong"))
    log_in(client, " aDA ")
    assert who(client) == ada


def test_logging_out_tells_open_sockets(ada, django_capture_on_commit_callbacks):
    client, heard = client_of(ada), []

    def listen(user_id, **_):
        heard.append(user_id)

    access_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/accounts/logout/")
    access_changed.disconnect(listen)
    assert (who(client), heard) == (None, [ada.pk])


def test_a_guest_is_made_once(stranger):
    guest = ensure_user(stranger, " Kim ")
    assert (guest.name, guest.is_guest, guest.has_usable_password()) == ("Kim", True, False)
    assert ensure_user(stranger, "Other") == guest


def test_a_guest_cannot_take_an_accounts_name(stranger, ada):
    with pytest.raises(Refusal, match="belongs to an account"):
        ensure_user(stranger, "ada")


def test_guests_can_be_turned_off(stranger):
    set_policy(guests=False)
    with pytest.raises(Refusal, match="no guests"):
        ensure_user(stranger)


def test_a_guest_who_signs_up_stays_the_same_user():
    guest = User.objects.create_guest("Kim")
    client = client_of(guest)
    assert 'value="Kim"' in text(client.get("/accounts/signup/"))
    sign_up(client, "Kim")
    assert (who(client).pk, who(client).is_guest) == (guest.pk, False)
    assert log_in(Client(), "kim").status_code == 302


def test_a_guest_who_logs_in_brings_blocks_and_sanctions_along(ada, root):
    guest, pest = User.objects.create_guest("Kim"), User.objects.create_guest("Pest")
    blocks.block(guest, pest)
    blocks.block(guest, ada)
    sanctions.impose(root, guest, "mute", "Spam")
    log_in(client_of(guest), "Ada")
    assert not User.objects.filter(pk=guest.pk).exists()
    assert blocks.blocked_ids(ada) == {pest.pk}
    assert ada.sanctions.get().kind == "mute"


def test_the_next_person_at_a_shared_computer_can_leave_the_guest(ada):
    guest = User.objects.create_guest("Kim")
    client = client_of(guest)
    log_in(client, "Ada", leave_guest="on")
    assert who(client) == ada
    assert User.objects.filter(pk=guest.pk).exists()


def test_a_visit_keeps_a_guest_from_growing_old():
    guest = User.objects.create_guest("Kim")
    User.objects.update(last_seen=timezone.localdate() - timedelta(days=20))
    response = client_of(guest).get("/accounts/settings/")
    guest.refresh_from_db()
    assert guest.last_seen == timezone.localdate()
    assert "sessionid" in response.cookies


def test_closed_sign_up(client):
    set_policy(signup="closed")
    response = sign_up(client, "Ada")
    assert (response.status_code, who(client)) == (403, None)
    assert "Sign-up is closed" in text(response)


def test_an_invitation_admits_as_many_as_it_says():
    set_policy(signup="invitation")
    query = f"?invitation={Invitation.objects.create(label='7b', uses_left=2).code.upper()}"
    assert "by invitation" in text(sign_up(Client(), "Ada"))
    assert sign_up(Client(), "Ada", query="?invitation=%00").status_code == 403
    statuses = [sign_up(Client(), name, query=query).status_code for name in ("Ada", "Bo", "Cy")]
    assert statuses == [302, 302, 403]


def test_an_invitation_can_be_typed_or_pasted(client):
    set_policy(signup="invitation")
    invitation = Invitation.objects.create(label="7b")
    assert 'name="invitation"' in text(client.get("/accounts/signup/"))
    for typed in (invitation.spaced_code, f"http://testserver{invitation.get_absolute_url()}"):
        assert client.get("/accounts/signup/", {"invitation": typed}).status_code == 200


def test_a_change_of_name_leads_back_to_where_it_began(ada):
    client = client_of(ada)
    assert 'name="next" value="/rules/"' in text(client.get("/accounts/name/?next=/rules/"))
    for target, reached in [("/rules/", "/rules/"), ("//example.org", "/accounts/settings/")]:
        assert client.post("/accounts/name/", {"username": "Addy", "next": target}).url == reached


def test_an_operator_sets_a_lost_password_on_the_command_line(client, ada, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a herd of buffalo")
    code = recovery.new_recovery_code(ada)
    call_command("changepassword", "Ada")
    assert recovery.owner_of_code("Ada", code) is None
    assert log_in(client, "Ada", "a herd of buffalo").status_code == 302


def test_an_invitation_runs_out(client):
    set_policy(signup="invitation")
    invitation = Invitation.objects.create(label="7b", expires_at=timezone.now())
    assert "out of date" in text(client.get(invitation.get_absolute_url()))


def test_the_first_admin_comes_from_the_command_line(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username=Admin", "--email=", verbosity=0)
    log_in(client, "admin")
    assert (who(client).name, who(client).is_superuser) == ("Admin", True)
