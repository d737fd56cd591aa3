"""A form that is sent twice acts once."""

import base64
import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import recovery, second_factor
from accounts.models import Receipt, User
from games.models import Match, Seat, Table
from games.privacy.purge import purge
from games.tables.snapshots import forget
from tests.accounts.test_passwords import NEW, app_code
from tests.moderation.cast import RECORD, ROLES, Cast
from tests.moderation.routes import ROWS
from tests.support import tables
from tests.support.people import PASSWORD, client_of, text, who

WRITE = re.compile(r"INSERT|UPDATE|DELETE")
NO_RECEIPT = {"table_move", "tutorial_move", "export_data", "accounts:language"}


def browser(user=None):
    client = client_of(user, enforce_csrf_checks=True) if user else Client(enforce_csrf_checks=True)
    client.get("/accounts/login/")
    return client


def hidden(client, page="/accounts/login/"):
    """The hidden fields of a page's forms, as a browser without scripts would send them."""
    tags = re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)"', client.get(page).text)
    return dict(tags)


def old_fields(client):
    return {"csrfmiddlewaretoken": hidden(client)["csrfmiddlewaretoken"]}


def cookie_token(client):
    return {"csrfmiddlewaretoken": client.cookies["csrftoken"].value}


def jar(client):
    return {name: cookie.value for name, cookie in client.cookies.items() if cookie.value}


def set_jar(client, cookies):
    client.cookies.clear()
    client.cookies.load(cookies)


def outcome(response):
    cookies = {name: cookie.OutputString() for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def forms_that_act(cast, root):
    """Who sends what, for the routes whose row in the table of access does not make them act."""
    player, owner = cast.player, {"password": PASSWORD}
    code = recovery.new_recovery_code(player)
    decide = {"reason": "Rude", "length": "day"}
    guarded = User.objects.create_user("Gus", password=PASSWORD)
    second_factor.device_to_confirm(guarded)
    return {
        "accounts:second_factor": (guarded, {"code": app_code(guarded), **owner}),
        "accounts:login": (cast.guest, {"username": player.name, **owner}),
        "accounts:forgot": (None, {"email": player.email}),
        "accounts:recover": (None, {"username": player.name, "code": code, "new_password": NEW}),
        "accounts:reset": (None, {"new_password": NEW}),
        "accounts:email": (player, {"email": "new@example.org", **owner}),
        "accounts:password": (player, {"new_password": NEW, **owner}),
        "accounts:recovery_code": (player, owner),
        "accounts:logout": (player, {}),
        "delete_account": (player, owner),
        "create_table": (None, {"preset": "quick", "size": "4", "name": "Newt"}),
        "uploads": (None, {"text": RECORD}),
        "admin:games_report_change": (cast.moderator, {"action": "mute", **decide}),
        "admin:accounts_auditentry_change": (cast.moderator, {"action": "lift", **decide}),
        "admin:accounts_user_change": (root, {"action": "password_link", **decide}),
        "admin:accounts_user_add": (root, {"name": "Newt", "first_password": NEW}),
        "admin:accounts_user_delete": (root, {"post": "yes"}),
        "admin:accounts_invitation_add": (root, {"label": "7c", "uses_left": "3"}),
        "admin:accounts_invitation_delete": (root, {"post": "yes"}),
        "admin:auth_group_add": (root, {"name": "Tutors"}),
    }


def post_and_writes(client, path, fields):
    with CaptureQueriesContext(connection) as queries:
        response = client.post(path, fields)
    statements = [query["sql"] for query in queries if WRITE.match(query["sql"])]
    return response, [sql for sql in statements if "accounts_receipt" not in sql]


def is_refused_form(response):
    return "form" in (response.context or ()) and response.context["form"].errors


def test_every_route_acts_once_and_gives_the_repeat_the_same_answer(root, settings, time_machine):
    settings.MAIL_ENABLED = True
    time_machine.move_to(timezone.now(), tick=False)  # An app's code must not lapse meanwhile.
    moderator = User.objects.create_user("Mo", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="moderate"))
    cast = Cast(moderator)
    cast.player.email = "player@example.org"
    cast.player.set_password(PASSWORD)
    cast.player.save()
    acting, acted = forms_that_act(cast, root), set()
    page = browser()
    page_fields, csrf_cookie = hidden(page), jar(page)
    codes = list(Table.objects.values_list("code", flat=True))
    for row in ROWS:
        allowed = [r for r, a in zip(ROLES, row.answers.split(), strict=True) if a == "ok"]
        if row.route in NO_RECEIPT or "." in row.route:
            continue
        usual = getattr(cast, allowed[0]) if allowed else root
        user, fields = acting.get(row.route, (usual, row.fields))
        path = reverse(row.route, args=[cast.value(word) for word in row.path.split()])
        with transaction.atomic():
            client = Client(enforce_csrf_checks=True)
            set_jar(client, csrf_cookie | dict([tables.session_cookie(user)] if user else []))
            if row.route == "accounts:reset":
                path = client.get(path).url
            fields = {name: cast.value(word) for name, word in fields.items()} | page_fields
            before = jar(client)
            first, writes = post_and_writes(client, path, fields)
            if writes and first.status_code < 400 and not is_refused_form(first):
                acted.add(row.route)
                for cookies in (jar(client), before):
                    set_jar(client, cookies)
                    again, writes = post_and_writes(client, path, fields)
                    assert (outcome(again), writes) == (outcome(first), []), row.route
            transaction.set_rollback(True)
        for code in codes:
            forget(code)
    named = {"accounts:signup", "accounts:appeal", "play_against_bots", "review_retry"}
    named |= {"report_player", "table_join", "table_chat", "table_add_bots", "table_start"}
    assert not (named | set(acting)) - acted


def test_a_move_costs_no_receipt(ada):
    code = tables.match(ada, tables.person("Ben"), hands=[[11, 12], [31, 32]])
    client = browser(ada)
    move = {"decision": str(tables.now(code).decision), "move": "pick", "card": 11}
    with CaptureQueriesContext(connection) as queries:
        assert client.post(f"/t/{code}/move/", move | hidden(client)).status_code == 302
    assert not [query for query in queries if "receipt" in query["sql"]]


@pytest.mark.parametrize("token", [hidden, old_fields])
def test_one_file_is_stored_once_and_another_file_is_no_repeat(ada, token):
    client = browser(ada)
    fields = token(client)
    for record, stored in ((RECORD, 1), (RECORD, 1), (RECORD.replace('"B"', '"C"'), 2)):
        file = SimpleUploadedFile("match.json", record.encode())
        assert client.post("/matches/uploads/", fields | {"file": file}).status_code == 302
        assert Match.objects.count() == stored


@pytest.mark.parametrize("token", [old_fields, cookie_token])
@pytest.mark.parametrize("cookies_arrive", [True, False])
def test_signing_up_twice_with_the_fields_of_release_1_0_logs_in(token, cookies_arrive):
    client = browser()
    fields, before = token(client) | {"username": "Newt", "password": PASSWORD}, jar(client)
    client.post("/accounts/signup/", fields)
    if not cookies_arrive:
        set_jar(client, before)
    assert client.post("/accounts/signup/", fields)["Location"] == "/"
    assert who(client) == User.objects.get()


@pytest.mark.parametrize("token", [old_fields, cookie_token])
def test_a_program_may_do_the_same_thing_again_with_one_token(ada, token):
    client, code = browser(ada), tables.lobby(ada, size=6)
    fields = token(client)
    assert len({client.post("/play/", fields).url for _ in range(2)}) == 2
    for _ in range(3):
        client.post(f"/t/{code}/bots/", fields | {"level": "easy"})
    assert Seat.objects.filter(table__code=code).count() == 4
    other = tables.person("Ben")
    for verb in ("block", "unblock", "block"):
        client.post(f"/accounts/{verb}/{other.pk}/", fields)
    assert ada.blocks.count() == 1


def test_the_same_page_opens_another_table_later(ada):
    client = browser(ada)
    fields = hidden(client)
    first = client.post("/play/", fields).url
    with later(seconds=21):
        assert client.post("/play/", fields).url != first


@pytest.mark.parametrize("token", [hidden, old_fields, cookie_token])
def test_a_log_in_after_a_log_out_is_no_repeat(ada, token):
    client = browser()
    fields, before = token(client) | {"username": "Ada", "password": PASSWORD}, jar(client)
    client.post("/accounts/login/", fields)
    client.post("/accounts/logout/", cookie_token(client))
    set_jar(client, before)
    client.post("/accounts/login/", fields)
    assert who(client) == ada


def test_another_browser_does_not_get_the_answer(ada):
    client, other = browser(), browser()
    fields = hidden(client) | {"username": "Ada", "password": PASSWORD}
    client.post("/accounts/login/", fields)
    assert other.post("/accounts/login/", fields).status_code == 403
    assert who(other) is None


def test_a_refused_form_is_judged_again(ada):
    client = browser()
    fields = hidden(client) | {"username": "Ada", "password": "guess"}
    statuses = [client.post("/accounts/login/", fields).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_a_claim_whose_process_died_lapses(ada):
    client = browser(ada)
    fields = hidden(client)
    client.post("/play/", fields)
    Receipt.objects.update(answer="")
    with later(seconds=31):
        assert client.post("/play/", fields).status_code == 302


def test_no_reload_however_late_cancels_the_recovery_code(ada):
    client, page = browser(ada), "/accounts/recovery-code/"
    fields = hidden(client, page) | {"password": PASSWORD}
    code = client.post(page, fields).context["code"]
    assert code in client.post(page, fields).text
    with later(days=2):
        assert "is not replaced" in text(client.post(page, fields))
    assert recovery.owner_of_code("Ada", code) == ada
    assert client.post(page, hidden(client, page) | {"password": PASSWORD}).context["code"] != code


def test_receipts_show_no_secret_and_are_purged(ada):
    client = browser()
    client.post("/accounts/login/", hidden(client) | {"username": "Ada", "password": PASSWORD})
    page = client.post("/accounts/recovery-code/", hidden(client) | {"password": PASSWORD})
    secrets = [PASSWORD, page.context["code"], *jar(client).values()]
    stored = [f"{row}{base64.urlsafe_b64decode(row[2])}" for row in Receipt.objects.values_list()]
    assert len(stored) == 2
    assert not [secret for secret in secrets if secret in "".join(stored)]
    with later(minutes=11):
        purge()
    assert not Receipt.objects.exists()
